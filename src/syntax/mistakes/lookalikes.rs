//! Recognises what was meant by code that borrows other languages' words, or misspells Wollok's.

use crate::syntax::cursor::Cursor;
use crate::syntax::token::Kind;
use crate::syntax::tree::ModuleKind;

/// Words that stand for a keyword in other languages, or in Spanish.
#[rustfmt::skip]
const TRANSLATIONS: &[(&str, &[&str])] = &[
    ("var", &["let", "variable", "dim", "auto"]),
    ("const", &["val", "final", "constante", "constant"]),
    ("method", &["def", "function", "func", "fun", "fn", "void", "metodo", "método", "funcion", "función", "procedure"]),
    ("object", &["objeto", "obj", "singleton"]),
    ("class", &["clase", "struct", "interface"]),
    ("mixin", &["trait"]),
    ("inherits", &["extends", "implements", "hereda"]),
    ("import", &["include", "require", "using", "importar"]),
    ("return", &["retornar", "retorna", "devolver", "devuelve"]),
    ("throw", &["raise", "lanzar"]),
    ("property", &["propiedad"]),
    ("program", &["programa"]),
    ("test", &["prueba"]),
    ("describe", &[]),
    ("override", &[]),
    ("new", &["nuevo", "nueva"]),
    ("if", &["si"]),
    ("else", &["sino"]),
    ("try", &[]),
    ("catch", &["except", "rescue"]),
];

#[rustfmt::skip]
const TYPES: &[&str] = &["int", "float", "double", "long", "short", "char", "bool", "boolean", "string", "str", "number"];
const MODIFIERS: &[&str] = &["public", "private", "protected", "static", "abstract", "export"];
const LOOPS: &[&str] = &["for", "foreach", "while", "do", "repeat", "until", "loop", "mientras"];

/// Messages whose closure takes parameters, so that `x -> …` can't be the pair that it looks like.
#[rustfmt::skip]
const ITERATIONS: &[&str] = &[
    "map", "flatMap", "filter", "forEach", "any", "all", "count", "sum", "find", "findOrElse", "findOrDefault", "max",
    "min", "times", "removeAllSuchThat", "whenCollideDo", "onCollideDo",
];

