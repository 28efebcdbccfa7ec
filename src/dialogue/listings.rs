//! Words the greeting, and what `:help`, `:objects`, `:inspect` and `:source` show.

use unicode_width::UnicodeWidthStr;

use super::answers::{Medium, Voice};
use super::commands::{Argument, COMMANDS, Command, Order, Verb};
use crate::diagnostic::{Words, words};
use crate::engine::Session;
use crate::prompt::{Inspection, Message, Prompt, Shelf};
use crate::report::{self, COLUMNS, Ink, Style};
use crate::source::Place;

/// A longer signature has its comment under it, rather than pushing every other to the right.
const SIGNATURE_COLUMNS: usize = 28;

/// On the classroom, `own_file` is one of the user's that is at hand, and that this prompt doesn't see.
pub fn greeting(
    session: &Session,
    prompt: &Prompt,
    is_classroom: bool,
    own_file: Option<&str>,
    style: Style,
) -> String {
    let strong = |text: &str| style.paint(Ink::Strong, &report::one_line(text));
    let (title, help) = (strong(concat!("wlk ", env!("CARGO_PKG_VERSION"))), strong(":help"));
    let first = strong(&prompt.first_message(session));
    let mut lines = vec![
        words!("{title} · Wollok", "{title} · Wollok"),
        words!("Send a message: try {first} and press Enter.", "Mandá un mensaje: probá con {first} y apretá Enter."),
        words!(
            "Tab completes, {help} lists the commands, Ctrl-D leaves.",
            "Tab completa, {help} muestra los comandos y Ctrl-D sale."
        ),
    ];
    if is_classroom {
        let game = strong(":game");
        lines.push(words!("{game} opens Héctor's farm.", "{game} abre la granja de Héctor."));
    }
    lines.extend(own_file.map(|file| {
        let command = strong(&format!("wlk repl {file}"));
        words!(
            "These are the classroom's objects. For yours: {command}",
            "Estos son los objetos del aula. Para los tuyos: {command}"
        )
    }));
    lines.iter().map(|line| format!("{}\n", line.get(style.language))).chain(["\n".to_owned()]).collect()
}

pub fn help(Voice { style, medium }: Voice) -> String {
    let is_aside = medium == Medium::Aside;
    let is_for_pauses =
        |verb| matches!(verb, Verb::Debugger(Order::Move(_) | Order::Where | Order::Unbreak | Order::Stop));
    let rows =
        command_rows(|verb| !(is_for_pauses(verb) || is_aside && matches!(verb, Verb::Save | Verb::Quit)), style);
    let entries = words!(
        "Type a message, a definition or an import. What is unfinished goes on below.",
        "Escribí un mensaje, una definición o un import. Lo que no termina sigue abajo."
    );
    let keys = [
        ("Tab", style.language.pick("Complete a name or a message", "Completa un nombre o un mensaje")),
        (
            if is_aside { "↑ ↓" } else { "↑ ↓ Ctrl-R" },
            style.language.pick("Bring an earlier entry back", "Trae una entrada anterior"),
        ),
        (
            "Ctrl-C",
            style.language.pick("Stop what is running, or drop the entry", "Frena lo que corre, o descarta la entrada"),
        ),
    ];
    let keys = keys.into_iter().chain((!is_aside).then_some(("Ctrl-D", style.language.pick("Leave", "Sale"))));
    let rows: Vec<_> = rows.into_iter().chain(keys.map(|(key, purpose)| (key.into(), purpose.into()))).collect();
    format!("{}\n{}", style.say(&entries), table(&rows, Ink::Strong, style))
}

pub fn help_while_paused(style: Style) -> String {
    let is_useful = |verb| match verb {
        Verb::Debugger(order) => order != Order::Debug,
        _ => matches!(verb, Verb::Inspect | Verb::Source | Verb::Diagram | Verb::Quit),
    };
    let entries = words!(
        "A run is paused. What you type is evaluated there, on a copy of the world.",
        "Hay una ejecución en pausa. Lo que escribas se evalúa ahí, en una copia."
    );
    format!("{}\n{}", style.say(&entries), table(&command_rows(is_useful, style), Ink::Strong, style))
}

fn command_rows(is_listed: impl Fn(Verb) -> bool, style: Style) -> Vec<(String, String)> {
    let usage = |command: &Command| {
        let names: Vec<String> = command.names.iter().map(|name| format!(":{name}")).collect();
        let argument = match command.argument {
            Argument::None => "",
            Argument::Expression => style.language.pick(" EXPRESSION", " EXPRESIÓN"),
            Argument::Name => style.language.pick(" NAME", " NOMBRE"),
            Argument::File => style.language.pick(" FILE", " ARCHIVO"),
            Argument::OptionalFile => style.language.pick(" [FILE]", " [ARCHIVO]"),
            Argument::OptionalGame => " [jack]",
            Argument::OptionalPlace => style.language.pick(" [PLACE]", " [LUGAR]"),
            Argument::OptionalNumber => " [N]",
        };
        names.join(" ") + argument
    };
    COMMANDS
        .iter()
        .filter(|it| is_listed(it.verb))
        .map(|it| (usage(it), style.language.pick(it.purpose[0], it.purpose[1]).to_owned()))
        .collect()
}

