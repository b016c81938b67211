//! The manual. Start with [`client`], and look words up in the [`glossary`].

macro_rules! pages {
    ($($module:ident: $file:literal,)*) => {$(
        #[doc = include_str!(concat!(env!("OUT_DIR"), "/", $file))]
        pub mod $module {}
    )*};
}

pages! {
    architecture: "architecture.md",
    backups: "backups.md",
    changelog: "CHANGELOG.md",
    changes: "changes.md",
    client: "client.md",
    contributing: "CONTRIBUTING.md",
    footprint: "footprint.md",
    generic_tools: "generic-tools.md",
    glossary: "glossary.md",
    manifests: "manifests.md",
    operating: "operating.md",
    outputs: "outputs.md",
    performance: "performance.md",
    platform: "platform.md",
    pools: "pools.md",
    presence: "presence.md",
    releases: "releases.md",
    rules: "rules.md",
    simulator: "simulator.md",
    sync: "sync.md",
    third_party: "third-party.md",
    upgrades: "upgrades.md",
    validation: "validation.md",
    verification: "verification.md",
}
