//! What is known of the HelmRelease behind an application.

mod helm_release;

pub(crate) use helm_release::HelmRelease;
