//! Backups, their schedule, and restores.

use crate::{
    common::values::is_standard_cron,
    engine::{
        BuiltinRule, Context, Node, interpolation::YamlPosition::Plain,
        patches::SINCE_1_6_6_AND_1_7_2,
    },
};

pub(super) const BOOTSTRAP_SYSTEM_BUCKET: BuiltinRule = BuiltinRule::error(
    "postgres.bootstrap-system-bucket",
    "A restore is on together with the system bucket",
    bootstrap_system_bucket,
)
.when_written("bootstrap");

fn bootstrap_system_bucket(cx: &Context<'_>) {
    let advice = "restore from the system bucket with a RestoreJob, not with `bootstrap`";
    cx.report_at(
        "backup.useSystemBucket",
        restores(cx) && cx.is_truthy_at("backup.useSystemBucket"),
        advice,
    );
}

pub(super) const BOOTSTRAP_CREDENTIALS: BuiltinRule = BuiltinRule::error(
    "postgres.bootstrap-credentials",
    "A restore has no S3 credentials",
    bootstrap_credentials,
)
.when_written("bootstrap");

fn bootstrap_credentials(cx: &Context<'_>) {
    let lacks_keys =
        restores(cx) && !cx.is_truthy_at("backup.useSystemBucket") && !has_credentials(cx);
    let advice =
        "a restore needs `s3CredentialsSecret.name`, or both `s3AccessKey` and `s3SecretKey`";
    cx.report_at("backup", lacks_keys, advice);
}

pub(super) const BACKUP_NOWHERE: BuiltinRule = BuiltinRule::warning(
    "postgres.backup-nowhere",
    "Backups are on, and have nowhere to go",
    backup_nowhere,
)
.when_written("backup");

fn backup_nowhere(cx: &Context<'_>) {
    if cx.is_truthy_at("backup.enabled") && !cx.is_truthy_at("backup.useSystemBucket") {
        let advice = "nothing is backed up; give S3 credentials and a `destinationPath`, or set \
             `useSystemBucket`";
        cx.report_at("backup.enabled", !archives(cx), advice);
    }
}

pub(super) const BACKUP_URL: BuiltinRule = BuiltinRule::warning(
    "postgres.backup-url",
    "`backup.destinationPath` or `backup.endpointURL` has no scheme",
    backup_url,
)
.when_written("backup");

fn backup_url(cx: &Context<'_>) {
    if restores(cx) || archives(cx) {
        cx.check_nonempty_strings(
            "backup.destinationPath",
            |path| path.starts_with("s3://"),
            "nothing can be stored or read there; begin with `s3://`",
        );
        cx.check_nonempty_strings(
            "backup.endpointURL",
            |url| url.contains("://"),
            "nothing can be stored or read there; begin with `https://`",
        );
    }
}

pub(super) const SCHEDULE: BuiltinRule = BuiltinRule::error(
    "postgres.schedule",
    "`backup.schedule` is no cron line that the operator reads",
    schedule,
)
.when_written("backup");

fn schedule(cx: &Context<'_>) {
    let Some((field, text)) = active_schedule(cx) else {
        return;
    };
    let advice = "write six fields with the seconds first, such as `0 0 3 * * *`";
    if text.split_whitespace().count() == 5 {
        if !is_schedule_with_seconds(&format!("{text} *")) {
            field.report_on(
                &SINCE_1_6_6_AND_1_7_2.complement(),
                format!(
                    "the operator reads the first field as seconds, and refuses this; {advice}"
                ),
            );
        }
        if !is_standard_cron(text) {
            field.report_on(
                &SINCE_1_6_6_AND_1_7_2,
                format!("the operator refuses this; {advice}"),
            );
        }
    } else if !is_schedule_with_seconds(text) {
        field.report(format!("the release fails on this; {advice}"));
    }
}

pub(super) const SCHEDULE_FIVE_FIELDS: BuiltinRule = BuiltinRule::warning(
    "postgres.schedule-five-fields",
    "`backup.schedule` has five fields, of which the first counts seconds",
    schedule_five_fields,
)
.when_written("backup");

fn schedule_five_fields(cx: &Context<'_>) {
    if let Some((field, text)) = active_schedule(cx) {
        field.report_if(
            text.split_whitespace().count() == 5,
            "the first field counts seconds, so a nightly schedule runs every hour; put `0` and \
             a space before it",
        );
    }
}

