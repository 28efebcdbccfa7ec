//! Signs that Wollok doesn't have or uses for something else, and numbers written as on paper.

use super::declarations::{equals_before_the_value, is_first_value, lacks_equals};
use super::{Expected, Fragment, Recogniser};
use crate::diagnostic::{Diagnostic, Hint, ProblemCode, Safety, Words, words};
use crate::source::{Place, Span};
use crate::syntax::cursor::Cursor;
use crate::syntax::token::Kind;

pub(super) const SIGNS: &[Recogniser] = &[
    increment,
    index,
    closure_after_arguments,
    question_mark,
    sign_of_another_shape,
    decimal_comma,
    half_a_decimal,
    number_with_letters,
];

/// A warning about a statement that is valid, but doesn't do what it would in the language that it comes from.
pub fn doubt(first: Cursor<'_>, next: Cursor<'_>) -> Option<Diagnostic> {
    let warning = |code, (place, message, hint): Finding| Diagnostic {
        hints: vec![hint],
        ..Diagnostic::warning(code, place, message)
    };
    let is_declaration = matches!(first.kind(), Kind::Var | Kind::Const) && next.index == first.index + 2;
    if is_index(next) && !next.over().kind().is_assignment() && !is_declaration {
        let label = words!(
            "this is a new list, apart from what comes before",
            "esto es una lista nueva, aparte de lo anterior"
        );
        return Some(warning(ProblemCode::IndexInBrackets, index_finding(next)).with_label(label));
    }
    if is_closure_after_arguments(next) {
        return Some(warning(ProblemCode::ClosureAfterParentheses, closure_finding(next)));
    }
    if is_declaration && is_first_value(next) {
        let name = first.next();
        let hint = equals_before_the_value(name);
        let label = words!("so it starts as null", "así que empieza en null");
        return Some(
            warning(ProblemCode::DeclarationWithoutEquals, (name.place(), lacks_equals(name), hint)).with_label(label),
        );
    }
    let label = || words!("the operation goes on in the next line", "la cuenta sigue en la línea de abajo");
    is_increment(first.next())
        .then(|| warning(ProblemCode::IncrementOperator, increment_finding(first.next())).with_label(label()))
}

/// What is wrong and how to mend it, whether as an error or as a warning.
type Finding = (Place, Words, Hint);

fn as_error(fragment: &Fragment<'_>, (place, message, hint): Finding) -> Diagnostic {
    Diagnostic { hints: vec![hint], ..fragment.error(place.span, message) }
}

fn increment(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    let so_far = fragment.tokens().take_while(|token| token.index < fragment.at.index);
    let sign = so_far.chain([fragment.at.previous().previous()]).find(|&sign| is_increment(sign))?;
    Some(as_error(fragment, increment_finding(sign)))
}

/// Whether a token is the first sign of a `++` or a `--` after a name, with no value beside it.
pub(super) fn is_increment(sign: Cursor<'_>) -> bool {
    let is_doubled =
        matches!(sign.kind(), Kind::Plus | Kind::Minus) && sign.next().is(sign.kind()) && sign.next().is_glued();
    is_doubled && sign.previous().is(Kind::Word) && !sign.next().beside().is_some_and(|next| next.kind().starts_value())
}

fn increment_finding(sign: Cursor<'_>) -> Finding {
    let (name, operator) = (sign.previous(), sign.text());
    let place = |first: Cursor| Place::new(&sign.tokens.source, first.span().to(sign.next().span()));
    // An assignment has no value, so it can't stand where `i++` is read.
    let before = name.previous();
    let is_read = before.kind().is_infix()
        || before.kind().is_assignment()
        || matches!(before.kind(), Kind::Return | Kind::Dot | Kind::Comma | Kind::OpenParen | Kind::OpenList);
    let (message, mend) = increment_advice(operator, name.text(), place(name));
    (place(sign), message, mend.marked(Safety::Safe.unless(is_read || name.is_constant())))
}

