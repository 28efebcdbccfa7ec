//! Offers to import or to write what some code uses and nothing defines: a method, an object or a class.

use rustc_hash::FxHashSet;

use super::analysis::Message;
use super::{Document, touch};
use crate::diagnostic::{Edit, Hint, Language, words};
use crate::program::{Entity, FileId, ModuleId, Reference, Role, Usage};
use crate::source::{Span, Symbol};
use crate::syntax::tree::{Expr, ExprKind, Item, MethodBody, ModuleKind, SendForm, Statement};
use crate::syntax::{Kind, Node};

/// How many places are offered for one missing thing.
const MOST_PLACES: usize = 6;

/// How many missing things are looked at, since a span may be a whole file.
const MOST_NAMES: usize = 8;

impl<'a> Document<'a> {
    /// The hints for the names and the messages that touch a span, each with the place of its name.
    pub(super) fn what_is_missing(self, span: Span, language: Language) -> Vec<(Span, Hint)> {
        let mut found = Vec::new();
        let around = Span::new(span.start.saturating_sub(1), span.end.saturating_add(1));
        let resolutions: Vec<_> = self.program.resolutions_in(self.file, around).collect();
        let references = resolutions.iter().flat_map(|it| it.references()).filter(|it| touch(it.name.span, span));
        for reference in references.filter(|it| self.is_missing(it)).take(MOST_NAMES) {
            let name = reference.name;
            let imports = self.definers_of(name.symbol).take(MOST_PLACES).map(|package| {
                let (name, path) = (name.symbol, self.program.way_to(self.file, package));
                let title = words!("Import `{name}` from `{path}`", "Importar `{name}` de `{path}`");
                Hint::editing(title, vec![self.import_of(package)])
            });
            found.extend(imports.chain(self.new_modules(reference)).map(|hint| (name.span, hint)));
        }
        let messages = self.messages(|_| true).into_iter().filter(|it| touch(it.send.message.span, span));
        let hints =
            messages.map(|it| (it.send.message.span, self.new_methods(it, language))).filter(|it| !it.1.is_empty());
        found.extend(hints.take(MOST_NAMES).flat_map(|(name, hints)| hints.into_iter().map(move |hint| (name, hint))));
        found
    }

    /// Whether it is a plain name, for an object or a class, that means nothing.
    fn is_missing(self, reference: &Reference) -> bool {
        let follows_dot = self.kind_before(reference.name.span) == Kind::Dot;
        reference.is_unknown() && matches!(reference.usage, Usage::Read | Usage::Class) && !follows_dot
    }

    /// A test or a program gets what it lacks in a file that it imports, or in the `.wlk` that has its name.
    fn new_modules(self, reference: &Reference) -> Vec<Hint> {
        let (program, name, path) = (self.program, reference.name.symbol, &self.source().path);
        let is_class = reference.usage == Usage::Class;
        let is_mixin = is_class && self.goes_before_another_supertype(reference.name.span);
        let code = match (is_mixin, is_class) {
            (true, _) => format!("mixin {name} {{\n}}\n"),
            (_, true) => self.class_for(reference),
            _ => format!("object {name} {{\n}}\n"),
        };
        let imports = self.tree().items.iter().filter_map(|item| match item {
            Item::Import(import) if import.wildcard => {
                program.resolution_at(self.file, import.span.start).entity(&import.name)
            }
            _ => None,
        });
        let imported: Vec<Entity> = imports.collect();
        let stem = |path: &'a str| path.rsplit('/').next().and_then(|name| name.split('.').next());
        let mut homes: Vec<(FileId, Option<Edit>)> = Vec::new();
        for package in self.importable_packages() {
            let Some(file) = program.as_file(package).filter(|&it| self.is_users(it)) else {
                continue;
            };
            let is_imported = imported.contains(&Entity::Package(package));
            let is_partner =
                stem(path) == stem(&program.source(file).path) || (imported.is_empty() && !path.ends_with(".wlk"));
            if (is_imported || is_partner) && program.member_of(package, name).is_none() {
                homes.push((file, (!is_imported).then(|| self.import_of(package))));
            }
        }
        homes.truncate(MOST_PLACES);
        homes.insert(if path.ends_with(".wlk") { 0 } else { homes.len() }, (self.file, None));
        let hints = homes.into_iter().map(|(file, import)| {
            let home = &program.source(file).path;
            let title = match is_class {
                _ if is_mixin => words!("Create the mixin `{name}` in {home}", "Crear el mixin `{name}` en {home}"),
                true => words!("Create the class `{name}` in {home}", "Crear la clase `{name}` en {home}"),
                false => words!("Create the object `{name}` in {home}", "Crear el objeto `{name}` en {home}"),
            };
            let definition = self.beside(file).new_item(&code, reference.name.span);
            Hint::editing(title, import.into_iter().chain([definition]).collect())
        });
        hints.collect()
    }

