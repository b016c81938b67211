//! A catalog for a caller who may not read the ApplicationDefinitions.

use cozystack_models::{API_VERSION, catalog};
use cozystack_schema::{Catalog, Definition, Release};
use serde::Deserialize;
use serde_json::Value;

use crate::{
    Error, ObjectId,
    transport::{Request, Transport, Url},
};

const OPENAPI: &str = "/openapi/v3/apis/apps.cozystack.io/v1alpha1";
const SCHEMA_PREFIX: &str = "com.github.cozystack.cozystack.pkg.apis.apps.v1alpha1";

#[derive(Deserialize)]
struct Discovery {
    resources: Vec<Served>,
}

#[derive(Deserialize)]
struct Served {
    kind: String,
    #[serde(rename = "name")]
    plural: String,
}

/// The served kinds with OpenAPI's schemas or, failing that, with built-in ones.
pub(super) async fn catalog(
    transport: &Transport,
    release: Option<Release>,
) -> Result<Catalog, Error> {
    let mut served = read::<Discovery>(transport, Url::api(API_VERSION)?)
        .await?
        .resources;
    served.retain(|each| !each.plural.contains('/'));
    match read::<Value>(transport, Url::fixed(OPENAPI)).await {
        Ok(document) => {
            let define = |each| from_openapi(&document["components"]["schemas"], each);
            Ok(catalog::from_definitions(served.iter().filter_map(define)))
        }
        Err(error) if error.is_out_of_reach() => {
            let release = release.unwrap_or_else(|| oldest_with_most_of(&served));
            transport.warn(&format!(
                "neither the platform's definitions nor its OpenAPI can be read, so the built-in {release} catalog stands in; where a default differs, `modify` and `import` pin it"
            ));
            let builtin = catalog::builtin(release);
            let known = served.iter().filter_map(|each| builtin.get(&each.kind));
            Ok(Catalog::new(release, known.cloned()))
        }
        Err(error) => Err(error),
    }
}

async fn read<T: serde::de::DeserializeOwned>(transport: &Transport, url: Url) -> Result<T, Error> {
    let answer = transport.send(&Request::get(url)).await;
    let group = ObjectId::new(API_VERSION, "", "");
    answer.map_err(|failure| failure.about(&group))?.json()
}

/// OpenAPI has no release prefix, so a kind that is not built in gets none.
fn from_openapi(schemas: &Value, served: &Served) -> Option<Definition> {
    let Served { kind, plural } = served;
    let mut spec = schemas[format!("{SCHEMA_PREFIX}.{kind}")]["properties"]["spec"].clone();
    // The server marks every spec as open, which would hide a misspelt key.
    spec.as_object_mut()?
        .remove("x-kubernetes-preserve-unknown-fields");
    Definition::new(kind, plural, catalog::any_definition(kind).prefix(), spec).ok()
}

fn oldest_with_most_of(served: &[Served]) -> Release {
    let unknown_kinds = |release: &Release| {
        let builtin = catalog::builtin(*release);
        served
            .iter()
            .filter(|each| builtin.get(&each.kind).is_none())
            .count()
    };
    let nearest = Release::ALL.iter().copied().min_by_key(unknown_kinds);
    nearest.unwrap_or(Release::V1_6)
}
