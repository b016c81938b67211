use crate::{
    Error,
    outputs::{
        endpoint::{Endpoint, Login, Protocol},
        json::json_fields,
        sources::Sources,
    },
};

/// How to reach an OpenSearch.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct OpenSearchOutputs {
    /// The REST API.
    pub endpoint: Endpoint,
    /// The same from outside the cluster, with `external`.
    pub external: Option<Endpoint>,
    /// Dashboards, if they are enabled.
    pub dashboards: Option<Endpoint>,
    /// The same from outside the cluster, with `external`.
    pub external_dashboards: Option<Endpoint>,
    /// The administrator. The passwords of `spec.users` are not published.
    pub admin: Login,
    /// The CA in PEM, from 1.7 on, if cert-manager is the issuer.
    pub ca: Option<String>,
}

json_fields!(
    OpenSearchOutputs,
    endpoint,
    external,
    dashboards,
    external_dashboards,
    admin,
    ca
);

pub(super) async fn read(from: &Sources<'_>) -> Result<OpenSearchOutputs, Error> {
    let issuer = from.field("tls")["issuer"]
        .as_str()
        .filter(|issuer| !issuer.is_empty());
    let has_ca = issuer.map_or(from.is_external(), |issuer| issuer == "cert-manager");
    let mut outputs = OpenSearchOutputs {
        admin: from.login("$-credentials").await?,
        ca: from.ca(has_ca).await?,
        endpoint: from.internal_endpoint("$", Protocol::HTTPS, 9200).await?,
        external: from
            .external_endpoint("$-external", Protocol::HTTPS, 9200)
            .await?,
        dashboards: None,
        external_dashboards: None,
    };
    if from.field("dashboards")["enabled"] == true {
        outputs.dashboards = Some(
            from.internal_endpoint("$-dashboards", Protocol::HTTPS, 5601)
                .await?,
        );
        outputs.external_dashboards = from
            .external_endpoint("$-dashboards-external", Protocol::HTTPS, 5601)
            .await?;
    }
    Ok(outputs)
}
