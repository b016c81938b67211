use bytes::Bytes;
use serde::{Deserialize, de::DeserializeOwned};

use crate::Error;

/// The body of a successful response.
pub(crate) struct Response {
    pub(super) request: String,
    pub(super) body: Bytes,
}

impl Response {
    pub(crate) fn json<T: DeserializeOwned>(&self) -> Result<T, Error> {
        decode(&self.body, &self.request)
    }
}

/// serde's own message is dropped, because it quotes the value.
pub(super) fn decode<'a, T: Deserialize<'a>>(body: &'a [u8], request: &str) -> Result<T, Error> {
    serde_json::from_slice(body).map_err(|error| {
        let fault = if error.is_data() {
            "has another shape than expected"
        } else {
            "is not JSON"
        };
        Error::BadAnswer {
            request: request.to_owned(),
            reason: format!(
                "it {fault}, at line {} column {}",
                error.line(),
                error.column()
            ),
        }
    })
}
