//! What the API server refuses, and what holds for an application of any kind.

use crate::engine::{
    BuiltinRule, Context,
    syntax::{is_dns_name, is_label, is_label_name},
};

const MAX_RELEASE_NAME: usize = 53;

/// The server stores each label and annotation with this before its key.
const KEY_PREFIX: &str = "apps.cozystack.io-";
/// Sources whose values a chart looks up, so that they have errors of their own.
const LOOKED_UP: [&str; 3] = ["instancetype", "instanceprofile", "vmdisk"];

pub(crate) const RULES: &[BuiltinRule] = &[
    NAME_FORMAT,
    NAME_LENGTH,
    RESERVED_KEY,
    LABEL,
    DROPPED_METADATA,
    READ_WRITTEN_BACK,
    UNKNOWN_OPTION,
];

const NAME_FORMAT: BuiltinRule = BuiltinRule::error(
    "api.name-format",
    "The name is not a DNS-1035 label",
    name_format,
);

fn name_format(cx: &Context<'_>) {
    let name = cx.name();
    if name.is_empty() {
        cx.metadata("name").report("give the application a name");
    } else if cx.is_create() && !(is_label(name) && name.starts_with(char::is_alphabetic)) {
        cx.metadata("name").report(
            "use a name of lower-case letters, digits and inner hyphens that begins with a \
                 letter",
        );
    }
}

const NAME_LENGTH: BuiltinRule = BuiltinRule::error(
    "api.name-length",
    "The kind's prefix and the name exceed 53 characters",
    name_length,
);

fn name_length(cx: &Context<'_>) {
    if cx.is_create() && cx.definition().prefix().len() + cx.name().len() > MAX_RELEASE_NAME {
        let limit = cx.definition().max_name_length();
        cx.metadata("name")
            .report(format!("shorten the name to {limit} characters"));
    }
}

const RESERVED_KEY: BuiltinRule = BuiltinRule::error(
    "api.reserved-key",
    "A top-level key of the spec begins with `_`",
    reserved_key,
);

fn reserved_key(cx: &Context<'_>) {
    let keys = cx
        .subject
        .spec
        .as_object()
        .into_iter()
        .flat_map(|spec| spec.keys());
    for key in keys.filter(|key| key.starts_with('_')) {
        cx.key(key)
            .report("remove this key; those that begin with `_` belong to the platform");
    }
}

const LABEL: BuiltinRule = BuiltinRule::error(
    "api.label",
    "The key of a label or annotation, or a label's value, is not valid",
    labels,
);

const DROPPED_METADATA: BuiltinRule = BuiltinRule::warning(
    "trap.dropped-metadata",
    "The object has owner references or finalizers",
    dropped_metadata,
);

fn dropped_metadata(cx: &Context<'_>) {
    let advice = "the server drops this without a word, so nothing can rest on it; remove it";
    let subject = cx.subject;
    for (key, is_there) in [
        ("ownerReferences", subject.has_owners),
        ("finalizers", subject.has_finalizers),
    ] {
        if is_there && !subject.is_read {
            cx.metadata(key).report(advice);
        }
    }
}

const READ_WRITTEN_BACK: BuiltinRule = BuiltinRule::warning(
    "trap.read-written-back",
    "The object is a read: it has a `uid`, `resourceVersion` or `status`",
    read_written_back,
);

fn read_written_back(cx: &Context<'_>) {
    if cx.subject.is_read {
        cx.metadata("resourceVersion").report(
            "this object was read from a cluster, and writing it would pin every default; \
                 import it first, or remove uid, resourceVersion, status and the fields you did \
                 not choose",
        );
    }
}

const UNKNOWN_OPTION: BuiltinRule = BuiltinRule::warning(
    "cluster.unknown-option",
    "A storage class, GPU, image, network or storage pool is not among the given facts",
    unknown_options,
);

fn labels(cx: &Context<'_>) {
    for (block, entries) in [
        ("labels", cx.subject.labels),
        ("annotations", cx.subject.annotations),
    ] {
        for (key, value) in entries.into_iter().flatten() {
            let stored = format!("{KEY_PREFIX}{key}");
            let is_valid = match stored.split_once('/') {
                Some((domain, name)) if block == "labels" => {
                    is_dns_name(domain) && is_label_name(name)
                }
                Some((domain, name)) => is_dns_name(&domain.to_lowercase()) && is_label_name(name),
                None => is_label_name(&stored),
            };
            let advice = if !is_valid {
                "use a key of letters, digits, `-`, `_` and `.`: at most 45, or 63 after a \
                 domain and a slash"
            } else if block == "labels" && !value.is_empty() && !is_label_name(value) {
                "use a value of at most 63 letters, digits and inner `-`, `_` and `.`"
            } else {
                continue;
            };
            // One entry that is not known yet must not silence the next.
            cx.metadata(block)
                .key(key)
                .for_each("", |entry| entry.report(advice));
        }
    }
}

fn unknown_options(cx: &Context<'_>) {
    let mut effective = None;
    for (pattern, source) in cx.subject.option_fields {
        let known = cx.facts().options(source);
        let Some(known) = known.filter(|_| !LOOKED_UP.contains(&source.as_str())) else {
            continue;
        };
        let spec = effective.get_or_insert_with(|| cx.definition().effective(cx.subject.spec));
        for (path, value) in pattern.select(spec) {
            let name = value.as_str().unwrap_or_default();
            if !name.is_empty() && !known.contains(name) {
                cx.report_below(&path, cx.no_such_option(source, name));
            }
        }
    }
}
