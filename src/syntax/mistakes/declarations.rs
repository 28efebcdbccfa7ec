//! Methods, variables, modules and tests that are badly declared, or declared in the wrong place.

use super::lookalikes::{keyword_before_comma, meant_keyword, meant_method, meant_module, meant_variable};
use super::{Expected, Fragment, Recogniser, Setting, leaving_out};
use crate::diagnostic::{Diagnostic, Hint, Safety, Words, words};
use crate::source::{Place, Span};
use crate::syntax::cursor::Cursor;
use crate::syntax::token::Kind;

pub(super) const RECOGNISERS: &[Recogniser] = &[
    method_out_of_place,
    definition_out_of_place,
    override_out_of_order,
    method_without_its_keyword,
    name_of_several_words,
    method_without_parentheses,
    parameter_that_is_no_name,
    statement_after_equals,
    method_without_a_body,
    property_out_of_place,
    field_without_its_keyword,
    field_without_equals,
    object_without_its_keyword,
    several_variables_at_once,
    title_without_quotes,
    supertypes_of_another_shape,
];

fn method_out_of_place(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    let keyword = fragment.at;
    let is_method = matches!(keyword.kind(), Kind::Method | Kind::Override) || meant_keyword(keyword) == Some("method");
    let lacks_keyword =
        keyword.is(Kind::Word) && keyword.next().over().is(Kind::OpenBrace) && fragment.is_at_top_level();
    if keyword.index != fragment.start.index || fragment.is_among_members() || !(is_method || lacks_keyword) {
        return None;
    }
    let name = meant_method(keyword)?.text();
    if fragment.is_at_top_level() {
        let message = words!(
            "the method `{name}` is outside any object or class",
            "el método `{name}` está fuera de todo objeto o clase"
        );
        return Some(fragment.blame(message).with_hint(words!(
            "Move it between the braces of the one that is to understand it, as in `object pepita {{ method {name}… }}`.",
            "Movelo entre las llaves de quien lo tiene que entender, como en `object pepita {{ method {name}… }}`."
        )));
    }
    let message = words!("the method `{name}` is inside other code", "el método `{name}` está dentro de otro código");
    Some(fragment.blame(message).with_related(keyword.enclosing().place(), words!("this is still open", "esta llave sigue abierta")).with_hint(words!(
        "Methods go one after another in an object or a class. Move the `}}` that should come before this one.",
        "Los métodos van uno después del otro en un objeto o una clase. Mové la `}}` que tendría que estar antes de este."
    )))
}

fn definition_out_of_place(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    use Kind::*;
    let keyword = Some(fragment.at).filter(|at| at.index == fragment.start.index && !fragment.is_at_top_level())?;
    if !matches!(keyword.kind(), Class | Mixin | Object | Describe | Test | Only | Program | Package) {
        return None;
    }
    let word = if keyword.is(Only) { "test" } else { keyword.text() };
    let message = words!("this `{word}` is inside another definition", "este `{word}` está dentro de otra definición");
    let problem = fragment
        .blame(message)
        .with_related(keyword.enclosing().place(), words!("this is still open", "esta llave sigue abierta"));
    Some(problem.with_hint(words!(
        "Move it out, past the `}}` that closes that one.",
        "Sacalo afuera, después de la `}}` que la cierra."
    )))
}

fn override_out_of_order(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    let word =
        Some(fragment.at.previous()).filter(|word| word.is(Kind::Override) && word.previous().is(Kind::Method))?;
    let message = words!("`override` goes before `method`", "`override` va antes de `method`");
    let both = word.previous().span().to(word.span());
    Some(
        fragment
            .error(both, message)
            .with_mend(words!("Swap them:", "Invertilos:"), both, "override method")
            .marked(Safety::Safe),
    )
}

