//! Users' text stays text in a connection URI.

use cozystack::{
    Release::V1_6,
    client::outputs::Login,
    kinds::{PostgresSpec, RabbitMQSpec},
};
use serde_json::json;

use crate::platform::{Platform, outputs_of};

#[tokio::test]
async fn names_passwords_and_databases_are_escaped() {
    let db = outputs_of::<PostgresSpec>(
        V1_6,
        json!({"users": {"app": {"password": "p@ss/w:rd?#%é +"}}}),
    )
    .await;
    let uri = db.primary.uri_to(&db.users["app"], "a b?sslmode=disable");
    assert_eq!(
        uri.expose(),
        "postgresql://app:p%40ss%2Fw%3Ard%3F%23%25%C3%A9%20%2B@postgres-x-rw.tenant-acme.svc:5432\
         /a%20b%3Fsslmode%3Ddisable?sslmode=require"
    );
    assert!(!format!("{uri:?}").contains("p%40ss"));
}

#[tokio::test]
async fn amqp_tells_no_virtual_host_from_the_root_one() {
    let amqp = outputs_of::<RabbitMQSpec>(V1_6, json!({})).await.amqp;
    let login = Login::new("a:b", "c");
    assert_eq!(
        amqp.uri(&login).expose(),
        "amqp://a%3Ab:c@rabbitmq-x.tenant-acme.svc:5672"
    );
    assert!(amqp.uri_to(&login, "/").expose().ends_with(":5672/%2F"));
}

#[tokio::test]
async fn a_balancers_address_stays_one_host() {
    let platform = Platform::new(V1_6);
    let databases = platform.install::<PostgresSpec>(json!({"external": true}));
    for (ingress, expected) in [
        (json!({"ip": "2001:db8::1"}), "[2001:db8::1]:5432"),
        (json!({"hostname": "lb.example"}), "lb.example:5432"),
        (json!({"hostname": "a@b/c"}), "a%40b%2Fc:5432"),
    ] {
        platform.balance("postgres-x-external-write", json!([ingress]));
        let external = databases.outputs("x").await.unwrap().external.unwrap();
        assert_eq!(external.to_string(), expected);
    }
}
