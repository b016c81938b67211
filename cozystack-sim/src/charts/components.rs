//! The pods and volumes that a chart asks for.

use serde_json::Value;

use super::{chart::Chart, sizes};
use crate::{
    Trouble,
    state::{
        resources::{DEFAULT_STORAGE_CLASS, amount_of},
        workload::{Component, Volume},
    },
};

impl Chart<'_> {
    /// Adds a StatefulSet named as its monitor, and returns it for more changes. `block` points to
    /// the values with its `replicas`, size, `size` and `storageClass`.
    pub(super) fn component(
        &mut self,
        name: &str,
        role: &'static str,
        block: &str,
    ) -> &mut Component {
        let block = self.values.pointer(block).unwrap_or(&Value::Null);
        let component = Component {
            monitor: self.named(name),
            role,
            replicas: block["replicas"].as_u64().unwrap_or(1),
            min_replicas: 1,
            controller: ("StatefulSet", self.named(name)),
            first_ordinal: 0,
            resources: sizes::pod_size(block),
            volume: volume(&block["size"], &block["storageClass"]),
            mounts: Vec::new(),
            has_bucket: false,
        };
        let components = &mut self.rendered.components;
        components.push(component);
        components.last_mut().expect("one was just added")
    }

    /// Like [`component`](Self::component), where the pods are named after something else.
    pub(super) fn component_of(
        &mut self,
        (kind, controller): (&'static str, &str),
        name: &str,
        role: &'static str,
        block: &str,
    ) -> &mut Component {
        let controller = (kind, self.named(controller));
        let component = self.component(name, role, block);
        component.controller = controller;
        component
    }

    /// A component with no pods, which is always operational.
    pub(super) fn storage(&mut self, role: &'static str) -> &mut Component {
        let component = self.component("$", role, "");
        (component.replicas, component.min_replicas) = (0, 0);
        component
    }

    /// Whether a test has taken away the module that the kind needs.
    pub(super) fn lacks_module(&self) -> bool {
        self.state.trouble_of(&self.release.key) == Some(Trouble::MissingModule)
    }
}

pub(super) fn volume(size: &Value, class: &Value) -> Option<Volume> {
    let class = class.as_str().filter(|class| !class.is_empty());
    Some(Volume {
        size: amount_of(size).filter(|size| *size > 0)?,
        class: class.unwrap_or(DEFAULT_STORAGE_CLASS).to_owned(),
    })
}

/// The fewest of so many members that are a majority.
pub(super) fn needs_quorum(component: &mut Component) {
    component.min_replicas = component.replicas / 2 + 1;
}
