//! One write, by the means that its server allows.

use cozystack_schema::Catalog;
use http::Method;
use serde_json::Value;

use super::context::Executor;
use crate::{
    Error, Refusal,
    sync::{
        cluster::{Applied, ApplyParams},
        live::Live,
        mask,
        plan::Write,
        read::{Apply, IF_ABSENT, Payload, replaced_content},
        resource::Target,
    },
    transport::Request,
};

/// How often an object may change between a read and the write that follows it.
pub(super) const ATTEMPTS: usize = 10;

impl Executor {
    /// Returns what is stored.
    pub(super) async fn send(&self, write: &Write, catalog: &Catalog) -> Result<Live, Error> {
        let target = &write.target;
        match &write.payload {
            Payload::Application(plan) => {
                let _lock = self
                    .cluster
                    .cozy
                    .own_writes
                    .take_turn(&plan.preview.object)
                    .await;
                let live = self
                    .cluster
                    .apps(&target.key)
                    .carry_out(catalog, plan)
                    .await?;
                Ok(Live::Application(live.into()))
            }
            Payload::Apply(apply) => self.apply(target, apply).await.map(Live::Object),
            Payload::Replace { manifest, before } => self
                .replace(target, manifest.clone(), before.as_ref())
                .await
                .map(Live::Object),
        }
    }

    /// An object that has changed since the plan, as by a new status, is still written unless the
    /// policy now objects.
    async fn apply(&self, target: &Target, apply: &Apply) -> Result<Value, Error> {
        let (object, mut manifest) = (target.key.id(), apply.manifest.clone());
        let params = ApplyParams {
            field_manager: &self.options.field_manager,
            force: apply.force,
            dry_run: false,
            secrets: &apply.secrets,
        };
        manifest["metadata"]["resourceVersion"] = apply.version.clone();
        for _ in 0..ATTEMPTS {
            match self.cluster.apply(target, &manifest, params).await {
                Ok(Applied::Stored(stored)) => return Ok(stored),
                Ok(Applied::FieldConflict { message, .. }) => {
                    return Err(Error::Rejected { message });
                }
                Err(Error::Conflict { .. } | Error::AlreadyExists { .. }) => {}
                Err(error) => return Err(error),
            }
            // It is forced only for the inventory's annotations, and must not take what another
            // manager has set since.
            if apply.force && !self.options.force_conflicts {
                break;
            }
            manifest["metadata"]["resourceVersion"] = match self.cluster.read_one(target).await? {
                Some(live) if !self.options.policy.allows(&self.inventory.ownership(&live)) => {
                    break;
                }
                Some(live) if live.is_terminating() => {
                    return Err(Error::refused(&object, Refusal::Terminating));
                }
                Some(Live::Object(live)) => live["metadata"]["resourceVersion"].clone(),
                _ => IF_ABSENT.into(),
            };
        }
        Err(Error::conflict(&object))
    }

    async fn replace(
        &self,
        target: &Target,
        mut body: Value,
        before: Option<&Value>,
    ) -> Result<Value, Error> {
        let key = &target.key;
        let (method, url) = match before {
            None => (Method::POST, target.resource.collection(&key.namespace)?),
            Some(before) => match self.cluster.read_one(target).await? {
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
            .hiding(mask::scrubber(key, before.into_iter().chain([&body])));
        let response = self.cluster.transport().send(&request).await;
        response.map_err(|failure| failure.about(&key.id()))?.json()
    }
}
