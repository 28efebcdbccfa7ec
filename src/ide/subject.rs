//! Tells what the cursor is on, and what kind of thing a name stands for.

use super::Document;
use super::analysis::Message;
use crate::diagnostic::Words;
use crate::program::{Definition, Entity, LocalKind};
use crate::prompt::doc_comment;
use crate::source::Span;
use crate::syntax::tree::{Expr, ExprKind, Item, Member, ModuleKind, Name, Variable};

/// What a name in the text is about.
#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Definition(Name, Definition),
    Message(Message<'a>),
    /// A `self` or a `super(...)`.
    Receiver(&'a Expr),
    /// The name of a `program`, which no code refers to.
    Program(Name),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Category {
    /// A folder, a file or a `package`.
    Package,
    Class,
    Mixin,
    Object,
    Describe,
    Test,
    Program,
    Method,
    Field {
        is_const: bool,
    },
    /// A global or a local.
    Variable {
        is_const: bool,
    },
    Parameter,
    Keyword,
}

impl Subject<'_> {
    pub fn span(self) -> Span {
        match self {
            Self::Definition(name, _) | Self::Program(name) => name.span,
            Self::Message(message) => message.send.message.span,
            Self::Receiver(Expr { kind: ExprKind::Super(_), span }) => {
                Span::new(span.start, span.start + "super".len() as u32)
            }
            Self::Receiver(expr) => expr.span,
        }
    }
}

impl Category {
    pub fn of_module(kind: ModuleKind) -> Self {
        match kind {
            ModuleKind::Class => Self::Class,
            ModuleKind::Mixin => Self::Mixin,
            ModuleKind::Singleton => Self::Object,
            ModuleKind::Describe => Self::Describe,
        }
    }
}

impl<'a> Document<'a> {
    /// The name that an offset is in, or just after.
    pub(super) fn subject_at(self, offset: u32) -> Option<Subject<'a>> {
        let is_here = |subject: &Subject| subject.span().contains(Span::at(offset));
        let names =
            self.program.occurrences(self.file).into_iter().map(|it| Subject::Definition(it.name, it.definition));
        let programs = self.tree().all_items().filter_map(|item| match item {
            Item::Program(program) => Some(Subject::Program(program.name)),
            _ => None,
        });
        names.chain(programs).find(is_here).or_else(|| {
            self.tree().find_around(Span::at(offset), |expr| {
                let subject = match &expr.kind {
                    ExprKind::Send(send) => Subject::Message(Message { file: self.file, expr, send }),
                    ExprKind::SelfObject | ExprKind::Super(_) => Subject::Receiver(expr),
                    _ => return None,
                };
                Some(subject).filter(is_here)
            })
        })
    }

    pub(super) fn category_of(self, definition: Definition) -> Category {
        let program = self.program;
        match definition {
            Definition::Local(local) => match program.local(local).map(|local| local.kind) {
                Some(LocalKind::Const) => Category::Variable { is_const: true },
                Some(LocalKind::Var) => Category::Variable { is_const: false },
                Some(LocalKind::Parameter | LocalKind::Caught) | None => Category::Parameter,
            },
            Definition::Field(field) => {
                Category::Field { is_const: program.field(field).is_some_and(|it| it.is_const) }
            }
            Definition::Method(_) => Category::Method,
            Definition::Entity(Entity::Package(_)) => Category::Package,
            Definition::Entity(Entity::Module(module)) => Category::of_module(program[module].tree.kind),
            Definition::Entity(Entity::Global(global)) => {
                Category::Variable { is_const: program[global].tree.is_const }
            }
        }
    }

    /// A definition's heading, much as it is written: `var property energia`, `class Pato inherits Ave`.
    pub(super) fn heading_of(self, name: &str, definition: Definition) -> String {
        let program = self.program;
        let variable = |it: &Variable| {
            let property = if it.is_property { " property" } else { "" };
            format!("{}{property} {name}", if it.is_const { "const" } else { "var" })
        };
        match (definition, self.category_of(definition)) {
            (Definition::Field(field), _) => program.field(field).map(variable).unwrap_or_default(),
            (Definition::Entity(Entity::Package(package)), _) => format!("package {}", program[package].qualified_name),
            (Definition::Entity(Entity::Module(module)), category) => {
                let supertypes: Vec<String> =
                    program[module].tree.supertypes.iter().map(|it| it.name.to_string()).collect();
                let keyword = match category {
                    Category::Class => "class",
                    Category::Mixin => "mixin",
                    _ => "object",
                };
                let inherits = if supertypes.is_empty() { "" } else { " inherits " };
                format!("{keyword} {name}{inherits}{}", supertypes.join(" and "))
            }
            (_, Category::Variable { is_const }) => format!("{} {name}", if is_const { "const" } else { "var" }),
            _ => name.to_owned(),
        }
    }

    /// The doc comment of a module, a global or a field.
    pub(super) fn comment_of(self, definition: Definition) -> Option<Words> {
        let program = self.program;
        let (file, declaration) = match definition {
            Definition::Entity(Entity::Module(it)) => return doc_comment(program, it, program[it].tree.span, None),
            Definition::Entity(Entity::Global(it)) => (program[it].scope.file, program[it].tree.span),
            Definition::Field(it) if let Member::Field(field) = &program[it] => {
                (program[it.module].scope.file, field.span)
            }
            _ => return None,
        };
        program[file].tree.doc_comment(declaration).as_deref().map(Words::verbatim)
    }
}
