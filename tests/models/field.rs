//! `Field` and `Map` in a user's hands.

use cozystack::{
    Application, Field,
    kinds::{KubernetesNodes, RabbitMQ},
};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::typed::object;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Own {
    #[serde(default, skip_serializing_if = "Field::is_unset")]
    count: Field<i64>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Careless {
    count: Field<i64>,
}

#[test]
fn the_three_states_survive_json_and_yaml() {
    for (text, count) in [
        ("{}", Field::Unset),
        (r#"{"count":null}"#, Field::Null),
        (r#"{"count":0}"#, Field::Set(0)),
    ] {
        let own = Own { count };
        assert_eq!(serde_json::to_string(&own).unwrap(), text);
        assert_eq!(serde_json::from_str::<Own>(text).unwrap(), own);
        assert_eq!(serde_saphyr::from_str::<Own>(text).unwrap(), own);
    }
}

#[test]
fn unset_never_turns_into_null() {
    assert_eq!(Field::<i64>::from(None), Field::Unset);
    assert!(serde_json::from_str::<Careless>("{}").is_err());
    let error = serde_json::to_string(&Careless {
        count: Field::Unset,
    })
    .unwrap_err();
    assert!(error.to_string().contains("skip_serializing_if"));
}

#[test]
fn editing_a_block_keeps_what_it_holds() {
    let spec = json!({"talos": {"version": "v1", "newer": 1}, "roles": null});
    let mut pool = KubernetesNodes::from_json(object("KubernetesNodes", &spec)).unwrap();
    pool.spec.talos.edit().sysctls.insert("a.b", "0");
    pool.spec.roles.push("gpu");
    let talos = json!({"version": "v1", "newer": 1, "sysctls": {"a.b": "0"}});
    assert_eq!(*pool.spec_json(), json!({"talos": talos, "roles": ["gpu"]}));
}

#[test]
fn a_typed_field_wins_over_an_unknown_key_of_its_name() {
    let mut rabbit = RabbitMQ::new("a");
    rabbit.spec.unknown.insert("replicas".into(), json!("many"));
    assert_eq!(
        serde_json::to_string(&rabbit.spec).unwrap(),
        r#"{"replicas":"many"}"#
    );
    rabbit.spec.replicas.set(1);
    assert_eq!(
        serde_json::to_string(&rabbit.spec).unwrap(),
        r#"{"replicas":1}"#
    );
}

#[test]
fn a_null_entry_counts_as_absent_and_is_still_written() {
    let spec = json!({"users": {"gone": null, "here": {}}});
    let rabbit = RabbitMQ::from_json(object("RabbitMQ", &spec)).unwrap();
    let users = rabbit.spec.users.get().unwrap();
    assert_eq!(
        (users.keys().collect(), users.null_keys().collect()),
        (vec!["here"], vec!["gone"])
    );
    assert_eq!(*rabbit.spec_json(), spec);
}
