//! Whether a change is the one that a mark says loses data.

use cozystack_schema::{Mark, Path, Quantity, Segment, When, printable};
use serde_json::Value;

use super::{
    Loss,
    compared::{is_truthy, text},
    counterpart::{Place, Sides, matching_item},
};

/// The data that a mark puts at stake.
#[derive(Clone, Copy)]
pub(super) struct Stake {
    pub(super) when: When,
    what: &'static str,
    certain: bool,
}

pub(super) const UNKNOWN_KIND: Stake = Stake {
    when: When::Deleted,
    what: "whatever data it holds, which its definition does not say",
    certain: false,
};

/// These charts read no size as "keep nothing on disk".
const OPTIONAL_VOLUME: [&str; 2] = ["Redis", "Valkey"];

impl Stake {
    pub(super) fn of(mark: Mark) -> Option<Self> {
        let (Mark::Destroys(when, what) | Mark::Risks(when, what)) = mark else {
            return None;
        };
        Some(Self {
            when,
            what,
            certain: matches!(mark, Mark::Destroys(..)),
        })
    }

    pub(super) fn loss(self, path: Path, cause: &str) -> Loss {
        let verb = if self.certain {
            "destroys"
        } else {
            "may destroy"
        };
        Loss {
            path,
            message: format!("{cause} {verb} {}", self.what),
            certain: self.certain,
        }
    }

    /// The losses at a field whose value has changed.
    pub(super) fn losses(mut self, sides: Sides<'_>, place: &Place<'_>) -> Vec<Loss> {
        let (old, new) = (place.old, place.new);
        let several = |count: &Value| count.as_f64().is_some_and(|count| count > 1.0);
        let cause = match self.when {
            When::Removed => return self.removals(sides, place),
            When::Disabled if *old == true => "turning it off or leaving it out",
            When::Changed => "changing it",
            When::Shrunk if drops_volume(sides, place) => {
                self.certain = true;
                "a size of 0 or null turns persistence off, which"
            }
            When::Shrunk if is_truthy(old) && text(new).is_empty() => "unsetting it",
            When::Shrunk if is_lower(place) => "lowering it",
            When::CrossesOne if several(old) != several(new) => "going between one and several",
            _ => return Vec::new(),
        };
        vec![self.loss(place.full_path(), cause)]
    }

    fn removals(self, sides: Sides<'_>, place: &Place<'_>) -> Vec<Loss> {
        let path = place.full_path();
        // The keys and names inside a secret are secret too.
        let secrets = sides.definition.secrets(sides.old);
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

fn drops_volume(sides: Sides<'_>, place: &Place<'_>) -> bool {
    OPTIONAL_VOLUME.contains(&sides.definition.kind())
        && place.path == Path::root().key("size")
        && is_truthy(place.old)
        && !is_truthy(place.new)
}

fn is_lower(place: &Place<'_>) -> bool {
    // As amounts, 1.10 would be below 1.9.
    let is_version = matches!(
        place.path.segments().last(),
        Some(Segment::Key(key)) if key.to_lowercase().ends_with("version")
    );
    let amount = |value| Quantity::from_json(value).filter(Quantity::is_valid);
    match (amount(place.old), amount(place.new)) {
        (Some(old), Some(new)) if !is_version => new < old,
        (Some(_), None) | (None, Some(_)) if !is_version => false,
        _ => {
            let (old, new) = (version_parts(place.old), version_parts(place.new));
            let shared = old.len().min(new.len());
            new[..shared] < old[..shared]
        }
    }
}

fn version_parts(version: &Value) -> Vec<u64> {
    let text = text(version);
    let numbers = text.trim_start_matches('v').split(['.', '-', '+']);
    numbers.map_while(|part| part.parse().ok()).collect()
}
