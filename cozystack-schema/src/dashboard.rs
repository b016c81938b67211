use serde::Serialize;
use serde_json::{Value, json};

use crate::{Path, Segment};

/// How the platform's dashboard presents a kind, from its ApplicationDefinition.
///
/// The texts are whatever the definition's author wrote. Escape them before you show them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Dashboard {
    /// The kind's name for people, such as `Virtual Machine`.
    pub title: Option<String>,
    /// The title's plural.
    pub plural_title: Option<String>,
    /// What the kind is, in a line.
    pub description: Option<String>,
    /// The group that it is listed in, such as `PaaS`.
    pub category: Option<String>,
    /// An SVG image, in base64.
    pub icon: Option<String>,
    /// Words to search by.
    pub tags: Vec<String>,
    /// Its place in a list of kinds.
    pub weight: Option<i64>,
    /// The order of the fields in a form, each counted from the spec.
    pub field_order: Vec<Path>,
}

impl Dashboard {
    /// A member of the wrong type is left out, since it must not make the kind unusable.
    pub(crate) fn read(json: &Value) -> Option<Self> {
        fn items(list: &Value) -> impl Iterator<Item = &Value> {
            list.as_array().into_iter().flatten()
        }
        let text = |value: &Value| value.as_str().map(str::to_owned);
        let field = |keys: &Value| {
            let keys = items(keys).map(|key| text(key).map(Segment::Key));
            let field = keys.collect::<Option<Path>>()?.within_spec()?;
            (field != Path::root()).then_some(field)
        };
        json.is_object().then(|| Self {
            title: text(&json["singular"]),
            plural_title: text(&json["plural"]),
            description: text(&json["description"]),
            category: text(&json["category"]),
            icon: text(&json["icon"]),
            tags: items(&json["tags"]).filter_map(text).collect(),
            weight: json["weight"].as_i64(),
            field_order: items(&json["keysOrder"]).filter_map(field).collect(),
        })
    }

    pub(crate) fn to_manifest(&self) -> Value {
        let keys = |field: &Path| -> Value {
            let path = Path::spec().join(field);
            let key = |segment: &Segment| match segment {
                Segment::Key(key) => key.clone(),
                Segment::Index(index) => index.to_string(),
            };
            path.segments().iter().map(key).collect()
        };
        let mut json = json!({
            "singular": self.title,
            "plural": self.plural_title,
            "description": self.description,
            "category": self.category,
            "icon": self.icon,
            "tags": self.tags,
            "weight": self.weight,
            "keysOrder": self.field_order.iter().map(keys).collect::<Value>(),
        });
        if let Value::Object(members) = &mut json {
            members.retain(|_, value| !value.is_null());
        }
        json
    }
}
