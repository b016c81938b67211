use std::collections::BTreeMap;

use cozystack_models::names::vpc_id;

use crate::{
    Error,
    outputs::{json::json_fields, sources::Sources},
};

/// The ids in a VirtualPrivateCloud.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct VirtualPrivateCloudOutputs {
    /// Its own id, such as `vpc-2004ce`.
    pub id: String,
    /// Each of `spec.subnets`, by name.
    pub subnets: BTreeMap<String, Subnet>,
}

json_fields!(VirtualPrivateCloudOutputs, id, subnets);

/// One subnet of a VirtualPrivateCloud.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Subnet {
    /// What a machine's `networks` must name, such as `subnet-5594b312`.
    pub id: String,
    /// Its range of addresses, if it was given one.
    pub cidr: Option<String>,
}

json_fields!(Subnet, id, cidr);

pub(super) async fn read(from: &Sources<'_>) -> Result<VirtualPrivateCloudOutputs, Error> {
    let published = from.config_map("$-subnets").await?;
    let subnet = |name: &str| {
        let entry = |key| {
            published
                .get(&format!("{name}.{key}"))
                .filter(|it| !it.is_empty())
                .cloned()
        };
        let id = entry("ID").ok_or_else(|| from.pending(format!("the subnet {name:?}")))?;
        Ok((
            name.to_owned(),
            Subnet {
                id,
                cidr: entry("CIDR"),
            },
        ))
    };
    let subnets = from.field("subnets").as_array().into_iter().flatten();
    let names = subnets.filter_map(|subnet| subnet["name"].as_str());
    Ok(VirtualPrivateCloudOutputs {
        id: vpc_id(from.namespace(), &from.object().name),
        subnets: names.map(subnet).collect::<Result<_, Error>>()?,
    })
}