pub(super) const RESTORE: BuiltinRule = BuiltinRule::warning(
    "postgres.restore",
    "A restore has no `oldName`, lists no `databases`, or ends while a restored database may be \
     unlisted",
    restore,
);

fn restore(cx: &Context<'_>) {
    let advice = "list every restored database here: turning `bootstrap.enabled` off drops those that are \
         not listed";
    if restores(cx) {
        cx.require(&["bootstrap.oldName"], "to find the backup");
        cx.report_at("databases", !cx.is_truthy_at("databases"), advice);
    } else if cx
        .old()
        .is_some_and(|old| old.is_truthy_at("bootstrap.enabled"))
    {
        cx.field("databases").report(advice);
    }
}

pub(super) const RECOVERY_TIME: BuiltinRule = BuiltinRule::error(
    "postgres.recovery-time",
    "`bootstrap.recoveryTime` is no time that the operator reads",
    recovery_time,
)
.when_written("bootstrap");

fn recovery_time(cx: &Context<'_>) {
    if restores(cx) {
        cx.check_nonempty_strings(
            "bootstrap.recoveryTime",
            may_be_time,
            "the operator refuses this; write a time such as 2026-01-15T10:30:00Z",
        );
    }
}

pub(super) const NEW_SERVER_NAME: BuiltinRule = BuiltinRule::error(
    "postgres.new-server-name",
    "A restore's `newServerName` equals its `serverName`",
    new_server_name,
)
.when_written("bootstrap");

fn new_server_name(cx: &Context<'_>) {
    let new = cx.field("bootstrap.newServerName");
    let is_same = restores(cx)
        && new.is_truthy()
        && new.as_str() == cx.field("bootstrap.serverName").as_str();
    new.report_if(
        is_same,
        "use another name than `serverName`, whose archive is being read",
    );
}

pub(super) fn interpolated_values(cx: &Context<'_>) {
    if restores(cx) || archives(cx) {
        cx.interpolate(Plain, &["backup.destinationPath", "backup.endpointURL"]);
        cx.for_each_of(
            &["backup.endpointCA", "backup.s3CredentialsSecret"],
            |secret| {
                if secret.is_truthy_at("name") {
                    secret.interpolate(
                        Plain,
                        &["name", "key", "accessKeyIDKey", "secretAccessKeyKey"],
                    );
                }
            },
        );
    }
}

pub(super) fn restores(cx: &Context<'_>) -> bool {
    cx.is_truthy_at("bootstrap.enabled")
}

fn has_credentials(cx: &Context<'_>) -> bool {
    cx.is_truthy_at("backup.s3CredentialsSecret.name")
        || cx.is_truthy_at("backup.s3AccessKey") && cx.is_truthy_at("backup.s3SecretKey")
}

/// Whether the chart renders an object store of the caller's own.
fn archives(cx: &Context<'_>) -> bool {
    cx.is_truthy_at("backup.enabled")
        && !cx.is_truthy_at("backup.useSystemBucket")
        && cx.is_truthy_at("backup.destinationPath")
        && has_credentials(cx)
}

/// The schedule, if the chart renders one.
fn active_schedule<'a>(cx: &Context<'a>) -> Option<(Node<'a>, &'a str)> {
    let field = cx.field("backup.schedule");
    let is_rendered = field.is_truthy()
        && cx.is_truthy_at("backup.enabled")
        && !cx.is_truthy_at("backup.useSystemBucket");
    is_rendered.then(|| (field, field.as_str()))
}

/// Seconds have the range of minutes, so each half is checked as a line of five fields.
fn is_schedule_with_seconds(text: &str) -> bool {
    match text.trim().split_once(char::is_whitespace) {
        _ if text.starts_with('@') => is_standard_cron(text),
        Some((seconds, rest)) => {
            is_standard_cron(&format!("{seconds} * * * *"))
                && !rest.starts_with('@')
                && is_standard_cron(rest)
        }
        None => false,
    }
}

/// A date, then perhaps a time to the second, a fraction and an offset.
fn may_be_time(text: &str) -> bool {
    let shape: String = text
        .chars()
        .map(|c| if c.is_ascii_digit() { '0' } else { c })
        .collect();
    let Some(time) = shape.strip_prefix("0000-00-00") else {
        return false;
    };
    let zone = time
        .strip_prefix([' ', 'T'])
        .and_then(|time| time.strip_prefix("00:00:00"));
    time.is_empty() || zone.is_some_and(|zone| zone.chars().all(|c| "0.:+-Z".contains(c)))
}
