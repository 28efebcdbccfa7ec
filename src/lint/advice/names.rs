//! Advice for a name that means nothing where it is written.

use super::differ_only_in_case;
use crate::diagnostic::{Diagnostic, Hint, Safety, words};
use crate::lint::context::Context;
use crate::program::{Entity, ModuleId, Resolution};
use crate::source::{Span, Symbol};
use crate::syntax::tree::{ModuleKind, Name};

/// What the place of a name calls for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sought {
    Value,
    /// The left side of an assignment.
    Variable,
    /// What follows `new`, `inherits` or `catch`.
    Class,
}

/// Words of other languages, and Wollok's for the same thing.
const FOREIGN_WORDS: [(&[&str], &str); 5] = [
    (&["this", "This", "Self"], "self"),
    (&["True", "TRUE", "verdadero", "Verdadero"], "true"),
    (&["False", "FALSE", "falso", "Falso"], "false"),
    (&["None", "nil", "undefined", "NULL", "Null", "nulo"], "null"),
    (&["Console"], "console"),
];

const FOREIGN_CLASSES: [(&[&str], &str); 5] = [
    (&["Error", "RuntimeException", "IllegalArgumentException", "ValueError", "Excepcion"], "DomainException"),
    (&["Array", "ArrayList", "LinkedList", "Lista"], "List"),
    (&["HashSet"], "Set"),
    (&["Map", "HashMap", "Diccionario"], "Dictionary"),
    (&["LocalDate", "DateTime"], "Date"),
];

/// The messages whose block takes each element of a collection.
const ELEMENT_MESSAGES: [&str; 12] =
    ["forEach", "map", "flatMap", "filter", "find", "any", "all", "count", "sum", "max", "min", "removeAllSuchThat"];

/// How far before a name its block's brace is looked for, since a line may be a whole file.
const BLOCK_LOOKBEHIND_BYTES: usize = 120;

/// Adds the likeliest mend. A name that is right but out of reach goes before one that is nearly right.
pub fn for_name(cx: &Context, mut problem: Diagnostic, name: Name, sought: Sought) -> Diagnostic {
    let names = cx.program.resolution_at(cx.file, name.span.start);
    let likely = cx.likely(name.symbol, candidates(cx, &names, name, sought));
    let respelt = likely.map(|right| cx.respelling(name, right));
    let hint = foreign_word(cx, name, sought)
        .or_else(|| own_message(cx, name, sought))
        .or_else(|| respelt.clone().filter(|_| likely.is_some_and(|right| differ_only_in_case(&name.symbol, right))))
        .or_else(|| out_of_sight(cx, &mut problem, name, sought))
        .or_else(|| instance_of_class(cx, name, sought))
        .or_else(|| field_of_another(cx, name, sought))
        .or_else(|| block_parameter(cx, name, sought).filter(|_| respelt.is_none()))
        .or(respelt);
    problem.hints.push(hint.unwrap_or_else(|| how_to_define(cx, name, sought)));
    problem
}

fn candidates<'n>(
    cx: &'n Context,
    names: &'n Resolution,
    name: Name,
    sought: Sought,
) -> impl Iterator<Item = &'static str> + 'n {
    let program = cx.program;
    let ancestors = cx.surroundings.modules().flat_map(move |module| &program[module].linearization);
    let fields = ancestors.flat_map(move |&owner| program[owner].own_fields()).map(|field| field.name.symbol);
    let locals = names.locals_at(name.span.start).map(|local| local.name.symbol);
    let variables = locals.chain(fields).take_while(move |_| sought != Sought::Class);
    let fits = move |entity: Entity| match entity {
        Entity::Module(module) if cx.kind_of(module) != ModuleKind::Singleton => sought == Sought::Class,
        Entity::Module(_) => sought == Sought::Value,
        Entity::Global(_) | Entity::Package(_) => sought != Sought::Class,
    };
    // A name that doesn't fit becomes one that nothing is like, so that passing over it counts as effort too.
    let globals =
        program.names_around(cx.scope).map(move |(name, entity)| if fits(entity) { name.as_str() } else { "" });
    let literals = ["self", "true", "false", "null"].into_iter().filter(move |_| sought == Sought::Value);
    variables.map(Symbol::as_str).chain(literals).chain(globals)
}

