//! What each kind's chart refuses or silently ignores: a file for each kind, errors first.

mod boot_box;
mod bucket;
mod click_house;
mod compute_plane;
mod etcd;
mod every_chart;
mod external_dns;
mod foundation_db;
mod harbor;
mod http_cache;
mod ingress;
mod kafka;
mod kubernetes;
mod kubernetes_nodes;
mod maria_db;
mod mongo_db;
mod monitoring;
mod nats;
mod open_bao;
mod open_search;
mod postgres;
mod proxmox;
mod qdrant;
mod rabbit_mq;
mod redis;
mod roles;
mod seaweed_fs;
mod tcp_balancer;
mod tenant;
mod virtual_private_cloud;
mod vm_disk;
mod vm_instance;
mod vpn;
mod whitelist;

use super::builtin::{ONLY_1_6, SINCE_1_7, Table};

#[rustfmt::skip]
const IN_TENANT: &[&str] = &[
    "BootBox", "Bucket", "ClickHouse", "ComputePlane", "Etcd", "ExternalDNS", "Harbor", "Info",
    "Ingress", "Kafka", "Kubernetes", "KubernetesNodes", "MariaDB", "MongoDB", "Monitoring",
    "NATS", "OpenBAO", "OpenSearch", "Postgres", "Qdrant", "RabbitMQ", "Redis", "SeaweedFS",
    "Tenant", "Valkey", "VirtualPrivateCloud", "VMDisk", "VMInstance", "VPN",
];
const ANYWHERE: &[&str] = &["FoundationDB", "HTTPCache", "TCPBalancer"];

#[rustfmt::skip]
pub(super) const TABLES: &[Table] = &[
    Table::of(IN_TENANT, every_chart::IN_TENANT),
    Table::of(IN_TENANT, every_chart::LIBRARY),
    Table::of(ANYWHERE, every_chart::ANYWHERE),
    Table::of(ANYWHERE, every_chart::LIBRARY),
    Table::of(&["Kubernetes", "KubernetesNodes"], every_chart::TALOS),

    Table::of(&["BootBox"], boot_box::RULES),
    Table::of(&["Bucket"], bucket::RULES),
    Table::of(&["ClickHouse"], click_house::RULES),
    Table::of(&["ComputePlane"], compute_plane::RULES).on(SINCE_1_7),
    Table::of(&["Etcd"], etcd::RULES),
    Table::of(&["ExternalDNS"], external_dns::RULES),
    Table::of(&["FoundationDB"], foundation_db::RULES),
    Table::of(&["Harbor"], harbor::RULES),
    Table::of(&["HTTPCache"], http_cache::RULES),
    Table::of(&["Ingress"], ingress::RULES),
    Table::of(&["Kafka"], kafka::RULES),
    Table::of(&["Kubernetes"], kubernetes::RULES),
    Table::of(&["Kubernetes"], kubernetes::WITH_NODE_GROUPS).on(ONLY_1_6),
    Table::of(&["Kubernetes"], kubernetes::WITH_POOLS).on(SINCE_1_7),
    Table::of(&["Kubernetes"], kubernetes::addons::RULES).within("addons"),
    Table::of(&["Kubernetes"], kubernetes::control_plane::RULES).within("controlPlane"),
    Table::of(&["Kubernetes"], kubernetes::api_server_flags::RULES).on(SINCE_1_7),
    Table::of(&["KubernetesNodes"], kubernetes_nodes::RULES),
    Table::of(&["KubernetesNodes"], kubernetes_nodes::ADDED_IN_1_7).on(SINCE_1_7),
    Table::of(&["MariaDB"], maria_db::RULES),
    Table::of(&["MongoDB"], mongo_db::RULES),
    Table::of(&["Monitoring"], monitoring::RULES),
    Table::of(&["Monitoring"], monitoring::ADDED_IN_1_7).on(SINCE_1_7),
    Table::of(&["NATS"], nats::RULES),
    Table::of(&["OpenBAO"], open_bao::RULES),
    Table::of(&["OpenBAO"], open_bao::ADDED_IN_1_7).on(SINCE_1_7),
    Table::of(&["OpenSearch"], open_search::RULES),
    Table::of(&["Postgres"], postgres::RULES),
    Table::of(&["Postgres"], postgres::ADDED_IN_1_7).on(SINCE_1_7),
    Table::of(&["Qdrant"], qdrant::RULES),
    Table::of(&["RabbitMQ"], rabbit_mq::RULES),
    Table::of(&["Redis"], redis::RULES),
    Table::of(&["Redis"], redis::ADDED_IN_1_7).on(SINCE_1_7),
    Table::of(&["SeaweedFS"], seaweed_fs::RULES),
    Table::of(&["TCPBalancer"], tcp_balancer::RULES),
    Table::of(&["Tenant"], tenant::RULES),
    Table::of(&["Valkey"], redis::RULES).on(SINCE_1_7),
    Table::of(&["VirtualPrivateCloud"], virtual_private_cloud::RULES),
    Table::of(&["VMDisk"], vm_disk::RULES),
    Table::of(&["VMInstance"], vm_instance::RULES),
    Table::of(&["VPN"], vpn::RULES),
];
