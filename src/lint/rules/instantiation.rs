//! The first values of an object's fields, given by `new` or by `inherits`.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::duplicates::twin_names;
use super::{LISTED_NAMES, Piece, listed};
use crate::diagnostic::{Diagnostic, Edit, Hint, ProblemCode, Safety, words};
use crate::lint::context::Context;
use crate::program::{Answerer, ModuleId};
use crate::source::{Span, Symbol};
use crate::syntax::tree::{Expr, ExprKind, ModuleKind, NamedArgument, New};

/// What a class asks of those who instantiate it.
pub struct Shape {
    /// The fields that must be given, the most general class's first.
    required: Vec<Symbol>,
    /// The signatures of its abstract methods.
    unimplemented: Vec<String>,
}

/// What Wollok's grammar refuses, and the parser leaves to be reported with the names of the fields.
pub fn check_linking<'a>(cx: &Context<'a>, piece: Piece<'a>) {
    if let Piece::Expr(Expr { kind: ExprKind::New(new), .. }, _) = piece {
        cx.report(unnamed_argument(cx, new));
    }
}

pub fn check<'a>(cx: &Context<'a>, piece: Piece<'a>) {
    match piece {
        Piece::Expr(expr @ Expr { kind: ExprKind::New(new), .. }, _) => {
            named_argument_should_not_appear_more_than_once(cx, &new.arguments);
            let Some(class) = whole_class(cx, new) else { return };
            let meant = check_arguments(cx, class, &new.arguments);
            cx.report(should_not_instantiate_abstract_class(cx, expr, new, class).or_else(|| {
                new.unnamed.is_empty().then(|| should_pass_values_to_all_attributes(cx, expr, new, class, &meant))?
            }));
        }
        Piece::Module(module) => {
            let supertypes = cx.program[module].tree.supertypes.iter().zip(&cx.program[module].supertypes);
            let mut meant = FxHashSet::default();
            for (supertype, parent) in supertypes {
                if let Some(parent) = parent.filter(|&parent| cx.damage.is_whole(parent)) {
                    meant.extend(check_arguments(cx, parent, &supertype.arguments));
                }
            }
            cx.report(linearization_should_not_repeat_named_arguments(cx, module));
            if cx.kind_of(module) == ModuleKind::Singleton {
                should_initialize_singleton_attribute(cx, module);
                cx.report(should_initialize_inherited_attributes(cx, module, &meant));
            }
        }
        _ => {}
    }
}

fn whole_class(cx: &Context, new: &New) -> Option<ModuleId> {
    let class = cx.module_named(&new.class)?;
    (cx.kind_of(class) == ModuleKind::Class && cx.damage.is_whole(class)).then_some(class)
}

fn shape_of(cx: &Context, class: ModuleId) -> Rc<Shape> {
    cx.findings.shapes.get_or(class, || {
        let mut required = cx.program.required_fields(class);
        required.sort_by_key(|field| cx.program[field.owner].linearization.len());
        let unimplemented = cx.program.unimplemented(class).into_iter().map(|(_, it)| Answerer::Method(it).signature());
        Rc::new(Shape {
            required: required.iter().map(|field| field.tree.name.symbol).collect(),
            unimplemented: unimplemented.collect(),
        })
    })
}

/// The arguments that a class needs, with their values left to fill in.
pub fn blank_arguments(cx: &Context, class: ModuleId) -> String {
    blanks(&shape_of(cx, class).required)
}

fn blanks(fields: &[Symbol]) -> String {
    let blanks: Vec<String> = fields.iter().take(LISTED_NAMES).map(|name| format!("{name} = ...")).collect();
    blanks.join(", ")
}

fn field_names<'a>(cx: &Context<'a>, module: ModuleId) -> impl Iterator<Item = Symbol> + use<'a> {
    let program = cx.program;
    program[module].linearization.iter().rev().flat_map(|&owner| program[owner].own_fields()).map(|it| it.name.symbol)
}

fn unnamed_argument(cx: &Context, new: &New) -> Option<Diagnostic> {
    let span = new.unnamed.first()?.span.to(new.unnamed.last()?.span);
    let message = words!(
        "each argument of `new` goes with the name of its attribute",
        "cada argumento de `new` va con el nombre de su atributo"
    );
    let problem = cx.error(ProblemCode::UnnamedArgument, span, message);
    let class = cx.module_named(&new.class);
    let Some(names) = class.and_then(|class| guess_names(cx, new, class)) else {
        let class = &new.class;
        return Some(problem.with_hint(words!(
            "Write `new {class}(name = value)`, using only attributes that `{class}` has.",
            "Escribí `new {class}(nombre = valor)`, usando solo atributos que `{class}` tenga."
        )));
    };
    let is_sure = new.unnamed.iter().zip(&names).all(|(value, &name)| name_in(value) == Some(name.as_str()));
    let naming = |(value, name): (&Expr, &Symbol)| cx.edit(Span::at(cx.extent(value).start), format!("{name} = "));
    let mut edits: Vec<Edit> = new.unnamed.iter().zip(&names).map(naming).collect();
    let given: FxHashSet<Symbol> = new.arguments.iter().map(|it| it.name.symbol).chain(names).collect();
    let missing: Vec<Symbol> = shape_of(cx, class?).required.iter().copied().filter(|it| !given.contains(it)).collect();
    let end = Span::at(cx.extent(new.unnamed.last()?).end);
    edits.extend((!missing.is_empty()).then(|| cx.edit(end, format!(", {}", blanks(&missing)))));
    let advice = words!("Say which attribute each value is for:", "Decí a qué atributo va cada valor:");
    let hint = Hint::editing(advice, edits).marked(Safety::safe_if(is_sure).unless(!missing.is_empty()));
    Some(Diagnostic { hints: vec![hint], ..problem })
}

