//! How variables and constants are declared, assigned and used.

use rustc_hash::FxHashSet;

use super::{Piece, duplicates, naming};
use crate::diagnostic::{Diagnostic, Hint, ProblemCode, Safety, words};
use crate::lint::advice;
use crate::lint::context::{Context, keyword_at};
use crate::lint::surroundings::Enclosure;
use crate::lint::walk::variables_of;
use crate::program::{Answerer, Definition, Entity, LocalKind, MemberId, ModuleId, Reference, Usage};
use crate::source::{Span, Symbol};
use crate::syntax::Node;
use crate::syntax::tree::{Assignment, Block, Expr, ExprKind, Name, Variable};

/// The fields that the code seen so far has named, and those that it has assigned.
#[derive(Default)]
pub struct Uses {
    named: FxHashSet<MemberId>,
    assigned: FxHashSet<MemberId>,
}

pub fn check<'a>(cx: &Context<'a>, piece: Piece<'a>) {
    match piece {
        Piece::Parameters(parameters) => {
            parameters.iter().for_each(|parameter| excuse_hidden_field(cx, parameter.name))
        }
        Piece::Variable(variable) => {
            excuse_hidden_field(cx, variable.name);
            match cx.surroundings.innermost() {
                None if !cx.is_script() => {
                    cx.report(should_not_define_global_mutable_variables(cx, variable));
                    cx.report(should_initialize_global_reference(cx, variable));
                }
                Some(Enclosure::Program) => cx.report(should_initialize_const(cx, variable)),
                Some(Enclosure::Module(module)) => cx.report(should_not_assign_value_in_loop(cx, module, variable)),
                _ => {}
            }
            cx.report(should_not_assign_to_itself_in_declaration(cx, variable));
        }
        Piece::Assignment(assignment) => {
            let Some(target) = cx.meaning(assignment.target) else { return };
            cx.report(local_used_too_early(cx, assignment.target));
            if let Definition::Field(field) = target {
                let uses = &mut *cx.findings.uses.borrow_mut();
                uses.named.insert(field);
                uses.assigned.insert(field);
            }
            cx.report(
                should_not_assign_to_itself(cx, assignment)
                    .or_else(|| should_not_reassign_const(cx, assignment, target)),
            );
        }
        Piece::Expr(expr @ Expr { kind: ExprKind::Reference(symbol), .. }, _) => match cx.meaning_of(expr) {
            Some(Definition::Field(field)) => _ = cx.findings.uses.borrow_mut().named.insert(field),
            Some(Definition::Local(_)) => {
                cx.report(local_used_too_early(cx, Name { symbol: *symbol, span: expr.span }))
            }
            _ => {}
        },
        Piece::EndOfBlock(block) if !may_hide_a_use(cx, block.span) => check_locals(cx, block),
        Piece::EndOfModule(module)
            if cx.damage.is_whole(module) && !may_hide_a_use(cx, cx.program[module].tree.span) =>
        {
            check_fields(cx, module);
        }
        _ => {}
    }
}

/// Whether code that has just been walked has an unknown name, which may be one of its variables misspelt.
fn may_hide_a_use(cx: &Context, code: Span) -> bool {
    cx.findings.last_unknown.get().is_some_and(|offset| offset >= code.start)
}

/// The field that a method's parameter or local hides, which is an error of its own.
fn hidden_field(cx: &Context, name: Symbol) -> Option<MemberId> {
    cx.program.field_named(cx.surroundings.direct_module()?, name)
}

fn excuse_hidden_field(cx: &Context, name: Name) {
    cx.findings.uses.borrow_mut().assigned.extend(hidden_field(cx, name.symbol));
}

fn should_not_define_global_mutable_variables(cx: &Context, variable: &Variable) -> Option<Diagnostic> {
    (!variable.is_const).then(|| {
        let name = variable.name.symbol;
        let message = words!("`{name}` is a `var` outside any object", "`{name}` es un `var` fuera de todo objeto");
        let advice = words!(
            "If it has to change, make it an attribute of an object. If not, make it a constant:",
            "Si tiene que cambiar, que sea un atributo de un objeto. Si no, que sea una constante:"
        );
        let problem = cx.error(ProblemCode::ShouldNotDefineGlobalMutableVariables, variable.name.span, message);
        problem
            .with_mend(advice, keyword_at(variable.span, "var"), "const")
            .marked(Safety::Unsafe.unless(is_assigned_anywhere(cx, variable)))
    })
}

