//! Names that mean nothing, or not what their place calls for.

use super::Piece;
use crate::diagnostic::{Diagnostic, Hint, Level, ProblemCode, Safety, Words, words};
use crate::lint::advice::{self, Sought};
use crate::lint::context::{Context, Purpose};
use crate::lint::surroundings::Enclosure;
use crate::program::{Definition, Entity, FileId, ModuleId, PackageId};
use crate::source::Symbol;
use crate::syntax;
use crate::syntax::tree::{Expr, ExprKind, Import, Item, ModuleKind, Name, QualifiedName};

/// The names that don't link.
pub fn check<'a>(cx: &Context<'a>, piece: Piece<'a>) {
    match piece {
        Piece::Item(Item::Import(import)) => cx.report(missing_import_target(cx, import)),
        Piece::Module(module) => {
            cx.report(cx.program[module].tree.supertypes.iter().filter_map(|it| missing_class(cx, &it.name)));
        }
        Piece::Catch(catch) => cx.report(catch.class.iter().filter_map(|class| missing_class(cx, class))),
        Piece::Assignment(assignment) => cx.report(missing_reference(cx, assignment.target, Sought::Variable)),
        Piece::Expr(expr, _) => cx.report(match &expr.kind {
            ExprKind::Reference(symbol) => {
                missing_reference(cx, Name { symbol: *symbol, span: expr.span }, Sought::Value)
            }
            ExprKind::Qualified(name) => missing_qualified_value(cx, name),
            ExprKind::New(new) => missing_class(cx, &new.class),
            _ => None,
        }),
        _ => {}
    }
}

/// The names that link, to the wrong kind of thing.
pub fn check_uses<'a>(cx: &Context<'a>, piece: Piece<'a>) {
    match piece {
        Piece::Module(module) => {
            cx.report(cx.program[module].tree.supertypes.iter().filter_map(|it| not_a_class(cx, &it.name, false)));
        }
        Piece::Expr(expr, _) => cx.report(match &expr.kind {
            ExprKind::New(new) => not_a_class(cx, &new.class, true),
            ExprKind::SelfObject => should_not_use_self(cx, expr).or_else(|| self_outside_an_object(cx, expr)),
            _ => match cx.meaning_of(expr) {
                Some(Definition::Entity(Entity::Module(module))) => should_not_use_void_singleton(cx, expr, module)
                    .or_else(|| should_use_self_and_not_singleton_reference(cx, expr, module))
                    .or_else(|| class_used_as_object(cx, expr, module)),
                _ => None,
            },
        }),
        _ => {}
    }
}

fn missing_reference(cx: &Context, name: Name, sought: Sought) -> Option<Diagnostic> {
    let symbol = name.symbol;
    let problem = match cx.meaning(name) {
        Some(Definition::Entity(Entity::Package(_))) if sought == Sought::Value => {
            should_reference_to_objects(cx, name)
        }
        Some(Definition::Entity(Entity::Package(_))) | None => {
            let message = words!("nothing here is called `{symbol}`", "acá no hay nada que se llame `{symbol}`");
            cx.error(ProblemCode::MissingReference, name.span, message)
        }
        Some(_) => return None,
    };
    let may_be_inherited = cx.surroundings.modules().any(|module| cx.damage.may_have(module, symbol));
    if is_a_program(cx, symbol) || may_be_inherited && !is_diagnosing(cx) {
        return None;
    }
    advise(cx, problem, name, sought)
}

fn should_reference_to_objects(cx: &Context, name: Name) -> Diagnostic {
    let symbol = name.symbol;
    let message = words!(
        "here `{symbol}` is the name of a file or a package, not of an object",
        "acá `{symbol}` es el nombre de un archivo o de un paquete, no de un objeto"
    );
    cx.error(ProblemCode::ShouldReferenceToObjects, name.span, message)
}

