//! What the other modules lint with.

use cozystack::{
    Release, catalog,
    validate::{Colour, LintOptions, Manifests, Report, Validator},
};

/// An application whose spec begins on line 5.
pub(crate) fn manifest(kind: &str, name: &str, spec: &str) -> String {
    format!(
        "apiVersion: apps.cozystack.io/v1alpha1\nkind: {kind}\nmetadata: {{name: {name}}}\nspec:\n{spec}\n"
    )
}

pub(crate) fn validator() -> Validator {
    Validator::new(catalog::builtin(Release::V1_6))
}

pub(crate) fn lint(text: &str) -> Report {
    validator().lint(
        &Manifests::from_text("app.yaml", text),
        &LintOptions::default(),
    )
}

pub(crate) fn rendered(text: &str) -> String {
    lint(text).render(Colour::Plain).to_string()
}

/// Each finding as `document:line:column path`.
pub(crate) fn places(report: &Report) -> Vec<String> {
    let place = |finding: &cozystack::validate::Finding| {
        let at = finding.location.as_ref().unwrap();
        format!("{}:{}:{} {}", at.document, at.line, at.column, finding.path)
    };
    report.findings().iter().map(place).collect()
}