/// What a value is called: `peso`, for `peso`, `_peso` and `ave.peso()`.
fn name_in(value: &Expr) -> Option<&'static str> {
    match &value.kind {
        ExprKind::Reference(name) => Some(name.as_str().trim_start_matches('_')),
        ExprKind::Send(send) if send.arguments.is_empty() => Some(send.message.symbol.as_str()),
        _ => None,
    }
}

/// The fields that unnamed arguments are likely for. One that is called like a field goes to it. The rest go to the
/// required fields if those are as many, else to the first ones.
fn guess_names(cx: &Context, new: &New, class: ModuleId) -> Option<Vec<Symbol>> {
    let mut taken: FxHashSet<Symbol> = new.arguments.iter().map(|argument| argument.name.symbol).collect();
    let namesake = |value| {
        let name = name_in(value)?;
        // `unPeso` and `nuevoPeso` are named after `peso` too.
        let last_word = name.rfind(char::is_uppercase).map(|at| name[at..].to_lowercase());
        let mut guesses = [name].into_iter().chain(last_word.as_deref()).map(Symbol::new);
        guesses.find(|&name| cx.program.find_field(class, name).is_some() && taken.insert(name))
    };
    let namesakes: Vec<Option<Symbol>> = new.unnamed.iter().map(namesake).collect();
    let (count, is_free) = (namesakes.iter().filter(|it| it.is_none()).count(), |name: &Symbol| !taken.contains(name));
    let required: Vec<Symbol> = shape_of(cx, class).required.iter().copied().filter(is_free).take(count).collect();
    let first = || field_names(cx, class).filter(is_free).take(count).collect();
    let mut rest = if required.len() == count { required } else { first() }.into_iter();
    namesakes.into_iter().map(|namesake| namesake.or_else(|| rest.next())).collect()
}

/// Reports the arguments that name no field, and answers the fields that the arguments were meant for.
fn check_arguments(cx: &Context, module: ModuleId, arguments: &[NamedArgument]) -> FxHashSet<Symbol> {
    let meant = arguments.iter().map(|argument| {
        let name = argument.name.symbol;
        if cx.program.find_field(module, name).is_some() {
            return name;
        }
        let likely = cx.likely(name, field_names(cx, module).map(Symbol::as_str));
        cx.report([named_argument_should_exist(cx, module, argument, likely)]);
        likely.map_or(name, Symbol::new)
    });
    meant.collect()
}

fn named_argument_should_exist(
    cx: &Context,
    module: ModuleId,
    argument: &NamedArgument,
    likely: Option<&str>,
) -> Diagnostic {
    let (owner, name) = (cx.name_of(module), argument.name.symbol);
    let message =
        words!("`{owner}` has no attribute called `{name}`", "`{owner}` no tiene ningún atributo llamado `{name}`");
    let mut problem = cx.error(ProblemCode::NamedArgumentShouldExist, argument.name.span, message);
    let fields = listed(field_names(cx, module));
    problem.hints.push(match likely {
        Some(right) => cx.respelling(argument.name, right),
        None if fields.is_empty() => Hint::new(words!(
            "It has no attributes. Declare `{name}` in it, or remove this argument.",
            "No tiene atributos. Declarale `{name}`, o sacá este argumento."
        )),
        None => Hint::new(words!("Its attributes are: {fields}.", "Sus atributos son: {fields}.")),
    });
    problem
}

fn named_argument_should_not_appear_more_than_once(cx: &Context, arguments: &[NamedArgument]) {
    cx.report(twin_names(arguments.iter().map(|argument| argument.name)).into_iter().map(|twin| {
        let name = twin.key;
        let message = words!("`{name}` is given more than one value", "a `{name}` se le da más de un valor");
        twin.shown_in(cx, cx.warning(ProblemCode::NamedArgumentShouldNotAppearMoreThanOnce, twin.span, message))
            .with_hint(words!("Keep only one of them.", "Dejá uno solo."))
    }));
}

