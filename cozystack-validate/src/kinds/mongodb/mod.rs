mod layout;

use std::collections::HashSet;

use cozystack_schema::Release;

use crate::{
    common::{
        roles::{self, ROLE_MEMBERS},
        values::is_standard_cron,
    },
    engine::{
        BuiltinRule, Context, KindRules, Node, RuleSet,
        interpolation::{
            YAML_UNSAFE,
            YamlPosition::{Plain, PlainEnd, PlainStart},
        },
        syntax::is_digits,
    },
};

pub(super) const KIND: KindRules = KindRules::new("MongoDB", &[RuleSet::new(RULES)]);

const RULES: &[BuiltinRule] = &[
    BACKUP_CREDENTIALS,
    BOOTSTRAP_BACKUP_NAME,
    BOOTSTRAP_LOCATION,
    USER_ROLE,
    DATABASE_ROLES,
    SYSTEM_BUCKET_NEEDS_BACKUP.since(Release::V1_7),
    YAML_UNSAFE.checked_by(interpolated_values),
    layout::SHARDING_IGNORED,
    layout::NO_SHARDS,
    RETENTION,
    layout::UNSAFE_REPLICAS,
    DATABASES_WITHOUT_USERS,
    roles::UNDECLARED,
    layout::REPLICA_SET_SIZE,
    layout::NAME_LENGTH,
    layout::SHARD_NAME,
    layout::NO_ROUTER,
    SYSTEM_USER,
    SCHEDULE,
];

const BACKUP_CREDENTIALS: BuiltinRule = BuiltinRule::error(
    "mongodb.backup-credentials",
    "Backups or a restore are on, and an S3 key is empty",
    backup_credentials,
);

fn backup_credentials(cx: &Context<'_>) {
    if has_own_backups(cx) || restores_from_own_bucket(cx) {
        cx.require(
            &["backup.s3AccessKey", "backup.s3SecretKey"],
            "for backups and restores",
        );
    }
}

const BOOTSTRAP_BACKUP_NAME: BuiltinRule = BuiltinRule::error(
    "mongodb.bootstrap-backup-name",
    "A restore names no backup",
    bootstrap_backup_name,
)
.when_written("bootstrap");

fn bootstrap_backup_name(cx: &Context<'_>) {
    if cx.is_truthy_at("bootstrap.enabled") {
        cx.require(&["bootstrap.backupName"], "for a restore");
    }
}

const BOOTSTRAP_LOCATION: BuiltinRule = BuiltinRule::error(
    "mongodb.bootstrap-location",
    "A restore has no `destinationPath` or `endpointURL`",
    bootstrap_location,
)
.when_written("bootstrap");

fn bootstrap_location(cx: &Context<'_>) {
    if restores_from_own_bucket(cx) {
        cx.require(
            &["backup.destinationPath", "backup.endpointURL"],
            "for a restore",
        );
    }
}

const USER_ROLE: BuiltinRule = BuiltinRule::error(
    "mongodb.user-role",
    "A user has no role in any database",
    user_role,
)
.when_written("users");

fn user_role(cx: &Context<'_>) {
    let mut members = HashSet::new();
    for (_, database) in cx.field("databases").entries() {
        let lists = ["roles.admin", "roles.readonly"].map(|list| database.field(list).items());
        members.extend(lists.into_iter().flatten().map(Node::as_str));
    }
    let advice = "list this user under a database's `roles.admin` or `roles.readonly`";
    cx.check_keys("users.*", |user| members.contains(user), advice);
}

const DATABASE_ROLES: BuiltinRule = BuiltinRule::error(
    "mongodb.database-roles",
    "There are users, and a database has no `roles`",
    database_roles,
)
.when_written("databases");

fn database_roles(cx: &Context<'_>) {
    if cx.is_truthy_at("users") {
        roles::require_roles(cx, "databases.*");
    }
}

const SYSTEM_BUCKET_NEEDS_BACKUP: BuiltinRule = BuiltinRule::error(
    "mongodb.system-bucket-needs-backup",
    "`useSystemBucket` is on, and backups are off",
    system_bucket_needs_backup,
)
.when_written("backup");