fn method_without_its_keyword(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    let name = meant_method(fragment.start).filter(|name| name.index == fragment.at.index)?;
    matches!(fragment.expected, Expected::Member | Expected::Method).then(|| {
        let text = name.text();
        fragment
            .blame(words!("`method` is missing before `{text}`", "falta `method` antes de `{text}`"))
            .with_mend(
                words!("Every method starts with it:", "Todos los métodos empiezan así:"),
                Span::at(name.span().start),
                "method ",
            )
            .marked(Safety::Safe)
    })
}

/// `object mi ave`, `var mi-ave`, `class 2Aves` and `program "mi juego"`.
fn name_of_several_words(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    use Kind::*;
    let is_keyword = |token: &Cursor| {
        matches!(token.kind(), Object | Class | Mixin | Program | Package | Method | Var | Const | Property)
    };
    let first = fragment.at.backwards().take(2).find(is_keyword)?.beside()?;
    let is_piece = |token: &Cursor| matches!(token.kind(), Word | Number | Minus | Text | Unknown | Dot);
    let end = first.along_line().take(12).take_while(is_piece).last()?.next();
    let is_due =
        matches!(fragment.expected, Expected::Name | Expected::Body | Expected::Parameters | Expected::Initializer);
    if !is_due
        || end.index <= fragment.at.index
        || !(matches!(end.kind(), OpenBrace | OpenParen | Assign | Inherits) || end.starts_line())
    {
        return None;
    }
    let pieces =
        first.text_until(end).split(|character: char| !character.is_alphanumeric()).filter(|piece| !piece.is_empty());
    let capitalized = |piece: &str| {
        piece.chars().take(1).flat_map(char::to_uppercase).chain(piece.chars().skip(1)).collect::<String>()
    };
    let joined: String =
        pieces.enumerate().map(|(index, piece)| if index == 0 { piece.into() } else { capitalized(piece) }).collect();
    let (digits, letters) = joined.split_at(joined.find(char::is_alphabetic)?);
    let message = words!(
        "a name is one word, which starts with a letter",
        "un nombre es una sola palabra, que empieza con una letra"
    );
    Some(fragment.error(first.span_until(end), message).with_mend(
        words!(
            "It can't have spaces, quotes or signs other than `_`:",
            "No puede tener espacios, comillas ni otro signo que `_`:"
        ),
        first.span_until(end),
        format!("{letters}{digits}"),
    ))
}

fn method_without_parentheses(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    let name = Some(fragment.at.previous()).filter(|_| fragment.expected == Expected::Parameters)?;
    let text = name.text();
    let is_parameter = |token: &Cursor| matches!(token.kind(), Kind::Word | Kind::Comma) && !token.starts_line();
    let end = fragment.at.onwards().take_while(is_parameter).last().map_or(fragment.at, Cursor::next);
    let message = words!("the method `{text}` needs its parentheses", "al método `{text}` le faltan los paréntesis");
    Some(
        fragment
            .error(name.span(), message)
            .with_mend(
                words!(
                    "A method always has them, even with no parameters:",
                    "Un método siempre los lleva, aunque no tenga parámetros:"
                ),
                Span::new(name.span().end, end.previous().span().end),
                format!("({})", fragment.at.text_until(end)),
            )
            .marked(Safety::Safe),
    )
}

fn parameter_that_is_no_name(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    let opener = fragment.parameter_list().filter(|_| !fragment.at.kind().is_closer())?;
    let is_part = |token: &Cursor| !token.is(Kind::Comma);
    let end = fragment.at.onwards().take_while(is_part).last()?.over();
    if fragment.at.is(Kind::Assign) {
        let message =
            words!("a parameter can't have a default value", "un parámetro no puede tener un valor por defecto");
        return Some(fragment.error(fragment.at.span_until(end), message).with_hint(words!(
            "Write another method of the same name without that parameter, and let it call this one.",
            "Escribí otro método con el mismo nombre y sin ese parámetro, que llame a este."
        )));
    }
    let is_declared = matches!(fragment.at.previous().kind(), Kind::Var | Kind::Const);
    let message = words!("a parameter is only a name", "un parámetro es solo un nombre");
    if is_declared {
        let keyword = Span::new(fragment.at.previous().span().start, fragment.at.span().start);
        return Some(leaving_out(fragment.error(fragment.at.previous().span(), message), keyword));
    }
    let method = opener.previous().text();
    (!fragment.at.is(Kind::Word)).then(|| {
        fragment.error(fragment.at.span_until(end), message).with_hint(words!(
            "The method names what it will get, as in `method {method}(cantidad)`. The value comes with the message.",
            "El método le pone nombre a lo que va a recibir, como en `method {method}(cantidad)`. El valor llega con el mensaje."
        ))
    })
}

