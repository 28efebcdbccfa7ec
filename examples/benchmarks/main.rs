//! Measures `wlk`: `cargo bench`, or `cargo bench -- NAME...` for some loads or sections.
//!
//! The loads also run on Lua (`LUA`, else `lua5.4`), on LuaJIT's interpreter (`LUAJIT`, else `luajit`) and, scaled
//! down, on the reference (`WOLLOK_REFERENCE`, else `../shared/reference/reference` if it is there). It fails if their
//! results differ. What it prints are the tables of `docs/performance.md`.

mod cliffs;
mod debugging;
mod grading;
mod keystrokes;
mod loads;
mod measure;
mod tool;

use std::path::Path;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

type Section = fn() -> Result<()>;

const WLK: &str = env!("CARGO_BIN_EXE_wlk");

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn main() -> Result<()> {
    let asked: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let is_wanted = |name: &str| asked.is_empty() || asked.iter().any(|it| it == name);
    loads::compare(|name| is_wanted("loads") || is_wanted(name))?;
    if is_wanted("cliffs") {
        cliffs::compare()?;
    }
    let mut sections: Vec<(&str, Section)> = vec![
        ("start", tool::start),
        ("frame", tool::frame),
        ("back", debugging::back),
        ("lint", tool::lint),
        ("grade", tool::grade),
        ("grade", grading::classes),
        ("keystrokes", keystrokes::measure),
    ];
    sections.retain(|(name, _)| is_wanted(name));
    if !sections.is_empty() {
        println!("| What | Time | Memory |\n|---|--:|--:|");
    }
    sections.iter().try_for_each(|(_, section)| section())
}
