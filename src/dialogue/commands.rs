//! The prompt's commands: their names, their help, and how a line is read as one.

use crate::debugging::Motion;
use crate::diagnostic::{Words, closest, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    Objects,
    Inspect,
    Source,
    Trace,
    Diagram,
    Undo,
    Redo,
    Game,
    Save,
    Reload,
    Rerun,
    Help,
    Quit,
    Debugger(Order),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Why,
    Debug,
    Break,
    Unbreak,
    Move(Motion),
    Where,
    Stop,
}

/// What follows a command's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Argument {
    None,
    Expression,
    /// Of an object, a class or a method.
    Name,
    File,
    OptionalFile,
    OptionalGame,
    /// A method or a line.
    OptionalPlace,
    OptionalNumber,
}

pub struct Command {
    pub verb: Verb,
    /// The full name first.
    pub names: &'static [&'static str],
    pub argument: Argument,
    /// In English and in Spanish.
    pub purpose: [&'static str; 2],
    /// What someone might type who is looking for it.
    guesses: &'static [&'static str],
}

/// In the order of `:help`.
pub static COMMANDS: &[Command] = &[
    Command {
        verb: Verb::Objects,
        names: &["objects"],
        argument: Argument::None,
        purpose: ["List the objects that have a name", "Lista los objetos que tienen nombre"],
        guesses: &["objetos", "ls"],
    },
    Command {
        verb: Verb::Inspect,
        names: &["inspect"],
        argument: Argument::Expression,
        purpose: ["Show an object's fields and messages", "Muestra los atributos y los mensajes de un objeto"],
        guesses: &["inspeccionar", "i"],
    },
    Command {
        verb: Verb::Source,
        names: &["source"],
        argument: Argument::Name,
        purpose: ["Show the code of an object, a class or a method", "Muestra el código de un objeto, clase o método"],
        guesses: &["código", "codigo", "fuente", "code"],
    },
    Command {
        verb: Verb::Trace,
        names: &["trace"],
        argument: Argument::Expression,
        purpose: ["Run it, and draw who sent what to whom", "La ejecuta y dibuja quién le mandó qué a quién"],
        guesses: &["traza", "trazar", "t"],
    },
    Command {
        verb: Verb::Debugger(Order::Why),
        names: &["why"],
        argument: Argument::Expression,
        purpose: [
            "Tell what changed a field, as in pepita.energia",
            "Dice qué cambió un atributo, como pepita.energia",
        ],
        guesses: &["porque", "porqué"],
    },
    Command {
        verb: Verb::Debugger(Order::Debug),
        names: &["debug"],
        argument: Argument::Expression,
        purpose: ["Run it a step at a time, forwards or back", "La ejecuta paso a paso, hacia adelante o atrás"],
        guesses: &["depurar"],
    },
    Command {
        verb: Verb::Debugger(Order::Break),
        names: &["break", "b"],
        argument: Argument::OptionalPlace,
        purpose: [
            "Pause at pepita.volar or at aves.wlk:12 [if ...]",
            "Pausa en pepita.volar o en aves.wlk:12 [if ...]",
        ],
        guesses: &["breakpoint"],
    },
    Command {
        verb: Verb::Debugger(Order::Move(Motion::Step)),
        names: &["step", "s"],
        argument: Argument::None,
        purpose: ["Take one step, into your methods and blocks", "Da un paso, y entra en tus métodos y bloques"],
        guesses: &["paso"],
    },
    Command {
        verb: Verb::Debugger(Order::Move(Motion::Next)),
        names: &["next", "n"],
        argument: Argument::None,
        purpose: ["Go to the next line, past its messages", "Va a la línea siguiente, sin entrar en sus mensajes"],
        guesses: &["siguiente"],
    },
    Command {
        verb: Verb::Debugger(Order::Move(Motion::Out)),
        names: &["out"],
        argument: Argument::None,
        purpose: ["Go on until this method or block answers", "Sigue hasta que este método o bloque responda"],
        guesses: &["finish"],
    },
    Command {
        verb: Verb::Debugger(Order::Move(Motion::Back)),
        names: &["back"],
        argument: Argument::None,
        purpose: ["Go one step back", "Vuelve un paso atrás"],
        guesses: &["atras", "atrás", "volver"],
    },
    Command {
        verb: Verb::Debugger(Order::Move(Motion::Continue)),
        names: &["continue", "c"],
        argument: Argument::None,
        purpose: ["Go on to the next breakpoint, or to the end", "Sigue hasta un punto de parada, o hasta el final"],
        guesses: &["seguir", "continuar"],
    },
    Command {
        verb: Verb::Debugger(Order::Move(Motion::Rewind)),
        names: &["rewind"],
        argument: Argument::None,
        purpose: ["Go back to the last breakpoint, or to the start", "Vuelve a un punto de parada, o al principio"],
        guesses: &["rebobinar"],
    },
    Command {
        verb: Verb::Debugger(Order::Where),
        names: &["where"],
        argument: Argument::None,
        purpose: ["List the messages that led here", "Lista los mensajes que llevaron hasta acá"],
        guesses: &["donde", "dónde", "bt"],
    },
    Command {
        verb: Verb::Debugger(Order::Unbreak),
        names: &["unbreak"],
        argument: Argument::OptionalNumber,
        purpose: ["Remove a breakpoint, or all of them", "Saca un punto de parada, o todos"],
        guesses: &["delete"],
    },
    Command {
        verb: Verb::Debugger(Order::Stop),
        names: &["stop"],
        argument: Argument::None,
        purpose: ["End the run where it is", "Corta la ejecución donde está"],
        guesses: &["parar", "cortar"],
    },
    Command {
        verb: Verb::Diagram,
        names: &["diagram", "d"],
        argument: Argument::OptionalFile,
        purpose: [
            "Draw the objects: live, or to a .svg, .dot or .mmd",
            "Dibuja los objetos: en vivo, o en un .svg, .dot o .mmd",
        ],
        guesses: &["diagrama"],
    },
    Command {
        verb: Verb::Undo,
        names: &["undo"],
        argument: Argument::None,
        purpose: ["Take back the last change", "Deshace el último cambio"],
        guesses: &["deshacer", "u"],
    },
    Command {
        verb: Verb::Redo,
        names: &["redo"],
        argument: Argument::None,
        purpose: ["Take back the last `:undo`", "Rehace lo último que deshiciste"],
        guesses: &["rehacer"],
    },
    Command {
        verb: Verb::Game,
        names: &["game"],
        argument: Argument::OptionalGame,
        purpose: ["Open the board; Esc comes back here", "Abre el tablero; con Esc volvés acá"],
        guesses: &["juego", "jugar", "g"],
    },
    Command {
        verb: Verb::Save,
        names: &["save"],
        argument: Argument::File,
        purpose: [
            "Write your entries as a script for `wlk test`",
            "Guarda tus entradas como un script para `wlk test`",
        ],
        guesses: &["guardar", "w"],
    },
    Command {
        verb: Verb::Reload,
        names: &["reload", "r"],
        argument: Argument::None,
        purpose: ["Read the files again, and start afresh", "Vuelve a leer los archivos y empieza de nuevo"],
        guesses: &["recargar", "reiniciar", "reset"],
    },
    Command {
        verb: Verb::Rerun,
        names: &["rerun", "rr"],
        argument: Argument::None,
        purpose: ["Reload, and run your entries again", "Recarga y vuelve a ejecutar tus entradas"],
        guesses: &["repetir"],
    },
    Command {
        verb: Verb::Help,
        names: &["help", "h"],
        argument: Argument::None,
        purpose: ["Show this help", "Muestra esta ayuda"],
        guesses: &["ayuda", "?", ""],
    },
    Command {
        verb: Verb::Quit,
        names: &["quit", "q", "exit"],
        argument: Argument::None,
        purpose: ["Leave", "Sale"],
        guesses: &["salir"],
    },
];

