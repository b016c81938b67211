//! What a kind's overlay states beyond its marks, so that generic code names no kind.

pub mod changes;
pub mod chart;
pub mod footprint;
pub mod values;

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use crate::{Path, PathPattern};

/// The parts of one kind's overlay that are read at run time.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct KindFacts {
    /// How the chart reads its values.
    pub chart: chart::ChartFacts,
    /// When a sync writes it.
    pub stage: Stage,
    /// It gets a namespace that is named after it and holds other applications. A hyphen in that
    /// name means nesting, so its own name has only letters and digits.
    pub makes_namespace: bool,
    /// A tenant's chart makes it.
    pub module: Option<Module>,
    /// The names of the modules that its tenant, or one above, must run.
    pub needs_modules: Vec<String>,
    /// What its chart adds to its own Helm release's name to name those that it installs.
    pub child_releases: Vec<String>,
    /// It has no WorkloadMonitor.
    pub unmonitored: bool,
    /// It runs the worker machines of a Kubernetes cluster.
    pub runs_workers: bool,
    /// Its empty schema means no fields, and not any fields.
    pub takes_no_fields: bool,
    /// The fields that name other applications in its namespace.
    pub references: Vec<Reference>,
    /// Fields that users write although some or all releases do not declare them. Of two that
    /// cover a path, the first counts.
    pub retired: Vec<RetiredField>,
    /// Names of this kind that some or all releases do not serve, each with what to do instead.
    pub former_kinds: BTreeMap<String, String>,
    /// What the chart makes of each value.
    pub values: values::ValueFacts,
    /// What a change of each field does.
    pub changes: changes::ChangeFacts,
    /// The parts that an application runs, if they can be told from its spec.
    pub footprint: Option<footprint::FootprintFacts>,
}

/// The order in which a sync writes kinds. It deletes them in reverse.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(rename_all = "kebab-case")]
pub enum Stage {
    /// It makes the namespace of others.
    Tenant,
    /// A service that a tenant's applications rely on.
    Foundation,
    /// Disks, buckets and networks, which workloads name.
    Storage,
    /// Anything else.
    #[default]
    Workload,
    /// It needs a workload, or storage, until it is gone.
    Dependent,
}

/// How a tenant's chart makes an application of this kind.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Module {
    /// The application's name.
    pub name: String,
    /// The tenant's field that turns it on. With none, every tenant has it.
    pub switch: Option<String>,
}

/// A field that names another application.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Reference {
    /// The field, counted from the spec.
    pub path: PathPattern,
    /// The other application's kind.
    pub kind: String,
    /// The value is the other's `metadata.name`, and not the id of something inside it.
    #[serde(default = "yes")]
    pub by_name: bool,
    /// The other is needed only while this one is created.
    #[serde(default)]
    pub on_create: bool,
}

fn yes() -> bool {
    true
}

/// A field that a release may not declare. In both texts, `{release}` stands for the name of the
/// application's Helm release.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RetiredField {
    /// The field, counted from the spec.
    pub path: PathPattern,
    /// What to do instead of writing it.
    pub advice: Option<String>,
    /// What follows when an upgrade drops it.
    pub consequence: Option<String>,
}

impl KindFacts {
    /// The paths that must be fields of some release, so that the generator finds a misspelt one.
    pub fn paths(&self) -> impl Iterator<Item = &PathPattern> {
        let references = self.references.iter().map(|reference| &reference.path);
        let footprint = self.footprint.iter().flat_map(|facts| facts.paths());
        references.chain(footprint).chain(self.changes.paths())
    }

    /// What is wrong with the first regular expression that does not compile.
    pub fn regex_error(&self) -> Option<String> {
        let constraints = self.values.0.iter().flat_map(|object| &object.constraints);
        let mut patterns = constraints.filter_map(|each| each.pattern.as_ref());
        patterns.find_map(|pattern| Some(pattern.compiled().err()?.to_string()))
    }

    /// Whether its Helm release installs others, each of which needs one of Flux's workers too.
    pub fn makes_child_releases(&self) -> bool {
        self.makes_namespace || !self.child_releases.is_empty()
    }

    /// The applications that a spec names, each with the field's path, counted from the spec.
    pub fn referenced<'a>(&self, spec: &'a Value) -> Vec<(&Reference, Path, &'a str)> {
        let mut found = Vec::new();
        for reference in self.references.iter().filter(|each| each.by_name) {
            for (path, value) in reference.path.select(spec) {
                let name = value.as_str().filter(|name| !name.is_empty());
                found.extend(name.map(|name| (reference, path, name)));
            }
        }
        found
    }
}
