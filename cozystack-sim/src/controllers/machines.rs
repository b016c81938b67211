//! KubeVirt: a VirtualMachine's run strategy, and its power.

use super::outputs;
use crate::state::{State, object::Key, record::HelmRecord, workload::Machine};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Power {
    Start,
    Stop,
    Restart,
}

fn set_running(machine: &mut Machine, is_running: bool) {
    machine.boots += u64::from(is_running && !machine.is_running);
    machine.is_running = is_running;
}

/// Helm applies the spec's run strategy on the server's side, which undoes a stop or a start.
pub(super) fn apply(record: &mut HelmRecord, run_strategy: &str) {
    let machine = record.workloads.machine.get_or_insert_default();
    if machine.run_strategy != run_strategy {
        run_strategy.clone_into(&mut machine.run_strategy);
        if run_strategy != "Manual" {
            set_running(machine, run_strategy != "Halted");
        }
    }
}

/// Gives the reason for a conflict.
pub(crate) fn switch(state: &mut State, key: &Key, power: Power) -> Result<(), &'static str> {
    let machine = state
        .records
        .get_mut(key)
        .and_then(|it| it.workloads.machine.as_mut());
    let machine = machine.ok_or("it is no machine")?;
    match (power, machine.run_strategy.as_str(), machine.is_running) {
        (Power::Start, _, true) => return Err("VM is already running"),
        (Power::Stop | Power::Restart, _, false) => return Err("VM is not running"),
        (Power::Start | Power::Restart, "Once", _) => {
            return Err("Once does not support this request");
        }
        (Power::Start, "Halted", _) => machine.run_strategy = "Always".to_owned(),
        (Power::Stop, "Always" | "Once", _) => machine.run_strategy = "Halted".to_owned(),
        _ => {}
    }
    set_running(machine, false);
    set_running(machine, power != Power::Stop);
    outputs::render(state, key);
    Ok(())
}