/// `method energia() = return energia` and `method comer() = energia += 1`.
fn statement_after_equals(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    let equals = meant_method(fragment.start).filter(|_| fragment.is_among_members())?.next().over();
    let first = Some(equals.next()).filter(|_| equals.is(Kind::Assign))?;
    if first.is(Kind::Return) && fragment.at.index == first.index {
        let message = words!("a method with `=` doesn't need `return`", "un método con `=` no lleva `return`");
        let keyword =
            Span::new(first.span().start, first.beside().map_or(first.span().end, |value| value.span().start));
        return Some(
            fragment
                .blame(message)
                .with_mend(
                    words!("The `=` already answers what follows:", "El `=` ya devuelve lo que sigue:"),
                    keyword,
                    "",
                )
                .marked(Safety::Safe),
        );
    }
    let assigns = fragment.at.index == first.index + 1 && fragment.at.kind().is_assignment() && first.is(Kind::Word);
    let declares =
        fragment.at.index == first.index && matches!(first.kind(), Kind::Var | Kind::Const) && !first.starts_line();
    if !assigns && !declares {
        return None;
    }
    let message = words!(
        "a method with `=` answers a value, and this isn't one",
        "un método con `=` devuelve un valor, y esto no es un valor"
    );
    let problem = fragment
        .error(first.span_until(fragment.end), message)
        .with_mend(
            words!("A method that does something goes in braces:", "Un método que hace algo va entre llaves:"),
            equals.span_until(fragment.end),
            format!("{{ {} }}", first.text_until(fragment.end)),
        )
        .marked(Safety::safe_if(assigns && !fragment.at.is(Kind::Assign)));
    let to_compare = words!("If you meant to compare, use `==`:", "Si querías comparar, usá `==`:");
    Some(if fragment.at.is(Kind::Assign) { problem.with_mend(to_compare, fragment.at.span(), "==") } else { problem })
}

fn method_without_a_body(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    let first = Some(fragment.at).filter(|_| fragment.expected == Expected::MethodBody)?;
    let message =
        words!("a method's body starts with `{{` or `=`", "el cuerpo de un método empieza con `{{` o con `=`");
    let problem = fragment.blame(message);
    let is_sign = matches!(first.kind(), Kind::Arrow | Kind::Colon | Kind::Equality | Kind::Joining);
    let code = if is_sign { first.next() } else { first };
    let acts = fragment
        .tokens()
        .any(|token| token.index >= code.index && (token.kind().is_assignment() || token.is(Kind::Return)));
    let gap = Span::new(first.previous().span().end, code.span().start);
    Some(if code.is(Kind::OpenBrace) {
        problem.with_mend(words!("Leave it out:", "Sacalo:"), gap, " ").marked(Safety::Safe)
    } else if acts || code.starts_line() {
        problem.with_hint(words!("Put its code between `{{` and `}}`.", "Poné su código entre `{{` y `}}`."))
    } else {
        problem.with_mend(words!("To answer a value, use `=`:", "Para devolver un valor, usá `=`:"), gap, " = ")
    })
}

