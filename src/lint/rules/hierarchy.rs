//! What a class, a mixin or an object may inherit from, and what it must then implement.

use std::rc::Rc;

use super::{Piece, listed};
use crate::diagnostic::{Diagnostic, ProblemCode, Safety, words};
use crate::lint::context::Context;
use crate::program::{Answerer, ModuleId};
use crate::source::Span;
use crate::syntax::Node;
use crate::syntax::tree::{ExprKind, Method, MethodBody, ModuleKind, Statement, Supertype};

pub fn check<'a>(cx: &Context<'a>, piece: Piece<'a>) {
    match piece {
        Piece::Module(module) => {
            let shape = should_not_have_loop_in_hierarchy(cx, module)
                .or_else(|| should_only_inherit_from_mixin(cx, module))
                .or_else(|| should_not_define_more_than_one_superclass(cx, module))
                .or_else(|| superclass_should_be_last_in_linearization(cx, module));
            if shape.is_none() && cx.damage.is_whole(module) {
                cx.report(should_implement_inherited_abstract_methods(cx, module));
                cx.report(should_implement_all_methods_in_hierarchy(cx, module));
            }
            cx.report(shape);
        }
        Piece::Method(method) => {
            cx.report(should_have_body(cx, method));
            cx.report(should_not_define_native_methods_on_unnamed_singleton(cx, method));
        }
        _ => {}
    }
}

fn supertypes_of_kind<'a>(
    cx: &Context<'a>,
    module: ModuleId,
    kind: ModuleKind,
) -> impl Iterator<Item = &'a Supertype> + use<'a> {
    let program = cx.program;
    let pairs = program[module].tree.supertypes.iter().zip(&program[module].supertypes);
    pairs.filter(move |(_, parent)| parent.is_some_and(|it| program[it].tree.kind == kind)).map(|(tree, _)| tree)
}

fn should_not_have_loop_in_hierarchy(cx: &Context, module: ModuleId) -> Option<Diagnostic> {
    cx.program[module].is_cyclic.then(|| {
        let name = cx.name_of(module);
        let message = words!("`{name}` ends up inheriting from itself", "`{name}` termina heredando de sí mismo");
        cx.error(ProblemCode::ShouldNotHaveLoopInHierarchy, cx.heading_of(module), message).with_hint(words!(
            "Decide which is the most general, and remove its `inherits`.",
            "Decidí cuál es el más general, y sacale el `inherits`."
        ))
    })
}

fn should_only_inherit_from_mixin(cx: &Context, module: ModuleId) -> Option<Diagnostic> {
    let is_mixin = cx.kind_of(module) == ModuleKind::Mixin;
    let class = &supertypes_of_kind(cx, module, ModuleKind::Class).next().filter(|_| is_mixin)?.name;
    let name = cx.name_of(module);
    let message = words!(
        "a mixin can't inherit from a class, and `{class}` is one",
        "un mixin no puede heredar de una clase, y `{class}` lo es"
    );
    Some(cx.error(ProblemCode::ShouldOnlyInheritFromMixin, class.span, message).with_hint(words!(
        "Combine them where the mixin is used: `inherits {name} and {class}`.",
        "Combinalos donde usás el mixin: `inherits {name} and {class}`."
    )))
}

fn should_not_define_more_than_one_superclass(cx: &Context, module: ModuleId) -> Option<Diagnostic> {
    let mut classes = supertypes_of_kind(cx, module, ModuleKind::Class);
    let (first, second) = (&classes.next()?.name, &classes.next()?.name);
    let message = words!(
        "`{first}` and `{second}` are both classes, and only one class can be inherited",
        "`{first}` y `{second}` son clases, y solo se puede heredar de una"
    );
    Some(cx.error(ProblemCode::ShouldNotDefineMoreThanOneSuperclass, second.span, message).with_hint(words!(
        "Turn one into a mixin, or keep an instance of it in an attribute.",
        "Convertí una en mixin, o guardá una instancia suya en un atributo."
    )))
}

fn superclass_should_be_last_in_linearization(cx: &Context, module: ModuleId) -> Option<Diagnostic> {
    let class = supertypes_of_kind(cx, module, ModuleKind::Class).next()?;
    supertypes_of_kind(cx, module, ModuleKind::Mixin).find(|mixin| mixin.span.start > class.span.start)?;
    let all = &cx.program[module].tree.supertypes;
    let mixins = all.iter().filter(|supertype| supertype.span != class.span);
    let mended: Vec<&str> = mixins.chain([class]).map(|supertype| cx.text(supertype.span)).collect();
    let name = &class.name;
    let message = words!("the class `{name}` must come after the mixins", "la clase `{name}` va después de los mixins");
    let advice = words!(
        "A method is looked for from left to right, and in the class last:",
        "Los métodos se buscan de izquierda a derecha, y en la clase al final:"
    );
    let problem = cx.error(ProblemCode::SuperclassShouldBeLastInLinearization, name.span, message);
    Some(
        problem
            .with_mend(advice, all.first()?.span.to(all.last()?.span), mended.join(" and "))
            .marked(Safety::safe_if(supertypes_of_kind(cx, module, ModuleKind::Class).count() == 1)),
    )
}

