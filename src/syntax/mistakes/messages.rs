//! Messages, closures and instantiations with a part missing or out of place.

use super::lookalikes::meant_method;
use super::operators::is_in_condition;
use super::{Expected, Fragment, Recogniser};
use crate::diagnostic::{Diagnostic, ProblemCode, Safety, Words, words};
use crate::source::{Place, Span};
use crate::syntax::cursor::Cursor;
use crate::syntax::token::Kind;

pub(super) const RECOGNISERS: &[Recogniser] = &[
    thin_arrow,
    closure_without_braces,
    closure_parameters,
    missing_dot,
    sign_for_a_dot,
    function_call,
    missing_receiver,
    assignment_to_a_message,
    message_without_parentheses,
    super_without_parentheses,
    new_without_parentheses,
    argument_without_its_name,
];

/// The problem with a message's name that no parentheses follow, under a code.
pub fn without_parentheses(code: ProblemCode, name: Place) -> Diagnostic {
    let (text, end) = (name.text(), name.span.end);
    let message = words!("the message `{text}` needs its parentheses", "al mensaje `{text}` le faltan los paréntesis");
    let (advice, length, mend) = match loose_argument(&name.source.text[end as usize..]) {
        Some((argument, length)) => {
            (words!("Its arguments go inside them:", "Sus argumentos van adentro:"), length, format!("({argument})"))
        }
        None => {
            let advice = words!(
                "A message always has them, even with no arguments:",
                "Un mensaje siempre los lleva, aunque no tenga argumentos:"
            );
            (advice, 0, "()".to_owned())
        }
    };
    Diagnostic::error(code, name, message).with_mend(advice, Span::new(end, end + length as u32), mend)
}

/// The one name, number or string that ends a line such as `pepita.volar 3`, and where it ends.
fn loose_argument(rest: &str) -> Option<(&str, usize)> {
    const LONGEST: usize = 80;
    let rest = &rest[..rest.floor_char_boundary(LONGEST)];
    let end = rest.find(['\n', ')', '}', ']', ';', '/']).or((rest.len() < LONGEST / 2).then_some(rest.len()))?;
    let (written, argument) = (rest[..end].trim_end(), rest[..end].trim());
    let is_word = argument.chars().all(|it| it.is_alphanumeric() || it == '_' || it == '.');
    let is_string = argument.starts_with('"') && argument.ends_with('"') && argument.matches('"').count() == 2;
    let goes_on =
        matches!(argument, "" | "and" | "or" | "else") || argument.starts_with('.') || argument.ends_with('.');
    (!goes_on && (is_word || is_string)).then_some((argument, written.len()))
}

fn thin_arrow(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    let opener = fragment.at.enclosing();
    let is_parameter = |token: &Cursor| matches!(token.kind(), Kind::Word | Kind::Comma);
    let arrow = opener.next().onwards().find(|token| !is_parameter(token)).filter(|arrow| arrow.text() == "->")?;
    if !opener.is(Kind::OpenBrace) || fragment.is_among_members() || fragment.at.index > arrow.index {
        return None;
    }
    let message = words!("a closure's arrow is `=>`", "la flecha de un bloque es `=>`");
    Some(
        fragment
            .error(arrow.span(), message)
            .with_mend(words!("`->` makes a pair. Write `=>`:", "`->` arma un par. Escribí `=>`:"), arrow.span(), "=>")
            .marked(Safety::Safe),
    )
}

