//! The KubeVirt machine behind a VMInstance.

mod power;

use cozystack_models::{Application, DynamicApp};
use cozystack_schema::{Definition, Path};
use cozystack_validate::Finding;
use futures::try_join;
use http::Method;
use serde_json::{Value, json};

pub(crate) use self::power::PowerAction;
pub use self::power::{Power, PowerChange, PowerMethod, PowerState};
use crate::{
    Error, ObjectId,
    diagnosis::{Cause, CauseKind},
    operate::{
        pod::Pod,
        reader::{MONITORS, Reader, or_nothing},
    },
    transport::{Request, Url},
};

pub(crate) struct Machine<'a> {
    reader: Reader<'a>,
    app: ObjectId,
    /// KubeVirt's object is named after the Helm release.
    name: String,
}

struct Observation {
    power: Power,
    /// The strategy in force, which a start or stop through KubeVirt rewrites. Reading it takes
    /// the role `admin`.
    strategy: Option<String>,
}

/// The `runStrategy` that the chart makes of a spec.
pub(crate) fn run_strategy(spec: &Value) -> &str {
    spec["runStrategy"].as_str().unwrap_or("Always")
}

impl<'a> Machine<'a> {
    pub(crate) fn new(reader: Reader<'a>, definition: &Definition, name: &str) -> Self {
        Self {
            reader,
            app: reader.id(definition.kind(), name),
            name: definition.release_name(name),
        }
    }

    pub(crate) async fn state(&self, spec: &Value) -> Result<PowerState, Error> {
        let Observation { power, .. } = self.observe().await?;
        let action = if power.is_on() {
            PowerAction::Start
        } else {
            PowerAction::Stop
        };
        Ok(PowerState {
            object: self.app.clone(),
            power,
            run_strategy: run_strategy(spec).to_owned(),
            lasts: action.lasts_under(run_strategy(spec)),
        })
    }

    /// Calls KubeVirt's subresource. The inner error is its reason for a 409: the machine is in
    /// that state already, or its strategy forbids the call.
    pub(crate) async fn request(&self, action: PowerAction) -> Result<Result<(), String>, Error> {
        let namespace = Some(self.reader.namespace);
        let url = Url::collection("subresources.kubevirt.io/v1", namespace, "virtualmachines")?;
        let url = url.join(&self.name)?.join(action.subresource())?;
        let request = Request::new(Method::PUT, url).json(&json!({}));
        // A restart that is sent twice interrupts the machine twice.
        let request = if action == PowerAction::Restart {
            request
        } else {
            request.repeatable()
        };
        match self.reader.transport.send(&request).await {
            Ok(_) => Ok(Ok(())),
            Err(failure) => match failure.status() {
                Some(status) if status.code == 409 => Ok(Err(status.message.clone())),
                _ => Err(failure.about(&self.reader.id("VirtualMachine", &self.name))),
            },
        }
    }

    /// Why the machine is stopped, and whether that was seen or only follows from the missing pod.
    pub(super) async fn stop_cause(&self, spec: &Value) -> Result<Option<(Cause, bool)>, Error> {
        let Observation { power, strategy } = self.observe().await?;
        let (message, is_seen) = match (run_strategy(spec), strategy.as_deref()) {
            _ if power.is_on() => return Ok(None),
            ("Halted", _) => (
                "the machine is stopped on purpose: `runStrategy` is Halted",
                true,
            ),
            (_, Some("Halted")) => (
                "the machine was stopped on purpose through KubeVirt, and boots at the next Helm upgrade",
                true,
            ),
            ("Always", None) => (
                "the machine has no pod: it was probably stopped through KubeVirt, unless a disk is still being imported",
                false,
            ),
            ("Always", Some(_)) => return Ok(None),
            _ => (
                "the machine is stopped, and its `runStrategy` does not start it again",
                false,
            ),
        };
        let cause = Cause::new(CauseKind::Stopped, message, "Start it, if it should run.");
        Ok(Some((cause, is_seen)))
    }

    async fn observe(&self) -> Result<Observation, Error> {
        let resource = ["kubevirt.io/v1", "VirtualMachine", "virtualmachines"];
        let machine = async { or_nothing(self.reader.get::<Value>(resource, &self.name).await) };
        let (machine, pods) = try_join!(machine, self.reader.pods_of(&self.app))?;
        let machine = machine.unwrap_or_default();
        let strategy = machine["spec"]["runStrategy"].as_str();
        let power = match (
            power_of(&pods),
            machine["status"]["printableStatus"].as_str(),
        ) {
            (power, _) if power.is_on() && strategy == Some("Halted") => Power::Stopping,
            (power, _) if strategy == Some("Halted") => power,
            (_, Some("Stopping" | "Terminating")) => Power::Stopping,
            (Power::Stopped, None | Some("Stopped")) if strategy != Some("Always") => {
                Power::Stopped
            }
            // KubeVirt waits for a disk or for room under the quota, or is about to make the pod.
            (Power::Stopped, _) => Power::Starting,
            (power, _) => power,
        };
        Ok(Observation {
            power,
            strategy: strategy.map(str::to_owned),
        })
    }
}

/// Every role reads the pod that holds the machine. During a migration there are two.
fn power_of(pods: &[Pod]) -> Power {
    let launchers =
        || (pods.iter()).filter(|pod| pod.name().starts_with("virt-launcher-") && !pod.has_ended());
    if launchers().any(|pod| !pod.is_terminating() && pod.phase() == "Running") {
        Power::Running
    } else if launchers().any(|pod| !pod.is_terminating()) {
        Power::Starting
    } else if launchers().next().is_some() {
        Power::Stopping
    } else {
        Power::Stopped
    }
}

/// Any Helm upgrade puts the spec's `runStrategy` back, and so undoes a stop through KubeVirt.
pub(super) async fn boots_halted(
    reader: Reader<'_>,
    definition: &Definition,
    old: &DynamicApp,
    new: &DynamicApp,
) -> Result<Option<Finding>, Error> {
    let strategy = run_strategy(&new.spec);
    if strategy != run_strategy(&old.spec) || PowerAction::Stop.lasts_under(strategy) {
        return Ok(None);
    }
    let machine = Machine::new(reader, definition, new.name());
    let seen = machine.observe().await?;
    let fact = match seen.strategy.as_deref() {
        Some("Halted") => "the machine was stopped through KubeVirt, and this update boots it",
        // With no monitor the chart was never installed, so nobody has stopped the machine.
        None if !seen.power.is_on()
            && !reader
                .list_of::<Value>(MONITORS, &machine.app)
                .await?
                .is_empty() =>
        {
            "the machine does not run; if it was stopped through KubeVirt, this update boots it"
        }
        _ => return Ok(None),
    };
    Ok(Some(Finding::warning(
        "vm.boots-halted",
        Path::spec().key("runStrategy"),
        format!("{fact}; set `runStrategy` to Halted to leave it stopped"),
    )))
}