fn is_assigned_anywhere(cx: &Context, global: &Variable) -> bool {
    advice::uses_of(cx, global.name).is_none_or(|uses| uses.iter().any(|(_, it)| it.usage == Some(Usage::Assigned)))
}

fn should_initialize_global_reference(cx: &Context, variable: &Variable) -> Option<Diagnostic> {
    let name = variable.name.symbol;
    let message = || words!("`{name}` has no value", "`{name}` no tiene valor");
    let problem = || cx.error(ProblemCode::ShouldInitializeGlobalReference, variable.name.span, message());
    variable.value.is_none().then(|| with_blank_value(problem(), variable))
}

fn should_initialize_const(cx: &Context, variable: &Variable) -> Option<Diagnostic> {
    let name = variable.name.symbol;
    let message = || words!("the constant `{name}` has no value", "la constante `{name}` no tiene valor");
    let problem = || cx.error(ProblemCode::ShouldInitializeConst, variable.name.span, message());
    (variable.is_const && variable.value.is_none()).then(|| with_blank_value(problem(), variable))
}

fn with_blank_value(problem: Diagnostic, variable: &Variable) -> Diagnostic {
    let advice =
        words!("It can't get one later, so give it one here:", "Después no lo puede recibir, así que dáselo acá:");
    problem.with_mend(advice, Span::at(variable.name.span.end), " = ...").marked(Safety::ForShow)
}

fn names(expr: &Expr, name: Symbol) -> bool {
    matches!(expr.kind, ExprKind::Reference(it) if it == name)
}

fn should_not_assign_to_itself_in_declaration(cx: &Context, variable: &Variable) -> Option<Diagnostic> {
    let name = variable.name.symbol;
    let value = variable.value.as_ref().filter(|value| names(value, name))?;
    // The standard validation takes both for the new variable, except in a script's or a prompt's globals.
    let global = cx.program.global_at(cx.file, variable).map(|global| Definition::Entity(Entity::Global(global)));
    global.is_none_or(|global| cx.meaning_of(value) == Some(global)).then(|| {
        let message = words!("`{name}` can't be its own first value", "`{name}` no puede ser su propio valor inicial");
        cx.error(ProblemCode::ShouldNotAssignToItselfInDeclaration, value.span, message).with_hint(words!(
            "Both names mean the variable being declared. If you meant something else, give them different names.",
            "Los dos nombres son la variable que estás declarando. Si querías otra cosa, poneles nombres distintos."
        ))
    })
}

/// `const a = a` has an error of its own.
fn local_used_too_early(cx: &Context, name: Name) -> Option<Diagnostic> {
    let variable = cx.variable(cx.reference(name).filter(|reference| reference.is_early)?.definition?)?;
    let symbol = name.symbol;
    variable.value.as_ref().is_none_or(|value| value.span != name.span).then(|| {
        let message = words!("`{symbol}` is used before it exists", "`{symbol}` se usa antes de que exista");
        let advice = match variable.span.contains(name.span) {
            true => words!(
                "Its first value can't depend on itself. If you meant something else, give them different names.",
                "Su valor inicial no puede depender de sí misma. Si querías otra cosa, poneles nombres distintos."
            ),
            false => words!(
                "Statements run in order, so move its declaration above this line.",
                "Las sentencias se ejecutan en orden, así que subí su declaración arriba de esta línea."
            ),
        };
        let problem = cx.warning(ProblemCode::LocalUsedTooEarly, name.span, message).with_hint(advice);
        problem.with_related(cx.place(variable.name.span), words!("it is declared here", "se declara acá"))
    })
}

