//! What an application takes of its tenant's CPU, memory, storage and load balancers.

mod error;
mod measure;
mod part;
mod ratios;
mod resources;

use std::fmt;

use cozystack_models::Application;
use cozystack_schema::{Catalog, Path, PathPattern, printable};
use serde::Serialize;

pub use error::FootprintError;
use measure::Measurer;
pub use part::FootprintPart;
pub use ratios::AllocationRatios;
pub use resources::Resources;

const NEVER_COUNTED: [&str; 3] = [
    "hooks, jobs, init containers, and containers that an operator adds or sizes itself",
    "ephemeral storage, and extra pods during an update",
    "the defaults that a LimitRange gives to containers without limits",
];

/// The CPU, memory, storage and load balancers that an application declares, worked out offline.
///
/// ```
/// use cozystack::{DynamicApp, Release, catalog, validate::Footprint};
/// use serde_json::json;
///
/// let spec = json!({"replicas": 3, "resourcesPreset": "s1.small", "size": "20Gi"});
/// let orders = DynamicApp::new("Postgres", "orders").with_spec(spec);
///
/// let footprint = Footprint::of(&catalog::builtin(Release::V1_7), &orders)?;
/// assert_eq!(footprint.total().cpu_limit_milli, 3000);
/// assert_eq!(footprint.total().to_string(), "CPU 3 (300m requested), memory 6Gi, storage 60Gi");
/// # Ok::<(), cozystack::validate::FootprintError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Footprint {
    #[serde(flatten)]
    total: Resources,
    at_max_replicas: Resources,
    parts: Vec<FootprintPart>,
    not_counted: Vec<String>,
    ratios: AllocationRatios,
}

// Its ratios are finite.
impl Eq for Footprint {}

impl Footprint {
    /// The footprint under the platform's default [`AllocationRatios`]. It validates nothing.
    ///
    /// # Errors
    ///
    /// [`FootprintError`] if the kind's size cannot be told from a spec, or a field that decides it
    /// has no usable value. The footprint is then unknown, and not zero.
    pub fn of(catalog: &Catalog, app: &impl Application) -> Result<Self, FootprintError> {
        Self::with_ratios(catalog, app, AllocationRatios::default())
    }

    /// Like [`of`](Self::of), for a platform with other ratios.
    ///
    /// # Errors
    ///
    /// As [`of`](Self::of), and [`FootprintError::Ratios`] unless both ratios are above zero.
    pub fn with_ratios(
        catalog: &Catalog,
        app: &impl Application,
        ratios: AllocationRatios,
    ) -> Result<Self, FootprintError> {
        Self::measure(catalog, app, ratios, &[])
    }

    pub(crate) fn of_partly_known(
        catalog: &Catalog,
        app: &impl Application,
        unknown: &[PathPattern],
    ) -> Result<Self, FootprintError> {
        Self::measure(catalog, app, AllocationRatios::default(), unknown)
    }

    fn measure(
        catalog: &Catalog,
        app: &impl Application,
        ratios: AllocationRatios,
        unknown: &[PathPattern],
    ) -> Result<Self, FootprintError> {
        let undecidable = |reason: &str| FootprintError::Undecidable {
            kind: app.kind().to_owned(),
            reason: reason.to_owned(),
        };
        if !ratios.are_valid() {
            return Err(FootprintError::Ratios);
        }
        let definition =
            (catalog.get(app.kind())).ok_or_else(|| undecidable("the catalog has no such kind"))?;
        let facts = (definition.facts().footprint.as_ref())
            .ok_or_else(|| undecidable("its overlay has no `footprint` section"))?;

        let values = definition.effective(&definition.expand(&app.spec_json(), None));
        let measurer = Measurer::new(definition, &values, catalog.version(), ratios, unknown);
        if let Some(reason) = measurer.text(&facts.undecidable, &Path::root())? {
            return Err(undecidable(reason));
        }
        let parts = measurer.parts(&facts.parts)?;
        let sum = |count: fn(&FootprintPart) -> i64| -> Resources {
            parts.iter().map(|part| &part.each * count(part)).sum()
        };
        let (total, at_max_replicas) = (sum(|part| part.count), sum(|part| part.max_count));
        if at_max_replicas.is_saturated() {
            return Err(FootprintError::Value {
                path: Path::spec(),
                expected: "sizes and counts whose total fits in 63 bits",
            });
        }
        let general = NEVER_COUNTED.map(str::to_owned);
        Ok(Self {
            total,
            at_max_replicas,
            parts,
            not_counted: facts.not_counted.iter().cloned().chain(general).collect(),
            ratios,
        })
    }

    /// The sum of all parts, with each that scales by itself at its `minReplicas`.
    pub fn total(&self) -> &Resources {
        &self.total
    }

    /// The sum with each part that scales by itself at its `maxReplicas`.
    pub fn at_max_replicas(&self) -> &Resources {
        &self.at_max_replicas
    }

    /// Each set of equal replicas.
    pub fn parts(&self) -> &[FootprintPart] {
        &self.parts
    }

    /// The ratios that gave the requests.
    pub fn ratios(&self) -> AllocationRatios {
        self.ratios
    }

    /// What the application may use beyond this.
    pub fn not_counted(&self) -> &[String] {
        &self.not_counted
    }
}

/// One part a line, then the totals and what is not counted.
impl fmt::Display for Footprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for part in &self.parts {
            writeln!(f, "{part}")?;
        }
        writeln!(f, "total: {}", self.total)?;
        if self.at_max_replicas != self.total {
            writeln!(f, "at most: {}", self.at_max_replicas)?;
        }
        let omissions = self.not_counted.join("; ");
        write!(f, "not counted: {}", printable(&omissions))
    }
}
