//! [`OptionSet`], and the types of its fields.

use crate::wire::prelude::*;

super::resource! {
    /// The values that a cluster offers for a spec field. Its kind is `Option`.
    ///
    /// The object's name says which field: `storageclass`, `instancetype`, `gpu`, `image` and so
    /// on. A schema points to one with `x-cozystack-options.source`.
    ///
    /// Served by `core.cozystack.io/v1alpha1`, in a namespace. It can only be read.
    pub struct OptionSet {}
    spec = OptionSetSpec;
    api = ("core.cozystack.io", "v1alpha1", "Option", "options", NamespaceResourceScope);
}

block! {
    /// The spec of [`OptionSet`].
    pub struct OptionSetSpec {
        /// What is on offer.
        pub items: Field<Vec<Choice>> = ("items", with_items, [Choice]),
    }
}

block! {
    /// One value on offer.
    pub struct Choice {
        /// True for the one that the cluster picks by itself.
        pub default: Field<bool> = ("default", with_default),
        /// More about it, for people.
        pub description: Field<String> = ("description", with_description),
        /// What a menu shows for it.
        pub label: Field<String> = ("label", with_label),
        /// What to write in the spec.
        pub value: Field<String> = ("value", with_value),
    }
}

impl OptionSet {
    /// The values on offer, in the server's order.
    pub fn values(&self) -> impl Iterator<Item = &str> {
        let choices = self.spec.items.as_deref().unwrap_or_default();
        choices.iter().filter_map(|choice| choice.value.as_deref())
    }
}
