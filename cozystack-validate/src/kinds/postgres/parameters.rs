//! The server's parameters, as the chart and CloudNativePG check them.

use cozystack_schema::{Quantity, Release};
use serde_json::Value;

use super::instances::count;
use crate::{
    common::sizing::memory_limit,
    engine::{
        BuiltinRule, Context, Node,
        amounts::{EXPONENT_FORM, MEBIBYTE},
        syntax::is_made_of,
    },
};

const PARAMETERS: &str = "postgresql.parameters.*";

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

/// What CloudNativePG 1.28 refuses with any value, beside those that the chart blocks.
const FIXED: &[&str] = &[
    "allow_system_table_mods",
    "bonjour",
    "bonjour_name",
    "cluster_name",
    "config_file",
    "data_directory",
    "data_sync_retry",
    "event_source",
    "external_pid_file",
    "hba_file",
    "hot_standby",
    "ident_file",
    "jit_provider",
    "listen_addresses",
    "log_file_mode",
    "pg_failover_slots.primary_dsn",
    "pg_failover_slots.standby_slot_names",
    "port",
    "primary_conninfo",
    "primary_slot_name",
    "promote_trigger_file",
    "recovery_min_apply_delay",
    "recovery_target",
    "recovery_target_action",
    "recovery_target_inclusive",
    "recovery_target_lsn",
    "recovery_target_name",
    "recovery_target_time",
    "recovery_target_timeline",
    "recovery_target_xid",
    "restart_after_crash",
    "ssl_ca_file",
    "ssl_cert_file",
    "ssl_crl_file",
    "ssl_dh_params_file",
    "ssl_ecdh_curve",
    "ssl_key_file",
    "ssl_passphrase_command_supports_reload",
    "ssl_prefer_server_ciphers",
    "stats_temp_directory",
    "synchronized_standby_slots",
    "synchronous_standby_names",
    "syslog_facility",
    "syslog_ident",
    "syslog_sequence_numbers",
    "syslog_split_messages",
    "temp_tablespaces",
    "unix_socket_directories",
    "unix_socket_group",
    "unix_socket_permissions",
];

/// What it takes only with its own value.
const FIXED_TO: [(&str, &str); 8] = [
    ("archive_mode", "on"),
    ("log_destination", "csvlog"),
    ("log_directory", "/controller/log"),
    ("log_filename", "postgres"),
    ("log_rotation_age", "0"),
    ("log_rotation_size", "0"),
    ("log_truncate_on_rotation", "false"),
    ("logging_collector", "on"),
];

pub(super) const BLOCKED_PARAMETER: BuiltinRule = BuiltinRule::error(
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

pub(super) const FIXED_PARAMETER: BuiltinRule = BuiltinRule::error(
    "postgres.fixed-parameter",
    "A parameter is one that the operator sets itself",
    fixed_parameter,
)
.when_written("postgresql");

fn fixed_parameter(cx: &Context<'_>) {
    cx.for_each(PARAMETERS, |parameter| {
        let name = parameter.name();
        let is_fixed = FIXED.contains(&name)
            || FIXED_TO.iter().any(|(fixed, value)| *fixed == name && setting(parameter) != *value)
            // From 1.7 the chart has a say in this one.
            || name == "ssl" && cx.release() < Release::V1_7;
        parameter.report_if(
            is_fixed,
            "the operator manages this parameter, and refuses the cluster; remove it",
        );
    });
}

pub(super) const PARAMETER_VALUE: BuiltinRule = BuiltinRule::error(
    "postgres.parameter-value",
    "The operator refuses the value of `wal_level`, of a size, or of a switch that it reads",
    parameter_value,
)
.when_written("postgresql");

fn parameter_value(cx: &Context<'_>) {
    let is_on = |name| switch(cx.field("postgresql.parameters").key(name)) == Some(true);
    cx.for_each(PARAMETERS, |parameter| {
        let advice = match parameter.name() {
            "wal_level" if !matches!(&*setting(parameter), "logical" | "replica") => {
                "use logical or replica"
            }
            "shared_buffers" | "min_wal_size" | "max_wal_size"
                if parameter.is_truthy() && bytes(parameter).is_none() =>
            {
                "write a size in kB, MB, GB or TB, such as 512MB"
            }
            "hot_standby_feedback" | "sync_replication_slots" | "wal_log_hints"
                if parameter.is_truthy() && switch(parameter).is_none() =>
            {
                "write \"on\" or \"off\""
            }
            "wal_log_hints" if switch(parameter) == Some(false) && count(cx, "replicas") > 1.0 => {
                "several instances need it on"
            }
            name if name.starts_with("pg_failover_slots.") && !is_on("hot_standby_feedback") => {
                "the extension needs `hot_standby_feedback: \"on\"` beside it"
            }
            _ => return,
        };
        parameter.report(format!("the operator refuses this; {advice}"));
    });
}

pub(super) const WAL_SIZES: BuiltinRule = BuiltinRule::error(
    "postgres.wal-sizes",
    "`min_wal_size` is not below `max_wal_size`",
    wal_sizes,
)
.when_written("postgresql");

fn wal_sizes(cx: &Context<'_>) {
    let [least, most] =
        ["min_wal_size", "max_wal_size"].map(|name| cx.field("postgresql.parameters").key(name));
    let size = |parameter: Node<'_>, default| {
        if parameter.is_truthy() {
            bytes(parameter)
        } else {
            Some(default * MEBIBYTE)
        }
    };
    if size(least, 80.0)
        .zip(size(most, 1024.0))
        .is_some_and(|(least, most)| most > 0.0 && least >= most)
    {
        let written = if least.is_truthy() { least } else { most };
        written.report(
            "the operator refuses this; keep `min_wal_size` below `max_wal_size`, which are \
                 80MB and 1GB when unset",
        );
    }
}

