// Written by cozystack-codegen. Change the definitions or the overlay, not this file.

//! [`ApplicationDefinition`], and the types of its fields.

use super::HealthCheck;
use super::LabelRequirement;
use super::WaitStrategy;
use crate::wire::prelude::*;

crate::platform::resource! {
    /// Declares one application kind. Changing one restarts Cozystack's API server.
    ///
    /// Served by `cozystack.io/v1alpha1`, outside any namespace.
    pub struct ApplicationDefinition {}
    spec = ApplicationDefinitionSpec;
    api = ("cozystack.io", "v1alpha1", "ApplicationDefinition", "applicationdefinitions", ClusterResourceScope);
}

block! {
    /// How the API serves the kind.
    pub struct Application {
        /// The kind, such as `Postgres`.
        ///
        /// Required.
        pub kind: Field<String> = ("kind", with_kind),
        /// The schema of the spec, as a string of JSON.
        ///
        /// Required.
        pub openapi_schema: Field<String> = ("openAPISchema", with_openapi_schema),
        /// The name in URLs.
        ///
        /// Required.
        pub plural: Field<String> = ("plural", with_plural),
        /// The name that kubectl also takes for one object.
        ///
        /// Required.
        pub singular: Field<String> = ("singular", with_singular),
    }
}

block! {
    /// The kind, its chart and its place in the dashboard.
    pub struct ApplicationDefinitionSpec {
        /// How the API serves the kind.
        ///
        /// Required.
        pub application: Field<Application> = ("application", with_application),
        /// How the dashboard presents the kind.
        pub dashboard: Field<Dashboard> = ("dashboard", with_dashboard),
        /// The Ingresses that a tenant is shown.
        pub ingresses: Field<Exposure> = ("ingresses", with_ingresses),
        /// The HelmRelease that each application becomes.
        ///
        /// Required.
        pub release: Field<ReleaseTemplate> = ("release", with_release),
        /// The Secrets that a tenant can read as TenantSecrets.
        pub secrets: Field<Exposure> = ("secrets", with_secrets),
        /// The Services that a tenant is shown.
        pub services: Field<Exposure> = ("services", with_services),
    }
}

block! {
    /// The Flux object that provides the chart.
    pub struct ChartRef {
        /// Its group and version.
        pub api_version: Field<String> = ("apiVersion", with_api_version),
        /// Which sort of Flux source it is.
        ///
        /// Required.
        pub kind: Field<ChartSourceKind> = ("kind", with_kind),
        /// Its name.
        ///
        /// Required.
        pub name: Field<String> = ("name", with_name),
        /// Its namespace.
        pub namespace: Field<String> = ("namespace", with_namespace),
    }
}

open_enum! {
    /// Which sort of Flux source it is.
    ///
    /// A value with no constant is made with `from`.
    pub struct ChartSourceKind {
        /// `"OCIRepository"`.
        const OCI_REPOSITORY = "OCIRepository";
        /// `"HelmChart"`.
        const HELM_CHART = "HelmChart";
        /// `"ExternalArtifact"`.
        const EXTERNAL_ARTIFACT = "ExternalArtifact";
    }
}

block! {
    /// How the dashboard presents the kind.
    pub struct Dashboard {
        /// The heading that it is listed under.
        ///
        /// Required.
        pub category: Field<String> = ("category", with_category),
        /// One line about it.
        pub description: Field<String> = ("description", with_description),
        /// Its picture, usually an SVG in base64.
        pub icon: Field<String> = ("icon", with_icon),
        /// The order of fields in the editor, each as the keys of its path.
        pub keys_order: Field<Vec<Vec<String>>> = ("keysOrder", with_keys_order, [Vec<String>]),
        /// Lists it among a tenant's modules.
        pub module: Field<bool> = ("module", with_module),
        /// A fixed name that the dashboard uses for it.
        pub name: Field<String> = ("name", with_name),
        /// The title for several.
        ///
        /// Required.
        pub plural: Field<String> = ("plural", with_plural),
        /// The title for one.
        ///
        /// Required.
        pub singular: Field<String> = ("singular", with_singular),
        /// Presents it as one object and not as a list.
        pub singular_resource: Field<bool> = ("singularResource", with_singular_resource),
        /// The tabs of an application's page.
        pub tabs: Field<Vec<Tabs>> = ("tabs", with_tabs, [Tabs]),
        /// Words to find it by.
        pub tags: Field<Vec<String>> = ("tags", with_tags, [String]),
        /// Its rank in a list; a smaller one stands earlier.
        pub weight: Field<i64> = ("weight", with_weight),
    }
}

block! {
    /// Picks those of an application's objects that its tenant is shown.
    pub struct Exposure {
        /// An object that one of these picks is hidden, whatever `include` says.
        pub exclude: Field<Vec<Selector>> = ("exclude", with_exclude, [Selector]),
        /// An object is shown if one of these picks it.
        pub include: Field<Vec<Selector>> = ("include", with_include, [Selector]),
    }
}

block! {
    /// The HelmRelease that each application becomes.
    pub struct ReleaseTemplate {
        /// The Flux object that provides the chart.
        ///
        /// Required.
        pub chart_ref: Field<ChartRef> = ("chartRef", with_chart_ref),
        /// Decide when the chart's custom resources count as ready.
        pub health_check_exprs: Field<Vec<HealthCheck>> =
            ("healthCheckExprs", with_health_check_exprs, [HealthCheck]),
        /// Put on every HelmRelease of the kind.
        pub labels: Field<Map<String>> = ("labels", with_labels),
        /// Stands before the application's name in the release's name.
        ///
        /// Required.
        pub prefix: Field<String> = ("prefix", with_prefix),
        /// How Flux waits for the chart's objects.
        pub wait_strategy: Field<WaitStrategy> = ("waitStrategy", with_wait_strategy),
    }
}

block! {
    /// Picks objects by labels and names.
    pub struct Selector {
        /// Tests that the labels must all pass.
        pub match_expressions: Field<Vec<LabelRequirement>> =
            ("matchExpressions", with_match_expressions, [LabelRequirement]),
        /// Labels that must have exactly these values.
        pub match_labels: Field<Map<String>> = ("matchLabels", with_match_labels),
        /// The names to pick, each a template over `.name`, `.kind` and `.namespace`.
        pub resource_names: Field<Vec<String>> = ("resourceNames", with_resource_names, [String]),
    }
}

open_enum! {
    /// One of `spec.dashboard.tabs[]`.
    ///
    /// A value with no constant is made with `from`.
    pub struct Tabs {
        /// `"workloads"`.
        const WORKLOADS = "workloads";
        /// `"ingresses"`.
        const INGRESSES = "ingresses";
        /// `"services"`.
        const SERVICES = "services";
        /// `"secrets"`.
        const SECRETS = "secrets";
        /// `"yaml"`.
        const YAML = "yaml";
    }
}
