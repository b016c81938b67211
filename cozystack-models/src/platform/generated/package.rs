// Written by cozystack-codegen. Change the definitions or the overlay, not this file.

//! [`Package`], and the types of its fields.

use super::Condition;
use crate::wire::prelude::*;

crate::platform::resource! {
    /// Installs the PackageSource of the same name. Only an operator has access.
    ///
    /// Served by `cozystack.io/v1alpha1`, outside any namespace.
    pub struct Package {
        /// How the install is going.
        pub status: Field<PackageStatus> = "status",
    }
    spec = PackageSpec;
    api = ("cozystack.io", "v1alpha1", "Package", "packages", ClusterResourceScope);
}

block! {
    /// One of `spec.components.*`.
    pub struct ComponentOverride {
        /// False leaves the component out.
        pub enabled: Field<bool> = ("enabled", with_enabled),
        /// Helm values, laid over the component's own.
        pub values: Field<Sensitive<Value>> = ("values", with_values),
    }
}

block! {
    /// One of `status.dependencies.*`.
    pub struct Dependency {
        /// True once that package no longer holds this one up.
        ///
        /// Required.
        pub ready: Field<bool> = ("ready", with_ready),
    }
}

block! {
    /// Which variant to install, and what to change in it.
    pub struct PackageSpec {
        /// Changes to single components, by the name of their release.
        pub components: Field<Map<ComponentOverride>> = ("components", with_components),
        /// Packages that the source depends on and that this install does without.
        pub ignore_dependencies: Field<Vec<String>> =
            ("ignoreDependencies", with_ignore_dependencies, [String]),
        /// The source's variant. Unset means the one named `default`.
        pub variant: Field<String> = ("variant", with_variant),
    }
}

block! {
    /// How the install is going.
    pub struct PackageStatus {
        /// What the controller has found.
        pub conditions: Field<Vec<Condition>> = ("conditions", with_conditions, [Condition]),
        /// The packages that it waits for, by name.
        pub dependencies: Field<Map<Dependency>> = ("dependencies", with_dependencies),
    }
}
