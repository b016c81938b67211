use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;

use super::chart::Chart;

/// A kubeconfig that parses, and leads nowhere.
pub(super) fn kubeconfig(chart: &Chart, server: &str, user: &str) -> String {
    let cluster = chart.named("$");
    let authority = BASE64_STANDARD.encode(chart.certificate());
    let token = chart.generated(user);
    let server = Value::from(server);
    format!(
        "apiVersion: v1
kind: Config
clusters:
- name: {cluster}
  cluster:
    server: {server}
    certificate-authority-data: {authority}
users:
- name: {user}
  user:
    token: \"{token}\"
contexts:
- name: {user}@{cluster}
  context:
    cluster: {cluster}
    user: {user}
current-context: {user}@{cluster}
"
    )
}
