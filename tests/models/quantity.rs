use std::collections::HashSet;

use cozystack::{
    IntOrString, PresetSize, Quantity, Release, kinds::Postgres, schema::QuantityError,
};
use proptest::prelude::*;
use serde_json::json;

use crate::{
    support::property,
    typed::{definition, object},
};

#[test]
fn each_unit_has_its_exact_value() {
    for (text, amount) in [
        ("5n", "0.000000005"),
        ("5u", "0.000005"),
        ("2000m", "2"),
        ("+.5", "0.5"),
        ("5.", "5"),
        ("-1k", "-1000"),
        ("1E", "1000000000000000000"),
        ("1E3", "1000"),
        ("15e-1", "1.5"),
        ("0Gi", "0"),
        ("1.5Ki", "1536"),
        ("1Mi", "1048576"),
        ("16Ei", "18446744073709551616"),
        ("007", "7"),
    ] {
        let quantity: Quantity = text.parse().unwrap();
        assert_eq!(quantity.to_decimal_string().unwrap(), amount, "{text}");
        assert_eq!(quantity.to_string(), text);
    }
    assert_eq!(Quantity::from("250m").to_f64(), Some(0.25));
}

#[test]
fn equal_amounts_are_equal_and_keep_their_spelling() {
    let spellings = [
        json!(2),
        json!("2"),
        json!("2000m"),
        json!("2.0"),
        json!("0.002k"),
    ];
    let decoded = spellings
        .clone()
        .map(|json| serde_json::from_value::<Quantity>(json).unwrap());
    assert_eq!(json!(decoded), json!(spellings));
    assert_eq!(HashSet::from(decoded).len(), 1);
}

#[test]
fn order_is_exact_beyond_what_a_float_holds() {
    assert!(Quantity::from("9007199254740992") < Quantity::from("9007199254740993"));
    assert!(Quantity::from("1G") < Quantity::from("1Gi"));
    assert!(Quantity::from("-1") < Quantity::from("1n"));
}

#[test]
fn what_is_no_quantity_is_refused_with_the_reason() {
    use QuantityError::{Number, Suffix, TooLarge};
    let long = "1".repeat(129);
    for (text, error) in [
        ("", Number),
        (".", Number),
        ("Gi", Number),
        ("1.2.3", Number),
        (" 1", Number),
        ("--1", Number),
        ("٣", Number),
        ("512MB", Suffix),
        ("1K", Suffix),
        ("1gi", Suffix),
        ("1 Gi", Suffix),
        ("1e", Suffix),
        ("1é", Suffix),
        ("1e1001", TooLarge),
        ("1e-9223372036854775808", TooLarge),
        (&long, TooLarge),
    ] {
        assert_eq!(text.parse::<Quantity>(), Err(error), "{text:?}");
    }
}

#[test]
fn an_invalid_one_equals_only_its_own_text() {
    let invalid = Quantity::from("512MB");
    assert!(!invalid.is_valid());
    assert_eq!(invalid, Quantity::from("512MB"));
    assert_eq!(invalid.partial_cmp(&Quantity::from("512M")), None);
}

#[test]
fn a_postgres_parameter_is_no_quantity() {
    let spec = json!({"postgresql": {"parameters": {"a": "on", "b": "512MB", "c": 100}}});
    let mut postgres = Postgres::from_json(object("Postgres", &spec)).unwrap();
    let parameters = postgres.spec.postgresql.edit().parameters.edit();
    let values: Vec<_> = parameters.iter().map(|(_, value)| value.clone()).collect();
    assert_eq!(
        values,
        [IntOrString::from("on"), "512MB".into(), 100.into()]
    );
}

#[test]
fn a_result_is_exact_and_in_a_readable_unit() {
    let q = |text: &str| Quantity::from(text);
    for (result, text) in [
        (q("0.1").checked_add(&q("0.2")), "300m"),
        (q("1Gi").checked_add(&q("512Mi")), "1.5Gi"),
        (q("1Gi").checked_add(&q("1Mi")), "1025Mi"),
        (q("1Gi").checked_add(&q("1G")), "2025138.5Ki"),
        (q("512Mi").checked_sub(&q("2Gi")), "-1.5Gi"),
        (q("500M").checked_mul(3), "1.5G"),
        (q("500m").checked_mul(5), "2.5"),
        (q("250m").checked_div(10), "25m"),
        (q("2Gi").checked_div(40), "51.2Mi"),
        (
            q("2Gi").checked_div(3).and_then(|it| it.floor()),
            "715827882",
        ),
        (Quantity::checked_sum([q("1"), q("1"), q("2000m")]), "4"),
        (Quantity::checked_sum(Vec::<Quantity>::new()), "0"),
        (Some(Quantity::from_bytes(5_000_000_000)), "5G"),
    ] {
        assert_eq!(result.unwrap().to_string(), text);
    }
    assert_eq!(q("1n").to_millis(), Some(1));
    assert_eq!(q("16Ei").to_bytes(), None);
    assert_eq!(q("1").checked_div(0), None);
    assert_eq!(q("1e1000").checked_mul(2), None);
    assert_eq!(Quantity::checked_sum([q("1"), q("1GB")]), None);
}

#[test]
fn arithmetic_agrees_with_integers() {
    let units = [
        ("m", 1),
        ("", 1000),
        ("k", 1_000_000),
        ("Ki", 1_024_000),
        ("Mi", 1000 << 20),
    ];
    let amount = (-9999..9999_i64, proptest::sample::select(units.to_vec()));
    let amount = amount.prop_map(|(n, (unit, millis))| (format!("{n}{unit}"), n * millis));
    let cases = (amount.clone(), amount, 1..1000_i64);
    property::check(500, &cases, |((a, a_millis), (b, b_millis), times)| {
        let (a, b) = (Quantity::from(a), Quantity::from(b));
        let millis = |result: Option<Quantity>| result?.to_millis();
        prop_assert_eq!(millis(a.checked_add(&b)), Some(a_millis + b_millis));
        prop_assert_eq!(millis(a.checked_sub(&b)), Some(a_millis - b_millis));
        let product = a.checked_mul(times).unwrap();
        prop_assert_eq!(product.to_millis(), Some(a_millis * times));
        prop_assert_eq!(product.checked_div(times), Some(a));
        prop_assert_eq!(Quantity::from_bytes(b_millis).to_bytes(), Some(b_millis));
        Ok(())
    });
}

#[test]
fn every_preset_that_a_schema_lists_has_a_size() {
    let size = |name: &str| PresetSize::of(name).map(|it| format!("{} {}", it.cpu, it.memory));
    for release in Release::ALL {
        let redis = definition(*release, "Redis");
        let listed = redis
            .schema()
            .property("resourcesPreset")
            .unwrap()
            .keyword("enum");
        let listed: Vec<String> = serde_json::from_value(listed.unwrap().clone()).unwrap();
        assert!(listed.iter().all(|name| size(name).is_some()));
        assert!(PresetSize::names().all(|name| listed.contains(&name)));
    }
    assert_eq!(size("t1.nano").unwrap(), "250m 128Mi");
    assert_eq!(size("m1.4xlarge").unwrap(), "32 256Gi");
    assert_eq!(size("medium").unwrap(), "1 1Gi");
}
