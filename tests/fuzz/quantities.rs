//! Quantities, against a regular expression and arithmetic on decimal digits.

use std::{
    cmp::Ordering,
    hash::{BuildHasher, RandomState},
    sync::LazyLock,
};

use cozystack::{
    DynamicApp, Quantity, Release, catalog, schema::QuantityError, validate::Validator,
};
use proptest::prelude::*;
use regex::Regex;
use serde_json::{Number, json};

use crate::{fuzzer::fuzz, support::mutation};

const SEEDS: &[&str] = &[
    "1",
    "1000m",
    "1.5Gi",
    "1536Mi",
    "-0",
    "+.5",
    "5.",
    "1e3",
    "1k",
    "1E",
    "12E-999",
    "0.1",
    "9007199254740993",
];
const PIECES: &[&str] = &[
    "0", "1", "7", "9", "00", ".", "+", "-", "e", "E", "i", "Ki", "Mi", "Ei", "n", "u", "m", "k",
    "K", "M", "G", "T", "P", "e1000", "e-1001", "e308", "e-324", "_",
];

fn text() -> impl Strategy<Value = String> {
    mutation::text(SEEDS, PIECES)
}

/// The amount as a plain decimal.
fn reference(text: &str) -> Option<String> {
    static FORM: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^([+-]?)([0-9]*)\.?([0-9]*)(?:([KMGTPE])i|([numkMGTPE])|[eE]([+-]?[0-9]+))?$")
            .unwrap()
    });
    let parts = FORM.captures(text).filter(|_| text.len() <= 128)?;
    let part = |group| parts.get(group).map(|found| found.as_str());
    let mut digits: Vec<u8> = [&parts[2], &parts[3]].concat().into_bytes();
    let exponent: i64 = match (part(5), part(6)) {
        (Some(unit), _) => 3 * "num kMGTPE".find(unit)? as i64 - 9,
        (_, Some(exponent)) => exponent.parse().ok()?,
        _ => 0,
    };
    if digits.is_empty() || !(-1000..=1000).contains(&exponent) {
        return None;
    }
    let doublings = part(4).map_or(0, |unit| 10 * " KMGTPE".find(unit).unwrap());
    (0..doublings).for_each(|_| double(&mut digits));
    let decimal = with_point(
        &String::from_utf8(digits).unwrap(),
        exponent - parts[3].len() as i64,
    );
    let sign = if &parts[1] == "-" && decimal != "0" {
        "-"
    } else {
        ""
    };
    Some(format!("{sign}{decimal}"))
}

fn double(digits: &mut Vec<u8>) {
    let mut carry = 0;
    for digit in digits.iter_mut().rev() {
        let twice = 2 * (*digit - b'0') + carry;
        (*digit, carry) = (b'0' + twice % 10, twice / 10);
    }
    digits.insert(0, b'0' + carry);
}

fn with_point(digits: &str, exponent: i64) -> String {
    let zeros = "0".repeat(exponent.unsigned_abs() as usize);
    let padded = format!("{zeros}{digits}{zeros}");
    let point = ((zeros.len() + digits.len()) as i64 + exponent) as usize;
    let whole = padded[..point].trim_start_matches('0');
    let decimal = format!("{whole:0>1}.{}", padded[point..].trim_end_matches('0'));
    decimal.trim_end_matches('.').to_owned()
}

fn reference_order(left: &str, right: &str) -> Ordering {
    let magnitude = |text: &str| (text.find('.').unwrap_or(text.len()), text.to_owned());
    match (left.strip_prefix('-'), right.strip_prefix('-')) {
        (None, None) => magnitude(left).cmp(&magnitude(right)),
        (Some(left), Some(right)) => magnitude(right).cmp(&magnitude(left)),
        (Some(_), None) => Ordering::Less,
        (None, Some(_)) => Ordering::Greater,
    }
}

fn has_the_reference_amount(text: &str) -> bool {
    let (expected, quantity) = (reference(text), Quantity::from(text));
    assert_eq!(text.parse::<Quantity>().is_ok(), expected.is_some());
    assert_eq!(quantity.is_valid(), expected.is_some());
    assert_eq!(quantity.to_decimal_string(), expected);
    assert_eq!(quantity.to_f64(), expected.map(|e| e.parse().unwrap()));
    assert_eq!(json!(quantity), text);
    quantity.is_valid()
}

#[test]
fn any_text_has_the_reference_amount() {
    fuzz(5000, text(), |text| has_the_reference_amount(text));
}

#[test]
fn any_two_compare_and_hash_by_amount() {
    let hasher = RandomState::new();
    let check = |texts: &[String; 2]| {
        let [left, right] = texts.clone().map(Quantity::from);
        let expected = match (reference(&texts[0]), reference(&texts[1])) {
            (Some(left), Some(right)) => Some(reference_order(&left, &right)),
            _ => (texts[0] == texts[1]).then_some(Ordering::Equal),
        };
        assert_eq!(left.partial_cmp(&right), expected);
        assert_eq!(
            hasher.hash_one(&left) == hasher.hash_one(&right),
            left == right
        );
        expected.is_some()
    };
    fuzz(5000, [text().boxed(), text().boxed()], check);
}

#[test]
fn any_json_number_is_a_quantity_of_that_amount() {
    let check = |float: &f64| {
        let quantity = Quantity::from(Number::from_f64(*float).unwrap_or(0.into()));
        assert_eq!(
            quantity.to_f64(),
            Some(if float.is_finite() { *float } else { 0.0 })
        );
        float.fract() == 0.0
    };
    fuzz(2000, any::<u64>().prop_map(f64::from_bits), check);
}

#[test]
fn the_schema_stage_takes_what_the_schemas_pattern_matches() {
    let catalog = catalog::builtin(Release::V1_7);
    let size = catalog
        .get("Redis")
        .unwrap()
        .schema()
        .property("size")
        .unwrap();
    let pattern = Regex::new(size.keyword("pattern").unwrap().as_str().unwrap()).unwrap();
    let validator = Validator::new(catalog.clone());
    fuzz(5000, text(), |text| {
        let cache = DynamicApp::new("Redis", "cache").with_spec(json!({"size": text}));
        assert_eq!(
            validator.check_schema(&cache).is_empty(),
            pattern.is_match(text)
        );
        pattern.is_match(text)
    });
}

#[test]
fn an_exponent_of_any_length_is_too_large_and_no_bad_suffix() {
    for text in ["1e99999999999999999999", "1E-99999999999999999999"] {
        assert_eq!(text.parse::<Quantity>(), Err(QuantityError::TooLarge));
    }
}

#[test]
fn a_large_amount_becomes_the_nearest_float() {
    assert_eq!(Quantity::from("1e73").to_f64(), Some(1e73));
    assert!(has_the_reference_amount("9007199254740993Ki"));
    assert!(has_the_reference_amount("18446744073709551616Ei"));
    assert_eq!(Quantity::from("0".repeat(127) + "1Ki").to_f64(), None);
}
