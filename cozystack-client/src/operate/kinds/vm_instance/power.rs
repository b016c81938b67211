use std::fmt;

use cozystack_schema::printable;
use serde::Serialize;

use crate::ObjectId;

/// Whether a virtual machine runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Power {
    /// It is meant to run, and does not yet.
    Starting,
    /// It runs. Its guest system may still be booting.
    Running,
    /// It is shutting down.
    Stopping,
    /// It does not run.
    Stopped,
}

/// How a virtual machine stands. Made by [`Apps::power_state`](crate::Apps::power_state).
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct PowerState {
    /// The VMInstance.
    pub object: ObjectId,
    /// Whether it runs.
    pub power: Power,
    /// The spec's `runStrategy`, which every Helm upgrade puts in force.
    pub run_strategy: String,
    /// False if the next Helm upgrade would start or stop it, since the spec says otherwise.
    pub lasts: bool,
}

/// What a start, a stop or a restart did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PowerChange {
    /// The VMInstance.
    pub object: ObjectId,
    /// The state that was asked for. [`wait_power`](crate::Apps::wait_power) waits for it.
    pub wanted: Power,
    /// How it was asked for.
    pub method: PowerMethod,
    /// False if the next Helm upgrade undoes it, since the spec still says otherwise.
    pub lasts: bool,
}

/// How a virtual machine was told to start or stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum PowerMethod {
    /// `spec.runStrategy` was written. KubeVirt was told as well, if the caller may do that.
    Spec,
    /// KubeVirt's subresource was called, and the spec is as it was.
    Subresource,
    /// It was in that state already, or on its way there.
    Unchanged,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum PowerAction {
    Start,
    Stop,
    Restart,
}

impl Power {
    pub(crate) fn is_on(self) -> bool {
        matches!(self, Self::Starting | Self::Running)
    }
}

impl PowerAction {
    pub(crate) fn wanted(self) -> Power {
        match self {
            Self::Start | Self::Restart => Power::Running,
            Self::Stop => Power::Stopped,
        }
    }

    /// The `runStrategy` that has this effect, and the one that has the opposite.
    pub(crate) fn strategies(self) -> [&'static str; 2] {
        match self {
            Self::Start | Self::Restart => ["Always", "Halted"],
            Self::Stop => ["Halted", "Always"],
        }
    }

    /// Whether its effect outlasts a Helm upgrade that puts this `runStrategy` in force.
    pub(crate) fn lasts_under(self, strategy: &str) -> bool {
        match self {
            Self::Start | Self::Restart => strategy != "Halted",
            Self::Stop => !matches!(strategy, "Always" | "Once"),
        }
    }

    pub(super) fn subresource(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Stop => "stop",
            Self::Restart => "restart",
        }
    }
}

impl fmt::Display for Power {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Starting => "starting",
            Self::Running => "running",
            Self::Stopping => "stopping",
            Self::Stopped => "stopped",
        })
    }
}

impl fmt::Display for PowerState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} is {}", self.object, self.power)?;
        if self.lasts {
            return Ok(());
        }
        let strategy = printable(&self.run_strategy);
        write!(
            f,
            ", until a Helm upgrade applies `runStrategy: {strategy}`"
        )
    }
}

impl fmt::Display for PowerChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { object, wanted, .. } = self;
        match self.method {
            PowerMethod::Spec => write!(f, "{object} will be {wanted}, by its spec")?,
            PowerMethod::Subresource => write!(f, "{object} will be {wanted}, through KubeVirt")?,
            PowerMethod::Unchanged => write!(f, "{object} is {wanted} already, or about to be")?,
        }
        if self.lasts {
            return Ok(());
        }
        f.write_str("; the next Helm upgrade undoes that, unless `runStrategy` is changed")
    }
}
