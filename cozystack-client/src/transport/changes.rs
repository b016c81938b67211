//! One connection of a watch, line by line.

use std::{
    sync::{Mutex, PoisonError},
    time::Duration,
};

use bytes::BytesMut;
use http_body_util::BodyExt;
use kube::client::Body;
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::value::RawValue;
use tokio::time::{Instant, timeout_at};

use super::response::decode;
use crate::Error;

/// The server ends a watch after this many seconds.
pub(super) const TIMEOUT_SECONDS: &str = "290";
/// A connection that outlives that is half-open.
const HALF_OPEN_AFTER: Duration = Duration::from_secs(320);

/// One event of a watch.
pub(crate) enum Change<T> {
    Added(T),
    Modified(T),
    Deleted(T),
}

/// An open watch. Its calls are safe to cancel.
pub(crate) struct Changes {
    /// `None` once the connection has ended. The mutex only makes it `Sync`.
    body: Option<Mutex<Body>>,
    unread: BytesMut,
    opened: Instant,
    request: String,
}

#[derive(Deserialize)]
struct Line<'a> {
    #[serde(rename = "type")]
    change: &'a str,
    #[serde(borrow)]
    object: &'a RawValue,
}

impl Changes {
    pub(super) fn new(body: Body, request: String) -> Self {
        Self {
            body: Some(Mutex::new(body)),
            unread: BytesMut::new(),
            opened: Instant::now(),
            request,
        }
    }

    pub(crate) fn age(&self) -> Duration {
        self.opened.elapsed()
    }

    /// The next event, or `None` when the connection has ended.
    pub(crate) async fn next<T: DeserializeOwned>(&mut self) -> Option<Result<Change<T>, Error>> {
        loop {
            if let Some(end) = self.unread.iter().position(|byte| *byte == b'\n') {
                let line = self.unread.split_to(end + 1);
                match self.parse(&line).transpose() {
                    Some(change) => return Some(change),
                    None => continue,
                }
            }
            let body = self
                .body
                .as_mut()?
                .get_mut()
                .unwrap_or_else(PoisonError::into_inner);
            match timeout_at(self.opened + HALF_OPEN_AFTER, body.frame()).await {
                Ok(Some(Ok(frame))) => {
                    let data = frame.into_data().unwrap_or_default();
                    self.unread.extend_from_slice(&data);
                }
                _ => self.body = None,
            }
        }
    }

    fn parse<T: DeserializeOwned>(&mut self, line: &[u8]) -> Result<Option<Change<T>>, Error> {
        let Line { change, object } = decode(line, &self.request)?;
        let change = match change {
            "ADDED" => Change::Added,
            "MODIFIED" => Change::Modified,
            "DELETED" => Change::Deleted,
            "ERROR" => {
                self.body = None;
                return Ok(None);
            }
            _ => return Ok(None),
        };
        let object = decode(object.get().as_bytes(), &self.request)?;
        Ok(Some(change(object)))
    }
}
