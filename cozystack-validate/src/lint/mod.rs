//! Manifest files: what they hold, and how findings are placed and shown in them.

pub(crate) mod backups;
pub(crate) mod deferred;
pub(crate) mod document;
pub(crate) mod entries;
mod error;
mod excerpt;
pub(crate) mod file;
mod folder;
pub(crate) mod groups;
pub(crate) mod helm_release;
pub(crate) mod kustomize;
mod manifests;
mod options;
pub(crate) mod placed;
pub(crate) mod recognise;
pub(crate) mod remarks;
mod render;
mod report;
mod repository;
mod secrecy;
pub(crate) mod tally;

pub use self::{
    document::Document,
    error::{InvalidGlob, ManifestError, ReadError},
    manifests::Manifests,
    options::LintOptions,
    render::Colour,
    report::Report,
    repository::Repository,
};
