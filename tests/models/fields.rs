//! What a definition tells a form or a generic tool.

use cozystack::{
    Definition, PlatformVersion, Release, catalog,
    schema::{FieldInfo, FieldType, Mark},
};
use serde_json::json;

use crate::typed::definition;

fn field(definition: &Definition, path: &str) -> FieldInfo {
    let mut fields = definition.fields().into_iter();
    fields.find(|field| field.path.to_string() == path).unwrap()
}

fn live(kind: &str) -> Definition {
    let schema = json!({"type": "object", "required": ["size", "world"], "properties": {
        "size": {"type": "integer", "default": 2, "minimum": 1, "description": "Theirs."},
        "adminPass": {"type": "string"},
        "world": {"type": "object", "properties": {"name": {"type": "string"}, "seed": {}}},
    }});
    let order = json!([
        ["kind"],
        ["spec", "world", "seed"],
        ["spec", "size"],
        ["spec", 1]
    ]);
    Definition::from_manifest(&json!({"spec": {
        "application": {"kind": kind, "plural": "games", "openAPISchema": schema.to_string()},
        "dashboard": {"singular": "A Game", "category": "Fun", "description": "To play.",
            "icon": 7, "keysOrder": order},
    }}))
    .unwrap()
}

#[test]
fn every_built_in_kind_and_field_has_a_description() {
    for patch in PlatformVersion::KNOWN {
        for definition in catalog::builtin_for(*patch).definitions() {
            let kind = definition.kind();
            assert!(definition.description().is_some(), "{kind}");
            for field in definition.fields() {
                assert!(field.description.is_some(), "{kind} {}", field.path);
            }
        }
    }
}

#[test]
fn a_field_serializes_with_all_that_a_form_needs() {
    let mut class = json!(field(&definition(Release::V1_6, "Redis"), "storageClass"));
    class["description"].take();
    assert_eq!(
        class,
        json!({
            "path": "storageClass", "type": "string", "required": false, "default": "",
            "allowedValues": [], "pattern": null, "minimum": null, "maximum": null,
            "marks": ["immutable"], "options": "storageclass", "description": null,
        })
    );
    let postgres = definition(Release::V1_6, "Postgres");
    assert_eq!(
        json!(field(&postgres, "users").field_type),
        json!({"map": "block"})
    );
    assert!(field(&postgres, "users.*.password").is_sensitive());
    assert!(
        field(&postgres, "version")
            .allowed_values
            .contains(&json!("v17"))
    );
    let admins = field(&postgres, "databases.*.roles.admin");
    assert_eq!(admins.field_type, FieldType::List(FieldType::String.into()));
}

#[test]
fn a_member_inherits_what_holds_for_its_whole_block() {
    let url = field(&definition(Release::V1_6, "VMDisk"), "source.http.url");
    assert_eq!(url.marks, [Mark::Immutable, Mark::SensitiveUrl]);
}

#[test]
fn no_built_in_field_is_hidden_for_its_name_unless_its_type_hides_it_too() {
    use cozystack_schema::__private::names_a_secret;

    for definition in catalog::builtin(Release::Next).definitions() {
        let marks = definition.marks().iter();
        let marked: Vec<_> = marks.filter(|(_, mark)| *mark == Mark::Sensitive).collect();
        for field in definition.fields() {
            let path = field.path.to_string();
            let is_marked = marked
                .iter()
                .any(|(at, _)| path.starts_with(&at.to_string()));
            let is_hidden = field.marks.contains(&Mark::Sensitive);
            let has_the_type = is_marked || names_a_secret(&path);
            assert!(has_the_type || !is_hidden, "{} {path}", definition.kind());
        }
    }
}

#[test]
fn a_live_definition_has_its_own_words_and_order() {
    let game = live("Game");
    let paths: Vec<_> = game.fields().iter().map(|it| it.path.to_string()).collect();
    assert_eq!(
        paths,
        ["world", "world.seed", "world.name", "size", "adminPass"]
    );
    let size = field(&game, "size");
    assert_eq!(size.description.as_deref(), Some("Theirs."));
    assert_eq!((size.required, size.minimum), (false, Some(1.into())));
    assert!(field(&game, "world").required && field(&game, "adminPass").is_sensitive());

    let dashboard = game.dashboard().unwrap();
    assert_eq!(dashboard.title.as_deref(), Some("A Game"));
    assert_eq!(
        (dashboard.category.as_deref(), &dashboard.icon),
        (Some("Fun"), &None)
    );
    assert_eq!(game.description().as_deref(), Some("To play."));
    let again = Definition::from_manifest(&game.to_manifest()).unwrap();
    assert_eq!(again.dashboard(), Some(dashboard));
}

#[test]
fn a_live_built_in_kind_gets_our_words_and_facts_and_keeps_its_dashboard() {
    let made = catalog::from_definitions([live("Etcd")]);
    let (etcd, builtin) = (made.get("Etcd").unwrap(), definition(Release::V1_7, "Etcd"));
    assert_eq!(
        field(etcd, "size").description,
        field(&builtin, "size").description
    );
    assert_eq!(etcd.facts().module.as_ref().unwrap().name, "etcd");
    assert!(etcd.dashboard().is_some() && builtin.dashboard().is_none());
}
