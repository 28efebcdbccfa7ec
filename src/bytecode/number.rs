//! Numbers, and the arithmetic that the machine does by itself.
//!
//! Wollok's numbers are doubles that are rounded to five decimals after every operation. Rounding a double takes a
//! division, so a number under about ten thousand million is kept instead as an integer count of *units* of 0.00001.
//! Adding those is exact, and gives what rounding the doubles' sum would. Where a product or a quotient falls so near a
//! tie that the doubles' own error would decide, and for larger numbers, the operation is done on doubles.

use std::cmp::Ordering;
use std::num::NonZeroU64;

use super::rounding::{self, SCALE};
use super::{ClassId, Value};

/// Added to a count of units, so that every small number is a word under twice this, and in the numbers' order.
/// As doubles those words would be subnormal, which no rounded number is.
const BIAS: u64 = 1 << 50;

const UNITS_IN_ONE: i64 = SCALE as i64;

/// More than the relative error of a product or a quotient of two doubles, and of its estimate, together.
const DOUBT: f64 = 1.0 / (1_u64 << 50) as f64;

/// How many twos the scale has.
const TWOS: u32 = UNITS_IN_ONE.trailing_zeros();

/// Multiplying by it divides by 3125, which is what is left of the scale without its twos.
const INVERSE: u64 = 0x5D4E_8FB0_0BCB_E61D;
const _: () = assert!(INVERSE.wrapping_mul(UNITS_IN_ONE as u64 >> TWOS) == 1);

/// A small literal to add.
#[derive(Clone, Copy, Debug)]
pub struct Units(i64);

impl Units {
    pub fn new(number: Value) -> Option<Self> {
        number.is_small().then(|| Self(number.units()))
    }
}

/// A literal to multiply by, in fixed point. It has two parts, so that no product takes more than a word.
#[derive(Clone, Copy, Debug)]
pub struct Factor {
    coarse: i32,
    fine: i32,
}

impl Factor {
    /// The binary places of each part.
    const COARSE: u32 = 22;
    const FINE: u32 = 27;
    /// It takes counts of units from zero up to this, and is itself under [`Self::LIMIT`] in size.
    const REACH: i64 = 1 << 36;
    const LIMIT: f64 = 16.0;

    pub fn new(factor: f64) -> Option<Self> {
        let fixed = (factor * (1_u64 << (Self::COARSE + Self::FINE)) as f64) as i64;
        let (coarse, fine) = (fixed >> Self::FINE, fixed & ((1 << Self::FINE) - 1));
        (factor.abs() < Self::LIMIT).then_some(Self { coarse: coarse as i32, fine: fine as i32 })
    }
}

/// The first 64 binary places of a factor over a divisor, rounded up.
#[derive(Clone, Copy, Debug)]
pub struct Fraction(u64);

impl Fraction {
    pub fn new(factor: u16, divisor: u16) -> Option<Self> {
        Some(Self((u128::from(factor.checked_rem(divisor)?) << 64).div_ceil(divisor.into()) as u64))
    }
}

/// The units in a small, whole and positive number.
#[derive(Clone, Copy, Debug)]
pub struct Divisor(NonZeroU64);

impl Divisor {
    #[inline(always)]
    pub fn new(number: Value) -> Option<Self> {
        number.as_integer().filter(|&whole| whole > 0).and(NonZeroU64::new(number.units() as u64)).map(Self)
    }
}

impl Value {
    const NAN: Self = Self::from_bits(f64::NAN.to_bits());

    /// A number, rounded to five decimals.
    #[inline]
    pub fn number(number: f64) -> Self {
        let scaled = number * SCALE;
        let units = rounding::nearest(scaled);
        if scaled.abs() < (BIAS - 1) as f64 && (scaled - units.as_float).abs() < 0.5 {
            Self::from_units(units.as_integer)
        } else if number.abs() >= rounding::COARSE {
            Self::from_bits(number.to_bits())
        } else {
            Self::unusual_number(number)
        }
    }

    /// One that is near a tie, or neither small nor coarse.
    #[inline(never)]
    fn unusual_number(number: f64) -> Self {
        if number.is_nan() {
            return Self::NAN;
        }
        let units = rounding::units_in(number);
        Some(Self::from_units(units))
            .filter(|value| value.is_small())
            .unwrap_or_else(|| Self::from_bits((units as f64 / SCALE).to_bits()))
    }

