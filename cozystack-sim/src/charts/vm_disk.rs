use super::kind::Kind;

pub(super) const KIND: Kind = Kind {
    name: "VMDisk",
    backup_strategy: Some("Velero"),
    ..Kind::PLAIN
};
