use crate::{
    common::whitelist,
    engine::{BuiltinRule, Context, KindRules, RuleSet},
};

pub(super) const KIND: KindRules = KindRules::new("BootBox", &[RuleSet::new(RULES)]);

const RULES: &[BuiltinRule] = &[
    NAME,
    NAMESPACE,
    WHITELIST_EMPTY,
    whitelist::OFF,
    whitelist::ENTRIES,
];

const NAME: BuiltinRule =
    BuiltinRule::error("bootbox.name", "The name is not `bootbox`", check_name);

fn check_name(cx: &Context<'_>) {
    cx.require_name("bootbox");
}

const NAMESPACE: BuiltinRule = BuiltinRule::error(
    "bootbox.namespace",
    "The namespace is not `tenant-root`",
    check_namespace,
);

fn check_namespace(cx: &Context<'_>) {
    let is_elsewhere = cx
        .namespace()
        .is_some_and(|namespace| namespace != "tenant-root");
    cx.metadata("namespace")
        .report_if(is_elsewhere, "a BootBox can only be in tenant-root");
}

const WHITELIST_EMPTY: BuiltinRule = BuiltinRule::warning(
    "bootbox.whitelist-empty",
    "The whitelist is on and empty, which lets nobody in",
    whitelist_empty,
);

fn whitelist_empty(cx: &Context<'_>) {
    let advice =
        "an empty whitelist lets nobody in; list the networks, or set `whitelistHTTP: false`";
    cx.report_at(
        "whitelist",
        cx.is_truthy_at("whitelistHTTP") && !cx.is_truthy_at("whitelist"),
        advice,
    );
}
