//! The files that a new project starts with, on a disk or in the playground.

pub mod assignment;

use crate::diagnostic::{Language, Words, words};

pub const MANIFEST: &str = "package.json";
const DEFAULT_NAME: &str = "example";
/// What stands for the project's name in the starting files.
const NAME_MARK: &str = "NAME";
/// An import of a file so named would find the standard library.
const RESERVED_NAME: &str = "wollok";

/// The text of a starting file in the user's language.
macro_rules! starter {
    ($language:expr, $file:literal) => {
        $language.pick(include_str!(concat!("en/", $file)), include_str!(concat!("es/", $file)))
    };
}

/// A file to be written, by its path in the project, with `/`.
pub type Draft = (String, Vec<u8>);

/// They are named as the official tool names them, since course notes refer to them so.
pub fn files(name: Option<&str>, folder: &str, is_game: bool, language: Language) -> Result<Vec<Draft>, Words> {
    let name = name.unwrap_or(DEFAULT_NAME);
    let mut letters = name.chars();
    let first = letters.next().filter(|first| first.is_alphabetic());
    let is_importable = letters.clone().all(crate::syntax::is_import_part);
    if name == RESERVED_NAME {
        return Err(words!(
            "`{name}` is the standard library's name, so an import would never find your file: choose another",
            "`{name}` es el nombre de la biblioteca estándar, así que un import nunca encontraría tu archivo: elegí otro"
        ));
    }
    let Some(first) = first.filter(|_| is_importable) else {
        return Err(words!(
            "`{name}` can't name a file that is imported: start with a letter, and go on with letters, digits, - or _",
            "`{name}` no sirve para un archivo que se importa: empezá con una letra y seguí con letras, dígitos, - o _"
        ));
    };
    let capitalized = format!("{}{}", first.to_uppercase(), letters.as_str());
    let draft = |path: String, text: &str| (path, text.replace(NAME_MARK, name).into_bytes());
    let model = if is_game { starter!(language, "visual.txt") } else { starter!(language, "objects.txt") };
    let mut files = vec![
        draft(format!("{name}.wlk"), model),
        draft(format!("test{capitalized}.wtest"), starter!(language, "tests.txt")),
        (MANIFEST.into(), manifest(folder, is_game).into_bytes()),
    ];
    if is_game {
        files.push(draft(format!("main{capitalized}.wpgm"), starter!(language, "program.txt")));
        files.push(("assets/player.png".into(), include_bytes!("../../examples/hector/assets/hector.png").into()));
    }
    Ok(files)
}

fn manifest(folder: &str, has_assets: bool) -> String {
    // npm, which the official tool leans on, takes few characters in a name.
    let plain = folder.to_lowercase().replace(|letter: char| !letter.is_ascii_alphanumeric(), "-");
    let name = Some(plain.trim_matches('-')).filter(|name| !name.is_empty()).unwrap_or(DEFAULT_NAME);
    let mut json = serde_json::json!({ "name": name, "version": "1.0.0", "wollokVersion": "3.4.1" });
    if has_assets {
        json["resourceFolder"] = "assets".into();
    }
    format!("{json:#}\n")
}

/// The files that a folder may well have already, as a repository that was just cloned does.
pub fn trimmings(has_workflow: bool, language: Language) -> Vec<Draft> {
    let workflow = has_workflow.then_some((".github/workflows/ci.yml", starter!(language, "workflow.txt")));
    let files = [("README.md", starter!(language, "readme.txt")), (".gitignore", ".DS_Store\nnode_modules/\n*.log\n")];
    files.into_iter().chain(workflow).map(|(path, text)| (path.into(), text.into())).collect()
}
