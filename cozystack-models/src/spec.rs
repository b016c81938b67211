use std::fmt::Debug;

use schemars::JsonSchema;
use serde::{Serialize, de::DeserializeOwned};

use crate::wire::{Embedded, Wire};

/// The typed spec of one kind. Only the generator implements it.
pub trait Spec:
    Wire
    + Clone
    + Debug
    + Default
    + PartialEq
    + Serialize
    + DeserializeOwned
    + JsonSchema
    + Send
    + Sync
    + 'static
{
    /// The kind, such as `KubernetesNodes`.
    const KIND: &'static str;
    /// The name in URLs, such as `kubernetesnodeses`.
    const PLURAL: &'static str;

    #[doc(hidden)]
    fn embedded() -> &'static Embedded;
}
