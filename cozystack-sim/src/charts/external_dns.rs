use super::kind::Kind;

pub(super) const KIND: Kind = Kind {
    name: "ExternalDNS",
    title: Some("External DNS"),
    category: "Networking",
    monitored: false,
    inner_releases: &["$-system"],
    ..Kind::PLAIN
};
