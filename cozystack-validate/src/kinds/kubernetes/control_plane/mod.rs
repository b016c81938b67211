//! The control plane's resources, extra volumes and mounts.

mod pod_fields;

use std::collections::HashSet;

use cozystack_schema::{Quantity, Release};

use self::pod_fields::{VOLUME_NAMES, VOLUMES};
use crate::{
    common::oidc,
    engine::{BuiltinRule, Context, Node},
};

const RESOURCES: &[&str] = &[
    "apiServer.resources",
    "controllerManager.resources",
    "scheduler.resources",
    "konnectivity.server.resources",
];

const MOUNT_NAMES: &str = "apiServer.extraVolumeMounts[].name";

/// Paths are relative to `controlPlane`.
pub(super) const RULES: &[BuiltinRule] = &[
    VOLUME_NAME,
    VOLUME_RESERVED,
    VOLUME_DUPLICATE,
    VOLUME_ONE_SOURCE,
    VOLUME_SOURCE_KIND,
    MOUNT_NAME,
    MOUNT_UNDECLARED,
    OIDC_VOLUME_RESERVED,
    OIDC_FLAG_CONFLICT,
    CP_RESOURCE_KEY,
    pod_fields::VOLUME_SHAPE,
    pod_fields::VOLUME_FIELD,
    CP_REPLICAS,
    ADDRESS_TYPE_DUPLICATE.since(Release::V1_7),
];

const VOLUME_NAME: BuiltinRule = BuiltinRule::error(
    "k8s.volume-name",
    "An extra volume has no name",
    volume_name,
)
.when_written("apiServer");

fn volume_name(plane: &Context<'_>) {
    plane.require(&[VOLUME_NAMES], "to mount the volume");
}

const VOLUME_RESERVED: BuiltinRule = BuiltinRule::error(
    "k8s.volume-reserved",
    "An extra volume is named `talos-ca` or `talos-tls-cert`",
    volume_reserved,
)
.when_written("apiServer");

fn volume_reserved(plane: &Context<'_>) {
    let is_free = |name: &str| !matches!(name, "talos-ca" | "talos-tls-cert");
    plane.check_strings(
        VOLUME_NAMES,
        is_free,
        "the chart has a volume of this name; use another",
    );
}

const VOLUME_DUPLICATE: BuiltinRule = BuiltinRule::error(
    "k8s.volume-duplicate",
    "An earlier extra volume has the same name",
    volume_duplicate,
)
.when_written("apiServer");

fn volume_duplicate(plane: &Context<'_>) {
    plane.check_unique(
        &[VOLUME_NAMES],
        Node::value,
        "an earlier volume has this name; use another",
    );
}

const VOLUME_ONE_SOURCE: BuiltinRule = BuiltinRule::error(
    "k8s.volume-one-source",
    "An extra volume does not have exactly one key besides `name`",
    volume_one_source,
)
.when_written("apiServer");

fn volume_one_source(plane: &Context<'_>) {
    plane.for_each(VOLUMES, |volume| {
        volume.report_if(
            sources(volume).count() != 1,
            "give `name` and exactly one of `configMap` and `secret`",
        );
    });
}

const VOLUME_SOURCE_KIND: BuiltinRule = BuiltinRule::error(
    "k8s.volume-source-kind",
    "An extra volume's source is neither `configMap` nor `secret`",
    volume_source_kind,
)
.when_written("apiServer");

fn volume_source_kind(plane: &Context<'_>) {
    plane.for_each(VOLUMES, |volume| {
        for source in
            sources(volume).filter(|source| !matches!(source.name(), "configMap" | "secret"))
        {
            source.report("only `configMap` and `secret` are allowed here");
        }
    });
}

const MOUNT_NAME: BuiltinRule =
    BuiltinRule::error("k8s.mount-name", "An extra mount has no name", mount_name)
        .when_written("apiServer");

