//! Which release's server, roles and charts are played.

use cozystack_schema::{PlatformVersion, Release};

use super::State;

impl State {
    pub(crate) fn version(&self) -> PlatformVersion {
        let told = (self.settings.version.as_deref()).and_then(|tag| tag.parse().ok());
        told.unwrap_or_else(|| self.settings.personality.version(self.catalog.version()))
    }

    /// Whether the platform has a change that came with these patches of 1.6 and 1.7.
    pub(crate) fn has_patch(&self, of_1_6: u32, of_1_7: u32) -> bool {
        let version = self.version();
        let patch = version.patch().unwrap_or(0);
        match version.release() {
            Release::V1_6 => patch >= of_1_6,
            Release::V1_7 => patch >= of_1_7,
            _ => true,
        }
    }

    /// Whether dry runs, a delete's preconditions and the real status codes get through.
    pub(crate) fn passes_options_on(&self) -> bool {
        self.has_patch(4, 0)
    }

    /// Whether an update leaves a HelmRelease's finalizers, suspension and own labels in place.
    pub(crate) fn updates_in_place(&self) -> bool {
        self.has_patch(5, 0)
    }

    /// Whether the server drops nulls and warns about fields.
    pub(crate) fn inspects_specs(&self) -> bool {
        self.has_patch(5, 0)
    }
}
