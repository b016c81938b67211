use crate::engine::{BuiltinRule, Context, KindRules, RuleSet};

pub(super) const KIND: KindRules = KindRules::new("VPN", &[RuleSet::new(RULES)]);

const RULES: &[BuiltinRule] = &[ALWAYS_EXTERNAL, PASSWORD_JSON];

const ALWAYS_EXTERNAL: BuiltinRule = BuiltinRule::warning(
    "vpn.always-external",
    "`external` is false, and the VPN still gets a load balancer",
    always_external,
);

fn always_external(cx: &Context<'_>) {
    let advice = "the VPN gets a load balancer even while this is false; set it to true, or give \
         `externalIPs`";
    cx.report_at(
        "external",
        !cx.is_truthy_at("external") && !cx.is_truthy_at("externalIPs"),
        advice,
    );
}

const PASSWORD_JSON: BuiltinRule = BuiltinRule::warning(
    "vpn.password-json",
    "A password holds a double quote or a backslash, and is pasted into JSON",
    password_json,
)
.when_written("users");

fn password_json(cx: &Context<'_>) {
    let advice = "the chart pastes this into JSON unescaped; use no double quote or backslash";
    cx.check_strings(
        "users.*.password",
        |password| !password.contains(['"', '\\']),
        advice,
    );
}
