//! What the official tool takes and `wlk` doesn't, each with what to do instead.

use std::ffi::OsString;

use crate::diagnostic::{Words, words};

/// Why a command line that didn't parse can't be run, if the official tool would have taken it.
pub fn reason(command: &str, words: &[OsString]) -> Option<Words> {
    let asks_for_natives = || {
        let mut words = words.iter().map(|word| word.to_string_lossy());
        words.any(|word| word.starts_with("-N") || word.starts_with("--natives"))
    };
    match command {
        "ast" => Some(words!(
            "`ast` isn't supported. To check a project from another program, use `wlk lint --format json`; \
             for its tree, use the official `wollok ast`.",
            "`ast` no está soportado. Para revisar un proyecto desde otro programa, usá `wlk lint --format json`; \
             para ver su árbol, usá el `wollok ast` oficial."
        )),
        "dependencies" => Some(words!(
            "`dependencies` isn't supported: wlk reads no npm packages. Copy the .wlk files that you need into the \
             project, and import them.",
            "`dependencies` no está soportado: wlk no lee paquetes de npm. Copiá al proyecto los archivos .wlk que \
             necesites, e importalos."
        )),
        "init" if asks_for_natives() => Some(words!(
            "`-N` isn't supported: wlk doesn't run `native` methods written in JavaScript. Leave it out, and write \
             those methods in Wollok.",
            "`-N` no está soportado: wlk no ejecuta métodos `native` escritos en JavaScript. Sacalo, y escribí esos \
             métodos en Wollok."
        )),
        _ => None,
    }
}
