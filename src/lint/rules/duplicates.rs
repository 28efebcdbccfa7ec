//! Two things with one name, where only one can be.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::Piece;
use crate::diagnostic::{Diagnostic, ProblemCode, Words, words};
use crate::lint::advice::unhiding;
use crate::lint::context::Context;
use crate::lint::surroundings::Enclosure;
use crate::lint::walk::variables_of;
use crate::program::ModuleId;
use crate::source::{Span, Symbol};
use crate::syntax::tree::{Block, Item, Method, ModuleKind, Name, Parameter, Variable};

pub fn check<'a>(cx: &Context<'a>, piece: Piece<'a>) {
    match piece {
        Piece::Items(items) if !cx.is_script() && !cx.damage.has_syntax_errors(cx.file) => {
            should_not_duplicate_global_definitions(cx, items);
            should_not_duplicate_package_name(cx, items);
        }
        Piece::Module(module) => {
            should_not_duplicate_fields(cx, module);
            cx.report(should_not_duplicate_variables_in_linearization(cx, module));
        }
        Piece::Method(method) => cx.report(method_should_have_different_signature(cx, method)),
        Piece::Parameters(parameters) => check_parameters(cx, parameters),
        Piece::Catch(catch) => cx.report(parameter_should_not_duplicate_existing_variable(cx, catch.name)),
        Piece::Body(body) => check_locals(cx, body),
        Piece::Variable(variable) => cx.report(should_not_duplicate_local_variables(cx, variable)),
        _ => {}
    }
}

/// Something that shares its key with another.
pub struct Twin<K> {
    pub key: K,
    pub span: Span,
    pub other: Span,
}

/// Each of the things whose key is repeated, with the place of another that has it.
pub fn twins<K: Hash + Eq + Copy>(things: impl Iterator<Item = (K, Span)>) -> Vec<Twin<K>> {
    let mut firsts: FxHashMap<K, (Span, bool)> = FxHashMap::default();
    let mut twins = Vec::new();
    for (key, span) in things {
        let (first, is_listed) = firsts.entry(key).or_insert((span, false));
        if *first != span {
            if !std::mem::replace(is_listed, true) {
                twins.push(Twin { key, span: *first, other: span });
            }
            twins.push(Twin { key, span, other: *first });
        }
    }
    twins
}

pub fn twin_names(names: impl Iterator<Item = Name>) -> Vec<Twin<Symbol>> {
    twins(names.map(|name| (name.symbol, name.span)))
}

impl<K> Twin<K> {
    /// Points a problem at the other twin as well.
    pub fn shown_in(&self, cx: &Context, problem: Diagnostic) -> Diagnostic {
        problem.with_related(cx.place(self.other), the_other())
    }
}

fn the_other() -> Words {
    words!("this is the other one", "este es el otro")
}

fn rename_one() -> Words {
    words!("Remove one of them, or give it another name.", "Borrá uno de los dos, o cambiale el nombre.")
}

/// The name that an item gives to a module, a global or a program.
pub fn defined_name(item: &Item) -> Option<Name> {
    match item {
        Item::Module(module) if module.kind != ModuleKind::Describe => module.name,
        Item::Variable(variable) => Some(variable.name),
        Item::Program(program) => Some(program.name),
        _ => None,
    }
}

fn should_not_duplicate_global_definitions(cx: &Context, items: &[Item]) {
    let describes = items.iter().filter_map(|item| match item {
        Item::Module(module) if module.kind == ModuleKind::Describe => module.name,
        _ => None,
    });
    let is_program = |span: Span| {
        let holder = items.get(items.partition_point(|item| item.span().end < span.end));
        matches!(holder, Some(Item::Program(_)))
    };
    let repeated = twin_names(items.iter().filter_map(defined_name)).into_iter().chain(twin_names(describes));
    cx.report(repeated.filter(|twin| !is_program(twin.span)).map(|twin| {
        let name = twin.key;
        let message = words!(
            "`{name}` is defined more than once in this file",
            "`{name}` está definido más de una vez en este archivo"
        );
        twin.shown_in(cx, cx.error(ProblemCode::ShouldNotDuplicateGlobalDefinitions, twin.span, message))
            .with_hint(rename_one())
    }));
}

