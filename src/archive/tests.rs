//! Zips as people make them, and as nobody should.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::gathering::{MAX_DEPTH, MAX_FILES, MAX_SOURCE_BYTES, MAX_UNPACKED_BYTES};
use super::{Gathered, Gathering};
use crate::diagnostic::{Language, Words};
use crate::source::MAX_FILE_BYTES;

const CENTRAL_HEADER: &[u8] = b"PK\x01\x02";

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default().compression_method(CompressionMethod::Stored)).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// The zip with some bytes overwritten, at an offset from each place where others are.
fn patched(mut zip: Vec<u8>, mark: &[u8], offset: usize, bytes: &[u8]) -> Vec<u8> {
    let places: Vec<usize> = (0..zip.len()).filter(|&at| zip[at..].starts_with(mark)).collect();
    places.into_iter().for_each(|at| zip[at + offset..][..bytes.len()].copy_from_slice(bytes));
    zip
}

fn gather(files: &[(&str, &[u8])]) -> Result<Gathered, Words> {
    let mut gathering = Gathering::new(|path| path.ends_with(".png"));
    files.iter().try_for_each(|(path, bytes)| gathering.add(path, bytes.len() as u64, |_| Ok(bytes.to_vec())))?;
    gathering.finish()
}

/// The paths that were read, and then the remarks. Or else, the refusal.
fn told(files: &[(&str, &[u8])]) -> Vec<String> {
    let english = |words: &Words| words.get(Language::English).to_owned();
    match gather(files) {
        Ok(found) => found.files.into_keys().chain(found.unread.iter().map(english)).collect(),
        Err(why) => vec![english(&why)],
    }
}

#[test]
fn a_zip_gives_its_source_and_what_else_is_wanted_and_nothing_hidden() {
    let paths = ["a.wlk", "B.WLK", "c.png", "d.pdf", "__MACOSX/._a.wlk", ".git/e.wlk", "node_modules/x/f.wlk"];
    let zip = zipped(&paths.map(|path| (path, path.as_bytes())));
    assert_eq!(told(&[("tp/TP.ZIP", &zip)]), ["tp/B.wlk", "tp/a.wlk", "tp/c.png"]);
    assert_eq!(gather(&[("tp.zip", &zip)]).unwrap().files["a.wlk"], b"a.wlk");
}

#[test]
fn names_are_read_as_windows_and_macos_write_them() {
    let windows = patched(zipped(&[("#####\\a.wlk", b"")]), b"#####", 0, b"\xb5\xd6\xe0\xe9\xa4");
    assert_eq!(told(&[("tp.zip", &windows)]), ["ÁÍÓÚñ/a.wlk"]);
    let macos = patched(zipped(&[("#####.wlk", b"")]), b"#####", 0, "n\u{303}ú".as_bytes());
    assert_eq!(told(&[("tp.zip", &macos)]), ["ñú.wlk"]);
}

#[test]
fn a_path_never_leads_outside() {
    let zip = zipped(&[("../../a.wlk", b"1"), ("/etc/b.wlk", b"2"), ("x/..\\..\\c.wlk", b"3"), ("..", b"")]);
    assert_eq!(told(&[("tp.zip", &zip)]), ["a.wlk", "etc/b.wlk", "x/c.wlk"]);
}

#[test]
fn what_cannot_be_read_is_told() {
    let zip = || zipped(&[("a.wlk", b"object a {}")]);
    let cases = [
        (patched(zip(), CENTRAL_HEADER, 8, &[1]), "tp.zip: it has a password"),
        (patched(zip(), CENTRAL_HEADER, 10, &[14]), "a.wlk: it is compressed with a method other than Deflate"),
        (patched(zip(), b"object", 0, b"x"), "a.wlk: it is damaged inside its zip"),
        (patched(zip(), CENTRAL_HEADER, 24, &[3]), "a.wlk: it is damaged inside its zip"),
        (zip()[..40].to_vec(), "tp.zip: it is damaged, or it is not a zip"),
        (zipped(&[("tp.rar", b"")]), "tp.rar: a .rar can't be opened, only a .zip"),
        (zipped(&[("a.wlk.txt", b"")]), "a.wlk.txt: its name ends in .txt"),
    ];
    cases.iter().for_each(|(zip, remark)| assert_eq!(told(&[("tp.zip", zip)]), [*remark]));
    assert_eq!(told(&[("a.wlk", b""), ("a.wlk.bak", b"")]), ["a.wlk"]);
}

#[test]
fn a_zip_beside_what_it_unpacks_to_adds_nothing_and_another_version_is_told() {
    assert_eq!(told(&[("tp.zip", &zipped(&[("a.wlk", b"1")])), ("tp/a.wlk", b"1")]), ["tp/a.wlk"]);
    let found = gather(&[("a.zip", &zipped(&[("a.wlk", b"old")])), ("a.wlk", b"new")]).unwrap();
    assert_eq!((&found.files["a.wlk"][..], found.unread.len()), (&b"new"[..], 1));
}

#[test]
fn zips_are_opened_inside_zips_up_to_a_depth() {
    let nested = |depth| (1..depth).fold(zipped(&[("a.wlk", b"")]), |inner, _| zipped(&[("z.zip", &inner)]));
    assert_eq!(told(&[("tp.zip", &nested(MAX_DEPTH))]), ["a.wlk"]);
    assert_eq!(told(&[("tp.zip", &nested(MAX_DEPTH + 1))]), ["it has zips inside zips more than 4 deep"]);
}

#[test]
fn sizes_are_added_up_before_anything_is_unpacked() {
    let claiming = |bytes: u64| {
        let zip = zipped(&[("a.bin", b""), ("b.bin", b"")]);
        told(&[("tp.zip", &patched(zip, CENTRAL_HEADER, 24, &(bytes as u32).to_le_bytes()))])
    };
    assert_eq!(claiming(MAX_UNPACKED_BYTES / 2 - 1000), [""; 0]);
    assert_eq!(claiming(MAX_UNPACKED_BYTES / 2), ["it is too big: unpacked, it passes the limit of 256 MiB"]);
}

#[test]
fn source_is_read_up_to_its_limits() {
    let many = |count: usize, bytes: &[u8]| {
        let names: Vec<String> = (0..count).map(|number| format!("{number}.wlk")).collect();
        gather(&names.iter().map(|name| (name.as_str(), bytes)).collect::<Vec<_>>()).is_ok()
    };
    let (large, fitting) = (vec![0; MAX_FILE_BYTES], MAX_SOURCE_BYTES / MAX_FILE_BYTES);
    assert!(many(fitting, &large) && !many(fitting + 1, &large));
    assert!(many(MAX_FILES, b"") && !many(MAX_FILES + 1, b""));
}
