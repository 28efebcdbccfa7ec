//! Finds the names that a teacher's tests use and don't get from their imports, and imports them from where they are.

use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::FxHashSet;

use crate::diagnostic::{Words, words};
use crate::program::{Entity, FileId, ModuleId, Program, Role, Unit};
use crate::source::{Place, Span, Symbol};
use crate::syntax::tree::{self, ExprKind, Import, Item, Name, QualifiedName, Statement};
use crate::syntax::{self, Mode, Node};

/// One mention of a name that means nothing where it is written.
pub struct Use {
    pub name: Symbol,
    pub place: Place,
    /// What a report calls the test that it is in: the test's name, or a script's statement.
    pub owner: Span,
    /// The path of a submission's file for each time that it defines the name.
    pub definers: Vec<String>,
}

pub fn unresolved(program: &Program, file: FileId, submission: &[FileId]) -> Vec<Use> {
    let mut mentions = Mentions::default();
    program[file].tree.items.iter().for_each(|item| mentions.visit_item(item));
    let scope = program.scope_of_item(file, 0);
    let is_unknown = |name: Symbol| {
        !mentions.declared.contains(&name) && matches!(program.lookup(scope, name), None | Some(Entity::Package(_)))
    };
    // An object of the tests may inherit its fields from a student's class.
    let is_field = |name: Symbol| {
        let mut modules = program.modules().filter(|&module| program[module].scope.file == file);
        let has_it = |&ancestor: &ModuleId| program[ancestor].tree.fields().any(|field| field.name.symbol == name);
        modules.any(|module| program[module].linearization.iter().any(has_it))
    };
    let unknown = mentions.used.iter().filter(|(name, _)| is_unknown(name.symbol) && !is_field(name.symbol));
    let described = |&(name, owner): &(Name, Span)| Use {
        name: name.symbol,
        place: program.place(file, name.span),
        owner,
        definers: definers(program, submission, name.symbol),
    };
    unknown.map(described).collect()
}

fn definers(program: &Program, submission: &[FileId], name: Symbol) -> Vec<String> {
    let defines = |item: &&Item| match item {
        Item::Module(module) => module.name.is_some_and(|it| it.symbol == name),
        Item::Variable(variable) => variable.name.symbol == name,
        _ => false,
    };
    let trees = submission.iter().map(|&file| &program[file].tree);
    trees.flat_map(|tree| tree.items.iter().filter(defines).map(|_| tree.source.path.clone())).collect()
}

/// Why these names couldn't be given to the tests.
pub fn complaint(missing: &[Use]) -> Option<Words> {
    let first = missing.first()?;
    if first.definers.len() > 1 {
        let (name, files) = (first.name, first.definers.join(", "));
        return Some(words!("{name} is defined more than once: {files}", "{name} se define más de una vez: {files}"));
    }
    let names: IndexSet<&str> = missing.iter().filter(|it| it.definers.is_empty()).map(|it| it.name.as_str()).collect();
    let names = Vec::from_iter(names).join(", ");
    Some(words!("not defined: {names}", "falta definir: {names}"))
}

/// A teacher's file that also imports each of these names from its file.
///
/// Its first import is the library's `assert`, so that no object of a student's can stand in for it.
pub fn with_imports(unit: &Unit, names: &[(Symbol, String)]) -> Unit {
    let mode = if unit.role == Role::Script { Mode::Script } else { Mode::Definitions };
    let mut tree = syntax::parse(Arc::clone(&unit.tree.source), mode);
    // A file that couldn't be read has a problem that its text doesn't show.
    tree.problems.clone_from(&unit.tree.problems);
    let imports = names.iter().map(|(name, path)| {
        let stem = path.rsplit_once('.').map_or(path.as_str(), |(stem, _)| stem);
        import(stem.split('/').chain([name.as_str()]))
    });
    tree.items.splice(0..0, [import(["wollok", "lib", "assert"].into_iter())].into_iter().chain(imports));
    Unit { tree: Arc::new(tree), role: unit.role }
}

fn import<'a>(parts: impl Iterator<Item = &'a str>) -> Item {
    let span = Span::at(0);
    let parts = parts.map(|part| Name { symbol: Symbol::new(part), span }).collect();
    Item::Import(Import { name: QualifiedName { parts, span }, wildcard: false, span })
}

/// The plain names that a file uses, each with its owner, and all those that it declares anywhere.
#[derive(Default)]
struct Mentions {
    used: Vec<(Name, Span)>,
    declared: FxHashSet<Symbol>,
}

impl Mentions {
    fn visit_item(&mut self, item: &Item) {
        let nobody = Span::default();
        match item {
            Item::Package(package) => package.items.iter().for_each(|item| self.visit_item(item)),
            Item::Module(module) => {
                let first = self.used.len();
                self.visit(Node::Module(module), nobody);
                for (name, owner) in &mut self.used[first..] {
                    *owner =
                        module.tests().find(|test| test.span.contains(name.span)).map_or(nobody, |it| it.name.span);
                }
            }
            Item::Variable(variable) => {
                self.declared.insert(variable.name.symbol);
                variable.value.iter().for_each(|value| self.visit(Node::Expr(value), variable.span));
            }
            Item::Test(test) => self.visit(Node::Block(&test.body), test.name.span),
            Item::Statement(statement) => self.visit(Node::Statement(statement), statement.span()),
            Item::Import(_) | Item::Program(_) | Item::Malformed(_) => {}
        }
    }

    fn visit(&mut self, code: Node, owner: Span) {
        code.walk(|node| {
            match node {
                Node::Module(module) => self.note_module(module, owner),
                Node::Statement(Statement::Variable(variable)) => self.declare([variable.name]),
                Node::Expr(expr) => self.note_expression(expr, owner),
                Node::Statement(_) | Node::Block(_) => {}
            }
            true
        });
    }

    fn note_module(&mut self, module: &tree::Module, owner: Span) {
        self.declare(module.name.filter(|_| module.kind != tree::ModuleKind::Describe));
        self.declare(module.fields().map(|field| field.name));
        self.declare(module.methods().flat_map(|method| &method.parameters).map(|parameter| parameter.name));
        module.supertypes.iter().for_each(|supertype| self.mention(&supertype.name, owner));
    }

    fn note_expression(&mut self, expr: &tree::Expr, owner: Span) {
        match &expr.kind {
            ExprKind::Reference(symbol) => self.used.push((Name { symbol: *symbol, span: expr.span }, owner)),
            ExprKind::New(new) => self.mention(&new.class, owner),
            ExprKind::Closure(closure) => self.declare(closure.parameters.iter().map(|parameter| parameter.name)),
            ExprKind::Try(attempt) => {
                self.declare(attempt.catches.iter().map(|catch| catch.name));
                attempt.catches.iter().flat_map(|catch| &catch.class).for_each(|class| self.mention(class, owner));
            }
            _ => {}
        }
    }

    fn mention(&mut self, name: &QualifiedName, owner: Span) {
        if let [only] = name.parts[..] {
            self.used.push((only, owner));
        }
    }

    fn declare(&mut self, names: impl IntoIterator<Item = Name>) {
        self.declared.extend(names.into_iter().map(|name| name.symbol));
    }
}
