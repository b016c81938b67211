mod backup;
mod instances;
mod parameters;

use cozystack_schema::Release;

use self::backup::{interpolated_values, restores};
use crate::{
    common::{changes::report_refusals, roles},
    engine::{
        BuiltinRule, Context, KindRules, RuleSet,
        interpolation::YAML_UNSAFE,
        patches::{SINCE_1_6_6_AND_1_7_2, since_1_7},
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

const RULES: &[BuiltinRule] = &[
    backup::BOOTSTRAP_SYSTEM_BUCKET,
    backup::BOOTSTRAP_CREDENTIALS,
    parameters::BLOCKED_PARAMETER,
    RESERVED_USER,
    DATABASE_ROLES,
    PASSWORD_QUOTE.before(Release::V1_7),
    backup::BACKUP_NOWHERE,
    parameters::PARAMETER_NUMBER,
    TLS_STAYS_ON,
    backup::RESTORE,
    instances::QUORUM,
    roles::UNDECLARED.when_written("databases"),
    YAML_UNSAFE
        .checked_by(interpolated_values)
        .when_written("backup"),
    parameters::FIXED_PARAMETER,
    parameters::PARAMETER_VALUE,
    parameters::WAL_SIZES,
    parameters::SHARED_BUFFERS,
    parameters::PARAMETER_NAME,
    backup::SCHEDULE,
    backup::SCHEDULE_FIVE_FIELDS.on(SINCE_1_6_6_AND_1_7_2.complement()),
    backup::RECOVERY_TIME,
    backup::BACKUP_URL,
    SYSTEM_USER,
];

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

const ADDED_IN_1_7: &[BuiltinRule] = &[
    CREATE_ROLE_VERSION,
    parameters::TLS_REQUIRED_SSL_OFF,
    instances::AUTOSCALING_KEDA,
    instances::AUTOSCALING_BOUNDS,
    instances::AUTOSCALING_ADDRESS,
    NAME_FORMAT,
    RESERVED_DATABASE.on(since_1_7(1)),
    backup::NEW_SERVER_NAME,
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

const FLAVOR_FIXED: BuiltinRule = BuiltinRule::error(
    "postgres.flavor-fixed",
    "An update changes `flavor`",
    flavor_fixed,
);

fn flavor_fixed(cx: &Context<'_>) {
    report_refusals(cx, Some("postgres.flavor-fixed"));
}

const SYSTEM_USER: BuiltinRule = BuiltinRule::warning(
    "postgres.system-user",
    "A user's name begins with `pg_`, or is the operator's `streaming_replica`",
    system_user,
)
.when_written("users");

fn system_user(cx: &Context<'_>) {
    cx.check_keys(
        "users.*",
        |name| !name.starts_with("pg_") && name != "streaming_replica",
        "PostgreSQL or the operator reserves this name; use another",
    );
}
