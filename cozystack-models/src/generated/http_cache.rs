// Written by cozystack-codegen. Change the definitions or the overlay, not this file.

//! [`HTTPCache`], and the types of its fields.

use super::Resources;
use super::ResourcesPreset;
use crate::wire::prelude::*;

/// A caching proxy for HTTP servers: NGINX caches behind HAProxy.
///
/// Served by 1.6.
pub type HTTPCache = App<HTTPCacheSpec>;

block! {
    /// The spec of [`HTTPCache`].
    pub struct HTTPCacheSpec {
        /// The servers whose responses are cached, each as `address:port`.
        ///
        /// Default: `[]`. Served by 1.6.
        pub endpoints: Field<Vec<String>> = ("endpoints", with_endpoints, [String]),
        /// Puts the proxy behind a load balancer that outside clients can reach.
        ///
        /// Default: `false`. Served by 1.6.
        pub external: Field<bool> = ("external", with_external),
        /// The front that spreads requests over the caches.
        ///
        /// Default: `{}`. Served by 1.6.
        pub haproxy: Field<HaProxy> = ("haproxy", with_haproxy),
        /// The caches.
        ///
        /// Default: `{}`. Served by 1.6.
        pub nginx: Field<Nginx> = ("nginx", with_nginx),
        /// How large each cache's volume is.
        ///
        /// Default: `"10Gi"`. Served by 1.6. Lowering it may destroy the cached responses.
        pub size: Field<Quantity> = ("size", with_size),
        /// The storage class that provides the volumes. Empty leaves the choice to the platform.
        ///
        /// Default: `""`. Served by 1.6. It cannot be changed after creation. Left unset, it keeps
        /// the value that it has.
        pub storage_class: Field<String> = ("storageClass", with_storage_class),
    }
    spec_of EMBEDDED;
}

block! {
    /// The front that spreads requests over the caches.
    pub struct HaProxy {
        /// How many HAProxy pods run.
        ///
        /// Default: `2`. Served by 1.6.
        pub replicas: Field<i64> = ("replicas", with_replicas),
        /// CPU and memory of each HAProxy pod. What is left out comes from the preset.
        ///
        /// Default: `{}`. Served by 1.6.
        pub resources: Field<Resources> = ("resources", with_resources),
        /// A named size for each HAProxy pod.
        ///
        /// Default: `"t1.nano"`. Served by 1.6.
        pub resources_preset: Field<ResourcesPreset> = ("resourcesPreset", with_resources_preset),
    }
}

block! {
    /// The caches.
    pub struct Nginx {
        /// How many caches run, each with its own volume.
        ///
        /// Default: `2`. Served by 1.6.
        pub replicas: Field<i64> = ("replicas", with_replicas),
        /// CPU and memory of each cache. What is left out comes from the preset.
        ///
        /// Default: `{}`. Served by 1.6.
        pub resources: Field<Resources> = ("resources", with_resources),
        /// A named size for each cache.
        ///
        /// Default: `"t1.nano"`. Served by 1.6.
        pub resources_preset: Field<ResourcesPreset> = ("resourcesPreset", with_resources_preset),
    }
}

impl Spec for HTTPCacheSpec {
    const KIND: &'static str = "HTTPCache";
    const PLURAL: &'static str = "httpcaches";

    fn embedded() -> &'static Embedded {
        &EMBEDDED
    }
}

#[rustfmt::skip]
pub(super) static EMBEDDED: Embedded = Embedded::new(
    ["HTTPCache", "httpcaches", "http-cache-"],
    &[
        (Release::V1_6, include_str!("schemas/1.6/http_cache.json")),
    ],
    &[
        ("size", Mark::Risks(When::Shrunk, "the cached responses")),
    ],
)
.with_facts(include_str!("facts/http_cache.json"))
.with_docs(include_str!("docs/http_cache.json"));
