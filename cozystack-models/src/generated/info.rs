// Written by cozystack-codegen. Change the definitions or the overlay, not this file.

//! [`Info`], and the types of its fields.

use crate::wire::prelude::*;

/// The module that publishes a tenant's kubeconfig and service account token. It has no settings.
///
/// Served by 1.6, 1.7 and next.
pub type Info = App<InfoSpec>;

block! {
    /// The spec of [`Info`].
    pub struct InfoSpec {
    }
    spec_of EMBEDDED;
}

impl Spec for InfoSpec {
    const KIND: &'static str = "Info";
    const PLURAL: &'static str = "infos";

    fn embedded() -> &'static Embedded {
        &EMBEDDED
    }
}

#[rustfmt::skip]
pub(super) static EMBEDDED: Embedded = Embedded::new(
    ["Info", "infos", ""],
    &[
        (Release::V1_6, include_str!("schemas/1.6/info.json")),
        (Release::V1_7, include_str!("schemas/1.6/info.json")),
        (Release::Next, include_str!("schemas/1.6/info.json")),
    ],
    &[],
)
.with_facts(include_str!("facts/info.json"))
.with_docs(include_str!("docs/info.json"));
