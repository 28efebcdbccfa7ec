//! Rounds to five decimals as JavaScript's `toFixed(5)` does, since Wollok does so after every operation.

pub(super) const SCALE: f64 = 1e5;

/// Adding this leaves the nearest integer in the low bits, with no call and no conversion.
const WHOLE: f64 = (3_u64 << 51) as f64;

/// From here on doubles are more than 0.00001 apart, so each is the nearest one to its own rounding.
pub(super) const COARSE: f64 = (1_u64 << 36) as f64;

const FRACTION_BITS: u32 = f64::MANTISSA_DIGITS - 1;

pub(super) struct Nearest {
    pub as_float: f64,
    pub as_integer: i64,
}

/// The integer nearest to a number that is under 2⁵¹ in size.
#[inline(always)]
pub(super) fn nearest(number: f64) -> Nearest {
    let sum = number + WHOLE;
    Nearest { as_float: sum - WHOLE, as_integer: sum.to_bits().wrapping_sub(WHOLE.to_bits()) as i64 }
}

#[inline]
pub fn to_five_decimals(number: f64) -> f64 {
    if number.abs() < COARSE { units_in(number) as f64 / SCALE } else { number }
}

/// The nearest count of 0.00001 to a number that isn't coarse. Ties go away from zero.
///
/// Scaling a double may hide which side of a tie it is on, so this scales its mantissa, which is exact.
#[inline]
pub(super) fn units_in(number: f64) -> i64 {
    let bits = number.abs().to_bits();
    let mantissa = bits & ((1 << FRACTION_BITS) - 1) | 1 << FRACTION_BITS;
    let binary_places = f64::MAX_EXP as u32 - 1 + FRACTION_BITS - (bits >> FRACTION_BITS) as u32;
    let halves = ((u128::from(mantissa) * SCALE as u128) >> (binary_places - 1).min(u128::BITS - 1)) as i64;
    let units = (halves + 1) >> 1;
    if number < 0.0 { -units } else { units }
}

#[cfg(test)]
mod tests {
    use super::{COARSE, to_five_decimals};

    /// Rounds the exact decimal expansion, digit by digit.
    fn by_digits(number: f64) -> f64 {
        let digits = format!("{:.70}", number.abs()).replace('.', "");
        let (kept, dropped) = digits.split_at(digits.len() - 65);
        let units = kept.parse::<u128>().unwrap() + u128::from(dropped >= "5");
        format!("{units}e-5").parse::<f64>().unwrap().copysign(number)
    }

    #[test]
    fn agrees_with_the_exact_decimal_expansion() {
        let mut random = fastrand::Rng::with_seed(5);
        for _ in 0..20_000 {
            let size = 10_f64.powi(random.i32(-4..18));
            let near_a_tie = (random.i64(-99_999_999..99_999_999) as f64 + 0.5) / 1e5;
            let exact_tie = random.i64(-(1 << 45)..1 << 45) as f64 / 64.0;
            let nearly_coarse = COARSE * (0.25 + 2.0 * random.f64());
            for number in [(random.f64() - 0.5) * size, near_a_tie, exact_tie, nearly_coarse] {
                assert_eq!(to_five_decimals(number), by_digits(number), "{number:?}");
            }
        }
    }

    #[test]
    fn what_is_tiny_becomes_zero() {
        for number in [0.0, -0.0, 4.9e-6, -1e-30, f64::MIN_POSITIVE, 5e-324] {
            assert_eq!(to_five_decimals(number), 0.0, "{number:?}");
        }
    }

    #[test]
    fn leaves_what_is_not_finite() {
        assert_eq!(to_five_decimals(f64::NEG_INFINITY), f64::NEG_INFINITY);
        assert!(to_five_decimals(f64::NAN).is_nan());
    }
}