fn foreign_word(cx: &Context, name: Name, sought: Sought) -> Option<Hint> {
    let table = if sought == Sought::Class { FOREIGN_CLASSES } else { FOREIGN_WORDS };
    if let Some((_, ours)) = table.iter().find(|(foreign, _)| foreign.contains(&name.symbol.as_str())) {
        let advice = words!("In Wollok that is written `{ours}`:", "En Wollok eso se escribe `{ours}`:");
        return Some(Hint::mending(advice, cx.place(name.span), *ours).marked(
            Safety::safe_if(sought == Sought::Value).unless(*ours == "self" && cx.surroundings.module().is_none()),
        ));
    }
    Some(Hint::new(match name.symbol.as_str() {
        "print" | "println" | "puts" | "echo" | "System" => words!(
            "To show something, write `console.println(\"hola\")`.",
            "Para mostrar algo, escribí `console.println(\"hola\")`."
        ),
        "Math" | "math" => words!(
            "Numbers are objects, so ask them: `3.max(4)`, `x.abs()`, `x.squareRoot()`, `1.randomUpTo(10)`.",
            "Los números son objetos, así que pediles a ellos: `3.max(4)`, `x.abs()`, `x.squareRoot()`, \
             `1.randomUpTo(10)`."
        ),
        "break" | "continue" => words!(
            "Wollok has no loops to leave. Look for the message that does the job: `find`, `filter`, `any`.",
            "En Wollok no hay ciclos de los que salir. Buscá el mensaje que haga el trabajo: `find`, `filter`, `any`."
        ),
        "pass" => words!("To do nothing, leave the braces empty.", "Para no hacer nada, dejá las llaves vacías."),
        _ => return None,
    }))
}

/// `energia`, in an object that understands `energia()`.
fn own_message(cx: &Context, name: Name, sought: Sought) -> Option<Hint> {
    let module = cx.surroundings.module().filter(|_| sought == Sought::Value)?;
    let symbol = name.symbol;
    let (owner, answerer) = cx.declarations(&cx.program[module].linearization, symbol).next()?;
    let is_inside_it = cx.surroundings.method().is_some_and(|method| method.name.symbol == symbol);
    (!is_inside_it && !cx.program.is_library(owner)).then(|| {
        let advice = words!(
            "`{symbol}` is a method, so send it as a message to `self`:",
            "`{symbol}` es un método, así que mandáselo como mensaje a `self`:"
        );
        Hint::mending(advice, cx.place(name.span), format!("self.{}", answerer.signature()))
            .marked(Safety::Safe.unless(!answerer.accepts(0)))
    })
}

/// A local of a block that has ended, or of another method.
fn out_of_sight(cx: &Context, problem: &mut Diagnostic, name: Name, sought: Sought) -> Option<Hint> {
    let declared = cx.surroundings.departed(name.symbol).filter(|_| sought != Sought::Class)?;
    let label = words!("this one exists only inside its own braces", "este existe solo dentro de sus llaves");
    problem.related.push((cx.place(declared), label));
    Some(Hint::new(match cx.surroundings.method() {
        Some(method) if !method.span.contains(declared) => words!(
            "A method doesn't see another's variables. Take it as a parameter, or keep it in an attribute.",
            "Un método no ve las variables de otro. Recibilo por parámetro, o guardalo en un atributo."
        ),
        _ => words!(
            "To use it here too, declare it before those braces open.",
            "Para usarlo acá también, declaralo antes de que se abran esas llaves."
        ),
    }))
}

/// `manzana`, where there is only the class `Manzana`.
fn instance_of_class(cx: &Context, name: Name, sought: Sought) -> Option<Hint> {
    let symbol = name.symbol;
    let mut letters = symbol.chars();
    let class: String = letters.next()?.to_uppercase().chain(letters).collect();
    let Entity::Module(module) = cx.program.lookup(cx.scope, Symbol::new(&class))? else { return None };
    let is_users_class = cx.kind_of(module) == ModuleKind::Class && !cx.program.is_library(module);
    // Inside an object, it is more likely an attribute or a parameter that was never declared.
    (is_users_class && sought == Sought::Value && cx.surroundings.method().is_none()).then(|| {
        Hint::new(words!(
            "There is the class `{class}`. Make one first, as in `const {symbol} = new {class}()`.",
            "Lo que hay es la clase `{class}`. Primero creá una instancia, como en `const {symbol} = new {class}()`."
        ))
    })
}

