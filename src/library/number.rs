//! The natives of numbers. The machine does the usual operators by itself, and leaves these the unusual cases.

use super::arguments;
use crate::bytecode::rounding::to_five_decimals;
use crate::diagnostic::words;
use crate::vm::{Call, Fault, Heap, Native, Value};

/// The decimals that a number can have.
const DECIMALS: f64 = 5.0;

/// From here on every number is even.
const LARGEST_EXACT: f64 = (1_u64 << 53) as f64;

pub fn native(message: &str, parameters: usize) -> Option<Native> {
    Some(match (message, parameters) {
        ("+", _) => |call| operate(call, "+", |a, b| a + b),
        ("-", _) => |call| operate(call, "-", |a, b| a - b),
        ("*", _) => |call| operate(call, "*", |a, b| a * b),
        ("/", _) => |call| Ok(Value::number(quotient(call, "/")?)),
        ("%", _) => |call| operate(call, "%", |a, b| a % b),
        ("**", _) => |call| operate(call, "**", power),
        ("<", _) => |call| Ok((receiver(call) < arguments::number(call, 0, "<")?).into()),
        ("<=", _) => |call| Ok((receiver(call) <= arguments::number(call, 0, "<=")?).into()),
        (">", _) => |call| Ok((receiver(call) > arguments::number(call, 0, ">")?).into()),
        (">=", _) => |call| Ok((receiver(call) >= arguments::number(call, 0, ">=")?).into()),
        ("div", _) => |call| Ok(Value::number(whole_part(to_five_decimals(quotient(call, "div")?)))),
        ("max", _) => |call| operate(call, "max", |a, b| if a >= b { a } else { b }),
        ("min", _) => |call| operate(call, "min", |a, b| if a <= b { a } else { b }),
        ("gcd", _) => |call| operate(call, "gcd", greatest_common_divisor),
        ("invert", _) => |call| Ok(Value::number(-receiver(call))),
        ("abs", _) => |call| Ok(Value::number(receiver(call).abs())),
        ("squareRoot", _) => |call| Ok(Value::number(receiver(call).sqrt())),
        ("round", _) => |call| Ok(Value::number(nearest(receiver(call)))),
        ("floor", _) => |call| Ok(Value::number(receiver(call).floor())),
        ("ceil", _) => |call| Ok(Value::number(receiver(call).ceil())),
        ("roundUp", 1) => |call| keep_decimals(call, "roundUp", f64::ceil),
        ("roundDown", 1) => |call| keep_decimals(call, "roundDown", f64::floor),
        ("truncate", _) => |call| keep_decimals(call, "truncate", whole_part),
        ("coerceToInteger", _) => |call| Ok(Value::number(whole_part(receiver(call)))),
        ("coerceToPositiveInteger", _) => coerce_to_positive_integer,
        ("isInteger", _) => |call| Ok(is_integer(receiver(call)).into()),
        ("even", _) => |call| Ok(is_integer(receiver(call) / 2.0).into()),
        ("odd", _) => |call| Ok((is_integer(receiver(call)) && !is_integer(receiver(call) / 2.0)).into()),
        ("isPrime", _) => is_prime,
        ("randomUpTo", _) => |call| {
            let chance = call.host.random();
            operate(call, "randomUpTo", |from, to| from + chance * (to - from))
        },
        ("toString", _) => |call| Ok(to_string(call.heap, receiver(call))),
        _ => return None,
    })
}

/// Writes a number as JavaScript does.
pub fn with_digits<T>(number: f64, read: impl FnOnce(&str) -> T) -> T {
    if is_integer(number) && number.abs() < LARGEST_EXACT {
        read(itoa::Buffer::new().format(number as i64))
    } else {
        read(ryu_js::Buffer::new().format(number))
    }
}

pub fn to_string(heap: &mut Heap, number: f64) -> Value {
    with_digits(number, |digits| heap.new_string(digits))
}