    #[inline]
    pub fn count(count: usize) -> Self {
        u32::try_from(count)
            .map_or_else(|_| Self::number(count as f64), |count| Self::from_units(i64::from(count) * UNITS_IN_ONE))
    }

    /// The number, or a NaN for anything else.
    #[inline]
    pub fn as_float(self) -> f64 {
        if self.is_small() { self.units() as f64 / SCALE } else { f64::from_bits(self.bits()) }
    }

    #[inline]
    pub fn as_number(self) -> Option<f64> {
        self.is(ClassId::NUMBER).then(|| self.as_float())
    }

    /// The number, if it is whole and small. It is faster than asking of its double.
    #[inline]
    pub fn as_integer(self) -> Option<i64> {
        (self.is_small() && self.units() % UNITS_IN_ONE == 0).then(|| self.units() / UNITS_IN_ONE)
    }

    /// The number if it is small, whole and not negative. For any other word it is past 2³², where no index is.
    #[inline(always)]
    pub fn as_index(self) -> u64 {
        (self.units() as u64).wrapping_mul(INVERSE).rotate_right(TWOS)
    }

    /// A count that goes up by one from each small whole number to the next, and the stretch of some thousands of them
    /// that it is in. The two together tell any word from any other.
    #[inline(always)]
    pub fn count_and_stretch(self) -> (u32, u64) {
        let word = self.bits().rotate_right(TWOS);
        ((word as u32).wrapping_mul(INVERSE as u32), word >> 24)
    }

    /// Whether it is the one value that isn't identical to itself. Any other two equal numbers are the same word.
    #[inline]
    pub fn is_nan(self) -> bool {
        self == Self::NAN
    }

    /// Each of these operations answers nothing unless both operands are numbers.
    #[inline(always)]
    pub fn plus(self, other: Self) -> Option<Self> {
        let sum = self.plus_small(other);
        if are_small([self, other, sum]) { Some(sum) } else { on_doubles(self, other, |a, b| a + b) }
    }

    /// The same, for a number that is known to be small.
    #[inline(always)]
    pub fn plus_units(self, Units(units): Units) -> Option<Self> {
        let sum = Self::from_bits(self.bits().wrapping_add_signed(units));
        if are_small([self, sum]) { Some(sum) } else { on_doubles(self, Self::from_units(units), |a, b| a + b) }
    }

    /// The two and their sum must be small.
    #[inline(always)]
    pub fn plus_small(self, other: Self) -> Self {
        Self::from_bits(self.bits().wrapping_add(other.bits()).wrapping_sub(BIAS))
    }

    #[inline(always)]
    pub fn minus(self, other: Self) -> Option<Self> {
        let difference = Self::from_bits(self.bits().wrapping_sub(other.bits()).wrapping_add(BIAS));
        if are_small([self, other, difference]) { Some(difference) } else { on_doubles(self, other, |a, b| a - b) }
    }

    #[inline(always)]
    pub fn times(self, other: Self) -> Option<Self> {
        if are_small([self, other])
            && let Some(product) = Self::from_estimate(self.units() as f64 * (1.0 / SCALE) * other.units() as f64)
        {
            return Some(product);
        }
        on_doubles(self, other, |a, b| a * b)
    }

    /// The product, unless the number is out of reach or so near a tie that the doubles' own error might decide.
    #[inline(always)]
    pub fn scaled(self, Factor { coarse, fine }: Factor) -> Option<Self> {
        const ONE: i64 = 1 << Factor::COARSE;
        // More than the factor's error and that of the doubles, together.
        const MARGIN: i64 = ONE >> 10;
        let units = Some(self.units()).filter(|units| (0..Factor::REACH).contains(units))?;
        let product = units * i64::from(coarse) + (ONE / 2 + MARGIN) + ((units * i64::from(fine)) >> Factor::FINE);
        (product & (ONE - 1) >= 2 * MARGIN).then(|| Self::from_units(product >> Factor::COARSE))
    }

    /// The remainder of a product, with no division. It answers only for an index.
    #[inline(always)]
    pub fn remainder_of_product(self, Fraction(fraction): Fraction, divisor: u16) -> Option<Self> {
        // The quotient's whole part wraps away. What is left is a hair too large, by less than the divisor can show.
        let left = u64::from(u32::try_from(self.as_index()).ok()?).wrapping_mul(fraction);
        Some(Self::from_units(((((left >> 32) + 1) * u64::from(divisor)) >> 32) as i64 * UNITS_IN_ONE))
    }

