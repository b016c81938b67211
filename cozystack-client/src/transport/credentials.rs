//! Whose requests these are: the login, and the user that it may impersonate.

use std::sync::{Arc, Mutex, OnceLock};

use http::{HeaderMap, HeaderValue, Request, Response};
use kube::{Client, Config, client::Body};

use crate::locked;

const USER: &str = "impersonate-user";
const GROUP: &str = "impersonate-group";

#[derive(Clone)]
pub(super) struct Credentials {
    /// The client that the caller gave or configured.
    first: Client,
    login: Option<Arc<Login>>,
    impersonation: Option<Arc<Impersonation>>,
}

/// A login that can be run again. `kube` keeps a token until its stated expiry, also a revoked one.
struct Login {
    config: Config,
    latest: Mutex<Arc<Client>>,
    renewing: tokio::sync::Mutex<()>,
}

struct Impersonation {
    /// `None` if a name cannot stand in a header. Then no request is sent.
    headers: Option<HeaderMap>,
    client: OnceLock<Client>,
}

/// The names of an impersonation cannot be sent.
#[derive(Debug, thiserror::Error)]
#[error(
    "cannot act as this user: a user's or group's name is not empty, and has no control characters and no space at its ends"
)]
pub(super) struct BadIdentity;

impl Credentials {
    pub(super) fn new(client: Client, config: Option<Config>) -> Self {
        let can_renew = |config: &Config| {
            let auth = &config.auth_info;
            auth.exec.is_some() || auth.token_file.is_some()
        };
        let login = config.filter(can_renew).map(|config| Login {
            config,
            latest: Mutex::new(Arc::new(client.clone())),
            renewing: Default::default(),
        });
        Self {
            first: client,
            login: login.map(Arc::new),
            impersonation: None,
        }
    }

    pub(super) fn acting_as(&self, user: String, groups: Vec<String>) -> Self {
        // The server reads an empty name as no impersonation, and would use our own rights.
        let header = |(key, name): (&'static str, String)| {
            let is_whole = !name.is_empty() && name.trim() == name;
            let value = HeaderValue::try_from(name).ok().filter(|_| is_whole)?;
            Some((http::HeaderName::from_static(key), value))
        };
        let groups = groups.into_iter().map(|group| (GROUP, group));
        let names = [(USER, user)].into_iter().chain(groups);
        let impersonation = Impersonation {
            headers: names.map(header).collect(),
            client: OnceLock::new(),
        };
        Self {
            impersonation: Some(Arc::new(impersonation)),
            ..self.clone()
        }
    }

    /// A client for other resources, under the same identity.
    pub(super) fn kube_client(&self) -> &Client {
        let Some(impersonation) = &self.impersonation else {
            return &self.first;
        };
        impersonation.client.get_or_init(|| {
            let (client, headers) = (self.first.clone(), impersonation.headers.clone());
            let send = move |mut request: Request<Body>| {
                let (client, identified) = (client.clone(), identify(&mut request, &headers));
                async move {
                    identified?;
                    client.send(request).await
                }
            };
            Client::new(tower::service_fn(send), self.first.default_namespace())
        })
    }

    /// The client with the latest login.
    pub(super) fn client(&self) -> Arc<Client> {
        match &self.login {
            Some(login) => locked(&login.latest).clone(),
            None => Arc::new(self.first.clone()),
        }
    }

    pub(super) async fn send(
        &self,
        client: &Client,
        mut request: Request<Body>,
    ) -> kube::Result<Response<Body>> {
        if let Some(impersonation) = &self.impersonation {
            identify(&mut request, &impersonation.headers)?;
        }
        client.send(request).await
    }

    /// Logs in again after the server refused `rejected`, unless another request already has.
    pub(super) async fn renew(&self, rejected: &Arc<Client>) -> Option<Arc<Client>> {
        let login = self.login.as_ref()?;
        let _renewing = login.renewing.lock().await;
        if Arc::ptr_eq(&self.client(), rejected) {
            let config = login.config.clone();
            // The login plugin is a process that `kube` waits for.
            let renewed = tokio::task::spawn_blocking(|| Client::try_from(config).ok());
            let renewed = renewed.await.ok()??;
            *locked(&login.latest) = Arc::new(renewed);
        }
        Some(self.client())
    }
}

fn identify(request: &mut Request<Body>, headers: &Option<HeaderMap>) -> kube::Result<()> {
    let headers = headers.clone();
    let headers = headers.ok_or_else(|| kube::Error::Service(BadIdentity.into()))?;
    request.headers_mut().remove(GROUP);
    request.headers_mut().extend(headers);
    Ok(())
}
