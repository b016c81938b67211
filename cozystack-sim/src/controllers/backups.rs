//! The backup controller: jobs go from `Pending` through `Running` to their end.

use serde_json::{Value, json};

use super::platform::strategy_for;
use crate::state::{
    State,
    object::{Key, text},
    tables::{BACKUP_JOBS, BACKUPS, RESTORE_JOBS},
};

/// Does a job's work, and gives what it adds to the status or why it failed.
type Work = fn(&mut State, &Value) -> Result<Value, String>;

struct Job {
    table: &'static str,
    key: Key,
    uid: Value,
}

/// Starts on a new object, if it is a job.
pub(crate) fn start_job(state: &mut State, table: &str, object: &Value) {
    let pace = state.settings.installer;
    let (table, work): (_, Work) = match table {
        BACKUP_JOBS if pace.running => (BACKUP_JOBS, back_up),
        RESTORE_JOBS if pace.running => (RESTORE_JOBS, restore),
        _ => return,
    };
    let job = Job {
        table,
        key: Key::of(object),
        uid: object["metadata"]["uid"].clone(),
    };
    advance(state, &job, |_, _| json!({"phase": "Pending"}));
    state.after(pace.stale, move |state| {
        advance(
            state,
            &job,
            |state, _| json!({"phase": "Running", "startedAt": state.timestamp()}),
        );
        state.after(pace.install, move |state| {
            advance(state, &job, |state, job| end(state, job, work))
        });
    });
}

/// Adds to a job's status, unless the job is gone or a test has ended it.
fn advance(state: &mut State, job: &Job, step: impl FnOnce(&mut State, &Value) -> Value) {
    let is_open = |object: &&Value| {
        object["metadata"]["uid"] == job.uid
            && !["Succeeded", "Failed"].contains(&text(&object["status"]["phase"]))
    };
    if let Some(mut object) = state
        .store
        .get(job.table, &job.key)
        .filter(is_open)
        .cloned()
    {
        let change = json!({"status": step(state, &object)});
        json_patch::merge(&mut object, &change);
        state.store.put(job.table, object);
    }
}

fn end(state: &mut State, job: &Value, work: Work) -> Value {
    let outcome = work(state, job);
    let phase = if outcome.is_ok() {
        "Succeeded"
    } else {
        "Failed"
    };
    let mut status = outcome.unwrap_or_else(|message| json!({"message": message}));
    status["phase"] = phase.into();
    status["completedAt"] = state.timestamp().into();
    status
}

fn require_application(state: &State, namespace: &str, reference: &Value) -> Result<(), String> {
    let [kind, name] = [&reference["kind"], &reference["name"]].map(text);
    let found = state.locate(kind, namespace, name);
    found
        .map(drop)
        .map_err(|_| format!("application {kind} {namespace}/{name} not found"))
}

fn back_up(state: &mut State, job: &Value) -> Result<Value, String> {
    let Key { namespace, name } = Key::of(job);
    let application = &job["spec"]["applicationRef"];
    require_application(state, &namespace, application)?;
    let mut backup = json!({
        "apiVersion": job["apiVersion"], "kind": "Backup",
        "metadata": {"name": name, "namespace": namespace},
        "spec": {
            "applicationRef": application,
            "strategyRef": strategy_for(text(&application["kind"])),
            "takenAt": state.timestamp(),
        },
        "status": {"phase": "Ready", "artifact": {"uri": format!("s3://backups/{namespace}/{name}")}},
    });
    if let Some(plan) = job["spec"].get("planRef") {
        backup["spec"]["planRef"] = plan.clone();
    }
    state.upsert(BACKUPS, backup);
    Ok(json!({"backupRef": {"name": name}}))
}

fn restore(state: &mut State, job: &Value) -> Result<Value, String> {
    let (namespace, spec) = (Key::of(job).namespace, &job["spec"]);
    let name = text(&spec["backupRef"]["name"]);
    let backup = state.store.get(BACKUPS, &Key::new(&namespace, name));
    let backup = backup.ok_or_else(|| format!("backup {namespace}/{name} not found"))?;
    let target = spec
        .get("targetApplicationRef")
        .filter(|given| !given.is_null());
    require_application(
        state,
        &namespace,
        target.unwrap_or(&backup["spec"]["applicationRef"]),
    )?;
    Ok(json!({}))
}
