//! Every message of the library, sent to sample receivers with each kind of argument.

const LIBRARY: [&str; 13] = [
    include_str!("../../src/library/object.wlk"),
    include_str!("../../src/library/number.wlk"),
    include_str!("../../src/library/string.wlk"),
    include_str!("../../src/library/collection.wlk"),
    include_str!("../../src/library/list.wlk"),
    include_str!("../../src/library/set.wlk"),
    include_str!("../../src/library/dictionary.wlk"),
    include_str!("../../src/library/range.wlk"),
    include_str!("../../src/library/date.wlk"),
    include_str!("../../src/library/exception.wlk"),
    include_str!("../../src/library/assert.wlk"),
    include_str!("../../src/library/console.wlk"),
    include_str!("../../src/library/mirror.wlk"),
];

const DATE: &str = "new Date(day = 31, month = 3, year = 2020)";
const LISTS: [&str; 4] = ["[]", "[3, 1, 2, 1]", r#"["b", "a"]"#, "[[1], #{2}]"];
const SETS: [&str; 2] = ["#{}", "#{3, 1, 2}"];

/// Ordinary, empty, negative, fractional, null and of other kinds.
const ARGUMENTS: [&str; 16] = [
    "2",
    "0",
    "(-1)",
    "1.5",
    "null",
    r#""a""#,
    r#""""#,
    "true",
    "[1, 2]",
    "#{}",
    "pepita",
    DATE,
    "{ x => x }",
    "{ x => x != 1 }",
    "{ x => pepita.descansar() }",
    "{ a, b => a < b }",
];

/// Fewer of them, for messages that take several.
const FEW_ARGUMENTS: [&str; 7] = ["2", "(-1.5)", "null", r#""a""#, "{ x => x == 1 }", "{ a, b => b }", "{ 7 }"];

/// These answer nothing, so it is the receiver that is compared.
const MUTATORS: [&str; 11] = [
    "add",
    "addAll",
    "clear",
    "put",
    "remove",
    "removeAll",
    "removeAllSuchThat",
    "sortBy",
    "step",
    "unsafeAdd",
    "println",
];

/// These answer by chance or with the caller's place, so only whether they throw is compared.
const UNREPEATABLE: [&str; 8] = [
    "anyOne",
    "identity",
    "randomize",
    "randomized",
    "randomUpTo",
    "getStackTrace",
    "getFullStackTrace",
    "getStackTraceAsString",
];

/// These would swallow the next entry, or print the caller's place.
const SKIPPED: [&str; 4] = ["readLine", "readInt", "printStackTrace", "printStackTraceWithPrefix"];

fn receivers(module: &str) -> Vec<&'static str> {
    match module {
        "Object" => vec!["pepita", "new Ave()", "null", "1", r#""a""#, "[1]", "new Moneda(valor = 1)"],
        "Pair" => vec![r#"(1 -> "a")"#],
        "Boolean" => vec!["true", "false"],
        "Closure" => vec!["{ x => x }"],
        "Number" => vec!["0", "7", "(-4)", "1.1", "(-2.5)", "(-7.256)"],
        "String" => vec![r#""""#, r#""a casa Ñandú""#],
        "Collection" => [LISTS.as_slice(), &SETS].concat(),
        "List" => LISTS.to_vec(),
        "Set" => SETS.to_vec(),
        "Dictionary" => vec!["new Dictionary()", "samples.dictionary()"],
        "Range" => vec!["(1..3)", "(2..-1)", "new Range(start = 1, end = 6, step = 2)"],
        "Date" => vec![DATE, "new Date(day = 29, month = 2, year = 2000)"],
        "Exception" => vec!["new Exception()", r#"new SinSaldo(message = "a")"#],
        "DomainException" => vec!["new SinSaldo(source = pepita)"],
        "AssertionException" => vec!["new AssertionException(expected = 1)"],
        "StackTraceElement" => vec![r#"new StackTraceElement(contextDescription = "a", location = "b")"#],
        "StringPrinter" => vec!["new StringPrinter()"],
        "ObjectMirror" => vec!["new ObjectMirror(target = pepita)"],
        "InstanceVariableMirror" => vec![r#"new InstanceVariableMirror(target = new Ave(), name = "nombre")"#],
        "assert" => vec!["assert"],
        "calendar" => vec!["calendar"],
        "collection" => vec!["collection"],
        "console" => vec!["console"],
        _ => panic!("add sample receivers for {module}"),
    }
}

pub fn expressions() -> Vec<String> {
    let mut expressions = Vec::new();
    let mut module = "";
    for line in LIBRARY.iter().flat_map(|file| file.lines()) {
        if let Some(heading) = line.strip_prefix("class ").or_else(|| line.strip_prefix("object ")) {
            module = heading.split(' ').next().unwrap_or_default();
        } else if let Some((selector, arity)) = signature(line).filter(|(selector, _)| !SKIPPED.contains(selector)) {
            for receiver in receivers(module) {
                expressions.extend(argument_lists(arity).iter().map(|arguments| send(receiver, selector, arguments)));
            }
        }
    }
    expressions.sort();
    expressions.dedup();
    expressions
}

fn signature(line: &str) -> Option<(&str, usize)> {
    let line = line.trim_start();
    let (selector, rest) = line.strip_prefix("override ").unwrap_or(line).strip_prefix("method ")?.split_once('(')?;
    Some((selector, rest.split_once(')')?.0.split_terminator(',').count()))
}

fn argument_lists(arity: usize) -> Vec<String> {
    let kinds: &[&str] = match arity {
        0 => return vec![String::new()],
        1 => &ARGUMENTS,
        2 => &FEW_ARGUMENTS,
        _ => &FEW_ARGUMENTS[2..6],
    };
    let first: Vec<_> = kinds.iter().map(|&kind| kind.to_owned()).collect();
    (1..arity).fold(first, |lists, _| {
        lists.iter().flat_map(|list| kinds.iter().map(move |kind| format!("{list}, {kind}"))).collect()
    })
}

fn send(receiver: &str, selector: &str, arguments: &str) -> String {
    if !selector.starts_with(char::is_alphabetic) {
        format!("{receiver} {selector} {arguments}")
    } else if UNREPEATABLE.contains(&selector) {
        format!(r#"{receiver}.{selector}({arguments}) "answered""#)
    } else if MUTATORS.contains(&selector) {
        format!("const it = {receiver} it.{selector}({arguments}) it")
    } else {
        format!("{receiver}.{selector}({arguments})")
    }
}
