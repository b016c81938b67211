use crate::{
    Error,
    outputs::{json::json_fields, sources::Sources},
};

/// How to reach a FoundationDB. Before v1.6.4 a tenant is forbidden to read this.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FoundationDBOutputs {
    /// The content of `fdb.cluster`. It changes when coordinators move.
    pub cluster_file: String,
}

json_fields!(FoundationDBOutputs, cluster_file);

pub(super) async fn read(from: &Sources<'_>) -> Result<FoundationDBOutputs, Error> {
    let file = from.config_map("$-config").await?.remove("cluster-file");
    let file = file.filter(|file| !file.is_empty());
    let cluster_file = file.ok_or_else(|| from.pending("the cluster file".into()))?;
    Ok(FoundationDBOutputs { cluster_file })
}
