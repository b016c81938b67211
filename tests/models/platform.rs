//! The other API groups, offline.

use cozystack::platform::{
    ApplicationDefinition, ApplicationRef, BackupJob, JobPhase, OptionSet, Package, Plan,
    SecurityGroup, TenantModule, TenantNamespace, TenantSecret,
};
use kube::{Resource, core::ObjectList};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

use crate::support::json_lines;

#[test]
fn unknown_keys_phases_and_nulls_survive() {
    let json = json!({
        "apiVersion": "backups.cozystack.io/v1alpha1", "kind": "BackupJob", "metadata": {"name": "a"},
        "spec": {"applicationRef": {"kind": "Postgres", "newer": 1}, "planRef": null},
        "status": {"phase": "Paused", "conditions": [{"type": "Ready", "status": "True", "newer": []}]},
        "newer": {},
    });
    let job = BackupJob::from_json(json.clone()).unwrap();
    assert_eq!(json!(job), json);
    let status = job.status.get().unwrap();
    assert!(!status.phase.get().unwrap().is_final() && JobPhase::FAILED.is_final());
    assert!(status.conditions.get().unwrap()[0].is_true());
}

#[test]
fn a_new_object_has_only_what_was_set() {
    let mut job = BackupJob::new("now");
    job.spec
        .application_ref
        .set(ApplicationRef::new("Postgres", "db"));
    let reference = json!({"apiGroup": "apps.cozystack.io", "kind": "Postgres", "name": "db"});
    let expected = json!({
        "apiVersion": "backups.cozystack.io/v1alpha1", "kind": "BackupJob", "metadata": {"name": "now"},
        "spec": {"applicationRef": reference},
    });
    assert_eq!(json!(job), expected);
}

#[test]
fn an_error_names_the_path_or_the_wrong_group() {
    let error = |json| Plan::from_json(json).unwrap_err().to_string();
    assert_eq!(
        error(json!({"spec": {"schedule": {"cron": 5}}})),
        "spec.schedule.cron: expected a string, found a number"
    );
    assert_eq!(
        error(json!({"apiVersion": "upgrade.example/v1", "kind": "Plan"})),
        "apiVersion: expected backups.cozystack.io/v1alpha1, found another"
    );
}

#[test]
fn secrets_show_in_neither_debug_nor_errors() {
    let encoded = "aHVudGVyMg==";
    let annotations = json!({"kubectl.kubernetes.io/last-applied-configuration": encoded});
    let secret = TenantSecret::from_json(json!({
        "metadata": {"annotations": annotations},
        "data": {"uri": encoded, "binary": "/w==", "broken": "!"}, "stringData": {"uri": encoded}, "Data": encoded,
    }))
    .unwrap();
    assert_eq!(secret.text("uri").unwrap().expose(), "hunter2");
    assert_eq!(secret.value("binary").unwrap().expose(), &[255]);
    assert_eq!(
        ["binary", "broken", "missing"].map(|key| secret.text(key)),
        [None, None, None]
    );

    let package =
        Package::from_json(json!({"spec": {"components": {"a": {"values": {"b": encoded}}}}}))
            .unwrap();
    let errors = [
        json!(encoded),
        json!({"data": encoded}),
        json!({"data": {"uri": [encoded]}}),
    ]
    .map(|json| serde_json::from_str::<TenantSecret>(&json.to_string()).unwrap_err());
    let shown = format!(
        "{secret:#?} {:?} {:?} {package:?} {errors:?}",
        secret.data,
        secret.text("uri")
    );
    assert!(
        shown.contains("\"uri\"") && !shown.contains(encoded) && !shown.contains("hunter2"),
        "{shown}"
    );
}

/// The first recorded object of a kind. It must have its type's URL, and a field for every key.
fn recorded<K>() -> K
where
    K: Resource<DynamicType = ()> + Clone + std::fmt::Debug + Serialize + DeserializeOwned,
{
    let (kind, steps) = (K::kind(&()), json_lines("recordings/shapes.jsonl"));
    let is_of_kind = |step: &&Value| {
        step["response"]["kind"]
            .as_str()
            .map(|found| found.trim_end_matches("List"))
            == Some(&kind)
    };
    let step = steps.iter().find(is_of_kind).unwrap();
    let (object, json): (K, _) = match step["response"].get("items") {
        Some(items) => {
            let list: ObjectList<K> = serde_json::from_value(step["response"].clone()).unwrap();
            (list.items[0].clone(), &items[0])
        }
        None => (
            serde_json::from_value(step["response"].clone()).unwrap(),
            &step["response"],
        ),
    };
    assert_eq!(&json!(object), json);
    assert!(!format!("{object:?}").contains("unknown: {"), "{object:?}");
    let url = K::url_path(&(), object.meta().namespace.as_deref());
    assert!(step["path"].as_str().unwrap().starts_with(&url), "{url}");
    object
}

#[test]
#[ignore = "needs COZYSTACK_CONFORMANCE_DIR"]
fn the_real_servers_answers_fit_their_types() {
    assert_eq!(
        recorded::<TenantSecret>()
            .text("password")
            .unwrap()
            .expose(),
        "example-password"
    );
    assert_eq!(
        recorded::<TenantNamespace>().host(),
        Some("acme.example.org")
    );
    assert_eq!(
        recorded::<OptionSet>().values().collect::<Vec<_>>(),
        ["replicated"]
    );
    assert!(
        recorded::<TenantModule>()
            .status
            .get()
            .unwrap()
            .conditions
            .get()
            .unwrap()[0]
            .is_true()
    );
    assert_eq!(
        recorded::<SecurityGroup>().spec.attachments.get().unwrap(),
        &[ApplicationRef::new("Postgres", "db")]
    );
    assert_eq!(
        recorded::<ApplicationDefinition>()
            .definition()
            .unwrap()
            .plural(),
        "infos"
    );
}
