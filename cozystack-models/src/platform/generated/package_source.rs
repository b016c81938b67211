// Written by cozystack-codegen. Change the definitions or the overlay, not this file.

//! [`PackageSource`], and the types of its fields.

use super::Condition;
use super::HealthCheck;
use super::WaitStrategy;
use crate::wire::prelude::*;

crate::platform::resource! {
    /// Says where a package's charts lie and in which variants it comes. Only an operator has
    /// access.
    ///
    /// Served by `cozystack.io/v1alpha1`, outside any namespace.
    pub struct PackageSource {
        /// What the controller made of the source.
        pub status: Field<PackageSourceStatus> = "status",
    }
    spec = PackageSourceSpec;
    api = ("cozystack.io", "v1alpha1", "PackageSource", "packagesources", ClusterResourceScope);
}

block! {
    /// One of `spec.variants[].components[]`.
    pub struct Component {
        /// How its HelmRelease is made.
        pub install: Field<Install> = ("install", with_install),
        /// Those of the variant's libraries that the chart needs.
        pub libraries: Field<Vec<String>> = ("libraries", with_libraries, [String]),
        /// Tells it from the source's other components.
        ///
        /// Required.
        pub name: Field<String> = ("name", with_name),
        /// The chart's folder in the source.
        ///
        /// Required.
        pub path: Field<String> = ("path", with_path),
        /// The chart's files to take values from.
        pub values_files: Field<Vec<String>> = ("valuesFiles", with_values_files, [String]),
    }
}

open_enum! {
    /// What an upgrade does with the chart's CRDs.
    ///
    /// A value with no constant is made with `from`.
    pub struct CrdPolicy {
        /// `"Skip"`.
        const SKIP = "Skip";
        /// `"Create"`.
        const CREATE = "Create";
        /// `"CreateReplace"`.
        const CREATE_REPLACE = "CreateReplace";
    }
}

block! {
    /// How its HelmRelease is made.
    pub struct Install {
        /// Other components that must be there first.
        pub depends_on: Field<Vec<String>> = ("dependsOn", with_depends_on, [String]),
        /// Decide when the chart's custom resources count as ready.
        pub health_check_exprs: Field<Vec<HealthCheck>> =
            ("healthCheckExprs", with_health_check_exprs, [HealthCheck]),
        /// Where the release goes.
        pub namespace: Field<String> = ("namespace", with_namespace),
        /// Says that its pods need privileges.
        pub privileged: Field<bool> = ("privileged", with_privileged),
        /// The HelmRelease's name. Unset, it is the component's.
        pub release_name: Field<String> = ("releaseName", with_release_name),
        /// What an upgrade does with the chart's CRDs.
        pub upgrade_crds: Field<CrdPolicy> = ("upgradeCRDs", with_upgrade_crds),
        /// How Flux waits for the chart's objects.
        pub wait_strategy: Field<WaitStrategy> = ("waitStrategy", with_wait_strategy),
    }
}

block! {
    /// One of `spec.variants[].libraries[]`.
    pub struct Library {
        /// The folder that it gets under a component's `charts`.
        pub name: Field<String> = ("name", with_name),
        /// Its folder in the source.
        ///
        /// Required.
        pub path: Field<String> = ("path", with_path),
    }
}

block! {
    /// The package's origin and variants.
    pub struct PackageSourceSpec {
        /// The Flux object that provides the files.
        pub source_ref: Field<SourceRef> = ("sourceRef", with_source_ref),
        /// The ways to install the package, of which a Package picks one.
        pub variants: Field<Vec<Variant>> = ("variants", with_variants, [Variant]),
    }
}

block! {
    /// What the controller made of the source.
    pub struct PackageSourceStatus {
        /// What the controller has found.
        pub conditions: Field<Vec<Condition>> = ("conditions", with_conditions, [Condition]),
        /// The variants' names, joined by commas.
        pub variants: Field<String> = ("variants", with_variants),
    }
}

open_enum! {
    /// Which sort of Flux source it is.
    ///
    /// A value with no constant is made with `from`.
    pub struct SourceKind {
        /// `"GitRepository"`.
        const GIT_REPOSITORY = "GitRepository";
        /// `"OCIRepository"`.
        const OCI_REPOSITORY = "OCIRepository";
    }
}

block! {
    /// The Flux object that provides the files.
    pub struct SourceRef {
        /// Which sort of Flux source it is.
        ///
        /// Required.
        pub kind: Field<SourceKind> = ("kind", with_kind),
        /// Its name.
        ///
        /// Required.
        pub name: Field<String> = ("name", with_name),
        /// Its namespace.
        ///
        /// Required.
        pub namespace: Field<String> = ("namespace", with_namespace),
        /// The folder that other paths start from. Unset, it is `packages` in Git and the root in
        /// an OCI artifact.
        pub path: Field<String> = ("path", with_path),
    }
}

block! {
    /// One of `spec.variants[]`.
    pub struct Variant {
        /// The charts that make up the variant.
        pub components: Field<Vec<Component>> = ("components", with_components, [Component]),
        /// Other packages that must be there first.
        pub depends_on: Field<Vec<String>> = ("dependsOn", with_depends_on, [String]),
        /// Helm library charts that the components may use.
        pub libraries: Field<Vec<Library>> = ("libraries", with_libraries, [Library]),
        /// What a Package calls it by.
        ///
        /// Required.
        pub name: Field<String> = ("name", with_name),
    }
}
