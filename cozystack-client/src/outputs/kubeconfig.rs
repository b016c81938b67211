//! A kubeconfig from the server. It is untrusted, so it may not run commands or read files.

use cozystack_models::Sensitive;
use serde_json::Value;

/// A real one holds three certificates and a key, in about 6 KiB.
const MAX_LENGTH: usize = 1 << 20;

/// For each list of a kubeconfig: the member that holds an entry's settings, and the settings that
/// neither run a command, read a file, nor weaken or divert the connection.
const ALLOWED_SETTINGS: [(&str, &str, &[&str]); 2] = [
    (
        "clusters",
        "cluster",
        &[
            "server",
            "certificate-authority-data",
            "tls-server-name",
            "disable-compression",
            "extensions",
        ],
    ),
    (
        "users",
        "user",
        &[
            "client-certificate-data",
            "client-key-data",
            "token",
            "extensions",
        ],
    ),
];

/// The address and credentials of a managed cluster.
///
/// It holds an HTTPS address and inline credentials only. One that names a command, a file or a
/// proxy, or that turns certificate checks off, is refused when it is read.
#[derive(Clone)]
pub struct Kubeconfig {
    yaml: Sensitive<String>,
    config: Box<kube::Config>,
}

impl Kubeconfig {
    /// The settings for `kube::Client::try_from`.
    pub fn config(&self) -> kube::Config {
        kube::Config::clone(&self.config)
    }

    /// The file, for `kubectl`.
    pub fn yaml(&self) -> &Sensitive<String> {
        &self.yaml
    }

    /// The error never quotes a value, as the parsers' own do.
    pub(super) fn parse(yaml: Sensitive<String>) -> Result<Self, String> {
        if yaml.expose().len() > MAX_LENGTH {
            return Err(format!("it is over {MAX_LENGTH} bytes"));
        }
        let file: Value = serde_saphyr::from_str(yaml.expose()).map_err(|_| "it is not YAML")?;
        check_settings(&file)?;
        let file: kube::config::Kubeconfig =
            serde_json::from_value(file).map_err(|_| "it is not a kubeconfig")?;
        let config = kube::Config::try_from(file)
            .map_err(|_| "its current context does not lead to a usable cluster")?;
        Ok(Self {
            yaml,
            config: Box::new(config),
        })
    }
}

fn check_settings(file: &Value) -> Result<(), String> {
    for (list, member, allowed) in ALLOWED_SETTINGS {
        for entry in file[list].as_array().into_iter().flatten() {
            let mut settings = entry[member].as_object().into_iter().flatten();
            if let Some((key, _)) = settings.find(|(key, _)| !allowed.contains(&key.as_str())) {
                return Err(format!(
                    "a {member} has the setting {key:?}, which is not taken from a server"
                ));
            }
            let server = entry[member]["server"].as_str();
            if server.is_some_and(|url| !url.starts_with("https://")) {
                return Err("a cluster's address is not HTTPS".into());
            }
        }
    }
    Ok(())
}

impl PartialEq for Kubeconfig {
    fn eq(&self, other: &Self) -> bool {
        self.yaml == other.yaml
    }
}

impl std::fmt::Debug for Kubeconfig {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let host = self.config.cluster_url.host();
        f.debug_struct("Kubeconfig")
            .field("host", &host)
            .finish_non_exhaustive()
    }
}
