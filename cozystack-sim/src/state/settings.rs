use crate::{Installer, Personality};

/// The builder's choices that stay as they are.
#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub(crate) personality: Personality,
    /// The tag that the dashboard tells, if it is not the personality's or the catalog's.
    pub(crate) version: Option<String>,
    pub(crate) runs_pods: bool,
    pub(crate) has_oidc: bool,
    pub(crate) installer: Installer,
    pub(crate) serves_definitions: bool,
    pub(crate) serves_openapi: bool,
    pub(crate) serves_version: bool,
    pub(crate) checks_resource_versions: bool,
    pub(crate) has_fallback: bool,
}
