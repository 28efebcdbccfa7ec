//! Makes a project of the files that a student handed in.

use std::sync::{Arc, LazyLock};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::archive::Gathered;
use crate::diagnostic::{Words, words};
use crate::engine::project;
use crate::program::Unit;
use crate::source::{self, Source, Symbol};
use crate::starter::assignment;
use crate::syntax::tree::{Item, ModuleKind};
use crate::syntax::{Highlight, highlights};

/// The [`fingerprint`] of each source and test that `init` has ever written: ours, in both languages, and then the
/// official tool's.
const STARTERS: [u64; 8] = [
    0xf0b2_4767_a3c2_0234,
    0xf66a_3ad1_2ab3_1da9,
    0x45de_f1df_f872_970e,
    0xc39c_4860_dd05_b6cd,
    0x0a68_192a_ed5a_a7cf,
    0x0e87_ddfe_ec33_8524,
    0x6260_4325_8829_48a1,
    0xb026_6b6e_6e3e_6e55,
];
/// The same for the sources of `init --exercise`.
static EMPTY_ASSIGNMENTS: LazyLock<Vec<u64>> = LazyLock::new(|| assignment::empty_sources().map(fingerprint).collect());
/// No starter is longer, whatever its white space has become, even with the statement pasted in as a comment.
const MAX_STARTER_BYTES: usize = 16_000;
/// More than the path of any desktop has.
const MAX_WRAPPING_FOLDERS: usize = 32;

#[derive(Default)]
pub struct Submission {
    /// Every file, as `wlk lint` would see it.
    pub handed_in: Vec<Unit>,
    /// The same, but that what `init` wrote and nobody touched is empty. It stays, since an import may name it.
    pub written: Vec<Unit>,
    /// The `.wlk` files that are empty for that reason.
    pub untouched: Vec<String>,
    /// What was handed in and couldn't be read.
    pub unread: Vec<Words>,
    /// The files of a zip that gave way to loose ones.
    pub superseded: Vec<Words>,
}

impl Submission {
    pub fn new(gathered: Gathered, is_imported_by_tests: impl Fn(&str) -> bool) -> Self {
        let found: Vec<_> = gathered.files.into_iter().map(|(path, bytes)| source::decode(path, &bytes)).collect();
        let parsed = |source: &Arc<Source>| project::unit(Arc::clone(source), false);
        let mut sources = found.clone();
        unwrap_folders(&mut sources, &is_imported_by_tests);
        let mut handed_in: Vec<Unit> = sources.iter().map(parsed).collect();
        let superseded = take_superseded(&mut handed_in, &found, &gathered.unzipped);
        sources = handed_in.iter().map(|unit| Arc::clone(&unit.tree.source)).collect();
        // What is left may all be in one more folder, and a tree knows its path.
        if !superseded.is_empty() && unwrap_folders(&mut sources, &is_imported_by_tests) {
            handed_in = sources.iter().map(parsed).collect();
        }
        let (mut written, mut untouched, is_untouched) = (handed_in.clone(), Vec::new(), untouched_among(&sources));
        for (unit, source) in written.iter_mut().zip(&sources).filter(|(_, source)| is_untouched(source)) {
            *unit = project::unit(Source::new(&source.path, ""), false);
            untouched.extend(source.path.ends_with(".wlk").then(|| source.path.clone()));
        }
        Self { handed_in, written, untouched, unread: gathered.unread, superseded }
    }

    /// Whether a file is plainly what `init` wrote, so that a zip's file with its path should take its place.
    pub fn is_placeholder(path: &str, bytes: &[u8]) -> bool {
        untouched_among(&[])(&source::decode(path.to_owned(), bytes))
    }

    pub fn about_starters(&self) -> Option<Words> {
        let paths = self.untouched.join(", ");
        match self.untouched.len() {
            0 => None,
            1 => Some(words!(
                "{paths} is just as `init` wrote it, so it doesn't count",
                "{paths} está tal como lo escribió `init`, así que no cuenta"
            )),
            _ => Some(words!(
                "these are just as `init` wrote them, so they don't count: {paths}",
                "estos están tal como los escribió `init`, así que no cuentan: {paths}"
            )),
        }
    }
}

/// A zip beside the student's work is often the statement or a backup, so its files never stand in for that work.
///
/// `found` has the source of each unit, under the path that it was handed in with.
fn take_superseded(units: &mut Vec<Unit>, found: &[Arc<Source>], unzipped: &FxHashSet<String>) -> Vec<Words> {
    if unzipped.is_empty() {
        return Vec::new();
    }
    let is_untouched = untouched_among(found);
    let is_work = |(_, it): &(&Unit, &Arc<Source>)| !unzipped.contains(&it.path) && !is_untouched(it);
    let taken: FxHashSet<Symbol> = units.iter().zip(found).filter(is_work).flat_map(|it| defined_names(it.0)).collect();
    let (mut notes, mut paths) = (Vec::new(), found.iter().map(|source| &source.path));
    units.retain(|unit| {
        let Some(path) = paths.next().filter(|&path| unzipped.contains(path)) else { return true };
        let clash = defined_names(unit).find(|name| taken.contains(name));
        notes.extend(clash.map(|name| {
            words!(
                "{path}, from a zip, doesn't count: a loose file defines {name} too",
                "{path}, que viene de un zip, no cuenta: un archivo suelto también define {name}"
            )
        }));
        clash.is_none()
    });
    notes
}

