use cozystack_models::names::{subnet_id, vpc_id};
use serde_json::{Map, Value, json};

use super::{chart::Chart, kind::Kind};
use crate::{
    Role,
    state::{State, object::text, release::HelmRelease},
};

pub(super) const KIND: Kind = Kind {
    name: "VirtualPrivateCloud",
    title: Some("VPC"),
    category: "IaaS",
    render,
    monitored: false,
    option: Some(("network", networks)),
    config_map_reader,
    ..Kind::PLAIN
};

fn render(chart: &mut Chart) {
    let items = |key: &str| chart.values[key].as_array().into_iter().flatten();
    let mut data = Map::new();
    for subnet in items("subnets") {
        let name = text(&subnet["name"]);
        data.insert(
            format!("{name}.ID"),
            subnet_id(chart.namespace(), &chart.release.name, name).into(),
        );
        data.insert(format!("{name}.CIDR"), text(&subnet["cidr"]).into());
    }
    for peer in items("peers") {
        let [namespace, vpc] = [&peer["tenantNamespace"], &peer["vpcName"]].map(text);
        data.insert(
            format!("peer.{namespace}.{vpc}.vpcId"),
            vpc_id(namespace, vpc).into(),
        );
        data.insert(
            format!("peer.{namespace}.{vpc}.tenantNamespace"),
            namespace.into(),
        );
    }
    let id = vpc_id(chart.namespace(), &chart.release.name);
    chart.config_map("$-subnets", data.into());
    chart.last()["metadata"]["labels"]["cozystack.io/vpcId"] = id.into();
}

fn networks(release: &HelmRelease) -> Vec<Value> {
    let id =
        |subnet: &Value| subnet_id(&release.key.namespace, &release.name, text(&subnet["name"]));
    let subnets = release.values["subnets"].as_array().into_iter().flatten();
    subnets.map(|subnet| json!({"value": id(subnet)})).collect()
}

fn config_map_reader(_: &State, name: &str) -> Option<Role> {
    (name.starts_with("virtualprivatecloud-") && name.ends_with("-subnets")).then_some(Role::View)
}
