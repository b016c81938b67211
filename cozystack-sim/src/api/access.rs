//! Who may do what: the platform's tenant roles.

use cozystack_models::GROUP;
use serde_json::json;

use super::{
    Answer, Call,
    refusal::{Refusal, qualified},
    resource::{BACKUPS_GROUP, CORE_GROUP, SDN_GROUP},
    route::{Route, Target, Verb},
    view::{KIND_LABEL, TENANT_RESOURCE_LABEL},
};
use crate::{
    Role,
    platform::{
        foundation::{DASHBOARD, VERSION_CONFIG_MAP},
        tenancy::descends_from,
    },
    store::{Key, SECRETS, text},
    world::World,
};

/// The kinds that role `admin` may write. The platform lists them by name.
const ADMIN_WRITES: &[&str] = &[
    "buckets",
    "clickhouses",
    "foundationdbs",
    "harbors",
    "httpcaches",
    "infos",
    "kafkas",
    "kuberneteses",
    "mariadbs",
    "mongodbs",
    "natses",
    "openbaos",
    "opensearches",
    "postgreses",
    "qdrants",
    "rabbitmqs",
    "redises",
    "seaweedfses",
    "tcpbalancers",
    "valkeys",
    "virtualprivateclouds",
    "vmdisks",
    "vminstances",
    "vpns",
];

#[derive(Clone)]
pub(crate) enum Caller {
    Operator,
    Tenant { home: String, role: Role },
}

impl Caller {
    pub(crate) fn reaches(&self, namespace: &str) -> bool {
        match self {
            Self::Operator => true,
            Self::Tenant { home, .. } => descends_from(namespace, home),
        }
    }

    fn user(&self) -> &'static str {
        match self {
            Self::Operator => "operator",
            Self::Tenant {
                role: Role::SuperAdmin,
                ..
            } => "tenant",
            Self::Tenant { role, .. } => role.as_str(),
        }
    }
}

