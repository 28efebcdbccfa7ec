//! Sends the class's marks to standard output, and to the file of `--output`.

use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::Path;

use crate::cli::Context;
use crate::cli::arguments::GradeFormat;
use crate::diagnostic::{Words, words};
use crate::report::grades::{self, Class};
use crate::system::{Existing, Stream, unwritable, write_whole};

pub struct Output<'a> {
    file: &'a Path,
    encode: fn(Class) -> Result<Vec<u8>, Words>,
}

impl<'a> Output<'a> {
    /// It refuses now what would fail once the whole class had been graded.
    pub fn to(file: &'a Path) -> Result<Self, Words> {
        let encode = match file.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("xlsx") => grades::workbook,
            Some("csv") => |class: Class| Ok(grades::csv(class).into_bytes()),
            Some("json") => |class: Class| Ok(json(class, Vec::new())),
            _ => {
                let file = file.display();
                return Err(words!(
                    "--output writes a .xlsx, a .csv or a .json, and {file} is none of them",
                    "--output escribe un .xlsx, un .csv o un .json, y {file} no es ninguno de esos"
                ));
            }
        };
        if file.is_dir() {
            return Err(unwritable(file, &ErrorKind::IsADirectory.into()));
        }
        Ok(Self { file, encode })
    }

    /// The same for its folder, which may be the one that was just made for the feedback.
    pub fn check_folder(&self) -> Result<(), Words> {
        let folder = Path::new(".").join(self.file.parent().unwrap_or(self.file));
        if folder.is_dir() { Ok(()) } else { Err(unwritable(self.file, &ErrorKind::NotFound.into())) }
    }

    pub fn save(&self, class: Class, context: &Context) -> Result<(), Words> {
        let (bytes, file) = ((self.encode)(class)?, self.file.display());
        write_whole(self.file, &bytes, Existing::Replace).map_err(|error| unwritable(self.file, &error))?;
        Stream::Error.write_line(&context.style(Stream::Error).say(&words!("Wrote {file}.", "Se escribió {file}.")));
        Ok(())
    }
}

pub fn print(class: Class, format: GradeFormat, context: &Context) {
    let (is_verbose, style) = (context.settings.is_verbose, context.style(Stream::Output));
    match format {
        GradeFormat::Text => Stream::Output.write(&grades::table(class, is_verbose, style)),
        GradeFormat::Csv => Stream::Output.write(&grades::csv(class)),
        GradeFormat::Json => drop(json(class, BufWriter::new(Printer))),
    }
}

fn json<W: Write>(class: Class, mut writer: W) -> W {
    let written = serde_json::to_writer_pretty(&mut writer, &grades::document(class)).map_err(io::Error::from);
    written.and_then(|()| writer.write_all(b"\n")).expect("neither memory nor a stream refuses a write");
    writer
}

/// Standard output, for a document too long to hold. serde_json never writes part of a character.
struct Printer;

impl Write for Printer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Stream::Output.write(&String::from_utf8_lossy(bytes));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
