//! `wlk init`: what it writes works, and what was there stays.

use crate::sandbox::{Sandbox, files_under, repository};

#[test]
fn a_new_project_passes_its_tests_and_has_no_warnings() {
    for arguments in ["", "--lang es -n mi-ave", "--game", "--game --lang es -n ñandú", "--example pepita"] {
        let sandbox = Sandbox::with(&[]);
        sandbox.wlk(&format!("init tp --noGit {arguments}")).exits(0);
        sandbox.wlk("test -p tp").exits(0).says(" passed");
        sandbox.wlk("lint -p tp").exits(0).says("No problems");
    }
}

#[test]
fn a_new_game_plays_with_its_pictures() {
    for (arguments, saying) in [("-g", "my energy is 100"), ("--example hector", "tengo 0 monedas")] {
        let sandbox = Sandbox::with(&[]);
        sandbox.wlk(&format!("init --noGit {arguments}")).exits(0);
        assert_eq!(sandbox.wlk("run --headless --keys 'up space' --screenshot a.png").exits(0).says(saying).stderr, "");
    }
}

#[test]
fn the_official_flags_name_and_leave_out_files() {
    let sandbox = Sandbox::with(&[]);
    sandbox.wlk("init -p cursada todo -n aves -g --noGit").exits(0);
    sandbox.wlk("init -p cursada poco -n aves -t -c --noGit").exits(0);
    let has = |project: &str, file: &str| sandbox.path(format!("cursada/{project}/{file}")).exists();
    for file in ["testAves.wtest", "mainAves.wpgm", ".github/workflows/ci.yml"] {
        assert!(has("todo", file) && !has("poco", file), "{file}");
    }
    assert!(has("poco", "aves.wlk") && has("poco", "package.json") && !has("poco", ".git"));
}

#[test]
fn a_repository_is_started_or_else_git_is_said_to_be_missing() {
    let sandbox = Sandbox::with(&[]);
    let ran = sandbox.wlk("init").exits(0);
    assert_ne!(sandbox.path(".git").exists(), ran.stderr.contains("git couldn't be run"));
}

#[test]
fn no_file_is_ever_overwritten() {
    let sandbox = Sandbox::with(&[("aves.wlk", "mío"), ("README.md", "mío")]);
    sandbox.wlk("init --example pepita").exits(1).says("aves.wlk already exists");
    assert!(!sandbox.path("package.json").exists());
    sandbox.wlk("init --noGit").exits(0).says("README.md (it was there");
    sandbox.wlk("init --noGit -n otro").exits(1).says("package.json already exists");
    assert_eq!([sandbox.read("aves.wlk"), sandbox.read("README.md")], ["mío", "mío"]);
}

#[test]
fn a_name_that_cannot_be_imported_is_refused() {
    let sandbox = Sandbox::with(&[]);
    for name in ["../fuera", "'mi ave'", "1", "''"] {
        sandbox.wlk(&format!("init tp -n {name}")).exits(1).says("start with a letter");
    }
    assert!(!sandbox.path("tp").exists());
}

#[test]
fn an_exercise_starts_all_red_and_the_classrooms_solution_gets_all_its_points() {
    for name in ["pepita", "hector", "jack"] {
        let sandbox = Sandbox::with(&[]);
        for folder in ["tp", "entregas/nada", "entregas/todo"] {
            sandbox.wlk(&format!("init {folder} --exercise {name} --noGit")).exits(0);
        }
        assert!(sandbox.read("tp/README.md").contains("## Paso 5"));
        assert_eq!(sandbox.path("tp/assets").is_dir(), name != "pepita");
        assert_eq!(sandbox.wlk("test -p tp --format json").exits(2).json()["passed"], 0);

        for file in files_under(&repository().join("examples").join(name), ".wlk") {
            std::fs::copy(&file, sandbox.path("entregas/todo").join(file.file_name().unwrap())).unwrap();
        }
        sandbox.wlk("test -p entregas/todo").exits(0).never_says("warning");
        let graded = sandbox.wlk("grade entregas --tests tp --format json").exits(0).never_says("warning");
        let [nothing, all] = [0, 1].map(|row| graded.json()["submissions"][row].clone());
        assert_eq!([&nothing["points"], &all["points"], &all["maxPoints"]], [0, 10, 10]);
        assert!(nothing["problem"].as_str().unwrap().contains("just as `init` wrote them"));
    }
}

#[test]
fn an_exercises_statement_goes_beside_a_readme_that_was_there() {
    let sandbox = Sandbox::with(&[("README.md", "mío")]);
    sandbox.wlk("init --exercise pepita --noGit").exits(0).says("+ ENUNCIADO.md");
    assert_eq!(sandbox.read("README.md"), "mío");
}
