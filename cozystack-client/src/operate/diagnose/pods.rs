//! What pods report about themselves.

use serde_json::Value;

use super::surroundings::Surroundings;
use crate::{
    diagnosis::{Cause, CauseKind},
    operate::pod::Pod,
};

/// One cause for each sort of fault, however many pods have it.
pub(super) fn causes(around: &Surroundings, is_installed: bool) -> Vec<Cause> {
    let mut groups: Vec<(Cause, usize)> = Vec::new();
    for pod in &around.pods {
        // A failed pod may be a hook that holds up the Helm release. Later it is only a leftover.
        let is_leftover = pod.phase() == "Succeeded" || (pod.has_ended() && is_installed);
        if pod.is_ready() || pod.is_terminating() || is_leftover {
            continue;
        }
        let fault =
            unschedulable(pod).or_else(|| pod.container_statuses().find_map(container_fault));
        let Some((kind, fault, advice)) = fault else {
            continue;
        };
        let cause = Cause::new(
            kind,
            format!("pod {} {}", pod.name(), around.secrets.scrub(&fault)),
            advice,
        );
        match groups
            .iter_mut()
            .find(|(first, _)| first.advice == cause.advice)
        {
            Some((_, others)) => *others += 1,
            None => groups.push((cause, 0)),
        }
    }
    let counted = |(mut cause, others): (Cause, usize)| {
        if others > 0 {
            cause.message += &format!(" (and {others} more like it)");
        }
        cause
    };
    groups.into_iter().map(counted).collect()
}

/// What the scheduler says of a pod that no node takes.
pub(super) fn scheduling_failure(pod: &Pod) -> Option<&str> {
    let scheduled = pod.condition("PodScheduled");
    let message = scheduled["message"].as_str().unwrap_or("no reason given");
    (scheduled["status"] == "False" && scheduled["reason"] == "Unschedulable").then_some(message)
}

pub(super) fn waits_for_volume(pod: &Pod) -> bool {
    scheduling_failure(pod)
        .is_some_and(|why| why.contains("unbound immediate PersistentVolumeClaims"))
}

type Fault = (CauseKind, String, &'static str);

fn unschedulable(pod: &Pod) -> Option<Fault> {
    let why = scheduling_failure(pod).filter(|_| !waits_for_volume(pod))?;
    Some((
        CauseKind::Unschedulable,
        format!("fits on no node: {why}"),
        "Ask for less CPU or memory for each instance, or ask the platform's operator for room.",
    ))
}

/// A container's own termination message is left out, since it can hold anything.
fn container_fault(status: &Value) -> Option<Fault> {
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let (name, waiting) = (text(&status["name"]), &status["state"]["waiting"]);
    let reason = text(&waiting["reason"]);
    if reason.contains("Image") {
        return Some((
            CauseKind::ImagePull,
            format!(
                "cannot pull the image {} ({reason})",
                text(&status["image"])
            ),
            "Check the spec's version or image. If that is right, the platform's operator must look at the registry.",
        ));
    }
    if reason.ends_with("Error") {
        return Some((
            CauseKind::Crashing,
            format!(
                "cannot start its container {name} ({reason}): {}",
                text(&waiting["message"])
            ),
            "Check the Secrets that the spec names.",
        ));
    }
    let exits = [
        &status["state"]["terminated"],
        &status["lastState"]["terminated"],
    ];
    let exit = exits
        .into_iter()
        .find(|exit| exit.is_object())
        .unwrap_or(&Value::Null);
    let code = exit["exitCode"].as_i64();
    if status["ready"] == true || (reason != "CrashLoopBackOff" && code.unwrap_or(0) == 0) {
        return None;
    }
    let restarts = status["restartCount"].as_u64().unwrap_or(0);
    let (how, advice) = match code {
        _ if exit["reason"] == "OOMKilled" => (
            "ran out of memory".to_owned(),
            "Give it more memory, with a larger preset or `resources.memory`.",
        ),
        code => (
            code.map_or("exited".to_owned(), |code| {
                format!("exited with code {code}")
            }),
            "Undo the last change of the spec, or ask the platform's operator for the pod's log.",
        ),
    };
    let fault = format!("is crashing: its container {name} {how} (restarts: {restarts})");
    Some((CauseKind::Crashing, fault, advice))
}
