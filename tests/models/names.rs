use cozystack::{
    Release,
    kinds::KubernetesNodes,
    names::{NameError, PoolName, check_name, subnet_id, tenant_namespace, vpc_id},
};

use crate::typed::definition;

#[test]
fn each_kind_has_its_length_limit() {
    for (release, kind, limit) in [
        (Release::V1_6, "Redis", 47),
        (Release::V1_6, "KubernetesNodes", 36),
        (Release::V1_6, "Kubernetes", 42),
        (Release::V1_7, "Kubernetes", 32),
        (Release::V1_7, "Etcd", 53),
    ] {
        let definition = definition(release, kind);
        assert_eq!(
            check_name(&definition, &"a".repeat(limit)),
            Ok(()),
            "{kind}"
        );
        let error = check_name(&definition, &"a".repeat(limit + 1)).unwrap_err();
        assert!(
            error
                .to_string()
                .ends_with(&format!("shorten it to {limit}")),
            "{error}"
        );
    }
}

#[test]
fn a_name_is_a_dns_label_that_begins_with_a_letter() {
    let redis = definition(Release::V1_7, "Redis");
    assert_eq!(check_name(&redis, "a--1"), Ok(()));
    for name in ["", "1a", "-a", "a-", "A", "a.b", "a_b", "é", "a\n"] {
        assert_eq!(
            check_name(&redis, name),
            Err(NameError::Format(name.into()))
        );
    }
}

#[test]
fn the_cluster_decides_where_a_pools_name_splits() {
    let parts = |cluster| {
        PoolName::split("prod-eu-gpu", cluster)
            .map(|name| format!("{} {}", name.cluster(), name.pool()))
    };
    assert_eq!(parts("prod").unwrap(), "prod eu-gpu");
    assert_eq!(parts("prod-eu").unwrap(), "prod-eu gpu");
    assert_eq!(parts(""), Err(NameError::NoCluster));
    for cluster in ["pro", "dev", "prod-eu-gpu"] {
        assert!(
            matches!(parts(cluster), Err(NameError::NotInCluster { .. })),
            "{cluster}"
        );
    }
}

#[test]
fn a_pool_is_built_with_its_cluster_and_checked_against_it() {
    let mut pool = KubernetesNodes::pool("prod", "gpu").unwrap();
    assert_eq!(pool.pool_name().unwrap().as_str(), "prod-gpu");
    pool.spec.cluster.set("dev");
    assert!(
        pool.pool_name()
            .unwrap_err()
            .to_string()
            .contains("\"dev-<pool>\"")
    );
    assert!(matches!(
        KubernetesNodes::pool("prod", ""),
        Err(NameError::Format(_))
    ));
    assert!(matches!(
        KubernetesNodes::pool("prod", &"a".repeat(32)),
        Err(NameError::TooLong { .. })
    ));
}

#[test]
fn a_tenants_namespace_grows_with_its_depth() {
    assert_eq!(
        tenant_namespace("tenant-root", "acme").unwrap(),
        "tenant-acme"
    );
    assert_eq!(
        tenant_namespace("tenant-acme", "a-b"),
        Err(NameError::TenantFormat("a-b".into()))
    );
    let parent = format!("tenant-{}", "a".repeat(40));
    assert_eq!(
        tenant_namespace(&parent, &"b".repeat(15)).unwrap().len(),
        63
    );
    assert!(matches!(
        tenant_namespace(&parent, &"b".repeat(16)),
        Err(NameError::NamespaceTooLong(_))
    ));
}

#[test]
fn network_ids_are_those_that_the_chart_renders() {
    assert_eq!(vpc_id("tenant-foo", "net"), "vpc-2004ce");
    assert_eq!(subnet_id("tenant-foo", "net", "a"), "subnet-5594b312");
}
