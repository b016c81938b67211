//! Compiles and runs the Rust in every page of the manual, as doctests.

macro_rules! pages {
    ($($module:ident: $file:literal,)*) => {$(
        #[doc = include_str!(concat!("../docs/", $file))]
        mod $module {}
    )*};
}

pages! {
    backups: "backups.md",
    changes: "changes.md",
    client: "client.md",
    footprint: "footprint.md",
    generic_tools: "generic-tools.md",
    manifests: "manifests.md",
    operating: "operating.md",
    outputs: "outputs.md",
    performance: "performance.md",
    platform: "platform.md",
    pools: "pools.md",
    presence: "presence.md",
    third_party: "third-party.md",
    validation: "validation.md",
    simulator: "simulator.md",
    sync: "sync.md",
    upgrades: "upgrades.md",
}