    /// Only the last of what a module inherits can be a class.
    fn goes_before_another_supertype(self, name: Span) -> bool {
        let modules = self.program.modules().filter(|&it| self.program[it].scope.file == self.file);
        modules.flat_map(|it| self.program[it].tree.supertypes.iter().rev().skip(1)).any(|it| it.name.span == name)
    }

    /// A class with the fields that it is given, which is an exception if it is thrown or caught.
    fn class_for(self, reference: &Reference) -> String {
        let (name, span) = (reference.name.symbol, reference.name.span);
        let instantiation = self.tree().find_around(span, |expr| match &expr.kind {
            ExprKind::New(new) if new.class.span == span => Some((expr.span, &new.arguments)),
            _ => None,
        });
        let is_exception = self.kind_before(span) == Kind::Colon
            || instantiation.is_some_and(|(whole, _)| self.kind_before(whole) == Kind::Throw);
        let given = instantiation.into_iter().flat_map(|(_, arguments)| arguments).map(|it| it.name.symbol);
        let own = given.filter(|field| !is_exception || !matches!(field.as_str(), "message" | "cause"));
        let fields: String = own.map(|field| format!("  var property {field}\n")).collect();
        format!("class {name}{} {{\n{fields}}}\n", if is_exception { " inherits DomainException" } else { "" })
    }

    /// Puts a definition at the end of the file or, in a script, above the item that uses it.
    fn new_item(self, code: &str, used_at: Span) -> Edit {
        let text = &self.source().text;
        let user = self.tree().items.iter().find(|item| item.span().contains(used_at));
        if let Some(user) = user.filter(|_| self.program[self.file].role == Role::Script) {
            return Edit::new(
                self.place(Span::at(self.source().line_around(user.span().start).start)),
                format!("{code}\n"),
            );
        }
        let breaks = text.len() - text.trim_end_matches('\n').len();
        let gap = if text.trim().is_empty() { "" } else { &"\n\n"[breaks.min(2)..] };
        Edit::new(self.place(Span::at(text.len() as u32)), format!("{gap}{code}"))
    }

    /// One hint for each of the user's objects that may get a message and doesn't understand it.
    fn new_methods(self, message: Message<'a>, language: Language) -> Vec<Hint> {
        let (program, send) = (self.program, message.send);
        let (name, arity) = (send.message.symbol, send.arguments.len());
        let understands = |module: ModuleId| {
            let ancestors = program[module].linearization.iter();
            ancestors.flat_map(|&it| program.own_answerers_named(it, name)).any(|it| it.accepts(arity))
        };
        let mut receivers =
            self.receivers_but_heirs(message).filter(|_| send.form == SendForm::Dotted).unwrap_or_default();
        receivers.retain(|&module| self.is_users(program[module].scope.file) && !understands(module));
        let hints = receivers.into_iter().take(MOST_PLACES).map(|module| {
            let signature = format!("{name}({})", self.parameters_for(&send.arguments, module, language).join(", "));
            let owner = match program[module].tree.kind {
                ModuleKind::Describe => "describe",
                _ => self.name_of(module),
            };
            let title =
                words!("Create the method `{signature}` in `{owner}`", "Crear el método `{signature}` en `{owner}`");
            let todo = words!("TODO: write it", "TODO: escribirlo");
            let answer = if self.is_used_as_value(message.expr) { "\n  return null" } else { "" };
            let code = format!("method {signature} {{\n  // {}{answer}\n}}", todo.get(language));
            Hint::editing(title, vec![self.beside(program[module].scope.file).new_member(module, &code)])
        });
        hints.collect()
    }

