//! The schemas of the kinds that users write in these groups, for checking their manifests.

use std::sync::LazyLock;

use k8s_openapi::Resource;
use serde_json::{Value, json};

use super::{SecurityGroup, SecurityGroupSpec, generated::SCHEMAS};
use crate::{Definition, wire::Wire};

/// Each kind's `apiVersion`, and a definition whose schema is that of the object's `spec`.
pub fn platform_definitions() -> &'static [(&'static str, Definition)] {
    static ALL: LazyLock<Vec<(&str, Definition)>> = LazyLock::new(|| {
        let of_crds = SCHEMAS.iter().map(|(names, text)| {
            let object: Value = serde_json::from_str(text).expect("the generator writes JSON");
            let spec = object["properties"].get("spec").cloned();
            (*names, spec.unwrap_or_else(|| json!({})))
        });
        let names = [
            SecurityGroup::API_VERSION,
            SecurityGroup::KIND,
            SecurityGroup::URL_PATH_SEGMENT,
        ];
        let define = |([api_version, kind, plural], schema): ([&'static str; 3], Value)| {
            let definition = Definition::new(kind, plural, "", schema);
            (api_version, definition.expect("the generator has read it"))
        };
        let security_group = (names, closed(SecurityGroupSpec::schema()));
        of_crds.chain([security_group]).map(define).collect()
    });
    &ALL
}

/// The Rust type keeps unknown keys, and the server does not.
fn closed(mut schema: Value) -> Value {
    if let Value::Object(members) = &mut schema {
        members.remove("x-kubernetes-preserve-unknown-fields");
        for member in members.values_mut() {
            *member = closed(member.take());
        }
    }
    schema
}
