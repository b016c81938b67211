//! Pruning, as tables.

use serde_json::{Value, json};

use super::*;
use crate::{
    Allow,
    sync::{inventory::Inventory, read::Stored, resource::Resource},
};

const NAMESPACE: &str = "/Namespace//a";
const MAP: &str = "/ConfigMap/a/map";
const CLAIM: &str = "/PersistentVolumeClaim/a/data";
const POD: &str = "/Pod/a/pod";
const OTHER: &str = "/Secret/a/other";

/// Metadata with the key as its `uid`.
fn metadata(key: &str, owners: &[&str], annotations: Value) -> Value {
    let owners = Vec::from_iter(
        owners
            .iter()
            .map(|uid| json!({"uid": uid, "controller": true})),
    );
    json!({"uid": key, "ownerReferences": owners, "annotations": annotations})
}

fn stored(key: &str, owners: &[&str]) -> Stored {
    Stored {
        key: Key::parse(key),
        metadata: metadata(key, owners, json!({})),
    }
}

fn retained(mut stored: Stored) -> Stored {
    stored.metadata["annotations"]["helm.sh/resource-policy"] = "keep".into();
    stored
}

fn left(text: &str, mut annotations: Value) -> PruneCandidate {
    let key = Key::parse(text);
    let resource = Resource {
        api_version: format!("{}/v1", key.group)
            .trim_start_matches('/')
            .to_owned(),
        kind: key.kind.clone(),
        plural: String::new(),
        is_namespaced: true,
        is_stored: true,
        reports_status: false,
    };
    let all = annotations.as_object_mut().unwrap();
    all.entry("config.k8s.io/owning-inventory")
        .or_insert("shop".into());
    let live = Live::Object(json!({"metadata": metadata(text, &[], annotations)}));
    PruneCandidate::Exists(
        Target {
            key,
            resource: resource.into(),
        },
        live,
    )
}

/// The deletions in their order, and the blockers, of a prune among these `objects`.
fn prune(
    candidates: Vec<PruneCandidate>,
    objects: Vec<Stored>,
    allowed: &[Allow],
) -> (Vec<String>, Vec<String>) {
    let mut snapshot = Snapshot::empty(Inventory::labels("a", "shop"));
    if candidates.iter().any(|it| it.key().is_container()) {
        snapshot.contents.insert(Key::parse(NAMESPACE), objects);
    } else {
        snapshot.neighbours = objects;
    }
    snapshot.candidates = candidates;
    let options = Options {
        allowed: allowed.to_vec(),
        ..Options::new("a")
    };
    let (report, steps) = plan(snapshot, &options);
    let reasons = report
        .blockers
        .iter()
        .map(|it| json!(it)["reason"].as_str().unwrap().to_owned());
    (
        steps
            .deletions
            .iter()
            .map(|it| it.target.key.name.clone())
            .collect(),
        reasons.collect(),
    )
}

#[test]
fn deletions_go_in_the_reverse_order_of_writes() {
    let order = [
        "sdn.example/Widget/a/widget",
        "/Service/a/service",
        MAP,
        NAMESPACE,
    ];
    let candidates = order.iter().rev().map(|it| left(it, json!({}))).collect();
    assert_eq!(
        prune(candidates, vec![], &[]).0,
        ["widget", "service", "map", "a"]
    );
}

#[test]
fn these_annotations_retain_an_object() {
    for (key, value, is_retained) in [
        ("config.k8s.io/owning-inventory", "shop", false),
        ("config.k8s.io/owning-inventory", "other", true),
        ("config.k8s.io/owning-inventory", "", true),
        ("sdk.cozystack.io/inventory-namespace", "other", true),
        ("cli-utils.sigs.k8s.io/on-remove", "keep", true),
        ("helm.sh/resource-policy", " Keep", true),
        ("helm.sh/resource-policy", "delete", false),
        ("argocd.argoproj.io/sync-options", "Prune=false", true),
        (
            "argocd.argoproj.io/sync-options",
            "Replace=true, Delete=false",
            true,
        ),
        (
            "argocd.argoproj.io/sync-options",
            "PruneLast=true,Validate=false",
            false,
        ),
        ("kustomize.toolkit.fluxcd.io/reconcile", "disabled", true),
        ("kustomize.toolkit.fluxcd.io/reconcile", "enabled", false),
        ("kustomize.toolkit.fluxcd.io/ssa", "Ignore", true),
        ("kustomize.toolkit.fluxcd.io/ssa", "Merge", false),
    ] {
        let (deleted, _) = prune(vec![left(MAP, json!({key: value}))], vec![], &[]);
        assert_eq!(deleted.is_empty(), is_retained, "{key}: {value}");
    }
}

