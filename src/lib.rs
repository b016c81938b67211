#![doc = include_str!(concat!(env!("OUT_DIR"), "/README.md"))]

#[cfg(any(doc, doctest))]
pub mod manual;
pub mod schema;

#[cfg(feature = "client")]
pub use cozystack_client as client;
#[doc(hidden)]
pub use cozystack_models::wire;
pub use cozystack_models::{
    API_VERSION, App, Application, Condition, ConvertError, DecodeError, DynamicApp, Field, GROUP,
    IntOrString, Map, Object, Observed, Sensitive, Spec, Status, UnknownKeys, VERSION, catalog,
    kinds, names, platform,
};
pub use cozystack_schema::{
    Catalog, Definition, Path, PathPattern, PlatformVersion, PresetSize, Quantity, Release,
};
#[cfg(feature = "sim")]
pub use cozystack_sim as sim;
pub use cozystack_validate as validate;
#[cfg(feature = "proptest")]
pub use cozystack_validate::strategy;
pub use {k8s_openapi, kube, schemars, serde, serde_json};
