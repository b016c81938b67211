use base64::{Engine, prelude::BASE64_STANDARD};
use cozystack_models::Sensitive;
use serde_json::Value;

use crate::{
    Error,
    outputs::{json::json_fields, sources::Sources},
};

/// How to log in to the platform as a tenant, from its Info module.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct InfoOutputs {
    /// The bearer token of its service account, which has every right in the tenant and its
    /// descendants. It is empty where [`has_token`](Self::has_token) is false.
    pub token: Sensitive<String>,
    /// The CA of the platform's API in PEM.
    pub ca: String,
    /// A kubeconfig that logs in through OIDC. It runs `kubectl oidc-login`, so it is only text.
    pub oidc_kubeconfig: Option<Sensitive<String>>,
}

json_fields!(InfoOutputs, token, ca, oidc_kubeconfig);

impl InfoOutputs {
    /// Whether the platform publishes a token. With OIDC on, v1.6.6 does not.
    pub fn has_token(&self) -> bool {
        !self.token.expose().is_empty()
    }
}

pub(super) async fn read(from: &Sources<'_>) -> Result<InfoOutputs, Error> {
    let (secrets, account) = (from.secrets().await?, from.namespace());
    let oidc = secrets.get(&format!("kubeconfig-{account}"));
    let oidc_kubeconfig = oidc.and_then(|secret| secret.text("kubeconfig"));
    // One Helm release makes both Secrets, so after it the token's is missing for good.
    let (token, ca) = match &oidc_kubeconfig {
        Some(file) if from.is_installed() && !secrets.contains_key(account) => {
            let ca = ca_of(file).ok_or_else(|| from.pending("the CA in its kubeconfig".into()))?;
            (Sensitive::default(), ca)
        }
        _ => (
            from.entry(account, "token").await?,
            from.public_entry(account, "ca.crt").await?,
        ),
    };
    Ok(InfoOutputs {
        token,
        ca,
        oidc_kubeconfig,
    })
}

fn ca_of(kubeconfig: &Sensitive<String>) -> Option<String> {
    let file: Value = serde_saphyr::from_str(kubeconfig.expose()).ok()?;
    let encoded = file["clusters"][0]["cluster"]["certificate-authority-data"].as_str()?;
    String::from_utf8(BASE64_STANDARD.decode(encoded).ok()?).ok()
}
