use std::fmt;

use cozystack_models::{DynamicApp, Sensitive};
use cozystack_schema::printable_json;
use serde::{Serialize, Serializer};
use serde_json::Value;

use super::{
    has_outputs::HasOutputs,
    json::{ToJson, json_fields},
    kinds::KindOutputs,
    published::Published,
    sources::Sources,
};
use crate::Error;

/// The outputs of an application whose kind is known only at run time.
///
/// It serializes, and displays as JSON, with `(sensitive)` in place of each secret.
/// [`with_secrets`](Self::with_secrets) has their values.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DynamicOutputs {
    /// The typed outputs, if its kind has any.
    pub typed: Option<KindOutputs>,
    /// Its Secrets and Services, also for a third-party kind.
    pub published: Published,
}

json_fields!(DynamicOutputs, typed, published);

impl DynamicOutputs {
    /// The same JSON that it serializes to, with every password, key and token in plain text.
    ///
    /// An entry of a Secret that is not UTF-8 becomes `{"base64": "…"}`.
    pub fn with_secrets(&self) -> Sensitive<Value> {
        self.to_json(true).into()
    }
}

impl Serialize for DynamicOutputs {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_json(false).serialize(serializer)
    }
}

impl fmt::Display for DynamicOutputs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let json = format!("{:#}", self.to_json(false));
        f.write_str(&Vec::from_iter(json.lines().map(printable_json)).join("\n"))
    }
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
