//! An export, synced back.

use cozystack::{
    Release, catalog,
    client::{
        Cozystack, Secrets,
        sync::{Inventory, Policy},
    },
    sim::{Installer, Simulator},
    strategy::{Mix, any_spec_with},
    validate::Manifests,
};

use crate::{
    manifests::{HOME, app},
    support::{admissible, allow_all, property::samples},
};

#[tokio::test(start_paused = true)]
async fn it_changes_no_spec_of_any_kind() {
    for release in Release::ALL {
        let catalog = catalog::builtin(*release);
        let sim = Simulator::builder(catalog.clone())
            .installer(Installer::off())
            .build();
        let mut seeded = Vec::new();
        for (position, definition) in catalog.definitions().enumerate() {
            let specs = any_spec_with(definition, Mix::default().nulls(0.0).unknowns(0.0));
            for (seed, spec) in samples(2, &specs).into_iter().enumerate() {
                let name = format!("a{position}x{seed}");
                let spec = admissible(spec);
                sim.seed(app(definition.kind(), &name, spec.clone()))
                    .unwrap();
                seeded.push((definition, name, definition.serve(&spec)));
            }
        }
        // Generated specs fit the schema, but not the charts.
        let cozy = Cozystack::new(sim.client()).with_validator(allow_all);
        let yaml = cozy
            .namespace(HOME)
            .export(Secrets::Include)
            .await
            .unwrap()
            .to_yaml();
        let set = Manifests::from_text("export.yaml", &yaml)
            .objects()
            .unwrap();
        assert_eq!(set.len(), seeded.len());

        let syncer = cozy
            .sync(Inventory::labels(HOME, "shop"))
            .policy(Policy::AdoptIfNoInventory);
        for change in syncer.wait(false).run(&set).await.unwrap().changes() {
            let edits = change
                .diff
                .lines()
                .skip(2)
                .filter(|line| line.starts_with(['+', '-']));
            let is_ours = |line: &str| {
                line.contains("inventory")
                    || ["+metadata:", "+  labels:", "+  annotations:"].contains(&line)
            };
            assert!(
                edits.clone().all(is_ours) && change.notes.is_empty(),
                "{change}"
            );
        }
        for (definition, name, before) in seeded {
            let stored = sim.stored(definition.kind(), HOME, &name).unwrap();
            assert_eq!(
                definition.serve(&stored),
                before,
                "{release} {}",
                definition.kind()
            );
        }
    }
}
