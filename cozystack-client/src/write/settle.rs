//! Finding out, by reading, what became of a write whose answer was lost.

use std::time::Duration;

use cozystack_models::{DynamicApp, Observed};
use tokio::time::{Instant, sleep};

use super::{WritePlan, carry_out::is_same_content};
use crate::{Apps, Error, last_write::LastWrite};

/// Far longer than reads lag, so that what they do not show by then was not stored.
const LOOK_FOR: Duration = Duration::from_secs(2);
const LOOK_EVERY: Duration = Duration::from_millis(200);

pub(super) enum Fate {
    Stored(Box<Observed<DynamicApp>>),
    NotStored,
}

/// Whether a read shows this write, or one that was built on it.
pub(super) fn stands_in(record: &LastWrite, read: &Observed<DynamicApp>) -> bool {
    let shown = LastWrite::of(read);
    shown.id == record.id || shown.after == record.id
}

impl Apps<DynamicApp> {
    /// Fails with a conflict if another's write shows instead.
    pub(super) async fn settle(&self, plan: &WritePlan, record: &LastWrite) -> Result<Fate, Error> {
        let object = &plan.preview.object;
        let deadline = Instant::now() + LOOK_FOR;
        loop {
            match (self.get_opt(&object.name).await?, &plan.live) {
                (Some(read), _) if stands_in(record, &read) => {
                    return Ok(Fate::Stored(read.into()));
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
            if Instant::now() >= deadline {
                return Ok(Fate::NotStored);
            }
            sleep(LOOK_EVERY).await;
        }
    }

    /// After a second attempt met a changed object: that is fine if the first attempt changed it.
    pub(super) async fn expect_own(
        &self,
        plan: &WritePlan,
        record: &LastWrite,
    ) -> Result<Observed<DynamicApp>, Error> {
        match self.settle(plan, record).await? {
            Fate::Stored(read) => Ok(*read),
            Fate::NotStored => Err(Error::conflict(&plan.preview.object)),
        }
    }
}
