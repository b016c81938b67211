//! Hosts and addresses. A Service is read by name, since an operator's may lack the application's
//! labels.

use std::{collections::BTreeSet, net::IpAddr};

use k8s_openapi::api::core::v1::Service;
use serde_json::Value;

use super::Sources;
use crate::{
    Error,
    outputs::{
        endpoint::{Endpoint, Protocol},
        published::external_addresses,
    },
};

impl Sources<'_> {
    /// The name of a Service inside the cluster, once it exists.
    pub(in crate::outputs) async fn host(&self, service: &str) -> Result<String, Error> {
        self.get::<Service>("Service", "services", service).await?;
        Ok(format!(
            "{}.{}.svc",
            self.resolve(service),
            self.namespace()
        ))
    }

    pub(in crate::outputs) async fn internal_endpoint(
        &self,
        service: &str,
        protocol: Protocol,
        port: u16,
    ) -> Result<Endpoint, Error> {
        Ok(protocol.at(self.host(service).await?, port))
    }

    /// A Service's address from outside the cluster.
    pub(in crate::outputs) async fn address(&self, service: &str) -> Result<String, Error> {
        let found: Service = self.get("Service", "services", service).await?;
        let address = external_addresses(&found).next().cloned();
        address.ok_or_else(|| {
            self.pending(format!(
                "an address for the Service {:?}",
                self.resolve(service)
            ))
        })
    }

    /// The same, if the application is `external`.
    pub(in crate::outputs) async fn external_address(
        &self,
        service: &str,
    ) -> Result<Option<String>, Error> {
        match self.is_external() {
            true => self.address(service).await.map(Some),
            false => Ok(None),
        }
    }

    pub(in crate::outputs) async fn external_endpoint(
        &self,
        service: &str,
        protocol: Protocol,
        port: u16,
    ) -> Result<Option<Endpoint>, Error> {
        Ok(self
            .external_address(service)
            .await?
            .map(|address| protocol.at(address, port)))
    }

    /// The addresses of the pods behind a Service, sorted.
    pub(in crate::outputs) async fn pod_addresses(
        &self,
        service: &str,
    ) -> Result<Vec<IpAddr>, Error> {
        let resource = ["discovery.k8s.io/v1", "EndpointSlice", "endpointslices"];
        let service = self.resolve(service);
        // Untyped, since the type of `endpoints` depends on the program's Kubernetes version.
        let slices: Vec<Value> = self
            .reader
            .list(resource, &[("kubernetes.io/service-name", &service)])
            .await?;
        let addresses: BTreeSet<_> = (slices
            .iter()
            .filter_map(|slice| slice["endpoints"].as_array()))
        .flatten()
        .filter(|pod| pod["conditions"]["terminating"] != true)
        .filter_map(|pod| pod["addresses"].as_array())
        .flatten()
        .filter_map(|address| address.as_str()?.parse().ok())
        .collect();
        Ok(addresses.into_iter().collect())
    }
}
