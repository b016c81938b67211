//! The outputs of brokers, buckets, registries and vaults.

use heck::ToKebabCase;

use super::chart::{Chart, MAX_PODS};

pub(super) fn kafka(chart: &mut Chart) {
    for name in ["$-cluster-ca-cert", "$-clients-ca-cert"] {
        chart.secret(
            name,
            [
                ("ca.crt", chart.certificate()),
                ("ca.p12", chart.generated("trust store")),
                ("ca.password", chart.generated(name)),
            ],
        );
    }
    chart.service(
        "$-kafka-bootstrap",
        &[("tcp-clients", 9092), ("tcp-clientstls", 9093)],
        false,
    );
    let external = [("tcp-external", 9094)];
    chart.external("$-kafka-external-bootstrap", &external);
    for broker in 0..chart.values["kafka"]["replicas"]
        .as_u64()
        .unwrap_or(1)
        .min(MAX_PODS)
    {
        chart.external(&format!("$-kafka-{broker}"), &external);
    }
}

pub(super) fn rabbitmq(chart: &mut Chart) {
    let username = format!("default_user_{}", chart.generated("default user"));
    let password = chart.generated("default password");
    let host = format!("{}.{}.svc", chart.named("$"), chart.namespace());
    let has_tls = chart.values["tls"]["enabled"] == true;
    let (scheme, port) = if has_tls {
        ("amqps", 5671)
    } else {
        ("amqp", 5672)
    };
    let connection = format!("{scheme}://{username}:{password}@{host}:{port}/");
    chart.secret(
        "$-default-user",
        [
            ("username", username),
            ("password", password),
            ("host", host),
            ("port", port.to_string()),
            ("connection_string", connection),
        ],
    );
    for (user, password) in chart.users(&[]) {
        let name = format!("$-{}-credentials", user.to_kebab_case());
        chart.secret(&name, [("username", user), ("password", password)]);
    }
    let mut ports = match has_tls {
        true => vec![
            ("amqps", 5671),
            ("management-tls", 15671),
            ("prometheus-tls", 15691),
        ],
        false => vec![("prometheus", 15692)],
    };
    if !has_tls || chart.values["tls"]["disableNonTLSListeners"] != true {
        ports.extend([("amqp", 5672), ("management", 15672)]);
    }
    chart.service("$", &ports, chart.is_external());
    chart.tenant_ca(has_tls);
}

pub(super) fn nats(chart: &mut Chart) {
    chart.secret("$-credentials", chart.users(&[]));
    chart.service("$", &[("nats", 4222)], chart.is_external());
    chart.headless(
        "$-headless",
        &[("nats", 4222), ("cluster", 6222), ("monitor", 8222)],
    );
    chart.tenant_ca(chart.tls_or_external());
}

pub(super) fn openbao(chart: &mut Chart) {
    let (ports, external) = (
        [("http", 8200), ("https-internal", 8201)],
        chart.is_external(),
    );
    chart.service("$", &ports, external);
    chart.headless("$-internal", &ports);
    if chart.values["ui"] == true {
        chart.service("$-ui", &ports[..1], external);
    }
    if chart.replicas() > 1 {
        chart.service("$-active", &ports, external);
        chart.service("$-standby", &ports, external);
    }
}

pub(super) fn bucket(chart: &mut Chart) {
    for (user, secret_key) in chart.users(&[]) {
        chart.secret(
            &format!("$-{user}-credentials"),
            [
                (
                    "accessKey",
                    chart
                        .generated(&format!("access key {user}"))
                        .to_uppercase(),
                ),
                ("secretKey", secret_key),
                (
                    "endpoint",
                    format!("s3.{}", chart.world.host_of(chart.namespace())),
                ),
                ("bucketName", format!("bucket-{}", chart.release.uid)),
            ],
        );
    }
    chart.service("$-ui", &[("http", 8080)], false);
}

pub(super) fn harbor(chart: &mut Chart) {
    chart.secret(
        "$-credentials",
        [
            ("admin-password", chart.generated("admin")),
            ("redis-password", chart.generated("redis")),
            ("url", format!("https://{}", chart.public_host())),
        ],
    );
    chart.service("$", &[("http", 80)], false);
}
