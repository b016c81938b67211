//! The pin audit. A read cannot show a pin, so it looks at the Helm releases behind the API.

use std::fmt;

use cozystack_models::Application;
use cozystack_schema::{Definition, Path, printable, same_value};
use kube::core::ObjectMeta;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    Applied, Apps, Error, KIND_LABEL, Namespace, ObjectId, Preview, platform::served,
    transport::Url, write::Intent,
};

const RELEASE: &str = "HelmRelease";
const NAME_LABEL: &str = "apps.cozystack.io/application.name";

/// A stored field that only repeats today's default, and will not follow it when it moves.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Pin {
    /// The application.
    pub object: ObjectId,
    /// The field.
    pub path: Path,
    /// Its value, masked if it is a secret.
    pub value: Value,
}

#[derive(Deserialize)]
struct HelmRelease {
    metadata: ObjectMeta,
    spec: HelmReleaseSpec,
}

#[derive(Deserialize)]
struct HelmReleaseSpec {
    #[serde(default)]
    values: Value,
}

impl Namespace {
    /// The pins of every application here, such as the Talos version that a `kubectl edit` stored.
    ///
    /// It reads HelmReleases, so it needs a platform operator's permissions. The fields that this
    /// library writes out on purpose, such as `version`, are not listed.
    pub async fn audit_pins(&self) -> Result<Vec<Pin>, Error> {
        let catalog = self.cozy.catalog().await?;
        let releases = self.cozy.transport.list(self.releases()?, RELEASE).await;
        let pins_in = |release: HelmRelease| {
            let labels = release.metadata.labels?;
            let (definition, name) = (
                catalog.get(labels.get(KIND_LABEL)?)?,
                labels.get(NAME_LABEL)?,
            );
            // The releases that a chart makes inherit their application's labels.
            let is_own = release.metadata.name? == definition.release_name(name);
            let object = ObjectId::new(definition.kind(), &self.name, name);
            is_own.then(|| pins_of(definition, &object, &release.spec.values))
        };
        let releases: Vec<HelmRelease> = releases.map_err(needs_an_operator)?;
        Ok(releases.into_iter().filter_map(pins_in).flatten().collect())
    }

    fn releases(&self) -> Result<Url, Error> {
        Url::collection(
            "helm.toolkit.fluxcd.io/v2",
            Some(&self.name),
            "helmreleases",
        )
    }
}

/// Removing pins.
impl<K: Application> Apps<K> {
    /// Rewrites an application without its [pins](Namespace::audit_pins), deliberate ones too.
    /// Nothing that runs changes today, and with no pin nothing is written.
    ///
    /// It reads the HelmRelease, so it needs a platform operator's permissions. A tenant can use
    /// [`forcing_rewrite`](Self::forcing_rewrite), which cannot tell what it drops.
    pub async fn unpin(&self, name: &str) -> Result<Applied<K>, Error> {
        let object = self.id(name);
        let _turn = self.cozy().own_writes.take_turn(&object).await;
        let catalog = self.settled_catalog().await?;
        let definition = served(&catalog, self.kind())?;
        let live = self.untyped().get(name).await?;
        let url = self
            .namespace()
            .releases()?
            .join(&definition.release_name(name))?;
        let release: Option<HelmRelease> = self
            .transport()
            .get(url, &object)
            .await
            .map_err(needs_an_operator)?;
        let stored = release
            .ok_or_else(|| Error::not_found(&object))?
            .spec
            .values;
        if !same_value(&definition.serve(&stored), live.spec_json()?) {
            return Err(Error::conflict(&object));
        }
        let mut configured = live.import(&catalog)?;
        let (pins, in_entries) = split_pins(definition, &stored);
        if pins.is_empty() {
            let preview = Preview::of_no_change(object);
            return Ok(Applied {
                live: live.cast()?,
                preview,
            });
        }
        configured.spec = definition.import_with_pins(live.spec_json()?, &in_entries);
        // A null removes a default from what runs, so it is no pin and must stay.
        for null in definition
            .hidden_nulls(&stored)
            .iter()
            .filter_map(Path::within_spec)
        {
            null.set(&mut configured.spec, Value::Null);
        }
        let intent = Intent {
            configured: &configured,
            edited_from: Some(&configured.metadata),
            force_rewrite: true,
        };
        let mut plan = self.plan(&catalog, intent, Some(live)).await?;
        plan.preview.unpinned = pins;
        self.write(&catalog, plan).await
    }
}

/// The pins, and the values that only look like pins: Helm fills no default into a list item or a
/// map entry, so removing one there would change what runs.
fn split_pins(definition: &Definition, stored: &Value) -> (Vec<Path>, Vec<Path>) {
    let helm_fills = |path: &Path| {
        path.within_spec()
            .is_some_and(|path| path.get(definition.chart_defaults()).is_some())
    };
    definition.pins(stored).into_iter().partition(helm_fills)
}

fn pins_of(definition: &Definition, object: &ObjectId, stored: &Value) -> Vec<Pin> {
    let masked = definition.mask(stored);
    let pin = |path: Path| {
        let value = path.within_spec().and_then(|path| path.get(&masked));
        Pin {
            object: object.clone(),
            value: value.cloned().unwrap_or_default(),
            path,
        }
    };
    split_pins(definition, stored)
        .0
        .into_iter()
        .map(pin)
        .collect()
}

fn needs_an_operator(error: Error) -> Error {
    match error {
        Error::Forbidden { message } => Error::Forbidden {
            message: format!(
                "only the HelmRelease shows what is stored, and reading it takes a platform operator's permissions: {message}"
            ),
        },
        other => other,
    }
}

impl fmt::Display for Pin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}: {} is pinned to {}",
            self.object,
            self.path,
            printable(&self.value.to_string())
        )
    }
}
