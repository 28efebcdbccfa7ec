//! What each test is worth, and which other names a message may go by: the teacher's `rubric.toml`.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::diagnostic::{Words, closest, shortened, words};
use crate::source::{Source, Symbol};
use crate::testing::{Title, as_it_looks};

/// The only version of the format so far, and that of a rubric which doesn't say.
const VERSION: &str = "1";
const MAX_POINTS: f64 = 1e6;
const MAX_QUOTED_CHARACTERS: usize = 80;

/// Without a file it has no keys, and each test is worth 1.
#[derive(Debug, Default)]
pub struct Rubric {
    /// In the order written.
    pub keys: Vec<Key>,
    /// A message, and a name to try when it isn't understood, in the order of the tries.
    pub aliases: Vec<(Symbol, Symbol)>,
}

#[derive(Debug)]
pub struct Key {
    pub name: String,
    pub points: f64,
    /// The tests that share its points, by their indexes in the exam. There is at least one.
    tests: Vec<usize>,
}

/// What some passed tests come to, to two decimals.
#[derive(Clone, Debug, PartialEq)]
pub struct Points {
    pub total: f64,
    /// One for each key.
    pub subtotals: Vec<f64>,
}

struct Reading<'a> {
    source: &'a Source,
    /// For each test, the keys that would name it.
    names: Vec<Vec<String>>,
    rubric: Rubric,
    mistakes: Vec<Words>,
}

/// A key, where it is written, and its value.
type Setting<'a> = (&'a str, Range<usize>, &'a DeValue<'a>);

impl Rubric {
    pub const FILE: &str = "rubric.toml";

    /// Reads a rubric for some tests, or answers all its mistakes, each with its line.
    pub fn read(source: &Source, tests: &[Title]) -> Result<Self, Vec<Words>> {
        let names = tests.iter().map(names_of).collect();
        let mut reading = Reading { source, names, rubric: Self::default(), mistakes: Vec::new() };
        match DeTable::parse(&source.text) {
            Ok(table) => settings(table.get_ref()).into_iter().for_each(|setting| reading.section(setting)),
            Err(error) => reading.not_toml(&error),
        }
        if reading.mistakes.is_empty() { Ok(reading.rubric) } else { Err(reading.mistakes) }
    }

    /// The points for an exam of which these tests passed.
    pub fn points(&self, passed: &[bool]) -> Points {
        let mut is_named = vec![false; passed.len()];
        self.keys.iter().flat_map(|key| &key.tests).for_each(|&test| is_named[test] = true);
        let share = |key: &Key| key.tests.iter().filter(|&&test| passed[test]).count() as f64 / key.tests.len() as f64;
        let subtotals: Vec<f64> = self.keys.iter().map(|key| key.points * share(key)).collect();
        let others = passed.iter().zip(is_named).filter(|&(&passed, is_named)| passed && !is_named).count();
        let rounded = |points: f64| (points * 100.0).round() / 100.0;
        let total = rounded(subtotals.iter().sum::<f64>() + others as f64);
        Points { total, subtotals: subtotals.into_iter().map(rounded).collect() }
    }
}