pub fn objects(shelves: &[Shelf], style: Style) -> String {
    if shelves.is_empty() {
        return style.say(&words!(
            "There are no objects yet. Define one: object pepita {{ method cantar() = \"pío\" }}\n",
            "Todavía no hay objetos. Definí uno: object pepita {{ method cantar() = \"pío\" }}\n"
        ));
    }
    let mut text = String::new();
    for Shelf { origin, objects, variables } in shelves {
        let origin = if origin.is_empty() { style.language.pick("Defined here", "Definidos acá") } else { origin };
        text += &format!("{}\n", style.paint(Ink::Strong, &report::one_line(origin)));
        text += &prose(&objects.iter().map(|name| name.as_str()).collect::<Vec<_>>().join(", "), 2);
        for (name, value) in variables {
            text += &row(&value.as_ref().map_or_else(|| name.to_string(), |value| format!("{name} = {value}")));
        }
    }
    text
}

pub fn inspection(inspection: &Inspection, style: Style) -> String {
    let Inspection { title, ancestors, is_object, doc, fields, messages } = inspection;
    let mut text = style.paint(Ink::Strong, &report::one_line(title));
    if !ancestors.is_empty() {
        let names: Vec<&str> = ancestors.iter().map(|name| name.as_str()).collect();
        text += &style.paint(Ink::Faint, &format!(" ({})", names.join(", ")));
    }
    text += "\n";
    text.extend(doc.as_ref().map(|doc| prose(&gist(doc, style), 2)));
    for field in fields {
        let declaration = format!("{} {}", if field.is_const { "const" } else { "var" }, field.name);
        text += &row(&match (&field.value, &field.initializer) {
            (Some(value), _) => format!("{declaration} = {value}"),
            (None, Some(code)) if *is_object => {
                let code = report::one_line(code);
                let unread = style.language.pick("not read yet", "todavía sin leer");
                format!("{declaration} = {}  ({unread})", report::clipped(&code, COLUMNS / 2))
            }
            (None, Some(code)) => format!("{declaration} = {code}"),
            (None, None) => declaration,
        });
    }
    for (index, (owner, messages)) in messages.iter().enumerate() {
        text += &(style.paint(Ink::Faint, &style.say(&words!("Messages from {owner}", "Mensajes de {owner}"))) + "\n");
        // Those that every object has would push the object's own off the screen.
        text += &if index > 0 && owner == "Object" { names_only(messages) } else { documented(messages, style) };
    }
    text
}

/// Each definition's lines, numbered, under its file's name.
pub fn sources(places: &[Place], style: Style) -> String {
    let mut text = String::new();
    for Place { source, span } in places {
        let (first, last) = (source.line(span.start), source.line(span.end));
        if !source.path.is_empty() {
            text += &(style.paint(Ink::Strong, &report::one_line(&format!("{}:{first}", source.path))) + "\n");
        }
        let whole_lines = source.slice(source.line_around(span.start).to(source.line_around(span.end)));
        for (number, line) in (first..).zip(whole_lines.lines()) {
            let margin = format!("  {number:>0$} │", last.to_string().len());
            text += format!("{} {}", style.paint(Ink::Faint, &margin), report::printable(line)).trim_end();
            text += "\n";
        }
    }
    text
}

fn documented(messages: &[Message], style: Style) -> String {
    let said = |message: &Message| {
        let mark = if message.is_abstract { style.language.pick("(abstract) ", "(abstracto) ") } else { "" };
        format!("{mark}{}", message.doc.as_ref().map(|doc| gist(doc, style)).unwrap_or_default()).trim_end().to_owned()
    };
    let rows = messages.iter().map(|message| (message.signature.clone(), said(message)));
    table(&rows.collect::<Vec<_>>(), Ink::Good, style)
}

fn names_only(messages: &[Message]) -> String {
    const GLUE: &str = "\u{a0}";
    let signatures: Vec<String> = messages.iter().map(|message| message.signature.replace(' ', GLUE)).collect();
    prose(&signatures.join(", "), 2).replace(GLUE, " ")
}

/// A comment's first paragraph.
fn gist(doc: &Words, style: Style) -> String {
    let doc = doc.get(style.language);
    report::one_line(doc.split("\n\n").next().unwrap_or(doc))
}

fn prose(text: &str, indentation: usize) -> String {
    report::indented(&report::wrapped(text, indentation), indentation)
}

fn row(text: &str) -> String {
    format!("  {}\n", report::one_line(text))
}

/// Names on the left, and what is said of each wrapped on the right.
fn table(rows: &[(String, String)], ink: Ink, style: Style) -> String {
    let widths = rows.iter().map(|(name, _)| name.width()).filter(|&width| width <= SIGNATURE_COLUMNS);
    let width = widths.max().unwrap_or(0);
    let line = |(name, said): &(String, String)| {
        let (painted, said) = (style.paint(ink, name), prose(said, width + 4));
        match width.checked_sub(name.width()).filter(|_| !said.is_empty()) {
            Some(gap) => format!("  {painted}{:gap$}  {}", "", said.trim_start()),
            None => format!("  {painted}\n{said}"),
        }
    };
    rows.iter().map(line).collect()
}
