//! Asks for everything at the offsets of the examples, cut short anywhere.
//!
//! It takes a seeded sample. `SWEEP_CUTS=N` takes N cuts of each file, and `SWEEP_OFFSETS=N` N offsets of each cut.

use std::path::Path;

use super::*;

const EXAMPLES: [&str; 4] = ["pepita", "hector", "jack", "demos"];

fn sources(example: &str) -> Vec<Arc<Source>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples").join(example);
    crate::system::SourceFiles::under(&folder, crate::system::Reach::Everything).unwrap().sources
}

/// Some of the numbers up to one, or all of them if that many are asked for.
fn sample(up_to: usize, variable: &str, usual: usize, dice: &mut fastrand::Rng) -> Vec<usize> {
    dice.choose_multiple(
        0..=up_to,
        std::env::var(variable).map_or(usual, |count| count.parse().unwrap()).min(up_to + 1),
    )
}

fn ask_about_the_file(document: Document) {
    let check = |span: Span| assert!(document.source().text.get(span.range()).is_some(), "{span:?}");
    document.problems().iter().for_each(|problem| check(problem.place.span));
    document.outline().iter().for_each(|heading| check(heading.span));
    document.colours().into_iter().for_each(|(span, _)| check(span));
    assert!(document.folds().iter().all(|(first, last, _)| first < last));
    document.formatting().into_iter().flatten().for_each(|edit| check(edit.place.span));
}

fn ask_at(document: Document, offset: u32) {
    let check = |place: &Place| assert!(place.source.text.get(place.span.range()).is_some(), "{:?}", place.span);
    check(&document.place(document.completions(offset).span));
    document.signatures(offset).iter().for_each(|it| assert!(it.active < Some(it.parameters.len())));
    document.hover(offset).inspect(|hover| check(&document.place(hover.span)));
    document.definitions(offset).iter().chain(&document.references(offset, true)).for_each(check);
    let fixes = document.quick_fixes(Span::at(offset), Language::Spanish).into_iter().filter_map(|fix| fix.hint.fix);
    let renamed = document.rename(offset, "otroNombre").into_iter().flat_map(|renaming| renaming.edits);
    fixes.flat_map(|fix| fix.edits).chain(renamed).for_each(|edit| check(&edit.place));
}

#[test]
fn nothing_panics_in_a_file_that_is_cut_short() {
    let mut dice = fastrand::Rng::with_seed(3);
    for example in EXAMPLES {
        let (sources, mut codebase) = (sources(example), Codebase::loose());
        sources.iter().for_each(|source| _ = codebase.set(Arc::clone(source)));
        for source in &sources {
            for cut in sample(source.text.len(), "SWEEP_CUTS", 2, &mut dice) {
                codebase.set(Source::new(&source.path, &source.text[..source.text.floor_char_boundary(cut)]));
                let document = codebase.document(&source.path).unwrap();
                ask_about_the_file(document);
                // The cut is where the user is typing.
                let offsets =
                    sample(cut, "SWEEP_OFFSETS", 1, &mut dice).into_iter().chain([cut.saturating_sub(1), cut]);
                offsets.for_each(|offset| ask_at(document, offset as u32));
            }
            codebase.set(Arc::clone(source));
        }
    }
}

#[test]
fn nor_at_any_offset_of_any_prefix_of_a_small_one() {
    let text = "object ñu{var a='😀'\nmethod m(b)=new C(d=[b.e{f=>f},a])}";
    let mut codebase = Codebase::project();
    for cut in (0..=text.len()).filter(|&cut| text.is_char_boundary(cut)) {
        codebase.set(Source::new("a.wlk", &text[..cut]));
        let document = codebase.document("a.wlk").unwrap();
        ask_about_the_file(document);
        (0..=cut as u32 + 1).for_each(|offset| ask_at(document, offset));
    }
}
