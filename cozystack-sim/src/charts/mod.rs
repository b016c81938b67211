//! Each kind's chart, and all else that is peculiar to the kind. The simulator keeps these facts
//! apart from the catalog's, since it checks the code that relies on those.

pub(crate) mod chart;
mod components;
pub(crate) mod kind;
mod kubeconfig;
mod sizes;

mod bootbox;
mod bucket;
mod clickhouse;
mod etcd;
mod external_dns;
mod foundationdb;
mod harbor;
mod http_cache;
mod info;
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
mod qdrant;
mod rabbitmq;
mod redis;
mod seaweedfs;
mod tcp_balancer;
pub(crate) mod tenant;
mod valkey;
mod virtual_private_cloud;
mod vm_disk;
mod vm_instance;
mod vpn;

use self::{
    chart::{Chart, Rendered},
    kind::Kind,
};
use crate::{
    Role,
    state::{State, object::Key, release::HelmRelease, tenancy::namespace_of_tenant},
};

pub(crate) const KINDS: &[Kind] = &[
    bootbox::KIND,
    bucket::KIND,
    clickhouse::KIND,
    etcd::KIND,
    external_dns::KIND,
    foundationdb::KIND,
    harbor::KIND,
    http_cache::KIND,
    info::KIND,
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
    qdrant::KIND,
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

pub(crate) fn of(kind: &str) -> &'static Kind {
    let known = KINDS.iter().find(|each| each.name == kind);
    known.unwrap_or(&Kind::PLAIN)
}

/// The namespace that an application's chart makes, if it makes one.
pub(crate) fn namespace_of(kind: &str, key: &Key, name: &str) -> Option<String> {
    (of(kind).makes_namespace).then(|| namespace_of_tenant(&key.namespace, name))
}

/// What the chart makes of the values that Helm has applied. An inner release makes nothing.
pub(crate) fn render_record(state: &State, key: &Key) -> Option<Rendered> {
    let record = state.records.get(key)?;
    let (kind, mut chart) = (of(&record.kind), Chart::new(state, record)?);
    (kind.render)(&mut chart);
    for name in kind.inner_releases {
        let key = Key::new(&key.namespace, &chart.named(name));
        let child = HelmRelease::inner(key, record.values.clone());
        chart.rendered.children.push(child);
    }
    Some(chart.rendered)
}

/// The weakest role that may get a ConfigMap by this name, if any may.
pub(crate) fn config_map_reader(state: &State, name: &str) -> Option<Role> {
    KINDS
        .iter()
        .find_map(|kind| (kind.config_map_reader)(state, name))
}
