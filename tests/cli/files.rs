//! Projects as students keep them: any encoding, odd names, and everything else that ends up in a folder.

use crate::sandbox::Sandbox;

const MODEL: &str = "object ñandú {\n  method precio() = \"5 €\"\n}\n";
const TESTS: &str = "import año.*\ntest \"t\" { assert.equals(\"5 €\", ñandú.precio()) }";

fn project() -> Sandbox {
    Sandbox::with(&[("año.wlk", MODEL), ("a.wtest", TESTS)])
}

#[test]
fn any_encoding_and_line_end_gives_the_same_result() {
    let utf16 = format!("\u{feff}{MODEL}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows = b"object \xf1and\xfa {\r\n  method precio() = \"5 \x80\"\r\n}".to_vec();
    for bytes in [utf16, windows, format!("\u{feff}{}", MODEL.replace('\n', "\r")).into_bytes()] {
        let sandbox = project();
        sandbox.write("año.wlk", bytes);
        sandbox.wlk("test").exits(0).says("1 passed");
    }
}

#[test]
fn folders_and_files_may_have_any_name() {
    let folder = "TP 1 (final).v2 [copia]";
    let sandbox =
        Sandbox::with(&[(&format!("{folder}/an\u{303}o.wlk"), MODEL), (&format!("{folder}/mi-test.wtest"), TESTS)]);
    assert_eq!(
        sandbox.wlk("test --format json").exits(0).json()["tests"][0]["file"],
        format!("{folder}/mi-test.wtest")
    );
    assert_eq!(sandbox.wlk(&format!("test --format json -p '{folder}'")).json()["tests"][0]["file"], "mi-test.wtest");
}

#[test]
fn a_named_file_may_have_its_extension_in_capitals_but_not_another_one() {
    let sandbox = Sandbox::with(&[("A.WLK", "1 + 1 // => 2"), ("b.wlk.txt", "")]);
    sandbox.wlk("test A.WLK").exits(0).says("1 passed");
    sandbox.wlk("run b.wlk.txt").exits(1).says("b.wlk.txt is not a .wlk, .wtest or .wpgm file");
}

#[test]
fn what_is_hidden_or_foreign_is_not_source() {
    let sandbox = project();
    for junk in
        ["._año.wlk", ".history/año.wlk", "node_modules/x/a.wlk", "__MACOSX/a.wtest", "año.wlk~", "x.wlk/notas.txt"]
    {
        sandbox.write(junk, b"\0\x05\x16\x07 {{{");
    }
    sandbox.wlk("lint").exits(0).says("No problems in 2 files");
}

#[test]
fn a_package_json_that_does_not_parse_is_a_warning() {
    let sandbox = project();
    sandbox.write("package.json", "\u{feff}{ \"wollokVersion\": 7, \"resourceFolder\": [] }");
    assert_eq!(sandbox.wlk("test").exits(0).stderr, "");
    sandbox.write("package.json", "{\n  \"name\": \"ñ\",\n}");
    sandbox.wlk("test").exits(0).says("package.json:3").says("1 passed");
    assert_eq!(sandbox.wlk("lint --format json").exits(0).json()["problems"][0]["level"], "warning");
}

#[test]
fn a_huge_file_is_refused_without_being_read_whole() {
    let sandbox = project();
    std::fs::File::create(sandbox.path("video.wlk"))
        .unwrap()
        .set_len(if cfg!(unix) { 1 << 36 } else { 1 << 24 })
        .unwrap();
    sandbox.wlk("lint").exits(1).says("video.wlk:1").says("8 MiB");
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::symlink;

    use super::*;

    #[test]
    fn links_are_followed_but_never_in_circles() {
        let sandbox =
            Sandbox::with(&[("tp/src/a.wtest", "import lib.año.*"), ("lib/año.wlk", MODEL), ("otro/b.wlk", "{")]);
        let links =
            [("../lib", "tp/lib"), (".", "tp/yo"), ("../..", "tp/src/arriba"), (".", "lib/yo"), ("x.wlk", "tp/x.wlk")];
        links.iter().for_each(|(target, link)| symlink(target, sandbox.path(link)).unwrap());
        sandbox.wlk("lint -p tp").exits(0).says("in 2 files");
    }

    #[test]
    fn a_pipe_is_never_opened() {
        let sandbox = project();
        let made =
            std::process::Command::new("mkfifo").args(["p.wlk", "package.json"]).current_dir(sandbox.root()).status();
        assert!(made.unwrap().success());
        sandbox.wlk("test").exits(0).says("1 passed");
        sandbox.wlk("run p.wlk").exits(1).says("p.wlk:1").says("can't be read: it is not a file");
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_name_in_the_windows_code_page_can_be_imported() {
        use std::os::unix::ffi::OsStrExt;
        let sandbox = Sandbox::with(&[("a.wtest", TESTS)]);
        sandbox.write(std::ffi::OsStr::from_bytes(b"a\xf1o.wlk"), MODEL);
        sandbox.wlk("test").exits(0).says("1 passed");
    }
}

#[test]
fn a_file_that_notepad_saved_as_text_is_pointed_out_unless_it_is_a_spare_copy() {
    let sandbox = Sandbox::with(&[("año.wlk.txt", MODEL), ("a.wtest", TESTS)]);
    sandbox.wlk("test").exits(1).says("savedAsText").says("Rename it to año.wlk.");
    sandbox.write("año.wlk", MODEL);
    assert_eq!(sandbox.wlk("test").exits(0).stderr.matches("savedAsText").count(), 0);
}

#[test]
fn a_file_is_not_written_into_a_folder_that_is_not_there() {
    let sandbox = Sandbox::with(&[]);
    sandbox.wlk_reading("", "1\n:save nada/a.wlk").says("nada/a.wlk can't be written: its folder doesn't exist");
}