    #[inline(always)]
    pub fn times_whole(self, factor: i32) -> Option<Self> {
        match self.units().checked_mul(factor.into()).map(Self::from_units) {
            Some(product) if are_small([self, product]) => Some(product),
            _ => Some(self.unusual_product(factor)).filter(|&result| result != Self::DECLINED),
        }
    }

    /// A whole product that isn't small is just its double, since it has no decimals to round.
    #[inline(never)]
    fn unusual_product(self, factor: i32) -> Self {
        match self.as_integer() {
            Some(whole) => Self::from_bits((whole as f64 * f64::from(factor)).to_bits()),
            None => on_doubles(self, Self::from_units(i64::from(factor) * UNITS_IN_ONE), |a, b| a * b)
                .unwrap_or(Self::DECLINED),
        }
    }

    /// It also answers nothing for a divisor of zero.
    #[inline(always)]
    pub fn divided_by(self, other: Self) -> Option<Self> {
        if are_small([self, other])
            && let Some(quotient) = Self::from_estimate(self.units() as f64 * (SCALE / other.units() as f64))
        {
            return Some(quotient);
        }
        if other == Self::from_units(0) { None } else { on_doubles(self, other, |a, b| a / b) }
    }

    #[inline(always)]
    pub fn remainder(self, other: Self) -> Option<Self> {
        match Divisor::new(other) {
            Some(divisor) => self.remainder_by_whole(divisor),
            None => on_doubles(self, other, remainder),
        }
    }

    #[inline(always)]
    pub fn remainder_by_whole(self, Divisor(divisor): Divisor) -> Option<Self> {
        match self.units() as u64 {
            units @ ..BIAS => Some(Self::from_units((units % divisor) as i64)),
            _ => {
                Some(self.unusual_remainder(Self::from_units(divisor.get() as i64))).filter(|&it| it != Self::DECLINED)
            }
        }
    }

    /// Large whole numbers come here at each turn of a hash or of a random generator, and need no rounding.
    #[inline(never)]
    fn unusual_remainder(self, divisor: Self) -> Self {
        let large = f64::from_bits(self.bits());
        if (1.0..i64::MAX as f64).contains(&large) && large as i64 as f64 == large {
            return Self::from_units(large as i64 % (divisor.units() / UNITS_IN_ONE) * UNITS_IN_ONE);
        }
        on_doubles(self, divisor, remainder).unwrap_or(Self::DECLINED)
    }

    /// It answers only for small numbers.
    #[inline(always)]
    pub fn order(self, other: Self) -> Option<Ordering> {
        if are_small([self, other]) { Some(self.bits().cmp(&other.bits())) } else { None }
    }

    #[inline(always)]
    fn is_small(self) -> bool {
        are_small([self])
    }

    #[inline(always)]
    fn units(self) -> i64 {
        self.bits().wrapping_sub(BIAS) as i64
    }

    #[inline(always)]
    const fn from_units(units: i64) -> Self {
        Self::from_bits((units as u64).wrapping_add(BIAS))
    }

    /// The count of units nearest to an estimate, unless its error might reach a tie. That also rules out large ones.
    #[inline(always)]
    fn from_estimate(estimate: f64) -> Option<Self> {
        let units = rounding::nearest(estimate);
        ((estimate - units.as_float).abs() + estimate.abs() * DOUBT < 0.5).then(|| Self::from_units(units.as_integer))
    }
}

#[inline(always)]
fn are_small<const N: usize>(values: [Value; N]) -> bool {
    values.iter().fold(0, |bits, value| bits | value.bits()) < 2 * BIAS
}

#[inline(always)]
fn on_doubles(a: Value, b: Value, operation: impl FnOnce(f64, f64) -> f64) -> Option<Value> {
    // It answers a plain word, so that the usual case doesn't have to unwrap an `Option` too.
    #[cold]
    #[inline(never)]
    fn or_declined(a: Value, b: Value, operation: impl FnOnce(f64, f64) -> f64) -> Value {
        if !a.is(ClassId::NUMBER) || !b.is(ClassId::NUMBER) {
            return Value::DECLINED;
        }
        // Without the hint, a large running total would wait at each turn for a division that it doesn't need.
        let float = |number: Value| {
            if number.is_small() {
                std::hint::cold_path();
                return number.as_float();
            }
            f64::from_bits(number.bits())
        };
        Value::number(operation(float(a), float(b)))
    }
    Some(or_declined(a, b, operation)).filter(|&result| result != Value::DECLINED)
}

