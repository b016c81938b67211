//! What the charts of many kinds have in common.

use crate::rules::{
    pasting::is_retyped,
    prelude::*,
    workers::{READS_AS_OTHER_TYPE, RETYPED},
};

#[rustfmt::skip]
pub(super) const IN_TENANT: &[Builtin] = &[
    error("common.namespace", "The namespace does not begin with `tenant-`", outside_tenant),
];

/// For the charts that render anywhere.
#[rustfmt::skip]
pub(super) const ANYWHERE: &[Builtin] = &[
    warning("trap.outside-tenant", "The namespace does not begin with `tenant-`, so the release gets no platform values", outside_tenant),
];

#[rustfmt::skip]
pub(super) const LIBRARY: &[Builtin] = &[
    error("common.library-key", "The key `cozy-lib` is not an object", |app| {
        let values = app.key("cozy-lib");
        let is_other = values.value().is_some_and(|values| !values.is_object());
        values.report_if(is_other, "remove this key; Helm reads it as the values of the charts' library");
    }).given("cozy-lib"),
];

#[rustfmt::skip]
pub(super) const NAME_OVERRIDE: Builtin = error("common.name-override", "The undeclared `nameOverride`, or a VM's `fullnameOverride`, is not a string", |app| {
    app.name_override("nameOverride");
});

/// For a cluster and a pool.
#[rustfmt::skip]
pub(super) const TALOS: &[Builtin] = &[
    NAME_OVERRIDE.given("nameOverride"),
    pasted(|app| app.paste(Plain, &["nameOverride"])).given("nameOverride"),
    RETYPED.judged_by(|app| app.texts("nameOverride", |name| !is_retyped(name), READS_AS_OTHER_TYPE)).given("nameOverride"),
    pasted(|app| {
        app.paste(PlainStart, &["talos.imageFactoryURL"]);
        app.paste(PlainMiddle, &["talos.schematicID", "talos.version"]);
        app.paste(Block, &["talos.installerRepository"]);
    }).given("talos").on(ONLY_1_6),
    warning("talos.version-format", "`talos.version` does not begin with `v`", |app| {
        let advice = "this goes into the image's URL as it is; write a version such as v1.13.6";
        app.texts("talos.version", |version| version.starts_with('v'), advice);
    }).given("talos").on(ONLY_1_6),
];

fn outside_tenant(app: &App<'_>) {
    if app
        .namespace()
        .is_some_and(|namespace| !namespace.starts_with("tenant-"))
    {
        let advice = "an application only installs in a tenant's namespace; use one that begins with `tenant-`";
        app.metadata("namespace").report(advice);
    }
}
