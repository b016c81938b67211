// Written by cozystack-codegen. Change the definitions or the overlay, not this file.

//! [`ExternalDNS`], and the types of its fields.

use super::Resources;
use super::ResourcesPreset;
use crate::wire::prelude::*;

/// Keeps records at a DNS provider in step with what the tenant publishes.
///
/// Served by 1.6, 1.7 and next.
pub type ExternalDNS = App<ExternalDNSSpec>;

block! {
    /// The spec of [`ExternalDNS`].
    pub struct ExternalDNSSpec {
        /// Makes this instance read annotations with another prefix, so that two instances can
        /// split the work.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next.
        pub annotation_prefix: Field<String> = ("annotationPrefix", with_annotation_prefix),
        /// For Route 53: `accessKeyId`, `secretAccessKey`, `region` and `zoneType`.
        ///
        /// Default: `{"accessKeyId":"","region":"","secretAccessKey":"","zoneType":""}`. Served by 1.6, 1.7
        /// and next.
        pub aws: Field<Sensitive<Object>> = ("aws", with_aws),
        /// For Azure: `tenantId`, `subscriptionId`, `resourceGroup`, `aadClientId` and
        /// `aadClientSecret`.
        ///
        /// Default: `{"aadClientId":"","aadClientSecret":"","resourceGroup":"","subscriptionId":"","tenantId":""}`.
        /// Served by 1.6, 1.7 and next.
        pub azure: Field<Sensitive<Object>> = ("azure", with_azure),
        /// For Cloudflare: `apiToken`, or `apiKey` with `apiEmail`. Write `proxied` as a boolean,
        /// since the string `"false"` turns it on.
        ///
        /// Default: `{"apiEmail":"","apiKey":"","apiToken":"","proxied":false}`. Served by 1.6, 1.7
        /// and next.
        pub cloudflare: Field<Sensitive<Object>> = ("cloudflare", with_cloudflare),
        /// For DigitalOcean: `token`.
        ///
        /// Default: `{"token":""}`. Served by 1.6, 1.7 and next.
        pub digitalocean: Field<Sensitive<Object>> = ("digitalocean", with_digitalocean),
        /// Only names under these domains are touched. Empty allows every zone that the credentials
        /// reach.
        ///
        /// Default: `[]`. Served by 1.6, 1.7 and next.
        pub domain_filters: Field<Vec<String>> = ("domainFilters", with_domain_filters, [String]),
        /// For Exoscale: `apiKey` and `apiSecret`.
        ///
        /// Default: `{"apiKey":"","apiSecret":""}`. Served by 1.6, 1.7 and next.
        pub exoscale: Field<Sensitive<Object>> = ("exoscale", with_exoscale),
        /// More command-line flags. The same entry twice fails the Helm release.
        ///
        /// Default: `[]`. Served by 1.6, 1.7 and next.
        pub extra_args: Field<Sensitive<Vec<String>>> = ("extraArgs", with_extra_args, [String]),
        /// Also makes records for the host names of Gateway API routes.
        ///
        /// Default: `false`. Served by 1.6, 1.7 and next.
        pub gateway_api: Field<bool> = ("gatewayAPI", with_gateway_api),
        /// For GoDaddy: `apiKey` and `apiSecret`.
        ///
        /// Default: `{"apiKey":"","apiSecret":""}`. Served by 1.6, 1.7 and next.
        pub godaddy: Field<Sensitive<Object>> = ("godaddy", with_godaddy),
        /// For Google Cloud: `project` and `serviceAccountKey`.
        ///
        /// Default: `{"project":"","serviceAccountKey":""}`. Served by 1.6, 1.7 and next.
        pub google: Field<Sensitive<Object>> = ("google", with_google),
        /// For Linode: `token`.
        ///
        /// Default: `{"token":""}`. Served by 1.6, 1.7 and next.
        pub linode: Field<Sensitive<Object>> = ("linode", with_linode),
        /// For OVH: `endpoint`, `applicationKey`, `applicationSecret` and `consumerKey`.
        ///
        /// Default: `{"applicationKey":"","applicationSecret":"","consumerKey":"","endpoint":""}`.
        /// Served by 1.6, 1.7 and next.
        pub ovh: Field<Sensitive<Object>> = ("ovh", with_ovh),
        /// Whether records are only created, also updated (`upsert-only`) or deleted too (`sync`).
        ///
        /// Default: `"upsert-only"`. Served by 1.6, 1.7 and next.
        pub policy: Field<Policy> = ("policy", with_policy),
        /// Who hosts the zones. It must be set, and only the block of that name is read.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub provider: Field<Provider> = ("provider", with_provider),
        /// CPU and memory of the controller. What is left out comes from the preset.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub resources: Field<Resources> = ("resources", with_resources),
        /// A named size for the controller.
        ///
        /// Default: `"t1.nano"`. Served by 1.6, 1.7 and next.
        pub resources_preset: Field<ResourcesPreset> = ("resourcesPreset", with_resources_preset),
    }
    spec_of EMBEDDED;
}

