//! Outputs as JSON. They do not derive `Serialize`, since a `Sensitive` would write its value.

use std::{collections::BTreeMap, net::IpAddr};

use base64::{Engine, prelude::BASE64_STANDARD};
use cozystack_models::Sensitive;
use cozystack_schema::__private::MASK;
use k8s_openapi::api::core::v1::Service;
use serde_json::{Value, json};

use super::{
    endpoint::{Endpoint, Login},
    kubeconfig::Kubeconfig,
    published::{Published, PublishedSecret, external_addresses},
};

pub(super) trait ToJson {
    fn to_json(&self, with_secrets: bool) -> Value;
}

/// A struct as an object with camelCase keys. It does not compile if a field is left out.
macro_rules! json_fields {
    ($name:ident, $($field:ident),+ $(,)?) => {
        impl $crate::outputs::json::ToJson for $name {
            fn to_json(&self, with_secrets: bool) -> serde_json::Value {
                let Self { $($field),+ } = self;
                let members = [$((
                    heck::ToLowerCamelCase::to_lower_camel_case(stringify!($field)),
                    $crate::outputs::json::ToJson::to_json($field, with_secrets),
                )),+];
                members.into_iter().collect()
            }
        }
    };
}

pub(super) use json_fields;

json_fields!(Login, username, password);
json_fields!(Published, secrets, services);

impl ToJson for Sensitive<String> {
    fn to_json(&self, with_secrets: bool) -> Value {
        if with_secrets {
            self.expose().as_str()
        } else {
            MASK
        }
        .into()
    }
}

impl ToJson for Sensitive<Vec<u8>> {
    fn to_json(&self, with_secrets: bool) -> Value {
        match str::from_utf8(self.expose()) {
            _ if !with_secrets => MASK.into(),
            Ok(text) => text.into(),
            Err(_) => json!({"base64": BASE64_STANDARD.encode(self.expose())}),
        }
    }
}

impl ToJson for PublishedSecret {
    fn to_json(&self, with_secrets: bool) -> Value {
        self.entries.to_json(with_secrets)
    }
}

impl ToJson for Kubeconfig {
    fn to_json(&self, with_secrets: bool) -> Value {
        self.yaml().to_json(with_secrets)
    }
}

impl ToJson for Endpoint {
    fn to_json(&self, _: bool) -> Value {
        json!({"host": self.host(), "port": self.port(), "tls": self.uses_tls(), "url": self.url()})
    }
}

/// Only what says how to reach it. The rest changes often, and would be drift to a provider.
impl ToJson for Service {
    fn to_json(&self, _: bool) -> Value {
        let spec = self.spec.as_ref();
        let ports = spec
            .into_iter()
            .flat_map(|spec| spec.ports.iter().flatten());
        json!({
            "type": spec.and_then(|spec| spec.type_.as_deref()).unwrap_or("ClusterIP"),
            "ports": Vec::from_iter(ports.map(|port| port.port)),
            "externalAddresses": Vec::from_iter(external_addresses(self)),
        })
    }
}

impl ToJson for String {
    fn to_json(&self, _: bool) -> Value {
        self.as_str().into()
    }
}

impl ToJson for IpAddr {
    fn to_json(&self, _: bool) -> Value {
        self.to_string().into()
    }
}

impl<T: ToJson> ToJson for Option<T> {
    fn to_json(&self, with_secrets: bool) -> Value {
        self.as_ref()
            .map(|value| value.to_json(with_secrets))
            .into()
    }
}

impl<T: ToJson> ToJson for Vec<T> {
    fn to_json(&self, with_secrets: bool) -> Value {
        self.iter().map(|item| item.to_json(with_secrets)).collect()
    }
}

impl<T: ToJson> ToJson for BTreeMap<String, T> {
    fn to_json(&self, with_secrets: bool) -> Value {
        let member = |(key, value): (&String, &T)| (key.clone(), value.to_json(with_secrets));
        self.iter().map(member).collect()
    }
}
