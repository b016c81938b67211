//! The schemas that the API server itself is running with.

use cozystack_models::__private::any_definition;
use cozystack_schema::Definition;
use serde_json::Value;

use crate::{
    Error,
    transport::{Transport, Url},
};

const DOCUMENT: &str = "/openapi/v3/apis/apps.cozystack.io/v1alpha1";
const SCHEMA_PREFIX: &str = "com.github.cozystack.cozystack.pkg.apis.apps.v1alpha1";

pub(super) struct OpenApi(Value);

impl OpenApi {
    /// `None` if it is closed to this caller.
    pub(super) async fn read(transport: &Transport) -> Result<Option<Self>, Error> {
        match transport.document(Url::fixed(DOCUMENT), "OpenAPI").await {
            Err(error) if error.is_out_of_reach() => Ok(None),
            read => read.map(|document| Some(Self(document))),
        }
    }

    /// OpenAPI has no release prefix, so a kind that is not built in gets none.
    pub(super) fn definition(&self, kind: &str, plural: &str) -> Option<Definition> {
        let schema = &self.0["components"]["schemas"][format!("{SCHEMA_PREFIX}.{kind}")];
        let mut spec = schema["properties"]["spec"].clone();
        // The server marks every spec as open, which would hide a misspelt key.
        spec.as_object_mut()?
            .remove("x-kubernetes-preserve-unknown-fields");
        Definition::new(kind, plural, any_definition(kind).prefix(), spec).ok()
    }

    /// Whether the server fills in a default that this definition would take for an override.
    pub(super) fn lags_behind(&self, definition: &Definition) -> bool {
        let nothing = Value::Object(Default::default());
        let running = self.definition(definition.kind(), definition.plural());
        running.is_some_and(|running| {
            definition.flatten(&running.serve(&nothing), &nothing) != nothing
        })
    }
}
