//! Builds valid applications with the validator as the only guide, so that no kind needs code here.

use cozystack_models::DynamicApp;
use cozystack_schema::{Definition, Path, Schema};
use proptest::{
    strategy::{Strategy, ValueTree},
    test_runner::TestRunner,
};
use serde_json::{Value, json};

use super::shaped::Mix;
use crate::{Findings, Validator};

const GUESSES_FOR_A_FIELD: usize = 200;

/// A valid application with few fields, or else the errors that were left.
pub(super) fn smallest(
    validator: &Validator,
    definition: &Definition,
) -> Result<DynamicApp, Findings> {
    let mut left = Findings::new();
    // Some kinds must be named after themselves, and some after the value of a field.
    let singular = definition.kind().to_lowercase();
    let prefix = definition.prefix().trim_end_matches('-');
    for name in ["example", "example-a", &singular, prefix] {
        let mut app = DynamicApp::new(definition.kind(), name).with_spec(json!({}));
        while let Some(better) = with_fewer_errors(validator, definition, &app) {
            app = better;
        }
        let findings = validator.check(&app);
        if !findings.has_errors() {
            return Ok(app);
        }
        if left.is_empty() {
            left = findings;
        }
    }
    Err(left)
}

fn with_fewer_errors(
    validator: &Validator,
    definition: &Definition,
    app: &DynamicApp,
) -> Option<DynamicApp> {
    let findings = validator.check(app);
    let count = findings.errors().count();
    let mut runner = TestRunner::deterministic();
    let any = Schema::default();
    let at_fault = findings.errors().filter_map(|e| e.path.within_spec());
    at_fault.flat_map(lineage).find_map(|path| {
        let guesses = Mix::PLAUSIBLE.value(definition.schema().at(&path).unwrap_or(&any));
        (0..GUESSES_FOR_A_FIELD).find_map(|_| {
            let mut guess = app.clone();
            path.set(
                &mut guess.spec,
                guesses.new_tree(&mut runner).ok()?.current(),
            );
            (validator.check(&guess).errors().count() < count).then_some(guess)
        })
    })
}

/// The path, then each one above it.
fn lineage(path: Path) -> impl Iterator<Item = Path> {
    let lengths = (0..=path.segments().len()).rev();
    lengths.map(move |length| path.segments()[..length].iter().cloned().collect())
}

/// A valid application with each part of the proposal that leaves it valid.
pub(super) fn accept_parts(
    validator: &Validator,
    mut app: DynamicApp,
    proposal: &Value,
) -> DynamicApp {
    let mut parts = members(&Path::root(), proposal);
    while let Some((path, value)) = parts.pop() {
        let before = app.spec.clone();
        if !path.set(&mut app.spec, value.clone()) || validator.check(&app).has_errors() {
            app.spec = before;
            parts.extend(members(&path, value));
        }
    }
    app
}

fn members<'a>(path: &Path, value: &'a Value) -> Vec<(Path, &'a Value)> {
    let members = value.as_object().into_iter().flatten();
    members
        .map(|(key, member)| (path.clone().key(key), member))
        .collect()
}
