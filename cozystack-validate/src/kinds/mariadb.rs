use cozystack_schema::Quantity;
use cozystack_schema::Release;

use crate::{
    common::roles::{self, ROLE_MEMBERS},
    engine::{BuiltinRule, Context, KindRules, RuleSet, syntax::is_dns_name},
};

pub(super) const KIND: KindRules = KindRules::new("MariaDB", &[RuleSet::new(RULES)]);

const RULES: &[BuiltinRule] = &[
    BACKUP_FIELDS,
    DATABASE_ROLES,
    NAME_FORMAT.since(Release::V1_7),
    NAME_COLLISION.since(Release::V1_7),
    BACKUP_PLACEHOLDER,
    roles::UNDECLARED,
    roles::REPEATED,
    ZERO_SIZE,
    DATABASE_NAME_LENGTH.before(Release::V1_7),
];

const BACKUP_FIELDS: BuiltinRule = BuiltinRule::error(
    "mariadb.backup-fields",
    "Backups are on, and a field that they need is empty",
    backup_fields,
)
.when_written("backup");

fn backup_fields(cx: &Context<'_>) {
    if cx.is_truthy_at("backup.enabled") {
        cx.require(
            &["backup.s3Bucket", "backup.cleanupStrategy"],
            "for backups",
        );
        cx.require(&BACKUP_SECRETS, "for backups");
    }
}

const DATABASE_ROLES: BuiltinRule = BuiltinRule::error(
    "mariadb.database-roles",
    "A database has no `roles`",
    database_roles,
);

fn database_roles(cx: &Context<'_>) {
    roles::require_roles(cx, "databases.*");
}

const NAME_FORMAT: BuiltinRule = BuiltinRule::error(
    "mariadb.name-format",
    "A user's or database's name is too long, or makes no object name",
    name_format,
);

fn name_format(cx: &Context<'_>) {
    let advice = "use lower-case letters, digits and inner `_`, `-` and `.`: at most 80 for a user, 64 \
         for a database";
    cx.check_keys(
        "users.*",
        |name| name.len() <= 80 && makes_object_name(name),
        advice,
    );
    cx.check_keys(
        "databases.*",
        |name| name.len() <= 64 && makes_object_name(name),
        advice,
    );
    for members in ROLE_MEMBERS {
        cx.for_each("databases.*", |database| {
            database.check_strings(members, makes_object_name, advice)
        });
    }
}

const NAME_COLLISION: BuiltinRule = BuiltinRule::error(
    "mariadb.name-collision",
    "Two new users or databases differ only in `_` and `-`",
    name_collision,
);

fn name_collision(cx: &Context<'_>) {
    for entries in ["users.*", "databases.*"]
        .into_iter()
        .filter(|_| cx.is_create())
    {
        let advice = "another name differs from this only in `_` and `-`; rename one";
        cx.check_unique(&[entries], |entry| entry.name().replace('_', "-"), advice);
    }
}

const BACKUP_PLACEHOLDER: BuiltinRule = BuiltinRule::warning(
    "mariadb.backup-placeholder",
    "Backups are on with the chart's example bucket or keys",
    backup_placeholder,
)
.when_written("backup");

fn backup_placeholder(cx: &Context<'_>) {
    if cx.is_truthy_at("backup.enabled") {
        cx.report_placeholders(&["backup.s3Bucket"]);
        cx.report_placeholders(&BACKUP_SECRETS);
    }
}

const BACKUP_SECRETS: [&str; 3] = [
    "backup.s3AccessKey",
    "backup.s3SecretKey",
    "backup.resticPassword",
];

fn makes_object_name(name: &str) -> bool {
    is_dns_name(&name.replace('_', "-"))
}

const ZERO_SIZE: BuiltinRule = BuiltinRule::error(
    "mariadb.zero-size",
    "`size` is 0, which the operator refuses",
    zero_size,
)
.when_written("size");

fn zero_size(cx: &Context<'_>) {
    let is_zero = cx
        .field("size")
        .value()
        .and_then(Quantity::from_json)
        .is_some_and(|size| size.is_zero());
    cx.report_at(
        "size",
        is_zero,
        "the operator refuses a volume of no size; write one, such as 10Gi",
    );
}

const DATABASE_NAME_LENGTH: BuiltinRule = BuiltinRule::warning(
    "mariadb.database-name-length",
    "A database's name is over 64 characters",
    database_name_length,
)
.when_written("databases");

fn database_name_length(cx: &Context<'_>) {
    cx.check_keys(
        "databases.*",
        |name| name.chars().count() <= 64,
        "MariaDB never creates this database; shorten its name to 64 characters",
    );
}
