//! Values that go where Kubernetes demands a form: a key, a label, a host, a port or a schedule.

use std::{collections::HashSet, net::IpAddr};

use cozystack_schema::__private::facts::values::Template;

use super::{
    cron::is_schedule,
    text::{Select, Text, expand_written, for_each_written, objects, states},
    types::Unquoted,
};
use crate::engine::{
    BuiltinRule, Context,
    syntax::{is_digits, is_dns_name, is_label_name, is_made_of},
};

pub(super) const LABEL_LENGTH: usize = 63;

pub(super) const DATA_KEY: BuiltinRule = BuiltinRule::error(
    "value.data-key",
    "A value becomes a key of a Secret or a ConfigMap, and is no valid one, such as `bob@example.com`",
    data_key,
)
.for_kinds(|kind| states(kind, |object| &object.data_keys));

pub(super) const LABEL: BuiltinRule = BuiltinRule::error(
    "value.label",
    "A value becomes the value of a label, and is no valid one",
    label,
)
.for_kinds(|kind| {
    let mut labels = objects(kind).flat_map(|each| &each.labels);
    labels.any(Template::reads_fields)
});

pub(super) const HOST: BuiltinRule = BuiltinRule::error(
    "value.host",
    "A value becomes the host of an Ingress, and is no lower-case DNS name",
    host,
)
.for_kinds(|kind| states(kind, |object| &object.hosts));

pub(super) const ADDRESS: BuiltinRule = BuiltinRule::error(
    "value.address",
    "A value becomes an external address of a Service, and is no IP address that it may have",
    address,
)
.for_kinds(|kind| states(kind, |object| &object.addresses));

pub(super) const PORT: BuiltinRule = BuiltinRule::error(
    "value.port",
    "A port of a Service is outside 1 to 65535, or is listed twice",
    port,
)
.for_kinds(|kind| states(kind, |object| &object.ports));

pub(super) const CRON: BuiltinRule = BuiltinRule::error(
    "value.cron",
    "A value becomes the schedule of a CronJob, and is no valid one",
    cron,
)
.for_kinds(|kind| states(kind, |object| &object.schedules));

pub(super) const STORAGE_CLASS: BuiltinRule = BuiltinRule::error(
    "value.storage-class",
    "A value becomes the class of a volume claim, and no class can have that name",
    storage_class,
)
.for_kinds(|kind| states(kind, |object| &object.storage_classes));

/// Reports the field that makes a text invalid. Unquoted text is judged as it arrives.
pub(super) fn check_form(
    text: &Text<'_, '_>,
    is_unquoted: bool,
    is_valid: &dyn Fn(&str) -> bool,
    message: &dyn Fn() -> String,
) {
    let arrives_valid = |text: &str| {
        is_valid(text)
            || is_unquoted
                && match Unquoted::read(text) {
                    Unquoted::Text(text) => is_valid(text),
                    Unquoted::Null => is_valid(""),
                    Unquoted::Marked => true,
                    _ => false,
                }
    };
    if !arrives_valid(&text.text)
        && let Some(field) = text.field_at_fault(&arrives_valid)
    {
        text.report_at(field, message());
    }
}

/// `role` is what the text becomes in its object.
fn check_each(
    cx: &Context<'_>,
    select: Select,
    is_valid: fn(&str) -> bool,
    role: &str,
    advice: &str,
) {
    for_each_written(cx, select, |text| {
        let object = &text.object.object;
        check_form(text, text.is_unquoted(), &is_valid, &|| {
            format!("this goes into {role} of the chart's {object}; {advice}")
        });
    });
}

fn data_key(cx: &Context<'_>) {
    let is_key = |key: &str| {
        key.len() <= 253 && is_made_of(key, "-_.") && key != "." && !key.starts_with("..")
    };
    let advice = "use only letters, digits, `-`, `_` and `.`, at most 253";
    check_each(cx, |object| &object.data_keys, is_key, "a key", advice);
}

fn label(cx: &Context<'_>) {
    let advice = "use at most 63 letters, digits and inner `-`, `_` and `.`";
    check_each(
        cx,
        |object| &object.labels,
        is_label_value,
        "a label",
        advice,
    );
}

pub(super) fn is_label_value(text: &str) -> bool {
    text.is_empty() || is_label_name(text)
}

/// Such as `nvidia.com/gpu`.
pub(super) fn is_qualified_name(key: &str) -> bool {
    key.split_once('/')
        .is_some_and(|(domain, name)| is_dns_name(domain) && is_label_name(name))
}

fn host(cx: &Context<'_>) {
    let is_host = |host: &str| {
        let name = host.strip_prefix("*.").unwrap_or(host);
        host.is_empty() || host.len() <= 253 && is_dns_name(name) && parse_address(host).is_none()
    };
    let advice = "write a lower-case DNS name, with no scheme, port, path or final dot";
    check_each(cx, |object| &object.hosts, is_host, "a host", advice);
}

fn address(cx: &Context<'_>) {
    for_each_written(
        cx,
        |object| &object.addresses,
        |text| {
            let is_local = |address: IpAddr| match address.to_canonical() {
                address if address.is_unspecified() || address.is_loopback() => true,
                IpAddr::V4(v4) => v4.is_link_local() || v4.octets()[..3] == [224, 0, 0],
                IpAddr::V6(v6) => v6.is_unicast_link_local() || v6.segments()[0] & 0xff0f == 0xff02,
            };
            if parse_address(&text.text).is_none_or(is_local) {
                let advice = "write one IP address, with no mask or port, and not a loopback or link-local one";
                text.report(advice.to_owned());
            }
        },
    );
}

/// Kubernetes reads leading zeros in an IPv4 address, which Rust refuses.
fn parse_address(text: &str) -> Option<IpAddr> {
    let padded = || {
        let octet = |part: &str| part.parse().ok().filter(|_| is_digits(part));
        let octets: Vec<u8> = text.split('.').map(octet).collect::<Option<_>>()?;
        <[u8; 4]>::try_from(octets).ok().map(IpAddr::from)
    };
    text.parse().ok().or_else(padded)
}

fn port(cx: &Context<'_>) {
    for object in objects(cx.definition()) {
        let mut seen = HashSet::new();
        expand_written(
            cx,
            object,
            &object.ports,
            &mut |text| match text.field().as_f64() {
                Some(port) if !(1.0..=65535.0).contains(&port) => {
                    text.report("use a port from 1 to 65535".to_owned());
                }
                Some(port) if text.is_known() && !seen.insert(port as u16) => {
                    text.report("a Service takes each port once; remove this one".to_owned());
                }
                _ => {}
            },
        );
    }
}

fn cron(cx: &Context<'_>) {
    for_each_written(
        cx,
        |object| &object.schedules,
        |text| {
            if !is_schedule(&text.text) {
                let advice = "a CronJob takes five fields from the minute on, with Sunday as 0 and no \
                          time zone; write one such as `0 2 * * *`, or `@daily`";
                text.report(advice.to_owned());
            }
        },
    );
}

fn storage_class(cx: &Context<'_>) {
    for_each_written(
        cx,
        |object| &object.storage_classes,
        |text| {
            let is_class = |class: &str| class.is_empty() || is_dns_name(class);
            check_form(text, true, &is_class, &|| {
                "Kubernetes refuses a volume claim with this class; \
             a class's name has only lower-case letters, digits and inner hyphens and dots"
                    .to_owned()
            });
        },
    );
}
