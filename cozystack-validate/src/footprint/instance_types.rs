use crate::facts::InstanceSize;

const GIBIBYTE: f64 = (1_u64 << 30) as f64;

/// The size that a name such as `u1.large` has as the platform ships it. An operator may change
/// that, so no error rests on it.
pub(super) fn shipped_size(name: &str) -> Option<InstanceSize> {
    let (series, size) = name.split_once('.')?;
    let (cores, units) = match size.strip_suffix("1gi").unwrap_or(size) {
        "nano" => (1.0, 0.125),
        "micro" => (1.0, 0.25),
        "small" => (1.0, 0.5),
        "medium" => (1.0, 1.0),
        "2xmedium" => (2.0, 1.0),
        "large" => (2.0, 2.0),
        "xlarge" => (4.0, 4.0),
        "2xlarge" => (8.0, 8.0),
        "4xlarge" => (16.0, 16.0),
        "8xlarge" => (32.0, 32.0),
        _ => return None,
    };
    let (cores, gibibytes) = match series {
        "d1" | "gn1" | "o1" | "rt1" | "u1" => (cores, 4.0 * units),
        "cx1" => (cores, 2.0 * units),
        "m1" => (cores, 8.0 * units),
        "n1" => (f64::max(2.0 * cores, 4.0), 4.0 * units),
        _ => return None,
    };
    Some(InstanceSize {
        cores: Some(cores),
        bytes: Some(gibibytes * GIBIBYTE),
    })
}
