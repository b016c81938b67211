use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};

use super::{chart::Chart, kind::Kind};

pub(super) const KIND: Kind = Kind {
    name: "VPN",
    category: "NaaS",
    render,
    ..Kind::PLAIN
};

fn render(chart: &mut Chart) {
    chart.component_of(("Deployment", "$-vpn"), "$", "vpn", "");
    let (host, name) = (chart.public_host(), chart.named("$"));
    let url = |(user, password)| {
        let key = BASE64_URL_SAFE_NO_PAD.encode(format!("chacha20-ietf-poly1305:{password}"));
        (user, format!("ss://{key}@{host}:40000/?outline=1#{name}"))
    };
    chart.secret("$-urls", chart.users(&[]).into_iter().map(url));
    let addresses = chart.values["externalIPs"].clone();
    let has_addresses = addresses.get(0).is_some();
    chart.service(
        "$-vpn",
        &[("accessport-tcp", 40000), ("accessport-udp", 40000)],
        !has_addresses,
    );
    let spec = &mut chart.last()["spec"];
    spec["ports"][1]["protocol"] = "UDP".into();
    if has_addresses {
        spec["externalIPs"] = addresses;
    }
}
