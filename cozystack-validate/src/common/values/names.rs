//! The names of the objects that a chart renders.

use std::collections::HashSet;

use cozystack_schema::__private::facts::values::{RenderedObject, Template};

use super::{
    forms::{LABEL_LENGTH, check_form},
    text::{expand, expand_written, objects},
};
use crate::engine::{BuiltinRule, Context, syntax::is_dns_name};

pub(super) const NAME_LENGTH: BuiltinRule = BuiltinRule::error(
    "value.name-length",
    "The chart makes a name or a label of the application's name, and it grows too long",
    name_length,
)
.for_kinds(|kind| objects(kind).flat_map(of_name_alone).next().is_some());

pub(super) const OBJECT_NAME: BuiltinRule = BuiltinRule::error(
    "value.object-name",
    "A value becomes part of an object's name, and makes it invalid, such as a user `App_1`",
    object_name,
)
.for_kinds(|kind| objects(kind).any(is_named_by_fields));

pub(super) const DUPLICATE: BuiltinRule = BuiltinRule::error(
    "value.duplicate",
    "Two entries make objects of one name, such as the topics `a_b` and `a-b`",
    duplicate,
)
.for_kinds(|kind| {
    let may_repeat = |object: &RenderedObject| !object.unique.is_empty() || may_collide(object);
    objects(kind).any(may_repeat)
});

/// Most names may have 253 characters. These have less, since they go into labels or host names:
/// a HelmRelease's through Flux, and a CronJob's and a StatefulSet's with 11 characters added.
fn longest_name(object: &RenderedObject) -> usize {
    match object.object.as_str() {
        "CronJob" | "StatefulSet" => LABEL_LENGTH - 11,
        "HelmRelease" | "Job" | "Namespace" | "Service" => LABEL_LENGTH,
        _ => 253,
    }
}

fn is_named_by_fields(object: &RenderedObject) -> bool {
    object.names.iter().any(Template::reads_fields)
}

/// One name made of one map's keys as they stand cannot repeat.
fn may_collide(object: &RenderedObject) -> bool {
    let several = object.names.iter().filter(|name| name.reads_fields());
    several.count() > 1 || object.names.iter().any(Template::may_repeat)
}

/// The names and labels that read no field, each with its limit.
fn of_name_alone(object: &RenderedObject) -> impl Iterator<Item = (&Template, usize)> {
    let names = object.names.iter().map(|name| (name, longest_name(object)));
    let labels = object.labels.iter().map(|label| (label, LABEL_LENGTH));
    names.chain(labels).filter(|(each, _)| !each.reads_fields())
}

fn name_length(cx: &Context<'_>) {
    let mut excesses = Vec::new();
    for object in objects(cx.definition()) {
        for (template, limit) in of_name_alone(object) {
            expand(cx, object, template, &mut |text| {
                if text.text.len() > limit {
                    excesses.push((text.text.len() - limit, object, template));
                }
            });
        }
    }
    // The tightest limit first, so that one rename is enough.
    excesses.sort_by_key(|(excess, ..)| usize::MAX - excess);
    for (excess, object, template) in excesses {
        expand(cx, object, template, &mut |text| {
            // An update cannot rename, so it is only at fault for an object that it adds.
            if cx.old().is_none_or(|old| !text.is_rendered_by(old)) {
                text.report(format!(
                    "shorten the name to {} characters; the chart makes a longer one of it for its {}, \
                     which Kubernetes refuses",
                    cx.name().len().saturating_sub(excess),
                    object.object
                ));
            }
        });
    }
}

fn object_name(cx: &Context<'_>) {
    for object in objects(cx.definition()).filter(|each| is_named_by_fields(each)) {
        let limit = longest_name(object);
        // These also name hosts.
        let takes_dots = !matches!(&*object.object, "Namespace" | "Service" | "StatefulSet");
        let is_name = |name: &str| {
            name.len() <= limit && is_dns_name(name) && (takes_dots || !name.contains('.'))
        };
        expand_written(cx, object, &object.names, &mut |text| {
            check_form(text, true, &is_name, &|| {
                let inner = if takes_dots {
                    "hyphens and dots"
                } else {
                    "hyphens"
                };
                let advice = match text.text.len().saturating_sub(limit) {
                    0 => format!("use only lower-case letters, digits and inner {inner}"),
                    excess => format!("shorten it by {excess}"),
                };
                format!(
                    "this goes into the name of the chart's {}; {advice}",
                    object.object
                )
            });
        });
    }
}

fn duplicate(cx: &Context<'_>) {
    for object in objects(cx.definition()) {
        let names = if may_collide(object) {
            &object.names[..]
        } else {
            &[]
        };
        for templates in [names, &object.unique] {
            let mut seen = HashSet::new();
            expand_written(cx, object, templates, &mut |text| {
                if text.is_known() && !seen.insert(text.text.clone()) {
                    text.report(format!(
                        "the chart gives this entry's {} the same name as an earlier entry's; \
                         rename or remove one",
                        object.object
                    ));
                }
            });
        }
    }
}
