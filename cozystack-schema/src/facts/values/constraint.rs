//! What the schema of a rendered object demands of a value.

use std::sync::OnceLock;

use regex::Regex;
use serde::Deserialize;

use super::Template;

/// The keywords of a CRD, for the fields that they reach. A bound also applies to a quantity.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Constraint {
    /// The fields.
    pub fields: Vec<Template>,
    /// The least value.
    pub minimum: Option<f64>,
    /// What a value must be above.
    pub exclusive_minimum: Option<f64>,
    /// The greatest value.
    pub maximum: Option<f64>,
    /// The field that a value must not be above.
    pub at_most: Option<Template>,
    /// The most characters.
    pub max_length: Option<usize>,
    /// The most items of a list.
    pub max_items: Option<usize>,
    /// The only values, if there are any.
    #[serde(default, rename = "enum")]
    pub choices: Vec<String>,
    /// The form of a string.
    pub pattern: Option<Pattern>,
}

/// The form of a string, for the machine and for the reader.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pattern {
    regex: String,
    #[serde(skip)]
    compiled: OnceLock<Result<Regex, regex::Error>>,
    /// What to write, such as `a version such as 3.6.11`.
    pub expected: String,
}

impl Pattern {
    /// Whether it matches anywhere in the text, as a CRD's pattern does.
    pub fn matches(&self, text: &str) -> bool {
        let regex = self.compiled().expect("the generator has compiled it");
        regex.is_match(text)
    }

    /// Compiling is slow, so it waits for the first value.
    pub(crate) fn compiled(&self) -> Result<&Regex, &regex::Error> {
        let compiled = self.compiled.get_or_init(|| Regex::new(&self.regex));
        compiled.as_ref()
    }
}
