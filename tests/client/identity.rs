//! Acting as a customer.

use cozystack::{
    Observed,
    client::{Error, Readiness},
    kinds::Redis,
    sim::NAMESPACE,
};
use kube::Api;

use crate::fixture::{replicas, roles};

#[tokio::test(start_paused = true)]
async fn the_customers_role_decides_every_request() {
    for platform in roles().into_iter().filter(|it| it.is_operator) {
        platform.ready_cache().await;
        let as_role = |role| {
            platform
                .cozy
                .acting_as("alice", [format!("{NAMESPACE}-{role}")])
        };
        let (viewer, admin) = (as_role("view"), as_role("admin"));
        let caches = viewer.namespace(NAMESPACE).apps();
        let refused = caches.modify("cache", replicas(3)).await;
        assert!(
            matches!(refused, Err(Error::Forbidden { .. })),
            "{refused:?}"
        );
        let raw = Api::<Observed<Redis>>::namespaced(viewer.kube_client().clone(), NAMESPACE);
        raw.get("cache").await.unwrap();
        raw.delete("cache", &Default::default()).await.unwrap_err();
        admin
            .namespace(NAMESPACE)
            .apps()
            .modify("cache", replicas(3))
            .await
            .unwrap();

        // That the customer may not read HelmReleases is not held against the operator.
        platform
            .apps::<Redis>()
            .wait_ready("cache", crate::fixture::MINUTE)
            .await
            .unwrap();
        platform.sim.keep_flux_busy();
        platform
            .rival_edits(|it| it.data["spec"]["replicas"] = 5.into())
            .await;
        let readiness = platform.apps::<Redis>().readiness("cache").await;
        assert_eq!(readiness.unwrap(), Readiness::NotTried);
    }
}

#[tokio::test(start_paused = true)]
async fn a_name_that_cannot_be_sent_does_not_fall_back_to_our_own_rights() {
    let platform = roles().pop().unwrap();
    for user in ["", " ", "alice\nx: y"] {
        let nobody = platform.cozy.acting_as(user, [""; 0]);
        let error = nobody.tenant_namespaces().await.unwrap_err();
        assert!(error.to_string().contains("cannot act as"), "{error}");
    }
    assert!(platform.sim.requests().is_empty());
}
