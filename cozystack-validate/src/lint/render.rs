//! Findings as rustc would print them.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use cozystack_schema::{Catalog, printable};

use super::{entries::Rereader, excerpt::Excerpt, placed::Spot, secrecy::Secrecy};
use crate::{Finding, Severity};

/// Wider than any excerpt, which is cut already.
const WIDTH: usize = 400;

/// Whether rendered text holds a terminal's colour codes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Colour {
    /// Text alone.
    #[default]
    Plain,
    /// With ANSI escape codes.
    Ansi,
}

pub(super) struct Printer<'a> {
    catalog: &'a Catalog,
    renderer: Renderer,
    rereader: Rereader,
    /// Of the document that the rereader holds.
    secrecy: Secrecy,
}

impl<'a> Printer<'a> {
    pub(super) fn new(catalog: &'a Catalog, colour: Colour) -> Self {
        let renderer = match colour {
            Colour::Plain => Renderer::plain(),
            Colour::Ansi => Renderer::styled(),
        };
        Self {
            catalog,
            renderer: renderer.term_width(WIDTH),
            rereader: Rereader::default(),
            secrecy: Secrecy::default(),
        }
    }

    pub(super) fn write(
        &mut self,
        f: &mut fmt::Formatter<'_>,
        finding: &Finding,
        spot: &Spot,
    ) -> fmt::Result {
        let level = match finding.severity {
            Severity::Error => Level::ERROR,
            _ => Level::WARNING,
        };
        let title = level.primary_title(printable(&finding.message));
        let mut group = Group::with_title(title.id(printable(&finding.rule)));
        if let Some(location) = &finding.location {
            let (file, excerpt) = (printable(&location.file), self.excerpt(finding, spot));
            // The renderer takes a snippet's column from its text, which may have been cut.
            let is_in_place = excerpt
                .as_ref()
                .is_some_and(|each| each.column() == location.column);
            if !is_in_place {
                let origin = Origin::path(file.clone()).line(location.line);
                group = group.element(origin.char_column(location.column));
            }
            if let Some(excerpt) = excerpt {
                let mark = AnnotationKind::Primary.span(excerpt.underlined);
                let snippet = Snippet::source(excerpt.line)
                    .line_start(location.line)
                    .path(is_in_place.then_some(file));
                group = group.element(snippet.annotation(mark.label(label(finding))));
            }
        }
        writeln!(f, "{}\n", self.renderer.render(&[group]))
    }

    fn excerpt(&mut self, finding: &Finding, spot: &Spot) -> Option<Excerpt> {
        let origin = match spot {
            Spot::Text(file, _) if file.source.text.trim().is_empty() => return None,
            Spot::Text(file, position) => {
                return Some(Excerpt::of_fault(&file.source.text, *position));
            }
            Spot::Object(origin) => origin,
        };
        if !self.rereader.holds(origin) {
            self.secrecy = Secrecy::default();
            for object in self.rereader.entries(origin).iter().flatten() {
                self.secrecy.add(self.catalog, object);
            }
        }
        let object = self.rereader.document(origin)?;
        Some(Excerpt::of_field(object, &finding.path, &self.secrecy))
    }
}

/// The field and the object, since the excerpt shows nothing around its line.
fn label(finding: &Finding) -> Option<String> {
    let object = format!("{} {}", finding.kind, finding.name);
    let object = printable(object.trim());
    match (finding.path.segments(), &*object) {
        (_, "") => None,
        ([], object) => Some(object.to_owned()),
        (_, object) => Some(format!("{} of {object}", finding.path)),
    }
}
