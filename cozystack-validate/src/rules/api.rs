//! What the API server refuses, and what holds for an application of any kind.

use cozystack_schema::Quantity;

use super::{
    App,
    builtin::{Builtin, Table, error, warning},
    syntax::{is_label, is_lower_alphanumeric},
};
use crate::spelling::nearest;

pub(super) const TABLES: &[Table] = &[Table(&[], ANY_KIND), Table(&["Tenant"], TENANT)];

const MAX_RELEASE_NAME: usize = 53;
const MAX_NAMESPACE: usize = 63;
/// Sources whose values a chart looks up, so that they have errors of their own.
const LOOKED_UP: [&str; 3] = ["instancetype", "instanceprofile", "vmdisk"];

const ANY_KIND: &[Builtin] = &[
    error(
        "api.name-format",
        "The name is not a DNS-1035 label",
        |app| {
            let name = app.name();
            app.metadata("name").report_if(
            app.is_create() && !(is_label(name) && name.starts_with(|c: char| c.is_ascii_lowercase())),
            "use a name of lower-case letters, digits and inner hyphens that begins with a letter",
        );
        },
    ),
    error(
        "api.name-length",
        "The kind's prefix and the name exceed 53 characters",
        |app| {
            let room = MAX_RELEASE_NAME.saturating_sub(app.definition().prefix().len());
            if app.name().len() > room {
                let limit = app.definition().max_name_length();
                app.metadata("name")
                    .report(format!("shorten the name to {limit} characters"));
            }
        },
    ),
    error(
        "api.reserved-key",
        "A top-level key of the spec begins with `_`",
        |app| {
            let keys = app
                .subject
                .spec
                .as_object()
                .into_iter()
                .flat_map(|spec| spec.keys());
            for key in keys.filter(|key| key.starts_with('_')) {
                app.key(key)
                    .report("remove this key; those that begin with `_` belong to the platform");
            }
        },
    ),
    warning(
        "trap.read-written-back",
        "The object is a read: it has a `uid`, `resourceVersion` or `status`",
        |app| {
            if app.subject.is_read {
                app.metadata("resourceVersion").report(
                "this object was read from a cluster, and writing it would pin every default; \
                 import it first, or remove uid, resourceVersion, status and the fields you did not choose",
            );
            }
        },
    ),
    warning(
        "cluster.unknown-option",
        "A storage class, GPU, image, network or storage pool is not among the given facts",
        unknown_options,
    ),
];

fn unknown_options(app: &App<'_>) {
    let mut effective = None;
    for (pattern, source) in app.subject.kind.schema.option_fields() {
        let Some(known) = app
            .facts()
            .options(source)
            .filter(|_| !LOOKED_UP.contains(&source.as_str()))
        else {
            continue;
        };
        let spec = effective.get_or_insert_with(|| app.definition().effective(app.subject.spec));
        for (path, value) in pattern.select(spec) {
            if let Some(name) = value
                .as_str()
                .filter(|name| !name.is_empty() && !known.contains(*name))
            {
                app.report_below(&path, no_such(app, source, name));
            }
        }
    }
}

/// The message for a name that the cluster does not have.
pub(super) fn no_such(app: &App<'_>, source: &str, name: &str) -> String {
    let known = app
        .facts()
        .options(source)
        .into_iter()
        .flatten()
        .map(String::as_str);
    match nearest(name, known) {
        Some(near) => format!("the cluster has no {source} of this name; did you mean {near:?}?"),
        None => format!("the cluster has no {source} of this name; choose one that it has"),
    }
}

const TENANT: &[Builtin] = &[
    error(
        "api.tenant-name",
        "The name holds more than lower-case letters and digits",
        |app| {
            app.metadata("name").report_if(
                app.is_create() && !app.name().bytes().all(is_lower_alphanumeric),
                "use only lower-case letters and digits; hyphens separate nested tenants",
            );
        },
    ),
    error(
        "api.tenant-namespace-length",
        "The tenant's own namespace would exceed 63 characters",
        |app| {
            let parent = app
                .namespace()
                .filter(|parent| *parent != "tenant-root")
                .unwrap_or("tenant");
            let room = MAX_NAMESPACE.saturating_sub(parent.len() + 1);
            if app.name().len() > room {
                let advice = format!(
                    "shorten the name to {room} characters, so that its namespace fits in 63"
                );
                app.metadata("name").report(advice);
            }
        },
    ),
    error(
        "api.tenant-quota-quantity",
        "A quota is not a Kubernetes quantity",
        |app| {
            app.each("resourceQuotas.*", |quota| {
                let is_valid = quota
                    .value()
                    .and_then(Quantity::from_json)
                    .is_some_and(|q| q.is_valid());
                quota.report_if(!is_valid, "write a quantity, such as 4 or 16Gi");
            });
        },
    ),
    warning(
        "api.tenant-host-caller",
        "An update changes `host`, which only a cluster administrator may do",
        |app| {
            app.at("host").report_if(
            app.changes("host"),
            "only a cluster administrator may change a tenant's host; keep it, or have one write this",
        );
        },
    ),
];
