//! No secret shows in `Debug`, in a mask, in a diff or in a decoding error.

use cozystack::{DynamicApp, Observed, Release, catalog, kinds::Postgres};
use serde_json::{Value, json};

use crate::typed::{Typed, object, read};

const SECRET: &str = "hunter2-hunter2";
const NUMBER: i64 = 8_675_309;

/// Written out here, not read from the marks. `*` is any key.
const SENSITIVE: &[(&str, &str)] = &[
    (
        "Postgres MongoDB MariaDB ClickHouse OpenSearch RabbitMQ VPN NATS",
        "users.*.password",
    ),
    (
        "Postgres MongoDB MariaDB ClickHouse",
        "backup.s3AccessKey backup.s3SecretKey",
    ),
    ("MariaDB ClickHouse", "backup.resticPassword"),
    ("NATS", "config.merge config.resolver"),
    (
        "FoundationDB",
        "backup.s3.credentials.accessKeyId backup.s3.credentials.secretAccessKey",
    ),
    ("VMInstance", "cloudInit"),
    ("VMDisk", "source.http.url"),
    ("Postgres", "autoscaling.serverAddress"),
    (
        "Kubernetes",
        "addons.cilium.valuesOverride addons.velero.valuesOverride controlPlane.apiServer.extraArgs",
    ),
    ("Kubernetes Monitoring", "oidc.customConfig.config"),
    (
        "Kubernetes KubernetesNodes",
        "talos.registryMirrors talos.imageFactoryURL",
    ),
    ("KubernetesNodes", "osImage.factory.imageFactoryURL"),
    (
        "Monitoring",
        "alerta.alerts.telegram.token alerta.alerts.slack.url vmagent.remoteWrite",
    ),
    (
        "ExternalDNS",
        "cloudflare.apiToken cloudflare.apiKey aws.accessKeyId aws.secretAccessKey",
    ),
    (
        "ExternalDNS",
        "azure.aadClientSecret google.serviceAccountKey digitalocean.token linode.token",
    ),
    (
        "ExternalDNS",
        "ovh.applicationKey ovh.applicationSecret ovh.consumerKey extraArgs",
    ),
    (
        "ExternalDNS",
        "exoscale.apiKey exoscale.apiSecret godaddy.apiKey godaddy.apiSecret",
    ),
];

fn nested(path: &[&str], value: Value) -> Value {
    path.iter()
        .rev()
        .fold(value, |inner, key| json!({*key: inner}))
}

/// The secret in every shape, at its place and at each place above it.
fn specs(path: &str) -> Vec<Value> {
    let url = format!("https://me:{SECRET}@files.example/a?key={SECRET}");
    let path: Vec<_> = path.split('.').collect();
    let shapes = [
        json!(url),
        json!(NUMBER),
        json!([url]),
        json!({"a": url}),
        json!({"a": {"b": [NUMBER]}}),
    ];
    let in_place = shapes.into_iter().map(|value| nested(&path, value));
    let above = (1..path.len()).flat_map(|depth| {
        let in_a_list = json!([nested(&path[depth..], json!(url))]);
        [json!(url), in_a_list].map(|value| nested(&path[..depth], value))
    });
    in_place.chain(above).collect()
}

fn assert_hidden(text: &str, context: &str) {
    let leaks = text.contains("hunter2") || text.contains(&NUMBER.to_string());
    assert!(!leaks, "{context} shows a secret: {text}");
}