/// What to say of a name with a doubled sign, and how to mend the two.
pub fn increment_advice(sign: &str, name: &str, both: Place) -> (Words, Hint) {
    let mend = Hint::mending(words!("Use `{sign}= 1`:", "Usá `{sign}= 1`:"), both, format!("{name} {sign}= 1"));
    (words!("Wollok has no `{sign}{sign}`", "en Wollok no existe `{sign}{sign}`"), mend)
}

fn index(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    if is_index(fragment.at) {
        return Some(as_error(fragment, index_finding(fragment.at)));
    }
    let opener = Some(fragment.at.previous().partner())
        .filter(|&opener| fragment.at.kind().is_assignment() && is_index(opener))?;
    let message =
        words!("in Wollok, `[ ]` doesn't change an element", "en Wollok, `[ ]` no sirve para cambiar un elemento");
    Some(fragment.error(opener.span_until(fragment.at), message).with_hint(words!(
        "A list changes with `add(element)` and `remove(element)`, and a dictionary with `put(key, value)`.",
        "Una lista se cambia con `add(elemento)` y `remove(elemento)`, y un diccionario con `put(clave, valor)`."
    )))
}

/// Whether a token is the `[` of `list[0]`.
fn is_index(opener: Cursor<'_>) -> bool {
    let previous = opener.previous();
    opener.is(Kind::OpenList) && opener.is_glued() && previous.kind().ends_value() && !previous.is(Kind::CloseBrace)
}

fn index_finding(opener: Cursor<'_>) -> Finding {
    let place = Place::new(&opener.tokens.source, opener.span_until(opener.over()));
    let mended = format!(".get({})", opener.text_inside());
    (
        place.clone(),
        words!("in Wollok, `[ ]` doesn't pick an element", "en Wollok, `[ ]` no sirve para obtener un elemento"),
        Hint::mending(words!("Ask for it with a message:", "Pedilo con un mensaje:"), place, mended),
    )
}

fn closure_after_arguments(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    is_closure_after_arguments(fragment.at).then(|| as_error(fragment, closure_finding(fragment.at)))
}

/// Whether a token is the `{` of `list.fold(0) { … }`.
fn is_closure_after_arguments(opener: Cursor<'_>) -> bool {
    let follows_arguments =
        || opener.previous().is(Kind::CloseParen) && opener.previous().partner().previous().previous().is(Kind::Dot);
    opener.is(Kind::OpenBrace) && !opener.starts_line() && follows_arguments()
}

fn closure_finding(opener: Cursor<'_>) -> Finding {
    let closer = opener.previous();
    let separator = if closer.previous().is(Kind::OpenParen) { "" } else { ", " };
    let place = Place::new(&opener.tokens.source, closer.span_until(opener.over()));
    let mended = format!("{separator}{})", opener.text_until(opener.over()));
    let hint = if opener.next().is(Kind::CloseBrace) {
        let braces = Place::new(&opener.tokens.source, Span::new(closer.span().end, opener.next().span().end));
        let advice = words!(
            "Braces go where a method is defined, not where its message is sent. Leave them out:",
            "Las llaves van donde se define un método, no donde se manda su mensaje. Sacalas:"
        );
        Hint::mending(advice, braces, "")
    } else {
        Hint::mending(words!("Put it inside the parentheses:", "Ponelo adentro de los paréntesis:"), place, mended)
    };
    (
        opener.place(),
        words!(
            "this closure isn't an argument of the message before it",
            "este bloque no es un argumento del mensaje anterior"
        ),
        hint,
    )
}

fn question_mark(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    let mark = Some(fragment.at).filter(|mark| mark.text() == "?")?;
    let colon = mark.onwards().take(100).find(|token| token.is(Kind::Colon))?;
    let bounds = |token: &Cursor| {
        token.kind().is_assignment() || matches!(token.kind(), Kind::Return | Kind::Comma | Kind::Arrow)
    };
    let first = mark.backwards().take_while(|token| token.index >= fragment.start.index && !bounds(token)).last()?;
    let is_grouped = first.is(Kind::OpenParen) && first.over().index == mark.index;
    let condition = if is_grouped { first.text_inside() } else { first.text_until(mark) };
    Some(
        fragment
            .blame(words!("Wollok has no `? :`", "en Wollok no existe `? :`"))
            .with_mend(
                words!("An `if` has a value too:", "Un `if` también tiene valor:"),
                first.span().to(colon.span()),
                format!("if ({condition}) {} else", mark.next().text_until(colon)),
            )
            .marked(Safety::Safe),
    )
}

