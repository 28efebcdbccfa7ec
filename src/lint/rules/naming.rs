//! What things may be called.

use super::Piece;
use crate::diagnostic::{Diagnostic, ProblemCode, Safety, words};
use crate::lint::advice::renaming;
use crate::lint::context::Context;
use crate::program::{ModuleId, Role};
use crate::syntax::tree::{ModuleKind, Name};

const KEYWORDS: [&str; 31] = [
    "always", "catch", "class", "const", "describe", "else", "false", "fixture", "if", "import", "inherits", "method",
    "mixin", "native", "new", "null", "object", "only", "override", "package", "program", "property", "return", "self",
    "super", "test", "then", "throw", "true", "try", "var",
];

pub fn check<'a>(cx: &Context<'a>, piece: Piece<'a>) {
    match piece {
        Piece::Module(module) => check_module(cx, module),
        Piece::Method(method) => cx.report(name_should_not_be_keyword(cx, method.name)),
        Piece::Program(program) => cx.report(unavailable(cx, program.name)),
        Piece::Variable(variable) => {
            cx.report(unavailable(cx, variable.name));
            // A property's name is a message's too, and who sends that can't be known.
            let problem = name_should_begin_with_lowercase(cx, variable.name);
            cx.report(problem.map(|it| if variable.is_property { it.marked(Safety::ForShow) } else { it }));
        }
        Piece::Catch(catch) => check_reference(cx, catch.name),
        Piece::Parameters(parameters) => parameters.iter().for_each(|parameter| check_reference(cx, parameter.name)),
        _ => {}
    }
}

pub fn is_keyword(word: &str) -> bool {
    KEYWORDS.contains(&word)
}

fn check_module(cx: &Context, module: ModuleId) {
    let tree = &cx.program[module].tree;
    match (tree.kind, tree.name) {
        (ModuleKind::Class | ModuleKind::Mixin, Some(name)) => {
            cx.report(unavailable(cx, name));
            cx.report(name_should_begin_with_uppercase(cx, name));
        }
        (ModuleKind::Singleton, Some(name)) if cx.program[module].is_literal => {
            cx.report([inline_singleton_should_be_anonymous(cx, name)]);
        }
        (ModuleKind::Singleton, Some(name)) => check_reference(cx, name),
        (ModuleKind::Singleton, None) => cx.report(top_level_singleton_should_have_a_name(cx, module)),
        _ => {}
    }
}

fn check_reference(cx: &Context, name: Name) {
    cx.report(unavailable(cx, name));
    cx.report(name_should_begin_with_lowercase(cx, name));
}

/// The problem with a name that the language or its library has taken.
pub fn unavailable(cx: &Context, name: Name) -> Option<Diagnostic> {
    name_should_not_be_keyword(cx, name).or_else(|| should_not_use_reserved_words(cx, name))
}

fn name_should_not_be_keyword(cx: &Context, name: Name) -> Option<Diagnostic> {
    let symbol = name.symbol;
    is_keyword(&symbol).then(|| {
        let message = words!(
            "`{symbol}` is a word of the language, so it can't be a name",
            "`{symbol}` es una palabra del lenguaje, así que no sirve como nombre"
        );
        cx.error(ProblemCode::NameShouldNotBeKeyword, name.span, message)
            .with_hint(words!("Choose another name.", "Elegí otro nombre."))
    })
}

fn should_not_use_reserved_words(cx: &Context, name: Name) -> Option<Diagnostic> {
    let symbol = name.symbol;
    let first_home = cx.program.namesakes(symbol).first().and_then(|&entity| cx.program.file_of(entity));
    (symbol == "wollok" || first_home.is_some_and(|file| cx.program[file].role == Role::Library)).then(|| {
        let message = words!("Wollok already has a `{symbol}`", "Wollok ya trae un `{symbol}`");
        cx.warning(ProblemCode::ShouldNotUseReservedWords, name.span, message).with_hint(words!(
            "Yours would hide it here. Choose another name.",
            "El tuyo lo va a tapar acá. Elegí otro nombre."
        ))
    })
}

fn name_should_begin_with_uppercase(cx: &Context, name: Name) -> Option<Diagnostic> {
    let symbol = name.symbol;
    (symbol.starts_with(char::is_lowercase) || symbol.starts_with('_')).then(|| {
        let mut letters = symbol.trim_start_matches('_').chars();
        let mended: String = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
        let message =
            words!("`{symbol}` should begin with a capital letter", "`{symbol}` debería empezar con mayúscula");
        let advice = words!(
            "That is how classes and mixins are told from objects:",
            "Así se distinguen las clases y los mixins de los objetos:"
        );
        let hint = renaming(cx, advice, name, &mended);
        Diagnostic { hints: vec![hint], ..cx.warning(ProblemCode::NameShouldBeginWithUppercase, name.span, message) }
    })
}

fn name_should_begin_with_lowercase(cx: &Context, name: Name) -> Option<Diagnostic> {
    let symbol = name.symbol;
    symbol.starts_with(char::is_uppercase).then(|| {
        let message = words!("`{symbol}` should begin with a small letter", "`{symbol}` debería empezar con minúscula");
        let advice =
            words!("Capitals are kept for classes and mixins:", "Las mayúsculas quedan para las clases y los mixins:");
        let problem = cx.warning(ProblemCode::NameShouldBeginWithLowercase, name.span, message);
        Diagnostic { hints: vec![renaming(cx, advice, name, &with_lowercase_initial(&symbol))], ..problem }
    })
}

/// `Pepita` as `pepita`, and `MAX` as `max`.
pub fn with_lowercase_initial(name: &str) -> String {
    if !name.contains(char::is_lowercase) {
        return name.to_lowercase();
    }
    let mut letters = name.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}

fn inline_singleton_should_be_anonymous(cx: &Context, name: Name) -> Diagnostic {
    let message = words!(
        "an object written inside other code can't have a name",
        "un objeto escrito adentro de otro código no puede tener nombre"
    );
    cx.error(ProblemCode::InlineSingletonShouldBeAnonymous, name.span, message).with_hint(words!(
        "Remove the name, or move the object out of all braces. Check too that no `}}` is missing above it.",
        "Sacale el nombre, o mové el objeto afuera de todas las llaves. Fijate también que no falte un `}}` más arriba."
    ))
}

fn top_level_singleton_should_have_a_name(cx: &Context, module: ModuleId) -> Option<Diagnostic> {
    (!cx.program[module].is_literal && !cx.is_script()).then(|| {
        let keyword = cx.heading_of(module);
        let message = words!("this object needs a name", "a este objeto le falta el nombre");
        let advice =
            words!("Without one, nobody can send it a message:", "Sin nombre, nadie le puede mandar mensajes:");
        cx.error(ProblemCode::TopLevelSingletonShouldHaveAName, keyword, message)
            .with_mend(advice, keyword, "object pepita")
            .marked(Safety::ForShow)
    })
}
