//! All kinds share one set of Helm release names in a namespace.

use cozystack_models::{Application, DynamicApp};

use crate::engine::{BuiltinRule, Context};

pub(crate) const RULES: &[BuiltinRule] = &[DUPLICATE, RELEASE_NAME, NESTED_RELEASE_NAME];

const DUPLICATE: BuiltinRule = BuiltinRule::error(
    "set.duplicate",
    "An earlier object has the same kind, namespace and name",
    duplicate,
);

fn duplicate(cx: &Context<'_>) {
    if cx
        .neighbours()
        .is_some_and(|(this, all)| !all.is_current(this))
    {
        let advice = "an earlier object has this kind, namespace and name; remove or rename one";
        cx.metadata("name").report(advice);
    }
}

const RELEASE_NAME: BuiltinRule = BuiltinRule::error(
    "set.release-name",
    "An object of another kind has the same Helm release name",
    shared_release_name,
);

fn shared_release_name(cx: &Context<'_>) {
    let Some((this, all)) = cx.neighbours() else {
        return;
    };
    let release = cx.definition().release_name(cx.name());
    if let Some(other) = all
        .release_holder(this, release)
        .filter(|other| other.kind != this.kind)
    {
        let (kind, name) = (other.kind(), other.name());
        cx.metadata("name").report(format!(
            "{kind} {name} has the same Helm release name; rename one"
        ));
    }
}

const NESTED_RELEASE_NAME: BuiltinRule = BuiltinRule::warning(
    "set.nested-release-name",
    "The release name is one that another object installs, such as `x-system`",
    nested_release,
);

fn nested_release(cx: &Context<'_>) {
    let Some((this, all)) = cx.neighbours() else {
        return;
    };
    for (at, _) in this
        .name()
        .match_indices('-')
        .take_while(|(at, _)| *at <= LONGEST_STEM)
    {
        let (stem, ending) = this.name().split_at(at);
        let installs_it = |owner: &&DynamicApp| {
            let definition = all.catalog.get(owner.kind());
            definition.is_some_and(|kind| {
                kind.facts()
                    .child_releases
                    .iter()
                    .any(|each| each == ending)
            })
        };
        let holder = all.release_holder(this, cx.definition().release_name(stem));
        if let Some(owner) = holder.filter(installs_it) {
            let (kind, name) = (owner.kind(), owner.name());
            let advice = format!(
                "{kind} {name} installs a Helm release of this name for itself; rename this one"
            );
            cx.metadata("name").report(advice);
        }
    }
}

/// Helm takes no longer name, so a huge one costs no more than this.
const LONGEST_STEM: usize = 53;
