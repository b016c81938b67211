//! Exactly what a mask and a scrubber leave.

use cozystack::Release;
use cozystack_schema::__private::{MASK, Scrubber, hints_at_a_secret, secrets_in};
use serde_json::json;

use crate::typed::definition;

#[test]
fn references_flags_and_empty_secrets_stay_readable() {
    let spec = json!({
        "backup": {"s3SecretKey": "", "s3CredentialsSecret": {"name": "keys"}},
        "users": {"app": {"password": null, "replication": true}, "token": {}},
    });
    assert_eq!(definition(Release::V1_6, "Postgres").mask(&spec), spec);
}

#[test]
fn a_url_loses_only_its_user_and_query() {
    let disk = definition(Release::V1_7, "VMDisk");
    for (url, masked) in [
        ("https://files.example/a.img", "https://files.example/a.img"),
        (
            "https://me:pw@files.example/a.img",
            "https://(sensitive)@files.example/a.img",
        ),
        (
            "https://files.example/a.img?sig=x",
            "https://files.example/a.img?(sensitive)",
        ),
        (
            "https://me:p/w@d@files.example/a",
            "https://(sensitive)@files.example/a",
        ),
        ("https://me:p?w@files.example/a", "https://(sensitive)"),
        (
            "me:pw@files.example/?next=http://a",
            "(sensitive)@files.example/?(sensitive)",
        ),
    ] {
        let spec = |url| json!({"source": {"http": {"url": url}}});
        assert_eq!(disk.mask(&spec(url)), spec(masked));
    }
}

#[test]
fn a_masked_pair_differs_only_where_the_secret_did() {
    let users = |b| json!({"users": {"a": {"password": "same"}, "b": {"password": b}}});
    let (mut old, mut new) = (users("old"), users("new"));
    definition(Release::V1_7, "RabbitMQ").mask_pair(&mut old, &mut new);
    assert_eq!(
        old["users"],
        json!({"a": {"password": MASK}, "b": {"password": MASK}})
    );
    assert_eq!(
        new["users"],
        json!({"a": {"password": MASK}, "b": {"password": "(sensitive, changed)"}})
    );
}

#[test]
fn a_secret_under_an_empty_key_is_masked() {
    let rabbit = definition(Release::V1_7, "RabbitMQ");
    let spec = json!({"users": {"": {"password": "secret"}}});
    assert_eq!(
        rabbit.mask(&spec),
        json!({"users": {"": {"password": MASK}}})
    );
    let changes = rabbit.diff(&json!({}), &spec);
    assert_eq!(changes[0].after, Some(json!({"password": MASK})));
}

#[test]
fn a_scrubber_finds_quoted_and_partial_secrets_and_spares_words() {
    let mut scrubber = Scrubber::default();
    scrubber.add(&json!(["pa\"ss", "line-one\nline-two", "on", 4711]));
    assert_eq!(
        scrubber.scrub(r#"got "pa\"ss" near line-two: 4711 is on, once"#),
        r#"got "(sensitive)" near (sensitive): (sensitive) is (sensitive), once"#
    );
    assert_eq!(format!("{scrubber:?}"), "Scrubber { .. }");
}

#[test]
fn a_name_hints_at_a_secret_by_what_it_contains() {
    let secret = "DB_PASS dbPass MYSQL_PWD SECRET_KEY_BASE PASSWORD_ADMIN Authorization PGPASSWORD \
        apiKey AWS_ACCESS_KEY_ID private_key credentials GH_TOKEN_RO Set-Cookie SENTRY_DSN salt STRIPE_KEY";
    for name in secret.split_whitespace() {
        assert!(hints_at_a_secret(name), "{name}");
    }
    let plain = "bypass passthrough basalt secretName secretKeyRef existingSecret PASSWORD_FILE \
        tokenPath password_encryption secretAccessKeyKey replicas";
    for name in plain.split_whitespace() {
        assert!(!hints_at_a_secret(name), "{name}");
    }
}

#[test]
fn a_secret_inside_unmarked_text_is_masked_and_the_rest_stays() {
    let game = cozystack::Definition::new("Game", "games", "", json!({})).unwrap();
    let spec = |password, host| json!({"url": format!("postgres://app:{password}@{host}/a")});
    let shown = |new| {
        game.diff(&spec("old", "db"), &new)[0]
            .after
            .clone()
            .unwrap()
    };
    assert_eq!(shown(spec("old", "db2")), spec(MASK, "db2")["url"]);
    assert_eq!(
        shown(spec("new", "db")),
        spec("(sensitive, changed)", "db")["url"]
    );
}

#[test]
fn no_default_is_taken_for_a_secret_by_its_shape() {
    for release in Release::ALL {
        for definition in cozystack::catalog::builtin(*release).definitions() {
            let defaults = definition.serve(&json!({}));
            for (path, value) in definition.secrets(&defaults) {
                let text = value.as_str().unwrap_or_default();
                assert!(secrets_in(text).is_empty(), "{} {path}", definition.kind());
            }
        }
    }
}
