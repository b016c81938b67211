use crate::engine::patches::{before_1_6, since_1_6};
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
    KEEPER_NAME.on(before_1_6(3)),
    SERVER_NAME,
    REPLICAS_WITHOUT_KEEPER,
    SYSTEM_BUCKET_BROKEN.on(before_1_6(3)),
    CLEANUP_IGNORED.on(before_1_6(6)),
    KEEPER_NAME_UNCONFIRMED.on(since_1_6(3).and(before_1_6(4))),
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

const KEEPER_NAME: BuiltinRule = BuiltinRule::error(
    "clickhouse.keeper-name",
    "Keeper is on, and the name is over 15 characters",
    keeper_name,
);

fn keeper_name(cx: &Context<'_>) {
    if cx.is_truthy_at("clickhouseKeeper.enabled") {
        let host = host_name_length(None, cx.field("clickhouseKeeper.replicas").as_f64());
        let room = room_for_name(cx, "-keeper-deploy-confd-cluster1-".len() + host);
        if cx.name().len() > room {
            cx.metadata("name").report(format!(
                "Keeper never starts, since a volume's name would pass 63 characters; shorten \
                 the name to {room}"
            ));
        }
    }
}

const SERVER_NAME: BuiltinRule = BuiltinRule::warning(
    "clickhouse.server-name",
    "The name is over 20 characters, which the operator cannot fit into the name of a volume",
    server_name,
);

fn server_name(cx: &Context<'_>) {
    let host = host_name_length(cx.field("shards").as_f64(), cx.field("replicas").as_f64());
    let room = room_for_name(cx, "-deploy-confd-clickhouse-".len() + host);
    if cx.name().len() > room {
        cx.metadata("name").report(format!(
            "no server starts, since a volume's name would pass 63 characters; shorten the name \
             to {room}"
        ));
    }
}

const REPLICAS_WITHOUT_KEEPER: BuiltinRule = BuiltinRule::warning(
    "clickhouse.replicas-without-keeper",
    "There are several replicas, and Keeper is off",
    replicas_without_keeper,
)
.when_written("clickhouseKeeper");

fn replicas_without_keeper(cx: &Context<'_>) {
    let are_several = cx
        .field("replicas")
        .as_f64()
        .is_some_and(|count| count > 1.0);
    cx.report_at(
        "clickhouseKeeper.enabled",
        are_several && !cx.is_truthy_at("clickhouseKeeper.enabled"),
        "without Keeper the replicas share no data; turn it on, or set `replicas: 1`",
    );
}

const SYSTEM_BUCKET_BROKEN: BuiltinRule = BuiltinRule::warning(
    "clickhouse.system-bucket",
    "Backups go to the system bucket, which does not work yet",
    system_bucket_broken,
)
.when_written("backup");

fn system_bucket_broken(cx: &Context<'_>) {
    let is_used = cx.is_truthy_at("backup.enabled") && cx.is_truthy_at("backup.useSystemBucket");
    cx.report_at(
        "backup.useSystemBucket",
        is_used,
        "backups to the system bucket fail; use a bucket of your own, or upgrade the platform",
    );
}

const CLEANUP_IGNORED: BuiltinRule = BuiltinRule::warning(
    "clickhouse.cleanup-ignored",
    "`backup.cleanupStrategy` is set, and prunes nothing yet",
    cleanup_ignored,
)
.when_written("backup");

fn cleanup_ignored(cx: &Context<'_>) {
    if is_scheduled(cx) {
        cx.report_ignored(
            &["backup.cleanupStrategy"],
            "before v1.6.6, so old snapshots stay",
        );
    }
}

/// The fault was seen on v1.6.2. For v1.6.3 there is only the changelog's silence.
const KEEPER_NAME_UNCONFIRMED: BuiltinRule = BuiltinRule::warning(
    "clickhouse.keeper-name-unconfirmed",
    "Keeper is on and the name is over 15 characters, on a patch where that was not tried",
    keeper_name,
);

/// The operator names a volume `chi-` or `chk-`, the Helm release's name, and this much more.
fn room_for_name(cx: &Context<'_>, ending: usize) -> usize {
    63_usize.saturating_sub("chi-".len() + cx.definition().prefix().len() + ending)
}

/// The length of the last host's `<shard>-<replica>`, each counted from 0.
fn host_name_length(shards: Option<f64>, replicas: Option<f64>) -> usize {
    let digits = |count: Option<f64>| {
        (count.unwrap_or(1.0) as u32)
            .saturating_sub(1)
            .to_string()
            .len()
    };
    digits(shards) + 1 + digits(replicas)
}
