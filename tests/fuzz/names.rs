//! Names, against regular expressions, and the validator against the name functions.

use cozystack::{
    Application, DynamicApp, Release, catalog,
    names::{PoolName, check_name, tenant_namespace},
    validate::Validator,
};
use proptest::prelude::*;
use regex::Regex;

use crate::{
    fuzzer::fuzz,
    support::mutation::{self, assert_printable},
};

fn name() -> impl Strategy<Value = String> {
    let seeds = [
        "a",
        "prod",
        "prod-eu",
        "prod-eu-gpu0",
        "abcdefghijklmnopqrstuvwxyz0123456789",
    ];
    let pieces = ["a", "z", "0", "9", "-", "--", "A", ".", "_", "/", "prod-"];
    mutation::text(&seeds, &pieces)
}

fn label() -> Regex {
    Regex::new("^[a-z]([-a-z0-9]*[a-z0-9])?$").unwrap()
}

#[test]
fn every_kind_takes_the_labels_that_fit_its_limit() {
    let catalog = catalog::builtin(Release::V1_7);
    let definitions: Vec<_> = catalog.definitions().cloned().collect();
    let (label, validator) = (label(), Validator::new(catalog.clone()));
    let make = (prop::sample::select(definitions), name());
    fuzz(3000, make, |(definition, name)| {
        let expected = label.is_match(name)
            && name.len() <= definition.max_name_length()
            && !(definition.kind() == "Tenant" && name.contains('-'));
        let outcome = check_name(definition, name).inspect_err(assert_printable);
        assert_eq!(outcome.is_ok(), expected);

        let app = DynamicApp::new(definition.kind(), name).with_namespace("tenant-root");
        let findings = validator.check(&app);
        findings.iter().for_each(assert_printable);
        // A chart may refuse more names than the API does.
        let by_the_api = |rule: &str| rule.starts_with("api.") || rule.starts_with("schema.");
        let mut at_name = findings
            .errors()
            .filter(|e| e.path.to_string() == "metadata.name");
        match expected {
            true => assert!(!at_name.any(|error| error.rule.starts_with("api."))),
            false => assert!(at_name.any(|error| by_the_api(&error.rule))),
        }
        expected
    });
}

#[test]
fn a_pool_name_splits_where_it_was_joined() {
    let label = label();
    let catalog = catalog::builtin(Release::Next);
    let limit = catalog.get("KubernetesNodes").unwrap().max_name_length();
    let check = |[cluster, other]: &[String; 2]| {
        let is_valid =
            |whole: &str| label.is_match(cluster) && label.is_match(whole) && whole.len() <= limit;
        let whole = format!("{cluster}-{other}");
        let joined = PoolName::new(cluster, other).inspect_err(assert_printable);
        assert_eq!(joined.is_ok(), is_valid(&whole));
        if let Ok(joined) = &joined {
            assert_eq!(
                [joined.as_str(), joined.cluster(), joined.pool()],
                [&whole, cluster, other]
            );
        }
        let split = PoolName::split(other, cluster).inspect_err(assert_printable);
        let pool = other
            .strip_prefix(&format!("{cluster}-"))
            .filter(|_| is_valid(other));
        assert_eq!(split.as_ref().ok().map(PoolName::pool), pool);
        joined.is_ok()
    };
    fuzz(5000, [name().boxed(), name().boxed()], check);
}

#[test]
fn a_tenants_namespace_is_a_namespace() {
    let label = label();
    let parents = mutation::one_of(&[
        "tenant-root",
        "tenant-acme",
        "tenant-acme-dev-abcdefghijklmnopqrstuvwxyz",
    ]);
    fuzz(5000, (parents, name()), |(parent, name)| {
        let namespace = tenant_namespace(parent, name).inspect_err(assert_printable);
        if let Ok(namespace) = &namespace {
            assert!(label.is_match(namespace) && namespace.len() <= 63);
            let (stem, last) = namespace.rsplit_once('-').unwrap();
            assert_eq!([stem, last], [parent.trim_end_matches("-root"), name]);
        }
        namespace.is_ok()
    });
}