#[test]
fn no_sensitive_field_shows_in_any_shape() {
    for (kinds, paths) in SENSITIVE {
        for (kind, path) in kinds
            .split(' ')
            .flat_map(|kind| paths.split(' ').map(move |path| (kind, path)))
        {
            let (typed, mut decoded) = (Typed::of(kind), 0);
            for spec in specs(path) {
                let context = format!("{kind} {spec}");
                let shown = (typed.debug)(object(kind, &spec));
                decoded += usize::from(shown.is_ok());
                assert_hidden(
                    &shown.unwrap_or_else(|error| format!("{error} {error:?}")),
                    &context,
                );
                assert_hidden(
                    &format!("{:?}", (typed.observe)(read(kind, &spec)).err()),
                    &context,
                );
                assert_hidden(
                    &format!("{:?}", DynamicApp::from_json(object(kind, &spec))),
                    &context,
                );
                assert_hidden(&format!("{:?}", read(kind, &spec)), &context);
                for definition in typed.definitions() {
                    assert_hidden(&definition.mask(&spec).to_string(), &context);
                    let changes = [
                        definition.diff(&json!({}), &spec),
                        definition.diff(&spec, &json!({})),
                    ];
                    assert!(!changes[0].is_empty(), "{context}");
                    assert_hidden(&format!("{changes:?}"), &context);
                }
            }
            assert!(decoded > 0, "no shape of {kind} {path} reached Debug");
        }
    }
}

#[test]
fn no_decoding_error_of_any_kind_quotes_a_value() {
    for typed in Typed::all() {
        for definition in typed.definitions() {
            for (key, _) in definition.schema().properties() {
                let shapes = [
                    json!(SECRET),
                    json!(NUMBER),
                    json!([SECRET]),
                    json!({"a": SECRET}),
                ];
                let decode =
                    |value: &Value| (typed.round_trip)(object(typed.kind, &json!({key: value})));
                let errors: Vec<_> = shapes
                    .iter()
                    .filter_map(|value| decode(value).err())
                    .collect();
                assert!(!errors.is_empty(), "{} {key} takes anything", typed.kind);
                for error in errors {
                    assert!(
                        error.to_string().starts_with(&format!("spec.{key}")),
                        "{error}"
                    );
                    assert_hidden(&format!("{error} {error:?}"), typed.kind);
                }
            }
        }
    }
}

#[test]
fn every_addons_override_is_masked() {
    for release in Release::ALL {
        for definition in catalog::builtin(*release).definitions() {
            let addons = definition
                .schema()
                .property("addons")
                .into_iter()
                .flat_map(|node| node.properties());
            for (name, _) in addons.filter(|(_, addon)| addon.property("valuesOverride").is_some())
            {
                let spec = json!({"addons": {name: {"valuesOverride": {"a": SECRET}}}});
                assert_hidden(&definition.mask(&spec).to_string(), definition.kind());
            }
        }
    }
}

#[test]
fn a_key_that_names_a_secret_is_masked_with_no_mark() {
    let parameters =
        json!({"postgresql": {"parameters": {"ldap.bind_password": SECRET, "work_mem": "8MB"}}});
    let topics = json!({"topics": [{"config": {"sasl.password": SECRET, "segment.bytes": "8MB"}}]});
    for (kind, spec) in [("Postgres", parameters), ("Kafka", topics)] {
        let shown = (Typed::of(kind).debug)(object(kind, &spec)).unwrap();
        assert_hidden(&shown, kind);
        assert!(shown.contains("8MB"), "{shown}");
    }
}

#[test]
fn a_misspelt_secret_and_kubectls_copy_stay_hidden() {
    let mut json = object("Postgres", &json!({"users": {"app": {"pasword": SECRET}}}));
    json["metadata"]["annotations"] =
        json!({"kubectl.kubernetes.io/last-applied-configuration": json.to_string()});
    assert_hidden(
        &format!("{:?}", Postgres::from_json(json.clone()).unwrap()),
        "typed",
    );
    assert_hidden(
        &format!("{:?}", DynamicApp::from_json(json.clone()).unwrap()),
        "untyped",
    );
    let live: Observed<Postgres> = serde_json::from_value(json).unwrap();
    assert_hidden(&format!("{live:?}"), "observed");
}

#[test]
fn a_failures_message_is_scrubbed() {
    let mut json = object("Postgres", &json!({"backup": {"s3SecretKey": SECRET}}));
    let message = format!("bad value \"{SECRET}\" in backup");
    json["status"] =
        json!({"conditions": [{"type": "Ready", "status": "False", "message": message}]});
    let live: Observed<Postgres> = serde_json::from_value(json).unwrap();
    assert_eq!(
        live.status().condition("Ready").unwrap().message,
        "bad value \"(sensitive)\" in backup"
    );
}
