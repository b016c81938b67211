//! The overlay's section `values`: the objects that a chart renders, and what the spec's values
//! become in them.

mod condition;
mod constraint;
mod template;

use serde::Deserialize;

pub use self::{
    condition::{Condition, ConditionError, is_truthy},
    constraint::{Constraint, Pattern},
    template::{Filter, Piece, Placeholder, Template, TemplateError, Variable},
};
use crate::VersionRange;

/// The objects that a kind's chart renders, as far as a spec can make Kubernetes refuse them.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(transparent)]
pub struct ValueFacts(pub Vec<RenderedObject>);

/// What the spec's values become in the objects of one kind.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct RenderedObject {
    /// The kind, such as `Service`. It decides how long a name may be.
    pub object: String,
    /// When the chart renders this.
    #[serde(default)]
    pub when: Condition,
    /// The releases whose chart does.
    #[serde(default)]
    pub releases: VersionRange,
    /// The objects' names.
    #[serde(default)]
    pub names: Vec<Template>,
    /// The values of their labels.
    #[serde(default)]
    pub labels: Vec<Template>,
    /// The keys of a Secret's or ConfigMap's data.
    #[serde(default)]
    pub data_keys: Vec<Template>,
    /// YAML text that becomes a pod's node selector.
    #[serde(default)]
    pub node_selectors: Vec<Template>,
    /// The hosts of an Ingress.
    #[serde(default)]
    pub hosts: Vec<Template>,
    /// The external addresses of a Service.
    #[serde(default)]
    pub addresses: Vec<Template>,
    /// The ports of a Service.
    #[serde(default)]
    pub ports: Vec<Template>,
    /// The schedule of a CronJob.
    #[serde(default)]
    pub schedules: Vec<Template>,
    /// The classes of volume claims.
    #[serde(default)]
    pub storage_classes: Vec<Template>,
    /// Flat blocks of resources that size a container.
    #[serde(default)]
    pub resources: Vec<Template>,
    /// Flat blocks of resources that become a ResourceQuota.
    #[serde(default)]
    pub quotas: Vec<Template>,
    /// Text that the chart writes with no quotes, where the object takes a string.
    #[serde(default)]
    pub unquoted: Vec<Template>,
    /// Amounts that the chart writes with no quotes, where the object takes no fraction.
    #[serde(default)]
    pub unquoted_amounts: Vec<Template>,
    /// Free-form maps that go where the object takes only strings.
    #[serde(default)]
    pub string_maps: Vec<Template>,
    /// Values that the chart writes even when they are empty, which the object refuses.
    #[serde(default)]
    pub required: Vec<Template>,
    /// Values of which no two may be equal.
    #[serde(default)]
    pub unique: Vec<Template>,
    /// What the object's schema demands.
    #[serde(default)]
    pub constraints: Vec<Constraint>,
    /// Kubernetes refuses the object whatever the spec says.
    pub broken: Option<Fault>,
}

/// A part of a chart that never installs.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fault {
    /// The field that turns the part on.
    pub field: Template,
    /// What to do instead.
    pub advice: String,
}

impl ValueFacts {
    /// Whether an object cannot do without this top-level key, which the schema may not declare.
    pub fn requires(&self, key: &str) -> bool {
        let mut required = self.0.iter().flat_map(|object| &object.required);
        required.any(|template| template.top_level_key() == Some(key))
    }
}
