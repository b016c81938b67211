use cozystack_schema::Release;

use crate::engine::{BuiltinRule, Context, KindRules, RuleSet};

pub(super) const KIND: KindRules = KindRules::new("ClickHouse", &[RuleSet::new(RULES)]);

const RULES: &[BuiltinRule] = &[
    BACKUP_S3_FIELDS,
    BACKUP_CRON_FIELDS,
    BACKUP_PATH_OVERRIDE,
    BACKUP_PLACEHOLDER,
    BACKUP_USER,
    STORAGE_CLASS.before(Release::V1_7),
];

const BACKUP_S3_FIELDS: BuiltinRule = BuiltinRule::error(
    "clickhouse.backup-s3-fields",
    "Backups have no credentials Secret, and an S3 field is empty",
    backup_s3_fields,
)
.when_written("backup");

fn backup_s3_fields(cx: &Context<'_>) {
    if has_own_bucket(cx) && has_no_secret(cx) {
        let fields = [
            "backup.s3Bucket",
            "backup.s3Region",
            "backup.s3AccessKey",
            "backup.s3SecretKey",
        ];
        cx.require(
            &fields,
            "for backups with neither a credentials Secret nor the system bucket",
        );
    }
}

const BACKUP_CRON_FIELDS: BuiltinRule = BuiltinRule::error(
    "clickhouse.backup-cron-fields",
    "Backups have a schedule, and a field that its job needs is empty",
    backup_cron_fields,
)
.when_written("backup");

fn backup_cron_fields(cx: &Context<'_>) {
    if is_scheduled(cx) {
        cx.require(
            &["backup.s3Bucket", "backup.cleanupStrategy"],
            "for scheduled backups",
        );
        cx.require(&JOB_SECRETS, "for scheduled backups");
    }
}

const BACKUP_PATH_OVERRIDE: BuiltinRule = BuiltinRule::error(
    "clickhouse.backup-path-override",
    "`s3PathOverride` is set with the system bucket",
    backup_path_override,
)
.when_written("backup");

fn backup_path_override(cx: &Context<'_>) {
    let uses_system =
        cx.is_truthy_at("backup.enabled") && cx.is_truthy_at("backup.useSystemBucket");
    let advice = "the system bucket decides the path; remove this";
    cx.report_at(
        "backup.s3PathOverride",
        uses_system && cx.is_truthy_at("backup.s3PathOverride"),
        advice,
    );
}

const BACKUP_PLACEHOLDER: BuiltinRule = BuiltinRule::warning(
    "clickhouse.backup-placeholder",
    "Backups are on with the chart's example bucket or keys",
    backup_placeholder,
)
.when_written("backup");

fn backup_placeholder(cx: &Context<'_>) {
    if is_scheduled(cx) || has_own_bucket(cx) && has_no_secret(cx) {
        cx.report_placeholders(&[
            "backup.s3Bucket",
            "backup.s3AccessKey",
            "backup.s3SecretKey",
        ]);
    }
    if is_scheduled(cx) {
        cx.report_placeholders(&["backup.resticPassword"]);
    }
}

const BACKUP_USER: BuiltinRule = BuiltinRule::warning(
    "clickhouse.backup-user",
    "A user is named `backup`, like the chart's own",
    backup_user,
)
.when_written("users");

fn backup_user(cx: &Context<'_>) {
    let advice = "the chart's own user replaces this one, and its password; use another name";
    cx.report_at("users.backup", cx.field("users.backup").exists(), advice);
}

const STORAGE_CLASS: BuiltinRule = BuiltinRule::warning(
    "clickhouse.storage-class",
    "`storageClass` is set, and the chart ignores it",
    storage_class,
)
.when_written("storageClass");

fn storage_class(cx: &Context<'_>) {
    cx.report_ignored(
        &["storageClass"],
        "on this release; the default class is used",
    );
}

const JOB_SECRETS: [&str; 3] = [
    "backup.s3AccessKey",
    "backup.s3SecretKey",
    "backup.resticPassword",
];

fn has_own_bucket(cx: &Context<'_>) -> bool {
    cx.is_truthy_at("backup.enabled") && !cx.is_truthy_at("backup.useSystemBucket")
}

fn is_scheduled(cx: &Context<'_>) -> bool {
    has_own_bucket(cx) && cx.is_truthy_at("backup.schedule")
}

/// The chart compares the name with the empty string, so a name that null removed counts as given.
fn has_no_secret(cx: &Context<'_>) -> bool {
    cx.field("backup.s3CredentialsSecret.name")
        .value()
        .is_some_and(|name| name == "")
}
