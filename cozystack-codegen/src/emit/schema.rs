//! A schema as JSON with one field a line, so that a new release reads well as a diff.

use serde_json::Value;

pub(super) fn text(schema: &Value) -> String {
    node(schema, 0) + "\n"
}

fn node(schema: &Value, depth: usize) -> String {
    let member = |(keyword, value): (&String, &Value)| {
        let value = match (keyword.as_str(), value) {
            ("properties", Value::Object(properties)) => {
                let indent = "  ".repeat(depth);
                let line = |(name, child): (&String, _)| {
                    format!(
                        "\n{indent}  {}: {}",
                        Value::from(name.as_str()),
                        node(child, depth + 1)
                    )
                };
                format!(
                    "{{{}\n{indent}}}",
                    properties.iter().map(line).collect::<Vec<_>>().join(",")
                )
            }
            ("items" | "additionalProperties", Value::Object(_)) => node(value, depth),
            _ => value.to_string(),
        };
        format!("{}:{value}", Value::from(keyword.as_str()))
    };
    let members: Vec<_> = schema
        .as_object()
        .into_iter()
        .flatten()
        .map(member)
        .collect();
    format!("{{{}}}", members.join(","))
}
