//! What the caller wrote is what is stored.

use cozystack::{
    Application, DynamicApp, Release, catalog,
    client::Action,
    kinds::{Kubernetes, KubernetesNodes, Postgres, RabbitMQ, Redis},
};
use serde_json::json;

use crate::fixture::{object, platforms, replicas};

#[tokio::test(start_paused = true)]
async fn labelling_pins_no_default() {
    for platform in platforms(Release::V1_6) {
        platform.seed("RabbitMQ", "mq", json!({}));
        let label = |mq: &mut RabbitMQ| {
            mq.metadata
                .labels
                .get_or_insert_default()
                .insert("team".into(), "a".into());
            Ok(())
        };
        let applied = platform.apps().modify("mq", label).await.unwrap();
        assert_eq!(applied.live.label("team"), Some("a"));
        platform
            .sim
            .set_default("RabbitMQ", "resourcesPreset", "t1.large")
            .unwrap();
        assert_eq!(
            platform.runs("RabbitMQ", "mq")["resourcesPreset"],
            "t1.large"
        );
    }
}

#[tokio::test(start_paused = true)]
async fn a_removed_user_leaves_the_stored_spec() {
    for platform in platforms(Release::V1_6) {
        let mut database = Postgres::new("db");
        database.spec.users.edit().edit("ann");
        database.spec.users.edit().edit("bob");
        platform.apps().apply(&database).await.unwrap();
        database.spec.users.edit().remove("bob");
        platform.apps().apply(&database).await.unwrap();
        assert_eq!(
            platform.stored("Postgres", "db")["users"],
            json!({"ann": {}})
        );
    }
}

#[tokio::test(start_paused = true)]
async fn a_pin_survives_modify_and_goes_when_unset() {
    for platform in platforms(Release::V1_6) {
        let caches = platform.ready_cache().await;
        let mut cache = Redis::new("cache");
        cache.spec.size.set("1Gi");
        let pinned = caches.apply(&cache).await.unwrap().preview;
        assert_eq!(
            pinned.to_string(),
            "update Redis tenant-acme/cache\n! stops following its default: spec.size"
        );

        platform
            .other_process()
            .apps()
            .modify("cache", replicas(3))
            .await
            .unwrap();
        assert_eq!(platform.stored("Redis", "cache")["size"], "1Gi");

        cache.spec.size.unset();
        cache.spec.replicas.set(3);
        let unpinned = caches.apply(&cache).await.unwrap().preview.unpinned;
        assert_eq!(unpinned, ["spec.size".parse().unwrap()]);
        assert_eq!(
            platform.stored("Redis", "cache"),
            json!({"replicas": 3, "version": "v8"})
        );
    }
}

#[tokio::test(start_paused = true)]
async fn a_pin_whose_default_moves_is_no_reason_to_write() {
    for platform in platforms(Release::V1_6) {
        let mut cache = Redis::new("cache");
        cache.spec.replicas.set(2);
        platform.apps().apply(&cache).await.unwrap();
        platform.sim.set_default("Redis", "replicas", 5).unwrap();
        assert_eq!(
            platform.apps().apply(&cache).await.unwrap().action(),
            Action::Unchanged
        );
    }
}

#[tokio::test(start_paused = true)]
async fn an_imported_pool_keeps_its_override_and_pins_no_talos_version() {
    for platform in platforms(Release::V1_7) {
        let talos = json!({"installerRepository": "mirror.example/installer"});
        platform.seed("Kubernetes", "prod", json!({}));
        platform.seed(
            "KubernetesNodes",
            "prod-a",
            json!({"cluster": "prod", "talos": talos}),
        );
        let pools = platform.apps::<KubernetesNodes>();
        let live = pools.get("prod-a").await.unwrap();
        let pool = live
            .import(&platform.cozy.catalog().await.unwrap())
            .unwrap();
        assert_eq!(
            pools.apply(&pool).await.unwrap().action(),
            Action::Unchanged
        );
        assert_eq!(
            pools.forcing_rewrite().apply(&pool).await.unwrap().action(),
            Action::Update
        );
        assert_eq!(platform.stored("KubernetesNodes", "prod-a")["talos"], talos);
    }
}

#[tokio::test(start_paused = true)]
async fn resizing_anothers_postgres_keeps_its_version() {
    for platform in platforms(Release::V1_6) {
        platform.seed("Postgres", "db", json!({}));
        let before = platform.runs("Postgres", "db")["version"].clone();
        let resize = |database: &mut Postgres| {
            database.spec.size.set("50Gi");
            Ok(())
        };
        platform.apps().modify("db", resize).await.unwrap();
        platform
            .sim
            .set_default("Postgres", "version", "v13")
            .unwrap();
        assert_ne!(before, "v13");
        assert_eq!(platform.runs("Postgres", "db")["version"], before);
    }
}

