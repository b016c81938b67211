//! What is peculiar to one kind. A kind whose overlay says all needs no file here.

mod bootbox;
mod bucket;
mod clickhouse;
mod compute_plane;
mod etcd;
mod external_dns;
mod foundationdb;
mod harbor;
mod ingress;
mod kafka;
mod kubernetes;
mod kubernetes_nodes;
mod mariadb;
mod mongodb;
mod monitoring;
mod nats;
mod openbao;
mod opensearch;
mod postgres;
mod rabbitmq;
mod redis;
mod seaweedfs;
mod tcp_balancer;
mod tenant;
mod valkey;
mod virtual_private_cloud;
mod vm_disk;
mod vm_instance;
mod vpn;

use cozystack_models::DynamicApp;

use crate::{
    engine::{Index, KindRules},
    rule_ids::ALLOW_ANNOTATION,
};

pub(crate) const ALL: &[KindRules] = &[
    bootbox::KIND,
    bucket::KIND,
    clickhouse::KIND,
    compute_plane::KIND,
    etcd::KIND,
    external_dns::KIND,
    foundationdb::KIND,
    harbor::KIND,
    ingress::KIND,
    kafka::KIND,
    kubernetes::KIND,
    kubernetes_nodes::KIND,
    mariadb::KIND,
    mongodb::KIND,
    monitoring::KIND,
    nats::KIND,
    openbao::KIND,
    opensearch::KIND,
    postgres::KIND,
    rabbitmq::KIND,
    redis::KIND,
    seaweedfs::KIND,
    tcp_balancer::KIND,
    tenant::KIND,
    valkey::KIND,
    virtual_private_cloud::KIND,
    vm_disk::KIND,
    vm_instance::KIND,
    vpn::KIND,
];

pub(crate) fn get(kind: &str) -> Option<&'static KindRules> {
    ALL.iter().find(|each| each.kind == kind)
}

pub(crate) fn add_to_index<'a>(app: &'a DynamicApp, index: &mut Index<'a>) {
    if let Some(kind) = get(&app.kind) {
        (kind.index)(app, index);
    }
}

/// All that the rules across objects read of an object, so that a large set need not be held whole.
pub(crate) fn outline(mut app: DynamicApp) -> DynamicApp {
    let keys = get(&app.kind).map_or(&[][..], |kind| kind.shared_fields);
    let take = |key: &&'static str| Some((*key, app.spec.get_mut(key)?.take()));
    let spec = keys.iter().filter_map(take).collect();
    let mut outline =
        DynamicApp::new(app.kind, app.metadata.name.unwrap_or_default()).with_spec(spec);
    outline.metadata.namespace = app.metadata.namespace;
    let allowances = app
        .metadata
        .annotations
        .and_then(|mut all| all.remove_entry(ALLOW_ANNOTATION));
    outline.metadata.annotations = allowances.map(|entry| [entry].into());
    outline
}