fn property_out_of_place(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    let word = Some(fragment.at).filter(|word| word.is(Kind::Property))?;
    if !fragment.is_among_members() {
        let message = words!("only a field can be a `property`", "solo un atributo puede ser `property`");
        return Some(
            fragment
                .blame(message)
                .with_mend(
                    words!(
                        "This variable isn't one, so leave it out:",
                        "Esta variable no es un atributo, así que sacalo:"
                    ),
                    Span::new(word.span().start, word.beside()?.span().start),
                    if matches!(word.previous().kind(), Kind::Var | Kind::Const) { "" } else { "var " },
                )
                .marked(Safety::Safe),
        );
    }
    let keyword = word.beside().filter(|next| matches!(next.kind(), Kind::Var | Kind::Const));
    let message = words!("`property` goes after `var` or `const`", "`property` va después de `var` o `const`");
    Some(
        fragment
            .blame(message)
            .with_mend(
                words!("Write it so:", "Escribilo así:"),
                word.span().to(keyword.unwrap_or(word).span()),
                format!("{} property", keyword.map_or("var", Cursor::text)),
            )
            .marked(Safety::Safe),
    )
}

fn field_without_its_keyword(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    let name = meant_variable(fragment.start, true)
        .filter(|name| name.index == fragment.at.index && fragment.expected != Expected::End)?;
    (fragment.is_among_members() || fragment.setting == Setting::File).then(|| {
        let text = name.text();
        // Outside an object there are only constants.
        let keyword = if fragment.is_among_members() { "var" } else { "const" };
        let has_colon = name.next().is(Kind::Colon);
        fragment
            .blame(words!("`var` or `const` is missing before `{text}`", "falta `var` o `const` antes de `{text}`"))
            .with_mend(
                words!(
                    "Use `var` if it is going to change, and `const` if not:",
                    "Usá `var` si va a cambiar, y `const` si no:"
                ),
                name.span().to(if has_colon { name.next() } else { name }.span()),
                format!("{keyword} {text}{}", if has_colon { " =" } else { "" }),
            )
    })
}

/// `const peso 5`, and `var peso() = 5`.
fn field_without_equals(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    let (name, keyword) = (fragment.at.previous(), fragment.at.previous().previous());
    if !(fragment.is_among_members() || fragment.setting == Setting::File)
        || fragment.at.starts_line()
        || !matches!(keyword.kind(), Kind::Var | Kind::Const | Kind::Property)
    {
        return None;
    }
    if fragment.is_among_members() && fragment.expected == Expected::Initializer && fragment.at.is(Kind::OpenParen) {
        let message = words!("a field takes no parentheses", "un atributo no lleva paréntesis");
        let advice = words!("If it is a method, say so:", "Si es un método, empieza con `method`:");
        return Some(fragment.blame(message).with_mend(advice, fragment.start.span_until(name), "method"));
    }
    is_first_value(fragment.at).then(|| Diagnostic {
        hints: vec![equals_before_the_value(name)],
        ..fragment.error(name.span(), lacks_equals(name))
    })
}

/// Whether the token after a variable's name starts what was meant as its value.
pub(super) fn is_first_value(token: Cursor<'_>) -> bool {
    let is_statement =
        token.next().kind().is_assignment() || matches!(token.kind(), Kind::If | Kind::Try | Kind::Throw);
    !token.starts_line() && token.kind().starts_value() && !is_statement
}

pub(super) fn lacks_equals(name: Cursor<'_>) -> Words {
    let text = name.text();
    words!("`=` is missing after `{text}`", "falta `=` después de `{text}`")
}

pub(super) fn equals_before_the_value(name: Cursor<'_>) -> Hint {
    let value = name.next();
    let gap = Place::new(&name.tokens.source, Span::new(name.span().end, value.span().start));
    Hint::mending(words!("It goes before the value:", "Va antes del valor:"), gap, " = ")
        .marked(Safety::safe_if(!value.is(Kind::Word)))
}

fn object_without_its_keyword(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    let name = Some(fragment.at)
        .filter(|name| fragment.is_at_top_level() && name.is(Kind::Word) && name.index == fragment.start.index)?;
    let has_members =
        name.next().is(Kind::OpenBrace) && matches!(name.next().next().kind(), Kind::Method | Kind::Var | Kind::Const);
    (has_members || name.next().is(Kind::Inherits)).then(|| {
        let text = name.text();
        let keyword = if text.starts_with(char::is_uppercase) { "class" } else { "object" };
        fragment
            .blame(words!("`{keyword}` is missing before `{text}`", "falta `{keyword}` antes de `{text}`"))
            .with_mend(
                words!("A definition starts by saying what it defines:", "Una definición empieza diciendo qué define:"),
                Span::at(name.span().start),
                format!("{keyword} "),
            )
    })
}