#[tokio::test(start_paused = true)]
async fn a_cluster_that_still_stores_node_groups_can_be_modified() {
    for platform in platforms(Release::V1_6) {
        let groups = json!({"md0": {"maxReplicas": 3}});
        platform.seed("Kubernetes", "prod", json!({"nodeGroups": groups}));
        platform.apps::<Kubernetes>().get("prod").await.unwrap();
        platform.sim.set_catalog(catalog::builtin(Release::V1_7));
        let edit = |cluster: &mut Kubernetes| {
            cluster.spec.control_plane.edit().replicas.set(3);
            Ok(())
        };
        let applied = platform.apps().modify("prod", edit).await.unwrap();
        assert!(
            applied
                .preview
                .findings
                .warnings()
                .any(|each| each.path.to_string() == "spec.nodeGroups")
        );
        let stored = platform.stored("Kubernetes", "prod");
        assert_eq!(
            (&stored["nodeGroups"], &stored["controlPlane"]["replicas"]),
            (&groups, &json!(3))
        );
    }
}

#[tokio::test(start_paused = true)]
async fn other_tools_labels_stay_and_ours_follow_the_configuration() {
    for platform in platforms(Release::V1_7) {
        let mut theirs = object("Redis", "cache", json!({}));
        theirs["metadata"]["labels"] = json!({"flux": "yes"});
        theirs["metadata"]["annotations"] = json!({"note": "theirs"});
        platform.sim.seed(theirs).unwrap();
        let caches = platform.apps::<Redis>();
        let ours = Redis::new("cache")
            .with_label("team", "a")
            .with_annotation("mine", "x");
        caches.apply(&ours).await.unwrap();
        caches.modify("cache", replicas(3)).await.unwrap();

        let live = caches.apply(&Redis::new("cache")).await.unwrap().live;
        assert_eq!(
            (live.label("flux"), live.label("team")),
            (Some("yes"), None)
        );
        assert_eq!(
            (live.annotation("note"), live.annotation("mine")),
            (Some("theirs"), None)
        );

        let clear = |cache: &mut Redis| {
            cache.metadata.labels = None;
            Ok(())
        };
        assert_eq!(
            caches
                .modify("cache", clear)
                .await
                .unwrap()
                .live
                .label("flux"),
            None
        );
    }
}

#[tokio::test(start_paused = true)]
async fn only_a_forced_rewrite_drops_the_pins_that_others_left() {
    for platform in platforms(Release::V1_6) {
        platform.seed("Redis", "cache", json!({"replicas": 2}));
        let (caches, cache) = (platform.apps(), Redis::new("cache"));
        caches.apply(&cache).await.unwrap();
        assert_eq!(platform.sim.writes().len(), 0);
        caches.forcing_rewrite().apply(&cache).await.unwrap();
        assert_eq!(platform.stored("Redis", "cache"), json!({"version": "v8"}));
    }
}

#[tokio::test(start_paused = true)]
async fn a_preview_writes_nothing_and_tells_what_rolls_and_what_is_dropped() {
    for platform in platforms(Release::V1_7) {
        platform.seed("Kubernetes", "prod", json!({}));
        let talos = json!({"installerRepository": "mirror.example/installer"});
        platform.seed(
            "KubernetesNodes",
            "prod-a",
            json!({"cluster": "prod", "talos": talos}),
        );
        let mut pool = KubernetesNodes::pool("prod", "a").unwrap();
        pool.spec.disk_size.set("99Gi");
        let preview = platform.apps().preview(&pool).await.unwrap().to_string();
        for line in [
            "\n+  diskSize: 99Gi",
            "! rolls workers: spec.diskSize",
            "! drops an override: spec.talos.installerRepository",
        ] {
            assert!(preview.contains(line), "{line} is not in {preview}");
        }
        assert_eq!(platform.sim.writes().len(), 0);
    }
}

#[tokio::test(start_paused = true)]
async fn a_changed_password_shows_as_a_change_and_nowhere_in_clear() {
    for platform in platforms(Release::V1_6) {
        let databases = platform.tenant().apps_of_kind("Postgres");
        let with = |password| {
            DynamicApp::new("Postgres", "db")
                .with_spec(json!({"users": {"ann": {"password": password}}}))
        };
        let created = databases.apply(&with("hunter-one")).await.unwrap();
        let updated = databases.apply(&with("hunter-two")).await.unwrap();
        assert!(
            updated
                .preview
                .diff
                .contains("+      password: (sensitive, changed)"),
            "{}",
            updated.preview.diff
        );
        let annotations = &updated.live.metadata().annotations;
        for applied in [&created, &updated] {
            let shown = format!(
                "{applied:?} {} {} {annotations:?}",
                applied.preview,
                json!(applied.preview)
            );
            assert!(!shown.contains("hunter"), "{shown}");
        }
    }
}
