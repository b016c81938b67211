use std::collections::BTreeMap;

use cozystack_models::Sensitive;

use crate::{
    Error,
    outputs::{endpoint::Endpoint, json::json_fields, sources::Sources},
};

/// How to reach a Bucket.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BucketOutputs {
    /// Each of `spec.users`. With none, not even the bucket's name is published.
    pub users: BTreeMap<String, BucketAccess>,
    /// The web interface.
    pub web: Endpoint,
}

json_fields!(BucketOutputs, users, web);

/// What an S3 client needs. There is no region.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BucketAccess {
    /// The S3 API, such as `https://s3.example.org`.
    pub url: String,
    /// The bucket's name in S3, which is not the application's.
    pub bucket: String,
    /// The access key's id.
    pub access_key: Sensitive<String>,
    /// The secret key.
    pub secret_key: Sensitive<String>,
}

json_fields!(BucketAccess, url, bucket, access_key, secret_key);

pub(super) async fn read(from: &Sources<'_>) -> Result<BucketOutputs, Error> {
    let mut users = BTreeMap::new();
    for user in from.user_names() {
        let secret = format!("$-{user}-credentials");
        let access = BucketAccess {
            url: format!("https://{}", from.public_entry(&secret, "endpoint").await?),
            bucket: from.public_entry(&secret, "bucketName").await?,
            access_key: from.entry(&secret, "accessKey").await?,
            secret_key: from.entry(&secret, "secretKey").await?,
        };
        users.insert(user.to_owned(), access);
    }
    Ok(BucketOutputs {
        users,
        web: from.ingress_endpoint("$").await?,
    })
}
