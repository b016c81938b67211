use std::collections::HashSet;

use cozystack_schema::Quantity;
use serde_json::Value;

use super::has_oidc;
use crate::rules::{prelude::*, syntax::is_label};

const RESOURCES: &[&str] = &[
    "apiServer.resources",
    "controllerManager.resources",
    "scheduler.resources",
    "konnectivity.server.resources",
];
const VOLUMES: &str = "apiServer.extraVolumes[]";
const VOLUME_NAMES: &str = "apiServer.extraVolumes[].name";
const MOUNTS: &str = "apiServer.extraVolumeMounts[]";
const MOUNT_NAMES: &str = "apiServer.extraVolumeMounts[].name";

/// Paths are relative to `controlPlane`.
#[rustfmt::skip]
pub(in crate::rules) const RULES: &[Builtin] = &[
    flat(|plane| plane.flat(RESOURCES)),
    error("k8s.volume-name", "An extra volume has no name", |plane| {
        plane.require(&[VOLUME_NAMES], "to mount the volume");
    }).given("apiServer"),
    error("k8s.volume-reserved", "An extra volume is named `talos-ca` or `talos-tls-cert`", |plane| {
        let is_free = |name: &str| !matches!(name, "talos-ca" | "talos-tls-cert");
        plane.texts(VOLUME_NAMES, is_free, "the chart has a volume of this name; use another");
    }).given("apiServer"),
    error("k8s.volume-duplicate", "An earlier extra volume has the same name", |plane| {
        plane.distinct(&[VOLUME_NAMES], Node::value, "an earlier volume has this name; use another");
    }).given("apiServer"),
    error("k8s.volume-one-source", "An extra volume does not have exactly one key besides `name`", |plane| {
        plane.each(VOLUMES, |volume| {
            volume.report_if(sources(volume).count() != 1, "give `name` and exactly one of `configMap` and `secret`");
        });
    }).given("apiServer"),
    error("k8s.volume-source-kind", "An extra volume's source is neither `configMap` nor `secret`", |plane| {
        plane.each(VOLUMES, |volume| {
            for source in sources(volume).filter(|source| !matches!(source.name(), "configMap" | "secret")) {
                source.report("only `configMap` and `secret` are allowed here");
            }
        });
    }).given("apiServer"),
    error("k8s.mount-name", "An extra mount has no name", |plane| {
        plane.require(&[MOUNT_NAMES], "to say which volume to mount");
    }).given("apiServer"),
    error("k8s.mount-undeclared", "An extra mount names no extra volume", |plane| {
        let volumes = plane.at("apiServer.extraVolumes").items();
        let declared: HashSet<_> = volumes.map(|volume| volume.key("name").text()).collect();
        let is_declared = |name: &str| name.is_empty() || declared.contains(name);
        plane.texts(MOUNT_NAMES, is_declared, "name an entry of `extraVolumes`");
    }).given("apiServer"),
    error("k8s.oidc-volume-reserved", "OIDC is on, and an extra volume is named `authentication-config`", |plane| {
        let is_free = |name: &str| name != "authentication-config" || !has_oidc(plane);
        plane.texts(VOLUME_NAMES, is_free, "with OIDC on, the chart has a volume of this name; use another");
    }).given("apiServer"),
    error("k8s.oidc-flag-conflict", "OIDC is on, and an extra argument configures authentication", |plane| {
        let is_authentication = |flag: &str| flag.starts_with("--oidc-") || flag.starts_with("--authentication-config");
        let advice = "`oidc.mode` already configures authentication; remove this flag, or set the mode to None";
        plane.texts("apiServer.extraArgs[]", |flag| !(is_authentication(flag) && has_oidc(plane)), advice);
    }).given("apiServer"),

    error("later.cp-resource-key", "An unknown key among a component's resources holds no quantity", |plane| {
        plane.each_of(RESOURCES, |block| block.each("*", |resource| {
            let is_quantity = match resource.number() {
                Some(number) => number.fract() == 0.0,
                None => Quantity::from(resource.text()).is_valid(),
            };
            let is_known = matches!(resource.name(), "cpu" | "memory" | "limits" | "requests");
            resource.report_if(!is_known && !is_quantity, "this is passed on as a resource; remove it, or write a quantity");
        }));
    }),
    error("later.volume-shape", "An extra volume or mount lacks a field of a pod's, or has one of the wrong type", volume_shapes)
        .given("apiServer"),
    warning("later.volume-field", "An extra volume or mount has a field or a name that a pod's cannot have", volume_fields)
        .given("apiServer"),
    warning("later.cp-replicas", "`controlPlane.replicas` is 0 or negative", |plane| {
        let is_none = plane.at("replicas").number().is_some_and(|count| count < 1.0);
        plane.report_at("replicas", is_none, "the cluster would have no API server; use 1 or more");
    }).given("replicas"),
    warning("later.address-type-duplicate", "A preferred address type is listed twice", |plane| {
        let advice = "the control plane refuses a repeated type; remove it";
        plane.distinct(&["kubelet.preferredAddressTypes[]"], Node::text, advice);
    }).given("kubelet").on(SINCE_1_7),
];