/// `aves.map(ave => ave.energia())`, and `const doble = (n) => n * 2`.
fn closure_without_braces(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    let arrow = closure_arrow(fragment)?;
    let parameters = arrow.previous().partner();
    if parameters.previous().is(Kind::OpenBrace) || (fragment.expected != Expected::End && fragment.is_member_heading())
    {
        return None;
    }
    let is_inside = |token: &Cursor| !token.is(Kind::Comma) && token.index < fragment.end.index;
    let end = arrow.next().onwards().take_while(is_inside).last()?.over();
    let first = arrow.next();
    let is_braced = first.is(Kind::OpenBrace) && first.over().index == end.index;
    let body = if is_braced { first.text_inside() } else { first.text_until(end) };
    let whole = parameters.span_until(end);
    Some(
        fragment
            .error(whole, words!("a closure goes between braces", "un bloque va entre llaves"))
            .with_mend(
                words!("Its parameters go inside them, before `=>`:", "Sus parámetros van adentro, antes de `=>`:"),
                whole,
                format!("{{ {}=> {body} }}", bare_parameters(parameters)),
            )
            .marked(Safety::Safe),
    )
}

/// The arrow of a closure whose parameters stopped the grammar.
fn closure_arrow<'t>(fragment: &Fragment<'t>) -> Option<Cursor<'t>> {
    let is_arrow =
        |token: &Cursor| token.is(Kind::Arrow) || (token.text() == "->" && fragment.expected == Expected::Operator);
    let after_group = Some(fragment.at.enclosing())
        .filter(|opener| opener.is(Kind::OpenParen) && !opener.previous().kind().is_word());
    let arrow = Some(fragment.at).filter(is_arrow).or(after_group.map(Cursor::over).filter(is_arrow))?;
    let parameters = arrow.previous().partner();
    (matches!(parameters.kind(), Kind::Word | Kind::OpenParen)
        && !parameters.previous().is(Kind::Word)
        && !parameters.previous().is(Kind::Dot))
    .then_some(arrow)
}

/// A name, or the names in parentheses, as they go before a closure's arrow.
fn bare_parameters(first: Cursor<'_>) -> String {
    let names = if first.is(Kind::OpenParen) { first.text_inside() } else { first.text() };
    if names.is_empty() { String::new() } else { format!("{names} ") }
}

/// `{ (a, b) => … }`, `{ a b => … }` and `{ |a| … }`.
fn closure_parameters(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    let opener =
        Some(fragment.start.enclosing()).filter(|opener| opener.is(Kind::OpenBrace) && !fragment.is_among_members())?;
    let first = opener.next();
    let is_barred = first.text() == "|";
    let end = first
        .over()
        .onwards()
        .take(12)
        .find(|token| if is_barred { token.text() == "|" } else { token.is(Kind::Arrow) })?;
    let inside = || (first.index..end.index).map(|index| first.tokens.at(index));
    let is_plain =
        |token: Cursor| matches!(token.kind(), Kind::Word | Kind::Comma | Kind::OpenParen | Kind::CloseParen);
    if fragment.at.index > end.index || !inside().skip(usize::from(is_barred)).all(is_plain) {
        return None;
    }
    let names: Vec<&str> = inside().filter(|token| token.is(Kind::Word)).map(Cursor::text).collect();
    let message = words!("these aren't a closure's parameters", "los parámetros de un bloque no se escriben así");
    let span = first.span().to(end.span());
    Some(
        fragment
            .error(span, message)
            .with_mend(
                words!(
                    "Write only their names, between commas, and then `=>`:",
                    "Escribí solo sus nombres, separados por comas, y después `=>`:"
                ),
                span,
                format!("{} =>", names.join(", ")).trim_start(),
            )
            .marked(Safety::Safe),
    )
}

/// `pepita volar(3)`
fn missing_dot(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    let (receiver, name) = (fragment.at.previous(), fragment.at);
    let is_receiver = matches!(receiver.kind(), Kind::Word | Kind::SelfObject) && !receiver.previous().is(Kind::Dot);
    let is_chained = name.is_glued() && receiver.is(Kind::CloseParen) && !receiver.partner().previous().is(Kind::If);
    let has_arguments = name.is(Kind::Word) && matches!(name.next().kind(), Kind::OpenParen | Kind::OpenBrace);
    let is_sent =
        matches!(fragment.expected, Expected::Receiver | Expected::Comma | Expected::Operator | Expected::Member);
    ((is_receiver || is_chained) && has_arguments && is_sent && !name.starts_line()).then(|| {
        let text = name.text();
        fragment
            .blame(words!("a dot is missing before `{text}`", "falta un punto antes de `{text}`"))
            .with_mend(
                words!("It goes between the object and the message:", "Va entre el objeto y el mensaje:"),
                Span::new(receiver.span().end, name.span().start),
                ".",
            )
            .marked(Safety::Safe)
    })
}

