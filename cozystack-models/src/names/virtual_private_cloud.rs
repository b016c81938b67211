use sha2::{Digest, Sha256};

/// The id that the platform gives a VirtualPrivateCloud.
pub fn vpc_id(namespace: &str, vpc: &str) -> String {
    format!(
        "vpc-{}",
        short_hash(&format!("{namespace}/virtualprivatecloud-{vpc}"), 3)
    )
}

/// The id of a VirtualPrivateCloud's subnet. A VM's `networks[].name` takes this, not the
/// subnet's name.
///
/// ```
/// use cozystack::names::subnet_id;
///
/// assert_eq!(subnet_id("tenant-foo", "net", "a"), "subnet-5594b312");
/// ```
pub fn subnet_id(namespace: &str, vpc: &str, subnet: &str) -> String {
    format!(
        "subnet-{}",
        short_hash(
            &format!("{namespace}/{}/{subnet}", vpc_id(namespace, vpc)),
            4
        )
    )
}

fn short_hash(text: &str, bytes: usize) -> String {
    Sha256::digest(text)
        .iter()
        .take(bytes)
        .map(|byte| format!("{byte:02x}"))
        .collect()
}