#[test]
fn what_goes_with_an_owner_or_a_namespace_decides_the_refusal() {
    let labelled = || {
        let mut claim = stored(CLAIM, &[]);
        claim.metadata["labels"] = json!({crate::KIND_LABEL: "Any"});
        claim
    };
    let replica_set = "apps/ReplicaSet/a/set";
    // What is pruned, what else there is, and the refusals without and with `Allow::DataLoss`.
    type Row<'a> = (
        &'a [&'a str],
        Box<dyn Fn() -> Vec<Stored> + 'a>,
        &'a str,
        &'a str,
    );
    let table: Vec<Row<'_>> = vec![
        (&[MAP], Box::new(|| vec![stored(POD, &[MAP])]), "", ""),
        (&[MAP], Box::new(|| vec![stored(CLAIM, &[])]), "", ""),
        (&[CLAIM], Box::new(Vec::new), "dangerous", ""),
        (
            &[MAP],
            Box::new(|| vec![stored(CLAIM, &[MAP])]),
            "dangerous",
            "",
        ),
        (
            &[MAP],
            Box::new(|| vec![stored(POD, &[MAP]), stored(CLAIM, &[POD])]),
            "dangerous",
            "",
        ),
        (
            &[MAP],
            Box::new(|| vec![stored(OTHER, &[]), stored(CLAIM, &[MAP, OTHER])]),
            "",
            "",
        ),
        (
            &[MAP, OTHER],
            Box::new(|| vec![stored(CLAIM, &[MAP, OTHER])]),
            "dangerous dangerous",
            "",
        ),
        (
            &[MAP],
            Box::new(|| vec![stored(POD, &[MAP, OTHER]), stored(OTHER, &[POD])]),
            "",
            "",
        ),
        (
            &[MAP],
            Box::new(|| vec![retained(stored(CLAIM, &[MAP]))]),
            "dangerous holds-objects",
            "holds-objects",
        ),
        (
            &[MAP],
            Box::new(|| vec![retained(stored(OTHER, &[MAP]))]),
            "holds-objects",
            "holds-objects",
        ),
        (
            &[MAP],
            Box::new(|| vec![retained(stored(replica_set, &[MAP]))]),
            "",
            "",
        ),
        (
            &[NAMESPACE],
            Box::new(|| vec![stored(POD, &["gone"])]),
            "",
            "",
        ),
        (
            &[NAMESPACE],
            Box::new(|| vec![stored(OTHER, &[])]),
            "holds-objects",
            "holds-objects",
        ),
        (
            &[NAMESPACE, OTHER],
            Box::new(|| vec![stored(OTHER, &[])]),
            "",
            "",
        ),
        (&[NAMESPACE], Box::new(|| vec![labelled()]), "dangerous", ""),
        (
            &[NAMESPACE],
            Box::new(|| vec![stored(CLAIM, &["gone"])]),
            "dangerous",
            "",
        ),
        (
            &[NAMESPACE],
            Box::new(|| vec![retained(labelled())]),
            "holds-objects",
            "holds-objects",
        ),
    ];
    for (row, (pruned, objects, refusals, despite_leave)) in table.iter().enumerate() {
        for (allowed, expected) in [(&[][..], refusals), (&[Allow::DataLoss], despite_leave)] {
            let candidates = pruned.iter().map(|it| left(it, json!({}))).collect();
            assert_eq!(
                prune(candidates, objects(), allowed).1.join(" "),
                *expected,
                "row {row}, {allowed:?}"
            );
        }
    }
}
