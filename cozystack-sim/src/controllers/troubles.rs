//! Putting an application in trouble, and getting it out again.

use super::{
    flux::{helm, instant},
    machines::{self, Power},
    namespaces, outputs, quotas, releases,
    workloads::sync,
};
use crate::{
    Trouble, charts,
    state::{State, Task, object::Key, release::HelmRelease, tables::PODS},
};

/// Gives what the application lacks for that trouble.
pub(crate) fn begin(state: &mut State, key: &Key, trouble: Trouble) -> Result<(), &'static str> {
    end(state, key);
    let undo: Task = match trouble {
        Trouble::Queued => requeue(state, key),
        Trouble::MissingDisk => take_disk(state, key)?,
        _ if !state.records.contains_key(key) => return Err("it is not installed"),
        Trouble::MissingModule => take_module(state, key)?,
        Trouble::QuotaRefusal => tighten_quota(state, key)?,
        Trouble::Stopped => {
            machines::switch(state, key, Power::Stop)?;
            let key = key.clone();
            // It may have been started again by now.
            Box::new(move |state| _ = machines::switch(state, &key, Power::Start))
        }
        Trouble::NoAddress
            if state
                .load_balancers_of(&state.records[key])
                .next()
                .is_none() =>
        {
            return Err("it has no load balancer");
        }
        Trouble::NoAddress => Box::new(|_| {}),
        _ => {
            let component = state.records[key].workloads.component_for(trouble);
            component.ok_or("it has no such pods or volumes")?;
            Box::new(|_| {})
        }
    };
    state.troubles.insert(key.clone(), (trouble, undo));
    outputs::render(state, key);
    Ok(())
}

pub(crate) fn end(state: &mut State, key: &Key) {
    if let Some((_, undo)) = state.troubles.remove(key) {
        undo(state);
        outputs::render(state, key);
    }
}

/// Removes a HelmRelease with all that it runs, and gives the draft that would create it again.
fn take_away(state: &mut State, key: &Key) -> HelmRelease {
    let old = state.releases[key].clone();
    helm::erase(state, key);
    HelmRelease {
        kind: old.kind,
        name: old.name,
        labels: old.labels,
        annotations: old.annotations,
        is_module: old.is_module,
        ..HelmRelease::inner(old.key, old.values)
    }
}

fn requeue(state: &mut State, key: &Key) -> Task {
    let was_held = std::mem::replace(&mut state.queue.held, true);
    let draft = take_away(state, key);
    releases::write(state, draft);
    Box::new(move |state| state.queue.held = was_held)
}

fn take_disk(state: &mut State, key: &Key) -> Result<Task, &'static str> {
    let release = &state.releases[key];
    let disks = (charts::of(&release.kind).parts)(state, release);
    let disk = take_away(state, disks.first().ok_or("it has no disk")?);
    let (machine, key) = (take_away(state, key), key.clone());
    instant::seed(state, machine);
    Ok(Box::new(move |state| {
        instant::seed(state, disk);
        state.enqueue(&key);
    }))
}

fn take_module(state: &mut State, key: &Key) -> Result<Task, &'static str> {
    let module = charts::of(&state.releases[key].kind).needs_module;
    let (module, namespace) = (module.ok_or("it needs no module")?, key.namespace.clone());
    let provider = state.provider_of(&namespace, module).to_owned();
    namespaces::set_provider(state, &namespace, module, "");
    Ok(Box::new(move |state| {
        namespaces::set_provider(state, &namespace, module, &provider)
    }))
}

fn tighten_quota(state: &mut State, key: &Key) -> Result<Task, &'static str> {
    let workloads = &state.records[key].workloads;
    let main = workloads
        .component_for(Trouble::QuotaRefusal)
        .map(|it| &workloads.components[it]);
    let pods = (state.store.scan(PODS, &key.namespace, None)).filter(|pod| {
        let labels = &pod["metadata"]["labels"];
        labels["app.kubernetes.io/instance"] == key.name
            && main.is_some_and(|it| labels["app.kubernetes.io/component"] == it.role)
    });
    let last = Key::of(pods.last().ok_or("it has no pods")?);
    sync::evict(state, key, &last.name);
    let namespace = key.namespace.clone();
    let before = state.quotas.get(&namespace).cloned().unwrap_or_default();
    let in_use = quotas::used(state, &namespace).get("limits.memory");
    quotas::declare(
        state,
        &namespace,
        before.clone().with_limit("memory", in_use),
    );
    Ok(Box::new(move |state| {
        quotas::declare(state, &namespace, before)
    }))
}
