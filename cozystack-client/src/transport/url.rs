//! URLs in which a caller's text stays text.

use kube::core::{Expression, Selector};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::Error;

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');

/// A path and a query.
#[derive(Clone, Debug)]
pub(crate) struct Url(String);

impl Url {
    /// A path of our own, such as `/openapi/v3`.
    pub(crate) fn fixed(path: &'static str) -> Self {
        Self(path.to_owned())
    }

    /// The root of an API version, such as `v1` or `apps/v1`.
    pub(crate) fn api(api_version: &str) -> Result<Self, Error> {
        match api_version.split_once('/') {
            Some((group, version)) => Self::fixed("/apis").join(group)?.join(version),
            None => Self::fixed("/api").join(api_version),
        }
    }

    /// The objects of one resource in a namespace or, with `None`, in the whole cluster.
    pub(crate) fn collection(
        api_version: &str,
        namespace: Option<&str>,
        plural: &str,
    ) -> Result<Self, Error> {
        let api = Self::api(api_version)?;
        match namespace {
            Some(namespace) => api.join("namespaces")?.join(namespace)?.join(plural),
            None => api.join(plural),
        }
    }

    /// One step further. The server decodes a path before it routes it, so escaping is not enough.
    pub(crate) fn join(&self, name: &str) -> Result<Self, Error> {
        if matches!(name, "" | "." | "..") || name.contains(['/', '%']) {
            return Err(Error::Argument(format!(
                "{name:?} cannot name an object or a namespace: a name is not empty, `.` or `..`, and has no `/` or `%`"
            )));
        }
        Ok(Self(format!(
            "{}/{}",
            self.0,
            utf8_percent_encode(name, ESCAPED)
        )))
    }

    pub(crate) fn with(self, key: &str, value: &str) -> Self {
        let separator = if self.0.contains('?') { '&' } else { '?' };
        let value = utf8_percent_encode(value, ESCAPED);
        Self(format!("{}{separator}{key}={value}", self.0))
    }

    /// Adds a label selector. `kube` prints one unchecked, so a comma in a value would add a term.
    pub(crate) fn selecting(self, selector: &Selector) -> Result<Self, Error> {
        selector.clone().into_iter().try_for_each(check_term)?;
        if selector.selects_all() {
            return Ok(self);
        }
        Ok(self.with("labelSelector", &selector.to_string()))
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}

fn check_term(term: Expression) -> Result<(), Error> {
    let (key, values) = match term {
        Expression::In(key, values) | Expression::NotIn(key, values) => {
            (key, Vec::from_iter(values))
        }
        Expression::Equal(key, value) | Expression::NotEqual(key, value) => (key, vec![value]),
        Expression::Exists(key) | Expression::DoesNotExist(key) => (key, Vec::new()),
    };
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_.".contains(c);
    let bad_key = (key.is_empty() || !key.chars().all(|c| is_plain(c) || c == '/')).then_some(&key);
    let bad_value = || values.iter().find(|value| !value.chars().all(is_plain));
    match bad_key.or_else(bad_value) {
        Some(text) => Err(Error::Argument(format!(
            "{text:?} cannot stand in a label selector: labels hold letters, digits, `-`, `_` and `.`"
        ))),
        None => Ok(()),
    }
}
