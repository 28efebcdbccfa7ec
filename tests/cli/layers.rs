//! A module uses only those that come before it in the table of `docs/architecture.md`.

use std::fs;
use std::path::{Path, PathBuf};

use crate::sandbox::repository;

#[test]
fn imports_lead_only_up_the_table() {
    let page = fs::read_to_string(repository().join("docs/architecture.md")).unwrap();
    let table = page.split("## Layers").nth(1).unwrap().split("\n## ").next().unwrap();
    let cells = table.lines().filter_map(|row| row.strip_prefix("| `")?.split("` |").next());
    let order: Vec<&str> = cells.flat_map(|cell| cell.split("`, `")).collect();

    let (root, mut uses) = (repository().join("src"), 0);
    let mut declared = modules_in(&fs::read_to_string(root.join("lib.rs")).unwrap());
    for module in &declared {
        let rank = order.iter().position(|it| it == module).unwrap_or_else(|| panic!("the table lacks {module}"));
        for (file, code) in files_of(&root, module) {
            for used in used_in(&code) {
                assert!(order[..=rank].contains(&used), "{} uses `{used}`", file.display());
                uses += 1;
            }
        }
    }
    assert!(uses > 500);
    declared.sort_by_key(|module| order.iter().position(|it| it == module));
    assert_eq!(declared, order);
}

#[test]
fn every_form_of_path_is_seen() {
    let code = "use crate::cli::Exit;\nuse crate::{source, web::Browser};\nfn f() { $crate::repl::run() }";
    assert_eq!(used_in(code), ["cli", "source", "web", "repl"]);
}

/// The modules that some code declares in files of their own, but for those of tests.
fn modules_in(code: &str) -> Vec<String> {
    let lines: Vec<&str> = code.lines().collect();
    let declared = lines.windows(2).filter(|pair| pair[0] != "#[cfg(test)]").filter_map(|pair| {
        let (visibility, name) = pair[1].strip_suffix(';')?.split_once("mod ")?;
        (visibility.is_empty() || visibility.starts_with("pub")).then(|| name.to_owned())
    });
    declared.collect()
}

/// A module's files and those of the modules inside it, each without its own tests.
fn files_of(folder: &Path, module: &str) -> Vec<(PathBuf, String)> {
    let candidates = [folder.join(module).join("mod.rs"), folder.join(format!("{module}.rs"))];
    let file = candidates.into_iter().find(|file| file.exists()).unwrap();
    let code = fs::read_to_string(&file).unwrap().split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned();
    let inner: Vec<_> = modules_in(&code).iter().flat_map(|inner| files_of(&folder.join(module), inner)).collect();
    [(file, code)].into_iter().chain(inner).collect()
}

/// The first name of each path from the crate's root, outside comments.
fn used_in(code: &str) -> Vec<&str> {
    fn first_name(path: &str) -> &str {
        path.trim_start().split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap()
    }
    let lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
    let paths = lines.flat_map(|line| line.split("crate::").skip(1));
    paths
        .flat_map(|path| path.strip_prefix('{').map_or(vec![path], |group| group.split(',').collect()))
        .map(first_name)
        .collect()
}
