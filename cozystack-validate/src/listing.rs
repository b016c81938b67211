use std::collections::BTreeMap;

use cozystack_models::__private::all_known;
use cozystack_schema::{Definition, Release, VersionRange};

use crate::{
    Severity,
    common::{self, traps},
    engine::{BuiltinRule, RuleSet, interpolation},
    kinds, rule_ids,
};

/// What one built-in rule looks for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RuleInfo {
    /// The id that its findings carry.
    pub id: &'static str,
    /// The severity of its findings, unless the caller denies it.
    pub severity: Severity,
    /// The kinds that it applies to, sorted. Empty means all, third-party kinds too.
    pub kinds: Vec<&'static str>,
    /// The releases that it applies to, oldest first.
    pub releases: Vec<Release>,
    /// The patches of those releases that it applies to.
    pub versions: VersionRange,
    /// When it fires, in one line.
    pub summary: &'static str,
}

/// The rules that no set of the engine holds.
const REPORTED_ELSEWHERE: &[RuleSet] = &[
    RuleSet::new(rule_ids::SCHEMA_STAGE),
    RuleSet::new(rule_ids::FILES),
    RuleSet::new(rule_ids::SETTINGS),
    RuleSet::new(rule_ids::CLIENT),
    RuleSet::new(traps::RULES),
    RuleSet::new(&[interpolation::ALTERED]),
];

/// Every rule that a [`Validator`](crate::Validator) has built in, sorted by id.
pub fn rules() -> Vec<RuleInfo> {
    let mut rows: BTreeMap<_, (BuiltinRule, Vec<_>, VersionRange)> = BTreeMap::new();
    for (rule, kind) in every_rule() {
        let row = rows
            .entry(rule.label.id)
            .or_insert((rule, Vec::new(), VersionRange::NONE));
        row.1.extend(kind);
        if let Some(test) = rule.kinds {
            row.1
                .extend(all_known().filter(|kind| test(kind)).map(Definition::kind));
        }
        row.2 = row.2.or(rule.versions);
    }
    let describe = |(rule, mut kinds, versions): (BuiltinRule, Vec<_>, VersionRange)| {
        kinds.sort_unstable();
        kinds.dedup();
        RuleInfo {
            id: rule.label.id,
            severity: rule.label.severity,
            kinds,
            releases: Release::ALL
                .iter()
                .copied()
                .filter(|line| versions.overlaps(*line))
                .collect(),
            versions,
            summary: rule.summary,
        }
    };
    rows.into_values().map(describe).collect()
}

/// Each rule, with the kind whose file names it. An id may stand several times.
pub(crate) fn every_rule() -> impl Iterator<Item = (BuiltinRule, Option<&'static str>)> {
    let shared = [
        common::FIRST,
        common::LAST,
        common::RELATIONS,
        REPORTED_ELSEWHERE,
    ];
    let shared = shared.into_iter().flatten().map(|set| (set, None));
    let own = kinds::ALL.iter().flat_map(|kind| {
        let sets = kind.rules.iter().chain([&kind.relations]);
        sets.map(|set| (set, Some(kind.kind)))
    });
    shared
        .chain(own)
        .flat_map(|(set, kind)| set.rules().map(move |rule| (rule, kind)))
}