pub(super) const SHARED_BUFFERS: BuiltinRule = BuiltinRule::error(
    "postgres.shared-buffers",
    "`shared_buffers` is more than an instance's memory",
    shared_buffers,
)
.when_written("postgresql");

fn shared_buffers(cx: &Context<'_>) {
    let buffers = cx.field("postgresql.parameters").key("shared_buffers");
    let Some(wanted) = bytes(buffers) else { return };
    let has_huge_pages = cx
        .field("resources")
        .entries()
        .any(|(key, _)| key.starts_with("hugepages-"));
    let is_too_much =
        memory_limit(cx.spec).is_some_and(|(memory, _)| memory > 0.0 && wanted > memory);
    buffers.report_if(
        is_too_much && !has_huge_pages,
        "the operator refuses more than the instance's memory, and reads a bare number as MB; \
         use about a quarter of the memory, or choose a larger preset",
    );
}

pub(super) const PARAMETER_NAME: BuiltinRule = BuiltinRule::warning(
    "postgres.parameter-name",
    "A parameter's name holds a character that none has, such as `=`",
    parameter_name,
)
.when_written("postgresql");

fn parameter_name(cx: &Context<'_>) {
    let is_name = |name: &str| {
        is_made_of(name, "_.$") && !name.starts_with(|first: char| first.is_ascii_digit())
    };
    cx.check_keys(
        PARAMETERS,
        is_name,
        "PostgreSQL does not start with this in its configuration; use only letters, digits, `_` \
         and `.`",
    );
}

pub(super) const PARAMETER_NUMBER: BuiltinRule = BuiltinRule::warning(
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

pub(super) const TLS_REQUIRED_SSL_OFF: BuiltinRule = BuiltinRule::error(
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

/// A parameter as the chart passes it on, as text.
fn setting(parameter: Node<'_>) -> String {
    match parameter.value() {
        Some(Value::String(text)) => text.clone(),
        other => other.map(Value::to_string).unwrap_or_default(),
    }
}

/// A switch as PostgreSQL reads it, which takes any clear beginning of a word.
fn switch(parameter: Node<'_>) -> Option<bool> {
    let text = setting(parameter).trim().to_lowercase();
    let begins =
        |words: [&str; 4]| !text.is_empty() && words.iter().any(|word| word.starts_with(&text));
    let (is_on, is_off) = (
        begins(["on", "true", "yes", "1"]),
        begins(["off", "false", "no", "0"]),
    );
    (is_on != is_off).then_some(is_on)
}

/// A size as the operator reads it, to which a bare number is megabytes.
fn bytes(parameter: Node<'_>) -> Option<f64> {
    let text = setting(parameter);
    if let Ok(megabytes) = text.parse::<i64>() {
        return Some(megabytes as f64 * MEBIBYTE);
    }
    let text = text.strip_suffix('B')?.replace(' ', "").replace('k', "K");
    let unit = if text.parse::<i64>().is_ok() { "" } else { "i" };
    Quantity::from(format!("{text}{unit}").as_str()).to_f64()
}
