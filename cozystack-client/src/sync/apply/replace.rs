//! The write of a SecurityGroup or a TenantSecret.

use http::Method;
use serde_json::Value;

use crate::{
    Error,
    sync::{Syncer, diff::replaced_content, discovery::Target, live::Live, mask},
    transport::Request,
};

pub(in crate::sync) struct Replace {
    pub(in crate::sync) manifest: Value,
    /// The content that the plan rests on, if the object existed.
    pub(in crate::sync) before: Option<Value>,
}

impl Replace {
    pub(super) async fn send(&self, syncer: &Syncer, target: &Target) -> Result<(), Error> {
        let (key, mut body) = (&target.key, self.manifest.clone());
        let (method, url) = match &self.before {
            None => (Method::POST, target.resource.collection(&key.namespace)?),
            Some(before) => match syncer.read_one(target).await? {
                Some(Live::Object(live)) if replaced_content(key, &live) == *before => {
                    for field in ["uid", "resourceVersion", "finalizers", "ownerReferences"] {
                        if let Some(value) = live["metadata"].get(field) {
                            body["metadata"][field] = value.clone();
                        }
                    }
                    (Method::PUT, target.url()?)
                }
                _ => return Err(Error::conflict(&key.id())),
            },
        };
        let request = Request::new(method, url.with("fieldValidation", "Strict"))
            .json(&body)
            .hiding(mask::scrubber(key, self.before.iter().chain([&body])));
        let answer = syncer.transport().send(&request).await;
        answer.map(drop).map_err(|failure| failure.about(&key.id()))
    }
}