/// The nearest whole number, a half going up.
pub fn nearest(number: f64) -> f64 {
    if is_integer(number) { number } else { (number + 0.5).floor() }
}

#[inline]
pub fn is_integer(number: f64) -> bool {
    whole_part(number) == number && number.is_finite()
}

/// `f64::trunc` is a library call on processors that Rust builds for by default; a conversion is two instructions.
#[inline]
fn whole_part(number: f64) -> f64 {
    if number.abs() < LARGEST_EXACT { number as i64 as f64 } else { number }
}

/// An instance of a user's subclass of `Number` is no number.
#[inline]
fn receiver(call: &Call) -> f64 {
    call.receiver().as_number().unwrap_or(f64::NAN)
}

#[inline]
fn operate(call: &Call, selector: &str, operation: impl FnOnce(f64, f64) -> f64) -> Result<Value, Fault> {
    Ok(Value::number(operation(receiver(call), arguments::number(call, 0, selector)?)))
}

#[inline]
fn quotient(call: &Call, selector: &str) -> Result<f64, Fault> {
    match arguments::number(call, 0, selector)? {
        0.0 => Err(Fault::evaluation(words!("can't divide by zero", "no se puede dividir por cero"))),
        divisor => Ok(receiver(call) / divisor),
    }
}

/// Unlike `powf`, JavaScript doesn't take 1 to an undefined power for 1.
fn power(base: f64, exponent: f64) -> f64 {
    match exponent {
        2.0 => base * base,
        _ if base.abs() == 1.0 && !exponent.is_finite() => f64::NAN,
        _ => base.powf(exponent),
    }
}

/// Euclid's, signs and all: the official tool answers -2 to `4.gcd(-6)`.
fn greatest_common_divisor(mut a: f64, mut b: f64) -> f64 {
    while b != 0.0 && !b.is_nan() {
        (a, b) = (b, a % b);
    }
    a
}

/// Rounds the decimal that the user sees, and not the binary fraction that stands for it.
fn keep_decimals(call: &Call, selector: &str, to_whole: fn(f64) -> f64) -> Result<Value, Fault> {
    let (number, decimals) = (receiver(call), arguments::number(call, 0, selector)?);
    if decimals < 0.0 || !is_integer(decimals) {
        let kind = ("a whole number of decimals, from 0 up", "una cantidad entera de decimales, de 0 en adelante");
        return Err(arguments::needs(call, selector, kind, call.argument(0)));
    }
    if decimals >= DECIMALS || whole_part(number) == number {
        return Ok(Value::number(number));
    }
    let whole = whole_part(number);
    let smallest_units = ((number - whole) * 10_f64.powf(DECIMALS)).round();
    Ok(Value::number(whole + to_whole(smallest_units / 10_f64.powf(DECIMALS - decimals)) / 10_f64.powf(decimals)))
}

fn coerce_to_positive_integer(call: &mut Call) -> Result<Value, Fault> {
    if receiver(call) < 0.0 {
        let number = arguments::shown(call, call.receiver());
        return Err(Fault::evaluation(words!(
            "a number from 0 up is needed here, and {number} is negative",
            "acá hace falta un número de 0 en adelante, y {number} es negativo"
        )));
    }
    Ok(Value::number(whole_part(receiver(call))))
}

fn is_prime(call: &mut Call) -> Result<Value, Fault> {
    const DIVISIONS_PER_POLL: u64 = 1 << 20;
    if !(2.0..LARGEST_EXACT).contains(&receiver(call)) {
        return Ok(Value::FALSE);
    }
    let number = receiver(call) as u64;
    for divisor in std::iter::once(2).chain((3..).step_by(2)).take_while(|divisor| divisor * divisor <= number) {
        if number.is_multiple_of(divisor) {
            return Ok(Value::FALSE);
        }
        call.heap.spend(1);
        if divisor % DIVISIONS_PER_POLL == 1 {
            call.poll()?;
        }
    }
    Ok(Value::TRUE)
}