/// Adds the mend, or drops the problem if it only repeats another. One missing import is reported once.
fn advise(cx: &Context, mut problem: Diagnostic, name: Name, sought: Sought) -> Option<Diagnostic> {
    cx.findings.last_unknown.set(Some(name.span.start));
    match cx.purpose {
        Purpose::Diagnosis(span) if !span.contains(name.span) => return None,
        Purpose::Validation | Purpose::Linking if cx.damage.may_hide(name.symbol) => return None,
        _ => {}
    }
    let import = (sought != Sought::Variable).then(|| advice::for_missing_import(cx, name.symbol)).flatten();
    let Some((package, import)) = import else { return Some(advice::for_name(cx, problem, name, sought)) };
    problem.hints.push(import);
    cx.findings.unimported.borrow_mut().insert(package).then_some(problem)
}

fn is_diagnosing(cx: &Context) -> bool {
    matches!(cx.purpose, Purpose::Diagnosis(_))
}

fn programs_of(cx: &Context, file: FileId) -> impl Iterator<Item = Symbol> {
    cx.program[file].tree.items.iter().filter_map(|item| match item {
        Item::Program(program) => Some(program.name.symbol),
        _ => None,
    })
}

fn has_program(cx: &Context, package: PackageId, name: Symbol) -> bool {
    cx.program[package].file.is_some_and(|file| programs_of(cx, file).any(|program| program == name))
}

fn is_a_program(cx: &Context, name: Symbol) -> bool {
    let names = || programs_of(cx, cx.file).collect();
    !is_diagnosing(cx)
        && cx.findings.programs.get_or_init(names).contains(&name)
        && cx.program.namesakes(name).is_empty()
}

fn missing_class(cx: &Context, class: &QualifiedName) -> Option<Diagnostic> {
    if cx.entity(class).is_some() {
        return None;
    }
    let [name] = class.parts[..] else { return missing_part(cx, &as_import(&class.parts, false)?) };
    let message = words!("no class here is called `{class}`", "acá no hay ninguna clase que se llame `{class}`");
    advise(cx, cx.error(ProblemCode::MissingReference, name.span, message), name, Sought::Class)
}

/// `ave.energia` is a qualified name only if `ave` is a package that has it. Otherwise it is a message.
fn missing_qualified_value(cx: &Context, name: &QualifiedName) -> Option<Diagnostic> {
    let object_before = |length: usize| {
        let meaning = match length {
            1 => cx.meaning(name.parts[0])?,
            _ => Definition::Entity(
                cx.program.lookup_qualified(cx.scope, &as_import(&name.parts[..length], false)?.name)?,
            ),
        };
        (!matches!(meaning, Definition::Entity(Entity::Package(_)))).then_some((meaning, name.parts[length]))
    };
    match cx.entity(name) {
        Some(Entity::Package(_)) => {
            let whole = Name { symbol: Symbol::new(&name.to_string()), span: name.span };
            return Some(should_reference_to_objects(cx, whole));
        }
        Some(_) => return None,
        None => {}
    }
    if let Some((receiver, message)) = (1..name.parts.len().min(MAX_PATH)).find_map(object_before) {
        cx.findings.last_unknown.set(Some(name.span.start));
        return Some(missing_parentheses(cx, receiver, message));
    }
    let first = *name.parts.first()?;
    match cx.meaning(first) {
        Some(Definition::Entity(Entity::Package(package))) if !may_stand_for_an_object(cx, package, first.symbol) => {
            missing_part(cx, &as_import(&name.parts, false)?)
        }
        _ => missing_reference(cx, first, Sought::Value),
    }
}

