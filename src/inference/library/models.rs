//! The table of what each of the library's messages takes and answers.

use super::{Call, Model};
use crate::inference::graph::{Doubt, NodeId};
use crate::program::{Answerer, ModuleId, Program};
use crate::source::Symbol;
use crate::syntax::Node;
use crate::syntax::tree::{MethodBody, Statement};

const NOTHING: Model = |_| {};
const ANYTHING: Model = |call| call.answer(NodeId::ANYTHING);
const BOOLEAN: Model = |call| call.answer_a(call.analysis.library.boolean);
const NUMBER: Model = |call| call.answer_a(call.analysis.library.number);
const STRING: Model = |call| call.answer_a(call.analysis.library.string);
const ITSELF: Model = |call| call.answer(call.this());
const STRINGS: Model = |call| {
    let string = call.object(call.analysis.library.string);
    call.answer_list(string);
};

/// A method that isn't in the table answers anything, unless it plainly answers nothing.
pub fn model(program: &Program, owner: ModuleId, answerer: Answerer, arity: usize) -> Model {
    let (owner, name) = (program[owner].name().map_or("", Symbol::as_str), answerer.name().as_str());
    let found = everyones(name).or_else(|| match owner {
        "Collection" | "List" | "Set" | "Range" => collection(name, arity),
        "Dictionary" | "Pair" => association(name),
        "Number" | "String" | "Boolean" | "Date" | "calendar" => basic(owner, name),
        "game" | "AbstractPosition" | "Position" | "MutablePosition" | "CenterOffset" => game(name, arity),
        _ => others(owner, name, arity),
    });
    found.unwrap_or_else(|| if answers_nothing(answerer) { NOTHING } else { ANYTHING })
}

fn answers_nothing(answerer: Answerer) -> bool {
    let Answerer::Method(method) = answerer else { return matches!(answerer, Answerer::Setter(_)) };
    let is_return = |node| matches!(node, Node::Statement(Statement::Return(_)));
    matches!(&method.body, MethodBody::Block(block) if !Node::Block(block).any(is_return))
}

fn everyones(name: &str) -> Option<Model> {
    Some(match name {
        "==" | "!=" | "===" | "!==" | "<" | "<=" | ">" | ">=" | "between" => BOOLEAN,
        "isEmpty" | "contains" | "containsKey" | "containsValue" => BOOLEAN,
        "size" => NUMBER,
        "toString" | "printString" | "shortDescription" | "identity" | "className" | "kindName" => STRING,
        "->" => |call| {
            let first = call.answer_with(call.analysis.library.pair, call.this());
            call.store(0, first.nth(1));
        },
        _ => return None,
    })
}

fn collection(name: &str, arity: usize) -> Option<Model> {
    Some(match (name, arity) {
        ("add" | "unsafeAdd", _) => |call| call.store(0, call.elements()),
        ("addAll", _) => |call| call.store_elements(call.argument(0), call.elements()),
        ("clear" | "randomize", _) => NOTHING,
        ("forEach" | "removeAllSuchThat", _) => |call| _ = call.each(),
        ("all" | "any", _) => |call| {
            call.each();
            BOOLEAN(call);
        },
        ("count" | "sum" | "average", 1) => |call| {
            call.each();
            NUMBER(call);
        },
        ("sum" | "average" | "occurrencesOf" | "start" | "end", _) | ("step", 0) => NUMBER,
        ("join", _) => STRING,
        ("map", _) => |call| {
            let results = call.each();
            call.answer_list(results);
        },
        ("flatMap", _) => |call| {
            let (results, own) = (call.each(), call.answer_new(call.analysis.library.list));
            call.store_elements(results, own);
        },
        ("flatten", _) => |call| {
            let own = call.answer_new(call.analysis.library.list);
            call.store_elements(call.elements(), own);
        },
        ("fold", _) => |call| {
            let so_far = call.analysis.graph.node();
            call.store(0, so_far);
            let next = call.apply(1, &[so_far, call.elements()]);
            call.analysis.flow(next, so_far, call.outwards());
            call.answer(so_far);
        },
        ("filter", _) => |call| {
            let chosen = call.chosen();
            call.answer_alike(chosen);
        },
        ("find" | "findOrDefault" | "findOrElse", _) => |call| {
            let chosen = call.chosen();
            call.answer(chosen);
            otherwise(call);
        },
        ("anyOne" | "uniqueElement", _) | ("max" | "min", 0) => |call| call.answer(call.elements()),
        ("first" | "head" | "last" | "get", _) => picked,
        ("max" | "min", _) => |call| {
            call.each();
            picked(call);
        },
        ("maxIfEmpty" | "minIfEmpty", _) => |call| {
            call.each();
            picked(call);
            otherwise(call);
        },
        ("sortBy", _) => |call| _ = call.apply(0, &[call.elements(); 2]),
        ("sortedBy", _) => |call| {
            call.apply(0, &[call.elements(); 2]);
            call.answer_list(call.elements());
        },
        ("asList" | "reverse" | "randomized" | "withoutDuplicates", _) => |call| call.answer_list(call.elements()),
        ("asSet", _) => |call| _ = call.answer_with(call.analysis.library.set, call.elements()),
        ("newInstance", _) => |call| _ = call.answer_alike(NodeId::NOTHING),
        ("copy", _) => |call| _ = call.answer_alike(call.elements()),
        ("take" | "drop" | "subList", _) => |call| {
            let some = call.picked(call.elements());
            call.answer_alike(some);
        },
        ("copyWithout" | "intersection" | "difference", _) => |call| {
            let some = call.analysis.doubted(call.elements(), Doubt::Possible);
            call.answer_alike(some);
        },
        ("copyWith", _) => |call| {
            let own = call.answer_alike(call.elements());
            call.store(0, own);
        },
        ("+" | "union", _) => |call| {
            let own = call.answer_alike(call.elements());
            call.store_elements(call.argument(0), own);
        },
        _ => return None,
    })
}

