use std::fmt;

use cozystack_models::Application;
use cozystack_schema::{Path, printable};
use serde::Serialize;

/// What Kubernetes allows for any object.
const LONGEST_NAME: usize = 253;

/// How much a finding matters. An error is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// It is probably not what was meant.
    Warning,
    /// The platform refuses it, or stores and ignores another release's field.
    Error,
}

/// Where in a file a finding stands.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[non_exhaustive]
pub struct Location {
    /// The file's name, as it was given.
    pub file: String,
    /// The document within the file, from 0.
    pub document: usize,
    /// The line, from 1.
    pub line: usize,
    /// The column, in characters from 1.
    pub column: usize,
}

/// One thing that is wrong with an application.
///
/// It serializes as one flat object, with the members of its [`Location`] if it has one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// Where it stands, if the application came from a file.
    #[serde(flatten)]
    pub location: Option<Location>,
    /// The application's kind.
    pub kind: String,
    /// The application's namespace, if it names one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub namespace: Option<String>,
    /// The application's name.
    pub name: String,
    /// Error or warning.
    pub severity: Severity,
    /// The rule's id, such as `group.memory-budget`. Ids are stable.
    pub rule: String,
    /// The field at fault, such as `spec.disks[0].name`. It may be one that is missing.
    pub path: Path,
    /// What is wrong and what to do. The wording may change between versions.
    pub message: String,
    /// The application's position, if a set was checked.
    #[serde(skip)]
    pub object: Option<usize>,
}

impl Severity {
    /// `error` or `warning`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

impl Location {
    /// A place in a file.
    pub(crate) fn new(
        file: impl Into<String>,
        document: usize,
        line: usize,
        column: usize,
    ) -> Self {
        Self {
            file: file.into(),
            document,
            line,
            column,
        }
    }
}

impl Finding {
    /// A finding that names no application yet. Control characters in the message are escaped.
    pub fn new(
        severity: Severity,
        rule: impl Into<String>,
        path: Path,
        message: impl AsRef<str>,
    ) -> Self {
        Self {
            location: None,
            kind: String::new(),
            namespace: None,
            name: String::new(),
            severity,
            rule: rule.into(),
            path,
            message: printable(message.as_ref()).into_owned(),
            object: None,
        }
    }

    /// A [`new`](Self::new) error.
    pub fn error(rule: impl Into<String>, path: Path, message: impl AsRef<str>) -> Self {
        Self::new(Severity::Error, rule, path, message)
    }

    /// A [`new`](Self::new) warning.
    pub fn warning(rule: impl Into<String>, path: Path, message: impl AsRef<str>) -> Self {
        Self::new(Severity::Warning, rule, path, message)
    }

    /// The finding with this application's kind, namespace and name.
    #[doc(hidden)]
    #[must_use]
    pub fn about(mut self, app: &impl Application) -> Self {
        self.name_object(app.kind(), app.namespace(), app.name());
        self
    }

    /// An object may have thousands of findings, so a name that no server takes is cut short.
    pub(crate) fn name_object(&mut self, kind: &str, namespace: Option<&str>, name: &str) {
        let short = |text: &str| match text.char_indices().nth(LONGEST_NAME) {
            Some((end, _)) => format!("{}…", &text[..end]),
            None => text.to_owned(),
        };
        (self.kind, self.namespace, self.name) = (short(kind), namespace.map(short), short(name));
    }

    /// The finding with a place in a file.
    #[must_use]
    pub(crate) fn at(mut self, location: Location) -> Self {
        self.location = Some(location);
        self
    }

    /// Whether it stops a write.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", printable(&self.file), self.line, self.column)
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(location) = &self.location {
            write!(f, "{location}: ")?;
        }
        write!(f, "{}[{}]: ", self.severity, printable(&self.rule))?;
        if !self.kind.is_empty() {
            write!(f, "{} ", printable(&self.kind))?;
            if let Some(namespace) = &self.namespace {
                write!(f, "{}/", printable(namespace))?;
            }
            write!(f, "{}: ", printable(&self.name))?;
        }
        if !self.path.segments().is_empty() {
            write!(f, "{}: ", self.path)?;
        }
        f.write_str(&printable(&self.message))
    }
}
