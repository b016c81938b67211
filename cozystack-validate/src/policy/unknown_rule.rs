use std::{collections::BTreeSet, fmt, sync::LazyLock};

use cozystack_schema::Path;

use crate::{Finding, listing::every_rule, rule_ids};

/// At most this many edits from a built-in id, an id is taken for a misspelling of it.
const MAX_EDITS: usize = 2;

static IDS: LazyLock<BTreeSet<&str>> =
    LazyLock::new(|| every_rule().map(|(rule, _)| rule.label.id).collect());

/// An id was allowed or denied, and no rule has it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UnknownRule {
    /// The id, as it was given.
    pub id: String,
    /// The built-in id that it is probably a misspelling of.
    pub nearest: Option<&'static str>,
}

impl UnknownRule {
    /// `None` if a built-in rule has this id.
    pub(super) fn of(id: &str) -> Option<Self> {
        if IDS.contains(id) {
            return None;
        }
        let similar = IDS
            .iter()
            .filter(|known| known.len().abs_diff(id.len()) <= MAX_EDITS);
        let near = similar
            .map(|known| (strsim::osa_distance(known, id), *known))
            .filter(|(edits, _)| *edits <= MAX_EDITS);
        Some(Self {
            id: id.to_owned(),
            nearest: near.min().map(|(_, known)| known),
        })
    }

    pub(crate) fn to_finding(&self, path: Path) -> Finding {
        Finding::warning(rule_ids::UNKNOWN_RULE, path, self.to_string())
    }
}

impl fmt::Display for UnknownRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "no rule has the id {:?}; ", self.id)?;
        match self.nearest {
            Some(nearest) => write!(f, "did you mean `{nearest}`?"),
            None => f.write_str("take one from the list of rules"),
        }
    }
}

impl std::error::Error for UnknownRule {}
