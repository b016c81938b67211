//! An application that is written as its HelmRelease.

use cozystack_models::DynamicApp;
use cozystack_schema::{Catalog, Path};
use serde_json::Value;

use super::document::Document;
use crate::{Finding, Severity};

const KIND_LABEL: &str = "apps.cozystack.io/application.kind";
/// The Secret in which the platform passes its own settings to every chart.
const PLATFORM_VALUES: &str = "cozystack-values";

pub(crate) struct Wrapped {
    pub(crate) app: DynamicApp,
    /// More values come from a ConfigMap or Secret.
    pub(crate) has_more_values: bool,
}

/// The application whose chart a HelmRelease installs, if it is one.
pub(crate) fn application(document: &Document, catalog: &Catalog) -> Option<Wrapped> {
    if document.kind() != "HelmRelease" || document.group() != "helm.toolkit.fluxcd.io" {
        return None;
    }
    let helm_release = document.name().unwrap_or_default();
    let kind = match document.text_at(&["metadata", "labels", KIND_LABEL]) {
        Some(kind) => kind,
        None => kind_of_chart(chart(document)?, catalog)?,
    };
    let prefix = catalog
        .get(kind)
        .map_or("", |definition| definition.prefix());
    let mut spec = document
        .to_json()
        .get_mut("spec")
        .map(Value::take)
        .unwrap_or_default();
    let mut sources = spec["valuesFrom"].as_array().into_iter().flatten();
    let has_more_values = sources.any(|source| source["name"] != PLATFORM_VALUES);
    let mut values = spec.get_mut("values").map(Value::take).unwrap_or_default();
    if let Value::Object(members) = &mut values {
        members.retain(|key, _| !key.starts_with('_'));
    }
    let name = helm_release.strip_prefix(prefix).unwrap_or(helm_release);
    let mut app = DynamicApp::new(kind, name).with_spec(values);
    app.metadata.namespace = document.namespace().map(str::to_owned);
    Some(Wrapped {
        app,
        has_more_values,
    })
}

/// The name of a chart that comes with the platform.
fn chart(document: &Document) -> Option<&str> {
    match document.text_at(&["spec", "chartRef", "name"]) {
        Some(artifact) => {
            let (package, rest) = artifact
                .strip_prefix("cozystack-")?
                .split_once("-application-")?;
            // A package has inner charts too, such as `…-system`, with other values.
            rest.ends_with(package).then_some(package)
        }
        None => {
            let source = document.text_at(&["spec", "chart", "spec", "sourceRef", "name"])?;
            let chart = document.text_at(&["spec", "chart", "spec", "chart"])?;
            ["cozystack-apps", "cozystack-extra"]
                .contains(&source)
                .then_some(chart)
        }
    }
}

fn kind_of_chart<'a>(chart: &str, catalog: &'a Catalog) -> Option<&'a str> {
    let name = chart.replace('-', "");
    let mut kinds = catalog.definitions().map(|definition| definition.kind());
    kinds.find(|kind| kind.eq_ignore_ascii_case(&name))
}

/// A finding on the application, as one on its HelmRelease. It is only a warning, since a
/// HelmRelease may pin another version of the chart, and passes by the application API.
pub(crate) fn moved(mut finding: Finding) -> Finding {
    let inside = finding.path.within_spec().unwrap_or_default();
    finding.path = Path::spec().key("values").join(&inside);
    finding.severity = Severity::Warning;
    finding
}
