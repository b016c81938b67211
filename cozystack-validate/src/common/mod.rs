//! The rules that kinds share. Those in [`FIRST`] and [`LAST`] find their kinds by the overlay's
//! facts; a kind's file names the others.

mod api;
pub(crate) mod changes;
pub(crate) mod chart;
pub(crate) mod name_override;
pub(crate) mod oidc;
pub(crate) mod other_releases;
pub(crate) mod proxmox;
mod release_names;
pub(crate) mod roles;
pub(crate) mod secrets;
pub(crate) mod sizing;
pub(crate) mod talos;
pub(crate) mod tenants;
pub(crate) mod traps;
pub(crate) mod values;
pub(crate) mod whitelist;
pub(crate) mod workers;

use crate::engine::RuleSet;

/// The rules that run before a kind's own.
pub(crate) const FIRST: &[RuleSet] = &[
    RuleSet::new(api::RULES),
    RuleSet::new(secrets::RULES),
    RuleSet::new(chart::RULES),
    RuleSet::new(sizing::RULES),
    RuleSet::new(tenants::RULES),
];

/// The general rules that yield to any other error on the same field.
pub(crate) const LAST: &[RuleSet] = &[RuleSet::new(values::RULES), RuleSet::new(changes::RULES)];

/// The rules across objects.
pub(crate) const RELATIONS: &[RuleSet] = &[
    RuleSet::new(release_names::RULES),
    RuleSet::new(tenants::RULES),
];
