use cozystack_models::DynamicApp;

use super::{has_outputs::HasOutputs, kinds::KindOutputs, published::Published, sources::Sources};
use crate::Error;

/// The outputs of an application whose kind is known only at run time.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DynamicOutputs {
    /// The typed outputs, if its kind has any.
    pub typed: Option<KindOutputs>,
    /// Its Secrets and Services, also for a third-party kind.
    pub published: Published,
}

impl HasOutputs for DynamicApp {
    type Outputs = DynamicOutputs;

    async fn read(from: &Sources<'_>) -> Result<DynamicOutputs, Error> {
        Ok(DynamicOutputs {
            typed: KindOutputs::read(from).await?,
            published: from.published().await?,
        })
    }
}
