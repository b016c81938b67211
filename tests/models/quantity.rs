use std::collections::HashSet;

use cozystack::{IntOrString, Quantity, kinds::Postgres, schema::QuantityError};
use serde_json::json;

use crate::typed::object;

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
