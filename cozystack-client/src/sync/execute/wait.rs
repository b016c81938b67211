//! Waiting for many objects at once, with one list for each kind and namespace.

use std::time::Duration;

use super::{context::Executor, pace::Pace};
use crate::{
    ObjectId, Waiting,
    sync::{
        error::Error,
        event::Event,
        live::Live,
        resource::Target,
        status::{self, State},
    },
};

enum Goal {
    Ready,
    /// The object of this `uid` no longer exists.
    Gone(Option<String>),
}

struct Awaited {
    target: Target,
    goal: Goal,
    /// What was last reported of it.
    state: Option<String>,
}

impl Executor {
    pub(super) async fn wait_ready(&self, targets: Vec<Target>) -> Result<(), Error> {
        let awaited = targets.into_iter().map(|target| (target, Goal::Ready));
        self.wait_for(awaited.collect(), self.options.reconcile_timeout)
            .await
    }

    /// Each object comes with its `uid`, so that a successor of the same name does not count.
    pub(super) async fn wait_gone(
        &self,
        targets: Vec<(Target, Option<String>)>,
    ) -> Result<(), Error> {
        let awaited = targets
            .into_iter()
            .map(|(target, uid)| (target, Goal::Gone(uid)));
        self.wait_for(awaited.collect(), self.options.prune_timeout)
            .await
    }

    pub(super) async fn wait_for_namespaces(&self, mut names: Vec<String>) -> Result<(), Error> {
        const STATE: &str = "it does not exist yet";
        let id = |name: &String| ObjectId::new("Namespace", "", name);
        let mut pace = Pace::until(self.options.reconcile_timeout);
        let mut reported = Vec::new();
        while !names.is_empty() {
            if let Some(missing) = pace.look(self.cluster.missing_namespaces(&names)).await? {
                names = missing;
            }
            if reported.is_empty() {
                reported.extend(names.iter().map(id));
                for object in &reported {
                    self.emit(Event::Waiting {
                        object,
                        state: STATE,
                    });
                }
            }
            if !names.is_empty() && !pace.pause().await {
                return Err(pace.timeout(names.iter().map(|it| (id(it), STATE.to_owned()))));
            }
        }
        reported.iter().for_each(|it| self.emit(Event::Ready(it)));
        Ok(())
    }

    async fn wait_for(&self, goals: Vec<(Target, Goal)>, timeout: Duration) -> Result<(), Error> {
        let awaited = goals.into_iter().map(|(target, goal)| Awaited {
            target,
            goal,
            state: None,
        });
        let mut awaited: Vec<_> = awaited.collect();
        let mut pace = Pace::until(timeout);
        while !awaited.is_empty() {
            let targets: Vec<_> = awaited.iter().map(|it| &it.target).collect();
            if let Some(found) = pace.look(self.cluster.read(&targets)).await? {
                let (live, mut failed) = (found.into_complete()?, Vec::new());
                awaited.retain_mut(|it| self.follow(it, live.get(&it.target.key), &mut failed));
                if !failed.is_empty() {
                    return Err(Error::Unhealthy(failed));
                }
            }
            if !awaited.is_empty() && !pace.pause().await {
                let unseen = || Waiting::Server.to_string();
                let stands = |it: Awaited| (it.target.key.id(), it.state.unwrap_or_else(unseen));
                return Err(pace.timeout(awaited.into_iter().map(stands)));
            }
        }
        Ok(())
    }

    /// Reports what is new about an object, and returns whether it is still waited for.
    fn follow(
        &self,
        awaited: &mut Awaited,
        live: Option<&Live>,
        failed: &mut Vec<(ObjectId, String)>,
    ) -> bool {
        let (key, object) = (&awaited.target.key, awaited.target.key.id());
        let state = match (&awaited.goal, live) {
            (Goal::Gone(uid), Some(live)) if live.uid() == uid.as_deref() => {
                State::Pending(Waiting::Deletion.to_string())
            }
            (Goal::Gone(_), _) => State::Ready,
            (Goal::Ready, Some(live)) => status::of(key, live, self.cluster.transport().now()),
            // A Job may be set to remove itself when it has finished.
            (Goal::Ready, None) if key.group_kind() == ("batch", "Job") => State::Ready,
            (Goal::Ready, None) => State::Failed("someone has deleted it".to_owned()),
        };
        match (state, &awaited.goal) {
            (State::Ready, Goal::Ready) => self.emit(Event::Ready(&object)),
            (State::Ready, Goal::Gone(_)) => self.emit(Event::Gone(&object)),
            (State::Failed(why), _) => failed.push((object, why)),
            (State::Pending(state), _) => {
                if awaited.state.as_ref() != Some(&state) {
                    self.emit(Event::Waiting {
                        object: &object,
                        state: &state,
                    });
                }
                awaited.state = Some(state);
                return true;
            }
        }
        false
    }
}
