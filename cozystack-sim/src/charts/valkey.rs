use super::{kind::Kind, redis};

pub(super) const KIND: Kind = Kind {
    name: "Valkey",
    render: redis::render,
    ..Kind::PLAIN
};
