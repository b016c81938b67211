use cozystack_models::Application;
use kube::core::Selector;

use crate::{Apps, Watch};

/// Watching.
impl<K: Application> Apps<K> {
    /// Watches every application. It connects at the first [`next`](Watch::next).
    pub fn watch(&self) -> Watch<K> {
        self.watch_matching(Selector::default())
    }

    /// Watches the applications whose labels match.
    pub fn watch_matching(&self, selector: impl Into<Selector>) -> Watch<K> {
        Watch::of(self.collection(), selector.into())
    }
}
