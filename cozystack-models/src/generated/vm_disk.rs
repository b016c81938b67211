// Written by cozystack-codegen. Change the definitions or the overlay, not this file.

//! [`VMDisk`], and the types of its fields.

use crate::wire::prelude::*;

/// A disk for virtual machines. It outlives the machines that use it.
///
/// Served by 1.6, 1.7 and next. Deleting it destroys the disk and everything on it, even while a
/// machine uses it.
pub type VMDisk = App<VMDiskSpec>;

block! {
    /// The spec of [`VMDisk`].
    pub struct VMDiskSpec {
        /// Allocates the disk straight away, rather than when a machine first uses it.
        ///
        /// Default: `true`. Served by 1.7 and next.
        pub bind_immediately: Field<bool> = ("bindImmediately", with_bind_immediately),
        /// Machines see the disk as a CD-ROM drive.
        ///
        /// Default: `false`. Served by 1.6, 1.7 and next.
        pub optical: Field<bool> = ("optical", with_optical),
        /// What the disk holds at first. Set at most one member; with none it is blank.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next. It cannot be changed after creation. Left
        /// unset, it keeps the value that it has.
        pub source: Field<Source> = ("source", with_source),
        /// How large the disk is; it can grow, and a smaller value is ignored. Write it with a
        /// unit, since on 1.6 a bare number installs and then fails every update.
        ///
        /// Default: `"5Gi"`. Served by 1.6, 1.7 and next. Lowering it may destroy data on the disk.
        pub storage: Field<Quantity> = ("storage", with_storage),
        /// The storage class that provides the disk.
        ///
        /// Default: `"replicated"`. Served by 1.6, 1.7 and next. It cannot be changed after
        /// creation. Left unset, it keeps the value that it has.
        pub storage_class: Field<String> = ("storageClass", with_storage_class),
    }
    spec_of EMBEDDED;
}

block! {
    /// Starts as a copy of another disk.
    pub struct DiskSource {
        /// The VMDisk to copy, in the same namespace.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub name: Field<String> = ("name", with_name),
    }
}

block! {
    /// Starts as a downloaded image.
    pub struct HttpSource {
        /// Where to download the image from.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub url: Field<Sensitive<String>> = ("url", with_url),
    }
}

block! {
    /// Starts as a copy of one of the platform's images.
    pub struct ImageSource {
        /// Which of those images to copy.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub name: Field<String> = ("name", with_name),
    }
}

block! {
    /// What the disk holds at first. Set at most one member; with none it is blank.
    pub struct Source {
        /// Starts as a copy of another disk.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub disk: Field<DiskSource> = ("disk", with_disk),
        /// Starts as a downloaded image.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub http: Field<HttpSource> = ("http", with_http),
        /// Starts as a copy of one of the platform's images.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub image: Field<ImageSource> = ("image", with_image),
        /// Waits for you to upload an image. Select it with an empty object: null gives a blank
        /// disk.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub upload: Field<Object> = ("upload", with_upload),
    }
}

impl Spec for VMDiskSpec {
    const KIND: &'static str = "VMDisk";
    const PLURAL: &'static str = "vmdisks";

    fn embedded() -> &'static Embedded {
        &EMBEDDED
    }
}

#[rustfmt::skip]
pub(super) static EMBEDDED: Embedded = Embedded::new(
    ["VMDisk", "vmdisks", "vm-disk-"],
    &[
        (Release::V1_6, include_str!("schemas/1.6/vm_disk.json")),
        (Release::V1_7, include_str!("schemas/1.7/vm_disk.json")),
        (Release::Next, include_str!("schemas/1.7/vm_disk.json")),
    ],
    &[
        ("", Mark::Destroys(When::Deleted, "the disk and everything on it, even while a machine uses it")),
        ("source", Mark::Immutable),
        ("source.http.url", Mark::SensitiveUrl),
        ("storage", Mark::Risks(When::Shrunk, "data on the disk")),
    ],
)
.with_facts(include_str!("facts/vm_disk.json"))
.with_docs(include_str!("docs/vm_disk.json"));
