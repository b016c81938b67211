use crate::rules::{
    prelude::*,
    syntax::{is_made_of, version_line},
    workers::EXPONENT_FORM,
};

/// Each of these runs a command or loads a library on the server.
const BLOCKED_PARAMETERS: [&str; 9] = [
    "archive_cleanup_command",
    "archive_command",
    "dynamic_library_path",
    "local_preload_libraries",
    "recovery_end_command",
    "restore_command",
    "session_preload_libraries",
    "shared_preload_libraries",
    "ssl_passphrase_command",
];

#[rustfmt::skip]
pub(super) const RULES: &[Builtin] = &[
    error("postgres.bootstrap-system-bucket", "A restore is on together with the system bucket", |app| {
        let advice = "restore from the system bucket with a RestoreJob, not with `bootstrap`";
        app.report_at("backup.useSystemBucket", restores(app) && app.has("backup.useSystemBucket"), advice);
    }).given("bootstrap"),
    error("postgres.bootstrap-credentials", "A restore has no S3 credentials", |app| {
        let lacks_keys = restores(app) && !app.has("backup.useSystemBucket") && !has_credentials(app);
        let advice = "a restore needs `s3CredentialsSecret.name`, or both `s3AccessKey` and `s3SecretKey`";
        app.report_at("backup", lacks_keys, advice);
    }).given("bootstrap"),
    error("postgres.blocked-parameter", "A parameter could run code on the server", |app| {
        let is_allowed = |key: &str| !BLOCKED_PARAMETERS.iter().any(|blocked| blocked.eq_ignore_ascii_case(key));
        app.keys("postgresql.parameters.*", is_allowed, "the platform blocks this parameter; remove it");
    }).given("postgresql"),
    error("postgres.reserved-user", "A user is named `postgres`", |app| {
        let is_taken = app.at("users.postgres").exists() && !restores(app);
        app.report_at("users.postgres", is_taken, "this is the superuser's name; use another");
    }).given("users"),
    error("postgres.database-roles", "There are users, and a database has no `roles`", |app| {
        if app.has("users") && !restores(app) {
            app.roles_in("databases.*");
        }
    }).given("databases"),
    flat(|app| app.flat(&["resources"])).given("resources"),
    needed(|app| {
        app.needs(&["resourcesPreset", "size", "version", "tls", "postgresql", "postgresql.parameters"]);
        app.needs(&["quorum", "backup", "bootstrap"]);
        if !restores(app) {
            app.needs(&["users", "databases"]);
        }
    }),
    pasted(pasted_fields),
    pasted(|app| {
        if !restores(app) {
            app.paste(Block, &["users.*.password"]);
        }
    }).given("users").on(ONLY_1_6),

    warning("postgres.password-quote", "A password holds `'`, which is pasted into SQL", |app| {
        app.texts("users.*.password", |password| !password.contains('\''), "the chart pastes this into SQL; use no single quote");
    }).given("users").on(ONLY_1_6),
    warning("postgres.backup-nowhere", "Backups are on, and have nowhere to go", |app| {
        if app.has("backup.enabled") && !app.has("backup.useSystemBucket") {
            let advice = "nothing is backed up; give S3 credentials and a `destinationPath`, or set `useSystemBucket`";
            app.report_at("backup.enabled", !archives(app), advice);
        }
    }).given("backup"),
    warning("postgres.parameter-number", "A parameter is a number that the chart changes: 1,000,000 or more, or a 0 for `max_wal_senders`", |app| {
        app.each("postgresql.parameters.*", |parameter| {
            let is_changed = |number: f64| number.abs() >= EXPONENT_FORM || number == 0.0 && parameter.name() == "max_wal_senders";
            parameter.report_if(parameter.number().is_some_and(is_changed), "the chart changes this number; write it as a string");
        });
    }).given("postgresql"),
    warning("postgres.tls-stays-on", "`tls.enabled` is false, which does not turn TLS off", |app| {
        let switch = app.at("tls.enabled");
        switch.report_if(switch.exists() && !switch.is_set(), "TLS stays on; this only keeps the external name out of the certificate");
    }).given("tls"),
    warning("postgres.restore", "A restore has no `oldName`, or lists users or databases, which it does not create", |app| {
        if restores(app) {
            app.require(&["bootstrap.oldName"], "to find the backup");
            app.ignores(&["users", "databases"], "while `bootstrap.enabled` is true");
        }
    }).given("bootstrap"),
    warning("postgres.quorum", "`minSyncReplicas` is above `maxSyncReplicas`, or not below `replicas`", |app| {
        let [least, most, replicas] = ["quorum.minSyncReplicas", "quorum.maxSyncReplicas", "replicas"].map(|path| count(app, path));
        let is_short = least > 0.0 && least >= replicas && !app.has("autoscaling.enabled");
        app.report_at("quorum.minSyncReplicas", least > most || is_short, "keep this at most `maxSyncReplicas`, and below `replicas`");
    }).given("quorum"),
    super::roles::UNDECLARED.given("databases"),
];

