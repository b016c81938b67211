//! A finding with its place in the input.

use std::sync::Arc;

use super::{
    document::{Document, Origin},
    file::File,
};
use crate::{Finding, yaml::Position};

/// Where a finding's excerpt comes from.
#[derive(Clone)]
pub(crate) enum Spot {
    Object(Origin),
    /// Text that is no object.
    Text(Arc<File>, Position),
}

pub(crate) struct Placed {
    pub(crate) finding: Finding,
    pub(crate) spot: Spot,
}

impl Placed {
    pub(crate) fn in_object(document: &Document, finding: Finding) -> Self {
        let location = document.locate(&finding.path);
        Self {
            finding: finding.at(location),
            spot: Spot::Object(document.origin.clone()),
        }
    }

    pub(crate) fn in_text(
        file: &Arc<File>,
        document: usize,
        at: Position,
        finding: Finding,
    ) -> Self {
        Self {
            finding: finding.at(file.locate(document, at)),
            spot: Spot::Text(file.clone(), at),
        }
    }

    /// Which item of a `List` it is about. Through an alias, several share a line.
    fn entry(&self) -> usize {
        match &self.spot {
            Spot::Object(origin) => origin.entry,
            Spot::Text(..) => 0,
        }
    }

    /// Its place within its file.
    pub(crate) fn order(&self) -> Option<[usize; 4]> {
        let at = self.finding.location.as_ref()?;
        Some([at.document, self.entry(), at.line, at.column])
    }
}
