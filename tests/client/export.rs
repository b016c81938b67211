use cozystack::{
    Application, DynamicApp, Release,
    client::{Action, Secrets},
    kinds::Tenant,
    validate::Manifests,
};
use serde_json::json;

use crate::fixture::{MINUTE, object, platforms};

#[tokio::test(start_paused = true)]
async fn an_export_is_clean_and_has_secrets_only_when_asked() {
    for platform in platforms(Release::V1_6) {
        let mut database = object(
            "Postgres",
            "db",
            json!({"replicas": 2, "users": {"ann": {"password": "hunter-two"}}}),
        );
        database["metadata"]["annotations"] = json!({
            "kubectl.kubernetes.io/last-applied-configuration": "hunter-two",
            "config.k8s.io/owning-inventory": "mine",
        });
        platform.sim.seed(database).unwrap();

        let export = platform.tenant().export(Secrets::LeaveOut).await.unwrap();
        let mut expected = object(
            "Postgres",
            "db",
            json!({"users": {"ann": {}}, "version": "v18"}),
        );
        expected["metadata"]["namespace"] = "tenant-acme".into();
        assert_eq!(
            Vec::from_iter(export.applications.iter().map(Application::to_json)),
            [expected]
        );
        assert_eq!(export.left_out[0].1.to_string(), "spec.users.ann.password");

        let whole = platform.tenant().export(Secrets::Include).await.unwrap();
        assert!(
            whole.to_yaml().contains("password: hunter-two")
                && !format!("{whole:?}").contains("hunter")
        );
        assert_eq!(
            platform
                .apps_of(&whole.applications[0])
                .apply(&whole.applications[0])
                .await
                .unwrap()
                .action(),
            Action::Unchanged
        );
    }
}

#[tokio::test(start_paused = true)]
async fn a_tenants_own_modules_are_not_exported() {
    for platform in platforms(Release::V1_6) {
        let mut dev = Tenant::new("dev");
        dev.spec.etcd.set(true);
        platform.apps().create(&dev).await.unwrap();
        platform
            .apps::<Tenant>()
            .wait_ready("dev", MINUTE)
            .await
            .unwrap();
        let inner = platform.cozy.namespace("tenant-acme-dev");
        assert!(
            inner
                .list_all()
                .await
                .unwrap()
                .iter()
                .any(|live| live.kind() == "Etcd")
        );
        assert_eq!(
            inner.export(Secrets::Include).await.unwrap().applications,
            Vec::<DynamicApp>::new()
        );
    }
}

#[tokio::test(start_paused = true)]
async fn the_yaml_reads_back_as_kubectl_would_read_it() {
    let texts = [
        "on",
        "No",
        "y",
        "~",
        "null",
        "010",
        "0o17",
        "0x1f",
        "0b1",
        "1e3",
        "1_000",
        "1:30",
        ".inf",
        ".5",
        "+1",
        "2026-01-01",
        "<<",
        "=",
        "",
        " a",
        "a ",
        "a #b",
        "a: b",
        "- a",
        "*a",
        "a\nb",
        "a\n",
        "\n a",
        "a\r\nb",
        "a\tb",
        "\u{1b}[0m",
        "\u{85}",
        "\u{2028}",
        "\u{feff}",
        "---",
    ];
    let values: serde_json::Map<_, _> = texts
        .iter()
        .map(|text| (text.to_string(), json!(text)))
        .collect();
    let platform = platforms(Release::V1_6).remove(0);
    platform.seed(
        "Redis",
        "cache",
        json!({"free": values, "numbers": [1.5, 1e30, -0.25]}),
    );
    let export = platform.tenant().export(Secrets::Include).await.unwrap();
    let yaml = export.to_yaml();
    let read = Manifests::from_text("export.yaml", &yaml).applications();
    assert_eq!(read.unwrap()[0].spec, export.applications[0].spec, "{yaml}");
}

#[tokio::test(start_paused = true)]
async fn a_module_is_told_by_who_provides_it_and_not_by_its_labels() {
    for platform in platforms(Release::V1_6) {
        platform.seed("Tenant", "dev", json!({"ingress": true}));
        let inner = platform.cozy.namespace("tenant-acme-dev");
        let resize = |ingress: &mut DynamicApp| {
            ingress.spec["replicas"] = 5.into();
            Ok(())
        };
        inner
            .apps_of_kind("Ingress")
            .modify("ingress", resize)
            .await
            .unwrap();
        let mut standalone = object("Etcd", "etcd", json!({}));
        standalone["metadata"]["namespace"] = inner.name().into();
        platform.sim.seed(standalone).unwrap();
        let exported = inner.export(Secrets::Include).await.unwrap().applications;
        assert_eq!(
            Vec::from_iter(exported.iter().map(Application::kind)),
            ["Etcd"]
        );
    }
}
