/// Which objects that exist already a set may take over. No policy lets it prune another's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Policy {
    /// None: each must carry this inventory's annotations.
    #[default]
    MustMatch,
    /// Those that belong to no inventory.
    AdoptIfNoInventory,
    /// Any, those of other inventories too.
    AdoptAll,
}

/// Which inventory an object's annotations name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Ownership {
    Ours,
    Unowned,
    Other(String),
}

impl Policy {
    /// Whether the set may write an object of this owner.
    pub(crate) fn allows(self, ownership: &Ownership) -> bool {
        match ownership {
            Ownership::Ours => true,
            Ownership::Unowned => self != Self::MustMatch,
            Ownership::Other(_) => self == Self::AdoptAll,
        }
    }
}
