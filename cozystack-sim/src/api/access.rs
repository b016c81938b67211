//! Who may do what: the platform's tenant roles.

use cozystack_models::GROUP;
use serde_json::json;

use super::{
    ApiServer,
    call::Call,
    caller::Caller,
    refusal::{Refusal, qualified},
    resource::{BACKUPS_GROUP, CORE_GROUP, KUBEVIRT_GROUP, POWER_GROUP, SDN_GROUP},
    response::Response,
    route::{Route, Target, Verb},
};
use crate::{
    Role, charts,
    controllers::platform::{DASHBOARD, VERSION_CONFIG_MAP},
    state::{
        labels::{KIND_LABEL, TENANT_RESOURCE_LABEL},
        object::{Key, text},
        tables::SECRETS,
    },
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

impl ApiServer {
    pub(crate) fn admit(&self, call: &Call) -> Result<(), Refusal> {
        match &call.route {
            Route::Objects(target) if self.allows(&call.caller, target) => Ok(()),
            Route::OpenApi(_) if !self.state.settings.serves_openapi => {
                Err(forbidden(&call.caller, call))
            }
            Route::Objects(_) => Err(forbidden(&call.caller, call)),
            _ => Ok(()),
        }
    }

    pub(super) fn review_access(&self, call: &Call) -> Result<Response, Refusal> {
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
        if allowed && !call.caller.is_master() {
            status["reason"] = "RBAC: allowed by the platform's roles".into();
        }
        Ok(Response::new(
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
            && !self.state.settings.serves_definitions
        {
            return false;
        }
        if caller.is_cluster_admin() {
            return true;
        }
        let reaches =
            |namespace: &str| caller.reaches(namespace) && self.state.has_namespace(namespace);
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
                let role = caller.role_in(&target.namespace);
                reaches(&target.namespace)
                    && self
                        .weakest_role(target)
                        .is_some_and(|needed| role >= Some(needed))
            }
        }
    }

    /// The weakest role that may do this in its own namespace.
    fn weakest_role(&self, target: &Target) -> Option<Role> {
        let (reader, writer) = match (target.group.as_str(), target.plural.as_str()) {
            (POWER_GROUP, "virtualmachines") => {
                let is_power = ["start", "stop", "restart"].contains(&target.subresource.as_str());
                return (is_power && target.verb == Verb::Update).then_some(Role::Use);
            }
            // No role has a pod's `log` or `exec`, or another group's `status`.
            (group, _) if group != GROUP && !target.subresource.is_empty() => return None,
            (KUBEVIRT_GROUP, "virtualmachines") => (
                if target.verb == Verb::Watch {
                    Role::SuperAdmin
                } else {
                    Role::Admin
                },
                (!self.state.has_patch(6, 2)).then_some(Role::SuperAdmin),
            ),
            (GROUP, plural) if ADMIN_WRITES.contains(&plural) => (Role::View, Some(Role::Admin)),
            (GROUP, _) => (Role::View, Some(Role::SuperAdmin)),
            (BACKUPS_GROUP, "plans" | "backupjobs" | "restorejobs")
            | (SDN_GROUP, "securitygroups") => (Role::View, Some(Role::Admin)),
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
            ("", "configmaps") => (charts::config_map_reader(&self.state, &target.name)?, None),
            ("", "secrets") => (self.reader_of_secret(target)?, None),
            _ => return None,
        };
        if target.verb.reads() {
            Some(reader)
        } else {
            writer
        }
    }

    fn reader_of_secret(&self, target: &Target) -> Option<Role> {
        let secret = self
            .state
            .store
            .get(SECRETS, &Key::new(&target.namespace, &target.name))?;
        let labels = &secret["metadata"]["labels"];
        match text(&labels[KIND_LABEL]) {
            _ if labels[TENANT_RESOURCE_LABEL] != "true" => None,
            "" => None,
            kind => (charts::of(kind).secret_reader)(&target.name),
        }
    }
}

pub(crate) fn forbidden(caller: &Caller, call: &Call) -> Refusal {
    let user = &caller.user;
    let Route::Objects(target) = &call.route else {
        let path = &call.request.path;
        return Refusal::new(
            403,
            format!("forbidden: User {user:?} cannot get path {path:?}"),
        );
    };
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
    let verb = target.verb.as_str();
    let message = format!(
        "{subject} is forbidden: User {user:?} cannot {verb} resource {plural:?} in API group {group:?} {place}"
    );
    Refusal::new(403, message).about(group, plural, name)
}
