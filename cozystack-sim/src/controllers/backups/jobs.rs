//! The phases of a job.

use std::time::Duration;

use serde_json::{Value, json};

use super::{cnpg, restore::Restore, take, velero};
use crate::state::{
    State,
    object::{Key, text},
    tables::{BACKUP_JOBS, RESTORE_JOBS},
};

/// The controller's own pause between two looks at a restore.
const POLL: Duration = Duration::from_secs(5);

struct Job {
    table: &'static str,
    key: Key,
    uid: Value,
    started: Duration,
}

/// Starts on a new object, if it is a job.
pub(crate) fn start_job(state: &mut State, table: &str, object: &Value) {
    let pace = state.settings.installer;
    let jobs = [BACKUP_JOBS, RESTORE_JOBS].into_iter();
    let Some(table) = jobs.filter(|_| pace.running).find(|it| *it == table) else {
        return;
    };
    let job = Job {
        table,
        key: Key::of(object),
        uid: object["metadata"]["uid"].clone(),
        started: state.now.saturating_add(pace.stale),
    };
    advance(state, &job, |_, _| Ok(json!({"phase": "Pending"})));
    state.after(pace.stale, move |state| {
        advance(state, &job, |state, object| {
            if job.table == RESTORE_JOBS {
                prepare_restore(state, object);
            }
            Ok(json!({"phase": "Running", "startedAt": state.timestamp()}))
        });
        state.after(pace.install, move |state| poll(state, job));
    });
}

fn poll(state: &mut State, job: Job) {
    let elapsed = state.now - job.started;
    let is_open = advance(state, &job, |state, object| match job.table {
        BACKUP_JOBS => take::back_up(state, object),
        _ => continue_restore(state, object, elapsed),
    });
    if is_open {
        let pause = elapsed.clamp(Duration::from_millis(1), POLL);
        state.after(pause, move |state| poll(state, job));
    }
}

/// What a restore does as soon as it runs. What is wrong with it is told at its next step.
fn prepare_restore(state: &mut State, job: &Value) {
    if let Ok(restore) = Restore::read(state, job)
        && restore.strategy() == "CNPG"
    {
        cnpg::purge(state, &restore);
    }
}

fn continue_restore(state: &mut State, job: &Value, elapsed: Duration) -> Result<Value, String> {
    let restore = Restore::read(state, job)?;
    let is_done = match restore.strategy() {
        "CNPG" => cnpg::recover(state, &restore, elapsed)?,
        "Velero" => velero::restore(state, &restore).map(|()| true)?,
        _ => restore.require_target(state).map(|_| true)?,
    };
    Ok(json!({"phase": if is_done { "Succeeded" } else { "Running" }}))
}

/// Adds a step's result to a job's status, unless the job is gone or a test has ended it. Returns
/// whether the job goes on.
fn advance(
    state: &mut State,
    job: &Job,
    step: impl FnOnce(&mut State, &Value) -> Result<Value, String>,
) -> bool {
    let has_ended = |status: &Value| ["Succeeded", "Failed"].contains(&text(&status["phase"]));
    let is_open = |it: &&Value| it["metadata"]["uid"] == job.uid && !has_ended(&it["status"]);
    let Some(mut object) = state
        .store
        .get(job.table, &job.key)
        .filter(is_open)
        .cloned()
    else {
        return false;
    };
    let outcome = step(state, &object);
    let mut status =
        outcome.unwrap_or_else(|message| json!({"phase": "Failed", "message": message}));
    let goes_on = !has_ended(&status);
    if !goes_on {
        status["completedAt"] = state.timestamp().into();
    }
    json_patch::merge(&mut object, &json!({"status": status}));
    state.upsert(job.table, object);
    goes_on
}
