//! Explains the collections' exceptions, whose messages are in English because programs can read them.

use super::Advice;
use crate::diagnostic::{Hint, words};

pub fn for_message(message: &str) -> Option<Advice> {
    let (label, advice) = if message.ends_with("on empty collection")
        || message == "collection is empty"
        || message.ends_with("an empty list")
    {
        (
            words!("the collection is empty", "la colección está vacía"),
            words!("Ask `isEmpty()` first.", "Preguntá antes con `isEmpty()`."),
        )
    } else if message == "there is no element that satisfies the predicate" {
        (
            words!("no element meets the condition", "ningún elemento cumple la condición"),
            words!(
                "Ask `any` first, or say what to answer then with `findOrDefault`.",
                "Preguntá antes con `any`, o decí qué responder en ese caso con `findOrDefault`."
            ),
        )
    } else {
        let key = message.strip_prefix("there is no element associated with key ").filter(|key| key.len() <= 40)?;
        (
            words!("the dictionary has no key {key}", "el diccionario no tiene la clave {key}"),
            words!(
                "Ask `containsKey` first, or say what to answer then with `getOrElse`.",
                "Preguntá antes con `containsKey`, o decí qué responder en ese caso con `getOrElse`."
            ),
        )
    };
    Some(Advice { label: Some(label), hints: vec![Hint::new(advice)] })
}