/// The standard validations take `pepita.energia` for the name of that field, which fails only when it runs.
fn missing_parentheses(cx: &Context, receiver: Definition, message: Name) -> Diagnostic {
    let error = syntax::missing_parentheses(cx.program.source(cx.file), &message);
    let parentheses = error.hints[0].fix.as_ref().map_or_else(Vec::new, |fix| fix.edits.clone());
    let (name, arity) = (message.symbol, usize::from(parentheses.iter().any(|edit| edit.text != "()")));
    let Definition::Entity(Entity::Module(module)) = receiver else { return error.marked(Safety::safe_if(arity == 0)) };
    let field = cx.program[module].fields_named(name).next();
    let is_understood = cx.program.find_answerer(&cx.program[module].linearization, name, arity).is_some();
    let mut problem = error.marked(Safety::safe_if(arity == 0).unless(!is_understood));
    if field.is_some() || is_understood && arity == 0 && cx.program.is_library(module) {
        (problem.code, problem.level) = (ProblemCode::MissingParentheses, Level::Warning);
    }
    // Neither edit is of any use without the other.
    let to_property = field.filter(|_| !is_understood && arity == 0).and_then(|it| advice::to_property(cx, module, it));
    problem.hints.extend(
        to_property
            .map(|it| Hint::editing(it.text, [it.fix.map_or_else(Vec::new, |fix| fix.edits), parentheses].concat())),
    );
    problem
}

/// Whether a package is a file, and something that isn't imported has its name too.
fn may_stand_for_an_object(cx: &Context, package: PackageId, name: Symbol) -> bool {
    let is_a_file = cx.program[package].file.is_some_and(|file| cx.program[file].package == package);
    is_a_file && !cx.program.namesakes(name).is_empty()
}

/// How many parts of a qualified name are tried when looking for the one that fails.
const MAX_PATH: usize = 32;

fn as_import(parts: &[Name], wildcard: bool) -> Option<Import> {
    let span = parts.first()?.span.to(parts.last()?.span);
    Some(Import { name: QualifiedName { parts: parts.to_vec(), span }, wildcard, span })
}

fn missing_import_target(cx: &Context, import: &Import) -> Option<Diagnostic> {
    cx.entity(&import.name).is_none().then(|| missing_part(cx, import)).flatten()
}

/// Reports the first part of a path that names nothing.
fn missing_part(cx: &Context, import: &Import) -> Option<Diagnostic> {
    let parts = &import.name.parts;
    let package_of = |length: usize| match cx.program.resolve_import(cx.scope, &as_import(&parts[..length], true)?)? {
        Entity::Package(package) => Some((length, package)),
        _ => None,
    };
    let known: Option<(usize, PackageId)> = (1..parts.len().min(MAX_PATH)).rev().find_map(package_of);
    let part = *parts.get(known.map_or(0, |(length, _)| length))?;
    let name = part.symbol;
    let message = match known {
        Some((_, package)) if has_program(cx, package, name) => return None,
        Some((_, package)) if cx.damage.is_unread(Entity::Package(package)) && !is_diagnosing(cx) => return None,
        Some((length, _)) => {
            let before = cx.text(parts[0].span.to(parts[length - 1].span));
            words!("`{before}` has nothing called `{name}`", "en `{before}` no hay nada que se llame `{name}`")
        }
        None => words!(
            "no file or folder here is called `{name}`",
            "acá no hay ningún archivo ni carpeta que se llame `{name}`"
        ),
    };
    let mut problem = cx.error(ProblemCode::MissingReference, part.span, message);
    problem.hints.extend(advice::for_failed_import(cx, import, part, known.map(|(_, package)| package)));
    Some(problem)
}

fn not_a_class(cx: &Context, class: &QualifiedName, is_instantiated: bool) -> Option<Diagnostic> {
    let entity = cx.entity(class)?;
    let kind = match entity {
        Entity::Module(module) => Some(cx.kind_of(module)),
        Entity::Global(_) | Entity::Package(_) => None,
    };
    let problem = || {
        cx.warning(ProblemCode::NotAClass, class.span, words!("`{class}` is not a class", "`{class}` no es una clase"))
    };
    match kind {
        Some(ModuleKind::Class) => None,
        Some(ModuleKind::Mixin) => is_instantiated.then(|| {
            problem().with_hint(words!(
                "A mixin has no instances of its own. Write `object inherits {class} {{ }}`.",
                "Un mixin no se instancia. Escribí `object inherits {class} {{ }}`."
            ))
        }),
        Some(_) => Some(problem().with_hint(words!(
            "`{class}` is one object: use it by its name. To have many like it, define it with `class`.",
            "`{class}` es un único objeto: usalo por su nombre. Para tener muchos así, definilo con `class`."
        ))),
        None => advise(cx, problem(), *class.parts.last()?, Sought::Class),
    }
}

