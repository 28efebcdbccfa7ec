//! Rounds to five decimals as JavaScript's `toFixed(5)` does, since Wollok does so after every operation.

pub(super) const SCALE: f64 = 1e5;

/// Adding this leaves the nearest integer in the low bits, with no call and no conversion.
const WHOLE: f64 = (3_u64 << 51) as f64;

/// From here on a scaled number is too coarse to be rounded directly.
const COARSE: f64 = 1e15;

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
    if nearest(number).as_float == number {
        return number;
    }
    let scaled = number * SCALE;
    let units = nearest(scaled).as_float;
    if scaled.abs() < COARSE && (scaled - units).abs() < 0.5 { units / SCALE } else { round_exactly(number) }
}

/// Decides where scaling may have hidden the answer. Ties go away from zero.
#[cold]
fn round_exactly(number: f64) -> f64 {
    let scaled = number * SCALE;
    if number.is_nan() {
        f64::NAN
    } else if scaled.abs() < COARSE {
        let lost = number.mul_add(SCALE, -scaled);
        let is_under_the_half = lost != 0.0 && lost.is_sign_negative() != scaled.is_sign_negative();
        (if is_under_the_half { scaled.trunc() } else { scaled.round() }) / SCALE
    } else if number.is_finite() {
        // The fraction has so few bits left that scaling it alone is exact.
        number.trunc() + (number.fract() * SCALE).round() / SCALE
    } else {
        number
    }
}

#[cfg(test)]
mod tests {
    use super::to_five_decimals;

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
            for number in [(random.f64() - 0.5) * size, near_a_tie, exact_tie] {
                assert_eq!(to_five_decimals(number), by_digits(number), "{number:?}");
            }
        }
    }

    #[test]
    fn leaves_what_is_not_finite() {
        assert_eq!(to_five_decimals(f64::NEG_INFINITY), f64::NEG_INFINITY);
        assert!(to_five_decimals(f64::NAN).is_nan());
    }
}
