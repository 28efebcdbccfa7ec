//! Reads a native's arguments, and words the complaint when one is of the wrong kind.

use crate::diagnostic::{shortened, words};
use crate::vm::{Call, Fault, Value};

/// A string in a complaint is cut to this many characters.
const SHOWN_CHARACTERS: usize = 30;

#[inline]
pub fn number(call: &Call, index: usize, selector: &str) -> Result<f64, Fault> {
    let argument = call.argument(index);
    argument.as_number().ok_or_else(|| needs(call, selector, ("a number", "un número"), argument))
}

/// A position or a count, without its decimals. It can't be negative.
#[inline]
pub fn index(call: &Call, index: usize, selector: &str) -> Result<usize, Fault> {
    match number(call, index, selector)? {
        ..0.0 => Err(needs(call, selector, ("a number from 0 up", "un número de 0 en adelante"), call.argument(index))),
        position => Ok(position as usize),
    }
}

#[inline]
pub fn text<'a>(call: &'a Call, index: usize, selector: &str) -> Result<&'a str, Fault> {
    let argument = call.argument(index);
    call.heap.text(argument).ok_or_else(|| needs(call, selector, ("a string", "un string"), argument))
}

/// The complaint that a message wanted one kind of thing, named in English and in Spanish, and got this.
#[cold]
pub fn needs(call: &Call, selector: &str, (kind, clase): (&str, &str), got: Value) -> Fault {
    let got = shown(call, got);
    Fault::evaluation(words!(
        "`{selector}` needs {kind}, but got {got}",
        "`{selector}` necesita {clase}, pero recibió {got}"
    ))
}

/// A value in a few words, without sending it any message.
pub fn shown(call: &Call, value: Value) -> String {
    if let Some(number) = value.as_number() {
        ryu_js::Buffer::new().format(number).to_owned()
    } else if let Some(truth) = value.as_boolean() {
        truth.to_string()
    } else if let Some(text) = call.heap.text(value) {
        format!("\"{}\"", shortened(text, SHOWN_CHARACTERS))
    } else {
        super::object::kind_name(call, value)
    }
}
