use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;

use super::{
    chart::Chart,
    kind::{Kind, retired_passwords},
};
use crate::state::{State, object::Key, record::Accounts, release::HelmRelease, tables::SECRETS};

pub(super) const KIND: Kind = Kind {
    name: "Postgres",
    title: Some("PostgreSQL"),
    render,
    backup_strategy: Some("CNPG"),
    retired: retired_passwords,
    check,
    ..Kind::PLAIN
};

fn render(chart: &mut Chart) {
    chart
        .component_of(("Cluster", "$"), "$", "postgres", "")
        .first_ordinal = 1;
    let ports = [("postgres", 5432)];
    let accounts = accounts(chart);
    chart.secret("$-credentials", accounts.clone());
    // The init job sets the passwords, and is skipped while the database comes from a backup.
    chart.rendered.accounts = (chart.values["bootstrap"]["enabled"] != true).then_some(accounts);
    for name in ["$-rw", "$-ro", "$-r"] {
        chart.service(name, &ports, false);
    }
    chart.external("$-external-write", &ports);
    chart.tenant_ca(true);
}

/// A user with no password in the spec keeps the one that the Secret has.
fn accounts(chart: &Chart) -> Accounts {
    let key = Key::new(chart.namespace(), &chart.named("$-credentials"));
    let secret = chart.state.store.get(SECRETS, &key).unwrap_or(&Value::Null);
    let existing = |user: &str| {
        let bytes = BASE64_STANDARD
            .decode(secret["data"][user].as_str()?)
            .ok()?;
        String::from_utf8(bytes).ok()
    };
    let account = |(user, password): (String, String)| {
        let is_given = chart.values["users"][&user]["password"] == password;
        let password = existing(&user).filter(|_| !is_given).unwrap_or(password);
        (user, password)
    };
    chart.users(&[]).into_iter().map(account).collect()
}

fn check(_: &State, release: &HelmRelease) -> Result<(), String> {
    let values = &release.values;
    match values["bootstrap"]["enabled"] == true && values["backup"]["useSystemBucket"] == true {
        true => Err("bootstrap.enabled cannot be combined with backup.useSystemBucket".to_owned()),
        false => Ok(()),
    }
}