/// `ave`, in `aves.any({ ave.vuela() })`.
fn block_parameter(cx: &Context, name: Name, sought: Sought) -> Option<Hint> {
    let symbol = name.symbol;
    let text = cx.text(Span::new(0, name.span.start));
    let nearby = &text[text.floor_char_boundary(text.len().saturating_sub(BLOCK_LOOKBEHIND_BYTES))..];
    let (before, inside) = nearby.rsplit('\n').next()?.rsplit_once('{')?;
    let message = before.trim_end_matches([' ', '(']).rsplit_once('.')?.1;
    let lacks_it = ELEMENT_MESSAGES.contains(&message) && !inside.contains("=>") && !inside.contains('}');
    (lacks_it && sought == Sought::Value).then(|| {
        let advice = words!(
            "If it stands for each element, name it at the start of the block:",
            "Si representa a cada elemento, nombralo al principio del bloque:"
        );
        let gap = inside.len() - inside.trim_start().len();
        let start = name.span.start - inside.len() as u32;
        Hint::mending(advice, cx.place(Span::new(start, start + gap as u32)), format!(" {symbol} => "))
    })
}

/// `energia`, where it is an attribute of `pepita`.
fn field_of_another(cx: &Context, name: Name, sought: Sought) -> Option<Hint> {
    let symbol = name.symbol;
    // Outside any object, only a named one is at hand.
    let is_inside = cx.surroundings.module().is_some();
    let may_be_meant = |module: ModuleId| {
        !cx.program.is_library(module) && (is_inside || sought == Sought::Value && cx.program[module].is_named_object())
    };
    let has_it = |(_, entity): (Symbol, Entity)| match entity {
        Entity::Module(module) if may_be_meant(module) => cx.program.find_field(module, symbol).map(|_| module),
        _ => None,
    };
    let visible = (sought != Sought::Class).then(|| cx.program.names_around(cx.scope))?;
    let module: ModuleId = cx.search.among(visible).filter_map(has_it).min()?;
    let owner = cx.name_of(module);
    Some(match (cx.program[module].is_named_object(), sought) {
        (true, Sought::Value) => {
            let advice = words!(
                "`{symbol}` is an attribute of `{owner}`, and only `{owner}` sees it. Ask for it with a message:",
                "`{symbol}` es un atributo de `{owner}`, y solo `{owner}` lo ve. Pedíselo con un mensaje:"
            );
            let mut edits = vec![cx.edit(name.span, format!("{owner}.{symbol}()"))];
            if cx.program.find_answerer(&cx.program[module].linearization, symbol, 0).is_none() {
                let (holder, field) = cx.program.find_field(module, symbol)?;
                edits.extend(super::to_property(cx, holder, field)?.fix?.edits);
            }
            Hint::editing(advice, edits)
        }
        _ => Hint::new(words!(
            "`{symbol}` is an attribute of `{owner}`. An object sees only its own; to reach another's, send it a message.",
            "`{symbol}` es un atributo de `{owner}`. Cada objeto ve solo los suyos; para llegar a los de otro, mandale \
             un mensaje."
        )),
    })
}

fn how_to_define(cx: &Context, name: Name, sought: Sought) -> Hint {
    let symbol = name.symbol;
    let is_plain_assignment = || {
        let rest = cx.text(Span::new(name.span.end, cx.source().text.len() as u32));
        rest.trim_start().starts_with('=')
    };
    match sought {
        Sought::Class => Hint::new(words!(
            "Define it with `class {symbol} {{ }}`, or import the file that has it.",
            "Definila con `class {symbol} {{ }}`, o importá el archivo que la tiene."
        )),
        Sought::Variable if cx.surroundings.method().is_none() && is_plain_assignment() => {
            let advice = words!("The first time, declare it:", "La primera vez, declarala:");
            Hint::mending(advice, cx.place(Span::at(name.span.start)), "var ")
        }
        Sought::Variable => Hint::new(words!(
            "Declare it first, as in `var {symbol} = 0`.",
            "Primero declarala, por ejemplo con `var {symbol} = 0`."
        )),
        Sought::Value => Hint::new(words!(
            "Declare it with `var`, `const` or `object`. If you meant text, put it in quotes: \"{symbol}\".",
            "Declaralo con `var`, `const` u `object`. Si querías un texto, ponelo entre comillas: \"{symbol}\"."
        )),
    }
}
