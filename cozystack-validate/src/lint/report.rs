use std::{fmt, sync::Arc};

use cozystack_schema::{Catalog, Path, printable_json};
use serde::Serialize;

use super::{
    Colour,
    document::Origin,
    render::Printer,
    source::{Position, Source},
};
use crate::{Finding, Findings, Location, Severity};

/// What a lint found, with the text to show it in.
#[derive(Clone)]
pub struct Report {
    catalog: Catalog,
    findings: Findings,
    /// One for each finding.
    spots: Vec<Spot>,
    applications: usize,
}

/// Where a finding's excerpt comes from.
#[derive(Clone)]
pub(super) enum Spot {
    Object(Origin),
    /// Text that is no object.
    Fault(Arc<Source>, Position),
}

pub(super) struct Placed {
    /// The object's place in the whole input.
    pub(super) order: usize,
    pub(super) finding: Finding,
    pub(super) spot: Spot,
}

#[derive(Serialize)]
struct JsonLine<'a> {
    #[serde(flatten)]
    location: &'a Option<Location>,
    kind: &'a str,
    name: &'a str,
    severity: Severity,
    rule: &'a str,
    path: &'a Path,
    message: &'a str,
}

impl Report {
    pub(super) fn new(catalog: Catalog, mut found: Vec<Placed>, applications: usize) -> Self {
        found.sort_by_key(|each| {
            let location = each.finding.location.as_ref();
            (each.order, location.map(|at| (at.line, at.column)))
        });
        let (findings, spots) = found
            .into_iter()
            .map(|each| (each.finding, each.spot))
            .unzip();
        Self {
            catalog,
            findings,
            spots,
            applications,
        }
    }

    /// The findings in the order of the input. Each has a [`Location`].
    pub fn findings(&self) -> &Findings {
        &self.findings
    }

    /// The findings, without the files' text.
    pub fn into_findings(self) -> Findings {
        self.findings
    }

    /// Whether any finding is an error.
    pub fn has_errors(&self) -> bool {
        self.findings.has_errors()
    }

    /// The findings as rustc would print them, each with the line at fault.
    ///
    /// An excerpt shows only the one field, and its value only if that is known to be no secret.
    pub fn render(&self, colour: Colour) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            let mut printer = Printer::new(&self.catalog, colour);
            let mut placed = self.findings.iter().zip(&self.spots);
            placed.try_for_each(|(finding, spot)| printer.write(f, finding, spot))
        })
    }

    /// One JSON object a line, with `file`, `document`, `line`, `column`, `kind`, `name`,
    /// `severity`, `rule`, `path` and `message`.
    pub fn json_lines(&self) -> impl fmt::Display {
        fmt::from_fn(|f| {
            self.findings
                .iter()
                .try_for_each(|each| write_json(f, each))
        })
    }

    /// The counts, such as `3 applications: 1 error, 0 warnings`.
    pub fn summary(&self) -> String {
        let count =
            |count: usize, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        format!(
            "{}: {}, {}",
            count(self.applications, "application"),
            count(self.findings.errors().count(), "error"),
            count(self.findings.warnings().count(), "warning"),
        )
    }
}

fn write_json(f: &mut fmt::Formatter<'_>, finding: &Finding) -> fmt::Result {
    let line = JsonLine {
        location: &finding.location,
        kind: &finding.kind,
        name: &finding.name,
        severity: finding.severity,
        rule: &finding.rule,
        path: &finding.path,
        message: &finding.message,
    };
    let line = serde_json::to_string(&line).map_err(|_| fmt::Error)?;
    writeln!(f, "{}", printable_json(&line))
}

impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Report")
            .field("findings", &self.findings)
            .finish_non_exhaustive()
    }
}
