use crate::rules::prelude::*;

#[rustfmt::skip]
pub(super) const RULES: &[Builtin] = &[
    error("clickhouse.backup-s3-fields", "Backups have no credentials Secret, and an S3 field is empty", |app| {
        if has_own_bucket(app) && has_no_secret(app) {
            let fields = ["backup.s3Bucket", "backup.s3Region", "backup.s3AccessKey", "backup.s3SecretKey"];
            app.require(&fields, "for backups with neither a credentials Secret nor the system bucket");
        }
    }).given("backup"),
    error("clickhouse.backup-cron-fields", "Backups have a schedule, and a field that its job needs is empty", |app| {
        if is_scheduled(app) {
            app.require(&["backup.s3Bucket", "backup.cleanupStrategy"], "for scheduled backups");
            app.require(&JOB_SECRETS, "for scheduled backups");
        }
    }).given("backup"),
    error("clickhouse.backup-path-override", "`s3PathOverride` is set with the system bucket", |app| {
        let uses_system = app.has("backup.enabled") && app.has("backup.useSystemBucket");
        let advice = "the system bucket decides the path; remove this";
        app.report_at("backup.s3PathOverride", uses_system && app.has("backup.s3PathOverride"), advice);
    }).given("backup"),
    flat(|app| app.flat(&["resources"])),
    needed(|app| {
        app.needs(&["resourcesPreset", "users", "backup", "clickhouseKeeper"]);
        if app.has("clickhouseKeeper.enabled") {
            app.needs(&["clickhouseKeeper.resourcesPreset"]);
        }
        if has_own_bucket(app) {
            app.needs(&["backup.s3CredentialsSecret"]);
        }
    }),
    pasted(|app| {
        app.paste_keys(&[KeyStart], "users.*");
        if is_scheduled(app) {
            app.paste(Plain, &JOB_SECRETS);
            app.paste(Plain, &["backup.s3Region"]);
            app.paste(Quoted, &["backup.schedule"]);
        }
    }),
    warning("clickhouse.backup-placeholder", "Backups are on with the chart's example bucket or keys", |app| {
        if is_scheduled(app) || has_own_bucket(app) && has_no_secret(app) {
            app.placeholders(&["backup.s3Bucket", "backup.s3AccessKey", "backup.s3SecretKey"]);
        }
        if is_scheduled(app) {
            app.placeholders(&["backup.resticPassword"]);
        }
    }).given("backup"),
    warning("clickhouse.backup-user", "A user is named `backup`, like the chart's own", |app| {
        let advice = "the chart's own user replaces this one, and its password; use another name";
        app.report_at("users.backup", app.at("users.backup").exists(), advice);
    }).given("users"),
    warning("clickhouse.storage-class", "`storageClass` is set, and the chart ignores it", |app| {
        app.ignores(&["storageClass"], "on this release; the default class is used");
    }).given("storageClass").on(ONLY_1_6),
];

const JOB_SECRETS: [&str; 3] = [
    "backup.s3AccessKey",
    "backup.s3SecretKey",
    "backup.resticPassword",
];

fn has_own_bucket(app: &App<'_>) -> bool {
    app.has("backup.enabled") && !app.has("backup.useSystemBucket")
}

fn is_scheduled(app: &App<'_>) -> bool {
    has_own_bucket(app) && app.has("backup.schedule")
}

/// The chart compares the name with the empty string, so a name that null removed counts as given.
fn has_no_secret(app: &App<'_>) -> bool {
    app.at("backup.s3CredentialsSecret.name")
        .value()
        .is_some_and(|name| name == "")
}