/// The keyword that a word translates or misspells.
pub fn meant_keyword(token: Cursor<'_>) -> Option<&'static str> {
    if !token.is(Kind::Word) || token.text().len() > 16 {
        return None;
    }
    let word = token.text().to_lowercase();
    let translated = TRANSLATIONS.iter().find(|(keyword, others)| *keyword == word || others.contains(&word.as_str()));
    let is_misspelt = |keyword: &str| {
        let allowed = match keyword.len() {
            0..=3 => return false,
            4..=7 => 1,
            _ => 2,
        };
        strsim::osa_distance(keyword, &word) <= allowed
    };
    translated.or_else(|| TRANSLATIONS.iter().find(|(keyword, _)| is_misspelt(keyword))).map(|(keyword, _)| *keyword)
}

pub fn is_type(token: Cursor<'_>) -> bool {
    token.is(Kind::Word) && (TYPES.contains(&token.text()) || token.text().starts_with(char::is_uppercase))
}

/// Unlike any capitalized word, it is hardly the first half of a name.
pub fn is_known_type(token: Cursor<'_>) -> bool {
    TYPES.iter().chain(&["void", "list"]).any(|name| name.eq_ignore_ascii_case(token.text()))
}

pub fn is_loop(token: Cursor<'_>) -> bool {
    LOOPS.iter().any(|word| word.eq_ignore_ascii_case(token.text()))
}

pub fn is_modifier(token: Cursor<'_>) -> bool {
    MODIFIERS.contains(&token.text()) && token.beside().is_some_and(|next| next.kind().is_word())
}

/// Whether a statement starts like `let x` or `while x`.
///
/// To the grammar that is a lone name and then another statement, which is of no use even if the name exists.
pub fn is_foreign_keyword(first: Cursor<'_>) -> bool {
    use Kind::*;
    let Some(second) = first.beside() else { return false };
    let is_operand = matches!(second.kind(), Word | SelfObject | New | Property) || second.kind().is_literal();
    if !is_operand && !matches!(second.kind(), Var | Const | If) {
        return false;
    }
    let is_foreign = meant_keyword(first).is_some()
        || is_modifier(first)
        || is_loop(first)
        || matches!(first.text(), "elif" | "switch" | "from" | "print" | "assert" | "with")
        || (is_type(first) && second.is(Word) && (second.next().is(Assign) || TYPES.contains(&first.text())));
    is_foreign && !first.is_declared()
}

/// Whether a number goes on in letters, as in `1e3`, `2x` or `10km`.
pub fn is_number_with_letters(number: Cursor<'_>) -> bool {
    let next = number.next();
    next.is(Kind::Word) && next.is_glued()
}

/// Whether a name is the `x` of `.map { x -> … }` or `.map(x -> …)`.
pub fn is_parameter_before_thin_arrow(name: Cursor<'_>) -> bool {
    if !name.next().is(Kind::Joining) || name.next().text() != "->" || !name.previous().kind().is_opener() {
        return false;
    }
    let before = name.previous().previous();
    let message = if before.is(Kind::OpenParen) { before.previous() } else { before };
    message.previous().is(Kind::Dot) && ITERATIONS.contains(&message.text())
}

pub fn module_kind(keyword: Kind) -> Option<ModuleKind> {
    match keyword {
        Kind::Class => Some(ModuleKind::Class),
        Kind::Mixin => Some(ModuleKind::Mixin),
        Kind::Object => Some(ModuleKind::Singleton),
        Kind::Describe => Some(ModuleKind::Describe),
        _ => None,
    }
}

/// The kind of module that seems to start at a token, and the word that says so, past any `public`.
pub fn meant_module(first: Cursor<'_>) -> Option<(ModuleKind, Cursor<'_>)> {
    let keyword = first.onwards().take(3).find(|token| !is_modifier(*token))?;
    if let Some(kind) = module_kind(keyword.kind()) {
        return Some((kind, keyword));
    }
    let name = keyword.beside().filter(|name| matches!(name.kind(), Kind::Word | Kind::Text))?;
    if !name.next().is(Kind::OpenBrace) && !introduces_supertype(name.next()) {
        return None;
    }
    let kind = match meant_keyword(keyword)? {
        "class" => ModuleKind::Class,
        "mixin" => ModuleKind::Mixin,
        "object" => ModuleKind::Singleton,
        "describe" => ModuleKind::Describe,
        _ => return None,
    };
    Some((kind, keyword))
}

pub fn introduces_supertype(token: Cursor<'_>) -> bool {
    matches!(token.kind(), Kind::Inherits | Kind::And | Kind::Comma | Kind::Colon)
        || matches!(token.text(), "mixed" | "with" | "from" | "de" | "<")
        || meant_keyword(token) == Some("inherits")
}

/// The words with which a declaration starts, on one line: all of `private int energia`.
fn leading_words(first: Cursor<'_>) -> impl Iterator<Item = Cursor<'_>> {
    first.along_line().take(6).take_while(|word| word.kind().is_word())
}

/// The name of the variable that seems to be declared at a token. Among members, `energia = 5` declares one.
pub fn meant_variable(first: Cursor<'_>, is_field: bool) -> Option<Cursor<'_>> {
    use Kind::*;
    if first.is(Comma) {
        return keyword_before_comma(first).map(|_| first.next());
    }
    let name = leading_words(first).last().filter(|name| name.is(Word))?;
    let declares = matches!(first.kind(), Var | Const | Property)
        || matches!(meant_keyword(first), Some("var" | "const" | "property"))
        || ((is_type(first) || is_modifier(first)) && !name.next().is(OpenParen));
    let is_assigned = matches!(name.next().kind(), Assign | Colon);
    ((declares && name.index > first.index) || (is_field && is_assigned && matches!(first.kind(), Word | Override)))
        .then_some(name)
}

/// The `var` or the `const` of `var a = 1, b`, if a token is such a comma.
pub fn keyword_before_comma(comma: Cursor<'_>) -> Option<Cursor<'_>> {
    comma.beside().filter(|name| comma.is(Kind::Comma) && name.is(Kind::Word))?;
    let is_keyword = |token: &Cursor| matches!(token.kind(), Kind::Var | Kind::Const);
    comma.backwards().take(40).find(|token| is_keyword(token) || token.starts_line()).filter(is_keyword)
}

/// The name of the method that seems to be declared at a token.
pub fn meant_method(first: Cursor<'_>) -> Option<Cursor<'_>> {
    use Kind::*;
    let is_keyword = |word: Cursor| matches!(word.kind(), Method | Override) || meant_keyword(word) == Some("method");
    let last = leading_words(first).last()?;
    if last.is(Method) {
        return last.beside().filter(|name| name.kind().is_infix());
    }
    let has_keyword = leading_words(first).any(|word| word.index < last.index && is_keyword(word));
    let has_body = last.next().is(OpenParen) && matches!(last.next().over().kind(), OpenBrace | Assign | Arrow | Colon);
    let is_variable = leading_words(first).any(|word| matches!(word.kind(), Var | Const));
    ((has_keyword || (has_body && last.is(Word))) && !is_variable).then_some(last)
}

pub fn meant_member(first: Cursor<'_>) -> bool {
    meant_method(first).is_some() || meant_variable(first, true).is_some()
}

/// The names among parameters that may have types or default values: the `a` and `b` of `(int a, b: Int = 2)`.
pub fn meant_parameters(opener: Cursor<'_>) -> Vec<Cursor<'_>> {
    let starts =
        opener.next().onwards().filter(|token| token.index == opener.index + 1 || token.previous().is(Kind::Comma));
    starts.map(|first| leading_words(first).last().unwrap_or(first)).collect()
}
