// Written by cozystack-codegen. Change the definitions or the overlay, not this file.

//! [`TenantGateway`], and the types of its fields.

use super::Condition;
use super::LocalRef;
use crate::wire::prelude::*;

crate::platform::resource! {
    /// A tenant's Gateway and its certificates. A Tenant with `gateway` on gets one, and only an
    /// operator has access.
    ///
    /// Served by `gateway.cozystack.io/v1alpha1`, in a namespace.
    pub struct TenantGateway {
        /// Whether the Gateway serves.
        pub status: Field<TenantGatewayStatus> = "status",
    }
    spec = TenantGatewaySpec;
    api = ("gateway.cozystack.io", "v1alpha1", "TenantGateway", "tenantgateways", NamespaceResourceScope);
}

open_enum! {
    /// Where certificates come from.
    ///
    /// A value with no constant is made with `from`.
    pub struct CertMode {
        /// `"http01"`.
        const HTTP01 = "http01";
        /// `"dns01"`.
        const DNS01 = "dns01";
        /// `"existingSecret"`.
        const EXISTING_SECRET = "existingSecret";
    }
}

block! {
    /// Access to a zone at Cloudflare.
    pub struct Cloudflare {
        /// A token that may read the zone and edit its records.
        ///
        /// Required.
        pub api_token_secret_ref: Field<SecretKeyRef> =
            ("apiTokenSecretRef", with_api_token_secret_ref),
    }
}

block! {
    /// Access to a zone at DigitalOcean.
    pub struct Digitalocean {
        /// A token that may edit the zone.
        ///
        /// Required.
        pub token_secret_ref: Field<SecretKeyRef> = ("tokenSecretRef", with_token_secret_ref),
    }
}

block! {
    /// How a DNS challenge is answered. It counts only in the mode `dns01`.
    pub struct Dns01 {
        /// Access to a zone at Cloudflare.
        pub cloudflare: Field<Cloudflare> = ("cloudflare", with_cloudflare),
        /// Access to a zone at DigitalOcean.
        pub digitalocean: Field<Digitalocean> = ("digitalocean", with_digitalocean),
        /// Who hosts the zone. Fill in the block of the same name.
        ///
        /// Default: `"cloudflare"`.
        pub provider: Field<Provider> = ("provider", with_provider),
        /// Access to a name server that takes signed updates.
        pub rfc2136: Field<Rfc2136> = ("rfc2136", with_rfc2136),
        /// Access to a zone at Route 53.
        pub route53: Field<Route53> = ("route53", with_route53),
    }
}

open_enum! {
    /// Which of Let's Encrypt's two services signs the certificates.
    ///
    /// A value with no constant is made with `from`.
    pub struct IssuerName {
        /// `"letsencrypt-prod"`.
        const LETSENCRYPT_PROD = "letsencrypt-prod";
        /// `"letsencrypt-stage"`.
        const LETSENCRYPT_STAGE = "letsencrypt-stage";
    }
}

block! {
    /// One of `status.listeners[]`.
    pub struct Listener {
        /// The Certificate that it serves.
        pub certificate_name: Field<String> = ("certificateName", with_certificate_name),
        /// The name that it answers to.
        pub hostname: Field<String> = ("hostname", with_hostname),
        /// What the Gateway calls it.
        ///
        /// Required.
        pub name: Field<String> = ("name", with_name),
        /// True once it has its certificate and is accepted.
        ///
        /// Required.
        pub ready: Field<bool> = ("ready", with_ready),
        /// In one word, why it is not ready.
        pub reason: Field<String> = ("reason", with_reason),
    }
}

open_enum! {
    /// Who hosts the zone. Fill in the block of the same name.
    ///
    /// A value with no constant is made with `from`.
    pub struct Provider {
        /// `"cloudflare"`.
        const CLOUDFLARE = "cloudflare";
        /// `"route53"`.
        const ROUTE53 = "route53";
        /// `"digitalocean"`.
        const DIGITALOCEAN = "digitalocean";
        /// `"rfc2136"`.
        const RFC2136 = "rfc2136";
    }
}

