//! Waiting for many objects at once, with one list for each kind and namespace.

use std::{
    collections::{HashMap, HashSet},
    time::Duration,
};

use super::{
    awaited::{Awaited, Goal},
    claims,
    context::Executor,
    diagnose::describe_pending,
};
use crate::{
    ObjectId,
    poll::Poll,
    sync::{
        error::Error, event::Event, key::Key, live::Live, plan::Steps, resource::Target,
        status::State,
    },
};

/// Flux has five workers. A Helm release that installs others holds one while those need another,
/// so five such releases at once block Flux for every tenant.
const MOST_PARENTS: usize = 3;

impl Executor {
    pub(super) async fn wait_ready(
        &self,
        targets: Vec<Target>,
        steps: &Steps,
    ) -> Result<(), Error> {
        let mut awaited =
            Vec::from_iter(targets.into_iter().map(|it| Awaited::new(it, Goal::Ready)));
        self.wait_until(&mut awaited, 0, self.options.reconcile_timeout, steps)
            .await
    }

    /// Waits until one more Helm release with child releases may start. One that is among the
    /// unfinished `parents` already takes no more room, and leaves the list.
    pub(super) async fn make_room(
        &self,
        key: &Key,
        parents: &mut Vec<Awaited>,
        timeout: Duration,
        steps: &Steps,
    ) -> Result<(), Error> {
        match parents.iter().position(|it| it.target.key == *key) {
            Some(index) => drop(parents.remove(index)),
            None => {
                self.wait_until(parents, MOST_PARENTS - 1, timeout, steps)
                    .await?
            }
        }
        Ok(())
    }

    pub(super) async fn wait_for_namespaces(&self, mut names: Vec<String>) -> Result<(), Error> {
        const STATE: &str = "it does not exist yet";
        let id = |name: &String| ObjectId::new("Namespace", "", name);
        let mut poll = Poll::within(self.options.reconcile_timeout);
        let mut reported = Vec::new();
        while !names.is_empty() {
            if let Some(missing) = poll
                .attempt(self.cluster.missing_namespaces(&names))
                .await?
            {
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
            if !names.is_empty() && !poll.pause().await {
                let pending = names.iter().map(|it| (id(it), STATE.to_owned()));
                return Err(Error::timeout(&poll, pending.collect()));
            }
        }
        reported.iter().for_each(|it| self.emit(Event::Ready(it)));
        Ok(())
    }

    /// Removes each object that reaches its goal, until no more than `most` are left.
    pub(super) async fn wait_until(
        &self,
        awaited: &mut Vec<Awaited>,
        most: usize,
        timeout: Duration,
        steps: &Steps,
    ) -> Result<(), Error> {
        let (mut poll, mut last) = (Poll::within(timeout), HashMap::new());
        while awaited.len() > most {
            if let Some((live, unused_claims)) = poll.attempt(self.look(awaited)).await? {
                self.advance_all(awaited, &live, &unused_claims, &poll)
                    .await?;
                last = live;
            }
            if awaited.len() > most && !poll.pause().await {
                let pending = describe_pending(&self.cluster, &steps.catalog, awaited, &last).await;
                return Err(Error::timeout(&poll, pending));
            }
        }
        Ok(())
    }

    /// The objects, and those of them that are claims which only wait for a pod.
    async fn look(
        &self,
        awaited: &[Awaited],
    ) -> Result<(HashMap<Key, Live>, HashSet<Key>), crate::Error> {
        let targets: Vec<_> = awaited.iter().map(|it| &it.target).collect();
        let live = self.cluster.read(&targets).await?.into_complete()?;
        let unused_claims = claims::awaiting_a_consumer(&self.cluster, &live).await?;
        Ok((live, unused_claims))
    }

    async fn advance_all(
        &self,
        awaited: &mut Vec<Awaited>,
        live: &HashMap<Key, Live>,
        unused_claims: &HashSet<Key>,
        poll: &Poll,
    ) -> Result<(), Error> {
        let mut failed = Vec::new();
        for mut one in std::mem::take(awaited) {
            let (key, object) = (&one.target.key, one.target.key.id());
            let state = match (&one.goal, live.get(key)) {
                (Goal::Ready, _) if unused_claims.contains(key) => Ok(Some(State::Ready)),
                (_, live) => poll.attempt(one.advance(live)).await,
            };
            match state.map_err(|error| Error::Failed(vec![(object.clone(), error)]))? {
                Some(State::Ready) => match one.goal {
                    Goal::Ready => self.emit(Event::Ready(&object)),
                    Goal::Finished => {}
                    Goal::Gone(_) | Goal::Uninstalled(_) => self.emit(Event::Gone(&object)),
                },
                Some(State::Failed(why)) => failed.push((object, why)),
                Some(State::Pending(state) | State::Retrying(state)) => {
                    if one.state.as_ref() != Some(&state) {
                        self.emit(Event::Waiting {
                            object: &object,
                            state: &state,
                        });
                    }
                    one.state = Some(state);
                    awaited.push(one);
                }
                None => awaited.push(one),
            }
        }
        match failed.is_empty() {
            true => Ok(()),
            false => Err(Error::Unhealthy(failed)),
        }
    }
}
