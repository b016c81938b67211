//! What a change does to a running application, beyond the new values.

mod effect;
mod kinds;
mod marks;
mod order;
mod sides;
mod text;
mod transitions;
mod unknown;
mod values;
mod workers;

use std::fmt;

use cozystack_models::{
    __private::{all_known, any_definition},
    Application,
};
use cozystack_schema::{Catalog, Definition, Path, PathPattern, PlatformVersion};
use serde::Serialize;
use serde_json::Value;

use effect::Consequences;
pub(crate) use effect::Refusal;
pub use effect::{Effect, Loss};
use sides::Sides;
use values::Values;

/// What replacing or deleting an application does: which data is lost, which changes cannot take
/// effect, which workers roll and which pods restart.
/// The API server tells none of this, and refuses none of it.
///
/// It follows the [`Mark`](cozystack_schema::Mark)s and the overlay of the kind's definition, so it
/// works for your own kinds too.
///
/// ```
/// use cozystack::{DynamicApp, Release, catalog, validate::Impact};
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
    restarts: Vec<Effect>,
    immutable: Vec<Effect>,
    destroys: Vec<Loss>,
}

impl Impact {
    /// The impact of storing `new` in place of `old`.
    ///
    /// Both are compared as Helm renders them, so a field that `new` leaves out goes back to its
    /// default. The client keeps the live `version` and immutable fields when they are unset: to
    /// assess such a write, pass the expanded spec.
    pub fn of_change(catalog: &Catalog, old: &impl Application, new: &impl Application) -> Self {
        Self::of_partly_known(catalog, old, new, &[])
    }

    /// The same, where the values of `new` at the `unknown` paths count as unchanged.
    pub(crate) fn of_partly_known(
        catalog: &Catalog,
        old: &impl Application,
        new: &impl Application,
        unknown: &[PathPattern],
    ) -> Self {
        let mut found = Consequences::default();
        if old.kind() == new.kind() {
            let definition = definition_of(catalog, new.kind());
            let specs = [old.spec_json(), new.spec_json()];
            found = compare(
                &definition,
                catalog.version(),
                old.name(),
                &specs[0],
                &specs[1],
                unknown,
            );
        }
        let identity = [
            (Path::root().key("kind"), old.kind() != new.kind()),
            (
                Path::root().key("metadata").key("name"),
                old.name() != new.name(),
            ),
        ];
        for (path, differs) in identity {
            if differs && !unknown.iter().any(|paths| paths.covers(&path)) {
                found.refuse(path, "cannot change: this is another application", None);
            }
        }
        Self::from_consequences(found)
    }

    /// The impact of deleting an application. A kind that is neither built in nor marked may hold
    /// data, and is reported as an uncertain loss.
    pub fn of_deletion(catalog: &Catalog, application: &impl Application) -> Self {
        let kind = application.kind();
        let mut destroys = marks::losses_on_deletion(&definition_of(catalog, kind));
        if destroys.is_empty() && !all_known().any(|known| known.kind() == kind) {
            let what = "whatever data it holds, which its definition does not say";
            destroys.push(Loss::possible_on_deletion(what));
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

    /// The changes that restart pods or a virtual machine.
    pub fn restarts(&self) -> &[Effect] {
        &self.restarts
    }

    /// The changes that need a new application: those that cannot take effect, and those to fields
    /// that must not change. The server would store them all the same.
    pub fn immutable(&self) -> &[Effect] {
        &self.immutable
    }

    /// The changes that destroy data, or may.
    pub fn destroys(&self) -> &[Loss] {
        &self.destroys
    }

    /// Whether nothing rolls, no immutable field changes and no data is at stake. Pods may still
    /// [restart](Self::restarts).
    pub fn is_empty(&self) -> bool {
        self.rolls.is_empty() && self.immutable.is_empty() && self.destroys.is_empty()
    }

    fn from_consequences(found: Consequences) -> Self {
        let Consequences {
            refused,
            immutable,
            rolls,
            mut restarts,
            destroys,
        } = found;
        restarts.retain(|restart| refused.iter().all(|refusal| refusal.path != restart.path));
        let refused = refused
            .into_iter()
            .map(|Refusal { path, message, .. }| Effect { path, message });
        Self {
            rolls: one_per_path(rolls, |effect| &effect.path),
            restarts: one_per_path(restarts, |effect| &effect.path),
            immutable: one_per_path(refused.chain(immutable).collect(), |effect| &effect.path),
            destroys: one_per_path(destroys, |loss| &loss.path),
        }
    }
}

/// The changes in an update that cannot take effect. A kept field that `new` leaves unset stays.
pub(crate) fn refused_changes(
    definition: &Definition,
    version: PlatformVersion,
    name: &str,
    old: &Value,
    new: &Value,
    unknown: &[PathPattern],
) -> Vec<Refusal> {
    if old == new {
        return Vec::new();
    }
    let stored = definition.expand(old, None);
    let sent = definition.expand(new, Some(&stored));
    compare(definition, version, name, &stored, &sent, unknown).refused
}

fn compare(
    definition: &Definition,
    version: PlatformVersion,
    name: &str,
    old: &Value,
    new: &Value,
    unknown: &[PathPattern],
) -> Consequences {
    let mut found = Consequences::default();
    if old == new {
        return found;
    }
    let new = unknown::assume_unchanged(definition, old, new, unknown);
    let sides = Sides {
        definition,
        version,
        name,
        old: &Values::new(definition, version, old),
        new: &Values::new(definition, version, &new),
    };
    // The more specific message comes first, and wins.
    kinds::follow(sides, &mut found);
    transitions::follow(sides, &mut found);
    marks::follow(sides, &mut found);
    found
}

fn one_per_path<T>(mut all: Vec<T>, path: fn(&T) -> &Path) -> Vec<T> {
    all.sort_by(|a, b| path(a).cmp(path(b)));
    all.dedup_by(|later, earlier| path(later) == path(earlier));
    all
}

fn definition_of(catalog: &Catalog, kind: &str) -> Definition {
    let served = catalog.get(kind).cloned();
    served.unwrap_or_else(|| any_definition(kind))
}

/// One effect a line, the gravest first.
impl fmt::Display for Impact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let losses = self.destroys.iter().map(Loss::to_string);
        let effects = self
            .immutable
            .iter()
            .chain(&self.rolls)
            .chain(&self.restarts);
        let lines: Vec<_> = losses.chain(effects.map(Effect::to_string)).collect();
        f.write_str(&lines.join("\n"))
    }
}
