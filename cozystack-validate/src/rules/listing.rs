use std::collections::{BTreeMap, BTreeSet};

use cozystack_schema::Release;

use super::{
    OBJECT_TABLES,
    builtin::{Builtin, Table, described},
    pasting, relations, remarks,
};
use crate::{
    Severity::{self, Error, Warning},
    lint::rule_ids,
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
    /// When it fires, in one line.
    pub summary: &'static str,
}

/// Every rule that a [`Validator`](crate::Validator) has built in, sorted by id.
pub fn rules() -> Vec<RuleInfo> {
    let elsewhere = [SCHEMA_STAGE, FILES, remarks::RULES, &[pasting::ALTERED]];
    let elsewhere = elsewhere.map(|rules| Table::of(&[], rules));
    let tables = OBJECT_TABLES
        .iter()
        .copied()
        .flatten()
        .chain(relations::TABLES)
        .chain(&elsewhere);
    let mut rows: BTreeMap<_, (&Builtin, BTreeSet<_>, BTreeSet<Release>)> = BTreeMap::new();
    for table in tables {
        for rule in table.rules {
            let row = rows
                .entry(rule.id)
                .or_insert((rule, BTreeSet::new(), BTreeSet::new()));
            row.1.extend(table.kinds.iter().copied());
            row.2.extend(
                Release::ALL
                    .iter()
                    .filter(|release| table.runs(rule, **release)),
            );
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

/// Only the descriptions: the schema stage itself reports these.
#[rustfmt::skip]
const SCHEMA_STAGE: &[Builtin] = &[
    described(Error, "schema.additionalProperties", "A closed object has an undeclared key"),
    described(Error, "schema.anyOf", "A value fits none of its forms, such as a fraction as a quantity"),
    described(Error, "schema.const", "A value is not the only one allowed"),
    described(Error, "schema.contains", "A list lacks an item of the required form"),
    described(Error, "schema.enum", "A value is not among those listed"),
    described(Error, "schema.exclusiveMaximum", "A number is not below its bound"),
    described(Error, "schema.exclusiveMinimum", "A number is not above its bound"),
    described(Error, "schema.limit", "The schema's `$ref`s ask for more work than the limit"),
    described(Error, "schema.maxItems", "A list is too long"),
    described(Error, "schema.maxLength", "A string is too long, or the name is for `x-cozystack-name`"),
    described(Error, "schema.maxProperties", "An object has too many keys"),
    described(Error, "schema.maximum", "A number is too large"),
    described(Error, "schema.minItems", "A list is too short"),
    described(Error, "schema.minLength", "A string is too short"),
    described(Error, "schema.minProperties", "An object has too few keys"),
    described(Error, "schema.minimum", "A number is too small"),
    described(Error, "schema.multipleOf", "A number is not a multiple of its step"),
    described(Error, "schema.not", "A value has a forbidden form"),
    described(Error, "schema.oneOf", "A value fits none of its forms, or several"),
    described(Error, "schema.pattern", "A string does not match its pattern, such as `1GB` as a quantity"),
    described(Error, "schema.propertyNames", "A key has a forbidden form"),
    described(Error, "schema.required", "A required field is missing once the defaults are merged in"),
    described(Error, "schema.type", "A value has the wrong type"),
    described(Error, "schema.uniqueItems", "A list repeats an item"),
];

/// Only the descriptions: the reader of manifests reports these.
#[rustfmt::skip]
const FILES: &[Builtin] = &[
    described(Error, rule_ids::SYNTAX, "A document is neither YAML nor JSON"),
    described(Error, rule_ids::ENCODING, "A file is neither UTF-8 nor UTF-16 with a byte-order mark"),
    described(Error, rule_ids::LIMIT, "A file is past a limit on size, depth or alias expansion"),
    described(Error, rule_ids::DUPLICATE_KEY, "A key stands twice in one map"),
    described(Error, rule_ids::NOT_AN_OBJECT, "A document is not a Kubernetes object"),
    described(Error, rule_ids::METADATA, "An application's metadata is missing or malformed"),
    described(Warning, rule_ids::SCALAR, "kubectl reads an unquoted scalar as something else, such as `010` or `no`"),
    described(Warning, rule_ids::STRAY_KEY, "A key stands beside `spec`, where the server drops it"),
    described(Warning, rule_ids::MERGE_ORDER, "A merge key replaces a value that was written above it"),
];
