//! From a program's own values into a spec, and a spec's values in a program's own types.

use cozystack::{
    Application, IntOrString, Map, Sensitive,
    kinds::{KubernetesNodes, Postgres, postgres::User},
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

#[test]
fn a_borrowed_string_sets_any_field_that_is_text() {
    let text = &"1".to_owned();
    let mut db = Postgres::new("db");
    db.spec.size.set(text);
    db.spec.version.set(text);
    db.spec.storage_class.set(text);
    db.spec.users.edit().edit("app").password.set(text);

    assert_eq!(IntOrString::from(text), IntOrString::from("1"));
    assert_eq!(
        *db.spec_json(),
        json!({"size": "1", "version": "1", "storageClass": "1", "users": {"app": {"password": "1"}}})
    );
}

#[test]
fn none_unsets_a_field_and_no_items_set_it() {
    let mut pool = KubernetesNodes::new("prod-web");
    pool.spec.disk_size.set_opt(Some("40Gi"));
    pool.spec.roles.set_items(["a", "b"]);
    let set = json!({"diskSize": "40Gi", "roles": ["a", "b"]});
    assert_eq!(*pool.spec_json(), set);

    pool.spec.disk_size.set_opt(None::<&str>);
    pool.spec.roles.set_items(Vec::<String>::new());
    assert_eq!(*pool.spec_json(), json!({"roles": []}));
}

#[derive(Debug, Deserialize, JsonSchema)]
struct Order {
    token: Sensitive<String>,
    users: Map<User>,
}

#[test]
fn secrets_and_maps_can_be_fields_of_ones_own_type() {
    let order = json!({"token": "hunter2", "users": {"app": {}, "gone": null}});
    let order: Order = serde_json::from_value(order).unwrap();
    assert_eq!(order.token.expose(), "hunter2");
    assert_eq!(Vec::from_iter(order.users.keys()), ["app"]);
    assert_eq!(Vec::from_iter(order.users.null_keys()), ["gone"]);
    assert!(!format!("{order:?}").contains("hunter2"));

    let schema = schemars::schema_for!(Order).to_value();
    assert_eq!(schema["properties"]["token"]["type"], "string");
    let user = &schema["properties"]["users"]["additionalProperties"];
    assert_eq!(user["properties"]["replication"]["type"], "boolean");
}

#[test]
fn a_secret_of_the_wrong_type_is_not_quoted() {
    let order = json!({"token": 8_675_309, "users": {}});
    let error = serde_json::from_value::<Order>(order).unwrap_err();
    assert!(error.to_string().contains("expected a string"), "{error}");
    assert!(!error.to_string().contains("8675309"), "{error}");
}
