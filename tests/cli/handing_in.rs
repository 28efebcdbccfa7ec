//! `wlk grade` on what a campus hands a teacher: zips, zips in zips, and all that isn't what was asked for.

use std::io::{Cursor, Read, Write};

use serde_json::{Value, json};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::grading::{RIGHT, TESTS, class, graded, row};
use crate::sandbox::{Sandbox, files_under};

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A zip of one file, with some bytes of its directory's entry overwritten.
fn tampered(offset: usize, bytes: &[u8]) -> Vec<u8> {
    let mut zip = zipped(&[("aves.wlk", RIGHT.as_bytes())]);
    let entry = zip.windows(4).rposition(|it| it == b"PK\x01\x02").unwrap();
    zip[entry + offset..][..bytes.len()].copy_from_slice(bytes);
    zip
}

fn graded_zip(sandbox: &Sandbox, arguments: &str) -> Vec<Value> {
    let ran = sandbox.wlk(&format!("grade entregas.zip --tests catedra --format json {arguments}"));
    ran.exits(0).json()["submissions"].as_array().unwrap().clone()
}

fn column(rows: &[Value], field: &str) -> Value {
    rows.iter().map(|row| row[field].clone()).collect()
}

#[test]
fn every_shape_of_submission_gets_a_row_and_the_same_from_a_folder_as_from_a_zip() {
    let right = RIGHT.as_bytes();
    let project = zipped(&[("tp/aves.wlk", right), ("__MACOSX/tp/._aves.wlk", b"\0")]);
    let (locked, huge) = (tampered(8, &[1]), tampered(24, &3_000_000_000_u32.to_le_bytes()));
    let files: [(&str, &[u8]); 13] = [
        ("Ana Nu\u{301}n\u{303}ez_48213_assignsubmission_file/tp.zip", &project),
        ("Beto_2_assignsubmission_file_aves.wlk", right),
        ("Beto_2_assignsubmission_file_otro.wlk", b"object otro {}"),
        ("caro.zip", &zipped(&[("adentro.zip", &project)])),
        ("dani.paz.wlk", right),
        ("eva/AVES.WLK", right),
        ("fede.rar", b"Rar!"),
        ("gabi/aves.wlk.txt", right),
        ("hugo.zip", &locked),
        ("ines/tp.zip", &huge),
        ("juan.zip", b"Rar!"),
        ("kari.pdf", b"%PDF"),
        (".DS_Store", b""),
    ];
    let sandbox = class(&[]);
    files.iter().for_each(|(path, bytes)| sandbox.write(format!("entregas/{path}"), bytes));
    sandbox.write("entregas.zip", zipped(&files));
    let rows = graded_zip(&sandbox, "");
    let told: Vec<Value> = rows.iter().map(|row| json!([row["student"], row["passed"], row["problem"]])).collect();
    let expected = json!([
        ["Ana Núñez", 3, null],
        ["Beto", 3, null],
        ["caro", 3, null],
        ["dani.paz", 3, null],
        ["eva", 3, null],
        ["fede", 0, "fede.rar: a .rar can't be opened, only a .zip"],
        ["gabi", 0, "aves.wlk.txt: its name ends in .txt"],
        ["hugo", 0, "hugo.zip: it has a password"],
        ["ines", 0, "it is too big: unpacked, it passes the limit of 256 MiB"],
        ["juan", 0, "juan.zip: it is damaged, or it is not a zip"],
        ["kari", 0, "kari.pdf: it is neither Wollok code nor a zip"],
    ]);
    assert_eq!(Value::from(told), expected);
    assert_eq!(graded(&sandbox, ""), rows);
}

#[test]
fn what_was_not_read_is_the_problem_if_tests_fail_and_a_note_if_none_does() {
    let sandbox = class(&[("a/aves.wlk", RIGHT), ("a/v.7z", ""), ("b/aves.wlk.txt", RIGHT), ("b/x.wlk", "")]);
    let rows = graded(&sandbox, "");
    assert_eq!(
        (row(&rows[0]), &rows[0]["notes"]),
        (json!([3, 0, 0, null]), &json!(["v.7z: a .7z can't be opened, only a .zip"]))
    );
    assert_eq!(rows[1]["problem"], "aves.wlk.txt: its name ends in .txt; not defined: pepita");
}

#[test]
fn a_zip_beside_the_work_adds_to_it_and_never_stands_in_for_it() {
    let sandbox = class(&[("ana/tp.wlk", RIGHT), ("beto/src/aves.wlk", RIGHT), ("caro/otro.wlk", "object otro {}")]);
    sandbox.write("entregas/ana/copia.zip", zipped(&[("viejo/modelo.wlk", b"object pepita {}")]));
    sandbox.write("entregas/beto/enunciado.zip", zipped(&[("aves.wlk", b"object pepita {}")]));
    sandbox.write("entregas/caro/resto.zip", zipped(&[("aves.wlk", RIGHT.as_bytes())]));
    let rows = graded(&sandbox, "");
    assert_eq!(column(&rows, "passed"), json!([3, 3, 3]));
    assert_eq!(rows[1]["notes"], json!(["aves.wlk, from a zip, doesn't count: a loose file defines pepita too"]));
}

#[test]
fn the_teachers_own_papers_are_named_and_get_no_row() {
    let sandbox = class(&[("ana/aves.wlk", RIGHT), ("lista.csv", "")]);
    for _ in 0..2 {
        let ran = sandbox.wlk("grade entregas --tests catedra -o entregas/notas.xlsx --feedback entregas").exits(0);
        ran.says("aren't taken for submissions: lista.csv\n").says("1 submission;");
    }
}

