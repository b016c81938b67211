//! Server-side apply of one ordinary object.

use cozystack_schema::{__private::Scrubber, printable_json};
use http::Method;
use serde_json::Value;

use super::handle::Cluster;
use crate::{Error, sync::resource::Target, transport::Request};

/// The options of one server-side apply.
#[derive(Clone, Copy)]
pub(crate) struct ApplyParams<'a> {
    pub(crate) field_manager: &'a str,
    pub(crate) force: bool,
    pub(crate) dry_run: bool,
    /// What the server's messages might quote.
    pub(crate) secrets: &'a Scrubber,
}

pub(crate) enum Applied {
    Stored(Value),
    FieldConflict {
        message: String,
        fields: Vec<String>,
    },
}

impl Cluster {
    pub(crate) async fn apply(
        &self,
        target: &Target,
        manifest: &Value,
        params: ApplyParams<'_>,
    ) -> Result<Applied, Error> {
        let mut url = (target.url()?)
            .with("fieldManager", params.field_manager)
            .with("fieldValidation", "Strict");
        if params.force {
            url = url.with("force", "true");
        }
        if params.dry_run {
            url = url.with("dryRun", "All");
        }
        let request = Request::new(Method::PATCH, url)
            .text("application/apply-patch+yaml", as_yaml(manifest))
            .hiding(params.secrets.clone())
            .repeatable();
        let failure = match self.transport().send(&request).await {
            Ok(response) => return response.json().map(Applied::Stored),
            Err(failure) => failure,
        };
        if let Some(status) = failure.status() {
            let (message, fields) = (status.message.clone(), status.conflicting_fields());
            if !fields.is_empty() {
                let message = message.replace("\\n", " ");
                return Ok(Applied::FieldConflict { message, fields });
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

/// The server reads the body as YAML, which refuses or folds some characters that JSON leaves bare.
fn as_yaml(manifest: &Value) -> String {
    let mut text = printable_json(&manifest.to_string()).into_owned();
    for character in ['\u{feff}', '\u{fffe}', '\u{ffff}'] {
        text = text.replace(character, &format!("\\u{:04x}", u32::from(character)));
    }
    text
}
