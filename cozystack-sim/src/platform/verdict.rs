//! Whether Helm would install some values.

use cozystack_models::{Application, DynamicApp};
use cozystack_validate::Finding;
use serde_json::Value;

use super::release::Release;
use crate::{store::text, world::World};

impl World {
    pub(super) fn verdict(&self, release: &Release, values: &Value) -> Result<(), String> {
        let installed = (release.installed.as_ref()).map(|it| configuration(release, &it.values));
        let findings = self.validator.check_write(
            &configuration(release, values),
            installed.as_ref(),
            &self.clusters_above(release),
        );
        let causes: Vec<_> = (findings.errors().filter(|error| stops_helm(error)))
            .map(|error| format!("{}: {}", error.path, error.message))
            .collect();
        match causes.is_empty() {
            true => self.check_disks(release, values),
            false => Err(causes.join("; ")),
        }
    }

    /// The clusters that a pool's name could belong to. Looking only those up keeps an install
    /// cheap in a large namespace.
    fn clusters_above(&self, pool: &Release) -> Vec<DynamicApp> {
        let hyphens = (pool.name.match_indices('-')).filter(|_| pool.kind == "KubernetesNodes");
        hyphens
            .filter_map(|(end, _)| {
                let key = self.locate("Kubernetes", &pool.key.namespace, &pool.name[..end]);
                let cluster = &self.releases[&key.ok()?];
                Some(configuration(cluster, &cluster.values))
            })
            .collect()
    }

    /// A VM's chart looks its disks up, and fails until they are there.
    fn check_disks(&self, release: &Release, values: &Value) -> Result<(), String> {
        let is_installed = |name: &&str| {
            let disk = self.locate("VMDisk", &release.key.namespace, name);
            disk.is_ok_and(|key| self.releases[&key].installed.is_some())
        };
        let disks = values["disks"]
            .as_array()
            .filter(|_| release.kind == "VMInstance");
        let mut names = disks.into_iter().flatten().map(|disk| text(&disk["name"]));
        names
            .find(|name| !is_installed(name))
            .map_or(Ok(()), |name| {
                Err(format!("the disk {name:?} does not exist"))
            })
    }
}

fn configuration(release: &Release, values: &Value) -> DynamicApp {
    DynamicApp::new(&release.kind, &release.name)
        .with_spec(values.clone())
        .with_namespace(&release.key.namespace)
}

/// A chart ignores another release's field, and the API has had its say by now.
fn stops_helm(error: &Finding) -> bool {
    error.rule != "release.foreign-field" && !error.rule.starts_with("api.")
}