/// Dividing integers is several times faster than the doubles' remainder.
fn remainder(dividend: f64, divisor: f64) -> f64 {
    let [a, b] = [dividend, divisor]
        .map(|number| Some(number as i64).filter(|&whole| whole as f64 == number && whole != i64::MAX));
    a.zip(b).and_then(|(a, b)| a.checked_rem(b)).map_or_else(|| dividend % divisor, |whole| whole as f64)
}

#[cfg(test)]
mod tests {
    use super::rounding::to_five_decimals;
    use super::*;

    /// Numbers of every size, with few and with many decimals, and at the edge of the small ones.
    fn sample(random: &mut fastrand::Rng) -> f64 {
        let number = match random.u8(..8) {
            0 => (BIAS as i64 + random.i64(-3..3)) as f64 / SCALE,
            1 => f64::from(random.u8(..20)) / 2.0,
            _ => {
                let coarseness = 10_f64.powi(random.i32(0..7));
                (random.f64() * 10_f64.powi(random.i32(-3..14)) * coarseness).round() / coarseness
            }
        };
        to_five_decimals(if random.bool() { number } else { -number })
    }

    #[test]
    fn arithmetic_agrees_with_rounding_doubles() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..200_000 {
            let (x, y) = (sample(&mut random), sample(&mut random));
            let (a, b) = (Value::number(x), Value::number(y));
            let check = |found: Option<Value>, exact: f64| {
                assert_eq!(found, Some(Value::number(exact)), "{x:?} and {y:?}");
                assert!(exact.is_nan() || found.unwrap().as_float() == to_five_decimals(exact), "{x:?} and {y:?}");
            };
            check(Some(a), x);
            check(a.plus(b), x + y);
            check(Units::new(b).map_or(a.plus(b), |units| a.plus_units(units)), x + y);
            check(a.minus(b), x - y);
            check(a.times(b), x * y);
            check(a.times_whole(y as i32), x * f64::from(y as i32));
            check(a.remainder(b), x % y);
            check(Value::number(x.trunc()).remainder(Value::number(y.trunc())), x.trunc() % y.trunc());
            if y != 0.0 {
                check(a.divided_by(b), x / y);
            }
            for (factor, exact) in [(y, x * y), (1.0 / y, x / y)] {
                Factor::new(factor).and_then(|factor| a.scaled(factor)).inspect(|&found| check(Some(found), exact));
            }
            if let (factor, divisor) = (random.u16(..), y as u16)
                && let Some(fraction) = Fraction::new(factor, divisor)
            {
                let exact =
                    (f64::from(x as u32) == x).then(|| Value::number(x * f64::from(factor) % f64::from(divisor)));
                assert_eq!(a.remainder_of_product(fraction, divisor), exact, "{x:?} and {y:?}");
            }
            assert!(a.order(b).is_none_or(|order| Some(order) == x.partial_cmp(&y)));
        }
    }

    #[test]
    fn scaling_declines_only_near_a_tie_or_out_of_range() {
        let mut random = fastrand::Rng::with_seed(4);
        let mut declined = 0;
        for _ in 0..200_000 {
            let (x, y) =
                (random.i64(0..Factor::REACH) as f64 / SCALE, f64::from(random.i32(-1_599_999..1_600_000)) / SCALE);
            match Value::number(x).scaled(Factor::new(y).unwrap()) {
                Some(product) => assert_eq!(product, Value::number(x * y), "{x:?} and {y:?}"),
                None => declined += 1,
            }
        }
        assert!((1..800).contains(&declined), "{declined}");
    }

    #[test]
    fn only_numbers_take_part() {
        let one = Value::count(1);
        for other in [Value::NULL, Value::TRUE, Value::new(ClassId::STRING, 0)] {
            for operation in [Value::plus, Value::minus, Value::times, Value::divided_by, Value::remainder] {
                assert_eq!((operation(one, other), operation(other, one)), (None, None));
            }
            assert!(other.scaled(Factor::new(0.5).unwrap()).is_none() && other.as_index() > u32::MAX.into());
        }
        assert_eq!(one.divided_by(Value::count(0)), None);
    }
}
