//! Reads CustomResourceDefinitions.

use std::path::Path;

use cozystack_schema::Definition;
use serde_json::Value;

use crate::{Error, input, source::Endpoint};

/// Each CRD's stored version. The schema is that of the object, less what all objects have.
pub(crate) fn read(path: &Path) -> Result<Vec<(Definition, Endpoint)>, Error> {
    let mut kinds = Vec::new();
    for file in input::manifest_files(path)? {
        for object in input::objects(&file)? {
            if object["kind"] == "CustomResourceDefinition" {
                kinds.push(kind(&object["spec"]).map_err(|reason| Error::input(&file, reason))?);
            }
        }
    }
    Ok(kinds)
}

fn kind(spec: &Value) -> Result<(Definition, Endpoint), String> {
    let mut versions = spec["versions"].as_array().into_iter().flatten();
    let stored = versions
        .find(|version| version["storage"] == true)
        .ok_or("a CRD has no stored version")?;
    let text = |value: &Value, name| {
        let text = value.as_str().map(str::to_owned);
        text.ok_or_else(|| format!("a CRD names no {name}"))
    };
    let mut schema = stored["schema"]["openAPIV3Schema"].clone();
    if let Some(Value::Object(members)) = schema.get_mut("properties") {
        members.retain(|key, _| !["apiVersion", "kind", "metadata"].contains(&key.as_str()));
    }
    let kind = text(&spec["names"]["kind"], "kind")?;
    let plural = text(&spec["names"]["plural"], "plural")?;
    let definition = Definition::new(&kind, &plural, "", schema);
    let endpoint = Endpoint {
        group: text(&spec["group"], "group")?,
        version: text(&stored["name"], "version")?,
        namespaced: spec["scope"] == "Namespaced",
    };
    Ok((definition.map_err(|error| error.to_string())?, endpoint))
}
