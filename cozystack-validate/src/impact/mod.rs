//! What a change does to a running application, beyond the new values.

mod compared;
mod counterpart;
mod effect;
mod loss;
mod workers;

use std::fmt;

use cozystack_models::{Application, catalog};
use cozystack_schema::{Catalog, Definition, Mark, Path, Release, When};
use serde::Serialize;

use compared::{compared_values, same_text};
use counterpart::Sides;
pub use effect::{Effect, Loss};

/// What replacing or deleting an application does: which workers roll, which immutable fields
/// change, and which data is lost. The API server tells none of this, and refuses none of it.
///
/// It follows the [`Mark`]s of the kind's definition, so it works for your own kinds too.
///
/// ```
/// use cozystack_models::{DynamicApp, catalog};
/// use cozystack_schema::Release;
/// use cozystack_validate::Impact;
/// use serde_json::json;
///
/// let mut old = DynamicApp::new("Postgres", "orders");
/// old.spec = json!({"databases": {"orders": {}, "audit": {}}});
/// let mut new = old.clone();
/// new.spec = json!({"databases": {"orders": {}}});
///
/// let impact = Impact::of_change(&catalog::builtin(Release::V1_7), &old, &new);
/// assert_eq!(impact.destroys()[0].path.to_string(), "spec.databases.audit");
/// assert!(impact.destroys()[0].certain);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Impact {
    rolls: Vec<Effect>,
    immutable: Vec<Effect>,
    destroys: Vec<Loss>,
}

impl Impact {
    /// The impact of storing `new` in place of `old`.
    ///
    /// Both are compared as Helm renders them, so a field that `new` leaves out goes back to its
    /// default. The client keeps the live `version` and immutable fields when they are unset: to
    /// judge such a write, pass the expanded spec.
    pub fn of_change(catalog: &Catalog, old: &impl Application, new: &impl Application) -> Self {
        let mut impact = Self::default();
        let identity = [
            (Path::root().key("kind"), old.kind() != new.kind()),
            (
                Path::root().key("metadata").key("name"),
                old.name() != new.name(),
            ),
        ];
        for (path, _) in identity.into_iter().filter(|(_, differs)| *differs) {
            let effect = Effect::new(path, "cannot change: this is another application");
            impact.immutable.push(effect);
        }
        if old.kind() == new.kind() {
            let definition = definition_of(catalog, new.kind());
            let sides = Sides {
                definition: &definition,
                old: &compared_values(&definition, &old.spec_json()),
                new: &compared_values(&definition, &new.spec_json()),
            };
            impact.follow_marks(sides, catalog.release());
        }
        impact
    }

    /// The impact of deleting an application. A kind that is neither built in nor marked may hold
    /// data, and is reported as an uncertain loss.
    pub fn of_deletion(catalog: &Catalog, application: &impl Application) -> Self {
        let kind = application.kind();
        let definition = definition_of(catalog, kind);
        let marked = definition.marks().iter().map(|(_, mark)| *mark);
        let mut destroys: Vec<_> = marked
            .filter_map(loss::Stake::of)
            .filter(|stake| stake.when == When::Deleted)
            .map(|stake| stake.loss(Path::root(), "deleting it"))
            .collect();
        let has_kind = |release: &Release| catalog::builtin(*release).get(kind).is_some();
        if destroys.is_empty() && !Release::ALL.iter().any(has_kind) {
            destroys.push(loss::UNKNOWN_KIND.loss(Path::root(), "deleting it"));
        }
        Self {
            destroys,
            ..Self::default()
        }
    }

    /// The changes that replace worker machines.
    pub fn rolls(&self) -> &[Effect] {
        &self.rolls
    }

    /// The changes to fields that must not change. The server would store them all the same.
    pub fn immutable(&self) -> &[Effect] {
        &self.immutable
    }

    /// The changes that destroy data, or may.
    pub fn destroys(&self) -> &[Loss] {
        &self.destroys
    }

    /// Whether nothing rolls, no immutable field changes and no data is at stake.
    pub fn is_empty(&self) -> bool {
        self.rolls.is_empty() && self.immutable.is_empty() && self.destroys.is_empty()
    }

    fn follow_marks(&mut self, sides: Sides<'_>, release: Release) {
        for (pattern, mark) in sides.definition.marks() {
            let changed = || {
                let places = sides.places(pattern).into_iter();
                places.filter(|place| !same_text(place.old, place.new))
            };
            match mark {
                Mark::Immutable => self.immutable.extend(changed().map(|place| {
                    let advice = "cannot change after creation; restore the old value, or create another application";
                    Effect::new(place.full_path(), advice)
                })),
                Mark::Rolls(releases) if releases.contains(&release) => {
                    let places = sides.places(pattern).into_iter();
                    let rolling = places.filter(|place| workers::rolls(sides, place));
                    self.rolls.extend(rolling.map(|place| {
                        Effect::new(place.full_path(), "changing it replaces the workers")
                    }));
                }
                _ => {
                    if let Some(stake) = loss::Stake::of(*mark) {
                        let losses = changed().flat_map(|place| stake.losses(sides, &place));
                        self.destroys.extend(losses);
                    }
                }
            }
        }
        self.rolls.sort_by(|a, b| a.path.cmp(&b.path));
        self.immutable.sort_by(|a, b| a.path.cmp(&b.path));
        self.destroys.sort_by(|a, b| a.path.cmp(&b.path));
    }
}

fn definition_of(catalog: &Catalog, kind: &str) -> Definition {
    let served = catalog.get(kind).cloned();
    served.unwrap_or_else(|| catalog::any_definition(kind))
}

/// One effect a line, the gravest first.
impl fmt::Display for Impact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let losses = self.destroys.iter().map(Loss::to_string);
        let effects = self.immutable.iter().chain(&self.rolls);
        let lines: Vec<_> = losses.chain(effects.map(Effect::to_string)).collect();
        f.write_str(&lines.join("\n"))
    }
}
