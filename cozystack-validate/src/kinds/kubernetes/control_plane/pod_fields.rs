//! The fields that a pod's volumes and mounts have.

use serde_json::Value;

use crate::engine::{BuiltinRule, Context, Node, syntax::is_label};

pub(super) const VOLUMES: &str = "apiServer.extraVolumes[]";

pub(super) const VOLUME_NAMES: &str = "apiServer.extraVolumes[].name";

const MOUNTS: &str = "apiServer.extraVolumeMounts[]";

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

const SHAPES: &[Shape] = &[
    Shape(
        &[VOLUMES],
        &[],
        &[("name", TEXT), ("configMap", OBJECT), ("secret", OBJECT)],
    ),
    Shape(
        &["apiServer.extraVolumes[].configMap"],
        &[],
        &[
            ("name", TEXT),
            ("defaultMode", MODE),
            ("items", LIST),
            ("optional", SWITCH),
        ],
    ),
    Shape(
        &["apiServer.extraVolumes[].secret"],
        &[],
        &[
            ("secretName", TEXT),
            ("defaultMode", MODE),
            ("items", LIST),
            ("optional", SWITCH),
        ],
    ),
    Shape(
        &[
            "apiServer.extraVolumes[].configMap.items[]",
            "apiServer.extraVolumes[].secret.items[]",
        ],
        &["key", "path"],
        &[("key", TEXT), ("path", TEXT), ("mode", MODE)],
    ),
    Shape(
        &[MOUNTS],
        &["mountPath"],
        &[
            ("name", TEXT),
            ("mountPath", TEXT),
            ("readOnly", SWITCH),
            ("subPath", TEXT),
            ("subPathExpr", TEXT),
            ("mountPropagation", TEXT),
            ("recursiveReadOnly", TEXT),
        ],
    ),
];

pub(super) const VOLUME_SHAPE: BuiltinRule = BuiltinRule::error(
    "later.volume-shape",
    "An extra volume or mount lacks a field of a pod's, or has one that is unknown or of the \
     wrong type",
    volume_shapes,
)
.when_written("apiServer");

fn volume_shapes(plane: &Context<'_>) {
    for Shape(places, required, fields) in SHAPES {
        plane.for_each_of(places, |object| {
            let is_field = |key: &str| fields.iter().any(|(name, _)| *name == key);
            if *places != [VOLUMES] {
                object.check_keys(
                    "*",
                    is_field,
                    "a pod has no such field here; see Kubernetes's Volume and VolumeMount",
                );
            }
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

pub(super) const VOLUME_FIELD: BuiltinRule = BuiltinRule::warning(
    "later.volume-field",
    "An extra volume or mount has a name or a path that a pod's cannot have, or names no source",
    volume_fields,
)
.when_written("apiServer");

fn volume_fields(plane: &Context<'_>) {
    let is_name = |name: &str| is_label(name) && name.len() <= 63;
    let advice = "name a volume with at most 63 lower-case letters, digits and inner hyphens";
    plane.check_strings(VOLUME_NAMES, is_name, advice);
    plane.for_each(VOLUMES, |volume| {
        for (source, name) in [("configMap", "name"), ("secret", "secretName")] {
            if volume.has_key(source) {
                volume.key(source).require(&[name], "to say what to mount");
            }
        }
    });
    let paths = "apiServer.extraVolumeMounts[].mountPath";
    plane.check_strings(
        paths,
        |path| !path.is_empty(),
        "say where to mount the volume",
    );
    plane.check_unique(
        &[paths],
        Node::as_str,
        "an earlier mount has this path; use another",
    );
}

fn is_present(field: Node<'_>) -> bool {
    field.value().is_some_and(|value| !value.is_null())
}
