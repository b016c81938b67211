//! Text that a chart makes of a spec's values.

use std::str::FromStr;

use serde::Deserialize;

use crate::{PathPattern, path_syntax::Step};

/// A field's path, or text with paths in braces, such as `{$release}-{users.*|dashes}`.
///
/// It stands for one text for each place that its paths name. A path that ends in `*` stands for
/// the key. Each path goes through the maps and lists of the one before it, and there stands for
/// the same entry.
#[derive(Clone, Debug, Deserialize, PartialEq)]
#[serde(try_from = "String")]
pub struct Template {
    pieces: Vec<Piece>,
    top_level_key: Option<String>,
}

/// One part of a [`Template`].
#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    /// Text as it stands.
    Literal(String),
    /// Something about the application that is not in its spec.
    Variable(Variable),
    /// A value of the spec.
    Field(Placeholder),
}

/// A name that begins with `$`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Variable {
    /// `$name`: the application's name.
    Name,
    /// `$namespace`: the namespace that it is in.
    Namespace,
    /// `$release`: the name of its Helm release.
    Release,
    /// `$tenant`: the namespace that a tenant of this name gets.
    Tenant,
    /// `$domain`: the domain of the tenant that it is in.
    Domain,
}

/// A path in a [`Template`], split where its last `*` or `[]` ends.
#[derive(Clone, Debug, PartialEq)]
pub struct Placeholder {
    /// The way to each entry, from the entry of the placeholder before, or else from the spec.
    pub entries: String,
    /// The plain keys that lead on from there.
    pub field: String,
    /// The entry's key is meant, and not its value.
    pub is_key: bool,
    /// What the chart does to the text.
    pub filter: Option<Filter>,
}

/// A function that follows a `|`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Filter {
    /// `dashes`: each `_` becomes `-`.
    Dashes,
    /// `kebabcase`: Helm's function of that name.
    Kebabcase,
    /// `s3-bucket`: the bucket of `s3://bucket/prefix`.
    S3Bucket,
    /// `s3-prefix`: its prefix.
    S3Prefix,
}

/// The text is not a [`Template`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} is not a path or a template: {reason}")]
pub struct TemplateError {
    text: String,
    reason: &'static str,
}

impl Template {
    /// Its parts, in order.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// The key of the spec under which its first path lies.
    pub fn top_level_key(&self) -> Option<&str> {
        self.top_level_key.as_deref()
    }

    /// Whether it has a path, and not only variables.
    pub fn reads_fields(&self) -> bool {
        self.top_level_key().is_some()
    }

    /// Whether two places can give one text, as the keys of one map cannot.
    pub fn may_repeat(&self) -> bool {
        self.pieces.iter().any(
            |piece| matches!(piece, Piece::Field(field) if !field.is_key || field.filter.is_some()),
        )
    }
}

fn top_level_key(pieces: &[Piece]) -> Option<&str> {
    pieces.iter().find_map(|piece| match piece {
        Piece::Field(Placeholder { entries, field, .. }) => {
            let path = if entries.is_empty() { field } else { entries };
            path.split(['.', '[']).next()
        }
        _ => None,
    })
}

fn pieces(text: &str) -> Result<Vec<Piece>, &'static str> {
    let mut scope = String::new();
    if !text.contains('{') {
        return Ok(vec![placeholder(text, &mut scope)?]);
    }
    let (mut pieces, mut rest) = (Vec::new(), text);
    while let Some((literal, after)) = rest.split_once('{') {
        let (inside, after) = after.split_once('}').ok_or("a `{` is not closed")?;
        pieces.push(Piece::Literal(literal.to_owned()));
        pieces.push(placeholder(inside, &mut scope)?);
        rest = after;
    }
    pieces.push(Piece::Literal(rest.to_owned()));
    pieces.retain(|piece| !matches!(piece, Piece::Literal(text) if text.is_empty()));
    Ok(pieces)
}

/// `scope` is the way from the spec to the entries of the placeholder before, and moves on.
fn placeholder(text: &str, scope: &mut String) -> Result<Piece, &'static str> {
    if let Some(name) = text.strip_prefix('$') {
        return variable(name).map(Piece::Variable);
    }
    let (path, filter) = match text.split_once('|') {
        Some((path, name)) => (path, Some(filter(name)?)),
        None => (text, None),
    };
    if !is_plain_path(path) {
        return Err("a path begins with a key, and has only plain keys, `*` and `[]`");
    }
    let below = path.strip_prefix(scope.as_str());
    let below = below.ok_or("a path must go through the maps and lists of the one before it")?;
    let (entries, field) = below.split_at(below.rfind(['*', ']']).map_or(0, |last| last + 1));
    scope.push_str(entries);
    Ok(Piece::Field(Placeholder {
        entries: entries.trim_start_matches('.').to_owned(),
        field: field.trim_start_matches('.').to_owned(),
        is_key: path.ends_with('*'),
        filter,
    }))
}

fn is_plain_path(path: &str) -> bool {
    let is_plain = |step: &Step| match step {
        Step::Key(key) => !key.contains(['*', ']', '}', ' ']),
        Step::Index(_) => false,
        Step::AnyKey | Step::AnyIndex => true,
    };
    let steps = path.parse().map_or(Vec::new(), |PathPattern(steps)| steps);
    matches!(steps.first(), Some(Step::Key(_))) && !path.contains('"') && steps.iter().all(is_plain)
}

fn variable(name: &str) -> Result<Variable, &'static str> {
    match name {
        "name" => Ok(Variable::Name),
        "namespace" => Ok(Variable::Namespace),
        "release" => Ok(Variable::Release),
        "tenant" => Ok(Variable::Tenant),
        "domain" => Ok(Variable::Domain),
        _ => Err("the variables are $name, $namespace, $release, $tenant and $domain"),
    }
}

fn filter(name: &str) -> Result<Filter, &'static str> {
    match name {
        "dashes" => Ok(Filter::Dashes),
        "kebabcase" => Ok(Filter::Kebabcase),
        "s3-bucket" => Ok(Filter::S3Bucket),
        "s3-prefix" => Ok(Filter::S3Prefix),
        _ => Err("the filters are dashes, kebabcase, s3-bucket and s3-prefix"),
    }
}

impl FromStr for Template {
    type Err = TemplateError;

    fn from_str(text: &str) -> Result<Self, TemplateError> {
        let pieces = pieces(text).map_err(|reason| TemplateError {
            text: text.to_owned(),
            reason,
        })?;
        Ok(Self {
            top_level_key: top_level_key(&pieces).map(str::to_owned),
            pieces,
        })
    }
}

impl TryFrom<String> for Template {
    type Error = TemplateError;

    fn try_from(text: String) -> Result<Self, TemplateError> {
        text.parse()
    }
}
