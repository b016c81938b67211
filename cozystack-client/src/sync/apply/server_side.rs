//! Server-side apply of one ordinary object.

use cozystack_schema::{Scrubber, printable_json};
use http::Method;
use serde_json::Value;

use crate::{
    Error, Refusal,
    sync::{Syncer, discovery::Target, key::Key, live::Live, mask},
    transport::Request,
};

/// A version that no stored object has. The server ignores it on a create, so an object that has
/// appeared since the plan is not written over unseen.
const IF_ABSENT: &str = "1";
/// How often an object may change between a read and the write that follows it.
const ATTEMPTS: usize = 10;

pub(in crate::sync) struct Apply {
    pub(in crate::sync) manifest: Value,
    pub(in crate::sync) force: bool,
    /// The `resourceVersion` at which the policy allowed the write.
    version: Value,
    secrets: Scrubber,
}

pub(in crate::sync) enum Attempt {
    Stored(Value),
    FieldConflict {
        message: String,
        fields: Vec<String>,
    },
}

impl Apply {
    pub(in crate::sync) fn new(
        key: &Key,
        manifest: Value,
        live: Option<&Value>,
        force: bool,
    ) -> Self {
        Self {
            secrets: mask::scrubber(key, live.into_iter().chain([&manifest])),
            version: live.map_or(IF_ABSENT.into(), version_of),
            manifest,
            force,
        }
    }

    pub(in crate::sync) async fn dry_run(
        &self,
        syncer: &Syncer,
        target: &Target,
    ) -> Result<Attempt, Error> {
        self.attempt(syncer, target, &self.manifest, true).await
    }

    /// Applies it. If it has changed since the plan, as by a new status, it is still written
    /// unless the policy now objects.
    pub(super) async fn send(&self, syncer: &Syncer, target: &Target) -> Result<Value, Error> {
        let (object, mut manifest) = (target.key.id(), self.manifest.clone());
        manifest["metadata"]["resourceVersion"] = self.version.clone();
        for _ in 0..ATTEMPTS {
            match self.attempt(syncer, target, &manifest, false).await {
                Ok(Attempt::Stored(stored)) => return Ok(stored),
                Ok(Attempt::FieldConflict { message, .. }) => {
                    return Err(Error::Rejected { message });
                }
                Err(Error::Conflict { .. } | Error::AlreadyExists { .. }) => {}
                Err(error) => return Err(error),
            }
            // It is forced only for its marks, and must not take what a manager has set since.
            if self.force && !syncer.options.force_conflicts {
                break;
            }
            let live = syncer.read_one(target).await?;
            let ownership = live.as_ref().map(|live| syncer.inventory.ownership(live));
            if ownership.is_some_and(|it| syncer.options.policy.objection(it).is_some()) {
                break;
            }
            manifest["metadata"]["resourceVersion"] = match live {
                Some(live) if live.is_terminating() => {
                    return Err(Error::refused(&object, Refusal::Terminating));
                }
                Some(Live::Object(live)) => version_of(&live),
                _ => IF_ABSENT.into(),
            };
        }
        Err(Error::conflict(&object))
    }

    async fn attempt(
        &self,
        syncer: &Syncer,
        target: &Target,
        manifest: &Value,
        is_dry_run: bool,
    ) -> Result<Attempt, Error> {
        let mut url = (target.url()?)
            .with("fieldManager", &syncer.options.field_manager)
            .with("fieldValidation", "Strict");
        if self.force {
            url = url.with("force", "true");
        }
        if is_dry_run {
            url = url.with("dryRun", "All");
        }
        let request = Request::new(Method::PATCH, url)
            .text("application/apply-patch+yaml", as_yaml(manifest))
            .hiding(self.secrets.clone())
            .repeatable();
        let failure = match syncer.transport().send(&request).await {
            Ok(answer) => return answer.json().map(Attempt::Stored),
            Err(failure) => failure,
        };
        if let Some(status) = failure.status() {
            let (message, fields) = (status.message.clone(), status.conflicting_fields());
            if !fields.is_empty() {
                let message = message.replace("\\n", " ");
                return Ok(Attempt::FieldConflict { message, fields });
            }
            // A manifest that does not fit the schema is answered with a 500.
            if ["failed to create typed", "failed to convert"]
                .iter()
                .any(|it| message.starts_with(it))
            {
                return Err(Error::Rejected { message });
            }
        }
        Err(failure.about(&target.key.id()))
    }
}

fn version_of(live: &Value) -> Value {
    live["metadata"]["resourceVersion"].clone()
}

/// The server reads the body as YAML, which refuses or folds some characters that JSON leaves bare.
fn as_yaml(manifest: &Value) -> String {
    let mut text = printable_json(&manifest.to_string()).into_owned();
    for character in ['\u{feff}', '\u{fffe}', '\u{ffff}'] {
        text = text.replace(character, &format!("\\u{:04x}", u32::from(character)));
    }
    text
}
