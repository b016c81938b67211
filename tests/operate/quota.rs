use cozystack::{
    Application, DynamicApp, Quantity,
    client::{Error, sync::Inventory},
    kinds::{Postgres, Tenant},
    sim::{NAMESPACE, Role},
    validate::{AllocationRatios, Findings, Footprint},
};
use serde_json::{Value, json};

use crate::platform::{MINUTE, Platform, settle};

/// A Postgres of one instance with this many CPUs.
fn database(name: &str, cpu: u32) -> Postgres {
    let spec = json!({"replicas": 1, "resources": {"cpu": cpu, "memory": "1Gi"}});
    Postgres::new(name).with_spec(serde_json::from_value(spec).unwrap())
}

fn with_four_cpus() -> Platform {
    let platform = Platform::new();
    platform
        .sim
        .set_quota(NAMESPACE, json!({"cpu": 4}))
        .unwrap();
    platform
}

fn seed_quota(platform: &Platform, name: &str, hard: Value, used: Value) {
    let quota = json!({
        "apiVersion": "v1", "kind": "ResourceQuota", "metadata": {"name": name},
        "spec": {"hard": hard}, "status": {"hard": hard, "used": used},
    });
    platform.sim.seed(quota).unwrap();
}

fn quota_rules(findings: &Findings) -> Vec<&str> {
    let rules = findings.iter().map(|finding| finding.rule.as_str());
    rules.filter(|rule| rule.starts_with("quota.")).collect()
}

#[tokio::test(start_paused = true)]
async fn headroom_is_the_least_over_all_quotas_and_use_is_not_added_up() {
    let platform = Platform::new();
    let acme = platform.customer("view").namespace(NAMESPACE);
    assert_eq!(acme.quota().await.unwrap().to_string(), "no quota");

    let used = json!({"limits.cpu": "3", "limits.memory": "3584Mi", "pods": "12"});
    seed_quota(
        &platform,
        "a",
        json!({"limits.cpu": "8", "limits.memory": "4294967296"}),
        used.clone(),
    );
    seed_quota(
        &platform,
        "b",
        json!({"limits.cpu": "5", "limits.memory": "6Gi", "pods": "10"}),
        used,
    );
    let quota = acme.quota().await.unwrap();
    assert_eq!(quota.headroom("limits.cpu"), Some(&Quantity::from(2)));
    assert_eq!(quota.headroom("requests.storage"), None);
    assert_eq!(
        quota.to_string(),
        "limits.cpu: 2 of 5 left (b)\nlimits.memory: 512Mi of 4Gi left (a)\npods: 0 of 10 left (b)"
    );

    let footprint = Footprint::of(&platform.sim.catalog(), &database("db", 3)).unwrap();
    let exceeded = json!(quota.check(&footprint).unwrap_err());
    let short = |position: usize| {
        let shortfall = &exceeded["shortfalls"][position];
        let amount = Quantity::from_json(&shortfall["short"]).unwrap();
        format!("{} {amount}", shortfall["resource"].as_str().unwrap())
    };
    assert_eq!(
        [0, 1, 2].map(short),
        ["limits.cpu 1", "limits.memory 512Mi", "pods 1"]
    );
}

#[tokio::test(start_paused = true)]
async fn another_tenants_quota_is_closed() {
    let platform = Platform::with(|sim| sim.namespace("tenant-other"));
    let other = platform.customer("admin").namespace("tenant-other");
    assert!(matches!(other.quota().await, Err(Error::Forbidden { .. })));
    assert!(matches!(other.usage().await, Err(Error::Forbidden { .. })));
}

#[tokio::test(start_paused = true)]
async fn the_platforms_ratios_come_from_the_quota() {
    let platform = Platform::new();
    let hard = json!({"limits.cpu": "4", "requests.cpu": "200m"});
    seed_quota(&platform, "tenant-quota", hard, json!({}));
    let acme = platform.tenant(Role::Admin);
    let quota = acme.quota().await.unwrap();
    assert_eq!(quota.ratios(), AllocationRatios::new(20.0, 1.0));

    // By the default ratio it would request 300m.
    let footprint = Footprint::of(&platform.sim.catalog(), &database("db", 3)).unwrap();
    quota.check(&footprint).unwrap();
    let preview = acme.apps().preview(&database("db", 3)).await.unwrap();
    assert_eq!(quota_rules(&preview.findings), [""; 0]);
}

