//! What a scalar means to kubectl, whose parser follows YAML 1.1 and Go's number syntax.

use serde_json::Value;

/// A scalar's type and, unless it is its own text, its value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Scalar {
    Null,
    Bool(bool),
    Integer(i64),
    Float(f64),
    Text,
}

impl Scalar {
    /// The meaning of a scalar with no quotes and no tag.
    pub(crate) fn of_plain(text: &str) -> Self {
        match text {
            "" | "~" | "null" | "Null" | "NULL" => Self::Null,
            "true" | "True" | "TRUE" | "y" | "Y" | "yes" | "Yes" | "YES" | "on" | "On" | "ON" => {
                Self::Bool(true)
            }
            "false" | "False" | "FALSE" | "n" | "N" | "no" | "No" | "NO" | "off" | "Off"
            | "OFF" => Self::Bool(false),
            ".nan" | ".NaN" | ".NAN" => Self::Float(f64::NAN),
            ".inf" | ".Inf" | ".INF" | "+.inf" | "+.Inf" | "+.INF" => Self::Float(f64::INFINITY),
            "-.inf" | "-.Inf" | "-.INF" => Self::Float(f64::NEG_INFINITY),
            _ => number(text).unwrap_or(Self::Text),
        }
    }

    /// The meaning under a standard tag such as `!!int`, or `None` if the text is not of that type.
    pub(crate) fn of_tagged(text: &str, tag: &str) -> Option<Self> {
        match (tag, Self::of_plain(text)) {
            ("null", scalar @ Self::Null)
            | ("bool", scalar @ Self::Bool(_))
            | ("int" | "float", scalar @ Self::Integer(_))
            | ("float", scalar @ Self::Float(_)) => Some(scalar),
            ("null" | "bool" | "int" | "float", _) => None,
            _ => Some(Self::Text),
        }
    }

    pub(crate) fn to_json(self, text: &str) -> Value {
        match self {
            Self::Null => Value::Null,
            Self::Bool(value) => value.into(),
            Self::Integer(value) => value.into(),
            // kubectl writes a whole float without a point, and reads that back as an integer.
            Self::Float(value) => match value.to_string().parse::<i64>() {
                Ok(whole) => whole.into(),
                Err(_) => value.into(),
            },
            Self::Text => text.into(),
        }
    }

    /// The string that a key of this meaning becomes. Text is its own key, and null is none.
    pub(crate) fn to_key(self) -> Option<String> {
        match self {
            Self::Null | Self::Text => None,
            Self::Bool(value) => Some(value.to_string()),
            Self::Integer(value) => Some(value.to_string()),
            Self::Float(value) => Some(float_key(value as f32)),
        }
    }
}

fn number(text: &str) -> Option<Scalar> {
    match text.as_bytes()[0] {
        b'.' => {
            let mut runs = text.split(['.', 'e', 'E', '+', '-']);
            let stray = runs.any(|r| r.starts_with('_') || r.ends_with('_') || r.contains("__"));
            float(&text.replace('_', "")).filter(|_| !stray)
        }
        b'0'..=b'9' | b'+' | b'-' if text.contains('_') => {
            let digits = text.replace('_', "");
            integer(&digits).or_else(|| float(&digits))
        }
        b'0'..=b'9' | b'+' | b'-' => integer(text).or_else(|| float(text)),
        _ => None,
    }
}

fn integer(text: &str) -> Option<Scalar> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (radix, digits) = match unsigned.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &unsigned[2..]),
        [b'0', b'o' | b'O', ..] => (8, &unsigned[2..]),
        [b'0', b'b' | b'B', ..] => (2, &unsigned[2..]),
        [b'0', ..] => (8, unsigned),
        _ => (10, unsigned),
    };
    if digits.starts_with(['+', '-']) && !text.starts_with("0b") {
        return None;
    }
    let magnitude = i128::from_str_radix(digits, radix).ok()?;
    let value = if text.starts_with('-') {
        -magnitude
    } else {
        magnitude
    };
    match i64::try_from(value) {
        Ok(value) => Some(Scalar::Integer(value)),
        Err(_) if text == unsigned => u64::try_from(value).ok().map(|v| Scalar::Float(v as f64)),
        Err(_) => None,
    }
}

fn float(text: &str) -> Option<Scalar> {
    let value: f64 = text.parse().ok()?;
    value.is_finite().then_some(Scalar::Float(value))
}

/// Go's `%g` of a 32-bit float.
fn float_key(value: f32) -> String {
    let scientific = format!("{value:e}");
    let parts = scientific.split_once('e');
    match parts.and_then(|(digits, exponent)| Some((digits, exponent.parse::<i32>().ok()?))) {
        Some((_, -4..6)) => value.to_string(),
        Some((digits, exponent)) => format!("{digits}e{exponent:+03}"),
        None => scientific
            .to_lowercase()
            .replace("inf", ".inf")
            .replace("nan", ".nan"),
    }
}