fn linearization_should_not_repeat_named_arguments(cx: &Context, module: ModuleId) -> Option<Diagnostic> {
    let arguments = cx.program[module].tree.supertypes.iter().flat_map(|supertype| &supertype.arguments);
    let twin = twin_names(arguments.map(|argument| argument.name)).into_iter().nth(1)?;
    let name = twin.key;
    let message = words!(
        "`{name}` is given more than one value in this `inherits`",
        "a `{name}` se le da más de un valor en este `inherits`"
    );
    let problem = cx.warning(ProblemCode::LinearizationShouldNotRepeatNamedArguments, twin.span, message);
    Some(twin.shown_in(cx, problem).with_hint(words!("Keep only one of them.", "Dejá uno solo.")))
}

fn should_not_instantiate_abstract_class(cx: &Context, expr: &Expr, new: &New, class: ModuleId) -> Option<Diagnostic> {
    let shape = Some(shape_of(cx, class)).filter(|shape| !shape.unimplemented.is_empty())?;
    let (name, missing) = (&new.class, listed(&shape.unimplemented));
    let message = words!(
        "`{name}` is abstract, so it can't be instantiated",
        "`{name}` es abstracta, así que no se puede instanciar"
    );
    Some(cx.error(ProblemCode::ShouldNotInstantiateAbstractClass, expr.span.to(name.span), message).with_hint(words!(
        "It has methods without a body: {missing}. Write them, or instantiate a subclass that does.",
        "Tiene métodos sin cuerpo: {missing}. Escribilos, o instanciá una subclase que los tenga."
    )))
}

fn should_pass_values_to_all_attributes(
    cx: &Context,
    expr: &Expr,
    new: &New,
    class: ModuleId,
    given: &FxHashSet<Symbol>,
) -> Option<Diagnostic> {
    let shape = shape_of(cx, class);
    let missing = shape.required.iter().copied().filter(|name| !given.contains(name));
    let missing = Some(missing.take(LISTED_NAMES + 1).collect::<Vec<_>>()).filter(|missing| !missing.is_empty())?;
    let (name, names) = (&new.class, listed(&missing));
    let message = words!("a new `{name}` needs a value for {names}", "para crear `{name}` falta darle valor a {names}");
    let advice = words!(
        "An attribute that has no first value in its class gets it in the `new`:",
        "Un atributo que no tiene valor inicial en su clase lo recibe en el `new`:"
    );
    let separator = if new.arguments.is_empty() { "" } else { ", " };
    let inside = cx.text(expr.span).strip_suffix(')').unwrap_or_default().trim_end();
    let problem = cx.error(ProblemCode::ShouldPassValuesToAllAttributes, expr.span.to(name.span), message);
    Some(
        problem
            .with_mend(advice, Span::at(expr.span.start + inside.len() as u32), [separator, &blanks(&missing)].concat())
            .marked(Safety::ForShow),
    )
}

fn should_initialize_singleton_attribute(cx: &Context, module: ModuleId) {
    cx.report(cx.program[module].own_fields().filter(|field| field.value.is_none()).map(|field| {
        let name = field.name.symbol;
        let message = words!("`{name}` has no first value", "`{name}` no tiene valor inicial");
        let advice = words!(
            "An object has no `new` to give it one. Write it here, even if it is `null`:",
            "Un objeto no tiene un `new` que se lo dé. Escribilo acá, aunque sea `null`:"
        );
        let problem = cx.error(ProblemCode::ShouldInitializeSingletonAttribute, field.name.span, message);
        problem.with_mend(advice, Span::at(field.name.span.end), " = ...").marked(Safety::ForShow)
    }));
}

fn should_initialize_inherited_attributes(
    cx: &Context,
    module: ModuleId,
    given: &FxHashSet<Symbol>,
) -> Option<Diagnostic> {
    let supertypes = &cx.program[module].tree.supertypes;
    let mut missing =
        (!supertypes.is_empty() && cx.damage.is_whole(module)).then(|| cx.program.required_fields(module))?;
    missing.retain(|field| field.owner != module && !given.contains(&field.tree.name.symbol));
    let (name, names) = (cx.name_of(module), listed(missing.iter().map(|field| field.tree.name.symbol)));
    let brings = |parent: &Option<ModuleId>, owner| parent.is_some_and(|parent| cx.program[parent].inherits(owner));
    let mut parents = supertypes.iter().zip(&cx.program[module].supertypes);
    let first_owner = missing.first()?.owner;
    let (supertype, parent) = parents.find(|(_, parent)| brings(parent, first_owner))?;
    let its_own = missing.iter().filter(|field| brings(parent, field.owner)).map(|field| field.tree.name.symbol);
    let given = supertype.arguments.iter().map(|argument| cx.text(argument.span).to_owned());
    let arguments: Vec<String> = given.chain([blanks(&its_own.collect::<Vec<_>>())]).collect();
    let message = words!(
        "`{name}` inherits attributes that have no value: {names}",
        "`{name}` hereda atributos que no tienen valor: {names}"
    );
    let advice = words!("Give them their values in the `inherits`:", "Dales sus valores en el `inherits`:");
    let problem = cx.error(ProblemCode::ShouldInitializeInheritedAttributes, cx.heading_of(module), message);
    Some(
        problem
            .with_mend(advice, supertype.span, format!("{}({})", supertype.name, arguments.join(", ")))
            .marked(Safety::ForShow),
    )
}
