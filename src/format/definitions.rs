//! Lays out what a file defines: imports, modules and their members, tests and programs.

use super::INDENT;
use super::blocks::deeper;
use super::lists::{Element, Shape};
use super::piece::{Piece, Spacing};
use super::writer::Writer;
use crate::syntax::Kind;
use crate::syntax::tree::{Block, Item, Member, Method, MethodBody, Module, Name, Supertype, Variable};

impl<'a> Writer<'a> {
    pub fn file(&mut self) -> Piece<'a> {
        let items = &self.file.items;
        let (remarks, start) = self.gap().halves(Spacing::Glued);
        if items.is_empty() {
            return remarks + start;
        }
        remarks + start + self.lines(items, Self::item) + self.gap().with(Spacing::Break)
    }

    fn item(&mut self, item: &'a Item) -> Piece<'a> {
        match item {
            Item::Import(import) => self.token() + self.space() + self.glued_until(import.span.end),
            Item::Package(package) => {
                let heading = self.words_until(package.name.span.end) + self.space();
                heading + deeper(|| self.braces(&package.items, Self::item)).grouped()
            }
            Item::Module(module) => self.module(module),
            Item::Variable(variable) => self.variable(variable),
            Item::Test(test) => self.titled(test.name, &test.body),
            Item::Program(program) => self.titled(program.name, &program.body),
            Item::Statement(statement) => self.statement(statement),
            Item::Malformed(span) => self.verbatim(*span),
        }
    }

    pub fn module(&mut self, module: &'a Module) -> Piece<'a> {
        let mut heading = self.words_until(module.name.map_or(0, |name| name.span.end));
        for (index, supertype) in module.supertypes.iter().enumerate() {
            let (gap, supertype) = (self.gap(), self.supertype(supertype));
            heading += match index == 0 || supertype.is_broken {
                true => gap.with(Spacing::Space) + supertype,
                false => (gap.with(Spacing::SpaceOrBreak) + supertype).nested(2 * INDENT).grouped(),
            };
        }
        heading + self.space() + self.braces(&module.members, Self::member).grouped()
    }

    /// With the `inherits` or the `and` before it.
    fn supertype(&mut self, supertype: &'a Supertype) -> Piece<'a> {
        let name = self.token() + self.space() + self.glued_until(supertype.name.span.end);
        if self.next_kind() != Kind::OpenParen {
            return name;
        }
        name + self.list(Shape::Arguments, &supertype.arguments, Self::named_argument)
    }

    fn member(&mut self, member: &'a Member) -> Piece<'a> {
        match member {
            Member::Field(field) => self.variable(field),
            Member::Method(method) => self.method(method),
            Member::Test(test) => self.titled(test.name, &test.body),
            Member::Malformed => self.empty(),
        }
    }

    pub fn variable(&mut self, variable: &'a Variable) -> Piece<'a> {
        let name = self.words_until(variable.name.span.end);
        match &variable.value {
            Some(value) => name + self.assigned(value),
            None => name,
        }
    }

    fn method(&mut self, method: &'a Method) -> Piece<'a> {
        let mut heading = self.words_until(method.name.span.end);
        if self.next_kind() == Kind::OpenParen {
            heading += self.list(Shape::Arguments, &method.parameters, |writer, parameter| {
                let name = writer.token();
                Element::plain(if parameter.is_variadic { name + writer.token() } else { name })
            });
        }
        match &method.body {
            MethodBody::Abstract => heading,
            MethodBody::Native => heading + self.space() + self.token(),
            MethodBody::Expression(value) => heading + self.assigned(value),
            MethodBody::Block(body) => heading + self.space() + self.block(body).grouped(),
        }
    }

    /// A test or a program.
    fn titled(&mut self, name: Name, body: &'a Block) -> Piece<'a> {
        self.words_until(name.span.end) + self.space() + self.block(body).grouped()
    }
}