fn mount_name(plane: &Context<'_>) {
    plane.require(&[MOUNT_NAMES], "to say which volume to mount");
}

const MOUNT_UNDECLARED: BuiltinRule = BuiltinRule::error(
    "k8s.mount-undeclared",
    "An extra mount names no extra volume",
    mount_undeclared,
)
.when_written("apiServer");

fn mount_undeclared(plane: &Context<'_>) {
    let volumes = plane.field("apiServer.extraVolumes").items();
    let declared: HashSet<_> = volumes.map(|volume| volume.key("name").as_str()).collect();
    let is_declared = |name: &str| name.is_empty() || declared.contains(name);
    plane.check_strings(MOUNT_NAMES, is_declared, "name an entry of `extraVolumes`");
}

const OIDC_VOLUME_RESERVED: BuiltinRule = BuiltinRule::error(
    "k8s.oidc-volume-reserved",
    "OIDC is on, and an extra volume is named `authentication-config`",
    oidc_volume_reserved,
)
.when_written("apiServer");

fn oidc_volume_reserved(plane: &Context<'_>) {
    let is_free = |name: &str| name != "authentication-config" || !oidc::is_enabled(plane);
    plane.check_strings(
        VOLUME_NAMES,
        is_free,
        "with OIDC on, the chart has a volume of this name; use another",
    );
}

const OIDC_FLAG_CONFLICT: BuiltinRule = BuiltinRule::error(
    "k8s.oidc-flag-conflict",
    "OIDC is on, and an extra argument configures authentication",
    oidc_flag_conflict,
)
.when_written("apiServer");

fn oidc_flag_conflict(plane: &Context<'_>) {
    let is_authentication =
        |flag: &str| flag.starts_with("--oidc-") || flag.starts_with("--authentication-config");
    let advice =
        "`oidc.mode` already configures authentication; remove this flag, or set the mode to None";
    plane.check_strings(
        "apiServer.extraArgs[]",
        |flag| !(is_authentication(flag) && oidc::is_enabled(plane)),
        advice,
    );
}

const CP_RESOURCE_KEY: BuiltinRule = BuiltinRule::error(
    "later.cp-resource-key",
    "An unknown key among a component's resources holds no quantity",
    cp_resource_key,
);

fn cp_resource_key(plane: &Context<'_>) {
    plane.for_each_of(RESOURCES, |block| {
        block.for_each("*", |resource| {
            let is_quantity = match resource.as_f64() {
                Some(number) => number.fract() == 0.0,
                None => Quantity::from(resource.as_str()).is_valid(),
            };
            let is_known = matches!(resource.name(), "cpu" | "memory" | "limits" | "requests");
            resource.report_if(
                !is_known && !is_quantity,
                "this is passed on as a resource; remove it, or write a quantity",
            );
        })
    });
}

const CP_REPLICAS: BuiltinRule = BuiltinRule::warning(
    "later.cp-replicas",
    "`controlPlane.replicas` is 0 or negative",
    cp_replicas,
)
.when_written("replicas");

fn cp_replicas(plane: &Context<'_>) {
    let is_none = plane
        .field("replicas")
        .as_f64()
        .is_some_and(|count| count < 1.0);
    plane.report_at(
        "replicas",
        is_none,
        "the cluster would have no API server; use 1 or more",
    );
}

const ADDRESS_TYPE_DUPLICATE: BuiltinRule = BuiltinRule::warning(
    "later.address-type-duplicate",
    "A preferred address type is listed twice",
    address_type_duplicate,
)
.when_written("kubelet");

fn address_type_duplicate(plane: &Context<'_>) {
    let advice = "the control plane refuses a repeated type; remove it";
    plane.check_unique(&["kubelet.preferredAddressTypes[]"], Node::as_str, advice);
}

fn sources(volume: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let others = volume.entries().filter(|(key, _)| *key != "name");
    others.map(|(_, source)| source)
}
