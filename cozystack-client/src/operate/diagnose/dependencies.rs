//! The modules and the other applications that an application needs.

use cozystack_models::{API_VERSION, DynamicApp, Observed, platform::TenantNamespace};
use cozystack_schema::{Catalog, Definition};
use serde_json::Value;

use crate::{
    Error, ObjectId,
    diagnosis::{Cause, CauseKind},
    operate::reader::{Reader, label, or_nothing},
    transport::Url,
};

pub(super) async fn missing(
    reader: Reader<'_>,
    catalog: &Catalog,
    definition: &Definition,
    spec: &Value,
    is_installed: bool,
) -> Result<Vec<Cause>, Error> {
    let mut causes = missing_modules(reader, &definition.facts().needs_modules).await?;
    for (reference, path, name) in definition.facts().referenced(spec) {
        let Some(other) = catalog.get(&reference.kind) else {
            continue;
        };
        if reference.on_create && is_installed {
            continue;
        }
        let resource = [API_VERSION, other.kind(), other.plural()];
        let (state, advice) = match reader.get::<Observed<DynamicApp>>(resource, name).await {
            Ok(None) | Err(Error::Argument(_)) => (
                "does not exist",
                "Create it, or change the name in the spec.",
            ),
            Ok(Some(live)) if !is_installed && !is_ready(&live) => {
                ("is not ready", "Diagnose that one.")
            }
            Err(error) if !error.is_out_of_reach() => return Err(error),
            _ => continue,
        };
        let message = format!(
            "the {} {name:?}, which spec.{path} names, {state}",
            other.kind()
        );
        causes.push(Cause::new(CauseKind::MissingDependency, message, advice));
    }
    Ok(causes)
}

fn is_ready(live: &Observed<DynamicApp>) -> bool {
    live.status()
        .condition("Ready")
        .is_some_and(|ready| ready.is_true())
}

/// A namespace's label names the tenant that runs a module for it, or is empty. The root tenant has
/// no such labels.
async fn missing_modules(reader: Reader<'_>, modules: &[String]) -> Result<Vec<Cause>, Error> {
    if modules.is_empty() {
        return Ok(Vec::new());
    }
    let url = Url::collection("core.cozystack.io/v1alpha1", None, "tenantnamespaces")?;
    let id = ObjectId::new("TenantNamespace", "", reader.namespace);
    let read = reader
        .transport
        .get::<TenantNamespace>(url.join(reader.namespace)?, &id);
    let metadata = or_nothing(read.await)?
        .map(|found| found.metadata)
        .unwrap_or_default();
    let is_missing = |module: &&String| {
        label(&metadata, &format!("namespace.cozystack.io/{module}")) == Some("")
    };
    let cause = |module: &String| {
        Cause::new(
            CauseKind::MissingModule,
            format!("it needs the module {module}, which neither this tenant nor one above runs"),
            format!("Set `{module}: true` in the spec of this Tenant or of one above."),
        )
    };
    Ok(modules.iter().filter(is_missing).map(cause).collect())
}
