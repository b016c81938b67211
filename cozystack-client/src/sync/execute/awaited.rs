//! One object that is waited for.

use crate::{
    Waiting,
    sync::{
        live::Live,
        resource::Target,
        status::{self, State},
    },
    write::Uninstall,
};

pub(super) enum Goal {
    Ready,
    /// Its Helm release holds none of Flux's workers: it is installed, has failed, or is gone.
    Finished,
    /// The object of this `uid` no longer exists. A successor of the same name does not count.
    Gone(Option<String>),
    Uninstalled(Box<Uninstall>),
}

pub(super) struct Awaited {
    pub(super) target: Target,
    pub(super) goal: Goal,
    /// What was last reported of it.
    pub(super) state: Option<String>,
}

impl Awaited {
    pub(super) fn new(target: Target, goal: Goal) -> Self {
        Self {
            target,
            goal,
            state: None,
        }
    }

    pub(super) fn is_deleted(&self) -> bool {
        matches!(self.goal, Goal::Gone(_) | Goal::Uninstalled(_))
    }

    /// Whether it gets there only if this sync goes on waiting for it.
    pub(super) fn needs_client(&self) -> bool {
        matches!(&self.goal, Goal::Uninstalled(uninstall) if uninstall.needs_client())
    }

    /// How it stands, given a new read of its name. `Ready` means that it has reached its goal.
    pub(super) async fn advance(&mut self, live: Option<&Live>) -> Result<State, crate::Error> {
        let deleting = |is_gone: bool| match is_gone {
            true => State::Ready,
            false => State::Pending(Waiting::Deletion.to_string()),
        };
        Ok(match (&mut self.goal, live) {
            (Goal::Gone(uid), _) => deleting(live.is_none_or(|live| live.uid() != uid.as_deref())),
            (Goal::Uninstalled(uninstall), _) => deleting(
                uninstall
                    .advance(live.and_then(Live::as_application))
                    .await?,
            ),
            (Goal::Finished, None) => State::Ready,
            (Goal::Finished, Some(live)) => match status::of(&self.target, live) {
                pending @ State::Pending(_) => pending,
                _ => State::Ready,
            },
            (Goal::Ready, Some(live)) => status::of(&self.target, live),
            (Goal::Ready, None) if self.target.key.may_remove_itself() => State::Ready,
            (Goal::Ready, None) => State::Failed("someone has deleted it".to_owned()),
        })
    }
}