impl Reading<'_> {
    fn section(&mut self, (name, place, value): Setting) {
        match (name, value) {
            ("points", DeValue::Table(table)) => settings(table).into_iter().for_each(|it| self.points("", it)),
            ("aliases", DeValue::Table(table)) => settings(table).into_iter().for_each(|it| self.aliases(it)),
            ("version", DeValue::Integer(version)) if version.as_str() == VERSION => {}
            ("version", _) => self.complain(
                place,
                words!("this wlk only reads version {VERSION}", "este wlk solo lee la versión {VERSION}"),
            ),
            _ => self.complain(
                place,
                words!(
                    "\"{name}\" means nothing here: all goes under [points] or [aliases]",
                    "\"{name}\" no significa nada acá: todo va debajo de [points] o de [aliases]"
                ),
            ),
        }
    }

    fn points(&mut self, prefix: &str, (name, place, value): Setting) {
        let name = as_it_looks(&format!("{prefix}{name}"));
        let points = match value {
            // To TOML, `milena.vuela` without quotes is a table.
            DeValue::Table(table) => {
                return settings(table).into_iter().for_each(|inner| self.points(&format!("{name}."), inner));
            }
            DeValue::Integer(number) => u32::from_str_radix(number.as_str(), number.radix()).ok().map(f64::from),
            DeValue::Float(number) => number.as_str().parse().ok(),
            _ => None,
        };
        let tests: Vec<usize> = (0..self.names.len()).filter(|&test| self.names[test].contains(&name)).collect();
        let mistake = match points.filter(|points| (0.0..=MAX_POINTS).contains(points)) {
            _ if tests.is_empty() => self.names_nothing(&name),
            _ if self.rubric.keys.iter().any(|key| key.name == name) => {
                words!("\"{name}\" has points already", "\"{name}\" ya tiene puntos")
            }
            None => words!(
                "the points of \"{name}\" must be a number from 0 to {MAX_POINTS}, without quotes, such as 2 or 1.5",
                "los puntos de \"{name}\" tienen que ser un número de 0 a {MAX_POINTS}, sin comillas, como 2 o 1.5"
            ),
            Some(points) => return self.rubric.keys.push(Key { name, points: points.abs(), tests }),
        };
        self.complain(place, mistake);
    }

    fn names_nothing(&self, name: &str) -> Words {
        let complaint =
            words!("\"{name}\" names no describe and no test", "\"{name}\" no nombra ningún describe ni test");
        let Some(meant) = closest(name, self.names.iter().flatten().map(String::as_str)) else { return complaint };
        complaint.because(&words!("did you mean \"{meant}\"?", "¿quisiste decir \"{meant}\"?"))
    }

    fn aliases(&mut self, (message, place, value): Setting) {
        let others: Option<Vec<&str>> = match value {
            DeValue::String(only) => Some(vec![only]),
            DeValue::Array(several) => several.iter().map(|it| it.get_ref().as_str()).collect(),
            _ => None,
        };
        let is_name =
            |name: &str| !name.is_empty() && !name.contains(|it: char| it.is_whitespace() || "().,".contains(it));
        let Some(others) = others.filter(|others| is_name(message) && others.iter().all(|it| is_name(it))) else {
            let mistake = words!(
                "an alias is written with bare names, as in ave = [\"cambiarAve\", \"setAve\"]",
                "un alias se escribe solo con nombres, como en ave = [\"cambiarAve\", \"setAve\"]"
            );
            return self.complain(place, mistake);
        };
        let symbol = |name: &str| Symbol::new(&as_it_looks(name));
        self.rubric.aliases.extend(others.into_iter().map(|other| (symbol(message), symbol(other))));
    }

    fn not_toml(&mut self, error: &toml::de::Error) {
        let place = error.span().unwrap_or_default();
        let line =
            shortened(self.source.slice(self.source.line_around(place.start as u32)).trim(), MAX_QUOTED_CHARACTERS);
        let mistake = words!(
            "`{line}` can't be read. Write each key once, in straight quotes, with plain spaces and a point for \
             decimals: \"pepita.vuela\" = 1.5",
            "no se entiende `{line}`. Escribí cada clave una sola vez, entre comillas rectas, con espacios comunes y \
             con punto decimal: \"pepita.vuela\" = 1.5"
        );
        self.complain(place, mistake);
    }

    fn complain(&mut self, place: Range<usize>, mistake: Words) {
        let (path, line) = (&self.source.path, self.source.line(place.start as u32));
        self.mistakes.push(Words::verbatim(&format!("{path}:{line}")).because(&mistake));
    }
}

/// In the order written.
fn settings<'a>(table: &'a DeTable<'a>) -> Vec<Setting<'a>> {
    let mut settings: Vec<Setting> =
        table.iter().map(|(key, value)| (key.get_ref().as_ref(), key.span(), Spanned::get_ref(value))).collect();
    settings.sort_by_key(|(_, place, _)| place.start);
    settings
}

fn names_of(Title { describe, name, .. }: &Title) -> Vec<String> {
    let within = describe.iter().flat_map(|describe| [describe.clone(), format!("{describe}.{name}")]);
    within.chain([name.clone()]).map(|name| as_it_looks(&name)).collect()
}