fn sign_of_another_shape(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    let at = fragment.at;
    let pair = |first: Cursor<'_>| (!first.next().starts_line()).then(|| first.span().to(first.next().span()));
    let of_pair = |span: Span| {
        let meant = match at.tokens.source.slice(span) {
            "=<" | "< =" => "<=",
            "> =" => ">=",
            "= =" => "==",
            "! =" => "!=",
            "= >" => "=>",
            "+ =" => "+=",
            "- =" => "-=",
            "* =" | "=*" => "*=",
            "/ =" | "=/" => "/=",
            ":=" => "=",
            "?." | ". ." => ".",
            "# {" => "#{",
            _ => return None,
        };
        Some((span, meant))
    };
    let joins_values = at.previous().kind().ends_value() && at.beside().is_some_and(|next| next.kind().starts_value());
    let alone = || {
        let meant = match at.text() {
            "&" | "∧" => "&&",
            "y" | "AND" if joins_values => "and",
            "o" | "OR" if joins_values => "or",
            "mod" if joins_values => "%",
            "|" | "∨" if !at.previous().kind().is_opener() => "||",
            "^" => "**",
            "×" | "·" => "*",
            "÷" => "/",
            "−" | "–" | "—" => "-",
            "≤" => "<=",
            "≥" => ">=",
            "≠" => "!=",
            "¬" | "~" => "!",
            "⇒" | "→" => "=>",
            "==" | "<" if fragment.expected == Expected::Initializer => "=",
            "=>" if joins_values && compares(fragment) => ">=",
            _ => return None,
        };
        Some((at.span(), meant))
    };
    let (span, meant) = [at, at.previous()].into_iter().filter_map(pair).find_map(of_pair).or_else(alone)?;
    let found = at.tokens.source.slice(span);
    // Each of these may stand for something else: `^` for an exclusive or, `var a == b` for a comparison.
    let is_sure = !matches!(found, "^" | "~" | "==" | "<" | "?." | ". ." | "y" | "o");
    let message = words!("here Wollok takes `{meant}`, not `{found}`", "acá va `{meant}`, no `{found}`");
    Some(
        fragment
            .error(span, message)
            .with_mend(words!("Write `{meant}`:", "Escribí `{meant}`:"), span, meant)
            .marked(Safety::safe_if(is_sure)),
    )
}

/// Whether a `=>` is more likely a `>=` than the arrow of a closure that lacks its braces.
fn compares(fragment: &Fragment<'_>) -> bool {
    let (left, right) = (fragment.at.previous(), fragment.at.next());
    let before = left.partner().previous();
    let is_parameter = left.is(Kind::Word) && !before.is(Kind::Dot);
    if is_parameter && right.onwards().take_while(|it| it.index < fragment.end.index).any(|it| mentions(it, left)) {
        return before.is(Kind::OpenParen) && before.previous().is(Kind::If);
    }
    let is_send = left.is(Kind::CloseParen) && before.previous().is(Kind::Dot);
    let follows_value_sign = matches!(before.kind(), Kind::Return | Kind::Assign) || before.kind().is_infix();
    is_send
        || is_parameter && (follows_value_sign && left.is_declared() || before.previous().is(Kind::If))
        || is_in_condition(fragment) && right.is(Kind::Number)
}

/// Whether a token, or anything inside it if it opens a bracket, is a name.
fn mentions(token: Cursor<'_>, name: Cursor<'_>) -> bool {
    (token.index..token.over().index).any(|index| token.tokens.at(index).text() == name.text())
}

fn decimal_comma(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    let comma =
        Some(fragment.at).filter(|comma| comma.is(Kind::Comma) && comma.is_glued() && comma.next().is_glued())?;
    (comma.previous().is(Kind::Number) && comma.next().is(Kind::Number)).then(|| {
        let message = words!("decimals are written with a point", "los decimales se escriben con punto");
        let number = comma.previous().span().to(comma.next().span());
        fragment
            .error(number, message)
            .with_mend(words!("Change the comma:", "Cambiá la coma:"), comma.span(), ".")
            .marked(Safety::Safe)
    })
}

