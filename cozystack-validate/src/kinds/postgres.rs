use cozystack_schema::Release;

use crate::{
    common::changes::report_refusals,
    common::roles,
    engine::{
        BuiltinRule, Context, KindRules, RuleSet,
        amounts::EXPONENT_FORM,
        interpolation::{YAML_UNSAFE, YamlPosition::Plain},
        syntax::{is_made_of, version_line},
    },
};

pub(super) const KIND: KindRules = KindRules::new(
    "Postgres",
    &[
        RuleSet::new(RULES),
        RuleSet::new(ADDED_IN_1_7).since(Release::V1_7),
    ],
);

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

const RULES: &[BuiltinRule] = &[
    BOOTSTRAP_SYSTEM_BUCKET,
    BOOTSTRAP_CREDENTIALS,
    BLOCKED_PARAMETER,
    RESERVED_USER,
    DATABASE_ROLES,
    PASSWORD_QUOTE.before(Release::V1_7),
    BACKUP_NOWHERE,
    PARAMETER_NUMBER,
    TLS_STAYS_ON,
    RESTORE,
    QUORUM,
    roles::UNDECLARED.when_written("databases"),
    YAML_UNSAFE
        .checked_by(interpolated_values)
        .when_written("backup"),
];

const BOOTSTRAP_SYSTEM_BUCKET: BuiltinRule = BuiltinRule::error(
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

const BOOTSTRAP_CREDENTIALS: BuiltinRule = BuiltinRule::error(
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

const BLOCKED_PARAMETER: BuiltinRule = BuiltinRule::error(
    "postgres.blocked-parameter",
    "A parameter could run code on the server",
    blocked_parameter,
)
.when_written("postgresql");

fn blocked_parameter(cx: &Context<'_>) {
    let is_allowed = |key: &str| {
        !BLOCKED_PARAMETERS
            .iter()
            .any(|blocked| blocked.eq_ignore_ascii_case(key))
    };
    cx.check_keys(
        "postgresql.parameters.*",
        is_allowed,
        "the platform blocks this parameter; remove it",
    );
}

const RESERVED_USER: BuiltinRule = BuiltinRule::error(
    "postgres.reserved-user",
    "A user is named `postgres`",
    reserved_user,
)
.when_written("users");

fn reserved_user(cx: &Context<'_>) {
    let is_taken = cx.field("users.postgres").exists() && !restores(cx);
    cx.report_at(
        "users.postgres",
        is_taken,
        "this is the superuser's name; use another",
    );
}

const DATABASE_ROLES: BuiltinRule = BuiltinRule::error(
    "postgres.database-roles",
    "There are users, and a database has no `roles`",
    database_roles,
)
.when_written("databases");

fn database_roles(cx: &Context<'_>) {
    if cx.is_truthy_at("users") && !restores(cx) {
        roles::require_roles(cx, "databases.*");
    }
}

const PASSWORD_QUOTE: BuiltinRule = BuiltinRule::warning(
    "postgres.password-quote",
    "A password holds `'`, which is pasted into SQL",
    password_quote,
)
.when_written("users");

fn password_quote(cx: &Context<'_>) {
    cx.check_strings(
        "users.*.password",
        |password| !password.contains('\''),
        "the chart pastes this into SQL; use no single quote",
    );
}

const BACKUP_NOWHERE: BuiltinRule = BuiltinRule::warning(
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

const PARAMETER_NUMBER: BuiltinRule = BuiltinRule::warning(
    "postgres.parameter-number",
    "A parameter is a number that the chart changes: 1,000,000 or more, or a 0 for \
     `max_wal_senders`",
    parameter_number,
)
.when_written("postgresql");

fn parameter_number(cx: &Context<'_>) {
    cx.for_each("postgresql.parameters.*", |parameter| {
        let is_changed = |number: f64| {
            number.abs() >= EXPONENT_FORM || number == 0.0 && parameter.name() == "max_wal_senders"
        };
        parameter.report_if(
            parameter.as_f64().is_some_and(is_changed),
            "the chart changes this number; write it as a string",
        );
    });
}

const TLS_STAYS_ON: BuiltinRule = BuiltinRule::warning(
    "postgres.tls-stays-on",
    "`tls.enabled` is false, which does not turn TLS off",
    tls_stays_on,
)
.when_written("tls");

fn tls_stays_on(cx: &Context<'_>) {
    let switch = cx.field("tls.enabled");
    switch.report_if(
        switch.exists() && !switch.is_truthy(),
        "TLS stays on; this only keeps the external name out of the certificate",
    );
}

const RESTORE: BuiltinRule = BuiltinRule::warning(
    "postgres.restore",
    "A restore has no `oldName`, or lists users or databases, which it does not create",
    restore,
)
.when_written("bootstrap");

fn restore(cx: &Context<'_>) {
    if restores(cx) {
        cx.require(&["bootstrap.oldName"], "to find the backup");
        cx.report_ignored(&["users", "databases"], "while `bootstrap.enabled` is true");
    }
}

const QUORUM: BuiltinRule = BuiltinRule::warning(
    "postgres.quorum",
    "`minSyncReplicas` is above `maxSyncReplicas`, or not below `replicas`",
    quorum,
)
.when_written("quorum");

fn quorum(cx: &Context<'_>) {
    let [least, most, replicas] = [
        "quorum.minSyncReplicas",
        "quorum.maxSyncReplicas",
        "replicas",
    ]
    .map(|path| count(cx, path));
    let is_short = least > 0.0 && least >= replicas && !cx.is_truthy_at("autoscaling.enabled");
    cx.report_at(
        "quorum.minSyncReplicas",
        least > most || is_short,
        "keep this at most `maxSyncReplicas`, and below `replicas`",
    );
}

fn interpolated_values(cx: &Context<'_>) {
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

const ADDED_IN_1_7: &[BuiltinRule] = &[
    CREATE_ROLE_VERSION,
    TLS_REQUIRED_SSL_OFF,
    AUTOSCALING_KEDA,
    AUTOSCALING_BOUNDS,
    AUTOSCALING_ADDRESS,
    NAME_FORMAT,
    RESERVED_DATABASE,
    NEW_SERVER_NAME,
    FLAVOR_FIXED,
];

const CREATE_ROLE_VERSION: BuiltinRule = BuiltinRule::error(
    "postgres.create-role-version",
    "A user has `createRole` below v16",
    create_role_version,
)
.when_written("users");

fn create_role_version(cx: &Context<'_>) {
    cx.for_each("users.*.createRole", |right| {
        right.report_if(
            right.is_truthy()
                && version_line(cx.kept_field("version").as_str())
                    .is_some_and(|(major, _)| major < 16),
            "this needs PostgreSQL v16 or later",
        )
    });
}

const TLS_REQUIRED_SSL_OFF: BuiltinRule = BuiltinRule::error(
    "postgres.tls-required-ssl-off",
    "TLS is required, and the parameter `ssl` is off",
    tls_required_ssl_off,
)
.when_written("postgresql");

fn tls_required_ssl_off(cx: &Context<'_>) {
    let required = cx.field("tls.required");
    cx.for_each("postgresql.parameters.*", |parameter| {
        if parameter.name().eq_ignore_ascii_case("ssl") {
            let is_off = parameter.as_f64() == Some(0.0)
                || ["off", "false", "no", "0"]
                    .contains(&parameter.as_str().to_lowercase().as_str());
            let is_required = if required.exists() {
                required.is_truthy()
            } else {
                cx.is_truthy_at("external")
            };
            parameter.report_if(
                is_off && is_required,
                "TLS is required here; remove this, or set `tls.required: false`",
            );
        }
    });
}

const AUTOSCALING_KEDA: BuiltinRule = BuiltinRule::error(
    "postgres.autoscaling-keda",
    "Autoscaling is on, and the given facts say that KEDA is not installed",
    autoscaling_keda,
)
.when_written("autoscaling");

fn autoscaling_keda(cx: &Context<'_>) {
    let is_missing = cx.facts().keda == Some(false) && cx.is_truthy_at("autoscaling.enabled");
    cx.report_at(
        "autoscaling.enabled",
        is_missing,
        "autoscaling needs KEDA; have the platform's operator install it",
    );
}

const AUTOSCALING_BOUNDS: BuiltinRule = BuiltinRule::error(
    "postgres.autoscaling-bounds",
    "Autoscaling's least instance count is above `maxReplicas`",
    autoscaling_bounds,
)
.when_written("autoscaling");

fn autoscaling_bounds(cx: &Context<'_>) {
    let least = count(cx, "autoscaling.minReplicas")
        .max(count(cx, "quorum.maxSyncReplicas") + 1.0)
        .max(2.0);
    if cx.is_truthy_at("autoscaling.enabled") && least > count(cx, "autoscaling.maxReplicas") {
        let advice = format!(
            "use at least {least}: 2, `minReplicas`, and one more than \
                 `quorum.maxSyncReplicas`"
        );
        cx.field("autoscaling.maxReplicas").report(advice);
    }
}

const AUTOSCALING_ADDRESS: BuiltinRule = BuiltinRule::error(
    "postgres.autoscaling-address",
    "`serverAddress` is not a Service of the tenant or an ancestor",
    autoscaling_address,
)
.when_written("autoscaling");

fn autoscaling_address(cx: &Context<'_>) {
    if let Some(namespace) = cx
        .namespace()
        .filter(|_| cx.is_truthy_at("autoscaling.enabled"))
    {
        let advice =
            "name a Service in this namespace, an ancestor's or tenant-root, or leave this empty";
        cx.check_strings(
            "autoscaling.serverAddress",
            |url| url.is_empty() || may_be_service_above(url, namespace),
            advice,
        );
    }
}

const NAME_FORMAT: BuiltinRule = BuiltinRule::error(
    "postgres.name-format",
    "A database's, user's or extension's name is too long, or holds other characters than `-._`",
    name_format,
);

fn name_format(cx: &Context<'_>) {
    let advice = "use letters, digits, `-`, `.` and `_`: at most 54 for a database, otherwise 63";
    let is_name = |name: &str| {
        is_made_of(name, "-._") && name.len() <= 63 && name != "." && !name.starts_with("..")
    };
    cx.check_keys(
        "databases.*",
        |name| is_made_of(name, "-._") && name.len() <= 54,
        advice,
    );
    cx.check_keys("users.*", is_name, advice);
    cx.check_strings("databases.*.extensions[]", is_name, advice);
}

const RESERVED_DATABASE: BuiltinRule = BuiltinRule::error(
    "postgres.reserved-database",
    "A database is named `postgres`, `template0` or `template1`",
    reserved_database,
)
.when_written("databases");

fn reserved_database(cx: &Context<'_>) {
    let is_free = |name: &str| !matches!(name, "postgres" | "template0" | "template1");
    cx.check_keys(
        "databases.*",
        is_free,
        "PostgreSQL has a database of this name; use another",
    );
}

const NEW_SERVER_NAME: BuiltinRule = BuiltinRule::error(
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

const FLAVOR_FIXED: BuiltinRule = BuiltinRule::error(
    "postgres.flavor-fixed",
    "An update changes `flavor`",
    flavor_fixed,
);

fn flavor_fixed(cx: &Context<'_>) {
    report_refusals(cx, Some("postgres.flavor-fixed"));
}

fn restores(cx: &Context<'_>) -> bool {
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

fn count(cx: &Context<'_>, path: &'static str) -> f64 {
    cx.field(path).as_f64().unwrap_or_default()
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
