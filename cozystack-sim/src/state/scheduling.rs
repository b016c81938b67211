//! What will happen later.

use std::time::Duration;

use super::{State, Task, object::Key};

impl State {
    pub(crate) fn after(
        &mut self,
        delay: Duration,
        task: impl FnOnce(&mut State) + Send + 'static,
    ) {
        let due = self.now.saturating_add(delay);
        if self.next_due().is_none_or(|first| due < first) {
            self.rescheduled.notify_one();
        }
        let order = self.next_serial();
        self.agenda.insert((due, order), Box::new(task));
    }

    pub(crate) fn next_due(&self) -> Option<Duration> {
        self.agenda.first_key_value().map(|((due, _), _)| *due)
    }

    /// The first task that is due by `present`. The time moves to its moment.
    pub(crate) fn pop_due(&mut self, present: Duration) -> Option<Task> {
        let first = (self.agenda.first_entry()).filter(|entry| entry.key().0 <= present)?;
        self.now = first.key().0;
        Some(first.remove())
    }

    /// Puts a HelmRelease in Flux's queue.
    pub(crate) fn enqueue(&mut self, key: &Key) {
        if self.settings.installer.running {
            self.queue.add(key);
        }
    }

    /// A key has one timer, and the earlier one wins.
    pub(crate) fn enqueue_after(&mut self, key: &Key, delay: Duration) {
        let (key, due) = (key.clone(), self.now.saturating_add(delay));
        let is_later = self.queue.timers.get(&key).is_some_and(|set| *set <= due);
        if is_later || !self.settings.installer.running {
            return;
        }
        self.queue.timers.insert(key.clone(), due);
        self.after(delay, move |state| {
            if state.queue.timers.get(&key) == Some(&due) {
                state.queue.timers.remove(&key);
                state.queue.add(&key);
            }
        });
    }
}
