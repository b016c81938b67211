use cozystack::validate::{AllocationRatios, Footprint, FootprintError, Resources};
use serde_json::{Value, json};

use crate::{app, platform};

fn of(version: &str, kind: &str, spec: Value) -> Result<Footprint, FootprintError> {
    Footprint::of(&platform(version), &app(kind, spec))
}

fn total(version: &str, kind: &str, spec: Value) -> String {
    of(version, kind, spec).unwrap().total().to_string()
}

#[test]
fn it_displays_each_part_and_the_totals() {
    let spec = json!({"resources": {"cpu": "333m"}, "storageClass": "local", "external": true});
    let shown = of("1.6", "NATS", spec).unwrap().to_string();
    assert_eq!(
        shown.lines().take(4).collect::<Vec<_>>(),
        [
            "servers: 2 × CPU 333m (34m requested), memory 128Mi, storage 10Gi (local), containers without limits: 2",
            "tool pod: 1 × no limits",
            "external address: 1 × 1 load balancer",
            "total: CPU 666m (68m requested), memory 256Mi, storage 20Gi (local), 1 load balancer",
        ]
    );
    assert!(shown.contains("\nnot counted: hooks"));
}

#[test]
fn a_pool_has_a_least_and_a_most() {
    let spec = json!({"minReplicas": 1, "maxReplicas": 4, "instanceType": "u1.large"});
    let pool = of("1.7", "KubernetesNodes", spec).unwrap();
    let (least, most) = (pool.total(), pool.at_max_replicas());
    assert_eq!((least.cpu_limit_milli, most.cpu_limit_milli), (2000, 8000));
    assert_eq!(
        (most.memory_limit_bytes, most.pods, most.volumes),
        (32 << 30, 4, 4)
    );
}

#[test]
fn a_guest_is_sized_by_its_resources_if_they_are_whole() {
    let sized = json!({"instanceType": "", "resources": {"cpu": 2, "sockets": 3, "memory": "5Gi"}});
    assert_eq!(
        total("1.6", "VMInstance", sized),
        "CPU 6 (600m requested), memory 5Gi"
    );
    let partly = json!({"resources": {"cpu": 2}});
    assert_eq!(
        total("1.6", "VMInstance", partly),
        "CPU 1 (100m requested), memory 4Gi"
    );
}

#[test]
fn parts_follow_the_version() {
    let counts = |version, kind, spec| -> Vec<_> {
        let footprint = of(version, kind, spec).unwrap();
        footprint
            .parts()
            .iter()
            .map(|part| format!("{} {}", part.max_count, part.name))
            .collect()
    };
    let single = json!({"replicas": 1});
    assert_eq!(
        counts("1.7.0", "Redis", single.clone()),
        ["1 servers", "3 sentinels"]
    );
    assert_eq!(
        counts("1.7.1", "Redis", single.clone()),
        ["1 servers", "1 sentinels"]
    );
    assert_eq!(counts("1.7", "Redis", single), ["1 servers", "3 sentinels"]);
    assert_eq!(
        counts("1.7", "Kafka", json!({})),
        ["3 brokers", "3 controllers", "1 entity operator"]
    );
    assert!(counts("1.6", "Kubernetes", json!({})).contains(&"10 workers md0".to_owned()));
    assert_eq!(
        counts("1.7", "Kubernetes", json!({"nodeGroups": {"a": {}}})).len(),
        4
    );
    let scaled = json!({"autoscaling": {"enabled": true}});
    assert_eq!(counts("1.6", "Postgres", scaled.clone()), ["2 instances"]);
    assert_eq!(counts("1.7", "Postgres", scaled), ["6 instances"]);
    let zones = json!({"topology": "MultiZone", "volume": {"zones": {"a": {"replicas": 5, "pools": {"b": {}}}}}});
    assert!(
        counts("1.6", "SeaweedFS", zones).ends_with(&["5 zone a".into(), "5 zone pool a b".into()])
    );
}

#[test]
fn the_ratios_give_the_requests() {
    let (catalog, orders) = (platform("1.7"), app("Postgres", json!({"replicas": 1})));
    let with =
        |cpu, memory| Footprint::with_ratios(&catalog, &orders, AllocationRatios::new(cpu, memory));
    let footprint = with(3.0, 1.5).unwrap();
    let total = footprint.total();
    assert_eq!(
        (total.cpu_request_milli, total.memory_request_bytes),
        (167, 178_956_970)
    );
    for bad in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert_eq!(with(bad, 1.0), Err(FootprintError::Ratios));
    }
}

#[test]
fn what_cannot_be_told_is_an_error_and_never_zero() {
    for kind in ["FoundationDB", "Monitoring", "Tenant", "Minecraft"] {
        let error = of("1.7", kind, json!({})).unwrap_err();
        assert!(
            matches!(error, FootprintError::Undecidable { .. }),
            "{error}"
        );
    }
    for (kind, spec, field) in [
        ("Postgres", json!({"size": "big"}), "spec.size"),
        ("Postgres", json!({"size": null}), "spec.size"),
        ("Postgres", json!({"replicas": -1}), "spec.replicas"),
        ("Postgres", json!({"replicas": null}), "spec.replicas"),
        (
            "Postgres",
            json!({"resources": {"cpu": "-1"}}),
            "spec.resources.cpu",
        ),
        (
            "Postgres",
            json!({"resourcesPreset": "huge"}),
            "spec.resourcesPreset",
        ),
        ("Postgres", json!({"size": "7Ei"}), "spec"),
        (
            "VMInstance",
            json!({"instanceType": "mine"}),
            "spec.instanceType",
        ),
    ] {
        let error = of("1.7", kind, spec).unwrap_err().to_string();
        assert!(error.starts_with(&format!("{field}: ")), "{error}");
    }
    assert!(of("1.7", "Info", json!({})).unwrap().total().is_zero());
}

#[test]
fn a_difference_has_signs() {
    let [old, new] = [
        json!({"external": true}),
        json!({"replicas": 3, "size": "5Gi"}),
    ]
    .map(|spec| of("1.7", "Postgres", spec).unwrap());
    let growth = new.total() - old.total();
    assert_eq!(
        format!("{growth:+}"),
        "CPU +500m (+50m requested), memory +256Mi, storage -5Gi, -1 load balancer"
    );
    assert_eq!(
        &[old.total(), &growth].into_iter().sum::<Resources>(),
        new.total()
    );
    assert!((&growth - &growth).is_zero());
}