#[cfg(unix)]
#[test]
fn a_dangling_link_gets_a_row() {
    let sandbox = class(&[("beto/notas.txt", "")]);
    std::os::unix::fs::symlink("nada", sandbox.path("entregas/ana")).unwrap();
    std::os::unix::fs::symlink("nada", sandbox.path("entregas/beto/aves.wlk")).unwrap();
    let why = "it is a link to something that doesn't exist";
    assert_eq!(column(&graded(&sandbox, ""), "problem"), json!([format!("ana: {why}"), format!("aves.wlk: {why}")]));
}

#[test]
fn a_class_that_was_zipped_with_its_folder_is_unwrapped_and_a_lone_student_is_not() {
    let (sandbox, right) = (class(&[]), RIGHT.as_bytes());
    sandbox.write("entregas.zip", zipped(&[("entregas/ana/aves.wlk", right), ("entregas/beto/aves.wlk", right)]));
    assert_eq!(column(&graded_zip(&sandbox, ""), "student"), json!(["ana", "beto"]));
    std::fs::rename(sandbox.path("entregas.zip"), sandbox.path("entregas(1).zip")).unwrap();
    sandbox.wlk("grade entregas(1).zip --tests catedra").exits(0).says("2 submissions;");
    sandbox.write("entregas.zip", zipped(&[("ana/src/aves.wlk", right), ("ana/tests/a.wtest", b"")]));
    assert_eq!(column(&graded_zip(&sandbox, ""), "student"), json!(["ana"]));
    sandbox.write("entregas.zip", zipped(&[("entregas/src/aves.wlk", right), ("entregas/tests/a.wtest", b"")]));
    assert_eq!(column(&graded_zip(&sandbox, ""), "student"), json!(["entregas"]));
    sandbox.write("entregas.zip", "no");
    sandbox.wlk("grade entregas.zip --tests catedra").exits(1).says("it is not a zip");
}

#[test]
fn no_name_in_a_zip_puts_a_file_outside_the_feedbacks_folder() {
    let (sandbox, long) = (class(&[]), format!("{}/aves.wlk", "ñ".repeat(300)));
    let paths = ["../../a/aves.wlk", "/b/aves.wlk", "C:\\c\\aves.wlk", "CON/aves.wlk", "B/aves.wlk", &long];
    sandbox.write("entregas.zip", zipped(&paths.map(|path| (path, RIGHT.as_bytes()))));
    assert_eq!(column(&graded_zip(&sandbox, "--feedback x/fb"), "passed"), json!(vec![3; 6]));
    let written = files_under(sandbox.root(), "").into_iter().filter(|file| file.starts_with(sandbox.path("x/fb")));
    let names: Vec<String> = written.map(|file| file.file_stem().unwrap().to_string_lossy().into_owned()).collect();
    assert_eq!(names, ["B", "C_", "_CON", "a", "b (2)", &"ñ".repeat(100)]);
    assert_eq!(files_under(sandbox.root(), "").len(), names.len() + 2);
}

#[test]
fn the_output_file_is_written_in_the_format_of_its_extension() {
    let sandbox = class(&[("ana/aves.wlk", RIGHT)]);
    for format in ["csv", "json"] {
        let ran = sandbox.wlk(&format!("grade entregas --tests catedra --format {format} --output notas.{format}"));
        assert_eq!(ran.exits(0).stdout, sandbox.read(&format!("notas.{format}")));
    }
    for (file, why) in [("a.xls", "none of them"), ("x/a.csv", "doesn't exist"), ("entregas/ana/a.csv", "inside")] {
        assert_eq!(
            sandbox.wlk(&format!("grade entregas --tests catedra --output {file}")).exits(1).says(why).stdout,
            ""
        );
    }
}

#[test]
fn the_workbook_has_a_column_for_each_test_and_no_formula() {
    let sandbox = class(&[("=1+1/aves.wlk", &RIGHT.replace("energia -= 10 + km", "self.error(\"=A1\")"))]);
    sandbox.write("catedra/aves.wtest", TESTS.replace("vuela", "<vuela>"));
    sandbox.wlk("grade entregas --tests catedra --output notas.xlsx").exits(0);
    let mut workbook = ZipArchive::new(std::fs::File::open(sandbox.path("notas.xlsx")).unwrap()).unwrap();
    let mut part = |name: &str| {
        let mut text = String::new();
        workbook.by_name(&format!("xl/{name}.xml")).unwrap().read_to_string(&mut text).unwrap();
        text
    };
    let strings = part("sharedStrings");
    assert!(
        ["=1+1", "=A1", "pepita › &lt;vuela&gt;"].iter().all(|it| strings.contains(&format!("<t>{it}</t>"))),
        "{strings}"
    );
    assert!((1..=3).all(|sheet| !part(&format!("worksheets/sheet{sheet}")).contains("<f>")));
    let results = r#"<c r="C2"><v>1</v></c><c r="D2"><v>0</v></c><c r="E2"><v>1</v></c>"#;
    assert!(part("worksheets/sheet2").contains(results));
}

#[test]
fn an_untouched_file_gives_way_to_the_solved_one_in_a_zip_beside_it() {
    let sandbox = class(&[]);
    sandbox.wlk("init entregas/ana --exercise pepita --noGit").exits(0);
    sandbox.write("entregas/ana/resuelto.zip", zipped(&[("aves.wlk", RIGHT.as_bytes())]));
    assert_eq!(row(&graded(&sandbox, "")[0]), json!([3, 0, 0, null]));
}
