// Written by cozystack-codegen. Change the definitions or the overlay, not this file.

//! [`Ingress`], and the types of its fields.

use super::Resources;
use super::ResourcesPreset;
use crate::wire::prelude::*;

/// A tenant's ingress controller, always named `ingress`. The Tenant's `ingress` switch makes it.
///
/// Served by 1.6, 1.7 and next.
pub type Ingress = App<IngressSpec>;

block! {
    /// The spec of [`Ingress`].
    pub struct IngressSpec {
        /// Takes the client's address from Cloudflare's headers. It cannot be combined with
        /// `proxyProtocol`.
        ///
        /// Default: `false`. Served by 1.6, 1.7 and next.
        pub cloudflare_proxy: Field<bool> = ("cloudflareProxy", with_cloudflare_proxy),
        /// Expects a PROXY header on every connection, so the balancer in front has to send one. It
        /// is refused for the ingress that publishes the platform itself.
        ///
        /// Default: `false`. Served by 1.6, 1.7 and next.
        pub proxy_protocol: Field<bool> = ("proxyProtocol", with_proxy_protocol),
        /// How many controller pods run.
        ///
        /// Default: `2`. Served by 1.6, 1.7 and next.
        pub replicas: Field<i64> = ("replicas", with_replicas),
        /// CPU and memory of each controller pod. What is left out comes from the preset.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub resources: Field<Resources> = ("resources", with_resources),
        /// A named size for each controller pod.
        ///
        /// Default: `"t1.micro"`. Served by 1.6, 1.7 and next.
        pub resources_preset: Field<ResourcesPreset> = ("resourcesPreset", with_resources_preset),
        /// The networks, as CIDRs, that may connect. Empty lets everyone in, and entries are not
        /// checked.
        ///
        /// Default: `[]`. Served by 1.6, 1.7 and next.
        pub whitelist: Field<Vec<String>> = ("whitelist", with_whitelist, [String]),
    }
    spec_of EMBEDDED;
}

impl Spec for IngressSpec {
    const KIND: &'static str = "Ingress";
    const PLURAL: &'static str = "ingresses";

    fn embedded() -> &'static Embedded {
        &EMBEDDED
    }
}

#[rustfmt::skip]
pub(super) static EMBEDDED: Embedded = Embedded::new(
    ["Ingress", "ingresses", ""],
    &[
        (Release::V1_6, include_str!("schemas/1.6/ingress.json")),
        (Release::V1_7, include_str!("schemas/1.6/ingress.json")),
        (Release::Next, include_str!("schemas/1.6/ingress.json")),
    ],
    &[],
)
.with_facts(include_str!("facts/ingress.json"))
.with_docs(include_str!("docs/ingress.json"));
