use cozystack_schema::Release;

use crate::{
    common::roles::{self, ROLE_MEMBERS},
    engine::{
        BuiltinRule, Context, KindRules, Node, RuleSet,
        interpolation::{
            YAML_UNSAFE,
            YamlPosition::{Plain, PlainEnd, Quoted},
        },
        syntax::is_made_of,
    },
};

pub(super) const KIND: KindRules = KindRules::new("RabbitMQ", &[RuleSet::new(RULES)]);

const RULES: &[BuiltinRule] = &[
    PLAINTEXT_CLOSED.since(Release::V1_7),
    YAML_UNSAFE.checked_by(interpolated_values),
    PLAINTEXT_CLOSED_EARLY.since(Release::V1_7),
    OBJECT_NAME,
    roles::UNDECLARED.checked_by(undeclared_users),
    roles::REPEATED.checked_by(repeated_users),
];

const PLAINTEXT_CLOSED: BuiltinRule = BuiltinRule::error(
    "rabbitmq.plaintext-closed",
    "`disableNonTLSListeners` is on beside `users` or `vhosts`",
    plaintext_closed,
)
.when_written("tls");

fn plaintext_closed(cx: &Context<'_>) {
    let switch = cx.field("tls.disableNonTLSListeners");
    switch.report_if(
        switch.is_truthy() && has_topology(cx.spec),
        "users and vhosts are managed over plaintext; remove them in an earlier update, or turn \
         this off",
    );
}

fn interpolated_values(cx: &Context<'_>) {
    cx.for_each("vhosts.*", |vhost| {
        let has_role = vhost.is_truthy_at("roles.admin") || vhost.is_truthy_at("roles.readonly");
        vhost.interpolate_keys(if has_role { &[Plain, Quoted] } else { &[Plain] }, "");
        vhost.interpolate(Quoted, ROLE_MEMBERS);
        // A member also ends its permission's name, with hyphens for its spaces.
        vhost.for_each_of(ROLE_MEMBERS, |member| {
            member.interpolate_text(
                &[PlainEnd],
                &member.as_str().replace(char::is_whitespace, "-"),
            )
        });
    });
}

const PLAINTEXT_CLOSED_EARLY: BuiltinRule = BuiltinRule::warning(
    "rabbitmq.plaintext-closed-early",
    "One update removes `users` or `vhosts` and turns `disableNonTLSListeners` on",
    plaintext_closed_early,
)
.when_written("tls");

fn plaintext_closed_early(cx: &Context<'_>) {
    let is_early =
        cx.is_truthy_at("tls.disableNonTLSListeners") && cx.old().is_some_and(has_topology);
    let advice = "users and vhosts are removed over plaintext; remove them first, and turn this on in a \
         later update";
    cx.report_at("tls.disableNonTLSListeners", is_early, advice);
}

const OBJECT_NAME: BuiltinRule = BuiltinRule::warning(
    "rabbitmq.object-name",
    "A vhost or user, such as `/`, makes no valid object name",
    object_name,
);

fn object_name(cx: &Context<'_>) {
    for entries in ["vhosts.*", "users.*"] {
        let advice = "this becomes part of an object's name; use letters, digits, `-`, `_` and `.`";
        cx.check_keys(entries, |name| is_made_of(name, "-_. "), advice);
    }
}

fn undeclared_users(cx: &Context<'_>) {
    roles::report_undeclared(cx, "vhosts.*");
}

fn repeated_users(cx: &Context<'_>) {
    roles::report_repeated(cx, "vhosts.*");
}

fn has_topology(spec: Node<'_>) -> bool {
    spec.is_truthy_at("users") || spec.is_truthy_at("vhosts")
}