/// `pepita,volar(3)` and `self->volar(3)`.
fn sign_for_a_dot(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    let sign = if fragment.expected == Expected::Receiver { fragment.at.previous() } else { fragment.at };
    let is_slip = match sign.text() {
        "," | ":" => sign.index == fragment.at.index,
        ".." | "->" => sign.previous().is(Kind::SelfObject) || sign.previous().index == fragment.start.index,
        _ => false,
    };
    let name = sign.next();
    (is_slip && sign.is_glued() && name.is_glued() && name.is(Kind::Word) && name.next().is(Kind::OpenParen)).then(
        || {
            let found = sign.text();
            let message = words!(
                "a message is sent with a dot, not with `{found}`",
                "un mensaje se envía con un punto, no con `{found}`"
            );
            fragment
                .error(sign.span(), message)
                .with_mend(words!("Write `.`:", "Escribí `.`:"), sign.span(), ".")
                .marked(Safety::Safe)
        },
    )
}

/// What other languages do with a function, and Wollok with a message.
fn function_call(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    let name = fragment.unknown_word().filter(|&name| !is_method(name))?;
    let opener = name.next();
    let arguments = opener.is(Kind::OpenParen).then(|| opener.text_inside());
    let is_simple = opener.next().onwards().all(|token| !token.kind().is_infix() && !token.is(Kind::Comma));
    let asked = |message: &str| {
        arguments.filter(|text| is_simple && !text.is_empty()).map(|text| format!("{text}.{message}()"))
    };
    let call = name.span_until(opener.over());
    let (span, mended) = match name.text() {
        "print" | "println" | "printf" | "puts" | "alert" => {
            (call, format!("console.println({})", arguments.unwrap_or(opener.text())))
        }
        "assert" if arguments.is_some() => (name.span(), "assert.that".into()),
        "assertEquals" => (name.span(), "assert.equals".into()),
        "len" | "length" | "size" => (call, asked("size")?),
        "str" => (call, asked("toString")?),
        "sqrt" => (call, asked("squareRoot")?),
        same @ ("abs" | "round" | "sum" | "max" | "min") => (call, asked(same)?),
        _ => return None,
    };
    let text = name.text();
    let message = words!("Wollok has no functions such as `{text}`", "en Wollok no hay funciones como `{text}`");
    Some(fragment.blame(message).with_mend(
        words!("Send a message to an object:", "Mandale un mensaje a un objeto:"),
        span,
        mended,
    ))
}

/// Whether the file has a method of this name.
fn is_method(name: Cursor<'_>) -> bool {
    let mut all = (0..).map(|index| name.tokens.at(index)).take_while(|token| !token.is(Kind::End));
    all.any(|token| token.is(Kind::Method) && token.next().text() == name.text())
}

/// Whether the braces around the method that holds a name also hold a method of that name.
fn is_own_method(name: Cursor<'_>) -> bool {
    declares_own(name, &[Kind::Method])
}

/// Whether the object around a name has a member that one of these words declares with it.
fn declares_own(name: Cursor<'_>, words: &[Kind]) -> bool {
    let has_methods = |opener: Cursor<'_>| opener.next().onwards().any(|token| token.is(Kind::Method));
    let members = name.outwards().find(|&bracket| has_methods(bracket));
    let names_it = |token: Cursor| words.contains(&token.kind()) && token.next().text() == name.text();
    members.is_some_and(|opener| opener.next().onwards().any(names_it))
}