block! {
    /// Access to a name server that takes signed updates.
    pub struct Rfc2136 {
        /// Its host and port.
        ///
        /// Required.
        pub nameserver: Field<String> = ("nameserver", with_nameserver),
        /// How updates are signed.
        ///
        /// Default: `"HMACSHA256"`.
        pub tsig_algorithm: Field<String> = ("tsigAlgorithm", with_tsig_algorithm),
        /// What the server calls the signing key.
        ///
        /// Required.
        pub tsig_key_name: Field<String> = ("tsigKeyName", with_tsig_key_name),
        /// The signing key.
        ///
        /// Required.
        pub tsig_secret_secret_ref: Field<SecretKeyRef> =
            ("tsigSecretSecretRef", with_tsig_secret_secret_ref),
    }
}

block! {
    /// Access to a zone at Route 53.
    pub struct Route53 {
        /// The id of the AWS key. Leave it unset where the pod has a role of its own.
        pub access_key_id: Field<String> = ("accessKeyID", with_access_key_id),
        /// The AWS region to talk to.
        ///
        /// Required.
        pub region: Field<String> = ("region", with_region),
        /// The secret half of the AWS key.
        pub secret_access_key_secret_ref: Field<SecretKeyRef> =
            ("secretAccessKeySecretRef", with_secret_access_key_secret_ref),
    }
}

block! {
    /// Names one value of a Secret in the same namespace.
    pub struct SecretKeyRef {
        /// The value's key.
        ///
        /// Required.
        pub key: Field<String> = ("key", with_key),
        /// The Secret.
        ///
        /// Default: `""`.
        pub name: Field<String> = ("name", with_name),
        /// True lets the Secret or the key be missing.
        pub optional: Field<bool> = ("optional", with_optional),
    }
}

block! {
    /// The domain to serve, and how it gets certificates.
    pub struct TenantGatewaySpec {
        /// The tenant's domain. Only it and the names below it are served.
        ///
        /// Required.
        pub apex: Field<String> = ("apex", with_apex),
        /// Namespaces, besides the tenant's own, whose routes may use the Gateway.
        pub attached_namespaces: Field<Vec<String>> =
            ("attachedNamespaces", with_attached_namespaces, [String]),
        /// Where certificates come from.
        ///
        /// Default: `"http01"`.
        pub cert_mode: Field<CertMode> = ("certMode", with_cert_mode),
        /// How a DNS challenge is answered. It counts only in the mode `dns01`.
        pub dns01: Field<Dns01> = ("dns01", with_dns01),
        /// The GatewayClass that implements it.
        ///
        /// Default: `"cilium"`.
        pub gateway_class_name: Field<String> = ("gatewayClassName", with_gateway_class_name),
        /// Which of Let's Encrypt's two services signs the certificates.
        ///
        /// Default: `"letsencrypt-prod"`.
        pub issuer_name: Field<IssuerName> = ("issuerName", with_issuer_name),
        /// Services that end TLS themselves. Each gets a listener of its own.
        pub tls_passthrough_services: Field<Vec<String>> =
            ("tlsPassthroughServices", with_tls_passthrough_services, [String]),
        /// The TLS Secret to serve in the mode `existingSecret`.
        pub wildcard_secret_ref: Field<LocalRef> = ("wildcardSecretRef", with_wildcard_secret_ref),
    }
}

block! {
    /// Whether the Gateway serves.
    pub struct TenantGatewayStatus {
        /// What the controller has found.
        pub conditions: Field<Vec<Condition>> = ("conditions", with_conditions, [Condition]),
        /// The state of each listener.
        pub listeners: Field<Vec<Listener>> = ("listeners", with_listeners, [Listener]),
        /// The `metadata.generation` that this status is about.
        pub observed_generation: Field<i64> = ("observedGeneration", with_observed_generation),
    }
}