/// A note for each file that the tests never reach, and that defines a name which they take from another.
pub fn rivals(used: &[&Unit], unused: &[&Unit]) -> Vec<Words> {
    let homes = used.iter().flat_map(|&unit| defined_names(unit).map(move |name| (name, super::path(unit))));
    let homes: FxHashMap<Symbol, &str> = homes.collect();
    let note = |&unit: &&Unit| {
        let (path, (name, home)) = (super::path(unit), defined_names(unit).find_map(|it| homes.get_key_value(&it))?);
        Some(words!(
            "{path} defines {name} too, but the tests use the one in {home}",
            "{path} también define {name}, pero los tests usan lo que define {home}"
        ))
    };
    unused.iter().filter_map(note).collect()
}

/// The objects, classes and mixins of a `.wlk`.
fn defined_names(unit: &Unit) -> impl Iterator<Item = Symbol> {
    let name = |item: &Item| match item {
        Item::Module(module) if module.kind != ModuleKind::Describe => Some(module.name?.symbol),
        _ => None,
    };
    unit.tree.items.iter().filter(|_| super::path(unit).ends_with(".wlk")).filter_map(name)
}

/// Drops the folders that hold everything, as a zip's do, but not one that an import starts with. Answers if it did.
pub fn unwrap_folders(sources: &mut [Arc<Source>], is_imported_elsewhere: impl Fn(&str) -> bool) -> bool {
    let Some(first) = sources.first().cloned() else { return false };
    let mut wrapping = 0;
    for (slash, _) in first.path.match_indices('/').take(MAX_WRAPPING_FOLDERS) {
        let (prefix, folder) = (&first.path[..=slash], &first.path[wrapping..slash]);
        let is_wrapped =
            |source: &Arc<Source>| source.path.starts_with(prefix) && !project::imports_from(source, folder);
        if is_imported_elsewhere(folder) || !sources.iter().all(is_wrapped) {
            break;
        }
        wrapping = prefix.len();
    }
    if wrapping > 0 {
        sources.iter_mut().for_each(|source| *source = source.moved_to(&source.path[wrapping..]));
    }
    wrapping > 0
}

/// Tells the files that are as `init` wrote them.
///
/// The starter is a first Pepita, which a student may well write letter for letter. So it also has to be where `init`
/// puts it: in `example.wlk`, beside its own test, or beside the student's own Pepita.
fn untouched_among(all: &[Arc<Source>]) -> impl Fn(&Source) -> bool {
    let paths: FxHashSet<String> = all.iter().map(|source| source.path.to_lowercase()).collect();
    let has_own_pepita = all.iter().any(|source| source.text.contains("object pepita") && !is_starter(source));
    move |source| {
        let Some(print) = fingerprint_if_short(source) else { return false };
        if !STARTERS.contains(&print) {
            return EMPTY_ASSIGNMENTS.contains(&print);
        }
        let Some(stem) = source.path.strip_suffix(".wlk") else { return true };
        let name = stem.rsplit('/').next().unwrap_or(stem);
        let its_test = format!("{}test{name}.wtest", &stem[..stem.len() - name.len()]).to_lowercase();
        name == "example" || has_own_pepita || paths.contains(&its_test)
    }
}

/// Whether it is a file of `init --exercise` that nobody has filled in.
pub fn is_empty_assignment(source: &Source) -> bool {
    fingerprint_if_short(source).is_some_and(|print| EMPTY_ASSIGNMENTS.contains(&print))
}

fn is_starter(source: &Source) -> bool {
    fingerprint_if_short(source).is_some_and(|print| STARTERS.contains(&print))
}

fn fingerprint_if_short(source: &Source) -> Option<u64> {
    (source.text.len() <= MAX_STARTER_BYTES).then(|| fingerprint(&source.text))
}

/// The FNV-1a hash of a text without its white space, its imports, which hold the project's name, and its comments,
/// which may hold the student's.
fn fingerprint(text: &str) -> u64 {
    let mut code = text.to_owned();
    let comments = highlights(text).into_iter().rev().filter(|&(_, kind)| kind == Highlight::Comment);
    comments.for_each(|(span, _)| code.replace_range(span.range(), ""));
    let kept = code.lines().filter(|line| !line.starts_with("import ")).flat_map(str::split_whitespace);
    kept.flat_map(str::bytes)
        .fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}
