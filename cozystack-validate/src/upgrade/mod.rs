//! What a platform upgrade does to applications, and their configurations after it.

mod chart_change;
mod conversion;
mod defaults;
mod draft;
mod errors;
mod fields;
mod kinds;
mod note;

use cozystack_models::{Application, DynamicApp};
use cozystack_schema::{Catalog, Path, Release, VersionRange};

pub use conversion::{Conversion, UpgradeReport};
use draft::Draft;
use kinds::Migrations;
pub use note::{Topic, UpgradeNote};

use crate::Validator;

/// The step from one catalog to a later one, with no I/O.
///
/// ```
/// use cozystack::{Application, DynamicApp, Release, catalog, validate::Upgrade};
/// use serde_json::json;
///
/// let upgrade = Upgrade::new(catalog::builtin(Release::V1_6), catalog::builtin(Release::V1_7))?;
/// let cluster = DynamicApp::new("Kubernetes", "prod").with_spec(json!({"version": "v1.34"}));
///
/// let conversion = upgrade.convert(&[cluster]);
/// let pool = &conversion.applications()[1];
/// assert_eq!((pool.kind(), pool.name()), ("KubernetesNodes", "prod-md0"));
/// assert_eq!(pool.spec["version"], "v1.34");
/// # Ok::<(), cozystack::validate::Downgrade>(())
/// ```
#[derive(Clone, Debug)]
pub struct Upgrade {
    from: Validator,
    to: Validator,
}

/// The target is an earlier release, and the platform has no migration back.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the platform has no migration from {from} back to {to}; to see what {to} would refuse, validate against its catalog"
)]
#[non_exhaustive]
pub struct Downgrade {
    /// The release of the first catalog.
    pub from: Release,
    /// The release of the second.
    pub to: Release,
}

impl Upgrade {
    /// The step between two catalogs. They may be of the same release, to compare two patches, two
    /// versions of your own definitions, or a live catalog with a built-in one.
    ///
    /// # Errors
    ///
    /// [`Downgrade`] if `to` is of an earlier release.
    pub fn new(from: Catalog, to: Catalog) -> Result<Self, Downgrade> {
        if to.release() < from.release() {
            return Err(Downgrade {
                from: from.release(),
                to: to.release(),
            });
        }
        Ok(Self {
            from: Validator::new(from),
            to: Validator::new(to),
        })
    }

    /// Finds errors with this validator's rules, facts and policy. Its catalog is not used.
    #[must_use]
    pub fn with_validator(self, validator: Validator) -> Self {
        Self {
            from: validator.clone().with_catalog(self.from.catalog().clone()),
            to: validator.with_catalog(self.to.catalog().clone()),
        }
    }

    /// What the upgrade does to these applications, the platform's own migrations included.
    pub fn preview(&self, applications: &[DynamicApp]) -> UpgradeReport {
        self.convert(applications).into_report()
    }

    /// The configurations as the platform's migrations leave them, less the retired fields.
    ///
    /// Each spec is taken for what is stored. It never fails: what cannot be converted is in the
    /// report, so look at [`UpgradeReport::has_errors`] before you write the result.
    pub fn convert(&self, applications: &[DynamicApp]) -> Conversion {
        let migrations = Migrations::new(applications);
        let mut drafts = Vec::new();
        for (position, source) in applications.iter().enumerate() {
            let mut draft = Draft::new(position, source.clone());
            let created = self.convert_one(&mut draft, &migrations);
            drafts.push(draft);
            drafts.extend(created);
        }
        errors::validate(&self.from, &self.to, applications, drafts)
    }

    fn convert_one(&self, draft: &mut Draft, migrations: &Migrations<'_>) -> Vec<Draft> {
        if draft.app.is_read() {
            let message = "this was read from a cluster, so every default in it counts as written; import it first";
            draft.note(Topic::Caution, Path::root(), message);
        }
        let (from, to) = (self.from.catalog(), self.to.catalog());
        // The validator reports a kind that either side lacks.
        let (Some(old), Some(new)) = (from.get(draft.app.kind()), to.get(draft.app.kind())) else {
            return Vec::new();
        };
        for change in kinds::chart_changes(old.kind()) {
            if self.enters(change.versions) {
                change.note(draft);
            }
        }
        let created = match self.enters(chart_change::SINCE_1_7) {
            true => migrations.run_1_7(draft, old, to),
            false => Vec::new(),
        };
        fields::compare(draft, old, new, to);
        defaults::compare(draft, old, new, to);
        created
    }

    /// Whether the upgrade ends on one of these versions, and may begin on another.
    fn enters(&self, versions: VersionRange) -> bool {
        !versions.contains(self.from.catalog().version())
            && versions.contains(self.to.catalog().version())
    }
}