fn missing_receiver(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    let name = Some(fragment.at).filter(|_| fragment.expected == Expected::Receiver)?;
    let (text, start) = (name.text(), Span::at(name.span().start));
    let lacks_receiver =
        || fragment.blame(words!("the message `{text}` has no receiver", "al mensaje `{text}` le falta el receptor"));
    let to_self = |advice: Words| lacks_receiver().with_mend(advice, start, "self.");
    Some(if is_method(name) && fragment.is_inside_an_object() {
        to_self(words!(
            "To send it to this same object, use `self`:",
            "Para mandárselo a este mismo objeto, usá `self`:"
        ))
        .marked(Safety::safe_if(is_own_method(name)))
    } else if text.starts_with(char::is_uppercase) && name.next().is(Kind::OpenParen) {
        fragment.blame(words!("`new` is missing before `{text}`", "falta `new` antes de `{text}`")).with_mend(
            words!("It is what makes an instance of a class:", "Es lo que crea una instancia de una clase:"),
            start,
            "new ",
        )
    } else if name.is_declared() && name.next().is(Kind::OpenParen) {
        let advice = words!("If it is a closure, run it with `apply`:", "Si es un bloque, ejecutalo con `apply`:");
        fragment
            .blame(words!("`{text}` is a reference, not a message", "`{text}` es una referencia, no un mensaje"))
            .with_mend(advice, Span::at(name.span().end), ".apply")
    } else if fragment.is_inside_an_object() {
        to_self(words!(
            "Say which object gets it. If it is this same one:",
            "Indicá qué objeto lo recibe. Si es este mismo:"
        ))
    } else if meant_method(name).is_some() && name.next().over().is(Kind::OpenBrace) {
        return None;
    } else {
        lacks_receiver().with_hint(words!(
            "Say which object gets it, as in `pepita.{text}(…)`.",
            "Indicá qué objeto lo recibe, como en `pepita.{text}(…)`."
        ))
    })
}

/// `ave.energia = 3`, `self.energia += 1` and `ave.energia() = 3`.
fn assignment_to_a_message(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    let sign = Some(fragment.at).filter(|sign| sign.kind().is_assignment() && !is_in_condition(fragment))?;
    let has_parentheses = sign.previous().is(Kind::CloseParen) && sign.previous().previous().is(Kind::OpenParen);
    let name = if has_parentheses { sign.previous().partner().previous() } else { sign.previous() };
    let receiver = Some(name.previous()).filter(|dot| dot.is(Kind::Dot))?.previous();
    let is_chain = |token: &Cursor| {
        token.next().is(Kind::Dot)
            || token.over().is(Kind::Dot)
            || token.is(Kind::Dot)
            || token.next().is(Kind::OpenParen)
    };
    let first = name
        .backwards()
        .take_while(|token| is_chain(token) && !token.is(Kind::If) && token.index >= fragment.start.index)
        .last()?;
    let is_value = matches!(first.previous().kind(), Kind::Return | Kind::OpenParen | Kind::Comma | Kind::Assign)
        || first.previous().kind().is_infix();
    if is_value && has_parentheses {
        return None;
    }
    let (field, target) = (name.text(), first.span_until(sign));
    if matches!(receiver.text(), "self" | "this") && receiver.index == first.index {
        let message = words!("a field is assigned by its name alone", "un atributo se asigna solo con su nombre");
        return Some(
            fragment.error(target, message).with_mend(needs_no_receiver(), target, field).marked(Safety::Safe),
        );
    }
    let is_value_part =
        |token: &Cursor| token.index < fragment.end.index && !matches!(token.kind(), Kind::Semicolon | Kind::Else);
    let end = sign.next().onwards().take_while(is_value_part).last().map_or(sign.next(), Cursor::over);
    let value = match sign.text().trim_end_matches('=') {
        "" => sign.next().text_until(end).to_owned(),
        operator => format!("{}() {operator} {}", first.text_until(name.next()), sign.next().text_until(end)),
    };
    let message =
        words!("only an object can assign its own fields", "solo un objeto puede asignar sus propios atributos");
    Some(fragment.error(target, message).with_mend(
        words!(
            "Ask it to with a message. A `var property {field}` gives it this one:",
            "Pedíselo con un mensaje. Con `var property {field}` ya entiende este:"
        ),
        Span::new(name.span().end, sign.span_until(end).end),
        format!("({value})"),
    ))
}

