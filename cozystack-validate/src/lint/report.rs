use std::fmt;

use cozystack_schema::{Catalog, Path, printable, printable_json};
use serde::Serialize;

use super::{
    placed::{Placed, Spot},
    render::{Colour, Printer},
    tally::Tally,
};
use crate::{Finding, Findings, Location, Severity};

/// What a lint found, with the text to show it in.
#[derive(Clone)]
pub struct Report {
    catalog: Catalog,
    findings: Findings,
    /// One for each finding.
    spots: Vec<Spot>,
    tally: Tally,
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
    pub(crate) fn new(catalog: Catalog, found: Vec<Placed>, tally: Tally) -> Self {
        let (findings, spots) = found
            .into_iter()
            .map(|each| (each.finding, each.spot))
            .unzip();
        Self {
            catalog,
            findings,
            spots,
            tally,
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

    /// One workflow command a line, which GitHub Actions shows at the finding's place in a diff.
    pub fn github_annotations(&self) -> impl fmt::Display {
        fmt::from_fn(|f| {
            self.findings
                .iter()
                .try_for_each(|each| write_annotation(f, each))
        })
    }

    /// The counts, such as `3 applications: 1 error, 0 warnings`, and then what else was checked and
    /// what was skipped.
    pub fn summary(&self) -> String {
        let findings = &self.findings;
        self.tally
            .summary(findings.errors().count(), findings.warnings().count())
    }
}

fn write_annotation(f: &mut fmt::Formatter<'_>, finding: &Finding) -> fmt::Result {
    let data = |text: &str| printable(text).replace('%', "%25");
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    write!(f, "::{} ", finding.severity)?;
    if let Some(Location {
        file, line, column, ..
    }) = &finding.location
    {
        let file = property(file.strip_prefix("./").unwrap_or(file));
        write!(f, "file={file},line={line},col={column},")?;
    }
    let message = match finding.path.segments() {
        [] => finding.message.clone(),
        _ => format!("{}: {}", finding.path, finding.message),
    };
    writeln!(f, "title={}::{}", property(&finding.rule), data(&message))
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
