//! The rules that are reported outside the engine, so that they can be listed, allowed and denied.

use crate::{
    Severity::{Error, Warning},
    engine::BuiltinRule,
};

pub(crate) const SYNTAX: &str = "manifest.syntax";
pub(crate) const ENCODING: &str = "manifest.encoding";
pub(crate) const LIMIT: &str = "manifest.limit";
pub(crate) const DUPLICATE_KEY: &str = "manifest.duplicate-key";
pub(crate) const NOT_AN_OBJECT: &str = "manifest.not-an-object";
pub(crate) const METADATA: &str = "manifest.metadata";
pub(crate) const SCALAR: &str = "manifest.scalar";
pub(crate) const MERGE_ORDER: &str = "manifest.merge-order";
pub(crate) const STRAY_KEY: &str = "manifest.stray-key";
pub(crate) const API_VERSION: &str = "manifest.api-version";
pub(crate) const UNCHECKED: &str = "manifest.unchecked";
pub(crate) const EMPTY: &str = "manifest.empty";
pub(crate) const DEFINITION: &str = "manifest.definition";
pub(crate) const BACKUP_SCHEDULE: &str = "backup.schedule";
pub(crate) const BACKUP_TARGET: &str = "backup.target";

/// What the schema stage reports.
pub(crate) const SCHEMA_STAGE: &[BuiltinRule] = &[
    BuiltinRule::described(
        Error,
        "schema.additionalProperties",
        "A closed object has an undeclared key",
    ),
    BuiltinRule::described(
        Error,
        "schema.anyOf",
        "A value fits none of its forms, such as a fraction as a quantity",
    ),
    BuiltinRule::described(Error, "schema.const", "A value is not the only one allowed"),
    BuiltinRule::described(
        Error,
        "schema.contains",
        "A list lacks an item of the required form",
    ),
    BuiltinRule::described(Error, "schema.enum", "A value is not among those listed"),
    BuiltinRule::described(
        Error,
        "schema.exclusiveMaximum",
        "A number is not below its bound",
    ),
    BuiltinRule::described(
        Error,
        "schema.exclusiveMinimum",
        "A number is not above its bound",
    ),
    BuiltinRule::described(
        Error,
        "schema.limit",
        "The schema's `$ref`s ask for more work than the limit",
    ),
    BuiltinRule::described(Error, "schema.maxItems", "A list is too long"),
    BuiltinRule::described(
        Error,
        "schema.maxLength",
        "A string is too long, or the name is for `x-cozystack-name`",
    ),
    BuiltinRule::described(Error, "schema.maxProperties", "An object has too many keys"),
    BuiltinRule::described(Error, "schema.maximum", "A number is too large"),
    BuiltinRule::described(Error, "schema.minItems", "A list is too short"),
    BuiltinRule::described(Error, "schema.minLength", "A string is too short"),
    BuiltinRule::described(Error, "schema.minProperties", "An object has too few keys"),
    BuiltinRule::described(Error, "schema.minimum", "A number is too small"),
    BuiltinRule::described(
        Error,
        "schema.multipleOf",
        "A number is not a multiple of its step",
    ),
    BuiltinRule::described(Error, "schema.not", "A value has a forbidden form"),
    BuiltinRule::described(
        Error,
        "schema.oneOf",
        "A value fits none of its forms, or several",
    ),
    BuiltinRule::described(
        Error,
        "schema.pattern",
        "A string does not match its pattern, such as `1GB` as a quantity",
    ),
    BuiltinRule::described(Error, "schema.propertyNames", "A key has a forbidden form"),
    BuiltinRule::described(
        Error,
        "schema.required",
        "A required field is missing once the defaults are merged in",
    ),
    BuiltinRule::described(Error, "schema.type", "A value has the wrong type"),
    BuiltinRule::described(Error, "schema.uniqueItems", "A list repeats an item"),
];

/// What the reader of manifests reports.
pub(crate) const FILES: &[BuiltinRule] = &[
    BuiltinRule::described(Error, SYNTAX, "A document is neither YAML nor JSON"),
    BuiltinRule::described(
        Error,
        ENCODING,
        "A file is neither UTF-8 nor UTF-16 with a byte-order mark",
    ),
    BuiltinRule::described(
        Error,
        LIMIT,
        "A file is past a limit on size, depth or alias expansion",
    ),
    BuiltinRule::described(Error, DUPLICATE_KEY, "A key stands twice in one map"),
    BuiltinRule::described(
        Error,
        NOT_AN_OBJECT,
        "A document is not a Kubernetes object",
    ),
    BuiltinRule::described(
        Error,
        METADATA,
        "An application's metadata is missing or malformed",
    ),
    BuiltinRule::described(
        Warning,
        SCALAR,
        "kubectl reads an unquoted scalar as something else, such as `010` or `no`",
    ),
    BuiltinRule::described(
        Warning,
        STRAY_KEY,
        "A key stands beside `spec`, where the server drops it",
    ),
    BuiltinRule::described(
        Warning,
        MERGE_ORDER,
        "A merge key replaces a value that was written above it",
    ),
    BuiltinRule::described(
        Error,
        API_VERSION,
        "The `apiVersion` or the kind of a Cozystack object is misspelt",
    ),
    BuiltinRule::described(
        Warning,
        UNCHECKED,
        "An object of a Cozystack API group has a kind that is not known",
    ),
    BuiltinRule::described(
        Error,
        EMPTY,
        "The input holds no object. For a folder this is a warning",
    ),
    BuiltinRule::described(Error, DEFINITION, "An ApplicationDefinition cannot be used"),
    BuiltinRule::described(
        Error,
        BACKUP_SCHEDULE,
        "A backup Plan has no valid cron line",
    ),
    BuiltinRule::described(
        Error,
        BACKUP_TARGET,
        "A backup or restore names a kind that is not served",
    ),
];

pub(crate) const UNKNOWN_RULE: &str = "settings.unknown-rule";
pub(crate) const BAD_ANNOTATION: &str = "settings.allow-annotation";

/// What the validator reports about its own settings.
pub(crate) const SETTINGS: &[BuiltinRule] = &[
    BuiltinRule::described(
        Warning,
        UNKNOWN_RULE,
        "An id that no rule has is allowed or denied",
    ),
    BuiltinRule::described(
        Error,
        BAD_ANNOTATION,
        "The annotation `sdk.cozystack.io/allow` is malformed",
    ),
];

/// What the client reports, from what it reads of the cluster.
pub(crate) const CLIENT: &[BuiltinRule] = &[
    BuiltinRule::described(
        Error,
        "quota.hard-limit",
        "A write grows, and needs more than the namespace's quota allows in all",
    ),
    BuiltinRule::described(
        Warning,
        "quota.headroom",
        "A write grows by more than the namespace's quota has left",
    ),
    BuiltinRule::described(
        Warning,
        "vm.boots-halted",
        "An update would boot a virtual machine that was stopped through KubeVirt",
    ),
];

/// The annotation by which an object allows built-in rules for itself.
///
/// Its value lists rule ids, with commas or line breaks between them. `at` and a path after an id
/// limit it to that path and all below it: `redis.no-volume, trap.unknown-key at spec.users.*`.
pub const ALLOW_ANNOTATION: &str = "sdk.cozystack.io/allow";
