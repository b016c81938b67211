//! The backup controller: jobs go from `Pending` through `Running` to their end.

use serde_json::{Value, json};

use super::foundation::strategy_for;
use crate::{
    store::{BACKUP_JOBS, BACKUPS, Key, RESTORE_JOBS, text},
    world::World,
};

/// Does a job's work, and gives what it adds to the status or why it failed.
type Work = fn(&mut World, &Value) -> Result<Value, String>;

struct Job {
    table: &'static str,
    key: Key,
    uid: Value,
}

impl World {
    /// Starts on a new object, if it is a job.
    pub(crate) fn start_job(&mut self, table: &str, object: &Value) {
        let pace = self.settings.installer;
        let (table, work): (_, Work) = match table {
            BACKUP_JOBS if pace.running => (BACKUP_JOBS, Self::back_up),
            RESTORE_JOBS if pace.running => (RESTORE_JOBS, Self::restore),
            _ => return,
        };
        let job = Job {
            table,
            key: Key::of(object),
            uid: object["metadata"]["uid"].clone(),
        };
        self.advance(&job, |_, _| json!({"phase": "Pending"}));
        self.after(pace.stale, move |world| {
            world.advance(
                &job,
                |world, _| json!({"phase": "Running", "startedAt": world.timestamp()}),
            );
            world.after(pace.install, move |world| {
                world.advance(&job, |world, job| world.end(job, work))
            });
        });
    }

    /// Adds to a job's status, unless the job is gone or a test has ended it.
    fn advance(&mut self, job: &Job, step: impl FnOnce(&mut World, &Value) -> Value) {
        let is_open = |object: &&Value| {
            object["metadata"]["uid"] == job.uid
                && !["Succeeded", "Failed"].contains(&text(&object["status"]["phase"]))
        };
        if let Some(mut object) = self.store.get(job.table, &job.key).filter(is_open).cloned() {
            let change = json!({"status": step(self, &object)});
            json_patch::merge(&mut object, &change);
            self.store.put(job.table, object);
        }
    }

    fn end(&mut self, job: &Value, work: Work) -> Value {
        let outcome = work(self, job);
        let phase = if outcome.is_ok() {
            "Succeeded"
        } else {
            "Failed"
        };
        let mut status = outcome.unwrap_or_else(|message| json!({"message": message}));
        status["phase"] = phase.into();
        status["completedAt"] = self.timestamp().into();
        status
    }

    fn require_application(&self, namespace: &str, reference: &Value) -> Result<(), String> {
        let [kind, name] = [&reference["kind"], &reference["name"]].map(text);
        let found = self.locate(kind, namespace, name);
        found
            .map(drop)
            .map_err(|_| format!("application {kind} {namespace}/{name} not found"))
    }

    fn back_up(&mut self, job: &Value) -> Result<Value, String> {
        let Key { namespace, name } = Key::of(job);
        let application = &job["spec"]["applicationRef"];
        self.require_application(&namespace, application)?;
        let mut backup = json!({
            "apiVersion": job["apiVersion"], "kind": "Backup",
            "metadata": {"name": name, "namespace": namespace},
            "spec": {
                "applicationRef": application,
                "strategyRef": strategy_for(text(&application["kind"])),
                "takenAt": self.timestamp(),
            },
            "status": {"phase": "Ready", "artifact": {"uri": format!("s3://backups/{namespace}/{name}")}},
        });
        if let Some(plan) = job["spec"].get("planRef") {
            backup["spec"]["planRef"] = plan.clone();
        }
        self.upsert(BACKUPS, backup);
        Ok(json!({"backupRef": {"name": name}}))
    }

    fn restore(&mut self, job: &Value) -> Result<Value, String> {
        let (namespace, spec) = (Key::of(job).namespace, &job["spec"]);
        let name = text(&spec["backupRef"]["name"]);
        let backup = self.store.get(BACKUPS, &Key::new(&namespace, name));
        let backup = backup.ok_or_else(|| format!("backup {namespace}/{name} not found"))?;
        let target = spec
            .get("targetApplicationRef")
            .filter(|given| !given.is_null());
        self.require_application(
            &namespace,
            target.unwrap_or(&backup["spec"]["applicationRef"]),
        )?;
        Ok(json!({}))
    }
}
