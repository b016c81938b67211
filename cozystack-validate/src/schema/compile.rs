use std::collections::BTreeMap;

use cozystack_schema::{PathPattern, Schema};
use serde_json::Value;

use super::{
    Role, constraint::Constraint, json_type::TypeSet, pattern::Pattern, properties::Properties,
};

/// A schema arranged for walking beside a value.
pub(super) struct Compiled {
    pub(super) root: Check,
    /// What a local `$ref` may name.
    pub(super) referenced: BTreeMap<String, Check>,
    pub(super) option_fields: Vec<(PathPattern, String)>,
    /// Whether some keyword cannot be checked member by member.
    pub(super) looks_at_whole_objects: bool,
}

/// One node of a schema.
pub(super) struct Check {
    pub(super) types: TypeSet,
    /// The rule that a wrong type breaks, since a quantity spells its types as `anyOf`.
    pub(super) type_rule: &'static str,
    pub(super) constraints: Vec<Constraint>,
    pub(super) combinators: Vec<Combinator>,
    pub(super) properties: Properties<Check>,
    pub(super) pattern_properties: Vec<(Pattern, Check)>,
    pub(super) other_keys: OtherKeys,
    pub(super) required: Vec<String>,
    pub(super) leading_items: Vec<Check>,
    pub(super) items: Option<Box<Check>>,
    pub(super) role: Option<Role>,
    /// Whether valid defaults lie under this object, so that it lacks nothing that is required.
    pub(super) has_defaults: bool,
}

/// What becomes of a key that is not among the properties.
pub(super) enum OtherKeys {
    /// The object is free-form.
    Free,
    /// It passes, and nothing reads it.
    Ignored,
    Refused,
    Entries(Box<Check>),
}

/// A keyword that holds further schemas.
pub(super) enum Combinator {
    AllOf(Vec<Check>),
    AnyOf(Vec<Check>),
    OneOf(Vec<Check>),
    Not(Box<Check>),
    If(Box<[Check; 3]>),
    Contains(Box<Check>),
    PropertyNames(Box<Check>),
    Dependency(String, Box<Check>),
    Ref(String),
}

#[derive(Default)]
struct Compiler {
    references: Vec<String>,
    looks_at_whole_objects: bool,
}

impl Compiled {
    pub(super) fn new(schema: &Schema) -> Self {
        let mut compiler = Compiler::default();
        let root = compiler.node(schema);
        let mut referenced = BTreeMap::new();
        let mut json = None;
        while let Some(reference) = compiler.references.pop() {
            let json = json.get_or_insert_with(|| schema.to_json());
            let target = reference
                .strip_prefix('#')
                .and_then(|pointer| json.pointer(pointer));
            if let Some(target) = target.filter(|_| !referenced.contains_key(&reference)) {
                referenced.insert(reference, compiler.inline(target));
            }
        }
        let mut option_fields = Vec::new();
        find_option_fields(schema, &PathPattern::default, &mut option_fields);
        let looks_at_whole_objects = compiler.looks_at_whole_objects;
        Self {
            root,
            referenced,
            option_fields,
            looks_at_whole_objects,
        }
    }
}

impl Compiler {
    fn node(&mut self, schema: &Schema) -> Check {
        let declared = schema.keyword("type").and_then(TypeSet::named);
        let alternatives = schema
            .keyword("anyOf")
            .filter(|_| declared.is_none())
            .and_then(only_types);
        let mut check = Check {
            types: declared.or(alternatives).unwrap_or(TypeSet::ANY),
            type_rule: if alternatives.is_some() {
                "schema.anyOf"
            } else {
                "schema.type"
            },
            constraints: Constraint::all_of(schema),
            combinators: Vec::new(),
            properties: Properties(
                schema
                    .properties()
                    .map(|(name, node)| self.property(name, node))
                    .collect(),
            ),
            pattern_properties: Vec::new(),
            other_keys: self.other_keys(schema),
            required: schema.required().to_vec(),
            leading_items: self.list(schema.keyword("items")),
            items: self.items(schema).map(Box::new),
            role: None,
            has_defaults: false,
        };
        for (name, value) in schema.keywords() {
            if name != "anyOf" || alternatives.is_none() {
                self.add_keyword(&mut check, schema, name, value);
            }
        }
        self.looks_at_whole_objects |= !check.combinators.is_empty()
            || !check.pattern_properties.is_empty()
            || check
                .constraints
                .iter()
                .any(Constraint::looks_at_whole_objects);
        check
    }