fn several_variables_at_once(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    let (comma, keyword) = (fragment.at, keyword_before_comma(fragment.at)?);
    let word = keyword.text();
    let problem =
        fragment.blame(words!("each variable needs its own `{word}`", "cada variable lleva su propio `{word}`"));
    let advice = words!("Declare one on each line:", "Declará una por línea:");
    Some(problem.with_mend(advice, comma.span(), format!("\n{}{word}", keyword.margin())).marked(Safety::Safe))
}

fn title_without_quotes(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    let first = Some(fragment.at).filter(|_| fragment.expected == Expected::Title)?;
    let keyword = first.previous();
    let word = keyword.text();
    let message = words!("a `{word}` has a name in quotes", "un `{word}` lleva un nombre entre comillas");
    let problem = fragment.error(if first.starts_line() { keyword.span() } else { first.span() }, message);
    if first.is(Kind::OpenParen) && first.next().is(Kind::Text) {
        let title = first.next().text();
        return Some(problem.with_hint(words!(
            "It takes no parentheses: `{word} {title} {{ … }}`.",
            "No lleva paréntesis: `{word} {title} {{ … }}`."
        )));
    }
    let end = first.onwards().take(30).find(|token| token.is(Kind::OpenBrace) || token.starts_line()).unwrap_or(first);
    let title = Some(first.text_until(end).trim_end_matches("()")).filter(|title| !title.is_empty()).unwrap_or("…");
    let span = Span::new(keyword.span().end, end.previous().span().end);
    Some(
        problem
            .with_mend(
                words!("It says what is being tested:", "Dice qué se está probando:"),
                span,
                format!(" \"{title}\""),
            )
            .marked(Safety::Safe.unless(title == "…")),
    )
}

/// `class Paloma : Ave`, `class Paloma(Ave)`, `class Paloma()` and `inherits Volador, Ave`.
fn supertypes_of_another_shape(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    let sign =
        Some(fragment.at).filter(|_| fragment.setting == Setting::Heading && fragment.expected == Expected::Body)?;
    meant_module(fragment.start)?;
    let inherits = words!("what it inherits goes after `inherits`", "lo que hereda va después de `inherits`");
    let gap = Span::new(sign.previous().span().end, sign.span().end);
    let is_class = |name: Cursor| name.is(Kind::Word) && name.text().starts_with(char::is_uppercase);
    let (message, span, mended) = match sign.kind() {
        Kind::Comma => {
            (words!("supertypes are joined with `and`", "los supertipos se unen con `and`"), gap, " and".into())
        }
        Kind::Word if matches!(sign.previous().text(), "from" | "de") => {
            (inherits, sign.previous().previous().span().to(sign.previous().span()), "inherits".into())
        }
        Kind::Colon | Kind::Comparison
            if sign.beside().is_some_and(is_class) && !sign.next().next().is(Kind::Comparison) =>
        {
            (inherits, gap, " inherits".into())
        }
        Kind::OpenParen if is_class(sign.next()) => {
            (inherits, gap.to(sign.partner().span()), format!(" inherits {}", sign.text_inside()))
        }
        Kind::OpenParen => (
            words!(
                "this name takes no parentheses: its fields go between the braces",
                "este nombre no lleva paréntesis: sus atributos van entre las llaves"
            ),
            gap.to(sign.partner().span()),
            String::new(),
        ),
        Kind::Assign if sign.next().is(Kind::OpenBrace) => {
            (words!("a definition takes no `=`", "una definición no lleva `=`"), gap, String::new())
        }
        _ => return None,
    };
    Some(fragment.blame(message).with_mend(words!("Write it so:", "Escribilo así:"), span, mended))
}