fn should_not_assign_value_in_loop(cx: &Context, module: ModuleId, field: &Variable) -> Option<Diagnostic> {
    let (name, value) = (field.name.symbol, field.value.as_ref()?);
    let ExprKind::Send(send) = &value.kind else { return None };
    if send.message.symbol != name || !send.arguments.is_empty() || !matches!(send.receiver.kind, ExprKind::SelfObject)
    {
        return None;
    }
    let reads_the_field = match cx.program.find_answerer(&cx.program[module].linearization, name, 0)?.1 {
        Answerer::Method(method) => {
            Node::of_body(&method.body)?.any(|it| matches!(it, Node::Expr(it) if names(it, name)))
        }
        Answerer::Getter(_) | Answerer::Setter(_) => true,
    };
    reads_the_field.then(|| {
        let message = words!(
            "the first value of `{name}` depends on `{name}` itself",
            "el valor inicial de `{name}` depende del propio `{name}`"
        );
        cx.error(ProblemCode::ShouldNotAssignValueInLoop, value.span, message).with_hint(words!(
            "`self.{name}()` reads this very attribute. Give it a value that doesn't need it.",
            "`self.{name}()` lee este mismo atributo. Dale un valor que no lo necesite."
        ))
    })
}

fn should_not_assign_to_itself(cx: &Context, assignment: &Assignment) -> Option<Diagnostic> {
    let name = assignment.target.symbol;
    // `energia = energia` in a setter whose parameter hides the attribute is reported at the parameter.
    let is_hidden = || hidden_field(cx, name).is_some() && cx.surroundings.own_parameter(name).is_some();
    (assignment.operator.is_none() && names(&assignment.value, name) && !is_hidden()).then(|| {
        let message = words!("`{name}` is assigned to itself", "`{name}` se asigna a sí mismo");
        cx.error(ProblemCode::ShouldNotAssignToItself, assignment.span, message).with_hint(words!(
            "This changes nothing. Put the new value on the right of the `=`.",
            "Esto no cambia nada. Poné el valor nuevo a la derecha del `=`."
        ))
    })
}

fn should_not_reassign_const(cx: &Context, assignment: &Assignment, target: Definition) -> Option<Diagnostic> {
    let name = assignment.target.symbol;
    let to_var = |variable: &Variable, file| {
        let advice =
            words!("If it has to change, declare it with `var`:", "Si tiene que cambiar, declarala con `var`:");
        Hint::mending(advice, cx.program.place(file, keyword_at(variable.span, "const")), "var")
    };
    let constant = words!(
        "`{name}` is a constant, so it can't be assigned",
        "`{name}` es una constante, así que no se puede asignar"
    );
    let (message, hint) = match (target, cx.variable(target)) {
        (_, Some(variable)) if !variable.is_const => return None,
        (Definition::Local(_), Some(variable)) => (constant, Some(to_var(variable, cx.file))),
        (Definition::Field(MemberId { module: owner, .. }), Some(tree)) => {
            (constant, (!cx.program.is_library(owner)).then(|| to_var(tree, cx.program[owner].scope.file)))
        }
        (Definition::Entity(Entity::Global(_)), _) => (constant, None),
        (Definition::Entity(Entity::Package(_)) | Definition::Field(_) | Definition::Method(_), _) => return None,
        (Definition::Entity(Entity::Module(_)), _) => (
            words!(
                "`{name}` is not a variable, so it can't be assigned",
                "`{name}` no es una variable, así que no se puede asignar"
            ),
            None,
        ),
        (Definition::Local(local), None) => {
            if hidden_field(cx, name).is_some() && cx.local_at(local.offset)?.kind == LocalKind::Parameter {
                return None;
            }
            let advice = words!(
                "To change the object that you got, send it a message. To work with another value, declare a `var`.",
                "Para cambiar el objeto que recibiste, mandale un mensaje. Para trabajar con otro valor, declará un `var`."
            );
            let message = words!(
                "`{name}` is a parameter, so it can't be assigned",
                "`{name}` es un parámetro, así que no se puede asignar"
            );
            (message, Some(Hint::new(advice)))
        }
    };
    let mut problem = cx.error(ProblemCode::ShouldNotReassignConst, assignment.target.span, message);
    problem.hints.extend(hint);
    Some(problem)
}

