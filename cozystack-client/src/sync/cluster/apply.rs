//! Server-side apply, or a patch, of one ordinary object.

use cozystack_schema::{__private::Scrubber, printable_json};
use http::Method;
use serde_json::Value;

use super::handle::Cluster;
use crate::{
    Error,
    sync::resource::Target,
    transport::{Request, Url},
};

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

impl ApplyParams<'_> {
    fn url(self, target: &Target) -> Result<Url, Error> {
        let url = target.url()?.with("fieldManager", self.field_manager);
        let url = url.with("fieldValidation", "Strict");
        Ok(if self.dry_run {
            url.with("dryRun", "All")
        } else {
            url
        })
    }
}

impl Cluster {
    /// Sends a JSON patch that is safe to repeat, and returns the patched object.
    pub(crate) async fn patch(
        &self,
        target: &Target,
        patch: &Value,
        params: ApplyParams<'_>,
    ) -> Result<Value, Error> {
        let request = Request::new(Method::PATCH, params.url(target)?)
            .body("application/json-patch+json", patch)
            .hiding(params.secrets.clone())
            .repeatable();
        let response = self.transport().send(&request).await;
        match response.map_err(|failure| failure.about(&target.key.id())) {
            // The server quotes the whole patched object before it says what does not fit its type.
            Err(Error::Rejected { message }) if message.contains(" is invalid: patch: ") => {
                let fault = message
                    .rsplit_once("}\": ")
                    .map_or("it does not fit its schema", |(_, fault)| fault);
                Err(Error::Rejected {
                    message: fault.to_owned(),
                })
            }
            response => response?.json(),
        }
    }

    pub(crate) async fn apply(
        &self,
        target: &Target,
        manifest: &Value,
        params: ApplyParams<'_>,
    ) -> Result<Applied, Error> {
        let url = params.url(target)?;
        let url = if params.force {
            url.with("force", "true")
        } else {
            url
        };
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
