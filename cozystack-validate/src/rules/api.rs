//! What the API server refuses, and what holds for an application of any kind.

use cozystack_schema::Quantity;

use super::{
    Table,
    prelude::*,
    syntax::{is_dns_name, is_label, is_label_name, is_lower_alphanumeric},
};
use crate::spelling::nearest;

pub(super) const TABLES: &[Table] = &[Table::of(&[], ANY_KIND), Table::of(&["Tenant"], TENANT)];

const MAX_RELEASE_NAME: usize = 53;
const MAX_NAMESPACE: usize = 63;
/// The server stores each label and annotation with this before its key.
const KEY_PREFIX: &str = "apps.cozystack.io-";
/// Sources whose values a chart looks up, so that they have errors of their own.
const LOOKED_UP: [&str; 3] = ["instancetype", "instanceprofile", "vmdisk"];

#[rustfmt::skip]
const ANY_KIND: &[Builtin] = &[
    error("api.name-format", "The name is not a DNS-1035 label", |app| {
        let name = app.name();
        if app.is_create() && !(is_label(name) && name.starts_with(char::is_alphabetic)) {
            app.metadata("name").report(
                "use a name of lower-case letters, digits and inner hyphens that begins with a letter",
            );
        }
    }),
    error("api.name-length", "The kind's prefix and the name exceed 53 characters", |app| {
        if app.is_create() && app.definition().prefix().len() + app.name().len() > MAX_RELEASE_NAME {
            let limit = app.definition().max_name_length();
            app.metadata("name").report(format!("shorten the name to {limit} characters"));
        }
    }),
    error("api.reserved-key", "A top-level key of the spec begins with `_`", |app| {
        let keys = app.subject.spec.as_object().into_iter().flat_map(|spec| spec.keys());
        for key in keys.filter(|key| key.starts_with('_')) {
            app.key(key).report("remove this key; those that begin with `_` belong to the platform");
        }
    }),
    error("api.label", "The key of a label or annotation, or a label's value, is not valid", labels),
    warning("trap.dropped-metadata", "The object has owner references or finalizers", |app| {
        let advice = "the server drops this without a word, so nothing can rest on it; remove it";
        let subject = app.subject;
        for (key, is_there) in [("ownerReferences", subject.has_owners), ("finalizers", subject.has_finalizers)] {
            if is_there && !subject.is_read {
                app.metadata(key).report(advice);
            }
        }
    }),
    warning("trap.read-written-back", "The object is a read: it has a `uid`, `resourceVersion` or `status`", |app| {
        if app.subject.is_read {
            app.metadata("resourceVersion").report(
                "this object was read from a cluster, and writing it would pin every default; import it \
                 first, or remove uid, resourceVersion, status and the fields you did not choose",
            );
        }
    }),
    warning("cluster.unknown-option", "A storage class, GPU, image, network or storage pool is not among the given facts", unknown_options),
];

#[rustfmt::skip]
const TENANT: &[Builtin] = &[
    error("api.tenant-name", "The name holds more than lower-case letters and digits", |app| {
        app.metadata("name").report_if(
            app.is_create() && !app.name().bytes().all(is_lower_alphanumeric),
            "use only lower-case letters and digits; hyphens separate nested tenants",
        );
    }),
    error("api.tenant-namespace-length", "The tenant's own namespace would exceed 63 characters", |app| {
        let parent = app.namespace().filter(|parent| *parent != "tenant-root").unwrap_or("tenant");
        let room = MAX_NAMESPACE.saturating_sub(parent.len() + 1);
        if app.is_create() && app.name().len() > room {
            let advice = format!("shorten the name to {room} characters, so that its namespace fits in 63");
            app.metadata("name").report(advice);
        }
    }),
    error("api.tenant-quota-quantity", "A quota is not a Kubernetes quantity", |app| {
        app.each("resourceQuotas.*", |quota| {
            let is_valid = quota.value().and_then(Quantity::from_json).is_some_and(|q| q.is_valid());
            quota.report_if(!is_valid, "write a quantity, such as 4 or 16Gi");
        });
    }),
    warning("api.tenant-host-caller", "An update changes `host`, which only a cluster administrator may do", |app| {
        let advice = "only a cluster administrator may change a tenant's host; keep it, or have one write this";
        app.report_at("host", app.changes("host"), advice);
    }),
];

fn labels(app: &App<'_>) {
    for (block, entries) in [
        ("labels", app.subject.labels),
        ("annotations", app.subject.annotations),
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
                "use a key of letters, digits, `-`, `_` and `.`: at most 45, or 63 after a domain and a slash"
            } else if block == "labels" && !value.is_empty() && !is_label_name(value) {
                "use a value of at most 63 letters, digits and inner `-`, `_` and `.`"
            } else {
                continue;
            };
            // One entry that is not known yet must not silence the next.
            app.metadata(block)
                .key(key)
                .each("", |entry| entry.report(advice));
        }
    }
}

fn unknown_options(app: &App<'_>) {
    let mut effective = None;
    for (pattern, source) in app.subject.kind.schema.option_fields() {
        let known = app.facts().options(source);
        let Some(known) = known.filter(|_| !LOOKED_UP.contains(&source.as_str())) else {
            continue;
        };
        let spec = effective.get_or_insert_with(|| app.definition().effective(app.subject.spec));
        for (path, value) in pattern.select(spec) {
            let name = value.as_str().unwrap_or_default();
            if !name.is_empty() && !known.contains(name) {
                app.report_below(&path, no_such(app, source, name));
            }
        }
    }
}

impl App<'_> {
    /// Reports a name that the chart looks up, if the given facts rule it out.
    pub(super) fn look_up(&self, source: &str, name: Node<'_>) {
        if name.is_set() && self.facts().rules_out(source, name.text()) {
            name.report(no_such(self, source, name.text()));
        }
    }
}

fn no_such(app: &App<'_>, source: &str, name: &str) -> String {
    let known = app.facts().options(source).into_iter().flatten();
    match nearest(name, known.map(String::as_str)) {
        Some(near) => format!("the cluster has no {source} of this name; did you mean {near:?}?"),
        None => format!("the cluster has no {source} of this name; choose one that it has"),
    }
}
