//! Reads a native's arguments, and words the complaint when one is of the wrong kind.

use crate::diagnostic::{Language, shortened, words};
use crate::vm::{Call, Detail, Fault, Value};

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
    let (receiver, [english, spanish]) =
        (call.receiver(), [Language::English, Language::Spanish].map(|language| shown_in(call, got, language)));
    let is_comparison = matches!(selector, "<" | "<=" | ">" | ">=") && got.as_number().is_some();
    // Of a string and a number that are compared, the string is the likelier mistake.
    let words = match call.heap.text(receiver).filter(|_| is_comparison).map(|_| shown(call, receiver)) {
        Some(text) => words!(
            "{text} is a string, so `{selector}` can't compare it with the number {english}",
            "{text} es un string, así que `{selector}` no lo puede comparar con el número {spanish}"
        ),
        None => words!(
            "`{selector}` needs {kind}, but got {english}",
            "`{selector}` necesita {clase}, pero recibió {spanish}"
        ),
    };
    Detail::WrongArgument { words, message: selector.into(), receiver, argument: got }.into()
}

/// A value in a few words, without sending it any message.
pub fn shown(call: &Call, value: Value) -> String {
    shown_in(call, value, Language::English)
}

pub fn shown_in(call: &Call, value: Value, language: Language) -> String {
    if let Some(number) = value.as_number() {
        ryu_js::Buffer::new().format(number).to_owned()
    } else if let Some(truth) = value.as_boolean() {
        truth.to_string()
    } else if let Some(text) = call.heap.text(value) {
        format!("\"{}\"", shortened(text, SHOWN_CHARACTERS))
    } else if value == Value::NULL {
        "null".to_owned()
    } else {
        call.program().kind_name_in(call.class_of(value).module, language)
    }
}
