//! Checks an object of which only a part is known.

use std::borrow::Cow;

use cozystack_models::DynamicApp;
use cozystack_schema::{PathPattern, Segment};
use serde_json::Value;

use super::Validator;
use crate::{Finding, Findings, checker::Surroundings};

/// What is not known of one object.
#[derive(Clone, Copy, Default)]
pub(crate) struct Partial<'a> {
    /// The paths whose values come later.
    pub(crate) unknown: &'a [PathPattern],
    /// Whether it is a merge patch, so that only what it writes is known.
    pub(crate) is_patch: bool,
}

impl Validator {
    /// Like [`check`](Self::check), with no word about the validator's own settings.
    pub(crate) fn check_partial(&self, app: &DynamicApp, partial: &Partial<'_>) -> Findings {
        let around = Surroundings {
            unknown: &[&self.settings.unknown, partial.unknown].concat(),
            is_patch: partial.is_patch,
            ..self.surroundings(None)
        };
        let mut spec = Cow::Borrowed(&app.spec);
        if partial.is_patch {
            remove_nulls(spec.to_mut());
        }
        let mut found = self.check_alone(app, &spec, around);
        if partial.is_patch {
            found.retain(|finding| is_about_patch(finding, &spec));
        }
        self.apply_settings(app, found)
    }
}

/// In a merge patch, a null only removes what the base has.
fn remove_nulls(value: &mut Value) {
    if let Value::Object(members) = value {
        members.retain(|_, member| !member.is_null());
        members.values_mut().for_each(remove_nulls);
    }
}

/// A patch replaces a list whole, so what an item lacks is its fault too.
fn is_about_patch(finding: &Finding, spec: &Value) -> bool {
    match (finding.path.within_spec(), finding.path.segments()) {
        (Some(path), segments) => {
            let in_list = segments
                .iter()
                .any(|segment| matches!(segment, Segment::Index(_)));
            path.get(spec).is_some() || in_list && finding.rule == "schema.required"
        }
        (None, [_, Segment::Key(block), ..]) => block == "labels" || block == "annotations",
        (None, _) => finding.is_error(),
    }
}
