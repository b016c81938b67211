use crate::engine::patches::before_1_6;
use crate::engine::{BuiltinRule, Context, KindRules, RuleSet};

pub(super) const KIND: KindRules = KindRules::new("NATS", &[RuleSet::new(RULES)]);

const RULES: &[BuiltinRule] = &[
    INNER_RESOLVER_VOLUME,
    ACCOUNTS_WITH_USERS.on(before_1_6(4)),
    JETSTREAM_WITH_USERS.on(before_1_6(5)),
];

const INNER_RESOLVER_VOLUME: BuiltinRule = BuiltinRule::error(
    "nats.inner-resolver-volume",
    "`config.resolver.pvc` is not an object",
    inner_resolver_volume,
)
.when_written("config");

fn inner_resolver_volume(cx: &Context<'_>) {
    let volume = cx.field("config.resolver.pvc");
    let is_other = volume.is_truthy() && !volume.value().is_some_and(|volume| volume.is_object());
    volume.report_if(is_other, "write an object here, such as `size: 1Gi`");
}

const ACCOUNTS_WITH_USERS: BuiltinRule = BuiltinRule::warning(
    "nats.accounts-with-users",
    "`config.merge.accounts` is set beside `users`",
    accounts_with_users,
)
.when_written("config");

fn accounts_with_users(cx: &Context<'_>) {
    let has_both = cx.field("config.merge.accounts").exists() && cx.is_truthy_at("users");
    let advice = "`users` writes the key `accounts` too, and one replaces the other; keep one";
    cx.report_at("config.merge.accounts", has_both, advice);
}

const JETSTREAM_WITH_USERS: BuiltinRule = BuiltinRule::warning(
    "nats.jetstream-with-users",
    "JetStream is on beside `users`, whose account does not get it",
    jetstream_with_users,
)
.when_written("users");

fn jetstream_with_users(cx: &Context<'_>) {
    cx.report_at(
        "users",
        cx.is_truthy_at("users") && cx.is_truthy_at("jetstream.enabled"),
        "these users' account cannot use JetStream; turn it off, or upgrade to v1.6.5",
    );
}
