//! All kinds share one set of Helm release names in a namespace.

use cozystack_models::Application;

use crate::rules::{
    App,
    builtin::{Builtin, error, warning},
};

const WITH_SYSTEM_RELEASE: &[&str] = &[
    "Bucket",
    "ExternalDNS",
    "Harbor",
    "Ingress",
    "Monitoring",
    "NATS",
    "OpenBAO",
    "Qdrant",
    "SeaweedFS",
];

/// How the releases end that an application installs beside its own, and which kinds do so.
const NESTED: &[(&[&str], &[&str])] = &[
    (&["-system"], WITH_SYSTEM_RELEASE),
    (
        &[
            "-cert-manager",
            "-cilium",
            "-coredns",
            "-csi",
            "-fluxcd",
            "-gateway-api-crds",
            "-gpu-operator",
            "-hami",
            "-ingress-nginx",
            "-metrics-server",
            "-monitoring-agents",
            "-ouroboros",
            "-velero",
            "-vertical-pod-autoscaler",
        ],
        &["Kubernetes"],
    ),
];

pub(super) const ANY_KIND: &[Builtin] = &[
    error(
        "set.duplicate",
        "An earlier object has the same kind, namespace and name",
        |app| {
            if app.among().is_some_and(|(this, all)| !all.counts(this)) {
                let advice =
                    "an earlier object has this kind, namespace and name; remove or rename one";
                app.metadata("name").report(advice);
            }
        },
    ),
    error(
        "set.release-name",
        "An object of another kind has the same Helm release name",
        |app| {
            let Some((this, all)) = app.among() else {
                return;
            };
            let release = app.definition().release_name(app.name());
            if let Some(other) = all
                .release_holder(this, release)
                .filter(|other| other.kind != this.kind)
            {
                let (kind, name) = (other.kind(), other.name());
                app.metadata("name").report(format!(
                    "{kind} {name} has the same Helm release name; rename one"
                ));
            }
        },
    ),
    warning(
        "set.nested-release-name",
        "The release name is one that another object installs, such as `x-system`",
        nested_release,
    ),
];

fn nested_release(app: &App<'_>) {
    let Some((this, all)) = app.among() else {
        return;
    };
    for (endings, kinds) in NESTED {
        let stems = endings
            .iter()
            .filter_map(|ending| this.name().strip_suffix(ending));
        let owners =
            stems.filter_map(|stem| all.release_holder(this, app.definition().release_name(stem)));
        for owner in owners.filter(|owner| kinds.contains(&owner.kind())) {
            let (kind, name) = (owner.kind(), owner.name());
            let advice = format!(
                "{kind} {name} installs a Helm release of this name for itself; rename this one"
            );
            app.metadata("name").report(advice);
        }
    }
}
