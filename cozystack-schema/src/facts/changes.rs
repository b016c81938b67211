//! The overlay's section `changes`: what an update of each field does, beyond what its marks say.

use std::collections::HashMap;

use serde::Deserialize;

use super::{footprint::Term, values::Condition};
use crate::{PathPattern, VersionRange};

/// The overlay's section `changes`. Its first three members apply to the kind's marks too.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct ChangeFacts {
    /// Fields that the chart never reads.
    pub ignored: Vec<PathPattern>,
    /// Fields, with all below them, whose change counts only if the condition holds both before
    /// and after. A condition does not apply to the fields that it reads.
    pub read_when: HashMap<PathPattern, Condition>,
    /// What the chart uses for a field that is unset or empty.
    pub inherits: HashMap<PathPattern, Term>,
    /// The sizes of volumes, which cannot shrink.
    pub volumes: Vec<PathPattern>,
    /// Fields that are part of a pod. A `resources` is compared by amount, over the preset
    /// beside it.
    pub restarts: Vec<PathPattern>,
    /// Everything else.
    pub effects: Vec<Transition>,
}

/// One way in which a field changes, and what follows.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Transition {
    /// The field.
    pub field: PathPattern,
    /// How its value changes. It is not used with `flips`.
    #[serde(default)]
    pub change: Change,
    /// The change is that this holds on exactly one side.
    pub flips: Option<Condition>,
    /// It counts only if this holds before.
    #[serde(default)]
    pub before: Condition,
    /// It counts only if this holds after.
    #[serde(default)]
    pub after: Condition,
    /// It counts only on these versions.
    #[serde(default)]
    pub versions: VersionRange,
    /// It counts only if the application's name is longer than this.
    pub name_over: Option<usize>,
    /// Why the change cannot take effect, and what to do instead.
    pub refused: Option<String>,
    /// The id under which the validator reports that, if it is not `change.refused`.
    pub rule: Option<String>,
    /// What the change destroys.
    pub destroys: Option<String>,
    /// What it may destroy.
    pub risks: Option<String>,
    /// What it restarts.
    pub restarts: Option<String>,
}

/// How a value changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Change {
    /// In any way that a template would show.
    #[default]
    Changed,
    /// It becomes truthy.
    Enabled,
    /// It stops being truthy.
    Disabled,
    /// A number, quantity or version becomes larger.
    Grown,
    /// A number, quantity or version becomes smaller.
    Shrunk,
    /// A retention such as `30d` becomes shorter. An empty one is endless.
    Shortened,
    /// The `--keep-*` options of `restic forget` keep less.
    KeepsLess,
    /// An entry's name becomes another that gives the same object name, as `a_b` and `a-b` do.
    Respelled,
}

impl ChangeFacts {
    /// Every path that these facts name, so that a misspelt one can be found.
    pub fn paths(&self) -> Vec<&PathPattern> {
        let mut paths = Vec::from_iter(
            self.ignored
                .iter()
                .chain(&self.volumes)
                .chain(&self.restarts),
        );
        for (field, condition) in &self.read_when {
            paths.extend(condition.paths().chain([field]));
        }
        for (field, term) in &self.inherits {
            paths.extend(term.paths().into_iter().chain([field]));
        }
        for Transition {
            field,
            flips,
            before,
            after,
            ..
        } in &self.effects
        {
            let conditions = flips.iter().chain([before, after]);
            paths.extend(conditions.flat_map(Condition::paths).chain([field]));
        }
        paths
    }
}
