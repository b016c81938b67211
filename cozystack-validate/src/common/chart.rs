//! What the charts of many kinds have in common, driven by the overlay's section `chart`.

use cozystack_schema::__private::facts::chart::{Fields, RendersIn};

use crate::{
    Severity,
    engine::{
        BuiltinRule, Context, Node,
        interpolation::{YAML_UNSAFE, is_intact},
    },
};

pub(crate) const RULES: &[BuiltinRule] = &[
    NAMESPACE,
    OUTSIDE_TENANT,
    LIBRARY_KEY,
    NESTED_RESOURCES
        .checked_by(nested_resources)
        .for_kinds(|kind| !kind.facts().chart.resource_blocks.is_empty()),
    NULL_KEY
        .checked_by(null_keys)
        .for_kinds(|kind| !kind.facts().chart.required.is_empty()),
    YAML_UNSAFE
        .checked_by(interpolated_values)
        .for_kinds(|kind| !kind.facts().chart.interpolated.is_empty()),
];

const NAMESPACE: BuiltinRule = BuiltinRule::error(
    "common.namespace",
    "The namespace does not begin with `tenant-`",
    outside_tenant,
)
.for_kinds(|kind| kind.facts().chart.renders_in == Some(RendersIn::Tenant));

const OUTSIDE_TENANT: BuiltinRule = BuiltinRule::warning(
    "trap.outside-tenant",
    "The namespace does not begin with `tenant-`, so the release gets no platform values",
    outside_tenant,
)
.for_kinds(|kind| kind.facts().chart.renders_in == Some(RendersIn::AnyNamespace));

fn outside_tenant(cx: &Context<'_>) {
    if cx
        .namespace()
        .is_some_and(|namespace| !namespace.starts_with("tenant-"))
    {
        let advice = "an application only installs in a tenant's namespace; use one that begins with \
             `tenant-`";
        cx.metadata("namespace").report(advice);
    }
}

const LIBRARY_KEY: BuiltinRule = BuiltinRule::error(
    "common.library-key",
    "The key `cozy-lib` is not an object",
    library_key,
)
.when_written("cozy-lib")
.for_kinds(|kind| kind.facts().chart.renders_in.is_some());

fn library_key(cx: &Context<'_>) {
    let values = cx.key("cozy-lib");
    let is_other = values.value().is_some_and(|values| !values.is_object());
    values.report_if(
        is_other,
        "remove this key; Helm reads it as the values of the charts' library",
    );
}

pub(crate) const NESTED_RESOURCES: BuiltinRule = BuiltinRule::described(
    Severity::Error,
    "common.resources-flat",
    "A block of resources has `limits` or `requests`",
);

fn nested_resources(cx: &Context<'_>) {
    for fields in &cx.definition().facts().chart.resource_blocks {
        let is_nested = |block: Node<'_>| block.has_key("limits") || block.has_key("requests");
        for_each_suspect(cx, fields, is_nested, |block| {
            block.report_nested_resources(&[""])
        });
    }
}

pub(crate) const NULL_KEY: BuiltinRule = BuiltinRule::described(
    Severity::Error,
    "common.null-key",
    "A null removes a key that the chart cannot do without",
)
.when_null();

fn null_keys(cx: &Context<'_>) {
    for fields in &cx.definition().facts().chart.required {
        for_each_suspect(cx, fields, Node::is_removed, |key| {
            key.report_removed(&[""])
        });
    }
}

fn interpolated_values(cx: &Context<'_>) {
    for fields in &cx.definition().facts().chart.interpolated {
        let text = |field| {
            if fields.keys {
                Node::name(field)
            } else {
                Node::as_str(field)
            }
        };
        let is_changed = |field| !is_intact(&fields.at, text(field));
        for_each_suspect(cx, fields, is_changed, |field| {
            field.interpolate_text(&fields.at, text(field))
        });
    }
}

/// Visits the fields that fail a cheap test, and for which the fact holds. Defaults are never at
/// fault, so a top-level key that was not written is skipped.
pub(super) fn for_each_suspect<'a>(
    cx: &Context<'a>,
    fields: &'a Fields,
    is_suspect: impl Fn(Node<'a>) -> bool,
    visit: impl Fn(Node<'a>),
) {
    let is_written =
        |pattern: &&String| cx.has_key(pattern.split(['.', '[']).next().unwrap_or_default());
    for pattern in fields.paths.iter().filter(is_written) {
        cx.for_each(pattern, |field| {
            if is_suspect(field) {
                where_it_holds(cx, fields, field, || visit(field));
            }
        });
    }
}

/// Runs a check of one of these fields if their condition holds, for their releases.
pub(super) fn where_it_holds(
    cx: &Context<'_>,
    fields: &Fields,
    field: Node<'_>,
    check: impl FnOnce(),
) {
    let at = field.path().within_spec().unwrap_or_default();
    if fields.when.holds_with(&at, &|path| cx.lookup(path)) {
        cx.on_versions(fields.releases, check);
    }
}