    /// Names for some arguments, which are neither each other's nor those of a module's fields.
    fn parameters_for(self, arguments: &[Expr], module: ModuleId, language: Language) -> Vec<String> {
        let mut taken: FxHashSet<String> =
            self.program.fields(module).iter().map(|it| it.tree.name.symbol.to_string()).collect();
        let is_global = |name: Symbol| !self.program.namesakes(name).is_empty();
        let names = arguments.iter().map(|argument| {
            let plain = |english: &str, spanish: &str| language.pick(english, spanish).to_owned();
            let name = match &argument.kind {
                ExprKind::Reference(name) if !is_global(*name) => name.to_string(),
                ExprKind::Send(send) if send.form == SendForm::Dotted && send.arguments.is_empty() => {
                    send.message.symbol.to_string()
                }
                ExprKind::Number(_) => plain("amount", "cantidad"),
                ExprKind::String(_) => plain("text", "texto"),
                ExprKind::List(_) | ExprKind::Set(_) => plain("elements", "elementos"),
                ExprKind::Closure(_) => plain("block", "bloque"),
                _ => plain("something", "algo"),
            };
            let numbered = (1..).map(|number| if number == 1 { name.clone() } else { format!("{name}{number}") });
            { numbered }.find(|name| taken.insert(name.clone())).unwrap_or_default()
        });
        names.collect()
    }

    /// Whether a message is sent for its answer: it is not a statement, or it ends a closure that is asked for one.
    fn is_used_as_value(self, expr: &Expr) -> bool {
        let is_it = |statement: &Statement| matches!(statement, Statement::Expression(it) if std::ptr::eq(it, expr));
        let (mut is_statement, mut is_answer) = (false, false);
        self.tree().each_node(|node| match node {
            Node::Statement(statement) => is_statement |= is_it(statement),
            Node::Expr(Expr { kind: ExprKind::Send(send), .. })
                if QUESTIONS.contains(&send.message.symbol.as_str()) =>
            {
                is_answer |= send.arguments.iter().any(|argument| match &argument.kind {
                    ExprKind::Closure(closure) => closure.body.statements.last().is_some_and(is_it),
                    _ => false,
                });
            }
            Node::Module(module) => {
                is_answer |= module.methods().any(|method| match &method.body {
                    MethodBody::Expression(Expr { kind: ExprKind::If(branch), .. }) => {
                        [Some(&branch.then), branch.otherwise.as_ref()]
                            .into_iter()
                            .flatten()
                            .any(|it| it.statements.iter().any(is_it))
                    }
                    _ => false,
                });
            }
            _ => {}
        });
        !is_statement || is_answer
    }

    /// Puts a method last in a module, indented one step from its heading.
    fn new_member(self, module: ModuleId, code: &str) -> Edit {
        let (source, tree) = (self.source(), &self.program[module].tree);
        let outer = source.margin(tree.span.start);
        let members = tree.fields().map(|it| it.span).chain(tree.methods().map(|it| it.span));
        let own_line = members.last().filter(|it| source.line(it.start) > source.line(tree.span.start));
        let inner = own_line.map_or_else(|| format!("{outer}  "), |member| source.margin(member.start).to_owned());
        let brace = if source.slice(tree.span).ends_with('}') { tree.span.end - 1 } else { tree.span.end };
        let end = source.text[..brace as usize].trim_end().len() as u32;
        let gap = if tree.members.is_empty() { "\n" } else { "\n\n" };
        let lines: Vec<String> = code.lines().map(|line| format!("{inner}{line}")).collect();
        Edit::new(self.place(Span::new(end, brace)), format!("{gap}{}\n{outer}", lines.join("\n")))
    }
}

/// The commonest messages of a collection that use what their block answers.
const QUESTIONS: [&str; 11] = ["all", "any", "count", "filter", "find", "flatMap", "fold", "map", "max", "min", "sum"];
