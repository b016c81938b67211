//! Showing a HelmRelease's changes in the store.

use serde_json::Value;

use crate::state::{
    State,
    object::{Key, version_of},
    release::HelmRelease,
    status::{Stamp, Status},
    tables::RELEASES,
};

/// The HelmRelease as the store would show it, under the version that it has now.
pub(super) fn shown(state: &State, release: &HelmRelease) -> Value {
    let mut shown = release.to_json();
    if let Some(live) = state.store.get(RELEASES, &release.key) {
        shown["metadata"]["resourceVersion"] = live["metadata"]["resourceVersion"].clone();
    }
    shown
}

/// Gives the HelmRelease a new version, unless it is as the store shows it.
pub(super) fn sync(state: &mut State, key: &Key) {
    let Some(release) = state.releases.get(key).filter(|_| !state.batching) else {
        return;
    };
    let shown = shown(state, release);
    if state.store.get(RELEASES, key) != Some(&shown) {
        state.store.hold(RELEASES, key, state.now, state.lag);
        state.store.put(RELEASES, shown);
    }
}

/// Changes a HelmRelease, if it is still there.
pub(super) fn edit(state: &mut State, key: &Key, change: impl FnOnce(&mut HelmRelease, &Stamp)) {
    let time = state.timestamp();
    if let Some(release) = state.releases.get_mut(key) {
        let generation = release.generation;
        change(release, &Stamp { time, generation });
        sync(state, key);
    }
}

/// Writes the status of the HelmRelease that a worker has read, if that one is still there. As in
/// Flux, the conditions are one write, and the rest of the status is the next.
pub(super) fn patch_status(
    state: &mut State,
    read: &HelmRelease,
    change: impl FnOnce(&mut Status, &Stamp),
) {
    let live = state.releases.get(&read.key);
    let Some(live) = live.filter(|live| live.uid == read.uid) else {
        return;
    };
    let mut status = live.status.clone();
    edit(state, &read.key, |release, stamp| {
        change(&mut status, stamp);
        release.status.conditions = status.conditions.clone();
    });
    edit(state, &read.key, |release, _| release.status = status);
}

pub(super) fn remove(state: &mut State, key: &Key) -> Option<HelmRelease> {
    let release = state.releases.remove(key)?;
    state.store.hold(RELEASES, key, state.now, state.lag);
    state.store.remove(RELEASES, key);
    Some(release)
}

pub(super) fn resource_version(state: &State, key: &Key) -> u64 {
    state.store.get(RELEASES, key).map(version_of).unwrap_or(0)
}
