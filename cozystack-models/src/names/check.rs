use crate::Definition;

/// The platform would refuse the name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NameError {
    /// It is not a DNS-1035 label.
    #[error(
        "{0:?} is not a valid name: use lower-case letters, digits and hyphens, begin with a letter and end with a letter or digit"
    )]
    Format(String),
    /// It is too long for its kind.
    #[error("{name:?} has {} characters; shorten it to {limit}", .name.len())]
    #[non_exhaustive]
    TooLong {
        /// The name.
        name: String,
        /// The most that it may have.
        limit: usize,
    },
    /// A tenant's name has a character that other names may have.
    #[error(
        "{0:?} is not a valid tenant name: use lower-case letters and digits, and begin with a letter"
    )]
    TenantFormat(String),
    /// The tenant's namespace would be too long.
    #[error(
        "the tenant's namespace {0:?} would be over 63 characters; shorten the name or nest the tenant less deeply"
    )]
    NamespaceTooLong(String),
    /// A pool's name is not its cluster's name, a hyphen and more.
    #[error("a pool of the cluster {cluster:?} must be named {:?}, not {name:?}; rename it or correct spec.cluster", format!("{cluster}-<pool>"))]
    #[non_exhaustive]
    NotInCluster {
        /// The pool's `metadata.name`.
        name: String,
        /// Its `spec.cluster`.
        cluster: String,
    },
    /// A pool names no cluster.
    #[error("a pool needs its cluster's name in spec.cluster")]
    NoCluster,
}

/// Checks an application's name as the API does on a create: its form and its kind's length limit.
///
/// # Errors
///
/// The API would refuse the name.
pub fn check_name(definition: &Definition, name: &str) -> Result<(), NameError> {
    if definition.facts().makes_namespace {
        check_namespace_part(name)?;
    }
    check_label(name, definition.max_name_length())
}

pub(super) fn check_label(name: &str, limit: usize) -> Result<(), NameError> {
    let is_label = name.starts_with(|first: char| first.is_ascii_lowercase())
        && !name.ends_with('-')
        && name
            .bytes()
            .all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'));
    if !is_label {
        return Err(NameError::Format(name.to_owned()));
    }
    if name.len() > limit {
        return Err(NameError::TooLong {
            name: name.to_owned(),
            limit,
        });
    }
    Ok(())
}

fn check_namespace_part(name: &str) -> Result<(), NameError> {
    let is_valid = name.starts_with(|first: char| first.is_ascii_lowercase())
        && name
            .bytes()
            .all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit());
    if is_valid {
        Ok(())
    } else {
        Err(NameError::TenantFormat(name.to_owned()))
    }
}