    fn property(&mut self, name: &str, schema: &Schema) -> (Box<str>, Check) {
        let mut check = self.node(schema);
        check.role = Role::of(name, check.constraints.iter().any(Constraint::is_quantity));
        (name.into(), check)
    }

    fn other_keys(&mut self, schema: &Schema) -> OtherKeys {
        let keeps_unknown = schema
            .keyword("x-kubernetes-preserve-unknown-fields")
            .is_some();
        match (schema.entries(), schema.keyword("additionalProperties")) {
            (Some(entries), _) => OtherKeys::Entries(Box::new(self.node(entries))),
            (_, Some(Value::Bool(false))) => OtherKeys::Refused,
            (_, None) if schema.properties().len() > 0 && !keeps_unknown => OtherKeys::Ignored,
            _ => OtherKeys::Free,
        }
    }

    fn items(&mut self, schema: &Schema) -> Option<Check> {
        match (schema.items(), schema.keyword("items")) {
            (Some(items), _) => Some(self.node(items)),
            (_, Some(Value::Array(_))) => Some(self.inline(schema.keyword("additionalItems")?)),
            (_, other) => Some(self.inline(other?)),
        }
    }

    fn add_keyword(&mut self, check: &mut Check, schema: &Schema, name: &str, value: &Value) {
        let members = value.as_object().into_iter().flatten();
        let combinator = match name {
            "allOf" => Combinator::AllOf(self.list(Some(value))),
            "anyOf" => Combinator::AnyOf(self.list(Some(value))),
            "oneOf" => Combinator::OneOf(self.list(Some(value))),
            "not" => Combinator::Not(Box::new(self.inline(value))),
            "contains" => Combinator::Contains(Box::new(self.inline(value))),
            "propertyNames" => Combinator::PropertyNames(Box::new(self.inline(value))),
            "if" => {
                let branch = |name| self.inline(schema.keyword(name).unwrap_or(&Value::Null));
                Combinator::If(Box::new(["if", "then", "else"].map(branch)))
            }
            "$ref" => {
                let reference = value.as_str().unwrap_or_default().to_owned();
                self.references.push(reference.clone());
                Combinator::Ref(reference)
            }
            "dependencies" => {
                return check
                    .combinators
                    .extend(members.map(|(key, then)| self.dependency(key, then)));
            }
            "patternProperties" => {
                let compiled = members.map(|(keys, node)| (Pattern::new(keys), self.inline(node)));
                return check.pattern_properties.extend(compiled);
            }
            _ => return,
        };
        check.combinators.push(combinator);
    }

    fn dependency(&mut self, key: &str, then: &Value) -> Combinator {
        let check = match then {
            Value::Array(_) => self.inline(&serde_json::json!({"required": then})),
            schema => self.inline(schema),
        };
        Combinator::Dependency(key.to_owned(), Box::new(check))
    }

    fn list(&mut self, schemas: Option<&Value>) -> Vec<Check> {
        let schemas = schemas.and_then(Value::as_array).into_iter().flatten();
        schemas.map(|schema| self.inline(schema)).collect()
    }

    fn inline(&mut self, json: &Value) -> Check {
        let mut check = self.node(&Schema::new(json.clone()));
        if json == false {
            check.types = TypeSet::NONE;
        }
        check
    }
}

/// The types of an `anyOf` whose alternatives say nothing else.
fn only_types(alternatives: &Value) -> Option<TypeSet> {
    let only_type = |alternative: &Value| {
        let keywords = alternative
            .as_object()
            .filter(|keywords| keywords.len() == 1)?;
        TypeSet::named(keywords.get("type")?)
    };
    TypeSet::union(alternatives.as_array()?.iter().map(only_type))
}

fn find_option_fields(
    schema: &Schema,
    at: &dyn Fn() -> PathPattern,
    found: &mut Vec<(PathPattern, String)>,
) {
    if let Some(source) = schema
        .keyword("x-cozystack-options")
        .and_then(|o| o["source"].as_str())
    {
        found.push((at(), source.to_owned()));
    }
    for (name, property) in schema.properties() {
        find_option_fields(property, &|| at().key(name), found);
    }
    if let Some(entries) = schema.entries() {
        find_option_fields(entries, &|| at().any_key(), found);
    }
    if let Some(items) = schema.items() {
        find_option_fields(items, &|| at().any_index(), found);
    }
}
