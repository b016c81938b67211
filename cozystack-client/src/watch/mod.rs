//! A watch that loses no deletion.
//!
//! The server starts every watch from the present, with an ADDED for each object, and says nothing
//! of what was deleted while none was open. So after each connect a list finds out what is gone.

mod event;
mod tracker;
mod watcher;

use std::{
    fmt,
    pin::Pin,
    task::{Context, Poll},
};

use cozystack_models::Application;
use futures::{
    Stream, StreamExt,
    stream::{self, BoxStream},
};
use kube::core::Selector;

pub use self::event::Event;
pub(crate) use self::watcher::Source;
use self::watcher::{Origin, Watcher};
use crate::{Error, collection::Collection};

type Events<K> = BoxStream<'static, Result<Event<K>, Error>>;

/// The changes to some applications. Made by [`Apps::watch`](crate::Apps::watch).
///
/// It is a `Stream` that never ends, so every combinator works on it.
pub struct Watch<K>(Events<K>);

/// The changes to any collection, with no request for evidence.
pub(crate) fn events<K: Application>(source: Source) -> Events<K> {
    stream_of(Origin::Url(source))
}

fn stream_of<K: Application>(origin: Origin) -> Events<K> {
    let step = |mut watcher: Watcher<K>| async { Some((watcher.next().await, watcher)) };
    stream::unfold(Watcher::new(origin), step).boxed()
}

impl<K: Application> Watch<K> {
    pub(crate) fn of(collection: Collection, selector: Selector) -> Self {
        Self::new(stream_of(Origin::Collection(collection, selector)))
    }
}

impl<K> Watch<K> {
    /// The stream must have no end.
    pub(crate) fn new(events: Events<K>) -> Self {
        Self(events)
    }

    /// The next event. It reconnects by itself, and is safe to cancel.
    ///
    /// # Errors
    ///
    /// An error reports a refusal, one unreadable event, or an outage that has lasted 15 seconds.
    /// It does not end the watch: the next call goes on, after a pause if need be.
    pub async fn next(&mut self) -> Result<Event<K>, Error> {
        self.0.next().await.expect("the stream has no end")
    }
}

impl<K> Stream for Watch<K> {
    type Item = Result<Event<K>, Error>;

    fn poll_next(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        self.0.poll_next_unpin(cx)
    }
}

impl<K> fmt::Debug for Watch<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Watch").finish_non_exhaustive()
    }
}
