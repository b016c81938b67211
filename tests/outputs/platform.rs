//! A simulated platform with one application named `x`.

use cozystack::{
    App, Release, Spec, catalog,
    client::{Apps, Cozystack, Error, Namespace, outputs::HasOutputs},
    sim::{NAMESPACE, Personality, Role, Simulator},
};
use serde_json::{Value, json};

pub(crate) struct Platform(pub(crate) Simulator);

impl Platform {
    pub(crate) fn new(release: Release) -> Self {
        let builder = Simulator::builder(catalog::builtin(release));
        Self(builder.personality(Personality::Later).build())
    }

    pub(crate) fn seed(&self, kind: &str, name: &str, spec: Value) {
        let app = json!({
            "apiVersion": cozystack::API_VERSION, "kind": kind, "metadata": {"name": name}, "spec": spec,
        });
        self.0.seed(app).unwrap();
    }

    /// Replaces a Secret of the application `x`.
    pub(crate) fn publish(&self, kind: &str, name: &str, entries: Value, annotations: Value) {
        let labels = json!({
            "apps.cozystack.io/application.kind": kind, "apps.cozystack.io/application.name": "x",
        });
        let secret = json!({
            "apiVersion": "core.cozystack.io/v1alpha1", "kind": "TenantSecret", "stringData": entries,
            "metadata": {"name": name, "labels": labels, "annotations": annotations},
        });
        self.0.seed(secret).unwrap();
    }

    /// Replaces a load balancer.
    pub(crate) fn balance(&self, service: &str, ingress: Value) {
        let service = json!({
            "apiVersion": "v1", "kind": "Service", "metadata": {"name": service},
            "spec": {"type": "LoadBalancer"}, "status": {"loadBalancer": {"ingress": ingress}},
        });
        self.0.seed(service).unwrap();
    }

    pub(crate) fn tenant(&self, role: Role) -> Namespace {
        Cozystack::new(self.0.client_as(NAMESPACE, role)).namespace(NAMESPACE)
    }

    pub(crate) fn install<S: Spec>(&self, spec: Value) -> Apps<App<S>> {
        let apps = self.tenant(Role::Use).apps::<App<S>>();
        self.seed(apps.kind(), "x", spec);
        apps
    }
}

pub(crate) async fn outputs_of<S: Spec>(
    release: Release,
    spec: Value,
) -> <App<S> as HasOutputs>::Outputs
where
    App<S>: HasOutputs,
{
    Platform::new(release)
        .install::<S>(spec)
        .outputs("x")
        .await
        .unwrap()
}

pub(crate) fn missing<T: std::fmt::Debug>(outcome: Result<T, Error>) -> String {
    match outcome {
        Err(Error::OutputsPending { missing, .. }) => missing,
        other => panic!("expected pending outputs, got {other:?}"),
    }
}