fn should_implement_inherited_abstract_methods(cx: &Context, module: ModuleId) -> Option<Diagnostic> {
    let mut missing = (cx.kind_of(module) == ModuleKind::Singleton).then(|| cx.program.unimplemented(module))?;
    missing.retain(|&(owner, _)| owner != module);
    let (name, first) = (cx.name_of(module), Answerer::Method(missing.first()?.1).signature());
    let missing = listed(missing.iter().map(|&(_, method)| Answerer::Method(method).signature()));
    let message = words!(
        "`{name}` inherits methods without a body, and must implement them: {missing}",
        "`{name}` hereda métodos sin cuerpo, y los tiene que implementar: {missing}"
    );
    Some(cx.error(ProblemCode::ShouldImplementInheritedAbstractMethods, cx.heading_of(module), message).with_hint(
        words!(
            "Write each one in the object, as in `override method {first} {{ ... }}`.",
            "Escribí cada uno en el objeto, como en `override method {first} {{ ... }}`."
        ),
    ))
}

/// A `super` that has no body to go to. What the superclass brings is reported there.
fn should_implement_all_methods_in_hierarchy<'a>(cx: &Context<'a>, module: ModuleId) -> Option<Diagnostic> {
    let linearization = &cx.program[module].linearization;
    let is_concrete = matches!(cx.kind_of(module), ModuleKind::Class | ModuleKind::Singleton);
    let is_added_here = |&(index, &owner): &(usize, &ModuleId)| index == 0 || cx.kind_of(owner) == ModuleKind::Mixin;
    let (owner, method) = linearization.iter().enumerate().take_while(is_added_here).find_map(|(index, &owner)| {
        let above = &linearization[index + 1..];
        let is_stranded = |method: &&&'a Method| {
            let (name, arity) = (method.name.symbol, method.parameters.len());
            let is_declared = || cx.declarations(above, name).any(|(_, answerer)| answerer.accepts(arity));
            cx.program.find_answerer(above, name, arity).is_none() && (owner != module || is_declared())
        };
        let callers = is_concrete.then(|| super_callers(cx, owner))?;
        Some((owner, *callers.iter().find(is_stranded)?))
    })?;
    let (name, owner_name, selector) = (cx.name_of(module), cx.name_of(owner), method.name.symbol);
    let message = words!(
        "in `{name}`, the `super` of `{selector}` finds no method with a body",
        "en `{name}`, el `super` de `{selector}` no encuentra ningún método con cuerpo"
    );
    let advice = match owner == module {
        true => words!(
            "The inherited `{selector}` is abstract. Remove that `super`, or give it a body.",
            "El `{selector}` heredado es abstracto. Sacá ese `super`, o dale un cuerpo."
        ),
        false => words!(
            "After `{owner_name}`, inherit from something that implements `{selector}`.",
            "Después de `{owner_name}`, heredá de algo que implemente `{selector}`."
        ),
    };
    let mut problem = cx.error(ProblemCode::ShouldImplementAllMethodsInHierarchy, cx.heading_of(module), message);
    let label = words!("this method uses `super`", "este método usa `super`");
    problem.related.extend(cx.place_in(owner, method.name.span).map(|place| (place, label)));
    Some(problem.with_hint(advice))
}

/// The methods of a module that use `super` in a statement of their own, or in its messages.
fn super_callers<'a>(cx: &Context<'a>, module: ModuleId) -> Rc<[&'a Method]> {
    let calls_super = |method: &&Method| {
        let mut found = false;
        Node::of_body(&method.body).into_iter().for_each(|body| {
            body.walk(|node| match node {
                Node::Expr(expr) => {
                    found |= matches!(expr.kind, ExprKind::Super(_));
                    matches!(expr.kind, ExprKind::Send(_))
                }
                Node::Statement(statement) => matches!(statement, Statement::Expression(_) | Statement::Return(_)),
                Node::Block(_) | Node::Module(_) => true,
            });
        });
        found
    };
    let methods = || cx.program[module].tree.methods().map(|method| &**method).filter(calls_super).collect();
    cx.findings.super_callers.get_or(module, methods)
}

fn should_have_body(cx: &Context, method: &Method) -> Option<Diagnostic> {
    let is_in_object = cx.kind_of(cx.surroundings.module()?) == ModuleKind::Singleton;
    (is_in_object && matches!(method.body, MethodBody::Abstract) && !method.is_override).then(|| {
        let name = method.name.symbol;
        let message = words!("the method `{name}` has no body", "al método `{name}` le falta el cuerpo");
        let advice = words!(
            "Only a class or a mixin can leave a method abstract. Say what it does between braces:",
            "Solo una clase o un mixin pueden dejar un método abstracto. Escribí lo que hace entre llaves:"
        );
        cx.error(ProblemCode::ShouldHaveBody, method.name.span, message).with_mend(
            advice,
            Span::at(method.span.end),
            " { }",
        )
    })
}

fn should_not_define_native_methods_on_unnamed_singleton(cx: &Context, method: &Method) -> Option<Diagnostic> {
    (matches!(method.body, MethodBody::Native) && cx.program[cx.surroundings.module()?].is_literal).then(|| {
        let message = words!(
            "an object without a name can't have a `native` method",
            "un objeto sin nombre no puede tener un método `native`"
        );
        cx.error(ProblemCode::ShouldNotDefineNativeMethodsOnUnnamedSingleton, method.name.span, message)
            .with_hint(words!("Write its body in Wollok.", "Escribí su cuerpo en Wollok."))
    })
}
