//! Exact arithmetic, and the spelling of its results.

use std::borrow::Borrow;

use bigdecimal::{BigDecimal, RoundingMode, Signed, ToPrimitive, Zero};

use super::{Quantity, Spelling, multiplier};

/// A quotient is cut off after this many decimals, far below any unit that Kubernetes keeps.
const QUOTIENT_DECIMALS: i64 = 18;

/// The suffixes that a result may take, largest first.
const BINARY: &[&str] = &["Ei", "Pi", "Ti", "Gi", "Mi", "Ki"];
const DECIMAL: &[&str] = &["E", "P", "T", "G", "M", "k"];

/// Arithmetic is exact. It gives `None` if an operand is not valid, or if the result would be past
/// the limits of a quantity. A result takes the sort of unit that its operands have.
///
/// ```
/// use cozystack::Quantity;
///
/// let memory = Quantity::from("1Gi").checked_add(&"512Mi".into()).unwrap();
/// assert_eq!(memory.to_string(), "1.5Gi");
/// assert_eq!(memory.to_bytes(), Some(1_610_612_736));
///
/// let cpu = Quantity::from("250m").checked_mul(3).unwrap();
/// assert_eq!(cpu.to_string(), "750m");
/// assert_eq!(Quantity::from("lots").checked_mul(3), None);
/// ```
impl Quantity {
    /// So many thousandths, such as millicores: `250m`, `2` or `2.5`.
    pub fn from_millis(millis: i64) -> Self {
        spell(&BigDecimal::new(millis.into(), 3), &[])
    }

    /// So many bytes, in a unit that shows them exactly: `512Mi`, `1.5Gi` or `5G`.
    pub fn from_bytes(bytes: i64) -> Self {
        spell(&bytes.into(), &[BINARY, DECIMAL])
    }

    /// The amount in thousandths, such as millicores, rounded up as Kubernetes does.
    pub fn to_millis(&self) -> Option<i64> {
        round_up(self.exact()? * BigDecimal::from(1000))
    }

    /// The amount in whole units, such as bytes, rounded up as Kubernetes does.
    pub fn to_bytes(&self) -> Option<i64> {
        round_up(self.exact()?)
    }

    /// Whether it is valid and zero.
    pub fn is_zero(&self) -> bool {
        self.exact().is_some_and(|amount| amount.is_zero())
    }

    /// Whether it is valid and below zero.
    pub fn is_negative(&self) -> bool {
        self.exact().is_some_and(|amount| amount.is_negative())
    }

    /// The sum.
    pub fn checked_add(&self, other: &Self) -> Option<Self> {
        self.result(other, self.exact()? + other.exact()?)
    }

    /// The difference, which may be negative.
    pub fn checked_sub(&self, other: &Self) -> Option<Self> {
        self.result(other, self.exact()? - other.exact()?)
    }

    /// The product.
    pub fn checked_mul(&self, factor: impl Into<Self>) -> Option<Self> {
        let factor = factor.into();
        self.result(&factor, self.exact()? * factor.exact()?)
    }

    /// The quotient, cut off after 18 decimals. `None` also if the divisor is zero.
    pub fn checked_div(&self, divisor: impl Into<Self>) -> Option<Self> {
        let divisor = divisor.into().exact().filter(|amount| !amount.is_zero())?;
        let quotient = self.exact()? / divisor;
        let quotient = quotient.with_scale_round(QUOTIENT_DECIMALS, RoundingMode::Down);
        self.result(self, quotient)
    }

    /// The sum of all, which is zero for none.
    pub fn checked_sum(all: impl IntoIterator<Item = impl Borrow<Self>>) -> Option<Self> {
        let mut all = all.into_iter();
        all.try_fold(Self::default(), |sum, each| sum.checked_add(each.borrow()))
    }

    /// The amount rounded down to whole units, such as bytes.
    pub fn floor(&self) -> Option<Self> {
        self.result(self, self.exact()?.with_scale_round(0, RoundingMode::Floor))
    }

    fn result(&self, other: &Self, amount: BigDecimal) -> Option<Self> {
        let either_has = |units: &[&str]| {
            [self, other].iter().any(|operand| match &operand.0 {
                Spelling::Text(text) => units.iter().any(|unit| text.ends_with(unit)),
                Spelling::Number(_) => false,
            })
        };
        let families: &[_] = match (either_has(BINARY), either_has(DECIMAL)) {
            (true, _) => &[BINARY, DECIMAL],
            (false, true) => &[DECIMAL],
            (false, false) => &[],
        };
        Some(spell(&amount, families)).filter(Self::is_valid)
    }
}

fn round_up(amount: BigDecimal) -> Option<i64> {
    amount.with_scale_round(0, RoundingMode::Up).to_i64()
}

/// The shortest exact spelling that has at most two decimals before a unit of these families.
fn spell(amount: &BigDecimal, families: &[&[&str]]) -> Quantity {
    let one = BigDecimal::from(1);
    let in_unit = |unit: &&str| {
        let size = multiplier(unit).ok()?;
        let count = (amount / &size).with_scale_round(2, RoundingMode::Down);
        (count.abs() >= one && &count * size == *amount)
            .then(|| count.normalized().to_plain_string() + *unit)
    };
    let in_family = |units: &&[&str]| units.iter().find_map(in_unit);
    let text = match families
        .iter()
        .filter_map(in_family)
        .min_by_key(String::len)
    {
        Some(text) => Some(text),
        None if amount.abs() < one => ["m", "u", "n"].iter().find_map(in_unit),
        None => None,
    };
    text.unwrap_or_else(|| amount.normalized().to_plain_string())
        .into()
}
