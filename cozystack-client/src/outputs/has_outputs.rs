use cozystack_models::Application;

use super::sources::Sources;
use crate::Error;

/// A kind that has outputs, or [`DynamicApp`](cozystack_models::DynamicApp). It cannot be implemented elsewhere.
pub trait HasOutputs: Application {
    /// What [`Apps::outputs`](crate::Apps::outputs) returns for it.
    type Outputs: Clone + std::fmt::Debug + Send + Sync + 'static;

    #[doc(hidden)]
    fn read(from: &Sources<'_>) -> impl Future<Output = Result<Self::Outputs, Error>> + Send;
}