fn should_not_duplicate_package_name(cx: &Context, items: &[Item]) {
    let names = items.iter().filter_map(|item| match item {
        Item::Package(package) => Some(package.name),
        _ => None,
    });
    cx.report(twin_names(names).into_iter().map(|twin| {
        let name = twin.key;
        let message = words!("more than one package is called `{name}`", "hay más de un paquete llamado `{name}`");
        twin.shown_in(cx, cx.error(ProblemCode::ShouldNotDuplicatePackageName, twin.span, message))
            .with_hint(words!("Join them, or give one another name.", "Juntalos, o cambiale el nombre a uno."))
    }));
}

fn should_not_duplicate_fields(cx: &Context, module: ModuleId) {
    let program = cx.program;
    for field in program[module].own_fields() {
        let name = field.name.symbol;
        let is_another = |other: &&std::sync::Arc<Variable>| !std::sync::Arc::ptr_eq(other, field);
        let namesake = |&owner: &ModuleId| Some((owner, program[owner].fields_named(name).find(is_another)?));
        let Some((owner, other)) = program[module].linearization.iter().find_map(namesake) else { continue };
        let owner_name = cx.name_of(owner);
        let (message, advice) = match owner == module {
            true => (words!("`{name}` is declared twice", "`{name}` está declarado dos veces"), rename_one()),
            false => (
                words!("`{name}` is already inherited from `{owner_name}`", "`{name}` ya se hereda de `{owner_name}`"),
                words!(
                    "Remove this one. To give it another first value, write `inherits {owner_name}({name} = ...)`.",
                    "Borrá este. Para darle otro valor inicial, escribí `inherits {owner_name}({name} = ...)`."
                ),
            ),
        };
        let mut problem = cx.error(ProblemCode::ShouldNotDuplicateFields, field.name.span, message).with_hint(advice);
        problem.related.extend(cx.place_in(owner, other.name.span).map(|place| (place, the_other())));
        cx.report([problem]);
    }
}

/// A clash that one supertype has by itself is reported there.
fn should_not_duplicate_variables_in_linearization(cx: &Context, module: ModuleId) -> Option<Diagnostic> {
    let program = cx.program;
    let supertypes = Some(&program[module].supertypes).filter(|supertypes| supertypes.len() > 1)?;
    let meet_here = |one: ModuleId, other: ModuleId| {
        !supertypes.iter().flatten().any(|&it| program[it].inherits(one) && program[it].inherits(other))
    };
    let mut owners: FxHashMap<Symbol, ModuleId> = FxHashMap::default();
    let ancestors = program[module].linearization.iter().skip(1);
    let mut fields = ancestors.flat_map(|&owner| program[owner].own_fields().map(move |it| (owner, it.name.symbol)));
    let (name, one, other) = fields.find_map(|(owner, name)| {
        let first = *owners.entry(name).or_insert(owner);
        (first != owner && meet_here(first, owner)).then(|| (name, cx.name_of(first), cx.name_of(owner)))
    })?;
    let message = words!(
        "the attribute `{name}` is inherited from both `{one}` and `{other}`",
        "el atributo `{name}` se hereda tanto de `{one}` como de `{other}`"
    );
    Some(cx.error(ProblemCode::ShouldNotDuplicateVariablesInLinearization, cx.heading_of(module), message).with_hint(
        words!(
            "Give it another name in one of them, or move it to a mixin that both inherit.",
            "Cambiale el nombre en uno de los dos, o pasalo a un mixin del que hereden ambos."
        ),
    ))
}

fn method_should_have_different_signature(cx: &Context, method: &Method) -> Option<Diagnostic> {
    let name = method.name.symbol;
    let mut namesakes = cx.program[cx.surroundings.module()?].methods_named(name);
    let other = namesakes.find(|other| other.span != method.span && other.accepts(method.parameters.len()))?;
    let message = words!(
        "there is another method `{name}` with as many parameters",
        "hay otro método `{name}` con la misma cantidad de parámetros"
    );
    let problem = cx.error(ProblemCode::MethodShouldHaveDifferentSignature, method.name.span, message);
    Some(problem.with_related(cx.place(other.name.span), the_other()).with_hint(rename_one()))
}

