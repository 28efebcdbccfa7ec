//! Words and constructs that beginners bring from other languages, and from old versions of Wollok.

use super::lookalikes::{
    is_known_type, is_loop, is_modifier, is_type, meant_keyword, meant_method, meant_parameters, meant_variable,
};
use super::{Expected, Fragment, Recogniser, Setting, leaving_out};
use crate::diagnostic::{Diagnostic, Safety, words};
use crate::source::Span;
use crate::syntax::cursor::Cursor;
use crate::syntax::token::Kind;

pub(super) const RECOGNISERS: &[Recogniser] = &[
    constructor,
    fixture,
    mixed_with,
    a_loop,
    switch,
    clause_of_another_name,
    catch_without_its_name,
    import_of_another_shape,
    modifier,
    keyword_of_another_name,
    type_after_a_keyword,
    type_before_a_name,
    type_after_a_name,
];

fn constructor(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    let names_class = |word: &Cursor| {
        is_type(*word)
            && word.next().is(Kind::OpenParen)
            && fragment.start.enclosing().backwards().take(8).any(|name| name.text() == word.text())
    };
    let word = fragment
        .start
        .onwards()
        .take(2)
        .find(|word| matches!(word.text(), "constructor" | "__init__") || names_class(word))?;
    fragment.is_among_members().then(|| {
        fragment.error(word.span(), words!("Wollok has no constructors", "en Wollok no hay constructores")).with_hint(words!(
            "Remove it. Fields get their values by name, as in `new Ave(energia = 100)`, and any other setting up goes in \
             `method initialize()`.",
            "Borralo. Los atributos reciben su valor por nombre, como en `new Ave(energia = 100)`, y el resto de la \
             inicialización va en `method initialize()`."
        ))
    })
}

fn fixture(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    (fragment.at.text() == "fixture" && fragment.expected == Expected::Member).then(|| {
        fragment
            .blame(words!("Wollok no longer has `fixture`", "`fixture` ya no existe en Wollok"))
            .with_mend(
                words!(
                    "What runs before each test goes in `initialize`:",
                    "Lo que corre antes de cada test va en `initialize`:"
                ),
                fragment.at.span(),
                "method initialize()",
            )
            .marked(Safety::Safe)
    })
}

fn mixed_with(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    let word = fragment.at;
    if word.text() == "with" && word.previous().is(Kind::CloseParen) && fragment.setting != Setting::Heading {
        return Some(fragment.blame(words!("`new` no longer takes mixins", "`new` ya no acepta mixins")).with_hint(
            words!(
                "Make an object that inherits from both, the mixin first: `object inherits Volador and Ave {{ }}`.",
                "Creá un objeto que herede de los dos, primero el mixin: `object inherits Volador and Ave {{ }}`."
            ),
        ));
    }
    if !matches!(word.text(), "mixed" | "with") || fragment.setting != Setting::Heading {
        return None;
    }
    let first_mixin = if word.next().text() == "with" { word.next().next() } else { word.next() };
    let inherits = fragment.tokens().find(|token| token.is(Kind::Inherits) && token.index < word.index);
    let superclass = inherits.map(|inherits| format!(" and {}", inherits.next().text_until(word))).unwrap_or_default();
    let message = words!("Wollok no longer has `mixed with`", "`mixed with` ya no existe en Wollok");
    Some(
        fragment
            .error(word.span_until(first_mixin), message)
            .with_mend(
                words!(
                    "Mixins go after `inherits`, before the class:",
                    "Los mixins van después de `inherits`, antes de la clase:"
                ),
                inherits.unwrap_or(word).span_until(fragment.end),
                format!("inherits {}{superclass}", first_mixin.text_until(fragment.end)),
            )
            .marked(Safety::Safe),
    )
}

fn a_loop(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    let word = fragment.unknown_word().filter(|word| is_loop(*word))?.text();
    let heading = if fragment.at.next().is(Kind::OpenParen) { fragment.at.next() } else { fragment.at };
    let link = heading.next().onwards().take(4).find(|token| matches!(token.text(), "in" | "of" | ":"));
    let (element, collection) = match link {
        Some(link) if link.previous().is(Kind::Word) && link.next().is(Kind::Word) && link.next().text() != "range" => {
            (link.previous().text(), link.next().text())
        }
        _ => ("ave", "aves"),
    };
    let problem = fragment.blame(words!(
        "Wollok has no `{word}`: repeating is done with messages",
        "en Wollok no existe `{word}`: se repite con mensajes"
    ));
    Some(
        problem
            .with_hint(words!(
                "To go through a collection: `{collection}.forEach {{ {element} => … }}`.",
                "Para recorrer una colección: `{collection}.forEach {{ {element} => … }}`."
            ))
            .with_hint(words!(
                "To do something 3 times: `3.times {{ i => … }}`.",
                "Para hacer algo 3 veces: `3.times {{ i => … }}`."
            )),
    )
}

