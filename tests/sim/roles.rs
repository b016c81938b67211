//! What each tenant role may do.

use cozystack::{
    Release,
    sim::{NAMESPACE, Role},
};
use serde_json::json;

use crate::wire::{APPS, REDISES, Wire, app, names, on, pass};

const CORE: &str = "/apis/core.cozystack.io/v1alpha1";

#[tokio::test]
async fn each_role_adds_rights_and_reviews_agree() {
    for (role, rights) in [
        (Role::View, 1),
        (Role::Use, 2),
        (Role::Admin, 3),
        (Role::SuperAdmin, 4),
    ] {
        let client = on(Release::V1_7).build().client_as(NAMESPACE, role);
        let ladder = [
            ("list", "apps.cozystack.io", "redises"),
            ("list", "core.cozystack.io", "tenantsecrets"),
            ("create", "apps.cozystack.io", "redises"),
            ("create", "apps.cozystack.io", "tenants"),
            ("create", "core.cozystack.io", "tenantsecrets"),
        ];
        for (rung, (verb, group, resource)) in ladder.into_iter().enumerate() {
            let path = format!("/apis/{group}/v1alpha1/namespaces/{NAMESPACE}/{resource}");
            let reply = match verb {
                "list" => client.get(&path).await,
                _ => {
                    client
                        .post(&path, json!({"metadata": {"name": "new"}}))
                        .await
                }
            };
            assert_eq!(
                reply.code != 403,
                rung < rights,
                "{role:?} {verb} {resource}"
            );
            let asked =
                json!({"namespace": NAMESPACE, "verb": verb, "group": group, "resource": resource});
            let reviews = "/apis/authorization.k8s.io/v1/selfsubjectaccessreviews";
            let review = client
                .post(reviews, json!({"spec": {"resourceAttributes": asked}}))
                .await;
            assert_eq!(review.body["status"]["allowed"], rung < rights);
        }
    }
}

#[tokio::test]
async fn rights_reach_descendants_that_exist_and_nobody_else() {
    let sim = on(Release::V1_7).namespace("tenant-other").build();
    let client = sim.client_as(NAMESPACE, Role::SuperAdmin);
    let code = async |namespace| {
        client
            .get(&REDISES.replace(NAMESPACE, namespace))
            .await
            .code
    };
    assert_eq!(code("tenant-acme-dev").await, 403);
    sim.seed(app("Tenant", "dev", json!({}))).unwrap();
    assert_eq!(code("tenant-acme-dev").await, 200);
    assert_eq!(
        [code("tenant-other").await, code("tenant-root").await],
        [403, 403]
    );
    let reached = client.get(&format!("{CORE}/tenantnamespaces")).await;
    assert_eq!(names(&reached.body), [NAMESPACE, "tenant-acme-dev"]);
    assert_eq!(
        client
            .get(&APPS.replace("namespaces/tenant-acme", "redises"))
            .await
            .code,
        403
    );
}

#[tokio::test]
async fn any_tenant_reads_definitions_openapi_and_the_version_unless_withheld() {
    let withheld = on(Release::V1_7)
        .without_definitions()
        .without_openapi()
        .without_version();
    for (builder, expected) in [(on(Release::V1_7), [200; 3]), (withheld, [403, 403, 404])] {
        let client = builder.build().client_as(NAMESPACE, Role::View);
        let paths = [
            "/apis/cozystack.io/v1alpha1/applicationdefinitions",
            "/openapi/v3/apis/apps.cozystack.io/v1alpha1",
            "/api/v1/namespaces/cozy-dashboard/configmaps/cozy-dashboard-console-config",
        ];
        for (path, code) in paths.into_iter().zip(expected) {
            assert_eq!(client.get(path).await.code, code, "{path}");
        }
    }
}

async fn get_as(client: &kube::Client, path: &str, user: &str, groups: &[&str]) -> u16 {
    let request = http::Request::get(path).header("Impersonate-User", user);
    let request = (groups.iter()).fold(request, |it, group| it.header("Impersonate-Group", *group));
    let response = client.send(request.body(Vec::new().into()).unwrap()).await;
    response.unwrap().status().as_u16()
}

#[tokio::test]
async fn an_administrator_who_impersonates_has_only_that_users_rights() {
    let sim = on(Release::V1_7).namespace("tenant-other").build();
    let secrets = format!("{CORE}/namespaces/{NAMESPACE}/tenantsecrets");
    for (user, groups, code) in [
        ("alice", &[][..], 403),
        ("alice", &["tenant-acme-view"], 403),
        ("alice", &["tenant-other-admin"], 403),
        ("alice", &["staff", "tenant-acme-use"], 200),
        ("alice", &["tenant-root-super-admin"], 200),
        ("alice", &["cozystack-cluster-admin"], 200),
        ("system:serviceaccount:tenant-acme:tenant-acme", &[], 200),
        ("system:serviceaccount:tenant-acme:default", &[], 403),
    ] {
        let impersonated = get_as(&sim.client(), &secrets, user, groups).await;
        let direct = sim
            .client_as_user(user, groups.iter().copied())
            .get(&secrets)
            .await;
        assert_eq!([impersonated, direct.code], [code; 2], "{user} {groups:?}");
    }
    let reviews = "/apis/authentication.k8s.io/v1/selfsubjectreviews";
    let review = sim.client().post(reviews, json!({})).await.body;
    assert_eq!(review["status"]["userInfo"]["groups"][0], "system:masters");
    assert!(sim.writes().is_empty());
    let tenant = sim.service_account(NAMESPACE);
    assert_eq!(tenant.get(&secrets).await.code, 200);
    assert_eq!(
        get_as(&tenant, &secrets, "alice", &["tenant-acme-use"]).await,
        403
    );
}

#[tokio::test(start_paused = true)]
async fn a_tenant_sees_its_descendants_come_and_go_and_only_an_administrator_sees_all() {
    let sim = on(Release::V1_7).build();
    let (operator, tenant) = (sim.client(), sim.client_as(NAMESPACE, Role::View));
    let everywhere = APPS.replace(
        "namespaces/tenant-acme",
        "tenants?watch=true&resourceVersion=999",
    );
    assert_eq!(tenant.get(&everywhere).await.code, 403);
    let namespaces = tenant
        .events(&format!("{CORE}/tenantnamespaces?watch=true"))
        .await;
    let all = operator.events(&everywhere).await;
    for parent in [NAMESPACE, "tenant-root"] {
        let tenants = format!("{APPS}/tenants").replace(NAMESPACE, parent);
        operator
            .post(&tenants, app("Tenant", "dev", json!({})))
            .await;
        pass(1000).await;
        operator.delete(&format!("{tenants}/dev")).await;
        pass(1000).await;
    }
    sim.cut_watches();
    assert_eq!(
        namespaces.summary().await,
        [
            "ADDED tenant-acme",
            "BOOKMARK -",
            "ADDED tenant-acme-dev",
            "DELETED tenant-acme-dev"
        ]
    );
    assert_eq!(
        all.summary()
            .await
            .iter()
            .filter(|it| *it == "DELETED dev")
            .count(),
        2
    );
}
