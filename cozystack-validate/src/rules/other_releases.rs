//! Kinds and fields that were renamed, were removed, or are yet to come.

use cozystack_models::catalog;
use cozystack_schema::{Catalog, Definition, Path, PathPattern, Release, same_value};
use serde_json::Value;

use super::Subject;
use crate::{Finding, spelling::nearest};

const RENAMED_KINDS: &[(&str, &str)] = &[
    ("MySQL", "it is now MariaDB"),
    ("VirtualMachine", "use a VMInstance with a VMDisk"),
    ("HTTPCache", "it was removed in 1.7, with no replacement"),
];

const GENERATED_PASSWORD: &str = "passwords are generated; read this user's from the Secret `{release}-credentials`, and remove the field";

/// A kind, a field that its schema does not have, and what to do instead.
#[rustfmt::skip]
const REPLACEMENTS: &[(&str, &str, &str)] = &[
    ("ClickHouse", "clusterDomain", READ_ANYWAY),
    ("ComputePlane", "nodeGroups.*.logSerialConsole", READ_ANYWAY),
    ("ComputePlane", "nodeGroups.*.maxNodeProvisionTime", READ_ANYWAY),
    ("ComputePlane", "nodeGroups.*.maxUnhealthy", READ_ANYWAY),
    ("ComputePlane", "nodeGroups.*.nodeStartupTimeout", READ_ANYWAY),
    ("ComputePlane", "nodeGroups.*.podCpuLimit", READ_ANYWAY),
    ("ComputePlane", "nodeGroups.*.podCpuRequest", READ_ANYWAY),
    ("ComputePlane", "nodeGroups.*.readyFalseTimeout", READ_ANYWAY),
    ("ComputePlane", "nodeGroups.*.readyUnknownTimeout", READ_ANYWAY),
    ("FoundationDB", "cluster.version", "use `version`"),
    ("FoundationDB", "version", "use `cluster.version`"),
    ("Kafka", "zookeeper", "KRaft replaces it; size its volume with `kafka.controllerStorageSize`"),
    ("Kubernetes", "addons.fluxcd", "install Flux in the cluster yourself"),
    ("Kubernetes", "nameOverride", READ_ANYWAY),
    ("Kubernetes", "nodeGroups.*.ephemeralStorage", "use `diskSize`"),
    ("Kubernetes", "nodeGroups.*.gpus[].count", "repeat the entry once for each GPU"),
    ("Kubernetes", "nodeGroups.*.replicas", "use `minReplicas` and `maxReplicas`"),
    ("Kubernetes", "nodeGroups", "make each group a KubernetesNodes named `<cluster>-<group>`"),
    ("Kubernetes", "nodeHealthCheck", "set `maxUnhealthy` and `nodeStartupTimeout` on each KubernetesNodes"),
    ("Kubernetes", "talos.sysctls", "set `talos.sysctls` on each KubernetesNodes, where it is served"),
    ("Kubernetes", "talos.userNamespacesLimit", USER_NAMESPACES),
    ("KubernetesNodes", "ephemeralStorage", "use `diskSize`"),
    ("KubernetesNodes", "gpus[].count", "repeat the entry once for each GPU"),
    ("KubernetesNodes", "nameOverride", READ_ANYWAY),
    ("KubernetesNodes", "nodeHealthCheck", "set `maxUnhealthy` and `nodeStartupTimeout` at the top level"),
    ("KubernetesNodes", "replicas", "use `minReplicas` and `maxReplicas`"),
    ("KubernetesNodes", "talos.userNamespacesLimit", USER_NAMESPACES),
    ("MariaDB", "users.*.password", GENERATED_PASSWORD),
    ("Postgres", "users.*.password", GENERATED_PASSWORD),
    ("TCPBalancer", "kubernetesAndTalos", READ_ANYWAY),
    ("VMInstance", "fullnameOverride", "the chart still renames the VM by it; remove it"),
    ("VMInstance", "running", "it is ignored; use `runStrategy`, such as Always or Halted"),
];

const READ_ANYWAY: &str = "the chart reads it all the same, and a later release may not";

const USER_NAMESPACES: &str =
    "set `user.max_user_namespaces` in a pool's `talos.sysctls`, on a release that serves it";

pub(crate) fn unknown_kind(kind: &str, catalog: &Catalog) -> Finding {
    let serves = |release: &&Release| catalog::builtin(**release).get(kind).is_some();
    let renamed = RENAMED_KINDS.iter().find(|(old, _)| *old == kind);
    let near = nearest(kind, catalog.definitions().map(Definition::kind));
    let advice = match (renamed, Release::ALL.iter().find(serves), near) {
        (Some((_, advice)), ..) => (*advice).to_owned(),
        (_, Some(release), _) if *release > catalog.release() => {
            format!("it needs release {release}")
        }
        (_, Some(_), _) => "have the platform's operator turn it on".to_owned(),
        (.., Some(near)) => format!("did you mean {near}?"),
        _ => "check the spelling, or add its ApplicationDefinition to the catalog".to_owned(),
    };
    let message = format!(
        "the catalog ({}) has no such kind; {advice}",
        catalog.release()
    );
    Finding::error("release.unknown-kind", Path::root().key("kind"), message)
}

/// What to do instead of a field that the schema lacks, where that is known.
pub(super) fn replacement(subject: &Subject<'_>, path: &Path) -> Option<String> {
    let (definition, field) = (&subject.kind.definition, path.within_spec()?);
    let block: Path = field.segments().split_last()?.1.iter().cloned().collect();
    let is_this = |(kind, pattern, _): &&(&str, &str, &str)| {
        *kind == definition.kind()
            && pattern
                .parse()
                .is_ok_and(|paths: PathPattern| paths.covers(&field) && !paths.covers(&block))
    };
    let (.., advice) = REPLACEMENTS.iter().find(is_this)?;
    Some(advice.replace("{release}", &definition.release_name(subject.name)))
}

/// The finding for an undeclared key, if another built-in release declares it.
pub(super) fn foreign_field(subject: &Subject<'_>, path: &Path) -> Option<Finding> {
    let (kind, field) = (subject.kind.definition.kind(), path.within_spec()?);
    let declares = |release: &&Release| {
        catalog::builtin(**release)
            .get(kind)
            .is_some_and(|other| other.schema().at(&field).is_some())
    };
    let home = Release::ALL.iter().find(declares)?;
    let advice = replacement(subject, path).unwrap_or_else(|| {
        let advice = if *home > subject.release {
            "remove it, or upgrade the platform"
        } else {
            "remove it"
        };
        advice.to_owned()
    });
    let message = format!(
        "this field is from release `{home}`, and this platform stores and ignores it; {advice}"
    );
    let value = field.get(subject.spec)?;
    let is_unchanged = subject
        .old
        .and_then(|old| field.get(old))
        .is_some_and(|old| same_value(old, value));
    Some(if is_unchanged || says_nothing(value) {
        Finding::warning("release.leftover-field", path.clone(), message)
    } else {
        Finding::error("release.foreign-field", path.clone(), message)
    })
}

fn says_nothing(value: &Value) -> bool {
    match value {
        Value::Object(members) => members.is_empty(),
        Value::Array(items) => items.is_empty(),
        other => other.is_null() || other == "",
    }
}
