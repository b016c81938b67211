use std::fmt;

use cozystack_models::DynamicApp;
use serde::Serialize;

use super::note::{Topic, UpgradeNote};

/// The applications after an upgrade, and the report on it.
#[derive(Clone, Debug, PartialEq)]
pub struct Conversion {
    pub(super) applications: Vec<DynamicApp>,
    /// For each application, the position of the one that it comes from.
    pub(super) sources: Vec<usize>,
    pub(super) report: UpgradeReport,
}

/// All that an upgrade does, application by application. It displays one note a line.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct UpgradeReport(pub(super) Vec<UpgradeNote>);

impl Conversion {
    /// Every application that was given, in order, each cluster followed by its new pools.
    pub fn applications(&self) -> &[DynamicApp] {
        &self.applications
    }

    /// What became of the application that was given at this position.
    pub fn made_from(&self, position: usize) -> &[DynamicApp] {
        let start = self.sources.partition_point(|source| *source < position);
        let end = self.sources.partition_point(|source| *source <= position);
        &self.applications[start..end]
    }

    /// What was changed, what will happen, and what could not be converted.
    pub fn report(&self) -> &UpgradeReport {
        &self.report
    }

    /// The applications, without the report.
    pub fn into_applications(self) -> Vec<DynamicApp> {
        self.applications
    }

    /// The report, without the applications.
    pub fn into_report(self) -> UpgradeReport {
        self.report
    }
}

impl UpgradeReport {
    /// Every note.
    pub fn notes(&self) -> &[UpgradeNote] {
        &self.0
    }

    /// The notes on one topic.
    pub fn about(&self, topic: Topic) -> impl Iterator<Item = &UpgradeNote> {
        self.0.iter().filter(move |note| note.topic == topic)
    }

    /// Whether any note [is an error](Topic::is_error).
    pub fn has_errors(&self) -> bool {
        self.0.iter().any(|note| note.topic.is_error())
    }
}

impl fmt::Display for UpgradeReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<_> = self.0.iter().map(UpgradeNote::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}