#[rustfmt::skip]
pub(super) const ADDED_IN_1_7: &[Builtin] = &[
    error("postgres.create-role-version", "A user has `createRole` below v16", |app| {
        app.each("users.*.createRole", |right| right.report_if(
            right.is_set() && version_line(app.kept("version").text()).is_some_and(|(major, _)| major < 16),
            "this needs PostgreSQL v16 or later",
        ));
    }).given("users"),
    error("postgres.tls-required-ssl-off", "TLS is required, and the parameter `ssl` is off", |app| {
        let required = app.at("tls.required");
        app.each("postgresql.parameters.*", |parameter| {
            if parameter.name().eq_ignore_ascii_case("ssl") {
                let is_off = parameter.number() == Some(0.0)
                    || ["off", "false", "no", "0"].contains(&parameter.text().to_lowercase().as_str());
                let is_required = if required.exists() { required.is_set() } else { app.has("external") };
                parameter.report_if(is_off && is_required, "TLS is required here; remove this, or set `tls.required: false`");
            }
        });
    }).given("postgresql"),
    error("postgres.autoscaling-keda", "Autoscaling is on, and the given facts say that KEDA is not installed", |app| {
        let is_missing = app.facts().keda == Some(false) && app.has("autoscaling.enabled");
        app.report_at("autoscaling.enabled", is_missing, "autoscaling needs KEDA; have the platform's operator install it");
    }).given("autoscaling"),
    error("postgres.autoscaling-bounds", "Autoscaling's least instance count is above `maxReplicas`", |app| {
        let least = count(app, "autoscaling.minReplicas").max(count(app, "quorum.maxSyncReplicas") + 1.0).max(2.0);
        if app.has("autoscaling.enabled") && least > count(app, "autoscaling.maxReplicas") {
            let advice = format!("use at least {least}: 2, `minReplicas`, and one more than `quorum.maxSyncReplicas`");
            app.at("autoscaling.maxReplicas").report(advice);
        }
    }).given("autoscaling"),
    error("postgres.autoscaling-address", "`serverAddress` is not a Service of the tenant or an ancestor", |app| {
        if let Some(namespace) = app.namespace().filter(|_| app.has("autoscaling.enabled")) {
            let advice = "name a Service in this namespace, an ancestor's or tenant-root, or leave this empty";
            app.texts("autoscaling.serverAddress", |url| url.is_empty() || may_be_service_above(url, namespace), advice);
        }
    }).given("autoscaling"),
    error("postgres.name-format", "A database's, user's or extension's name is too long, or holds other characters than `-._`", |app| {
        let advice = "use letters, digits, `-`, `.` and `_`: at most 54 for a database, otherwise 63";
        let is_name = |name: &str| is_made_of(name, "-._") && name.len() <= 63 && name != "." && !name.starts_with("..");
        app.keys("databases.*", |name| is_made_of(name, "-._") && name.len() <= 54, advice);
        app.keys("users.*", is_name, advice);
        app.texts("databases.*.extensions[]", is_name, advice);
    }),
    error("postgres.reserved-database", "A database is named `postgres`, `template0` or `template1`", |app| {
        let is_free = |name: &str| !matches!(name, "postgres" | "template0" | "template1");
        app.keys("databases.*", is_free, "PostgreSQL has a database of this name; use another");
    }).given("databases"),
    error("postgres.new-server-name", "A restore's `newServerName` equals its `serverName`", |app| {
        let new = app.at("bootstrap.newServerName");
        let is_same = restores(app) && new.is_set() && new.text() == app.at("bootstrap.serverName").text();
        new.report_if(is_same, "use another name than `serverName`, whose archive is being read");
    }).given("bootstrap"),
    error("postgres.flavor-fixed", "An update changes `flavor`", |app| app.fixed("flavor")),
];

fn restores(app: &App<'_>) -> bool {
    app.has("bootstrap.enabled")
}

fn has_credentials(app: &App<'_>) -> bool {
    app.has("backup.s3CredentialsSecret.name")
        || app.has("backup.s3AccessKey") && app.has("backup.s3SecretKey")
}

/// Whether the chart renders an object store of the caller's own.
fn archives(app: &App<'_>) -> bool {
    app.has("backup.enabled")
        && !app.has("backup.useSystemBucket")
        && app.has("backup.destinationPath")
        && has_credentials(app)
}

fn count(app: &App<'_>, path: &'static str) -> f64 {
    app.at(path).number().unwrap_or_default()
}

fn pasted_fields(app: &App<'_>) {
    app.paste(Plain, &["storageClass"]);
    app.paste_keys(&[Key], "postgresql.parameters.*");
    if restores(app) {
        app.paste(
            Plain,
            &[
                "bootstrap.oldName",
                "bootstrap.serverName",
                "bootstrap.recoveryTime",
            ],
        );
    } else {
        app.paste_keys(&[Block], "users.*");
        app.paste_keys(&[Block], "databases.*");
        app.paste(Block, &["databases.*.extensions[]"]);
    }
    if restores(app) || archives(app) {
        app.paste(Plain, &["backup.destinationPath", "backup.endpointURL"]);
        app.each_of(
            &["backup.endpointCA", "backup.s3CredentialsSecret"],
            |secret| {
                if secret.has("name") {
                    secret.paste(
                        Plain,
                        &["name", "key", "accessKeyIDKey", "secretAccessKeyKey"],
                    );
                }
            },
        );
    }
}

/// A bare name is a Service of the namespace itself.
fn may_be_service_above(url: &str, namespace: &str) -> bool {
    let address = url.split_once("://").map_or(url, |(_, address)| address);
    let host = address.split([':', '/']).next().unwrap_or_default();
    host.split('.').nth(1).is_none_or(|home| {
        let below = namespace
            .strip_prefix(home)
            .filter(|_| home.starts_with("tenant-"));
        home == "tenant-root" || below.is_some_and(|rest| rest.is_empty() || rest.starts_with('-'))
    })
}
