//! What the marks on a kind's fields say of a change.

use cozystack_schema::{
    __private::facts::values::is_truthy, Definition, Mark, Path, PathPattern, When, printable,
};
use serde_json::Value;

use super::{
    effect::{Consequences, Effect, Loss},
    kinds,
    order::is_lower,
    sides::{Place, Sides, matching_item},
    text::text,
};

const IMMUTABLE: &str =
    "cannot change after creation; restore the old value, or create another application";

pub(super) fn follow(sides: Sides<'_>, found: &mut Consequences) {
    let marks = sides.definition.marks();
    let release = sides.version.release();
    let rolls_here = |mark: &Mark| matches!(mark, Mark::Rolls(on) if on.contains(&release));
    let is_rolled = |field: &PathPattern| {
        marks
            .iter()
            .any(|(other, mark)| other == field && rolls_here(mark))
    };
    for (pattern, mark) in marks {
        let changed = || sides.places(pattern).into_iter().filter(Place::is_changed);
        if *mark == Mark::Immutable {
            for path in changed().map(|place| sides.cause(&place, &[])) {
                match is_rolled(pattern) {
                    true => found.immutable.push(Effect::new(path, IMMUTABLE)),
                    false => found.refuse(path, IMMUTABLE, None),
                }
            }
        } else if rolls_here(mark) {
            for place in sides.places(pattern) {
                if kinds::rolls(sides, &place).unwrap_or_else(|| place.is_changed()) {
                    let path = sides.cause(&place, &[]);
                    found
                        .rolls
                        .push(Effect::new(path, "changing it replaces the workers"));
                }
            }
        } else if let Some(stake) = Stake::of(*mark) {
            found
                .destroys
                .extend(changed().flat_map(|place| stake.losses(sides, &place)));
        }
    }
}

pub(super) fn losses_on_deletion(definition: &Definition) -> Vec<Loss> {
    let stakes = definition
        .marks()
        .iter()
        .filter_map(|(_, mark)| Stake::of(*mark));
    stakes
        .filter(|stake| stake.when == When::Deleted)
        .map(|stake| stake.loss(Path::root(), "deleting it"))
        .collect()
}

/// The data that a mark puts at stake.
#[derive(Clone, Copy)]
struct Stake {
    when: When,
    what: &'static str,
    certain: bool,
}

impl Stake {
    fn of(mark: Mark) -> Option<Self> {
        let (Mark::Destroys(when, what) | Mark::Risks(when, what)) = mark else {
            return None;
        };
        let certain = matches!(mark, Mark::Destroys(..));
        Some(Self {
            when,
            what,
            certain,
        })
    }

    fn loss(self, path: Path, cause: &str) -> Loss {
        Loss::new(path, cause, self.what, self.certain)
    }

    /// The losses at a field whose value has changed.
    fn losses(self, sides: Sides<'_>, place: &Place<'_>) -> Vec<Loss> {
        let (old, new) = (place.old, place.new);
        let several = |count: &Value| count.as_f64().is_some_and(|count| count > 1.0);
        let cause = match self.when {
            When::Removed => return self.removals(sides, place),
            When::Disabled if *old == true => "turning it off or leaving it out",
            When::Changed => "changing it",
            When::Shrunk if is_truthy(old) && text(new).is_empty() => "unsetting it",
            When::Shrunk if is_lower(&place.path, new, old) => "lowering it",
            When::CrossesOne if several(old) != several(new) => "going between one and several",
            _ => return Vec::new(),
        };
        vec![self.loss(sides.cause(place, &[]), cause)]
    }

    fn removals(self, sides: Sides<'_>, place: &Place<'_>) -> Vec<Loss> {
        let path = Path::spec().join(&place.path);
        // The keys and names inside a secret are secret too.
        let secrets = sides.definition.secrets(&sides.old.own);
        let is_secret = |path: &Path| secrets.iter().any(|(secret, _)| path.starts_with(secret));
        let mut gone = Vec::new();
        for (key, entry) in place.old.as_object().into_iter().flatten() {
            if !entry.is_null() && place.new[key].is_null() {
                gone.push(self.loss(path.clone().key(key), "removing it"));
            }
        }
        for (index, item) in place.old.as_array().into_iter().flatten().enumerate() {
            if matching_item(item, index, place.new).is_none() {
                let path = path.clone().index(index);
                let cause = match item["name"].as_str() {
                    Some(name) if !is_secret(&path.clone().key("name")) => {
                        format!("removing `{}`", printable(name))
                    }
                    _ => "removing it".to_owned(),
                };
                gone.push(self.loss(path, &cause));
            }
        }
        if !gone.is_empty() && is_secret(&path) {
            return vec![self.loss(path, "removing an entry")];
        }
        gone
    }
}
