use crate::engine::patches::since_1_6;
use crate::engine::{
    BuiltinRule, Context, KindRules, Node, RuleSet, interpolation::is_retyped, syntax::is_label,
};

pub(super) const KIND: KindRules = KindRules::new("OpenBAO", &[RuleSet::new(RULES)]);

const RULES: &[BuiltinRule] = &[
    INNER_SIZE_UNIT,
    SEAL_FIELDS.on(since_1_6(5)),
    SEAL_CHANGE.on(since_1_6(5)),
];

const INNER_SIZE_UNIT: BuiltinRule = BuiltinRule::error(
    "openbao.inner-size-unit",
    "`size` or `storageClass` reads as a number, where the inner chart wants a string",
    inner_size_unit,
);

fn inner_size_unit(cx: &Context<'_>) {
    cx.for_each("size", |size| {
        size.report_if(
            size.as_f64().is_some() || is_retyped(size.as_str()),
            "write the size with a unit, such as 10Gi",
        );
    });
    let is_text = |class: &str| !is_retyped(class) && !class.starts_with(['[', '{']);
    cx.check_strings(
        "storageClass",
        is_text,
        "YAML does not read this name as a string; use another class",
    );
}

const SEAL_FIELDS: BuiltinRule = BuiltinRule::error(
    "openbao.seal-fields",
    "A static seal lacks its Secret or key id, or one is malformed",
    seal_fields,
)
.when_written("seal");

fn seal_fields(cx: &Context<'_>) {
    if !is_static(cx.spec) {
        return;
    }
    cx.require(&["seal.secretName", "seal.keyId"], "for a static seal");
    if cx.is_truthy_at("seal.previousSecretName") {
        cx.require(&["seal.previousKeyId"], "beside `previousSecretName`");
    }
    for secret in ["seal.secretName", "seal.previousSecretName"] {
        let advice = "use at most 52 lower-case letters, digits and inner hyphens";
        cx.check_nonempty_strings(secret, |name| is_label(name) && name.len() <= 52, advice);
    }
    for id in ["seal.keyId", "seal.previousKeyId"] {
        let advice = "use lower-case letters, digits and inner `-`, `.` and `_`";
        cx.check_nonempty_strings(id, |id| is_label(&id.replace(['.', '_'], "-")), advice);
    }
}

const SEAL_CHANGE: BuiltinRule = BuiltinRule::error(
    "openbao.seal-change",
    "An update leaves a static seal, or takes one up without `allowMigration`",
    seal_change,
);

fn seal_change(cx: &Context<'_>) {
    let advice = match (cx.old().map(is_static), is_static(cx.spec)) {
        (Some(true), false) => "a static seal cannot go back to shamir; keep it",
        (Some(false), true) if !cx.is_truthy_at("seal.allowMigration") => {
            "set `seal.allowMigration: true` to change the seal"
        }
        _ => return,
    };
    cx.field("seal.type").report(advice);
}

fn is_static(spec: Node<'_>) -> bool {
    spec.field("seal.type").as_str() == "static"
}
