use heck::ToKebabCase;

use super::{chart::Chart, kind::Kind};

pub(super) const KIND: Kind = Kind {
    name: "RabbitMQ",
    render,
    ..Kind::PLAIN
};

fn render(chart: &mut Chart) {
    chart.component_of(("StatefulSet", "$-server"), "$", "rabbitmq", "");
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
