use crate::engine::{
    BuiltinRule, Context, KindRules, RuleSet,
    interpolation::{
        YAML_UNSAFE,
        YamlPosition::{PlainEnd, PlainMiddle},
    },
};

pub(super) const KIND: KindRules = KindRules::new("Bucket", &[RuleSet::new(RULES)]);

const RULES: &[BuiltinRule] = &[YAML_UNSAFE.checked_by(interpolated_values)];

fn interpolated_values(cx: &Context<'_>) {
    cx.for_each("storagePool", |pool| {
        // `-lock` follows it in the bucket's class, and `-readonly` in a reader's.
        let is_followed = cx.is_truthy_at("locking")
            && cx
                .field("users")
                .entries()
                .all(|(_, user)| user.is_truthy_at("readonly"));
        pool.interpolate(if is_followed { PlainMiddle } else { PlainEnd }, &[""]);
    });
}
