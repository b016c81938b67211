//! One write, by the means that its server allows.

use std::collections::BTreeMap;

use cozystack_models::{DynamicApp, Observed};
use cozystack_schema::Catalog;
use http::Method;
use serde_json::{Value, json};

use super::context::Executor;
use crate::{
    Error, Refusal,
    content::digest,
    last_write::LastWrite,
    sync::{
        cluster::{Applied, ApplyParams},
        fields::Takeover,
        live::Live,
        mask,
        plan::Write,
        read::{Apply, IF_ABSENT, Payload, Replace, replaced_content},
        resource::Target,
    },
    transport::{Request, Url},
    write::{self, WritePlan},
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
                    .lock(&plan.preview.object)
                    .await;
                let live = Box::pin(write::execute(
                    &self.cluster.apps(&target.key).collection(),
                    catalog,
                    plan,
                ))
                .await?;
                match self.inventory.key().is_some() || shows_only(plan, &live, catalog) {
                    true => Ok(Live::Application(live.into())),
                    false => Err(Error::conflict(&plan.preview.object)),
                }
            }
            Payload::Apply(apply) => self.apply(target, apply).await.map(Live::Object),
            Payload::Replace(replace) => self.replace(target, replace).await.map(Live::Object),
        }
    }

    /// An object that has changed since the plan, as by a new status, is still written unless the
    /// policy now objects.
    async fn apply(&self, target: &Target, apply: &Apply) -> Result<Value, Error> {
        let object = target.key.id();
        let (mut version, mut managers) = (apply.version.clone(), apply.managers.clone());
        for _ in 0..ATTEMPTS {
            match self.apply_at(target, apply, version, managers).await {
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
            (version, managers) = match self.cluster.read_one(target).await? {
                Some(live) if !self.options.policy.allows(&self.inventory.ownership(&live)) => {
                    break;
                }
                Some(live) if live.is_terminating() => {
                    return Err(Error::refused(&object, Refusal::Terminating));
                }
                Some(Live::Object(live)) => {
                    let takeover = apply
                        .managers
                        .as_ref()
                        .and_then(|_| Takeover::of(&live, &self.options.field_manager));
                    (
                        live["metadata"]["resourceVersion"].clone(),
                        takeover.map(|it| it.managed_fields()),
                    )
                }
                _ => (IF_ABSENT.into(), None),
            };
        }
        Err(Error::conflict(&object))
    }

    /// One attempt on the object at this `resourceVersion`, which first gets these `managedFields`.
    async fn apply_at(
        &self,
        target: &Target,
        apply: &Apply,
        mut version: Value,
        managers: Option<Value>,
    ) -> Result<Applied, Error> {
        let params = ApplyParams {
            field_manager: &self.options.field_manager,
            force: apply.force,
            dry_run: false,
            secrets: &apply.secrets,
        };
        if let Some(managers) = managers {
            let patch = json!([
                {"op": "replace", "path": "/metadata/managedFields", "value": managers},
                {"op": "replace", "path": "/metadata/resourceVersion", "value": version},
            ]);
            version =
                self.cluster.patch(target, &patch, params).await?["metadata"]["resourceVersion"]
                    .take();
        }
        let mut manifest = apply.manifest.clone();
        manifest["metadata"]["resourceVersion"] = version;
        self.cluster.apply(target, &manifest, params).await
    }

    async fn replace(&self, target: &Target, replace: &Replace) -> Result<Value, Error> {
        let (key, mut body) = (&target.key, replace.manifest.clone());
        if let Some(before) = &replace.before {
            let live = self.cluster.read_one(target).await?;
            let live = live.as_ref().and_then(Live::as_object);
            let Some(live) = live.filter(|live| replaced_content(key, live) == *before) else {
                return Err(Error::conflict(&key.id()));
            };
            for field in ["uid", "resourceVersion", "finalizers", "ownerReferences"] {
                if let Some(value) = live["metadata"].get(field) {
                    body["metadata"][field] = value.clone();
                }
            }
        }
        let strict = |url: Url| url.with("fieldValidation", "Strict");
        let request = match (&replace.before, replace.secret_patch.clone()) {
            (None, _) => Request::new(
                Method::POST,
                strict(target.resource.collection(&key.namespace)?),
            )
            .json(&body),
            (Some(_), None) => Request::new(Method::PUT, strict(target.url()?)).json(&body),
            (Some(_), Some(mut patch)) => {
                patch["metadata"]["resourceVersion"] = body["metadata"]["resourceVersion"].clone();
                let url =
                    Url::collection("v1", Some(&key.namespace), "secrets")?.join(&key.name)?;
                Request::new(Method::PATCH, strict(url))
                    .body("application/merge-patch+json", &patch)
            }
        };
        let request = request.hiding(mask::scrubber(key, replace.before.iter().chain([&body])));
        let response = self.cluster.transport().send(&request).await;
        let stored = response
            .map_err(|failure| failure.about(&key.id()))?
            .json()?;
        Ok(if replace.secret_patch.is_some() {
            body
        } else {
            stored
        })
    }
}

/// Whether a read shows this write and no other. The client merges a rival's change of other fields
/// into its own, and with no lock that rival may be a sync.
fn shows_only(plan: &WritePlan, live: &Observed<DynamicApp>, catalog: &Catalog) -> bool {
    let stored = LastWrite::of(live);
    let planned = catalog
        .get(live.kind())
        .map(|it| digest(&it.serve(&plan.new.spec)));
    let is_planned = |keys: &[String], entries: &Option<BTreeMap<String, String>>| {
        keys.iter()
            .all(|key| entries.as_ref().is_some_and(|all| all.contains_key(key)))
    };
    planned.is_some_and(|planned| planned == stored.digest)
        && is_planned(&stored.labels, &plan.new.metadata.labels)
        && is_planned(&stored.annotations, &plan.new.metadata.annotations)
}
