//! Measures grading a class from the campus's zip, which has a zip of Pepita for each student.

use std::fs::{self, File};
use std::io::{Cursor, Write};
use std::path::Path;
use std::process::Command;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::measure::fastest;
use crate::tool::show;
use crate::{Result, WLK, root};

pub fn classes() -> Result<()> {
    let (folder, pepita) = (tempfile::tempdir()?, root().join("examples/pepita"));
    let (class, submission) = (folder.path().join("class.zip"), zipped(&pepita)?);
    for students in [80, 800] {
        let mut zip = ZipWriter::new(File::create(&class)?);
        for student in 0..students {
            zip.start_file(format!("S{student}_{student}_assignsubmission_file/tp.zip"), SimpleFileOptions::default())?;
            zip.write_all(&submission)?;
        }
        zip.finish()?;
        for (flags, runs) in [(&[][..], 3), (&["--own-tests"][..], 1)] {
            let mut grade = Command::new(WLK);
            grade.args(["grade", "--lang", "en"]).arg(&class).arg("--tests").arg(&pepita).args(flags);
            let run = fastest(runs, grade.stderr(std::process::Stdio::null()), "")?;
            let what = format!("Grading a zip of {students} zips of Pepita {}", flags.join(" "));
            show(what.trim_end(), run, &format!("{students} submissions; {students} pass every test"))?;
        }
    }
    Ok(())
}

fn zipped(project: &Path) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for entry in fs::read_dir(project)? {
        let entry = entry?;
        zip.start_file(format!("tp/{}", entry.file_name().display()), SimpleFileOptions::default())?;
        zip.write_all(&fs::read(entry.path())?)?;
    }
    Ok(zip.finish()?.into_inner())
}
