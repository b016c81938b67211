use std::collections::{BTreeMap, BTreeSet};

use cozystack_schema::Release;

use super::{
    OBJECT_TABLES,
    builtin::{Builtin, Table, error},
    relations, remarks,
};
use crate::Severity;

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
    /// When it fires, in one line.
    pub summary: &'static str,
}

/// Every rule that a [`Validator`](crate::Validator) has built in, sorted by id.
pub fn rules() -> Vec<RuleInfo> {
    let elsewhere = [Table(&[], SCHEMA_STAGE), Table(&[], remarks::RULES)];
    let tables = OBJECT_TABLES
        .iter()
        .copied()
        .flatten()
        .chain(relations::TABLES)
        .chain(&elsewhere);
    let mut rows: BTreeMap<_, (&Builtin, BTreeSet<_>, BTreeSet<_>)> = BTreeMap::new();
    for Table(kinds, rules) in tables {
        for rule in *rules {
            let row = rows
                .entry(rule.id)
                .or_insert((rule, BTreeSet::new(), BTreeSet::new()));
            row.1.extend(kinds.iter().copied());
            row.2.extend(rule.releases.iter().copied());
        }
    }
    let describe = |(rule, kinds, releases): (&Builtin, BTreeSet<_>, BTreeSet<_>)| RuleInfo {
        id: rule.id,
        severity: rule.severity,
        kinds: kinds.into_iter().collect(),
        releases: releases.into_iter().collect(),
        summary: rule.summary,
    };
    rows.into_values().map(describe).collect()
}

const fn keyword(id: &'static str, summary: &'static str) -> Builtin {
    error(id, summary, |_| {})
}

/// Only the descriptions: the schema stage itself reports these.
const SCHEMA_STAGE: &[Builtin] = &[
    keyword(
        "schema.additionalProperties",
        "A closed object has an undeclared key",
    ),
    keyword(
        "schema.anyOf",
        "A value fits none of its forms, such as a fraction as a quantity",
    ),
    keyword("schema.const", "A value is not the only one allowed"),
    keyword(
        "schema.contains",
        "A list lacks an item of the required form",
    ),
    keyword("schema.enum", "A value is not among those listed"),
    keyword("schema.exclusiveMaximum", "A number is not below its bound"),
    keyword("schema.exclusiveMinimum", "A number is not above its bound"),
    keyword("schema.maxItems", "A list is too long"),
    keyword(
        "schema.maxLength",
        "A string is too long, or the name is for `x-cozystack-name`",
    ),
    keyword("schema.maxProperties", "An object has too many keys"),
    keyword("schema.maximum", "A number is too large"),
    keyword("schema.minItems", "A list is too short"),
    keyword("schema.minLength", "A string is too short"),
    keyword("schema.minProperties", "An object has too few keys"),
    keyword("schema.minimum", "A number is too small"),
    keyword(
        "schema.multipleOf",
        "A number is not a multiple of its step",
    ),
    keyword("schema.not", "A value has a forbidden form"),
    keyword("schema.oneOf", "A value fits none of its forms, or several"),
    keyword(
        "schema.pattern",
        "A string does not match its pattern, such as `1GB` as a quantity",
    ),
    keyword("schema.propertyNames", "A key has a forbidden form"),
    keyword(
        "schema.required",
        "A required field is missing once the defaults are merged in",
    ),
    keyword("schema.type", "A value has the wrong type"),
    keyword("schema.uniqueItems", "A list repeats an item"),
];
