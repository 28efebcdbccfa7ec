//! Test results as the JUnit XML that CI servers read: a suite for each file, and a class for each `describe`.

use std::io;
use std::time::Duration;

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::{Style, failure, printable};
use crate::diagnostic::Language;
use crate::testing::{Outcome, Status, Tally};

type Xml = Writer<Vec<u8>>;

pub fn junit(outcomes: &[Outcome], elapsed: Duration, language: Language) -> String {
    let mut xml = Writer::new_with_indent(Vec::new(), ' ', 2);
    write(&mut xml, outcomes, elapsed, language).expect("writing to memory can't fail");
    String::from_utf8_lossy(&xml.into_inner()).into_owned() + "\n"
}

fn write(xml: &mut Xml, outcomes: &[Outcome], elapsed: Duration, language: Language) -> io::Result<()> {
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    let time = ("time", format!("{:.3}", elapsed.as_secs_f64()));
    element(xml, "testsuites", counts(outcomes).into_iter().chain([time]), |xml| {
        outcomes.chunk_by(|one, next| one.title.file() == next.title.file()).try_for_each(|of_file| {
            let name = ("name", of_file[0].title.file().to_owned());
            element(xml, "testsuite", [name].into_iter().chain(counts(of_file)), |xml| {
                of_file.iter().try_for_each(|outcome| case(xml, outcome, language))
            })
        })
    })
}

fn case(xml: &mut Xml, outcome: &Outcome, language: Language) -> io::Result<()> {
    let title = &outcome.title;
    let class = title.describe.as_ref().map_or_else(|| title.package(), |name| format!("{}.{name}", title.package()));
    let attributes = [
        ("name", title.name.clone()),
        ("classname", class),
        ("file", title.file().to_owned()),
        ("line", title.place.line().to_string()),
    ];
    element(xml, "testcase", attributes, |xml| {
        let Some(thrown) = &outcome.failure else { return Ok(()) };
        let name = if outcome.status() == Status::Failed { "failure" } else { "error" };
        let attributes = [("message", thrown.gist(language).to_owned()), ("type", thrown.class.clone())];
        let drawn = allowed(&failure(thrown, Style::plain(language)));
        element(xml, name, attributes, |xml| xml.write_event(Event::Text(BytesText::new(&drawn))))
    })
}

fn counts(outcomes: &[Outcome]) -> [(&'static str, String); 3] {
    let tally = Tally::of(outcomes.iter().map(Outcome::status));
    [("tests", tally.total()), ("failures", tally.failed), ("errors", tally.errored)]
        .map(|(name, count)| (name, count.to_string()))
}

fn element(
    xml: &mut Xml,
    name: &str,
    attributes: impl IntoIterator<Item = (&'static str, String)>,
    content: impl FnOnce(&mut Xml) -> io::Result<()>,
) -> io::Result<()> {
    let mut element = xml.create_element(name);
    for (name, value) in attributes {
        element = element.with_attribute((name, allowed(&value).as_str()));
    }
    element.write_inner_content(content).map(drop)
}

/// XML has no way at all to write most control characters, nor these two.
fn allowed(text: &str) -> String {
    printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
