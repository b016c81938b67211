// Written by cozystack-codegen. Change the definitions or the overlay, not this file.

//! [`Bucket`], and the types of its fields.

use crate::wire::prelude::*;

/// An S3 bucket in the tenant's SeaweedFS.
///
/// Served by 1.6, 1.7 and next. Deleting it destroys the bucket and its objects, unless \`locking\`
/// is on.
pub type Bucket = App<BucketSpec>;

block! {
    /// The spec of [`Bucket`].
    pub struct BucketSpec {
        /// Makes a bucket with object locking, which outlives the application.
        ///
        /// Default: `false`. Served by 1.6, 1.7 and next. A change may destroy the bucket's
        /// objects.
        pub locking: Field<bool> = ("locking", with_locking),
        /// The SeaweedFS pool that holds the objects; empty is the main one. Nothing checks that
        /// the pool exists.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next. A change may destroy the bucket's objects.
        pub storage_pool: Field<String> = ("storagePool", with_storage_pool),
        /// Accounts by name, each with a Secret of S3 keys. A bucket with no users has no
        /// credentials.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub users: Field<Map<User>> = ("users", with_users),
    }
    spec_of EMBEDDED;
}

block! {
    /// One of `spec.users.*`.
    pub struct User {
        /// Lets the account read objects and change nothing.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub readonly: Field<bool> = ("readonly", with_readonly),
    }
}

impl Spec for BucketSpec {
    const KIND: &'static str = "Bucket";
    const PLURAL: &'static str = "buckets";

    fn embedded() -> &'static Embedded {
        &EMBEDDED
    }
}

#[rustfmt::skip]
pub(super) static EMBEDDED: Embedded = Embedded::new(
    ["Bucket", "buckets", "bucket-"],
    &[
        (Release::V1_6, include_str!("schemas/1.6/bucket.json")),
        (Release::V1_7, include_str!("schemas/1.6/bucket.json")),
        (Release::Next, include_str!("schemas/1.6/bucket.json")),
    ],
    &[
        ("", Mark::Destroys(When::Deleted, "the bucket and its objects, unless `locking` is on")),
        ("locking", Mark::Risks(When::Changed, "the bucket's objects")),
        ("storagePool", Mark::Risks(When::Changed, "the bucket's objects")),
    ],
)
.with_facts(include_str!("facts/bucket.json"))
.with_docs(include_str!("docs/bucket.json"));
