//! Showing a HelmRelease's changes in the store.

use std::sync::Arc;

use serde_json::Value;

use crate::state::{State, object::Key, release::HelmRelease, tables::RELEASES};

/// Changes a release, if it is still there, and shows the change.
pub(super) fn edit(state: &mut State, key: &Key, change: impl FnOnce(&mut HelmRelease, &str)) {
    let now = state.timestamp();
    let Some(release) = state.releases.get_mut(key) else {
        return;
    };
    change(release, &now);
    let shown = release.to_json();
    let shown = under_live_version(state, shown);
    if state.store.get(RELEASES, key) != Some(&shown) {
        publish(state, shown);
    }
}

pub(super) fn under_live_version(state: &State, mut shown: Value) -> Value {
    if let Some(live) = state.store.get(RELEASES, &Key::of(&shown)) {
        shown["metadata"]["resourceVersion"] = live["metadata"]["resourceVersion"].clone();
    }
    shown
}

pub(super) fn publish(state: &mut State, release: Value) -> Arc<Value> {
    state
        .store
        .hold(RELEASES, &Key::of(&release), state.now, state.lag);
    state.store.put(RELEASES, release)
}

pub(super) fn remove(state: &mut State, key: &Key) -> Option<HelmRelease> {
    state.store.hold(RELEASES, key, state.now, state.lag);
    state.store.remove(RELEASES, key);
    state.releases.remove(key)
}
