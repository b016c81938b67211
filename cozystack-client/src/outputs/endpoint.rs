//! Where to connect and as whom, and the URI of the two.

use std::{collections::BTreeMap, fmt};

use cozystack_models::Sensitive;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

/// All but what RFC 3986 leaves unreserved.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'.')
    .remove(b'_')
    .remove(b'~');

/// A user and their password.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Login {
    /// The user's name.
    pub username: String,
    /// The password.
    pub password: Sensitive<String>,
}

/// Logins by user name.
pub type Users = BTreeMap<String, Login>;

impl Login {
    /// A login that you know from elsewhere, for [`Endpoint::uri`].
    pub fn new(username: impl Into<String>, password: impl Into<Sensitive<String>>) -> Self {
        Self {
            username: username.into(),
            password: password.into(),
        }
    }
}

/// The URI scheme and options of an endpoint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Protocol {
    scheme: &'static str,
    tls: bool,
    query: &'static str,
}

impl Protocol {
    pub(super) const HTTP: Self = Self::plain("http");
    pub(super) const HTTPS: Self = Self::secure("https");
    pub(super) const TCP: Self = Self::plain("tcp");

    pub(super) const fn plain(scheme: &'static str) -> Self {
        Self {
            scheme,
            tls: false,
            query: "",
        }
    }

    pub(super) const fn secure(scheme: &'static str) -> Self {
        Self {
            scheme,
            tls: true,
            query: "",
        }
    }

    pub(super) fn either(tls: bool, secure: &'static str, plain: &'static str) -> Self {
        if tls {
            Self::secure(secure)
        } else {
            Self::plain(plain)
        }
    }

    pub(super) const fn with_query(self, query: &'static str) -> Self {
        Self { query, ..self }
    }

    pub(super) fn at(self, host: impl Into<String>, port: u16) -> Endpoint {
        Endpoint {
            host: host.into(),
            port,
            protocol: self,
        }
    }
}

/// A host and a port that speak one protocol. It displays as `host:port`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Endpoint {
    host: String,
    port: u16,
    protocol: Protocol,
}

impl Endpoint {
    /// A DNS name or an IP address, without brackets.
    pub fn host(&self) -> &str {
        &self.host
    }

    /// The port.
    pub fn port(&self) -> u16 {
        self.port
    }

    /// Whether a client should speak TLS here.
    pub fn uses_tls(&self) -> bool {
        self.protocol.tls
    }

    /// The URL without a login, such as `https://grafana.example.org:443`.
    pub fn url(&self) -> String {
        self.to_uri(None, "")
    }

    /// The connection URI for a user, with the name and the password escaped.
    pub fn uri(&self, login: &Login) -> Sensitive<String> {
        self.uri_to(login, "")
    }

    /// Like [`uri`](Self::uri), to one database or virtual host, whose name is escaped too.
    pub fn uri_to(&self, login: &Login, database: &str) -> Sensitive<String> {
        self.to_uri(Some(login), database).into()
    }

    fn to_uri(&self, login: Option<&Login>, database: &str) -> String {
        let Protocol { scheme, query, .. } = self.protocol;
        let escape = |text| utf8_percent_encode(text, ESCAPED);
        let user = login.map_or(String::new(), |Login { username, password }| {
            format!("{}:{}@", escape(username), escape(password.expose()))
        });
        // To AMQP a bare `/` is the virtual host of the empty name, and MongoDB wants one before `?`.
        let rest = match (database, query) {
            ("", "") => String::new(),
            (_, "") => format!("/{}", escape(database)),
            _ => format!("/{}?{query}", escape(database)),
        };
        format!("{scheme}://{user}{self}{rest}")
    }
}

impl fmt::Display for Endpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { host, port, .. } = self;
        match host.parse::<std::net::Ipv6Addr>() {
            Ok(_) => write!(f, "[{host}]:{port}"),
            // A host comes from the server, and must not reach into the rest of a URI.
            Err(_) => write!(f, "{}:{port}", utf8_percent_encode(host, ESCAPED)),
        }
    }
}