fn switch(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    let has_cases = fragment.at.next().over().is(Kind::OpenBrace);
    let word =
        fragment.unknown_word().filter(|word| has_cases && matches!(word.text(), "switch" | "when" | "match"))?.text();
    Some(fragment.blame(words!("Wollok has no `{word}`", "en Wollok no existe `{word}`")).with_hint(words!(
        "Use `if` and `else if`. Better still, send a message and let each object answer it in its own way.",
        "Usá `if` y `else if`. Mejor todavía: mandá un mensaje y que cada objeto lo responda a su manera."
    )))
}

fn clause_of_another_name(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    let lone_then = Some(fragment.at).filter(|then| then.is(Kind::Then) && then.next().is(Kind::OpenBrace));
    let word = fragment.unknown_word().or(lone_then.filter(|then| then.previous().is(Kind::CloseBrace)))?;
    let meant = match word.text() {
        "elif" | "elsif" | "elseif" => "else if",
        "finally" | "always" | "ensure" | "then" => "then always",
        _ => return None,
    };
    Some(said_otherwise(fragment, word, meant))
}

fn catch_without_its_name(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    let keyword =
        [fragment.at.previous(), fragment.at.previous().previous()].into_iter().find(|token| token.is(Kind::Catch))?;
    let body = keyword.next().onwards().take(8).find(|token| token.is(Kind::OpenBrace))?;
    let inside = if keyword.next().is(Kind::OpenParen) { keyword.next() } else { keyword };
    let names =
        || inside.next().onwards().take_while(|word| word.index < body.index).filter(|word| word.is(Kind::Word));
    let variable = names().find(|name| !is_type(*name)).map_or("error", Cursor::text);
    let class = names().find(|name| is_type(*name)).map(|class| format!(" : {}", class.text())).unwrap_or_default();
    let message = words!(
        "`catch` takes a name for the exception, without parentheses",
        "`catch` lleva un nombre para la excepción, sin paréntesis"
    );
    Some(
        fragment
            .error(keyword.span_until(body), message)
            .with_mend(
                words!(
                    "Its class, if it matters, goes after a colon:",
                    "Su clase, si importa, va después de dos puntos:"
                ),
                keyword.span_until(body),
                format!("catch {variable}{class}"),
            )
            .marked(Safety::safe_if(names().any(|name| !is_type(name)))),
    )
}

fn import_of_another_shape(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    let first = Some(fragment.start).filter(|first| first.is(Kind::Import) || first.text() == "from")?;
    if !fragment.is_at_top_level() {
        let message = words!("an `import` can't go inside braces", "un `import` no puede ir entre llaves");
        return first
            .is(Kind::Import)
            .then(|| fragment.error(first.span(), message).with_hint(super::move_to_the_top()));
    }
    let line: Vec<Cursor> = first.along_line().take(40).collect();
    let (last, from) = (line[line.len() - 1], line.iter().find(|token| token.text() == "from"));
    let path = from.unwrap_or(&first).beside().map_or("", |start| start.text_until(last.next()));
    let path = path.split([' ', ',']).next().unwrap_or(path).trim_matches(['"', '\'', '<', '>', '.', '/', '*', ';']);
    let path = path.trim_end_matches(".wlk").replace(['/', '\\'], ".");
    let safety = Safety::Unsafe.unless(path.is_empty());
    let path = if path.is_empty() { "aves" } else { &path };
    let whole = first.span().to(last.span());
    Some(
        fragment
            .error(whole, words!("this isn't how Wollok imports", "en Wollok no se importa así"))
            .with_mend(
                words!(
                    "Write the file's name, without quotes or extension, and then `.*`:",
                    "Escribí el nombre del archivo, sin comillas ni extensión, y después `.*`:"
                ),
                whole,
                format!("import {path}.*"),
            )
            .marked(safety),
    )
}

fn modifier(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    let first = Some(fragment.at).filter(|&at| at.index == fragment.start.index && is_modifier(at))?;
    let word = first.text();
    let reason = match word {
        "abstract" => words!(
            "A method without a body is abstract, and so is its class. Leave it out:",
            "Un método sin cuerpo ya es abstracto, y su clase también. Sacalo:"
        ),
        "static" => words!(
            "What doesn't belong to an instance goes in an `object`. Leave it out:",
            "Lo que no es de una instancia va en un `object`. Sacalo:"
        ),
        _ => words!(
            "Fields are always private, and all the rest is public. Leave it out:",
            "Los atributos siempre son privados, y todo lo demás es público. Sacalo:"
        ),
    };
    let (span, keyword) =
        own_keyword(fragment).unwrap_or((Span::new(first.span().start, first.next().span().start), ""));
    Some(
        fragment
            .blame(words!("Wollok has no `{word}`", "en Wollok no existe `{word}`"))
            .with_mend(reason, span, keyword)
            .marked(Safety::safe_if(word != "static")),
    )
}