open_enum! {
    /// Whether records are only created, also updated (`upsert-only`) or deleted too (`sync`).
    ///
    /// A value with no constant is made with `from`.
    pub struct Policy {
        /// `"create-only"`.
        const CREATE_ONLY = "create-only";
        /// `"sync"`.
        const SYNC = "sync";
        /// `"upsert-only"`.
        const UPSERT_ONLY = "upsert-only";
    }
}

open_enum! {
    /// Who hosts the zones. It must be set, and only the block of that name is read.
    ///
    /// A value with no constant is made with `from`.
    pub struct Provider {
        /// `"cloudflare"`.
        const CLOUDFLARE = "cloudflare";
        /// `"aws"`.
        const AWS = "aws";
        /// `"azure"`.
        const AZURE = "azure";
        /// `"google"`.
        const GOOGLE = "google";
        /// `"digitalocean"`.
        const DIGITALOCEAN = "digitalocean";
        /// `"linode"`.
        const LINODE = "linode";
        /// `"ovh"`.
        const OVH = "ovh";
        /// `"exoscale"`.
        const EXOSCALE = "exoscale";
        /// `"godaddy"`.
        const GODADDY = "godaddy";
        /// `"inmemory"`.
        const INMEMORY = "inmemory";
    }
}

impl Spec for ExternalDNSSpec {
    const KIND: &'static str = "ExternalDNS";
    const PLURAL: &'static str = "externaldns";

    fn embedded() -> &'static Embedded {
        &EMBEDDED
    }
}

#[rustfmt::skip]
pub(super) static EMBEDDED: Embedded = Embedded::new(
    ["ExternalDNS", "externaldns", ""],
    &[
        (Release::V1_6, include_str!("schemas/1.6/external_dns.json")),
        (Release::V1_7, include_str!("schemas/1.6/external_dns.json")),
        (Release::Next, include_str!("schemas/1.6/external_dns.json")),
    ],
    &[
        ("aws.accessKeyId", Mark::Sensitive),
        ("aws.secretAccessKey", Mark::Sensitive),
        ("azure.aadClientSecret", Mark::Sensitive),
        ("cloudflare.apiKey", Mark::Sensitive),
        ("cloudflare.apiToken", Mark::Sensitive),
        ("digitalocean.token", Mark::Sensitive),
        ("exoscale.apiKey", Mark::Sensitive),
        ("exoscale.apiSecret", Mark::Sensitive),
        ("extraArgs", Mark::Sensitive),
        ("godaddy.apiKey", Mark::Sensitive),
        ("godaddy.apiSecret", Mark::Sensitive),
        ("google.serviceAccountKey", Mark::Sensitive),
        ("linode.token", Mark::Sensitive),
        ("ovh.applicationKey", Mark::Sensitive),
        ("ovh.applicationSecret", Mark::Sensitive),
        ("ovh.consumerKey", Mark::Sensitive),
    ],
)
.with_facts(include_str!("facts/external_dns.json"))
.with_docs(include_str!("docs/external_dns.json"));
