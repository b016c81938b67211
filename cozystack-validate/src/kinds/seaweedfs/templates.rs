//! What the templates need, which the overlay cannot state since it rests on the topology in force.

use super::pools::{each_pool, topology};
use crate::engine::{
    Context, Node,
    interpolation::YamlPosition::{Document, Key, Plain, PlainEnd, Quoted},
    syntax::is_label,
};

pub(super) fn nested_resources(cx: &Context<'_>) {
    if topology(cx) != "Client" {
        cx.report_nested_resources(&[
            "db.resources",
            "master.resources",
            "filer.resources",
            "volume.resources",
            "s3.resources",
        ]);
        each_pool(cx, |_, pool| pool.report_nested_resources(&["resources"]));
    }
}

pub(super) fn null_keys(cx: &Context<'_>) {
    cx.report_removed(&["topology", "filer", "volume", "volume.pools"]);
    if topology(cx) != "Client" {
        cx.report_removed(&["db", "master", "s3"]);
        cx.for_each_of(&["db", "master", "filer", "volume", "s3"], |part| {
            part.report_removed(&["resourcesPreset"])
        });
    }
    if topology(cx) == "MultiZone" {
        cx.report_removed(&["volume.zones"]);
    }
}

pub(super) fn interpolated_values(cx: &Context<'_>) {
    if topology(cx) == "Client" {
        cx.interpolate(PlainEnd, &["host"]);
        return cx.interpolate(Quoted, &["filer.grpcHost"]);
    }
    cx.interpolate(Plain, &["filer.grpcHost", "db.storageClass"]);
    cx.for_each("host", |host| {
        host.interpolate_through(&[Plain], Quoted, host.as_str())
    });
    let mut is_inherited = false;
    each_pool(cx, |zone, pool| {
        is_inherited |= zone.is_none() && !pool.is_truthy_at("storageClass");
        pool.for_each("storageClass", interpolate_class);
        if zone.is_none() && is_label(pool.name()) {
            pool.interpolate_keys(&[Key], "");
        }
    });
    if topology(cx) == "MultiZone" {
        cx.for_each("volume.zones.*", |zone| {
            is_inherited |= !zone.is_truthy_at("storageClass");
            zone.interpolate_through(&[Key, PlainEnd], Quoted, zone.name());
            zone.interpolate(Plain, &["dataCenter"]);
            zone.for_each("storageClass", interpolate_class);
            zone.interpolate(Document, &["nodeSelector"]);
        });
    }
    cx.for_each("volume.storageClass", |class| {
        class.interpolate_text(
            if is_inherited {
                &[Plain, Quoted]
            } else {
                &[Plain]
            },
            class.as_str(),
        );
    });
    if cx.is_truthy_at("filer.grpcHost") {
        cx.interpolate(Quoted, &["filer.whitelist[]"]);
    }
}

fn interpolate_class(class: Node<'_>) {
    class.interpolate_through(&[Quoted], Plain, class.as_str());
}
