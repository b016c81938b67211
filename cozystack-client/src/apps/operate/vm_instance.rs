use std::time::Duration;

use cozystack_models::kinds::VMInstance;

use crate::{
    Error, Readiness, Waiting,
    apps::{Apps, backups::until_answered},
    operate::{Machine, Power, PowerAction, PowerChange, PowerMethod, PowerState, run_strategy},
    platform::served,
};

/// How long a start waits for a shutdown to end, or for Flux to take the first of two writes.
const PATIENCE: Duration = Duration::from_secs(60);

/// Power. A change lasts only if `spec.runStrategy` agrees with it, since every Helm upgrade puts
/// that back. So each call writes the spec if it must and the caller may, and calls KubeVirt's
/// subresource if the caller may. The role `use` may do only the second.
///
/// ```no_run
/// # use cozystack::{client::{Apps, Error, Power}, kinds::VMInstance};
/// # async fn run(machines: Apps<VMInstance>) -> Result<(), Error> {
/// let stop = machines.stop("web").await?;
/// if !stop.lasts {
///     println!("{stop}");
/// }
/// machines.wait_power("web", Power::Stopped, std::time::Duration::from_secs(300)).await?;
/// # Ok(()) }
/// ```
impl Apps<VMInstance> {
    /// Asks the machine to start. If it is still shutting down, this waits for that first.
    ///
    /// # Errors
    ///
    /// As [`stop`](Self::stop), and [`Error::Timeout`] if a shutdown takes over a minute.
    pub async fn start(&self, name: &str) -> Result<PowerChange, Error> {
        if self.power_state(name).await?.power == Power::Stopping {
            let is_over = |power| power != Power::Stopping;
            self.until_power(name, is_over, PATIENCE).await?;
        }
        self.switch(name, PowerAction::Start).await
    }

    /// Asks the machine to shut down. Stopping a stopped machine is no error.
    ///
    /// # Errors
    ///
    /// [`Error::NotFound`], and [`Error::Forbidden`] if the caller may use neither the spec nor
    /// the subresource. An error of [`modify`](Self::modify) is passed on only if the subresource
    /// cannot stand in.
    pub async fn stop(&self, name: &str) -> Result<PowerChange, Error> {
        self.switch(name, PowerAction::Stop).await
    }

    /// Asks a running machine to shut down and boot again. Only KubeVirt's subresource does that.
    ///
    /// # Errors
    ///
    /// [`Error::Rejected`] if it does not run. [`Error::Forbidden`] without the role `use`.
    pub async fn restart(&self, name: &str) -> Result<PowerChange, Error> {
        let action = PowerAction::Restart;
        let restart = async {
            let lasts = action.lasts_under(run_strategy(self.get(name).await?.spec_json()?));
            match self.machine(name).await?.request(action).await {
                Ok(Ok(())) => Ok(self.power_change(name, action, PowerMethod::Subresource, lasts)),
                Ok(Err(why)) => Err(Error::Rejected {
                    message: format!("{why}; only a running machine restarts, so start it"),
                }),
                Err(Error::Forbidden { message }) => Err(Error::Forbidden {
                    message: format!(
                        "{message}; a caller who may write the spec can stop it, wait, and start it"
                    ),
                }),
                Err(error) => Err(error),
            }
        };
        self.transport().limit(restart).await
    }

    /// Whether the machine runs, and whether it will stay so. It takes the role `view`.
    ///
    /// # Errors
    ///
    /// [`Error::NotFound`] and [`Error::Forbidden`].
    pub async fn power_state(&self, name: &str) -> Result<PowerState, Error> {
        let read = async {
            let live = self.get(name).await?;
            self.machine(name).await?.state(live.spec_json()?).await
        };
        self.transport().limit(read).await
    }

    /// Waits until the machine is in a state, such as [`Power::Stopped`].
    ///
    /// # Errors
    ///
    /// As [`power_state`](Self::power_state), and [`Error::Timeout`].
    pub async fn wait_power(
        &self,
        name: &str,
        power: Power,
        timeout: Duration,
    ) -> Result<PowerState, Error> {
        self.until_power(name, |now| now == power, timeout).await
    }

