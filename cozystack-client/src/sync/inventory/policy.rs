use super::{Inventory, OWNER, OWNER_NAMESPACE};
use crate::sync::{Reason, live::Live};

/// Which objects that exist already a set may take over. No policy lets it prune another's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Policy {
    /// None: each must carry this inventory's mark.
    #[default]
    MustMatch,
    /// Those that belong to no inventory.
    AdoptIfNoInventory,
    /// Any, those of other inventories too.
    AdoptAll,
}

/// Whose an object is, by its marks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::sync) enum Ownership {
    Ours,
    Nobodys,
    Anothers(String),
}

impl Inventory {
    pub(in crate::sync) fn ownership(&self, live: &Live) -> Ownership {
        let name = live.annotation(OWNER).filter(|name| !name.is_empty());
        match (live.annotation(OWNER_NAMESPACE), name) {
            (_, None) => Ownership::Nobodys,
            (None, Some(name)) if name != self.name => Ownership::Anothers(name.to_owned()),
            (Some(namespace), Some(name)) if namespace != self.namespace || name != self.name => {
                Ownership::Anothers(format!("{namespace}/{name}"))
            }
            _ => Ownership::Ours,
        }
    }
}

impl Policy {
    /// Why the set may not write an object of this owner, if it may not.
    pub(in crate::sync) fn objection(self, ownership: Ownership) -> Option<Reason> {
        match (ownership, self) {
            (Ownership::Nobodys, Self::MustMatch) => Some(Reason::Unowned),
            (Ownership::Anothers(owner), Self::MustMatch | Self::AdoptIfNoInventory) => {
                Some(Reason::OwnedBy(owner))
            }
            _ => None,
        }
    }
}
