use crate::engine::{BuiltinRule, Context, KindRules, RuleSet};

pub(super) const KIND: KindRules = KindRules::new("Etcd", &[RuleSet::new(RULES)]);

const RULES: &[BuiltinRule] = &[NAME, SIZE_STRING, SIZE_UNIT];

const NAME: BuiltinRule = BuiltinRule::error("etcd.name", "The name is not `etcd`", check_name);

fn check_name(cx: &Context<'_>) {
    cx.require_name("etcd");
}

const SIZE_STRING: BuiltinRule =
    BuiltinRule::error("etcd.size-string", "`size` is a number", size_string).when_written("size");

fn size_string(cx: &Context<'_>) {
    cx.report_at(
        "size",
        cx.field("size").as_f64().is_some(),
        "write the size with a unit, such as 4Gi",
    );
}

const SIZE_UNIT: BuiltinRule = BuiltinRule::warning(
    "etcd.size-unit",
    "`size` is not in Ki, Mi or Gi, which makes the backend's quota 0",
    size_unit,
)
.when_written("size");

fn size_unit(cx: &Context<'_>) {
    let is_read = |size: &str| ["Ki", "Mi", "Gi"].iter().any(|unit| size.ends_with(unit));
    cx.check_strings(
        "size",
        is_read,
        "write the size in Mi or Gi; with any other unit etcd's quota comes to 0",
    );
}