fn system_bucket_needs_backup(cx: &Context<'_>) {
    let is_alone = uses_system_bucket(cx) && !cx.is_truthy_at("backup.enabled");
    cx.report_at(
        "backup.useSystemBucket",
        is_alone,
        "set `backup.enabled: true` too, or turn this off",
    );
}

const RETENTION: BuiltinRule = BuiltinRule::warning(
    "mongodb.retention",
    "`backup.retentionPolicy` is not in days, and keeps no backup",
    retention,
)
.when_written("backup");

fn retention(cx: &Context<'_>) {
    if has_own_backups(cx) {
        let is_read = |policy: &str| is_digits(policy.strip_suffix('d').unwrap_or(policy));
        let advice = "the chart reads this as 0; write a number and `d`, which counts backups";
        cx.check_strings("backup.retentionPolicy", is_read, advice);
    }
}

const DATABASES_WITHOUT_USERS: BuiltinRule = BuiltinRule::warning(
    "mongodb.databases-without-users",
    "There are databases and no users",
    databases_without_users,
)
.when_written("databases");

fn databases_without_users(cx: &Context<'_>) {
    if !cx.is_truthy_at("users") {
        cx.report_ignored(&["databases"], "without `users`: it only hands out roles");
    }
}

/// On 1.6 the key is not the chart's, and changes nothing.
fn uses_system_bucket(cx: &Context<'_>) -> bool {
    cx.release() >= Release::V1_7 && cx.is_truthy_at("backup.useSystemBucket")
}

fn has_own_backups(cx: &Context<'_>) -> bool {
    cx.is_truthy_at("backup.enabled") && !uses_system_bucket(cx)
}

fn restores_from_own_bucket(cx: &Context<'_>) -> bool {
    cx.is_truthy_at("bootstrap.enabled") && !uses_system_bucket(cx)
}

fn interpolated_values(cx: &Context<'_>) {
    cx.for_each("databases.*", |database| {
        let mut is_granted = false;
        database.for_each_of(ROLE_MEMBERS, |member| {
            is_granted |= cx.field("users").key(member.as_str()).exists();
        });
        if is_granted {
            database.interpolate_keys(&[Plain], "");
        }
    });
    if has_own_backups(cx) {
        let field = cx.field("backup.destinationPath");
        let path = field
            .as_str()
            .strip_prefix("s3://")
            .unwrap_or(field.as_str());
        path.splitn(2, '/')
            .for_each(|part| field.interpolate_text(&[Plain], part));
    }
    if restores_from_own_bucket(cx) {
        cx.interpolate(PlainStart, &["backup.destinationPath"]);
        cx.interpolate(PlainEnd, &["bootstrap.backupName"]);
    }
    if has_own_backups(cx) || restores_from_own_bucket(cx) {
        cx.interpolate(Plain, &["backup.endpointURL"]);
    }
}

const SYSTEM_USER: BuiltinRule = BuiltinRule::warning(
    "mongodb.system-user",
    "A user has the name of one of the operator's own",
    system_user,
)
.when_written("users");

fn system_user(cx: &Context<'_>) {
    let is_free = |name: &str| {
        !matches!(
            name,
            "backup" | "clusterAdmin" | "clusterMonitor" | "databaseAdmin" | "userAdmin"
        )
    };
    cx.check_keys(
        "users.*",
        is_free,
        "the operator has a user of this name, and does not create this one; use another",
    );
}

const SCHEDULE: BuiltinRule = BuiltinRule::warning(
    "mongodb.schedule",
    "`backup.schedule` is no cron line of five fields",
    schedule,
)
.when_written("backup");

fn schedule(cx: &Context<'_>) {
    if has_own_backups(cx) {
        cx.check_nonempty_strings(
            "backup.schedule",
            is_standard_cron,
            "the operator cannot read this, and takes no backup; write five fields, such as `0 2 \
             * * *`",
        );
    }
}
