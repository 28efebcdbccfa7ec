//! Fixes that give something another name, wherever it is used.

use std::rc::Rc;

use crate::diagnostic::{Edit, Hint, Safety, Words};
use crate::lint::context::Context;
use crate::program::{Definition, FileId, Occurrence, Role, Usage};
use crate::source::Symbol;
use crate::syntax::tree::Name;

/// Every place that names what is declared here, this one included. There is no answer once the file has asked too often.
pub fn uses_of(cx: &Context, declared: Name) -> Option<Vec<(FileId, Occurrence)>> {
    if let Some(local) = cx.local_at(declared.span.start) {
        let (definition, names) = (Definition::Local(local.id), cx.names_at(declared.span));
        let references = cx.search.afford_renaming().then(|| names.references())?.iter();
        let uses = references.filter(|it| it.definition == Some(definition)).map(|it| (it.name, Some(it.usage)));
        let occurrences = uses.chain([(declared, None)]).map(|(name, usage)| Occurrence { name, definition, usage });
        return Some(occurrences.map(|it| (cx.file, it)).collect());
    }
    cx.search.afford_renaming().then_some(())?;
    let in_file = |file| cx.search.occurrences.get_or(file, || Rc::from(cx.program.occurrences(file)));
    let definition = in_file(cx.file).iter().find(|it| it.name.span == declared.span)?.definition;
    let may_name_it = |&file: &FileId| {
        let text = &cx.program.source(file).text;
        // An accent may be saved apart from its letter.
        cx.program[file].role != Role::Library
            && (!declared.symbol.is_ascii() || text.contains(declared.symbol.as_str()))
    };
    let mut uses = Vec::new();
    for file in cx.program.files().filter(may_name_it) {
        uses.extend(in_file(file).iter().filter(|it| it.definition == definition).map(|&it| (file, it)));
    }
    Some(uses)
}

/// Renames what is declared here. Only a local's name is surely of no concern to anything else.
pub fn renaming(cx: &Context, advice: Words, declared: Name, new: &str) -> Hint {
    let uses = uses_of(cx, declared);
    let is_local = cx.local_at(declared.span.start).is_some();
    with_uses(cx, advice, declared, new, uses, Safety::safe_if(is_local))
}

/// Renames a parameter that hides a field. What is assigned under that name can only be the field, so it stays.
pub fn unhiding(cx: &Context, advice: Words, parameter: Name, is_field_constant: bool) -> Hint {
    let uses = uses_of(cx, parameter);
    let count = |usage| uses.iter().flatten().filter(|(_, it)| it.usage == Some(usage)).count();
    let is_setter = count(Usage::Read) == 1 && count(Usage::Assigned) == 1;
    let safety = Safety::safe_if(is_setter).unless(is_field_constant && count(Usage::Assigned) > 0);
    let uses = uses.map(|uses| uses.into_iter().filter(|(_, it)| it.usage != Some(Usage::Assigned)).collect());
    with_uses(cx, advice, parameter, &format!("_{}", parameter.symbol), uses, safety)
}

fn with_uses(
    cx: &Context,
    advice: Words,
    declared: Name,
    new: &str,
    uses: Option<Vec<(FileId, Occurrence)>>,
    safety: Safety,
) -> Hint {
    let is_taken = |(file, it): &(FileId, Occurrence)| {
        [it.name.span.start, it.name.span.end]
            .iter()
            .any(|&at| cx.program.meaning_at(*file, at, Symbol::new(new)).is_some())
    };
    let is_a_name = new.starts_with(|it: char| it.is_alphabetic() || it == '_') && !crate::lint::rules::is_keyword(new);
    match uses.filter(|uses| is_a_name && !uses.iter().any(is_taken)) {
        Some(uses) => {
            let edits = uses.iter().map(|(file, it)| Edit::new(cx.program.place(*file, it.name.span), new));
            Hint::editing(advice, edits.collect()).marked(safety)
        }
        None => Hint::mending(advice, cx.place(declared.span), new).marked(Safety::ForShow),
    }
}
