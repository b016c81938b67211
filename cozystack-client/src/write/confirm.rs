//! Finding out, by reading, what became of a write whose answer was lost.

use std::time::Duration;

use cozystack_models::{DynamicApp, Observed};

use super::WritePlan;
use crate::{Error, collection::Collection, last_write::LastWrite, poll::Poll};

/// Far longer than reads lag, so that what they do not show by then was not stored.
const CONFIRM_WITHIN: Duration = Duration::from_secs(2);
const READ_EVERY: Duration = Duration::from_millis(200);

pub(super) enum Outcome {
    Stored(Box<Observed<DynamicApp>>),
    NotStored,
}

/// Whether a read shows this write, or one that was built on it.
pub(super) fn reflects_write(record: &LastWrite, read: &Observed<DynamicApp>) -> bool {
    let shown = LastWrite::of(read);
    shown.id == record.id || shown.after == record.id
}

/// Fails with a conflict if another's write shows instead.
pub(super) async fn confirm_write(
    collection: &Collection,
    plan: &WritePlan,
    record: &LastWrite,
) -> Result<Outcome, Error> {
    let object = &plan.preview.object;
    let mut poll = Poll::within(CONFIRM_WITHIN).pausing(READ_EVERY, READ_EVERY);
    loop {
        match (
            collection.read::<DynamicApp>(&object.name).await?,
            &plan.live,
        ) {
            (Some(read), _) if reflects_write(record, &read) => {
                return Ok(Outcome::Stored(read.into()));
            }
            (Some(read), Some(planned_on)) if is_same_content(planned_on, &read) => {}
            (None, None) => {}
            (Some(_), None) => {
                return Err(Error::AlreadyExists {
                    object: object.clone(),
                    holders: Vec::new(),
                });
            }
            _ => return Err(Error::conflict(object)),
        }
        if !poll.pause().await {
            return Ok(Outcome::NotStored);
        }
    }
}

/// After a second attempt met a changed object: that is fine if the first attempt changed it.
pub(super) async fn expect_own(
    collection: &Collection,
    plan: &WritePlan,
    record: &LastWrite,
) -> Result<Observed<DynamicApp>, Error> {
    match confirm_write(collection, plan, record).await? {
        Outcome::Stored(read) => Ok(*read),
        Outcome::NotStored => Err(Error::conflict(&plan.preview.object)),
    }
}

pub(super) fn is_same_content(one: &Observed<DynamicApp>, other: &Observed<DynamicApp>) -> bool {
    let (a, b) = (one.metadata(), other.metadata());
    (&a.uid, &a.labels, &a.annotations) == (&b.uid, &b.labels, &b.annotations)
        && one.spec_json().ok() == other.spec_json().ok()
}
