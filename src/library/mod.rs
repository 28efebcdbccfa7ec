//! The standard library: Wollok source files, and the Rust natives that they stand on.

mod arguments;
mod console;
mod date;
mod equality;
mod game;
mod list;
mod number;
mod object;
mod primitive;
mod range;
mod replacing;
mod sorting;
pub(crate) mod spanish;
mod string;
mod table;

use crate::vm::Native;

/// One file of a library package, named after the topic that it covers.
macro_rules! source {
    ($package:literal, $file:literal) => {
        (concat!("wollok.", $package), concat!("wollok/", $package, "/", $file), include_str!($file))
    };
}

/// Every library file, as its package, the path that traces show, and its text.
pub(crate) const SOURCES: &[(&str, &str, &str)] = &[
    source!("lang", "object.wlk"),
    source!("lang", "number.wlk"),
    source!("lang", "string.wlk"),
    source!("lang", "collection.wlk"),
    source!("lang", "list.wlk"),
    source!("lang", "set.wlk"),
    source!("lang", "dictionary.wlk"),
    source!("lang", "range.wlk"),
    source!("lang", "date.wlk"),
    source!("lang", "exception.wlk"),
    source!("lib", "assert.wlk"),
    source!("lib", "console.wlk"),
    source!("lang", "game/io.wlk"),
    source!("game", "game/game.wlk"),
    source!("game", "game/position.wlk"),
    source!("game", "game/keyboard.wlk"),
    source!("game", "game/sound.wlk"),
    source!("internal", "game/board.wlk"),
    source!("internal", "game/handlers.wlk"),
    source!("internal", "game/collisions.wlk"),
    source!("internal", "game/mixer.wlk"),
    source!("internal", "game/frames.wlk"),
    source!("internal", "game/gauges.wlk"),
    source!("mirror", "mirror.wlk"),
    source!("internal", "primitive.wlk"),
    source!("internal", "internal.wlk"),
    source!("internal", "sorting.wlk"),
    // Empty, and still imported by real projects.
    ("wollok.vm", "wollok/vm.wlk", ""),
];

/// The Rust function of a method, by its module's name, its message and its number of parameters.
pub(crate) fn native(module: &str, message: &str, parameters: usize) -> Option<Native> {
    match module {
        "board" => game::board::native(message),
        "collisions" => game::collisions::native(message),
        "timers" => game::timers::native(message),
        "primitive" => primitive::native(message),
        "Object" | "Closure" | "runtime" => object::native(module, message),
        "Number" => number::native(message, parameters),
        "String" => string::native(message, parameters),
        "List" | "lists" => list::native(module, message),
        "Set" | "Dictionary" | "tables" => table::native(module, message),
        "sorting" => sorting::native(message),
        "ranges" => range::native(message),
        "dates" => date::native(message),
        "console" | "printing" => console::native(message),
        _ => None,
    }
}

#[cfg(test)]
mod manual;
#[cfg(test)]
mod tests;
