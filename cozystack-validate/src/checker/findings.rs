//! Which finding wins where several stand at one field, or where patch releases disagree.

use std::collections::{HashMap, HashSet};

use cozystack_schema::{Segment, VersionRange};

use crate::{Finding, Severity, common::traps::ON_AMOUNTS, engine::VersionedFinding};

/// What each stage found on a group of patches that share a schema.
#[derive(Default)]
pub(super) struct StageFindings {
    pub(super) versions: VersionRange,
    pub(super) schema: Vec<Finding>,
    pub(super) rules: Vec<VersionedFinding>,
    pub(super) last_rules: Vec<VersionedFinding>,
    pub(super) traps: Vec<Finding>,
}

/// The findings for a catalog that may be any of `all`. One that holds on only some of them says
/// so, and is an error only if such errors together refuse the spec on every patch.
pub(super) fn merge(mut passes: Vec<StageFindings>, all: VersionRange) -> Vec<Finding> {
    if let [pass] = &passes[..]
        && pass.of_rules().all(|each| each.versions == all)
    {
        let StageFindings {
            schema,
            rules,
            last_rules,
            traps,
            ..
        } = passes.remove(0);
        let plain =
            |found: Vec<VersionedFinding>| found.into_iter().map(|each| each.finding).collect();
        return resolve(schema, plain(rules), plain(last_rules), traps);
    }
    let mut merged: Vec<VersionedFinding> = Vec::new();
    let mut positions = HashMap::new();
    for pass in &passes {
        for versions in pass.groups() {
            for finding in pass.resolve_on(versions) {
                let key = (
                    finding.rule.clone(),
                    finding.path.clone(),
                    finding.message.clone(),
                );
                let position = *positions.entry(key).or_insert(merged.len());
                match merged.get_mut(position) {
                    Some(known) => known.versions = known.versions.or(versions),
                    None => merged.push(VersionedFinding { finding, versions }),
                }
            }
        }
    }
    let partial_errors = merged
        .iter()
        .filter(|each| each.finding.is_error() && each.versions != all);
    let refusing = partial_errors.fold(VersionRange::NONE, |sum, each| sum.or(each.versions));
    let qualify = |VersionedFinding {
                       mut finding,
                       versions,
                   }| {
        if versions != all {
            finding.message = format!("on {versions}: {}", finding.message);
            if refusing != all {
                finding.severity = Severity::Warning;
            }
        }
        finding
    };
    let mut found: Vec<_> = merged.into_iter().map(qualify).collect();
    found.sort_by_key(|finding| !finding.is_error());
    found
}

impl StageFindings {
    fn of_rules(&self) -> impl Iterator<Item = &VersionedFinding> {
        self.rules.iter().chain(&self.last_rules)
    }

    /// The patches, split so that each finding holds on all of a group or on none of it.
    fn groups(&self) -> Vec<VersionRange> {
        let split = |groups: Vec<VersionRange>, by: &VersionedFinding| {
            let halves = |group: VersionRange| {
                [by.versions, by.versions.complement()].map(|half| group.and(half))
            };
            groups
                .into_iter()
                .flat_map(halves)
                .filter(|group| !group.is_empty())
                .collect()
        };
        self.of_rules().fold(vec![self.versions], split)
    }

    fn resolve_on(&self, versions: VersionRange) -> Vec<Finding> {
        let holding = |found: &[VersionedFinding]| {
            let holding = found
                .iter()
                .filter(|each| !each.versions.and(versions).is_empty());
            holding.map(|each| each.finding.clone()).collect()
        };
        resolve(
            self.schema.clone(),
            holding(&self.rules),
            holding(&self.last_rules),
            self.traps.clone(),
        )
    }
}

/// Errors first. A field that one stage has refused is not brought up again by the next.
fn resolve(
    schema: Vec<Finding>,
    mut rules: Vec<Finding>,
    last_rules: Vec<Finding>,
    mut traps: Vec<Finding>,
) -> Vec<Finding> {
    let mut found = schema;
    if rules.is_empty() && last_rules.is_empty() && traps.is_empty() {
        return found;
    }
    if !last_rules.is_empty() {
        let errors = rules.iter().filter(|each| each.is_error());
        let mut refused: HashSet<_> = errors.map(|error| error.path.clone()).collect();
        rules.extend(
            last_rules
                .into_iter()
                .filter(|each| !each.is_error() || refused.insert(each.path.clone())),
        );
    }
    let refused = Places::of(&found);
    rules.retain(|finding| !refused.cover(finding));
    let mut warnings: Vec<_> = rules.extract_if(.., |each| !each.is_error()).collect();
    found.append(&mut rules);

    let warned = Places::of(&warnings);
    traps.retain(|each| !(ON_AMOUNTS.contains(&each.rule.as_str()) && warned.hold(each)));
    warnings.append(&mut traps);
    let refused = Places::of(&found);
    warnings.retain(|finding| !refused.hold(finding));
    found.append(&mut warnings);
    found
}

/// The fields of the spec at which some findings stand.
struct Places<'a>(HashSet<&'a [Segment]>);

impl<'a> Places<'a> {
    fn of(findings: &'a [Finding]) -> Self {
        let paths = findings.iter().map(|finding| finding.path.segments());
        let is_in_spec =
            |path: &&[Segment]| matches!(path, [Segment::Key(top), ..] if top == "spec");
        Self(paths.filter(is_in_spec).collect())
    }

    fn hold(&self, finding: &Finding) -> bool {
        self.0.contains(finding.path.segments())
    }

    /// Whether a finding stands at or below one of them.
    fn cover(&self, finding: &Finding) -> bool {
        let path = finding.path.segments();
        (1..=path.len()).any(|length| self.0.contains(&path[..length]))
    }
}
