//! Whether a chart renders with some values.

use cozystack_models::{Application, DynamicApp};
use cozystack_validate::Finding;
use serde_json::Value;

use crate::{
    charts,
    state::{State, release::HelmRelease},
};

pub(super) fn check(state: &State, release: &HelmRelease) -> Result<(), String> {
    if !release.is_application() {
        return Ok(());
    }
    let kind = charts::of(&release.kind);
    let installed = (state.records.get(&release.key)).map(|it| configuration(release, &it.values));
    let related: Vec<_> = ((kind.related)(state, release).iter())
        .map(|key| configuration(&state.releases[key], &state.releases[key].values))
        .collect();
    let wanted = configuration(release, &release.values);
    let findings = (state.validator).check_write(&wanted, installed.as_ref(), &related);
    let causes: Vec<_> = (findings.errors().filter(|error| stops_helm(error)))
        .map(|error| format!("{}: {}", error.path, error.message))
        .collect();
    match causes.is_empty() {
        true => (kind.check)(state, release),
        false => Err(causes.join("; ")),
    }
}

fn configuration(release: &HelmRelease, values: &Value) -> DynamicApp {
    DynamicApp::new(&release.kind, &release.name)
        .with_spec(values.clone())
        .with_namespace(&release.key.namespace)
}

/// A chart ignores another release's field, and the API has had its say by now.
fn stops_helm(error: &Finding) -> bool {
    error.rule != "release.foreign-field" && !error.rule.starts_with("api.")
}