type Type = (fn(&Value) -> bool, &'static str);
const TEXT: Type = (Value::is_string, "a string");
const SWITCH: Type = (Value::is_boolean, "true or false");
const MODE: Type = (
    |mode| mode.as_f64().is_some_and(|n| n.fract() == 0.0),
    "a whole number",
);
const LIST: Type = (Value::is_array, "a list");
const OBJECT: Type = (Value::is_object, "an object");

/// Some objects of a pod's spec: where they stand, their required fields, and all their fields.
struct Shape(
    &'static [&'static str],
    &'static [&'static str],
    &'static [(&'static str, Type)],
);

#[rustfmt::skip]
const SHAPES: &[Shape] = &[
    Shape(&[VOLUMES], &[], &[("name", TEXT), ("configMap", OBJECT), ("secret", OBJECT)]),
    Shape(&["apiServer.extraVolumes[].configMap"], &[], &[
        ("name", TEXT), ("defaultMode", MODE), ("items", LIST), ("optional", SWITCH),
    ]),
    Shape(&["apiServer.extraVolumes[].secret"], &[], &[
        ("secretName", TEXT), ("defaultMode", MODE), ("items", LIST), ("optional", SWITCH),
    ]),
    Shape(
        &["apiServer.extraVolumes[].configMap.items[]", "apiServer.extraVolumes[].secret.items[]"],
        &["key", "path"],
        &[("key", TEXT), ("path", TEXT), ("mode", MODE)],
    ),
    Shape(&[MOUNTS], &["mountPath"], &[
        ("name", TEXT), ("mountPath", TEXT), ("readOnly", SWITCH), ("subPath", TEXT), ("subPathExpr", TEXT),
        ("mountPropagation", TEXT), ("recursiveReadOnly", TEXT),
    ]),
];

fn sources(volume: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let others = volume.entries().filter(|(key, _)| *key != "name");
    others.map(|(_, source)| source)
}

fn is_present(field: Node<'_>) -> bool {
    field.value().is_some_and(|value| !value.is_null())
}

fn volume_shapes(plane: &App<'_>) {
    for Shape(places, required, fields) in SHAPES {
        plane.each_of(places, |object| {
            for key in *required {
                let is_missing = !is_present(object.key(key));
                object.report_at(
                    key,
                    is_missing,
                    "add this field; the control plane's pod needs it",
                );
            }
            for (key, (is_of_type, words)) in *fields {
                let field = object.key(key);
                if is_present(field) && !field.value().is_some_and(is_of_type) {
                    field.report(format!("write {words} here"));
                }
            }
        });
    }
}

fn volume_fields(plane: &App<'_>) {
    for Shape(places, _, fields) in SHAPES {
        let is_field = |key: &str| fields.iter().any(|(name, _)| *name == key);
        let advice = "a pod has no such field here; see Kubernetes's Volume and VolumeMount";
        plane.each_of(places, |object| object.keys("*", is_field, advice));
    }
    let is_name = |name: &str| is_label(name) && name.len() <= 63;
    let advice = "name a volume with at most 63 lower-case letters, digits and inner hyphens";
    plane.texts(VOLUME_NAMES, is_name, advice);
    plane.each(VOLUMES, |volume| {
        for (source, name) in [("configMap", "name"), ("secret", "secretName")] {
            if volume.mentions(source) {
                volume.key(source).require(&[name], "to say what to mount");
            }
        }
    });
    let paths = "apiServer.extraVolumeMounts[].mountPath";
    plane.texts(
        paths,
        |path| !path.is_empty(),
        "say where to mount the volume",
    );
    plane.distinct(
        &[paths],
        Node::text,
        "an earlier mount has this path; use another",
    );
}
