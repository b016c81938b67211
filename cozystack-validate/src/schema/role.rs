/// What a field is for, as far as its name and type tell. It holds for any kind.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Cpu,
    Memory,
    VolumeSize,
    Replicas,
    Preset,
}

impl Role {
    pub(super) fn of(name: &str, is_quantity: bool) -> Option<Self> {
        match name {
            "replicas" | "minReplicas" | "maxReplicas" | "shards" => Some(Self::Replicas),
            "resourcesPreset" => Some(Self::Preset),
            _ if !is_quantity => None,
            "cpu" => Some(Self::Cpu),
            "memory" => Some(Self::Memory),
            "size" | "storage" => Some(Self::VolumeSize),
            _ => name.ends_with("Size").then_some(Self::VolumeSize),
        }
    }
}
