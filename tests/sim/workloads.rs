//! Pods, Workloads, troubles and machines.

use cozystack::{
    Release,
    sim::{Error, NAMESPACE, Role, Simulator, Trouble},
};
use k8s_openapi::api::core::v1::{Event, Pod};
use kube::{Api, api::ListParams};
use serde_json::{Value, json};

use crate::wire::{APPS, EVENTS, PODS, Wire, app, condition, names, on, pass};

const OBSERVED: &str = "/apis/cozystack.io/v1alpha1/namespaces/tenant-acme";
const MACHINE: &str = "v1/namespaces/tenant-acme/virtualmachines/vm-instance-web";

fn platform() -> Simulator {
    let sim = on(Release::V1_6).build();
    let db = json!({"replicas": 3, "external": true, "resourcesPreset": "t1.micro", "resources": {"cpu": 2}});
    for application in [
        app("Postgres", "db", db),
        app("Kubernetes", "prod", json!({})),
        app("VMDisk", "root", json!({})),
        app("VMInstance", "web", json!({"disks": [{"name": "root"}]})),
    ] {
        sim.seed(application).unwrap();
    }
    sim
}

#[tokio::test]
async fn workloads_carry_the_applications_labels_and_its_requests() {
    let client = platform().client_as(NAMESPACE, Role::View);
    let selector = "labelSelector=apps.cozystack.io/application.kind%3DPostgres,apps.cozystack.io/application.name%3Ddb";
    let list = client
        .get(&format!("{OBSERVED}/workloads?{selector}"))
        .await
        .body;
    assert_eq!(names(&list).len(), 7);
    for (index, name, resources) in [
        (
            0,
            "pod-postgres-db-1",
            json!({"cpu": "200m", "memory": "256Mi", "ephemeral-storage": "53687091"}),
        ),
        (
            3,
            "pvc-postgres-db-1",
            json!({"replicated.storageclass.storage.k8s.io/requests.storage": "10Gi"}),
        ),
        (
            6,
            "svc-postgres-db-external-write",
            json!({"default.ipaddresspool.metallb.io/requests.ipaddresses": "1"}),
        ),
    ] {
        assert_eq!(names(&list)[index], name);
        assert_eq!(list["items"][index]["status"]["resources"], resources);
    }
    let monitor = client
        .get(&format!("{OBSERVED}/workloadmonitors/postgres-db"))
        .await
        .body;
    assert_eq!(
        monitor["status"],
        json!({"availableReplicas": 3, "observedReplicas": 3, "operational": true})
    );
    assert_eq!(
        client.get(&format!("{PODS}/postgres-db-1/log")).await.code,
        403
    );
}

/// All that a tenant can read about why something is not ready, as one text.
async fn symptoms(sim: &Simulator, path: &str) -> String {
    let client = sim.client_as(NAMESPACE, Role::View);
    let (pods, events) = (
        Api::<Pod>::default_namespaced(client.clone()),
        Api::<Event>::default_namespaced(client.clone()),
    );
    let all = ListParams::default();
    let mut found = json!([
        pods.list(&all).await.unwrap().items,
        events.list(&all).await.unwrap().items
    ])
    .to_string();
    for path in [
        format!("{OBSERVED}/workloads"),
        format!("{OBSERVED}/workloadmonitors"),
        "/apis/core.cozystack.io/v1alpha1/tenantnamespaces".to_owned(),
        format!("{APPS}/{path}"),
    ] {
        found += &client.get(&path).await.body.to_string();
    }
    found
}