/// A command as it was typed.
#[derive(Debug, PartialEq, Eq)]
pub struct Request {
    pub verb: Verb,
    pub argument: String,
    /// Its name ended in `!`, which lets it replace a file.
    pub is_forced: bool,
}

/// The name and the rest of a line that starts with a colon.
pub fn split(line: &str) -> Option<(&str, &str)> {
    let line = line.trim_start().strip_prefix(':')?;
    Some(line.split_once(char::is_whitespace).unwrap_or((line, "")))
}

pub fn named(name: &str) -> Option<&'static Command> {
    let name = name.strip_suffix('!').unwrap_or(name);
    COMMANDS.iter().find(|command| command.names.iter().any(|known| known.eq_ignore_ascii_case(name)))
}

/// The command that a word is the name of, or a good guess at.
pub fn guessed(word: &str) -> Option<&'static Command> {
    named(word).or_else(|| COMMANDS.iter().find(|command| command.guesses.contains(&word)))
}

pub fn parse(name: &str, argument: &str) -> Result<Request, Words> {
    let Some(command) = named(name) else { return Err(unknown(name)) };
    let (full, argument) = (command.names[0], argument.trim());
    match (command.argument, argument.is_empty()) {
        (Argument::None, false) if command.verb != Verb::Help => {
            Err(words!("`:{full}` takes nothing after it", "`:{full}` no lleva nada después"))
        }
        (Argument::Expression, true) => {
            let example = match command.verb {
                Verb::Trace | Verb::Debugger(Order::Debug) => "pepita.volar(3)",
                Verb::Debugger(_) => "pepita.energia",
                _ => "pepita",
            };
            Err(words!(
                "`:{full}` needs an expression, as in `:{full} {example}`",
                "a `:{full}` le falta una expresión, como en `:{full} {example}`"
            ))
        }
        (Argument::Name, true) => Err(words!(
            "`:{full}` needs a name, as in `:{full} pepita` or `:{full} pepita.volar`",
            "a `:{full}` le falta un nombre, como en `:{full} pepita` o `:{full} pepita.volar`"
        )),
        (Argument::File, true) => Err(words!(
            "`:{full}` needs a file's name, as in `:{full} lesson.wlk`",
            "a `:{full}` le falta el nombre de un archivo, como en `:{full} clase.wlk`"
        )),
        _ => Ok(Request { verb: command.verb, argument: argument.to_owned(), is_forced: name.ends_with('!') }),
    }
}

fn unknown(name: &str) -> Words {
    let spellings = COMMANDS.iter().flat_map(|command| command.names.iter().chain(command.guesses)).copied();
    let likeliest = guessed(name)
        .or_else(|| COMMANDS.iter().find(|command| command.names[0].starts_with(name)))
        .or_else(|| guessed(closest(name, spellings)?));
    match likeliest.map(|command| command.names[0]) {
        Some(meant) => words!(
            "there is no command `:{name}`. Did you mean `:{meant}`?",
            "no existe el comando `:{name}`. ¿Quisiste decir `:{meant}`?"
        ),
        None => words!(
            "there is no command `:{name}`. `:help` lists them.",
            "no existe el comando `:{name}`. Con `:help` los ves todos."
        ),
    }
}
