use crate::engine::patches::since_1_6;
use crate::engine::{
    BuiltinRule, Context, KindRules, RuleSet,
    interpolation::{
        YAML_UNSAFE,
        YamlPosition::{PlainEnd, PlainMiddle},
    },
};
use cozystack_schema::Release;

pub(super) const KIND: KindRules = KindRules::new("Bucket", &[RuleSet::new(RULES)]);

const RULES: &[BuiltinRule] = &[
    YAML_UNSAFE.checked_by(interpolated_values),
    STORAGE_POOL_EXISTS.on(since_1_6(6)).before(Release::V1_7),
];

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

const STORAGE_POOL_EXISTS: BuiltinRule = BuiltinRule::error(
    "bucket.storage-pool-exists",
    "`storagePool` is not among the given facts",
    storage_pool_exists,
)
.when_written("storagePool");

fn storage_pool_exists(cx: &Context<'_>) {
    cx.check_option("storagepool", cx.field("storagePool"));
}