#[tokio::test(start_paused = true)]
async fn each_trouble_shows_to_a_tenant_until_it_is_cleared() {
    let (db, web) = (
        ("Postgres", "postgreses/db"),
        ("VMInstance", "vminstances/web"),
    );
    for (trouble, (kind, path), symptom) in [
        (Trouble::Queued, db, r#""status":{}}"#),
        (
            Trouble::MissingModule,
            ("Kubernetes", "kuberneteses/prod"),
            r#"io/etcd":"""#,
        ),
        (Trouble::MissingDisk, web, r#"\"root\" does not exist"#),
        (Trouble::QuotaRefusal, db, "exceeded quota: tenant-quota"),
        (Trouble::Unschedulable, db, "Insufficient memory"),
        (Trouble::Crashing, db, "CrashLoopBackOff"),
        (Trouble::ImagePull, db, "ImagePullBackOff"),
        (
            Trouble::UnboundVolume,
            ("VMDisk", "vmdisks/root"),
            "ProvisioningFailed",
        ),
        (Trouble::NoAddress, db, r#"ipaddresses":"0""#),
        (
            Trouble::FewerInstances,
            db,
            r#""availableReplicas":1,"observedReplicas":3,"operational":true"#,
        ),
        (
            Trouble::Stopped,
            web,
            r#""observedReplicas":0,"operational":false"#,
        ),
    ] {
        let (sim, name) = (platform(), path.split_once('/').unwrap().1);
        assert!(
            !symptoms(&sim, path).await.contains(symptom),
            "before {trouble:?}"
        );
        sim.set_trouble(kind, NAMESPACE, name, trouble).unwrap();
        pass(65 * 60_000).await;
        assert!(
            symptoms(&sim, path).await.contains(symptom),
            "in {trouble:?}"
        );
        sim.clear_trouble(kind, NAMESPACE, name).unwrap();
        pass(1000).await;
        sim.drop_events();
        assert!(
            !symptoms(&sim, path).await.contains(symptom),
            "after {trouble:?}"
        );
        let application = sim.client().get(&format!("{APPS}/{path}")).await.body;
        for kind in ["Ready", "WorkloadsReady"] {
            assert_eq!(
                condition(&application, kind)["status"],
                "True",
                "{kind} after {trouble:?}"
            );
        }
    }
    let misplaced = platform().set_trouble("VMDisk", NAMESPACE, "root", Trouble::Crashing);
    assert!(matches!(misplaced, Err(Error::Refused(_))));
}

async fn switch(client: &kube::Client, action: &str) -> u16 {
    let path = format!("/apis/subresources.kubevirt.io/{MACHINE}/{action}");
    client.put(&path, Value::Null).await.code
}

#[tokio::test(start_paused = true)]
async fn power_follows_the_run_strategy() {
    for (strategy, codes) in [
        ("Always", [409, 202, 202, 409, 202]),
        ("Halted", [202, 202, 202, 409, 202]),
        ("Manual", [202, 202, 202, 409, 202]),
        ("Once", [409, 409, 202, 409, 202]),
    ] {
        let sim = on(Release::V1_6).build();
        sim.seed(app("VMDisk", "root", json!({}))).unwrap();
        let spec = json!({"runStrategy": strategy, "disks": [{"name": "root"}]});
        sim.seed(app("VMInstance", "web", spec)).unwrap();
        let client = sim.client_as(NAMESPACE, Role::Use);
        for (action, code) in ["start", "restart", "stop", "restart", "start"]
            .into_iter()
            .zip(codes)
        {
            assert_eq!(
                switch(&client, action).await,
                code,
                "{action} under {strategy}"
            );
        }
    }
}

#[tokio::test(start_paused = true)]
async fn the_next_upgrade_boots_a_machine_that_was_stopped_through_kubevirt() {
    let sim = platform();
    let [viewer, user, admin] =
        [Role::View, Role::Use, Role::Admin].map(|it| sim.client_as(NAMESPACE, it));
    let machine = format!("/apis/kubevirt.io/{MACHINE}");
    assert_eq!(switch(&viewer, "stop").await, 403);
    assert_eq!(switch(&user, "stop").await, 202);
    assert_eq!(user.get(&machine).await.code, 403);
    let stopped = admin.get(&machine).await.body;
    assert_eq!(
        [
            &stopped["spec"]["runStrategy"],
            &stopped["status"]["printableStatus"]
        ],
        ["Halted", "Stopped"]
    );
    pass(10 * 60_000).await;
    assert_eq!(sim.is_vm_running(NAMESPACE, "web"), Some(false));

    let web = app(
        "VMInstance",
        "web",
        json!({"disks": [{"name": "root"}], "instanceType": "u1.large"}),
    );
    admin.put(&format!("{APPS}/vminstances/web"), web).await;
    pass(1000).await;
    assert_eq!(
        admin.get(&machine).await.body["status"]["printableStatus"],
        "Running"
    );
}

#[tokio::test(start_paused = true)]
async fn every_kind_installs_with_its_workloads_and_leaves_nothing_behind() {
    for &release in Release::ALL {
        let sim = on(release).build();
        let (client, catalog) = (sim.client(), sim.catalog());
        for definition in catalog.definitions() {
            let kind = definition.kind();
            let name = if definition.prefix().is_empty() {
                kind.to_lowercase()
            } else {
                "x".to_owned()
            };
            sim.seed(app(kind, &name, json!({}))).unwrap();
            let path = format!("{APPS}/{}/{name}", definition.plural());
            let application = client.get(&path).await.body;
            assert_ne!(
                condition(&application, "WorkloadsReady")["status"],
                "False",
                "{kind}"
            );
            client.delete(&path).await;
            pass(1000).await;
        }
        for path in [
            PODS,
            &format!("{OBSERVED}/workloads"),
            &format!("{OBSERVED}/workloadmonitors"),
        ] {
            assert_eq!(names(&client.get(path).await.body), [""; 0]);
        }
        let refusals = client
            .get(&format!("{EVENTS}?fieldSelector=reason%3DUninstallFailed"))
            .await;
        assert_eq!(names(&refusals.body), [""; 0]);
        assert_eq!(sim.applications(), [""; 0]);
    }
}

#[tokio::test]
async fn a_definition_has_a_dashboard() {
    let client = on(Release::V1_6).build().client_as(NAMESPACE, Role::View);
    let served = client
        .get("/apis/cozystack.io/v1alpha1/applicationdefinitions/vmdisk")
        .await;
    let definition = cozystack::Definition::from_manifest(&served.body).unwrap();
    let dashboard = definition.dashboard().unwrap();
    assert_eq!(
        [&dashboard.title, &dashboard.category].map(Option::as_deref),
        [Some("VM Disk"), Some("IaaS")]
    );
    assert!(dashboard.field_order.contains(&"storage".parse().unwrap()));
}
