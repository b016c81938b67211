//! The texts that a template stands for in one spec.

use std::{fmt::Write, ops::Range};

use cozystack_models::names::tenant_namespace;
use cozystack_schema::{
    __private::facts::values::{Piece, Placeholder, RenderedObject, Template, Variable},
    Definition, Path, VersionRange,
};
use serde_json::Value;

use super::filters;
use crate::engine::{Context, Node};

/// Picks the templates of one cause.
pub(super) type Select = fn(&RenderedObject) -> &[Template];

/// One text that the chart writes into an object.
pub(super) struct Text<'c, 'a> {
    cx: &'c Context<'a>,
    pub(super) object: &'a RenderedObject,
    pub(super) template: &'a Template,
    pub(super) text: String,
    /// Each field that it is made of, with its part of the text.
    pub(super) fields: Vec<(Node<'a>, Range<usize>)>,
}

/// Whether a kind states a fact of this cause.
pub(super) fn states(definition: &Definition, select: Select) -> bool {
    objects(definition).any(|object| !select(object).is_empty())
}

pub(super) fn objects(definition: &Definition) -> impl Iterator<Item = &RenderedObject> {
    definition.facts().values.0.iter()
}

/// Checks each text of one cause that is made of what the spec has written.
pub(super) fn for_each_written<'a>(
    cx: &Context<'a>,
    select: Select,
    mut check: impl FnMut(&Text<'_, 'a>),
) {
    for object in objects(cx.definition()) {
        expand_written(cx, object, select(object), &mut check);
    }
}

/// Like [`expand`], but it skips the chart's own defaults, and so most templates for most specs.
pub(super) fn expand_written<'a>(
    cx: &Context<'a>,
    object: &'a RenderedObject,
    templates: &'a [Template],
    check: &mut dyn FnMut(&Text<'_, 'a>),
) {
    let is_written = |each: &&Template| each.top_level_key().is_none_or(|key| cx.has_key(key));
    for template in templates.iter().filter(is_written) {
        expand(cx, object, template, &mut |text| {
            if text.fields.iter().all(|(field, _)| field.exists()) {
                check(text);
            }
        });
    }
}

/// Checks each text that a template stands for. An absent field gives no text, like an empty one.
pub(super) fn expand<'a>(
    cx: &Context<'a>,
    object: &'a RenderedObject,
    template: &'a Template,
    check: &mut dyn FnMut(&Text<'_, 'a>),
) {
    let mut text = Text {
        cx,
        object,
        template,
        text: String::new(),
        fields: Vec::new(),
    };
    // What is not known yet about one template must not silence the next.
    cx.spec
        .for_each("", |spec| text.extend(spec, template.pieces(), check));
}

impl<'a> Text<'_, 'a> {
    fn extend(
        &mut self,
        scope: Node<'a>,
        pieces: &'a [Piece],
        check: &mut dyn FnMut(&Text<'_, 'a>),
    ) {
        let Some((piece, rest)) = pieces.split_first() else {
            return check(self);
        };
        let start = self.text.len();
        match piece {
            Piece::Literal(literal) => {
                self.text.push_str(literal);
                self.extend(scope, rest, check);
            }
            Piece::Variable(variable) => {
                if self.push_variable(*variable).is_some() {
                    self.extend(scope, rest, check);
                }
            }
            Piece::Field(placeholder) => scope.for_each(&placeholder.entries, |entry| {
                entry.for_each(&placeholder.field, |field| {
                    self.push_field(field, placeholder);
                    self.fields.push((field, start..self.text.len()));
                    self.extend(entry, rest, check);
                    self.fields.pop();
                    self.text.truncate(start);
                });
            }),
        }
    }

    /// `None` if the variable's value is not known.
    fn push_variable(&mut self, variable: Variable) -> Option<()> {
        let cx = self.cx;
        match variable {
            Variable::Name => self.text.push_str(cx.name()),
            Variable::Namespace => self.text.push_str(cx.namespace()?),
            Variable::Release => self.text.extend([cx.definition().prefix(), cx.name()]),
            Variable::Tenant => self.text += &tenant_namespace(cx.namespace()?, cx.name()).ok()?,
            Variable::Domain => self.text += cx.facts().tenant_domain.as_deref()?,
        }
        Some(())
    }

    fn push_field(&mut self, field: Node<'a>, placeholder: &Placeholder) {
        let text = match field.value() {
            _ if placeholder.is_key => field.name(),
            Some(Value::String(text)) => text,
            Some(scalar @ (Value::Number(_) | Value::Bool(_))) => {
                return write!(self.text, "{scalar}").unwrap_or_default();
            }
            _ => "",
        };
        match placeholder.filter {
            Some(filter) => self.text += &filters::apply(filter, text),
            None => self.text += text,
        }
    }

    /// The last field that it is made of, or else the application's name or namespace.
    pub(super) fn field(&self) -> Node<'a> {
        let last = self.fields.last().map(|(field, _)| *field);
        last.unwrap_or_else(|| match self.template.pieces() {
            [Piece::Variable(Variable::Namespace)] => self.cx.metadata("namespace"),
            _ => self.cx.metadata("name"),
        })
    }

    /// The field that makes the text invalid: one whose repair alone is enough, or else the last.
    /// There is none if no repair of its fields helps, as when the application's name is at fault.
    pub(super) fn field_at_fault(&self, is_valid: &dyn Fn(&str) -> bool) -> Option<Node<'a>> {
        let is_repaired_by = |fields: &[(Node<'a>, Range<usize>)]| {
            let mut text = self.text.clone();
            for (_, part) in fields.iter().rev() {
                text.replace_range(part.clone(), "x");
            }
            is_valid(&text)
        };
        let alone = self.fields.chunks(1).find(|field| is_repaired_by(field));
        let together = || is_repaired_by(&self.fields).then(|| self.field());
        alone.map(|field| field[0].0).or_else(together)
    }

    /// Whether the chart renders the object with this spec, for the entries that the text is of.
    pub(super) fn is_rendered_by(&self, spec: Node<'a>) -> bool {
        let at = self.field().path().within_spec().unwrap_or_else(Path::root);
        self.object.when.holds_with(&at, &|path| spec.lookup(path))
    }

    pub(super) fn is_unquoted(&self) -> bool {
        self.object.unquoted.contains(self.template)
    }

    pub(super) fn is_known(&self) -> bool {
        !self
            .fields
            .iter()
            .any(|(field, _)| field.is_not_known_yet())
    }

    pub(super) fn report(&self, message: String) {
        self.report_at(self.field(), message);
    }

    pub(super) fn report_at(&self, place: Node<'a>, message: String) {
        self.report_on(place, VersionRange::ALL, message);
    }

    /// The condition is only read here, since most texts are valid.
    pub(super) fn report_on(&self, place: Node<'a>, versions: VersionRange, message: String) {
        if self.is_rendered_by(self.cx.spec) {
            place.report_on(&self.object.releases.and(versions), message);
        }
    }
}
