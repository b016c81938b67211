//! What each tenant role may do.

use cozystack::{
    Release,
    sim::{NAMESPACE, Role},
};
use serde_json::json;

use crate::wire::{APPS, REDISES, Wire, app, names, on};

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
