mod arithmetic;
mod preset;

use std::{
    cmp::Ordering,
    fmt,
    hash::{Hash, Hasher},
    num::IntErrorKind,
    str::FromStr,
};

use bigdecimal::BigDecimal;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::{Number, Value};

pub use self::preset::PresetSize;

/// Both limits are far beyond any real amount, and keep exact arithmetic cheap.
const MAX_LENGTH: usize = 128;
const MAX_EXPONENT: u64 = 1000;

/// A Kubernetes quantity that keeps its spelling and compares by exact value.
///
/// `2`, `"2"` and `"2000m"` are equal, and each is written back as it came. Parsing checks the
/// text. `From<&str>` and decoding do not, since the server stores anything: validation reports
/// such a value, it equals only the same text, and it is neither above nor below any other.
///
/// ```
/// use cozystack::Quantity;
///
/// let cpu: Quantity = "2000m".parse()?;
/// assert_eq!(cpu, Quantity::from(2));
/// assert_eq!(cpu.to_string(), "2000m");
/// assert!(Quantity::from("1G") < Quantity::from("1Gi"));
/// assert!("512MB".parse::<Quantity>().is_err());
/// # Ok::<(), cozystack::schema::QuantityError>(())
/// ```
#[derive(Clone)]
pub struct Quantity(Spelling);

#[derive(Clone, PartialEq, Eq, Hash)]
enum Spelling {
    Number(Number),
    Text(String),
}

/// The text is not a quantity.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum QuantityError {
    /// It does not begin with a decimal number.
    #[error("a quantity begins with a number, as in 2, 500m or 10Gi")]
    Number,
    /// What follows the number is no unit or exponent.
    #[error("a quantity ends in Ki, Mi, Gi, Ti, Pi, Ei, n, u, m, k, M, G, T, P, E or an exponent")]
    Suffix,
    /// It is longer than 128 characters, or its exponent is beyond 1000.
    #[error("a quantity has at most 128 characters and an exponent of at most 1000")]
    TooLarge,
}

impl Quantity {
    /// The quantity that a JSON number or string spells, unchecked.
    pub fn from_json(value: &Value) -> Option<Self> {
        match value {
            Value::Number(number) => Some(number.clone().into()),
            Value::String(text) => Some(text.as_str().into()),
            _ => None,
        }
    }

    /// Whether it is a well-formed quantity.
    pub fn is_valid(&self) -> bool {
        self.exact().is_some()
    }

    /// The amount in cores or bytes, as the nearest float. `None` if it is not valid.
    pub fn to_f64(&self) -> Option<f64> {
        if let Spelling::Text(text) = &self.0
            && let Some(amount) = whole_binary_amount(text)
        {
            return Some(amount);
        }
        // BigDecimal's own conversion can miss the nearest float.
        self.exact()?.to_scientific_notation().parse().ok()
    }

    /// The exact amount as a decimal with no unit or exponent: `1.5Ki` gives `1536`. `None` if it
    /// is not valid.
    pub fn to_decimal_string(&self) -> Option<String> {
        Some(self.exact()?.normalized().to_plain_string())
    }

    fn exact(&self) -> Option<BigDecimal> {
        match &self.0 {
            Spelling::Number(number) => evaluate(&number.to_string()).ok(),
            Spelling::Text(text) => evaluate(text).ok(),
        }
    }
}

fn evaluate(text: &str) -> Result<BigDecimal, QuantityError> {
    if text.len() > MAX_LENGTH {
        return Err(QuantityError::TooLarge);
    }
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let suffix = unsigned.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    let digits = &unsigned[..unsigned.len() - suffix.len()];
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    if whole.len() + fraction.len() == 0 || fraction.contains('.') {
        return Err(QuantityError::Number);
    }
    let amount = BigDecimal::from_str(&format!("0{whole}.{fraction}0"));
    let amount = amount.map_err(|_| QuantityError::Number)? * multiplier(suffix)?;
    Ok(if text.starts_with('-') {
        -amount
    } else {
        amount
    })
}

fn multiplier(suffix: &str) -> Result<BigDecimal, QuantityError> {
    const DECIMAL: [&str; 10] = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"];
    if let Some(size) = binary_unit(suffix) {
        return Ok(size.into());
    }
    let exponent = match DECIMAL.iter().position(|unit| *unit == suffix) {
        Some(step) => 3 * step as i64 - 9,
        None => {
            let exponent = suffix
                .strip_prefix(['e', 'E'])
                .ok_or(QuantityError::Suffix)?;
            exponent
                .parse::<i64>()
                .map_err(|error| match error.kind() {
                    IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => {
                        QuantityError::TooLarge
                    }
                    _ => QuantityError::Suffix,
                })?
        }
    };
    if exponent.unsigned_abs() > MAX_EXPONENT {
        return Err(QuantityError::TooLarge);
    }
    Ok(BigDecimal::new(1.into(), -exponent))
}

fn binary_unit(suffix: &str) -> Option<u64> {
    const BINARY: [&str; 7] = ["", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];
    let power = BINARY.iter().position(|unit| *unit == suffix)?;
    Some(1 << (10 * power))
}

/// Most amounts are like `512Mi`, and need no decimals: a power of two adds no rounding.
fn whole_binary_amount(text: &str) -> Option<f64> {
    let count = text.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let size = binary_unit(&text[count.len()..]).filter(|_| text.len() <= MAX_LENGTH)?;
    Some(count.parse::<u64>().ok()? as f64 * size as f64)
}

impl Default for Quantity {
    /// Zero.
    fn default() -> Self {
        0.into()
    }
}

impl FromStr for Quantity {
    type Err = QuantityError;

    fn from_str(text: &str) -> Result<Self, QuantityError> {
        evaluate(text).map(|_| text.into())
    }
}

impl From<&str> for Quantity {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<&String> for Quantity {
    fn from(text: &String) -> Self {
        text.as_str().into()
    }
}

impl From<String> for Quantity {
    fn from(text: String) -> Self {
        Self(Spelling::Text(text))
    }
}

impl From<Number> for Quantity {
    fn from(number: Number) -> Self {
        Self(Spelling::Number(number))
    }
}

macro_rules! from_integer {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Quantity {
            fn from(amount: $integer) -> Self {
                Number::from(amount).into()
            }
        }
    )*};
}
from_integer!(i32, i64, u32, u64);

impl PartialEq for Quantity {
    fn eq(&self, other: &Self) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl Eq for Quantity {}

impl PartialOrd for Quantity {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        if self.0 == other.0 {
            return Some(Ordering::Equal);
        }
        Some(self.exact()?.cmp(&other.exact()?))
    }
}

impl Hash for Quantity {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self.to_decimal_string() {
            Some(amount) => amount.hash(state),
            None => self.0.hash(state),
        }
    }
}

impl fmt::Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Spelling::Number(number) => fmt::Display::fmt(number, f),
            Spelling::Text(text) => f.pad(text),
        }
    }
}

impl fmt::Debug for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Spelling::Number(number) => fmt::Display::fmt(number, f),
            Spelling::Text(text) => fmt::Debug::fmt(text, f),
        }
    }
}

impl Serialize for Quantity {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.0 {
            Spelling::Number(number) => number.serialize(serializer),
            Spelling::Text(text) => serializer.serialize_str(text),
        }
    }
}

impl<'de> Deserialize<'de> for Quantity {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_json(&Value::deserialize(deserializer)?)
            .ok_or_else(|| de::Error::custom("expected a quantity: a number or a string"))
    }
}

impl schemars::JsonSchema for Quantity {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Quantity".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({"x-kubernetes-int-or-string": true})
    }
}