fn picked(call: &mut Call) {
    let picked = call.picked(call.elements());
    call.answer(picked);
}

/// Answers too what a search gives when it finds nothing, which is often a sign such as `0` or `false`.
fn otherwise(call: &mut Call) {
    let last = call.analysis.sends.arguments(&call.site).len() - 1;
    let default = match call.site.name().as_str() {
        "find" => return,
        "findOrDefault" => call.argument(last),
        _ => call.apply(last, &[]),
    };
    let default = call.picked(default);
    call.answer(default);
}

fn association(name: &str) -> Option<Model> {
    Some(match name {
        "put" => |call| {
            call.store(0, call.elements());
            call.store(1, call.values());
        },
        "get" | "basicGet" => |call| {
            let value = call.picked(call.values());
            call.answer(value);
        },
        "getOrElse" => |call| {
            let value = call.picked(call.values());
            call.answer(value);
            otherwise(call);
        },
        "clear" => NOTHING,
        "keys" => |call| call.answer_list(call.elements()),
        "values" => |call| call.answer_list(call.values()),
        "forEach" => |call| _ = call.apply(0, &[call.elements(), call.values()]),
        "x" | "key" => |call| call.answer(call.elements()),
        "y" | "value" => |call| call.answer(call.values()),
        _ => return None,
    })
}

fn basic(owner: &str, name: &str) -> Option<Model> {
    Some(match (owner, name) {
        ("Number", "..") => |call| _ = call.answer_new(call.analysis.library.range),
        ("Number", "times") => |call| _ = call.apply(0, &[call.this()]),
        ("Number", "isInteger" | "even" | "odd" | "isPrime") | ("Boolean", _) => BOOLEAN,
        ("String", "equalsIgnoreCase" | "startsWith" | "endsWith") => BOOLEAN,
        ("Date", "isLeapYear" | "isWeekendDay" | "isWorkDay") => BOOLEAN,
        ("String", "split" | "words") | ("calendar", "daysOfWeek") => STRINGS,
        ("Date", "day" | "month" | "year" | "-" | "internalDayOfWeek") => NUMBER,
        ("String", "length" | "indexOf" | "lastIndexOf") => NUMBER,
        ("Number", "stringValue") | ("Date", "dayOfWeek") => STRING,
        ("Date", _) | ("calendar", "today" | "yesterday" | "tomorrow") => |call| call.answer_a(call.class("Date")),
        ("Number", _) => NUMBER,
        _ => STRING,
    })
}

fn game(name: &str, arity: usize) -> Option<Model> {
    Some(match (name, arity) {
        ("addVisual" | "addVisualCharacter", _) => |call| call.store(0, call.analysis.library.added_visuals),
        ("allVisuals" | "getObjectsIn" | "colliders" | "allElements", _) => {
            |call| call.answer_list(call.analysis.library.visuals)
        }
        ("uniqueCollider", _) | ("errorReporter", 0) => |call| call.answer(call.analysis.library.visuals),
        ("onCollideDo" | "whenCollideDo", _) => |call| _ = call.apply(1, &[call.analysis.library.visuals]),
        ("at" | "origin" | "center", _) => |call| call.answer_a(call.class("Position")),
        ("up" | "down" | "left" | "right" | "round" | "clone" | "createPosition", _) => ITSELF,
        ("x" | "y" | "width" | "height" | "xCenter" | "yCenter" | "currentTime", 0) | ("distance", _) => NUMBER,
        ("title" | "ground" | "boardGround", 0) => STRING,
        ("hasVisual" | "onSameCell" | "running" | "start", _) => BOOLEAN,
        ("tick", _) => |call| call.answer_a(call.class("Tick")),
        ("sound", _) => |call| call.answer_a(call.class("Sound")),
        _ => return None,
    })
}

fn others(owner: &str, name: &str, arity: usize) -> Option<Model> {
    Some(match (owner, name, arity) {
        ("Object", "equals", _) | ("Tick", "isRunning" | "inmediate", _) => BOOLEAN,
        ("Sound", "played" | "paused" | "shouldLoop", 0) => BOOLEAN,
        ("Sound", "volume", 0) | ("console", "readInt", _) => NUMBER,
        ("Exception", "message" | "getStackTraceAsString", _) | ("Sound", "file", _) => STRING,
        ("console", "readLine" | "newline", _) | ("StringPrinter", "getBuffer", _) => STRING,
        ("keyboard", ..) => |call| call.answer_a(call.class("Key")),
        ("assert", "throwsExceptionByComparing", _) => |call| {
            let thrown = call.analysis.caught(call.analysis.library.exception);
            call.apply(1, &[thrown]);
        },
        ("collection", "list" | "set", _) => |call| {
            let library = call.analysis.library;
            let own = call.answer_new(if call.site.name() == "set" { library.set } else { library.list });
            (0..call.analysis.sends.arguments(&call.site).len()).for_each(|index| call.store(index, own));
        },
        _ => return None,
    })
}
