//! The last-write annotation is a hint that anyone can edit. Whatever it holds, no value is lost,
//! nothing hangs, and the next write repairs it.

use std::time::Duration;

use cozystack::{
    Application, Catalog, DynamicApp, Release, catalog,
    client::{Action, Allow, Apps, Cozystack, Error, Refusal},
    sim::{NAMESPACE, Role, Simulator},
};
use proptest::prelude::*;
use serde_json::{Value, json};
use tokio::time::timeout;

use crate::{
    fuzzer::{fuzz, on_paused_time},
    support::mutation,
};

const KEY: &str = "sdk.cozystack.io/last-write";
const HOUR: Duration = Duration::from_secs(3600);

fn annotation() -> impl Strategy<Value = String> {
    let time = "2020-01-01T00:00:00Z";
    let record = json!({
        "v": 1, "id": "1", "after": "0", "at": time, "specChanged": true,
        "pins": ["spec.replicas"], "nulls": ["spec.quorum"], "labels": ["team"], "annotations": [],
        "awaiting": {"since": time, "certain": false, "overlapping": true,
            "ready": {"status": "True", "reason": "InstallSucceeded", "time": time, "revision": 1}},
    });
    let pieces = json!([
        null,
        true,
        false,
        0,
        1,
        2,
        -1,
        u64::MAX,
        "",
        [],
        {},
        "9999-12-30T00:00:00Z",
        "0000-01-01T00:00:00Z",
        "2020-01-01T00:00:60+23:59",
        "spec",
        "spec.size",
        "spec.size.a",
        "spec[0]",
        "spec.users",
        "spec.users.app",
        "spec.*",
        "spec.users.app.replication",
        "spec.databases.shop.extensions[0]",
        "spec.version",
        "spec.backup",
        "spec.nothing",
        "metadata.name",
        KEY,
        "sdk.cozystack.io/managed",
    ]);
    let keys = mutation::one_of(&["pins", "nulls", "awaiting", "ready", "other"]);
    let texts = mutation::json_edits(3, keys, mutation::pieces(pieces))
        .prop_map(move |edits| mutation::edited_json(record.clone(), edits).to_string())
        .boxed();
    let damaged = mutation::edited_text(texts.clone(), &["[", "{", "\"", "9", ",", ".a"]);
    prop_oneof![3 => texts, 1 => damaged]
}

fn postgres() -> DynamicApp {
    DynamicApp::new("Postgres", "orders").with_spec(json!({
        "size": "20Gi",
        "users": {"app": {"replication": true}, "reports": {}},
        "databases": {"shop": {"extensions": ["pgcrypto"], "roles": {"admin": ["app"]}}},
    }))
}

fn platform_with(annotation: &str) -> (Simulator, Apps<DynamicApp>) {
    let only_postgres = catalog::builtin(Release::V1_7).get("Postgres").cloned();
    let simulator = Simulator::new(Catalog::new(Release::V1_7, only_postgres));
    let stored = postgres().with_annotation(KEY, annotation);
    simulator.seed(stored.to_json()).unwrap();
    // An operator reads the stored spec, and would not need the annotation.
    let tenant = simulator.client_as(NAMESPACE, Role::Admin);
    let namespace = Cozystack::new(tenant).namespace(NAMESPACE);
    let databases = namespace.apps_of_kind("Postgres").allowing(Allow::DataLoss);
    (simulator, databases)
}

/// Whether the record was understood, as far as its nulls tell.
async fn survives(annotation: &str) -> bool {
    let (simulator, databases) = platform_with(annotation);
    let runs = || {
        simulator
            .effective("Postgres", NAMESPACE, "orders")
            .unwrap()
    };
    let mut expected: Value = runs();
    let modified = databases.modify("orders", |app| {
        app.spec["external"] = true.into();
        Ok(())
    });
    let was_understood = match modified.await {
        Ok(_) => {
            expected["external"] = true.into();
            false
        }
        Err(Error::Refused { refusal, .. }) if matches!(*refusal, Refusal::RecordedNulls(_)) => {
            true
        }
        Err(Error::Invalid { .. }) => true,
        Err(other) => panic!("{other}"),
    };
    assert_eq!(runs(), expected);

    let (simulator, databases) = platform_with(annotation);
    databases.apply(&postgres()).await.unwrap();
    assert_eq!(
        databases.apply(&postgres()).await.unwrap().action(),
        Action::Unchanged
    );
    databases.wait_ready("orders", HOUR).await.unwrap();
    assert!(
        timeout(HOUR, databases.delete("orders"))
            .await
            .unwrap()
            .unwrap()
    );
    assert_eq!(simulator.faults(), []);
    was_understood
}

#[test]
fn any_annotation_is_only_a_hint() {
    fuzz(40, annotation(), |text| on_paused_time(survives(text)));
}

#[tokio::test(start_paused = true)]
async fn a_time_far_ahead_holds_up_no_wait() {
    let awaiting = json!({"since": "9999-12-30T00:00:00Z", "certain": false, "overlapping": true});
    survives(&json!({"v": 1, "awaiting": awaiting}).to_string()).await;
}

#[tokio::test(start_paused = true)]
async fn a_write_may_record_128_kib_of_paths() {
    let with_nulls = |count: usize| {
        let user = |n| (format!("user{n:04}"), Value::Null);
        postgres().with_spec(json!({"users": (0..count).map(user).collect::<Value>()}))
    };
    // Each takes the 22 bytes of `"spec.users.user0000",`.
    let (_simulator, databases) = platform_with("");
    assert!(databases.preview(&with_nulls(5950)).await.is_ok());
    let error = databases.preview(&with_nulls(5960)).await.unwrap_err();
    assert!(error.to_string().contains("128 KiB"), "{error}");
}
