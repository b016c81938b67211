//! Mail addresses, and alerts by mail.

use crate::engine::{
    BuiltinRule, Context,
    syntax::{is_digits, is_email, is_made_of},
};

const ADDRESS: &str = "write a plain address, such as ana@example.org";

pub(super) const INNER_OIDC_EMAIL: BuiltinRule = BuiltinRule::error(
    "monitoring.inner-oidc-email",
    "An OIDC user's email is malformed",
    inner_oidc_email,
)
.when_written("oidc");

fn inner_oidc_email(cx: &Context<'_>) {
    cx.check_strings("oidc.users[].email", is_email, ADDRESS);
}

pub(super) const EMAIL: BuiltinRule = BuiltinRule::error(
    "monitoring.email",
    "A mail address, `smarthost`, `repeatInterval`, alert name or severity is malformed",
    email,
)
.when_written("alerta");

fn email(cx: &Context<'_>) {
    let email = cx.field("alerta.alerts.email");
    if !email.is_truthy_at("to") {
        return;
    }
    // The chart's own patterns are not published, so only what fails any of them is refused.
    email.check_nonempty_strings("to", |address| address.contains('@'), ADDRESS);
    email.check_nonempty_strings("from", |address| address.contains('@'), ADDRESS);
    let has_port = |host: &str| {
        host.rsplit_once(':')
            .is_some_and(|(_, port)| is_digits(port))
    };
    email.check_nonempty_strings(
        "smarthost",
        has_port,
        "add the port, such as smtp.example.org:587",
    );
    email.check_nonempty_strings(
        "repeatInterval",
        is_interval,
        "write a time above 0 with the larger units first, such as 1h30m",
    );
    for names in ["alertnames[]", "severities[]"] {
        email.check_strings(names, |name| is_made_of(name, "_-:."), "write a plain word");
    }
}

fn is_interval(text: &str) -> bool {
    let rank = |unit| {
        ["y", "w", "d", "h", "m", "s", "ms"]
            .iter()
            .position(|known| *known == unit)
    };
    let units = text
        .split(|c: char| c.is_ascii_digit())
        .filter(|unit| !unit.is_empty());
    let ranks: Option<Vec<_>> = units.map(rank).collect();
    text.contains(|c| ('1'..='9').contains(&c))
        && ranks.is_some_and(|ranks| !ranks.is_empty() && ranks.is_sorted_by(|a, b| a < b))
}