fn check_locals(cx: &Context, block: &Block) {
    let is_assigned = |variable: &Variable| cx.local_at(variable.name.span.start).is_none_or(|it| it.is_assigned);
    let unassigned = variables_of(block).filter(|&it| !it.is_const && !is_assigned(it));
    let mut unassigned = unassigned.peekable();
    if unassigned.peek().is_none() {
        return;
    }
    let twins = duplicates::twin_names(variables_of(block).map(|variable| variable.name));
    let repeated: FxHashSet<Symbol> = twins.iter().map(|twin| twin.key).collect();
    let is_well_named = |variable: &&Variable| {
        !repeated.contains(&variable.name.symbol)
            && duplicates::should_not_duplicate_local_variables(cx, variable).is_none()
    };
    cx.report(unassigned.filter(is_well_named).filter_map(|it| should_define_const_instead_of_var(cx, it)));
}

fn check_fields(cx: &Context, module: ModuleId) {
    let uses = cx.findings.uses.borrow();
    let mut by_heirs = None;
    for field in cx.program[module].own_fields().filter(|field| !field.is_property) {
        let name = field.name.symbol;
        let Some(key) = cx.program.field_named(module, name) else { continue };
        let is_repeated = || cx.program[module].fields_named(name).nth(1).is_some();
        if uses.assigned.contains(&key) || field.is_const && uses.named.contains(&key) || is_repeated() {
            continue;
        }
        let by_heirs = by_heirs.get_or_insert_with(|| Uses::by_heirs_of(cx, module));
        if !uses.named.contains(&key) && !by_heirs.named.contains(&key) {
            cx.report([should_not_define_unused_variables(cx, field)]);
        } else if !field.is_const && !by_heirs.assigned.contains(&key) {
            cx.report(should_define_const_instead_of_var(cx, field));
        }
    }
}

impl Uses {
    /// A name that one of them has for something else counts too, since that is reported where it is declared.
    fn by_heirs_of(cx: &Context, module: ModuleId) -> Self {
        let (program, mut uses, mut seen) = (cx.program, Self::default(), FxHashSet::default());
        let mut pending = program[module].heirs.clone();
        while let Some(heir) = pending.pop() {
            // An heir past the limit of a hierarchy inherits nothing.
            if !program[heir].inherits(module) || !seen.insert(heir) {
                continue;
            }
            pending.extend(&program[heir].heirs);
            let code = program[heir].tree.span;
            for resolution in program.resolutions_in(program[heir].scope.file, code) {
                for Reference { name, usage, .. } in resolution.references_in(code) {
                    let field = program.field_named(module, name.symbol);
                    uses.named.extend(field.filter(|_| matches!(usage, Usage::Read | Usage::Assigned)));
                    uses.assigned.extend(field.filter(|_| *usage == Usage::Assigned));
                }
            }
        }
        uses
    }
}

fn should_not_define_unused_variables(cx: &Context, field: &Variable) -> Diagnostic {
    let name = field.name.symbol;
    let message = words!("the attribute `{name}` is never used", "el atributo `{name}` no se usa nunca");
    let advice = words!(
        "Remove it or, if other objects should ask for it, make it a `property`:",
        "Borralo o, si otros objetos lo tienen que consultar, hacelo `property`:"
    );
    let problem = cx.warning(ProblemCode::ShouldNotDefineUnusedVariables, field.name.span, message);
    problem.with_mend(advice, Span::at(field.name.span.start), "property ")
}

fn should_define_const_instead_of_var(cx: &Context, variable: &Variable) -> Option<Diagnostic> {
    let is_misread = cx.program[cx.file].tree.problems.iter().any(|it| it.place.span == variable.name.span);
    (naming::unavailable(cx, variable.name).is_none() && !is_misread).then(|| {
        let name = variable.name.symbol;
        let is_blank_local = variable.value.is_none() && cx.local_at(variable.name.span.start).is_some();
        let is_sure = !is_blank_local && !cx.findings.in_lost_values.borrow().contains(&name);
        let message = words!("`{name}` is a `var` that is never assigned", "`{name}` es un `var` que nunca se asigna");
        let advice = words!("If it isn't meant to change, say so:", "Si no tiene que cambiar, avisalo:");
        let problem = cx.warning(ProblemCode::ShouldDefineConstInsteadOfVar, variable.name.span, message);
        problem
            .with_mend(advice, keyword_at(variable.span, "var"), "const")
            .marked(Safety::safe_if(is_sure).unless(is_blank_local))
    })
}