impl World {
    pub(crate) fn admit(&self, call: &Call) -> Result<(), Refusal> {
        match &call.route {
            Route::Objects(target) if !self.allows(&call.caller, target) => {
                Err(forbidden(&call.caller, target))
            }
            Route::OpenApi(_) if !self.settings.serves_openapi => {
                let (user, path) = (call.caller.user(), &call.request.path);
                Err(Refusal::new(
                    403,
                    format!("forbidden: User {user:?} cannot get path {path:?}"),
                ))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn review_access(&self, call: &Call) -> Result<Answer, Refusal> {
        let spec = &call.body()?["spec"];
        let attribute = |name: &str| text(&spec["resourceAttributes"][name]).to_owned();
        let target = Target {
            verb: Verb::named(&attribute("verb")),
            group: attribute("group"),
            version: attribute("version"),
            namespace: attribute("namespace"),
            plural: attribute("resource"),
            name: attribute("name"),
            subresource: attribute("subresource"),
        };
        let allowed =
            spec["nonResourceAttributes"]["verb"] == "get" || self.allows(&call.caller, &target);
        let mut status = json!({"allowed": allowed});
        if allowed && let Caller::Tenant { home, role } = &call.caller {
            status["reason"] =
                format!("RBAC: allowed by the role {} in {home}", role.as_str()).into();
        }
        Ok(Answer::new(
            201,
            json!({
                "kind": "SelfSubjectAccessReview", "apiVersion": "authorization.k8s.io/v1",
                "metadata": {}, "spec": spec, "status": status,
            }),
        ))
    }

    fn allows(&self, caller: &Caller, target: &Target) -> bool {
        let resource = (target.group.as_str(), target.plural.as_str());
        if resource == ("cozystack.io", "applicationdefinitions")
            && !self.settings.serves_definitions
        {
            return false;
        }
        let Caller::Tenant { role, .. } = caller else {
            return true;
        };
        let reaches = |namespace: &str| caller.reaches(namespace) && self.has_namespace(namespace);
        match resource {
            (CORE_GROUP, "tenantnamespaces") => {
                target.verb.reads() && (target.name.is_empty() || reaches(&target.name))
            }
            ("cozystack.io", "applicationdefinitions")
            | (BACKUPS_GROUP, "backupclasses")
            | ("storage.k8s.io", "storageclasses") => target.verb.reads(),
            ("", "configmaps") if target.namespace == DASHBOARD => {
                target.verb == Verb::Get && target.name == VERSION_CONFIG_MAP
            }
            _ => {
                reaches(&target.namespace)
                    && self
                        .weakest_role(target)
                        .is_some_and(|needed| *role >= needed)
            }
        }
    }

    /// The weakest role that may do this in its own namespace.
    fn weakest_role(&self, target: &Target) -> Option<Role> {
        let (reader, writer) = match (target.group.as_str(), target.plural.as_str()) {
            (GROUP, plural) if ADMIN_WRITES.contains(&plural) => (Role::View, Some(Role::Admin)),
            (GROUP, _) => (Role::View, Some(Role::SuperAdmin)),
            (BACKUPS_GROUP, "plans" | "backupjobs" | "restorejobs")
            | (SDN_GROUP, "securitygroups") => (
                Role::View,
                target.subresource.is_empty().then_some(Role::Admin),
            ),
            ("", "services" | "pods" | "endpoints" | "events") => (
                Role::View,
                (target.verb == Verb::Delete).then_some(Role::Admin),
            ),
            (CORE_GROUP, "tenantsecrets" | "tenantmodules") => (Role::Use, None),
            (CORE_GROUP, "options")
            | (BACKUPS_GROUP, "backups")
            | ("cozystack.io", "workloads" | "workloadmonitors")
            | ("discovery.k8s.io", "endpointslices")
            | ("networking.k8s.io", "ingresses")
            | ("", "resourcequotas") => (Role::View, None),
            ("", "configmaps") => (self.reader_of_config_map(&target.name)?, None),
            ("", "secrets") => (self.reader_of_secret(target)?, None),
            _ => return None,
        };
        if target.verb.reads() {
            Some(reader)
        } else {
            writer
        }
    }

    fn reader_of_config_map(&self, name: &str) -> Option<Role> {
        let is = |prefix, suffix| name.starts_with(prefix) && name.ends_with(suffix);
        if is("virtualprivatecloud-", "-subnets") {
            return Some(Role::View);
        }
        (is("foundationdb-", "-config") && !self.is_v1_6_2()).then_some(Role::Use)
    }

    fn reader_of_secret(&self, target: &Target) -> Option<Role> {
        let secret = self
            .store
            .get(SECRETS, &Key::new(&target.namespace, &target.name))?;
        let labels = &secret["metadata"]["labels"];
        match text(&labels[KIND_LABEL]) {
            _ if labels[TENANT_RESOURCE_LABEL] != "true" => None,
            "Info" | "" => None,
            "Kubernetes" if target.name.ends_with("-oidc-kubeconfig") => None,
            "Harbor" => Some(Role::SuperAdmin),
            "Monitoring" => Some(Role::Admin),
            _ => Some(Role::Use),
        }
    }
}

fn forbidden(caller: &Caller, target: &Target) -> Refusal {
    let Target {
        group,
        plural,
        name,
        namespace,
        ..
    } = target;
    let mut subject = qualified(plural, group);
    if !name.is_empty() {
        subject = format!("{subject} {name:?}");
    }
    let place = match namespace.as_str() {
        "" => "at the cluster scope".to_owned(),
        _ => format!("in the namespace {namespace:?}"),
    };
    let (user, verb) = (caller.user(), target.verb.as_str());
    let message = format!(
        "{subject} is forbidden: User {user:?} cannot {verb} resource {plural:?} in API group {group:?} {place}"
    );
    Refusal::new(403, message).about(group, plural, name)
}
