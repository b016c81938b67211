//! What the charts that run workers do to their values before they use them.

use cozystack_schema::{Definition, Path};
use serde_json::{Value, json};

pub(super) fn normalize(definition: &Definition, values: &mut Value) {
    for key in ["imageFactoryURL", "installerRepository"] {
        if let Some(Value::String(url)) = Path::root().key("talos").key(key).get_mut(values)
            && url.ends_with('/')
        {
            url.pop();
        }
    }
    add_implicit_group(definition, values);
}

/// A cluster that lists no node group runs one called `md0`.
fn add_implicit_group(definition: &Definition, values: &mut Value) {
    let mut groups = values["nodeGroups"].as_object().into_iter().flatten();
    if definition.schema().property("nodeGroups").is_none()
        || groups.any(|(_, group)| !group.is_null())
    {
        return;
    }
    let md0 = json!({"instanceType": "u1.medium", "diskSize": "20Gi", "roles": ["ingress-nginx"]});
    let mut spec = definition.serve(&json!({"nodeGroups": {"md0": md0}}));
    Path::root()
        .key("nodeGroups")
        .set(values, spec["nodeGroups"].take());
}
