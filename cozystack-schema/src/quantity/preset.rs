use serde::Serialize;

use super::Quantity;

/// Each series, with its MiB of memory for one CPU.
const SERIES: [(&str, i64); 5] = [
    ("t1", 512),
    ("c1", 1024),
    ("s1", 2048),
    ("u1", 4096),
    ("m1", 8192),
];

/// Each size, with its millicores.
const SIZES: [(&str, i64); 8] = [
    ("nano", 250),
    ("micro", 500),
    ("small", 1000),
    ("medium", 2000),
    ("large", 4000),
    ("xlarge", 8000),
    ("2xlarge", 16_000),
    ("4xlarge", 32_000),
];

/// The names from before there were series, and what each stands for now.
const BARE_NAMES: [(&str, &str); 7] = [
    ("nano", "t1.nano"),
    ("micro", "t1.micro"),
    ("small", "t1.small"),
    ("medium", "c1.small"),
    ("large", "c1.medium"),
    ("xlarge", "c1.large"),
    ("2xlarge", "c1.xlarge"),
];

/// The limits that a `resourcesPreset` gives each pod.
///
/// A virtual machine's instance types share these names, but not these sizes.
///
/// ```
/// use cozystack::PresetSize;
///
/// let size = PresetSize::of("u1.medium").unwrap();
/// assert_eq!(format!("{} CPUs, {}", size.cpu, size.memory), "2 CPUs, 8Gi");
/// assert_eq!(PresetSize::of("huge"), None);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct PresetSize {
    /// The CPU limit.
    pub cpu: Quantity,
    /// The memory limit.
    pub memory: Quantity,
    /// The limit on ephemeral storage.
    pub ephemeral_storage: Quantity,
}

impl PresetSize {
    /// The size of a preset such as `t1.micro`, or of an older bare name such as `micro`.
    pub fn of(name: &str) -> Option<Self> {
        let name = look_up(&BARE_NAMES, name).unwrap_or(name);
        let (series, size) = name.split_once('.')?;
        let millicores = look_up(&SIZES, size)?;
        let mebibytes = look_up(&SERIES, series)? * millicores / 1000;
        Some(Self {
            cpu: spell(millicores, "m", 1000, ""),
            memory: spell(mebibytes, "Mi", 1024, "Gi"),
            ephemeral_storage: "2Gi".into(),
        })
    }

    /// Every preset's name, by series and then from small to large. The bare names are left out.
    pub fn names() -> impl Iterator<Item = String> {
        SERIES
            .iter()
            .flat_map(|(series, _)| SIZES.map(|(size, _)| format!("{series}.{size}")))
    }
}

/// Many rules ask for a preset's size, and exact arithmetic would take most of their time.
fn spell(amount: i64, unit: &str, per_larger: i64, larger: &str) -> Quantity {
    match amount % per_larger {
        0 => format!("{}{larger}", amount / per_larger).into(),
        _ => format!("{amount}{unit}").into(),
    }
}

fn look_up<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    let row = table.iter().find(|(known, _)| *known == name);
    row.map(|(_, value)| *value)
}
