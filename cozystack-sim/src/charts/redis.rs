use cozystack_schema::Definition;

use super::{chart::Chart, kind::Kind};
use crate::{
    cause::Cause,
    state::{State, release::HelmRelease},
};

pub(super) const KIND: Kind = Kind {
    name: "Redis",
    render,
    admit,
    ..Kind::PLAIN
};

pub(super) fn render(chart: &mut Chart) {
    chart.component_of(("StatefulSet", "rfr-$"), "$-redis", "redis", "");
    let sentinels = chart.component_of(("Deployment", "rfs-$"), "$-sentinel", "sentinel", "");
    (sentinels.replicas, sentinels.min_replicas, sentinels.volume) = (3, 2, None);
    let ports = [("redis", 6379)];
    if chart.values["authEnabled"] == true {
        chart.secret("$-auth", [("password", chart.generated("auth"))]);
    }
    chart.service("rfrm-$", &ports, false);
    chart.service("rfrs-$", &ports, false);
    chart.service("rfs-$", &[("sentinel", 26379)], false);
    chart.external("$-external-lb", &ports);
    chart.tenant_ca(chart.values["tls"]["enabled"] == true);
}

/// From 1.7 on a Redis goes public only with TLS, and only when it is created.
fn admit(state: &State, definition: &Definition, new: &HelmRelease) -> Result<(), Cause> {
    if !state.inspects_specs() || definition.schema().property("tls").is_none() {
        return Ok(());
    }
    let is_external = |redis: &HelmRelease| redis.values["external"] == true;
    let has_tls = |redis: &HelmRelease| redis.values["tls"]["enabled"] == true;
    let why = match state.releases.get(&new.key) {
        _ if !is_external(new) => return Ok(()),
        None if !has_tls(new) => "an external Redis needs tls.enabled",
        Some(old) if !is_external(old) => "it cannot be turned on for a Redis that exists",
        Some(old) if has_tls(old) != has_tls(new) => "tls.enabled is fixed while it is on",
        _ => return Ok(()),
    };
    Err(Cause::forbidden("spec.external".to_owned(), why))
}