/// `.5` and `5.`
fn half_a_decimal(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    let (at, previous) = (fragment.at, fragment.at.previous());
    let (dot, mended) = if at.is(Kind::Dot) && at.next().is(Kind::Number) && at.next().is_glued() {
        (at, "0.")
    } else if previous.is(Kind::Dot) && previous.previous().is(Kind::Number) && !at.is(Kind::Number) {
        (previous, ".0")
    } else {
        return None;
    };
    let message =
        words!("a decimal point needs digits on both sides", "el punto decimal lleva dígitos de los dos lados");
    Some(
        fragment
            .error(dot.span(), message)
            .with_mend(words!("Add a zero:", "Agregá un cero:"), dot.span(), mended)
            .marked(Safety::safe_if(at.is(Kind::Dot))),
    )
}

fn number_with_letters(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    let (number, letters) = (fragment.at.previous(), fragment.at);
    if !number.is(Kind::Number) || !letters.is(Kind::Word) || !letters.is_glued() {
        return None;
    }
    let message =
        words!("a number has only digits and a decimal point", "un número lleva solo dígitos y el punto decimal");
    let problem = fragment.error(number.span().to(letters.span()), message);
    let text = letters.text();
    let exponent = text.strip_prefix(['e', 'E']).filter(|digits| digits.parse::<u16>().is_ok());
    let (advice, mended) = match exponent {
        Some(exponent) => {
            (words!("Write the power in full:", "Escribí la potencia completa:"), format!(" * 10 ** {exponent}"))
        }
        None if letters.is_declared() => {
            (words!("To multiply, use `*`:", "Para multiplicar, usá `*`:"), format!(" * {text}"))
        }
        None => (words!("Leave the rest out:", "Sacá el resto:"), text.replace(|c: char| !c.is_ascii_digit(), "")),
    };
    Some(problem.with_mend(advice, letters.span(), mended))
}

pub(super) fn assignment_for_comparison(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    let sign = Some(fragment.at).filter(|sign| sign.is(Kind::Assign) && fragment.expected == Expected::End)?;
    let message = words!("`=` assigns, and a value is needed here", "`=` asigna, y acá hace falta un valor");
    let problem = fragment
        .blame(message)
        .with_mend(words!("To compare, use `==`:", "Para comparar, usá `==`:"), sign.span(), "==")
        .marked(Safety::safe_if(sign.enclosing().previous().is(Kind::If)));
    let before = sign.previous().previous();
    let is_lone_name = sign.previous().is(Kind::Word) && !is_in_condition(fragment);
    Some(match before.kind() {
        Kind::OpenParen | Kind::Comma if is_lone_name && sign.enclosing().previous().is(Kind::Word) => problem
            .with_hint(words!(
                "If you meant to name an argument, leave its name out: only `new` takes those.",
                "Si querías nombrar un argumento, sacale el nombre: solo los de `new` lo llevan."
            )),
        Kind::Return if is_lone_name && sign.previous().starts_line() => problem.with_hint(words!(
            "If the `return` above was to end there, put it in braces: `{{ return }}`.",
            "Si el `return` de arriba terminaba ahí, ponelo entre llaves: `{{ return }}`."
        )),
        Kind::Return | Kind::Assign if is_lone_name => problem.with_hint(words!(
            "If you meant to assign, do it on a line of its own.",
            "Si querías asignar, hacelo en una línea aparte."
        )),
        _ => problem,
    })
}

/// Whether the fault is where a boolean is due: in an `if`, an assertion, or the closure of a `filter` or the like.
pub(super) fn is_in_condition(fragment: &Fragment<'_>) -> bool {
    let mut owners = fragment.at.outwards().take(3).map(Cursor::previous);
    let owner = owners.find(|owner| !owner.is(Kind::OpenParen) && !owner.kind().is_infix());
    let asks =
        |owner: Cursor| matches!(owner.text(), "if" | "that" | "notThat" | "filter" | "any" | "all" | "find" | "count");
    owner.is_some_and(asks)
}
