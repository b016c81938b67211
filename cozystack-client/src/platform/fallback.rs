//! A catalog for a caller who may not read the ApplicationDefinitions.

use cozystack_models::{API_VERSION, catalog};
use cozystack_schema::{Catalog, Release};
use serde::Deserialize;

use super::openapi::OpenApi;
use crate::{
    Error,
    transport::{Transport, Url},
};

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
    let discovery: Discovery = transport
        .document(Url::api(API_VERSION)?, API_VERSION)
        .await?;
    let mut served = discovery.resources;
    served.retain(|each| !each.plural.contains('/'));
    if let Some(openapi) = OpenApi::read(transport).await? {
        let define = |each: &Served| openapi.definition(&each.kind, &each.plural);
        return Ok(catalog::from_definitions(served.iter().filter_map(define)));
    }
    let release = release.unwrap_or_else(|| oldest_with_most_of(&served));
    transport.warn(&format!(
        "neither the platform's definitions nor its OpenAPI can be read, so the built-in {release} catalog stands in; where a default differs, `modify` and `import` pin it"
    ));
    let builtin = catalog::builtin(release);
    let known = served.iter().filter_map(|each| builtin.get(&each.kind));
    Ok(Catalog::new(release, known.cloned()))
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