fn class_used_as_object(cx: &Context, expr: &Expr, module: ModuleId) -> Option<Diagnostic> {
    let name = cx.text(expr.span);
    if matches!(cx.kind_of(module), ModuleKind::Singleton | ModuleKind::Describe) {
        return None;
    }
    let message = cx.program.not_an_object(module, name);
    let mut problem = cx.warning(ProblemCode::ClassUsedAsObject, expr.span, message);
    let lowered = Symbol::new(&super::naming::with_lowercase_initial(name));
    if cx.program.meaning_at(cx.file, expr.span.start, lowered).is_some() {
        problem
            .hints
            .push(cx.respelling(Name { symbol: Symbol::new(name), span: expr.span }, &lowered).marked(Safety::Unsafe));
    } else if cx.kind_of(module) == ModuleKind::Class {
        let advice = words!(
            "A class describes objects. Make one with `new`, and use that:",
            "Una clase describe objetos. Creá uno con `new`, y usá ese:"
        );
        let arguments = super::instantiation::blank_arguments(cx, module);
        let is_incomplete = !arguments.is_empty() || !cx.program.unimplemented(module).is_empty();
        problem = problem
            .with_mend(advice, expr.span, format!("new {name}({arguments})"))
            .marked(Safety::Unsafe.unless(is_incomplete));
    }
    Some(problem)
}

fn should_not_use_self(cx: &Context, expr: &Expr) -> Option<Diagnostic> {
    matches!(cx.surroundings.enclosures(), [Enclosure::Program]).then(|| {
        let message = words!("a program has no `self`", "en un programa no hay `self`");
        cx.error(ProblemCode::ShouldNotUseSelf, expr.span, message).with_hint(name_the_object())
    })
}

fn self_outside_an_object(cx: &Context, expr: &Expr) -> Option<Diagnostic> {
    cx.surroundings.module().is_none().then(|| {
        let message = words!("there is no `self` outside an object", "fuera de un objeto no hay `self`");
        cx.warning(ProblemCode::SelfOutsideAnObject, expr.span, message).with_hint(name_the_object())
    })
}

fn name_the_object() -> Words {
    words!(
        "`self` is the object that is running a method. Here, name the object that you mean.",
        "`self` es el objeto que está ejecutando un método. Acá, nombrá al objeto que querés usar."
    )
}

fn should_not_use_void_singleton(cx: &Context, expr: &Expr, module: ModuleId) -> Option<Diagnostic> {
    (Some(module) == cx.library_module("void")).then(|| {
        let message = words!("`void` can't be used as a value", "`void` no se puede usar como valor");
        let advice = words!(
            "`void` is what a method that answers nothing gives. For \"no object\", write `null`:",
            "`void` es lo que da un método que no devuelve nada. Para decir \"ningún objeto\", escribí `null`:"
        );
        cx.error(ProblemCode::ShouldNotUseVoidSingleton, expr.span, message).with_mend(advice, expr.span, "null")
    })
}

fn should_use_self_and_not_singleton_reference(cx: &Context, expr: &Expr, module: ModuleId) -> Option<Diagnostic> {
    (cx.surroundings.module() == Some(module) && cx.program[module].is_named_object()).then(|| {
        let name = cx.name_of(module);
        let message = words!("`{name}` is calling itself by name", "`{name}` se está nombrando a sí mismo");
        let advice = words!("An object refers to itself as `self`:", "Un objeto se refiere a sí mismo con `self`:");
        cx.warning(ProblemCode::ShouldUseSelfAndNotSingletonReference, expr.span, message)
            .with_mend(advice, expr.span, "self")
            .marked(Safety::safe_if(cx.program[module].heirs.is_empty()))
    })
}