/// The words before the name of a method or a variable, and the keyword that should stand for them all.
fn own_keyword(fragment: &Fragment<'_>) -> Option<(Span, &'static str)> {
    let says = |kind| fragment.tokens().take(4).any(|word| word.is(kind));
    let variable = || {
        let keyword = if says(Kind::Const) || meant_keyword(fragment.start) == Some("const") { "const" } else { "var" };
        meant_variable(fragment.start, false)
            .filter(|_| !says(Kind::Property) && fragment.setting != Setting::Heading)
            .map(|name| (name, keyword))
    };
    let (name, keyword) = meant_method(fragment.start).map(|name| (name, "method")).or_else(variable)?;
    (name.index > fragment.start.index).then(|| (fragment.start.span_until(name), keyword))
}

fn keyword_of_another_name(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    let word = fragment.at;
    let meant = meant_keyword(word)?;
    let has_name = word.beside().is_some_and(|next| next.kind().is_word() || next.kind().is_literal());
    let fits = match meant {
        "inherits" => fragment.setting == Setting::Heading,
        "if" => fragment.unknown_word().is_some() && word.next().is(Kind::OpenParen),
        "else" | "try" | "catch" => fragment.unknown_word().is_some() && !word.next().is(Kind::OpenParen),
        "method" => fragment.is_among_members() && has_name,
        "property" => fragment.expected == Expected::Member && has_name,
        _ => has_name && matches!(fragment.expected, Expected::Statement | Expected::Member | Expected::Definition),
    };
    let has_supertype =
        word.backwards().take(20).any(|token| token.is(Kind::Inherits) && token.index > fragment.start.index);
    fits.then(|| match meant {
        "inherits" if has_supertype => said_otherwise(fragment, word, "and"),
        "property" => said_otherwise(fragment, word, "var property"),
        _ => said_otherwise(fragment, word, meant),
    })
}

fn said_otherwise(fragment: &Fragment<'_>, word: Cursor<'_>, meant: &str) -> Diagnostic {
    let found = word.text();
    let advice = match meant {
        _ if found.to_lowercase() == meant => {
            words!("Keywords are in lowercase:", "Las palabras clave van en minúscula:")
        }
        "var" => words!("Write `var`, or `const` if it won't change:", "Escribí `var`, o `const` si no va a cambiar:"),
        _ => words!("Write `{meant}`:", "Escribí `{meant}`:"),
    };
    let span = own_keyword(fragment).filter(|&(_, keyword)| keyword == meant).map_or(word.span(), |(span, _)| span);
    let is_sure = !matches!(found, "interface" | "implements" | "struct");
    let message = words!("Wollok says `{meant}`, not `{found}`", "en Wollok se dice `{meant}`, no `{found}`");
    fragment.error(word.span(), message).with_mend(advice, span, meant).marked(Safety::safe_if(is_sure))
}

/// `method void volar()` and `var int energia`.
fn type_after_a_keyword(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    let (name, written) = (fragment.at, fragment.at.previous());
    let follows_keyword = matches!(written.previous().kind(), Kind::Method | Kind::Var | Kind::Const | Kind::Property);
    let is_typed = name.is(Kind::Word) && !name.starts_line() && is_known_type(written);
    let with_space = Span::new(written.span().start, name.span().start);
    (follows_keyword && is_typed).then(|| leaving_out(no_types(fragment, written.span()), with_space))
}

fn type_before_a_name(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    if fragment.expected == Expected::Comma && fragment.at.is(Kind::Word) && is_type(fragment.at.previous()) {
        return parameters_with_types(fragment, fragment.at.previous().span());
    }
    if fragment.at.index != fragment.start.index || !is_type(fragment.at) {
        return None;
    }
    let (span, keyword) = own_keyword(fragment)?;
    Some(
        no_types(fragment, fragment.at.span())
            .with_mend(words!("Write `{keyword}`:", "Escribí `{keyword}`:"), span, keyword)
            .marked(Safety::safe_if(is_known_type(fragment.at))),
    )
}

fn type_after_a_name(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    let sign = Some(fragment.at).filter(|sign| sign.is(Kind::Colon) || sign.text() == "->")?;
    let span = sign.span().to(sign.beside().filter(|name| is_type(*name) || name.text() == "void")?.span());
    match fragment.expected {
        Expected::Comma => parameters_with_types(fragment, span),
        Expected::Initializer | Expected::MethodBody => {
            Some(leaving_out(no_types(fragment, span), Span::new(sign.previous().span().end, span.end)))
        }
        _ => None,
    }
}

fn parameters_with_types(fragment: &Fragment<'_>, first_type: Span) -> Option<Diagnostic> {
    let opener = fragment.parameter_list()?;
    let names: Vec<&str> = meant_parameters(opener).into_iter().map(Cursor::text).collect();
    Some(
        no_types(fragment, first_type)
            .with_mend(
                words!("A parameter is only its name:", "Un parámetro lleva solo su nombre:"),
                opener.next().span_until(opener.partner()),
                names.join(", "),
            )
            .marked(Safety::Safe),
    )
}

fn no_types(fragment: &Fragment<'_>, span: Span) -> Diagnostic {
    fragment.error(span, words!("types aren't written in Wollok", "en Wollok no se escriben los tipos"))
}
