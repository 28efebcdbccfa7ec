//! Test results as the JUnit XML that CI servers read: a suite for each file, and a class for each `describe`.

use std::io;
use std::time::Duration;

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::{Style, failure, fit_for_xml, problem};
use crate::diagnostic::{Diagnostic, Language};
use crate::engine::Failure;
use crate::source::Place;
use crate::testing::{Outcome, Status, Tally};

type Xml = Writer<Vec<u8>>;

/// A `testcase`: a test or, since CI servers show nothing else, what kept tests from running.
pub struct Case {
    name: String,
    class: String,
    file: String,
    line: usize,
    time: Duration,
    status: Status,
    fault: Option<Fault>,
}

struct Fault {
    message: String,
    kind: String,
    drawn: String,
}

impl Case {
    pub fn of_test(outcome: &Outcome, time: Duration, language: Language) -> Self {
        let title = &outcome.title;
        Self {
            name: title.name.clone(),
            class: title.describe.as_ref().map_or_else(|| title.package(), |it| format!("{}.{it}", title.package())),
            file: title.file().to_owned(),
            line: title.place.line(),
            time,
            status: outcome.status(),
            fault: outcome.failure.as_ref().map(|thrown| Fault::of(thrown, language)),
        }
    }

    pub fn of_load_error(error: &Diagnostic, language: Language) -> Self {
        let (message, kind) = (error.message.get(language).to_owned(), error.code.name().to_owned());
        let fault = Fault { message, kind, drawn: problem::render(error, Style::plain(language)) };
        Self::of_obstacle(language.pick("loading", "carga"), Some(&error.place), fault)
    }

    pub fn of_set_up(thrown: &Failure, language: Language) -> Self {
        let place = thrown.frames.first().map(|frame| &frame.place);
        Self::of_obstacle(language.pick("setting up", "creación de los objetos"), place, Fault::of(thrown, language))
    }

    /// Its place is part of its name, since servers take the cases of one name for a single test.
    fn of_obstacle(class: &str, place: Option<&Place>, fault: Fault) -> Self {
        let (file, (line, column)) = place.map_or((class, (1, 1)), |Place { source, span }| {
            (source.path.as_str(), source.line_and_column(span.start))
        });
        Self {
            name: format!("{file}:{line}:{column}"),
            class: class.to_owned(),
            file: file.to_owned(),
            line,
            time: Duration::ZERO,
            status: Status::Errored,
            fault: Some(fault),
        }
    }
}

impl Fault {
    fn of(thrown: &Failure, language: Language) -> Self {
        let drawn = failure(thrown, Style::plain(language));
        Self { message: thrown.gist(language).to_owned(), kind: thrown.class.clone(), drawn }
    }
}

pub fn document(cases: &[Case], elapsed: Duration) -> String {
    let mut xml = Writer::new_with_indent(Vec::new(), ' ', 2);
    write(&mut xml, cases, elapsed).expect("writing to memory can't fail");
    String::from_utf8_lossy(&xml.into_inner()).into_owned() + "\n"
}

fn write(xml: &mut Xml, cases: &[Case], elapsed: Duration) -> io::Result<()> {
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    element(xml, "testsuites", counts(cases).into_iter().chain([time(elapsed)]), |xml| {
        cases.chunk_by(|one, next| one.file == next.file).try_for_each(|of_file| {
            let (name, spent) = (("name", of_file[0].file.clone()), of_file.iter().map(|it| it.time).sum());
            element(xml, "testsuite", [name].into_iter().chain(counts(of_file)).chain([time(spent)]), |xml| {
                of_file.iter().try_for_each(|it| case(xml, it))
            })
        })
    })
}

fn case(xml: &mut Xml, case: &Case) -> io::Result<()> {
    let attributes = [
        ("name", case.name.clone()),
        ("classname", case.class.clone()),
        ("file", case.file.clone()),
        ("line", case.line.to_string()),
        time(case.time),
    ];
    element(xml, "testcase", attributes, |xml| {
        let Some(Fault { message, kind, drawn }) = &case.fault else { return Ok(()) };
        let name = if case.status == Status::Failed { "failure" } else { "error" };
        let attributes = [("message", message.clone()), ("type", kind.clone())];
        element(xml, name, attributes, |xml| xml.write_event(Event::Text(BytesText::new(&fit_for_xml(drawn)))))
    })
}

fn counts(cases: &[Case]) -> [(&'static str, String); 3] {
    let tally = Tally::of(cases.iter().map(|case| case.status));
    [("tests", tally.total()), ("failures", tally.failed), ("errors", tally.errored)]
        .map(|(name, count)| (name, count.to_string()))
}

fn time(spent: Duration) -> (&'static str, String) {
    ("time", format!("{:.3}", spent.as_secs_f64()))
}

fn element(
    xml: &mut Xml,
    name: &str,
    attributes: impl IntoIterator<Item = (&'static str, String)>,
    content: impl FnOnce(&mut Xml) -> io::Result<()>,
) -> io::Result<()> {
    let mut element = xml.create_element(name);
    for (name, value) in attributes {
        element = element.with_attribute((name, fit_for_xml(&value).as_str()));
    }
    element.write_inner_content(content).map(drop)
}