fn needs_no_receiver() -> Words {
    words!("Inside its object it needs nothing before it:", "Dentro de su objeto no lleva nada adelante:")
}

fn message_without_parentheses(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    let name = Some(fragment.at.previous()).filter(|_| fragment.expected == Expected::Arguments)?;
    let may_have_arguments = !fragment.at.starts_line() && fragment.at.kind().starts_value();
    let receiver = name.previous().previous();
    if receiver.text() == "self" && declares_own(name, &[Kind::Var, Kind::Const]) && !is_own_method(name) {
        let message = words!("a field is read by its name alone", "un atributo se lee solo con su nombre");
        let target = receiver.span().to(name.span());
        let problem = fragment.error(target, message).with_mend(needs_no_receiver(), target, name.text());
        return Some(problem.marked(Safety::Safe));
    }
    Some(without_parentheses(fragment.code(), name.place()).marked(Safety::safe_if(!may_have_arguments)))
}

fn super_without_parentheses(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    let after = Some(fragment.at).filter(|_| fragment.expected == Expected::SuperArguments)?;
    let keyword = after.previous();
    let end = if after.is(Kind::Dot) && after.next().kind().is_word() { after.next().next() } else { after };
    let message =
        words!("`super` takes only arguments in parentheses", "`super` lleva solo los argumentos entre paréntesis");
    Some(
        fragment
            .error(keyword.span_until(end), message)
            .with_mend(
                words!(
                    "It always runs the inherited method of the same name:",
                    "Siempre ejecuta el método heredado del mismo nombre:"
                ),
                keyword.span_until(end),
                if end.is(Kind::OpenParen) { "super" } else { "super()" },
            )
            .marked(Safety::safe_if(end.index == after.index)),
    )
}

fn new_without_parentheses(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    let class = Some(fragment.at.previous()).filter(|_| fragment.expected == Expected::NewArguments)?;
    let name = class.text();
    let message = words!("`new {name}` needs its parentheses", "a `new {name}` le faltan los paréntesis");
    Some(
        fragment
            .error(class.span(), message)
            .with_mend(
                words!("It always has them, even with no arguments:", "Siempre los lleva, aunque no tenga argumentos:"),
                Span::at(class.span().end),
                "()",
            )
            .marked(Safety::Safe),
    )
}

/// `inherits Ave(100)` and `new Ave(energia: 100)`.
fn argument_without_its_name(fragment: &Fragment<'_>) -> Option<Diagnostic> {
    let colon = [fragment.at, fragment.at.next()]
        .into_iter()
        .find(|colon| colon.is(Kind::Colon) && colon.previous().is(Kind::Word));
    let is_new = || fragment.at.enclosing().previous().previous().is(Kind::New);
    if let Some(colon) = colon.filter(|_| fragment.expected == Expected::NamedArgument || is_new()) {
        let message = words!("a field gets its value with `=`", "un atributo recibe su valor con `=`");
        let span = Span::new(colon.previous().span().end, colon.span().end);
        return Some(
            fragment
                .error(colon.span(), message)
                .with_mend(words!("Write `=`:", "Escribí `=`:"), span, " =")
                .marked(Safety::Safe),
        );
    }
    (fragment.expected == Expected::NamedArgument && !fragment.at.kind().is_closer()).then(|| {
        fragment
            .blame(words!("this value doesn't say which field it is for", "este valor no dice para qué atributo es"))
            .with_hint(words!(
                "Write the field's name and `=` before it, as in `inherits Ave(energia = 100)`.",
                "Escribí adelante el nombre del atributo y `=`, como en `inherits Ave(energia = 100)`."
            ))
    })
}
