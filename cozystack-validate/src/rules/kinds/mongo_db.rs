use std::collections::HashSet;

use crate::rules::{prelude::*, shapes::ROLE_MEMBERS, syntax::is_digits};

#[rustfmt::skip]
pub(super) const RULES: &[Builtin] = &[
    error("mongodb.backup-credentials", "Backups or a restore are on, and an S3 key is empty", |app| {
        if has_own_backups(app) || restores_from_own_bucket(app) {
            app.require(&["backup.s3AccessKey", "backup.s3SecretKey"], "for backups and restores");
        }
    }),
    error("mongodb.bootstrap-backup-name", "A restore names no backup", |app| {
        if app.has("bootstrap.enabled") {
            app.require(&["bootstrap.backupName"], "for a restore");
        }
    }).given("bootstrap"),
    error("mongodb.bootstrap-location", "A restore has no `destinationPath` or `endpointURL`", |app| {
        if restores_from_own_bucket(app) {
            app.require(&["backup.destinationPath", "backup.endpointURL"], "for a restore");
        }
    }).given("bootstrap"),
    error("mongodb.user-role", "A user has no role in any database", |app| {
        let mut members = HashSet::new();
        for (_, database) in app.at("databases").entries() {
            let lists = ["roles.admin", "roles.readonly"].map(|list| database.at(list).items());
            members.extend(lists.into_iter().flatten().map(Node::text));
        }
        let advice = "list this user under a database's `roles.admin` or `roles.readonly`";
        app.keys("users.*", |user| members.contains(user), advice);
    }).given("users"),
    error("mongodb.database-roles", "There are users, and a database has no `roles`", |app| {
        if app.has("users") {
            app.roles_in("databases.*");
        }
    }).given("databases"),
    error("mongodb.system-bucket-needs-backup", "`useSystemBucket` is on, and backups are off", |app| {
        let is_alone = uses_system_bucket(app) && !app.has("backup.enabled");
        app.report_at("backup.useSystemBucket", is_alone, "set `backup.enabled: true` too, or turn this off");
    }).given("backup").on(SINCE_1_7),
    flat(|app| app.flat(&["resources"])),
    needed(|app| {
        app.needs(&["resourcesPreset", "version", "backup", "bootstrap"]);
        if has_own_backups(app) {
            app.needs(&["backup.destinationPath", "backup.retentionPolicy"]);
        }
        if app.has("sharding") {
            app.needs(&["shardingConfig"]);
        }
    }),
    pasted(pasted_fields),
    warning("mongodb.sharding-ignored", "A field of the other layout is set: of a replica set with sharding on, or the reverse", |app| {
        if app.has("sharding") {
            app.ignores(&["replicas", "size"], "with sharding on; size each entry of `shardingConfig.shards`");
        } else {
            app.at("shardingConfig").each("*", |field| {
                let is_chosen = field.written().is_some_and(|value| {
                    *value != app.definition().chart_defaults()["shardingConfig"][field.name()]
                });
                field.report_if(is_chosen, "this has no effect unless `sharding` is true");
            });
        }
    }),
    warning("mongodb.no-shards", "Sharding is on with no shard", |app| {
        if app.has("sharding") {
            app.require(&["shardingConfig.shards"], "to hold any data");
        }
    }).given("sharding"),
    warning("mongodb.retention", "`backup.retentionPolicy` is not in days, and keeps no backup", |app| {
        if has_own_backups(app) {
            let is_read = |policy: &str| is_digits(policy.strip_suffix('d').unwrap_or(policy));
            let advice = "the chart reads this as 0; write a number and `d`, which counts backups";
            app.texts("backup.retentionPolicy", is_read, advice);
        }
    }).given("backup"),
    warning("mongodb.unsafe-replicas", "A replica set has fewer than 3 members", |app| {
        let is_small = !app.has("sharding") && app.at("replicas").number().is_some_and(|count| (0.0..3.0).contains(&count));
        app.report_at("replicas", is_small, "below 3 the operator's safety checks are turned off; use 3 for real data");
    }).given("replicas"),
    warning("mongodb.databases-without-users", "There are databases and no users", |app| {
        if !app.has("users") {
            app.ignores(&["databases"], "without `users`: it only hands out roles");
        }
    }).given("databases"),
    super::roles::UNDECLARED,
];

/// On 1.6 the key is not the chart's, and changes nothing.
fn uses_system_bucket(app: &App<'_>) -> bool {
    SINCE_1_7.contains(&app.release()) && app.has("backup.useSystemBucket")
}

fn has_own_backups(app: &App<'_>) -> bool {
    app.has("backup.enabled") && !uses_system_bucket(app)
}

fn restores_from_own_bucket(app: &App<'_>) -> bool {
    app.has("bootstrap.enabled") && !uses_system_bucket(app)
}

fn pasted_fields(app: &App<'_>) {
    app.paste(Plain, &["storageClass"]);
    app.paste_keys(&[Plain], "users.*");
    app.each("databases.*", |database| {
        let mut is_granted = false;
        database.each_of(ROLE_MEMBERS, |member| {
            is_granted |= app.at("users").key(member.text()).exists();
        });
        if is_granted {
            database.paste_keys(&[Plain], "");
        }
    });
    if app.has("sharding") {
        app.paste(Plain, &["shardingConfig.shards[].name"]);
    }
    if has_own_backups(app) {
        let field = app.at("backup.destinationPath");
        let path = field.text().strip_prefix("s3://").unwrap_or(field.text());
        path.splitn(2, '/')
            .for_each(|part| field.paste_text(&[Plain], part));
    }
    if restores_from_own_bucket(app) {
        app.paste(PlainStart, &["backup.destinationPath"]);
        app.paste(PlainEnd, &["bootstrap.backupName"]);
    }
    if has_own_backups(app) || restores_from_own_bucket(app) {
        app.paste(Plain, &["backup.endpointURL"]);
    }
}