#[tokio::test(start_paused = true)]
async fn a_write_past_the_hard_limit_is_refused_and_one_past_the_headroom_is_warned_of() {
    let platform = with_four_cpus();
    let databases = platform
        .customer("admin")
        .namespace(NAMESPACE)
        .apps::<Postgres>();
    let Err(Error::Invalid { findings, .. }) = databases.apply(&database("huge", 160)).await else {
        panic!("it was accepted");
    };
    assert_eq!(quota_rules(&findings), ["quota.hard-limit"]);
    assert!(
        findings.to_string().contains("limits.cpu is 156 short"),
        "{findings}"
    );
    assert_eq!(platform.sim.writes().len(), 0);

    let first = databases.apply(&database("first", 3)).await.unwrap();
    assert_eq!(quota_rules(&first.preview.findings), [""; 0]);
    settle().await;
    let second = databases
        .apply(&database("second", 2))
        .await
        .unwrap()
        .preview
        .findings;
    assert_eq!(quota_rules(&second), ["quota.headroom"]);
    assert!(
        second.to_string().contains("limits.cpu is 1 short"),
        "{second}"
    );

    // Growth counts, and not the whole size, until that alone passes the limit.
    for (cpu, rules) in [(4, &[][..]), (5, &["quota.hard-limit"][..])] {
        let preview = databases.preview(&database("first", cpu)).await.unwrap();
        assert_eq!(quota_rules(&preview.findings), rules);
    }
}

#[tokio::test(start_paused = true)]
async fn shrinking_is_never_refused_and_no_growth_reads_no_quota() {
    let platform = Platform::new();
    let databases = platform.tenant(Role::Admin).apps::<Postgres>();
    databases.apply(&database("db", 16)).await.unwrap();
    databases.wait_ready("db", MINUTE).await.unwrap();
    platform
        .sim
        .set_quota(NAMESPACE, json!({"cpu": 4}))
        .unwrap();
    platform.sim.clear_requests();
    for app in [
        database("db", 16),
        database("db", 16).with_label("team", "a"),
        database("db", 8),
    ] {
        let applied = databases.apply(&app).await.unwrap();
        assert_eq!(quota_rules(&applied.preview.findings), [""; 0]);
    }
    assert_eq!(platform.requests_for("resourcequotas"), 0);
}

#[tokio::test(start_paused = true)]
async fn a_share_that_others_can_free_gives_only_a_warning_and_the_rule_can_be_allowed() {
    let platform = Platform::new();
    seed_quota(
        &platform,
        "tenant-quota-allocated",
        json!({"limits.cpu": "1"}),
        json!({}),
    );
    let databases = platform.tenant(Role::Admin).apps::<Postgres>();
    let preview = databases.preview(&database("db", 2)).await.unwrap();
    assert_eq!(quota_rules(&preview.findings), ["quota.headroom"]);

    let platform = with_four_cpus();
    let cozy = platform
        .cozy(Role::Admin)
        .with_validator(|rules| rules.allow("quota.hard-limit"));
    cozy.namespace(NAMESPACE)
        .apps()
        .apply(&database("db", 160))
        .await
        .unwrap();
}

#[tokio::test(start_paused = true)]
async fn a_sync_adds_up_its_growth() {
    let platform = with_four_cpus();
    let syncer = platform
        .cozy(Role::SuperAdmin)
        .sync(Inventory::labels(NAMESPACE, "shop"));
    let set = |cpus: &[u32]| -> Vec<DynamicApp> {
        let app = |(n, cpu): (usize, &u32)| database(&format!("db{n}"), *cpu).to_dynamic();
        cpus.iter().enumerate().map(app).collect()
    };
    let plan = syncer.plan(&set(&[2, 2])).await.unwrap().to_string();
    assert!(!plan.contains("quota."), "{plan}");
    let reads_for_two = platform.requests_for("resourcequotas");
    platform.sim.clear_requests();
    let plan = syncer.plan(&set(&[2, 3, 1])).await.unwrap();
    assert!(!plan.blockers().is_empty());
    let plan = plan.to_string();
    assert!(
        plan.contains("for the 3 applications that grow in this namespace, limits.cpu is 2 short"),
        "{plan}"
    );
    assert_eq!(platform.requests_for("resourcequotas"), reads_for_two);
}

#[tokio::test(start_paused = true)]
async fn a_sync_counts_with_the_quota_that_it_gives_a_tenant() {
    let platform = Platform::new();
    let syncer = platform
        .cozy(Role::SuperAdmin)
        .sync(Inventory::labels(NAMESPACE, "shop"));
    let set = |quota: u32| {
        let mut tenant = Tenant::new("dev");
        tenant.spec.resource_quotas.insert("cpu", quota);
        vec![
            tenant.to_dynamic(),
            database("db", 6)
                .to_dynamic()
                .with_namespace("tenant-acme-dev"),
        ]
    };
    let plan = syncer.plan(&set(4)).await.unwrap().to_string();
    assert!(plan.contains("limits.cpu is 2 short"), "{plan}");

    platform
        .install("Tenant", "dev", json!({"resourceQuotas": {"cpu": 4}}))
        .await;
    let plan = syncer.plan(&set(8)).await.unwrap().to_string();
    assert!(!plan.contains("limits.cpu"), "{plan}");
}
