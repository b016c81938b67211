//! Whether Helm would install some values.

use cozystack_schema::Catalog;
use serde_json::Value;

use super::release::Release;
use crate::{store::text, world::World};

pub(crate) struct Judge;

impl Judge {
    pub(crate) fn new(_catalog: &Catalog) -> Self {
        Self
    }

    fn check(&self, _release: &Release, _values: &Value) -> Result<(), String> {
        Ok(())
    }
}

impl World {
    pub(super) fn verdict(&self, release: &Release, values: &Value) -> Result<(), String> {
        self.judge.check(release, values)?;
        self.check_disks(release, values)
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
