use super::kind::Kind;

pub(super) const KIND: Kind = Kind {
    name: "ExternalDNS",
    monitored: false,
    inner_releases: &["$-system"],
    ..Kind::PLAIN
};
