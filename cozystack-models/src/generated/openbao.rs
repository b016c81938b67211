// Written by cozystack-codegen. Change the definitions or the overlay, not this file.

//! [`OpenBAO`], and the types of its fields.

use super::Resources;
use super::ResourcesPreset;
use crate::wire::prelude::*;

/// An OpenBao server, which keeps secrets. The platform publishes neither a root token nor unseal
/// keys.
///
/// Served by 1.6, 1.7 and next. Deleting it destroys its volumes, with every stored secret.
pub type OpenBAO = App<OpenBAOSpec>;

block! {
    /// The spec of [`OpenBAO`].
    pub struct OpenBAOSpec {
        /// Puts the server behind load balancers that outside clients can reach. On 1.6 it speaks
        /// plain HTTP there.
        ///
        /// Default: `false`. Served by 1.6, 1.7 and next.
        pub external: Field<bool> = ("external", with_external),
        /// How many servers run. One stores its data in files and several use Raft, so the two
        /// layouts differ.
        ///
        /// Default: `1`. Served by 1.6, 1.7 and next. Going from one to more, or back, may destroy
        /// every stored secret.
        pub replicas: Field<i64> = ("replicas", with_replicas),
        /// CPU and memory of each server. What is left out comes from the preset.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub resources: Field<Resources> = ("resources", with_resources),
        /// A named size for each server.
        ///
        /// Default: `"t1.small"`. Served by 1.6, 1.7 and next.
        pub resources_preset: Field<ResourcesPreset> = ("resourcesPreset", with_resources_preset),
        /// How the server unlocks its data after a start.
        ///
        /// Default: `{}`. Served by 1.6.5, 1.6.6, 1.7 and next.
        pub seal: Field<Seal> = ("seal", with_seal),
        /// How large each server's volume is. Write it with a unit, since a bare number fails the
        /// Helm release.
        ///
        /// Default: `"10Gi"`. Served by 1.6, 1.7 and next. Lowering it may destroy the stored
        /// secrets.
        pub size: Field<Quantity> = ("size", with_size),
        /// The storage class that provides the volumes. Empty leaves the choice to the platform.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next. It cannot be changed after creation. Left
        /// unset, it keeps the value that it has.
        pub storage_class: Field<String> = ("storageClass", with_storage_class),
        /// Serves the web interface.
        ///
        /// Default: `true`. Served by 1.6, 1.7 and next.
        pub ui: Field<bool> = ("ui", with_ui),
    }
    spec_of EMBEDDED;
}

block! {
    /// How the server unlocks its data after a start.
    pub struct Seal {
        /// Permits moving a running server from `shamir` to `static`.
        ///
        /// Default: `false`. Served by 1.6.5, 1.6.6, 1.7 and next.
        pub allow_migration: Field<bool> = ("allowMigration", with_allow_migration),
        /// A name for the static key. Give each new key a new one.
        ///
        /// Default: `""`. Served by 1.6.5, 1.6.6, 1.7 and next.
        pub key_id: Field<String> = ("keyId", with_key_id),
        /// While keys are rotated, the name of the old one.
        ///
        /// Default: `""`. Served by 1.6.5, 1.6.6, 1.7 and next.
        pub previous_key_id: Field<String> = ("previousKeyId", with_previous_key_id),
        /// While keys are rotated, the Secret that has the old one. It needs `previousKeyId`.
        ///
        /// Default: `""`. Served by 1.6.5, 1.6.6, 1.7 and next.
        pub previous_secret_name: Field<String> = ("previousSecretName", with_previous_secret_name),
        /// The Secret that has the static key. It takes a platform administrator to create one.
        ///
        /// Default: `""`. Served by 1.6.5, 1.6.6, 1.7 and next.
        pub secret_name: Field<String> = ("secretName", with_secret_name),
        /// With `shamir` people unseal it; with `static` it does so itself, from a key in a Secret.
        /// There is no way back from `static`.
        ///
        /// Default: `"shamir"`. Served by 1.6.5, 1.6.6, 1.7 and next.
        pub type_: Field<SealType> = ("type", with_type),
    }
}

open_enum! {
    /// With `shamir` people unseal it; with `static` it does so itself, from a key in a Secret.
    /// There is no way back from `static`.
    ///
    /// A value with no constant is made with `from`.
    pub struct SealType {
        /// `"shamir"`.
        const SHAMIR = "shamir";
        /// `"static"`.
        const STATIC = "static";
    }
}

impl Spec for OpenBAOSpec {
    const KIND: &'static str = "OpenBAO";
    const PLURAL: &'static str = "openbaos";

    fn embedded() -> &'static Embedded {
        &EMBEDDED
    }
}

#[rustfmt::skip]
pub(super) static EMBEDDED: Embedded = Embedded::new(
    ["OpenBAO", "openbaos", "openbao-"],
    &[
        (Release::V1_6, include_str!("schemas/1.6/openbao.json")),
        (Release::V1_7, include_str!("schemas/1.7/openbao.json")),
        (Release::Next, include_str!("schemas/1.7/openbao.json")),
    ],
    &[
        ("", Mark::Destroys(When::Deleted, "its volumes, with every stored secret")),
        ("replicas", Mark::Risks(When::CrossesOne, "every stored secret")),
        ("size", Mark::Risks(When::Shrunk, "the stored secrets")),
    ],
)
.with_patches(
    &[
        (crate::PlatformVersion::exact(Release::V1_6, 5), include_str!("schemas/1.7/openbao.json")),
    ],
)
.with_facts(include_str!("facts/openbao.json"))
.with_docs(include_str!("docs/openbao.json"));
