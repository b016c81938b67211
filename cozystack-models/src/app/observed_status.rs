//! A read's status and `Debug`, with the spec's secrets masked.

use std::fmt;

use cozystack_schema::__private::Scrubber;

use super::{application::Application, observed::Observed};
use crate::{Condition, Definition, Status, builtin, metadata, wire::as_json};

impl<K: Application> Observed<K> {
    /// The status, with the spec's secrets masked in its messages. It is empty until the
    /// platform has looked at the application.
    pub fn status(&self) -> &Status {
        self.status.get_or_init(|| self.scrubbed_status(None))
    }

    fn scrubbed_status(&self, first: Option<&Scrubber>) -> Box<Status> {
        let mut status = Box::new(raw_status(self));
        // A success quotes nothing from the spec, and its revision must stay readable.
        if status.conditions.iter().all(Condition::is_true) {
            return status;
        }
        let of_spec = |spec| self.definition_for_masking().scrubber(spec);
        let own = self.spec_json().ok().map(of_spec);
        for condition in status.conditions.iter_mut().filter(|each| !each.is_true()) {
            for scrubber in first.into_iter().chain(&own) {
                condition.message = scrubber.scrub(&condition.message);
            }
        }
        status
    }

    fn definition_for_masking(&self) -> Definition {
        K::embedded().map_or_else(
            || builtin::any_definition(&self.kind),
            |kind| kind.newest().clone(),
        )
    }
}

/// The status with nothing masked.
pub fn raw_status<K>(live: &Observed<K>) -> Status {
    serde_json::from_str(&live.text[live.status_start..]).unwrap_or_default()
}

/// Masks more secrets in the status than those of the current spec.
pub fn scrub_status<K: Application>(live: &mut Observed<K>, scrubber: &Scrubber) {
    live.status = live.scrubbed_status(Some(scrubber)).into();
}

impl<K: Application> fmt::Debug for Observed<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spec = self
            .spec_json()
            .map(|spec| self.definition_for_masking().mask(spec));
        f.debug_struct("Observed")
            .field("kind", &self.kind)
            .field("metadata", &metadata::masked(&self.metadata))
            .field(
                "spec",
                &as_json(spec.unwrap_or_else(|error| error.to_string().into())),
            )
            .field("status", self.status())
            .finish()
    }
}