fn check_parameters(cx: &Context, parameters: &[Parameter]) {
    let twins = twin_names(parameters.iter().map(|parameter| parameter.name));
    if twins.is_empty() {
        cx.report(parameters.iter().filter_map(|it| parameter_should_not_duplicate_existing_variable(cx, it.name)));
    }
    cx.report(twins.into_iter().map(|twin| {
        let name = twin.key;
        let message = words!("two parameters are called `{name}`", "hay dos parámetros que se llaman `{name}`");
        let problem = cx.error(ProblemCode::ParameterShouldNotDuplicateExistingVariable, twin.span, message);
        twin.shown_in(cx, problem).with_hint(rename_one())
    }));
}

fn parameter_should_not_duplicate_existing_variable(cx: &Context, parameter: Name) -> Option<Diagnostic> {
    let name = parameter.symbol;
    let (owner, field) = cx.program.find_field(cx.surroundings.direct_module()?, name)?;
    let message = words!(
        "the parameter `{name}` has the name of an attribute",
        "el parámetro `{name}` se llama igual que un atributo"
    );
    let advice = words!(
        "It would hide the attribute. Give it another name, here and where it is used:",
        "Taparía al atributo. Cambiale el nombre, acá y donde lo usás:"
    );
    let mut problem = cx.error(ProblemCode::ParameterShouldNotDuplicateExistingVariable, parameter.span, message);
    problem.related.extend(cx.place_in(owner, field.name.span).map(|place| (place, the_attribute())));
    problem.hints.push(unhiding(cx, advice, parameter, field.is_const));
    Some(problem)
}

fn the_attribute() -> Words {
    words!("this is the attribute", "este es el atributo")
}

/// The standard validation of locals looks at nothing in a program.
fn is_in_a_program(cx: &Context) -> bool {
    matches!(cx.surroundings.enclosures(), [Enclosure::Program, ..])
}

fn check_locals(cx: &Context, body: &Block) {
    if is_in_a_program(cx) {
        return;
    }
    let unreported = variables_of(body).filter(|&it| should_not_duplicate_local_variables(cx, it).is_none());
    cx.report(twin_names(unreported.map(|variable| variable.name)).into_iter().map(|twin| {
        let name = twin.key;
        let message = words!("`{name}` is declared twice", "`{name}` está declarado dos veces");
        twin.shown_in(cx, cx.error(ProblemCode::ShouldNotDuplicateLocalVariables, twin.span, message)).with_hint(
            words!(
                "Declare it once, with `var`. After that, change it with `{name} = ...`.",
                "Declaralo una sola vez, con `var`. Después, cambialo con `{name} = ...`."
            ),
        )
    }));
}

/// A local with the name of a parameter or of a field.
pub fn should_not_duplicate_local_variables(cx: &Context, variable: &Variable) -> Option<Diagnostic> {
    if is_in_a_program(cx) {
        return None;
    }
    let (name, span) = (variable.name.symbol, variable.name.span);
    if let Some(parameter) = cx.surroundings.own_parameter(name) {
        let message = words!("`{name}` is already a parameter", "`{name}` ya es un parámetro");
        let problem = cx.error(ProblemCode::ShouldNotDuplicateLocalVariables, span, message);
        let advice = words!("Give the variable another name.", "Cambiale el nombre a la variable.");
        return Some(problem.with_related(cx.place(parameter.name.span), the_other()).with_hint(advice));
    }
    let (owner, field) = cx.program.find_field(cx.surroundings.direct_module()?, name)?;
    let message = words!("`{name}` is already an attribute", "`{name}` ya es un atributo");
    let mut problem = cx.error(ProblemCode::ShouldNotDuplicateLocalVariables, span, message);
    problem.related.extend(cx.place_in(owner, field.name.span).map(|place| (place, the_attribute())));
    Some(match field.is_const || variable.value.is_none() {
        true => problem.with_hint(words!("Give the variable another name.", "Cambiale el nombre a la variable.")),
        false => {
            let advice = words!(
                "To change the attribute, don't declare it again:",
                "Para cambiar el atributo, no lo vuelvas a declarar:"
            );
            problem.with_mend(advice, Span::new(variable.span.start, span.start), "")
        }
    })
}
