//! The API server's extra arguments, which the chart examines from 1.7 on.

use crate::{
    common::oidc,
    engine::{BuiltinRule, Context, Node, syntax::version_line},
};

const FLAGS: &str = "controlPlane.apiServer.extraArgs";
const EACH_FLAG: &str = "controlPlane.apiServer.extraArgs[]";
const UID_HEADERS: &str = "--requestheader-uid-headers";
const GATES: &str = "--feature-gates";
const EMULATED: &str = "--emulated-version";

const OWNED: [&str; 21] = [
    "--advertise-address",
    "--client-ca-file",
    "--egress-selector-config-file",
    "--etcd-cafile",
    "--etcd-certfile",
    "--etcd-compaction-interval",
    "--etcd-keyfile",
    "--etcd-prefix",
    "--etcd-servers",
    "--kubelet-client-certificate",
    "--kubelet-client-key",
    "--proxy-client-cert-file",
    "--proxy-client-key-file",
    "--requestheader-allowed-names",
    "--requestheader-client-ca-file",
    "--secure-port",
    "--service-account-key-file",
    "--service-account-signing-key-file",
    "--service-cluster-ip-range",
    "--tls-cert-file",
    "--tls-private-key-file",
];

pub(super) const RULES: &[BuiltinRule] = &[
    FLAG_OWNED,
    FLAG_MOVED,
    OIDC_FLAG_BARE,
    OIDC_EMULATED_PATCH,
    OIDC_UID_HEADERS,
];

const FLAG_OWNED: BuiltinRule = BuiltinRule::error(
    "k8s.flag-owned",
    "An extra argument sets a flag that the control plane owns",
    flag_owned,
)
.when_written("controlPlane");

fn flag_owned(cx: &Context<'_>) {
    let advice = "the control plane sets this flag itself; remove it";
    cx.check_strings(EACH_FLAG, |entry| !OWNED.contains(&split(entry).0), advice);
}

const FLAG_MOVED: BuiltinRule = BuiltinRule::error(
    "k8s.flag-moved",
    "An extra argument that has a field of its own cannot be moved there",
    flag_moved,
)
.when_written("controlPlane");

fn flag_moved(cx: &Context<'_>) {
    cx.for_each(EACH_FLAG, |entry| {
        let (flag, list) = split(entry.as_str());
        let field = match flag {
            "--enable-admission-plugins" => "controlPlane.apiServer.admissionControllers",
            "--kubelet-preferred-address-types" => "controlPlane.kubelet.preferredAddressTypes",
            _ => return,
        };
        if list.contains('"')
            || list.split(',').all(|name| name.trim().is_empty())
            || cx.is_truthy_at(field)
        {
            entry.report(format!(
                "remove this flag, and list its values in `{field}`"
            ));
        }
    });
}

const OIDC_FLAG_BARE: BuiltinRule = BuiltinRule::error(
    "k8s.oidc-flag-bare",
    "OIDC is on, and the last extra argument is a flag that lacks its value",
    oidc_flag_bare,
)
.when_written("controlPlane");

fn oidc_flag_bare(cx: &Context<'_>) {
    if let Some(last) = cx.field(FLAGS).items().last() {
        let is_bare = [UID_HEADERS, GATES, EMULATED].contains(&last.as_str());
        last.report_if(
            is_bare && oidc::is_enabled(cx),
            "add `=` and the flag's value",
        );
    }
}

const OIDC_EMULATED_PATCH: BuiltinRule = BuiltinRule::error(
    "k8s.oidc-emulated-patch",
    "OIDC is on, and `--emulated-version` has a patch number",
    oidc_emulated_patch,
)
.when_written("controlPlane");

fn oidc_emulated_patch(cx: &Context<'_>) {
    let has_patch = |version: &str| {
        version
            .split('.')
            .nth(2)
            .is_some_and(|patch| patch.parse().is_ok_and(|n: u32| n > 0))
    };
    let is_line =
        |entry: &str| !(emulated_version(entry).is_some_and(has_patch) && oidc::is_enabled(cx));
    cx.check_strings(
        EACH_FLAG,
        is_line,
        "name only the major and minor version, such as 1.33",
    );
}

const OIDC_UID_HEADERS: BuiltinRule = BuiltinRule::error(
    "k8s.oidc-uid-headers",
    "OIDC is on from v1.33, and the UID headers have a blank, or their gate is off",
    uid_headers,
)
.when_written("controlPlane");

fn split(entry: &str) -> (&str, &str) {
    entry.split_once('=').unwrap_or((entry, ""))
}

fn emulated_version(entry: &str) -> Option<&str> {
    let (flag, list) = split(entry);
    let versions = list.split(',').map(|each| each.trim());
    let mut of_kube = versions.map(|each| each.strip_prefix("kube=").unwrap_or(each));
    let version = of_kube.rfind(|each| !each.contains('='));
    version.filter(|_| flag == EMULATED && !list.contains('"'))
}

fn uid_headers(cx: &Context<'_>) {
    let entries = || cx.field(FLAGS).items().map(Node::as_str);
    if !entries().any(|entry| split(entry).0 == UID_HEADERS) || !oidc::is_enabled(cx) {
        return;
    }
    let is_unreadable = entries().any(|entry| {
        [UID_HEADERS, GATES, EMULATED].contains(&split(entry).0)
            && (entry.contains('"') || !entry.contains('='))
    });
    let version = entries().filter_map(emulated_version).last();
    let version = version_line(version.unwrap_or(cx.kept_field("version").as_str()));
    if is_unreadable || version.is_none_or(|version| version < (1, 33)) {
        return;
    }
    let gate = |name: &str| {
        let lists = entries().map(split).filter(|(flag, _)| *flag == GATES);
        let gates = lists.flat_map(|(_, list)| list.split(',')).map(split);
        let named = gates.filter(|(gate, _)| gate.trim().trim_start_matches("kube:") == name);
        named.last().map(|(_, state)| state.trim().to_lowercase())
    };
    let state = gate("RemoteRequestHeaderUID").or_else(|| gate("AllBeta"));
    let is_off = matches!(state.as_deref(), Some("false" | "f" | "0"));
    cx.for_each(EACH_FLAG, |entry| match split(entry.as_str()) {
        (UID_HEADERS, "") => {}
        (UID_HEADERS, _) if is_off => {
            entry.report("turn the gate RemoteRequestHeaderUID on, or remove this flag")
        }
        (UID_HEADERS, list) => {
            let has_blank = list.split(',').any(|header| header.trim().is_empty());
            entry.report_if(has_blank, "remove the blank header from the list");
        }
        _ => {}
    });
}