    async fn until_power(
        &self,
        name: &str,
        is_reached: impl Fn(Power) -> bool,
        timeout: Duration,
    ) -> Result<PowerState, Error> {
        let mut wait = self.start_wait(name, timeout);
        loop {
            let live = wait
                .read()
                .await?
                .ok_or_else(|| Error::not_found(&self.id(name)))?;
            let read = || async { self.machine(name).await?.state(live.spec_json()?).await };
            let state = until_answered(&mut wait, read).await?;
            if is_reached(state.power) {
                return Ok(state);
            }
            wait.pause(Waiting::Workloads(format!(
                "the machine is {}",
                state.power
            )))
            .await?;
        }
    }

    async fn switch(&self, name: &str, action: PowerAction) -> Result<PowerChange, Error> {
        let (live, machine) = (self.get(name).await?, self.machine(name).await?);
        let agrees = action.lasts_under(run_strategy(live.spec_json()?));
        let written = match agrees {
            true => None,
            false => match self.write_run_strategy(name, action.strategies()[0]).await {
                Err(error) if !is_refusal(&error) => return Err(error),
                written => Some(written),
            },
        };
        // KubeVirt acts at once, while the spec waits for one of Flux's workers.
        let requested = self.transport().limit(machine.request(action)).await;
        let (method, lasts) = match (written, requested) {
            (Some(Ok(())), Err(error)) if !error.is_out_of_reach() => return Err(error),
            (Some(Ok(())), _) => (PowerMethod::Spec, true),
            (_, Ok(Ok(()))) => (PowerMethod::Subresource, agrees),
            (_, Ok(Err(_))) => (PowerMethod::Unchanged, agrees),
            (Some(Err(refusal)), Err(error)) if error.is_out_of_reach() => return Err(refusal),
            (None, Err(Error::Forbidden { .. })) => {
                (self.switch_by_spec(name, action).await?, true)
            }
            // The chart has not made the machine yet, and will make it as the spec says.
            (None, Err(Error::NotFound { .. }))
                if run_strategy(live.spec_json()?) == action.strategies()[0] =>
            {
                (PowerMethod::Unchanged, true)
            }
            (_, Err(error)) => return Err(error),
        };
        Ok(self.power_change(name, action, method, lasts))
    }

    /// For a caller who may not call KubeVirt, where the spec already allows the state.
    async fn switch_by_spec(&self, name: &str, action: PowerAction) -> Result<PowerMethod, Error> {
        let [strategy, opposite] = action.strategies();
        let state = self.power_state(name).await?;
        if state.power.is_on() == action.wanted().is_on() {
            return Ok(PowerMethod::Unchanged);
        }
        if state.run_strategy == strategy {
            if !Readiness::of(&self.get(name).await?).is_ready() {
                return Ok(PowerMethod::Unchanged);
            }
            // KubeVirt's strategy was rewritten, and writing the same spec again starts no upgrade.
            self.write_run_strategy(name, opposite).await?;
            self.wait_ready(name, PATIENCE).await?;
        }
        self.write_run_strategy(name, strategy).await?;
        Ok(PowerMethod::Spec)
    }

    async fn write_run_strategy(&self, name: &str, strategy: &str) -> Result<(), Error> {
        let written = self.modify(name, |machine| {
            machine.spec.run_strategy.set(strategy);
            Ok(())
        });
        written.await.map(drop)
    }

    async fn machine(&self, name: &str) -> Result<Machine<'_>, Error> {
        let catalog = self.current_catalog().await?;
        Ok(Machine::new(
            self.namespace().reader(),
            served(&catalog, self.kind())?,
            name,
        ))
    }

    fn power_change(
        &self,
        name: &str,
        action: PowerAction,
        method: PowerMethod,
        lasts: bool,
    ) -> PowerChange {
        PowerChange {
            object: self.id(name),
            wanted: action.wanted(),
            method,
            lasts,
        }
    }
}

/// The spec was left as it is, for a reason that does not hold for the subresource.
fn is_refusal(error: &Error) -> bool {
    matches!(
        error,
        Error::Forbidden { .. } | Error::Refused { .. } | Error::Invalid { .. } | Error::Decode(_)
    )
}
