//! Decides which of an entry's problems keep it from running, and which are only worth a remark.

use crate::diagnostic::{Diagnostic, Hint, Level, words};
use crate::inference::Inference;
use crate::lint;
use crate::program::{FileId, Program};
use crate::source::Span;
use crate::syntax::Node;
use crate::syntax::tree::{Item, Member, Module, ModuleKind};

/// What is known of an entry that may run.
#[derive(Default)]
pub(super) struct Findings {
    pub remarks: Vec<Diagnostic>,
    /// The items that are objects whose fields name something undefined, and so are not made until they are used.
    pub waiting: Vec<usize>,
}

/// An entry is refused if it has a name that means nothing, unless that is inside a definition.
pub(super) fn check(program: &Program, entry: FileId) -> Result<Findings, Vec<Diagnostic>> {
    let tree = &program[entry].tree;
    let definitions = tree.items.iter().enumerate().filter_map(|(index, item)| match item {
        Item::Module(module) if module.kind != ModuleKind::Describe => Some((index, &**module)),
        _ => None,
    });
    let definitions: Vec<(usize, &Module)> = definitions.collect();
    let around = |span: Span| definitions.iter().find(|(_, module)| module.span.contains(span));
    let can_wait = |problem: &Diagnostic| {
        around(problem.place.span).is_some_and(|(_, module)| !names_a_supertype(module, problem.place.span))
    };
    let (undefined, fatal): (Vec<_>, Vec<_>) = lint::linking(program, entry).into_iter().partition(can_wait);
    if !fatal.is_empty() {
        return Err(fatal);
    }

    let spans: Vec<Span> = undefined.iter().map(|problem| problem.place.span).collect();
    let waiting = spans.iter().filter_map(|&span| around(span).filter(|(_, module)| !is_in_method(module, span)));
    let mut findings = Findings { waiting: waiting.map(|&(index, _)| index).collect(), remarks: tree.problems.clone() };
    if !definitions.is_empty() {
        let errors =
            lint::check(program, entry, &Inference::default()).into_iter().filter(|it| it.is_error() && can_wait(it));
        findings.remarks.extend(errors.map(|error| as_remark(error, &spans)));
    }
    Ok(findings)
}

fn as_remark(error: Diagnostic, undefined: &[Span]) -> Diagnostic {
    let is_undefined = undefined.contains(&error.place.span) && error.hints.iter().all(|hint| hint.fix.is_none());
    let remark = Diagnostic { level: Level::Warning, ..error };
    if !is_undefined {
        return remark;
    }
    let later = words!("You can define it in a later entry.", "Podés definirlo en una entrada posterior.");
    Diagnostic { hints: vec![Hint::new(later)], ..remark }
}

/// What a definition inherits from is settled as it is linked, so it can't come later.
fn names_a_supertype(module: &Module, span: Span) -> bool {
    Node::Module(module).any(
        |node| matches!(node, Node::Module(inner) if inner.supertypes.iter().any(|it| it.name.span.contains(span))),
    )
}

fn is_in_method(module: &Module, span: Span) -> bool {
    module.members.iter().any(|member| matches!(member, Member::Method(method) if method.span.contains(span)))
}
