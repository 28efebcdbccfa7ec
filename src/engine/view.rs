//! Looks at objects without running any code, so that looking never changes the world.

use std::fmt::Write;

use crate::bytecode::Storage;
use crate::diagnostic::{Language, shortened};
use crate::program::{Entity, ModuleId, Program};
use crate::source::Symbol;
use crate::vm::{ClassId, Heap, Machine, Table, Value};

/// How much of a text, how many elements and how many levels a description shows.
const MAX_CHARACTERS: usize = 60;
const MAX_ELEMENTS: usize = 8;
const MAX_LEVELS: usize = 2;

/// The library's value objects, with how each prints its fields.
const NOTATIONS: [(&str, &[&str], &str); 5] = [
    ("Position", &["x", "y"], "@"),
    ("MutablePosition", &["x", "y"], "@"),
    ("Pair", &["x", "y"], " -> "),
    ("Range", &["start", "end"], ".."),
    ("Date", &["month", "day", "year"], "/"),
];

#[derive(Clone, Copy)]
pub struct Lens<'a> {
    machine: &'a Machine,
}

pub enum View<'a> {
    Void,
    Null,
    Boolean(bool),
    Number(f64),
    String(&'a str),
    /// Its source text.
    Closure(&'a str),
    Object(ObjectView<'a>),
}

pub struct ObjectView<'a> {
    /// The same for the whole life of the object.
    pub identity: u32,
    pub module: ModuleId,
    pub fields: Vec<FieldView>,
    pub contents: Contents<'a>,
}

pub struct FieldView {
    pub name: Symbol,
    pub is_const: bool,
    /// Nothing while its initializer hasn't run.
    pub value: Option<Value>,
}

pub enum Contents<'a> {
    None,
    List(&'a [Value]),
    /// Its keys are the elements.
    Set(&'a Table),
    Dictionary(&'a Table),
}

impl<'a> Lens<'a> {
    pub fn new(machine: &'a Machine) -> Self {
        Self { machine }
    }

    pub fn program(self) -> &'a Program {
        &self.machine.program
    }

    pub fn heap(self) -> &'a Heap {
        &self.machine.world().heap
    }

    /// A named object or a global, if it has been set up.
    pub fn global(self, entity: Entity) -> Option<Value> {
        self.machine.peek_global(entity)
    }

    /// Where a value's methods are looked for first.
    pub fn module_of(self, value: Value) -> ModuleId {
        self.machine.code[value.class()].module
    }

    /// The name of a value's class or, for an object literal, of its superclass.
    pub fn class_name(self, value: Value) -> &'static str {
        self.program().nearest_name(self.module_of(value))
    }

    /// A field by its name, if the object has it and its initializer has run.
    pub fn field(self, object: Value, name: Symbol) -> Option<Value> {
        self.heap().field(object, self.machine.code[object.class()].slot_of(name)?)
    }

    pub fn is_exception(self, value: Value) -> bool {
        self.machine.code[value.class()].storage == Storage::Exception
    }

    pub fn view(self, value: Value) -> View<'a> {
        match value.class() {
            ClassId::NUMBER => View::Number(value.as_float()),
            ClassId::BOOLEAN => View::Boolean(value == Value::TRUE),
            ClassId::NULL => View::Null,
            ClassId::STRING => View::String(self.heap().text(value).unwrap_or_default()),
            ClassId::CLOSURE => View::Closure(self.closure_source(value).unwrap_or_default()),
            _ if value.is_object() => View::Object(self.object(value)),
            _ => View::Void,
        }
    }

    fn closure_source(self, value: Value) -> Option<&'a str> {
        self.machine.code[self.heap().closure_function(value)?].origin.closure_source(self.program())
    }

    fn object(self, object: Value) -> ObjectView<'a> {
        let (class, heap) = (&self.machine.code[object.class()], self.heap());
        let fields = class.fields.iter();
        ObjectView {
            identity: heap.identity(object),
            module: class.module,
            fields: fields
                .map(|(&name, it)| FieldView { name, is_const: it.is_const, value: heap.field(object, it.slot) })
                .collect(),
            contents: match class.storage {
                Storage::List => Contents::List(heap.list(object)),
                Storage::Set => Contents::Set(heap.table(object)),
                Storage::Dictionary => Contents::Dictionary(heap.table(object)),
                Storage::Plain | Storage::Exception => Contents::None,
            },
        }
    }

    /// A short text on one line: what the object would print if no class of the user's had its own `toString`.
    pub fn describe(self, value: Value) -> String {
        self.describe_in(value, Language::English)
    }

    /// The same, to go inside a sentence.
    pub fn describe_in(self, value: Value, language: Language) -> String {
        self.describe_within(value, MAX_LEVELS, language)
    }

    fn describe_within(self, value: Value, levels: usize, language: Language) -> String {
        let object = match self.view(value) {
            View::Void => return "void".into(),
            View::Null => return "null".into(),
            View::Boolean(truth) => return truth.to_string(),
            View::Number(number) => return ryu_js::Buffer::new().format(number).into(),
            View::String(text) => return format!("\"{}\"", clipped(text)),
            View::Closure(source) => return clipped(source),
            View::Object(object) => object,
        };
        let Some(levels) = levels.checked_sub(1) else { return self.program().kind_name_in(object.module, language) };
        let inner = |value| self.describe_within(value, levels, language);
        match object.contents {
            Contents::List(list) => listed("[", list.iter().map(|&element| inner(element)), list.len(), "]"),
            Contents::Set(set) => listed("#{", set.iter().map(|(element, _)| inner(element)), set.len(), "}"),
            Contents::Dictionary(table) => {
                let entries = table.iter().map(|(key, value)| format!("{} -> {}", inner(key), inner(value)));
                listed(language.pick("a Dictionary [", "un diccionario ["), entries, table.len(), "]")
            }
            Contents::None => {
                self.notation(value, inner).unwrap_or_else(|| self.program().kind_name_in(object.module, language))
            }
        }
    }

    fn notation(self, object: Value, describe: impl Fn(Value) -> String) -> Option<String> {
        let module = Some(self.module_of(object)).filter(|&module| self.program().is_library(module))?;
        let name = self.program()[module].name()?;
        let (_, fields, separator) = NOTATIONS.iter().find(|(class, ..)| name == *class)?;
        let parts = fields.iter().map(|name| self.field(object, Symbol::new(name)).map(&describe));
        Some(parts.collect::<Option<Vec<_>>>()?.join(separator))
    }
}

fn listed(open: &str, elements: impl Iterator<Item = String>, length: usize, close: &str) -> String {
    let mut text = elements.take(MAX_ELEMENTS).collect::<Vec<_>>().join(", ");
    if length > MAX_ELEMENTS {
        _ = write!(text, ", … +{}", length - MAX_ELEMENTS);
    }
    format!("{open}{text}{close}")
}

pub(super) fn clipped(text: &str) -> String {
    shortened(text, MAX_CHARACTERS).replace(char::is_control, " ")
}
