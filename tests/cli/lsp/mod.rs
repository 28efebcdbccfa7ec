//! `wlk lsp`, through its protocol.

mod editor;

use serde_json::{Value, json};

use crate::sandbox::Sandbox;
use editor::Editor;

const BIRDS: &str = "object pepita {\n  var energia = 100\n  /** Gasta. */\n  method volar(km) { energia -= km }\n}\n";
const TEST: &str =
    "import aves.*\n\ndescribe \"aves\" {\n  test \"vuela\" {\n    pepita.volar(1)\n    assert.that(true)\n  }\n}\n";

fn project() -> Sandbox {
    Sandbox::with(&[("package.json", "{}"), ("aves.wlk", BIRDS), ("aves.wtest", TEST)])
}

fn editor(sandbox: &Sandbox) -> Editor {
    let capabilities = json!({
        "textDocument": {"completion": {"completionItem": {"snippetSupport": true}}},
        "workspace": {"workspaceEdit": {"resourceOperations": ["rename"]}, "didChangeWatchedFiles": {"dynamicRegistration": true}},
    });
    Editor::start(sandbox.root(), "en", capabilities)
}

fn all(list: &Value) -> &[Value] {
    list.as_array().unwrap_or_else(|| panic!("{list} is no list"))
}

fn errors(editor: &mut Editor, path: &str) -> Vec<String> {
    let problems = editor.problems(path).into_iter().filter(|problem| problem["severity"] == 1);
    problems.map(|problem| problem["code"].as_str().unwrap().into()).collect()
}

/// A text after some edits, applied as an editor would.
fn applied(text: &str, edits: &Value) -> String {
    let mut units: Vec<u16> = text.encode_utf16().collect();
    let offset = |position: &Value| {
        let lines = text.split_inclusive('\n').take(position["line"].as_u64().unwrap() as usize);
        lines.map(|line| line.encode_utf16().count()).sum::<usize>() + position["character"].as_u64().unwrap() as usize
    };
    for edit in all(edits).iter().rev() {
        let replaced = offset(&edit["range"]["start"])..offset(&edit["range"]["end"]);
        units.splice(replaced, edit["newText"].as_str().unwrap().encode_utf16());
    }
    String::from_utf16(&units).unwrap()
}

#[test]
fn a_slip_shows_as_it_is_typed_and_its_fix_mends_it() {
    let sandbox = project();
    let mut editor = Editor::start(sandbox.root(), "es", json!({}));
    editor.open("aves.wtest", TEST);
    assert_eq!(errors(&mut editor, "aves.wtest"), [""; 0]);
    editor.edit("aves.wtest", (4, 11), 1, "b");
    let problem = editor.problems("aves.wtest").remove(0);
    assert_eq!(problem["range"]["start"], json!({"line": 4, "character": 11}));
    let message = problem["message"].as_str().unwrap();
    assert!(message.starts_with("`pepita` no entiende `bolar`\n") && message.contains("`volar`"), "{message}");
    let actions = editor.ask_at("codeAction", "aves.wtest", (4, 12), json!({"context": {"diagnostics": []}})).unwrap();
    let edits = |action: &Value, path| action["edit"]["changes"][editor.uri(path)].clone();
    assert_eq!(applied(&TEST.replace("volar", "bolar"), &edits(&actions[0], "aves.wtest")), TEST);
    let creation = all(&actions).last().unwrap();
    assert!(applied(BIRDS, &edits(creation, "aves.wlk")).contains("  method bolar(cantidad) {\n"));
}

#[test]
fn unsaved_text_counts_for_other_files_until_it_is_closed() {
    let sandbox = project();
    let mut editor = editor(&sandbox);
    editor.open("aves.wlk", &BIRDS.replace("pepita", "pepon"));
    assert_eq!(errors(&mut editor, "aves.wtest"), ["missingReference"]);
    editor.tell("textDocument/didClose", json!({"textDocument": {"uri": editor.uri("aves.wlk")}}));
    assert_eq!(errors(&mut editor, "aves.wtest"), [""; 0]);
}

#[test]
fn a_half_typed_message_is_completed_and_its_signature_shown() {
    let sandbox = project();
    let mut editor = editor(&sandbox);
    editor.open("aves.wtest", &TEST.replace("volar(1)", ""));
    let first = editor.ask_at("completion", "aves.wtest", (4, 11), json!({})).unwrap()["items"][0].take();
    assert_eq!(
        [&first["label"], &first["textEdit"]["newText"], &first["documentation"]["value"]],
        ["volar", "volar(${1:km})", "Gasta."]
    );
    editor.edit("aves.wtest", (4, 11), 0, "volar()");
    let help = editor.ask_at("signatureHelp", "aves.wtest", (4, 17), json!({})).unwrap();
    assert_eq!(json!([help["signatures"][0]["label"], help["activeParameter"]]), json!(["volar(km)", 0]));
}

#[test]
fn names_lead_to_their_definitions_and_the_librarys_can_be_opened() {
    let sandbox = project();
    let mut editor = editor(&sandbox);
    let own = editor.ask_at("definition", "aves.wtest", (4, 12), json!({})).unwrap();
    assert_eq!(
        json!([own[0]["uri"], own[0]["range"]["start"]]),
        json!([editor.uri("aves.wlk"), {"line": 3, "character": 9}])
    );
    let library = editor.ask_at("definition", "aves.wtest", (5, 12), json!({})).unwrap()[0].take();
    let uri = library["uri"].as_str().unwrap();
    let text = std::fs::read_to_string(url::Url::parse(uri).unwrap().to_file_path().unwrap()).unwrap();
    assert!(
        text.lines()
            .nth(library["range"]["start"]["line"].as_u64().unwrap() as usize)
            .unwrap()
            .contains("method that(")
    );
    editor.open(uri, &text);
    assert_eq!(editor.problems(uri), [""; 0]);
    let uses =
        editor.ask_at("references", "aves.wlk", (3, 9), json!({"context": {"includeDeclaration": false}})).unwrap();
    assert_eq!(json!([all(&uses).len(), uses[0]["uri"]]), json!([1, editor.uri("aves.wtest")]));
    let hover = editor.ask_at("hover", "aves.wlk", (1, 7), json!({})).unwrap();
    assert_eq!(hover["contents"]["value"], "```wollok\nvar energia\n```\n\nIt can be an instance of `Number`.");
}

#[test]
fn symbols_folds_and_colours_describe_a_file() {
    let sandbox = project();
    let mut editor = editor(&sandbox);
    let describe = editor.ask_at("documentSymbol", "aves.wtest", (0, 0), json!({})).unwrap()[0].take();
    let test = &describe["children"][0];
    assert_eq!(
        [&describe["name"], &describe["detail"], &test["name"], &test["detail"]],
        ["aves", "describe", "vuela", "test"]
    );
    assert_eq!(editor.ask("workspace/symbol", json!({"query": "vol"})).unwrap()[0]["containerName"], "pepita");
    let folds = editor.ask_at("foldingRange", "aves.wtest", (0, 0), json!({})).unwrap();
    assert_eq!(folds, json!([{"startLine": 2, "endLine": 6}, {"startLine": 3, "endLine": 5}]));
    editor.open("untitled:Untitled-1", "/* 😀\r\n😀 */ 1");
    let tokens = editor.ask_at("semanticTokens/full", "untitled:Untitled-1", (0, 0), json!({})).unwrap();
    assert_eq!(tokens["data"], json!([0, 0, 5, 10, 0, 1, 0, 5, 10, 0, 0, 6, 1, 8, 0]));
}

#[test]
fn emoji_and_crlf_under_a_windows_uri_keep_their_places() {
    let (sandbox, uri) = (Sandbox::with(&[]), "file:///c%3A/Users/Jos%C3%A9/mis%20aves/ejercicio.wlk");
    let mut editor = editor(&sandbox);
    editor.open(uri, "const ave = pepita\r\n[\"😀\",ave].size()\r\n");
    editor.edit(uri, (1, 9), 0, "s");
    assert_eq!(
        editor.problems(uri)[0]["range"],
        json!({"start": {"line": 1, "character": 6}, "end": {"line": 1, "character": 10}})
    );
    editor.edit(uri, (1, 9), 1, "");
    let text = "const ave = pepita\r\n[\"😀\",ave].size()\r\n";
    let renamed = editor.ask_at("rename", uri, (1, 7), json!({"newName": "ñandú"})).unwrap();
    assert_eq!(applied(text, &renamed["changes"][uri]), text.replace("ave", "ñandú"));
    let options = json!({"options": {"tabSize": 8, "insertSpaces": false}});
    assert_eq!(applied(text, &editor.ask_at("formatting", uri, (0, 0), options).unwrap()), text.replace(',', ", "));
}

#[test]
fn a_rename_reaches_closed_files_or_says_why_not() {
    let sandbox = project();
    let mut editor = editor(&sandbox);
    let renamed = editor.ask_at("rename", "aves.wlk", (3, 10), json!({"newName": "planear"})).unwrap();
    for (path, text) in [("aves.wlk", BIRDS), ("aves.wtest", TEST)] {
        assert_eq!(applied(text, &renamed["changes"][editor.uri(path)]), text.replace("volar", "planear"));
    }
    let refusal = editor.ask_at("prepareRename", "aves.wtest", (5, 12), json!({})).unwrap_err();
    assert!(refusal["message"].as_str().unwrap().starts_with("`that` is the library's"));
}

#[test]
fn a_file_takes_its_imports_along_once() {
    let sandbox = project();
    let mut editor = editor(&sandbox);
    let moving =
        |editor: &Editor, new: &str| json!({"files": [{"oldUri": editor.uri("aves.wlk"), "newUri": editor.uri(new)}]});
    let edit = editor.ask("workspace/willRenameFiles", moving(&editor, "src/aves.wlk")).unwrap();
    assert!(applied(TEST, &edit["changes"][editor.uri("aves.wtest")]).starts_with("import src.aves.*\n"));
    let changes =
        editor.ask_at("rename", "aves.wtest", (0, 8), json!({"newName": "pajaros"})).unwrap()["documentChanges"].take();
    assert!(applied(TEST, &changes[0]["edits"]).starts_with("import pajaros.*\n"));
    assert_eq!(changes[1]["newUri"], editor.uri("pajaros.wlk"));
    assert_eq!(editor.ask("workspace/willRenameFiles", moving(&editor, "pajaros.wlk")), Ok(Value::Null));
}

#[test]
fn files_that_come_move_and_go_outside_the_editor_are_noticed() {
    let sandbox = project();
    let mut editor = editor(&sandbox);
    let errors_after = |editor: &mut Editor, path| {
        editor.tell("workspace/didChangeWatchedFiles", json!({"changes": []}));
        errors(editor, path)
    };
    sandbox.write("roque.wlk", "const ave = nadie");
    assert_eq!(errors_after(&mut editor, "roque.wlk"), ["missingReference"]);
    std::fs::remove_file(sandbox.path("roque.wlk")).unwrap();
    assert_eq!(errors_after(&mut editor, "roque.wlk"), [""; 0]);
    std::fs::rename(sandbox.path("aves.wlk"), sandbox.path("otras.wlk")).unwrap();
    assert_eq!(errors_after(&mut editor, "aves.wtest"), ["missingReference"]);
}

#[test]
fn an_editor_that_watches_no_files_hears_of_them_too() {
    let sandbox = project();
    let mut editor = Editor::start(sandbox.root(), "en", json!({}));
    editor.problems("aves.wlk");
    sandbox.write("roque.wlk", "const ave = nadie");
    let uri = editor.uri("roque.wlk");
    editor.wait_for(|message| {
        message["params"]["uri"] == uri && message["params"]["diagnostics"][0]["code"] == "missingReference"
    });
}

#[test]
fn projects_in_one_folder_stay_apart() {
    let (a, b) = (("a/aves.wlk", BIRDS), ("b/aves.wtest", "import a.aves.*"));
    let sandbox =
        Sandbox::with(&[("a/package.json", "{}"), a, ("b/package.json", "{}"), b, ("suelto.wlk", "pepon.volar(1)")]);
    let mut editor = editor(&sandbox);
    assert_eq!(errors(&mut editor, "b/aves.wtest"), ["missingReference"]);
    assert_eq!(errors(&mut editor, "suelto.wlk"), [""; 0]);
}

#[test]
fn a_malformed_request_gets_an_error_and_the_server_lives_on() {
    let sandbox = project();
    let mut editor = editor(&sandbox);
    let error = |editor: &mut Editor| {
        let response = editor.wait_for(|message| message["error"].is_object());
        json!([response["id"], response["error"]["code"]])
    };
    editor.send("{\"id\": ");
    assert_eq!(error(&mut editor), json!([null, -32700]));
    editor.send("{\"id\": 7, \"method\": 8}");
    assert_eq!(error(&mut editor), json!([7, -32600]));
    editor.send_bytes(b"Content-Length: 99999999999999\r\n\r\n{}");
    assert_eq!(error(&mut editor), json!([null, -32700]));
    assert_eq!(editor.ask("textDocument/hover", json!({"position": 1})).unwrap_err()["code"], -32602);
    assert_eq!(editor.ask("textDocument/nada", json!({})).unwrap_err()["code"], -32601);
    editor.tell("textDocument/didChange", json!(3));
    editor.edit("nunca-abierto.wlk", (9, 9), 9, "a");
    assert_eq!(editor.ask_at("hover", "aves.wlk", (999, 999), json!({})), Ok(Value::Null));
    assert_eq!(editor.ask("shutdown", Value::Null), Ok(Value::Null));
    editor.tell("exit", Value::Null);
    assert_eq!(editor.server.wait().unwrap().code(), Some(0));
}

#[test]
fn no_code_of_the_users_is_run() {
    let sandbox = project();
    let mut editor = editor(&sandbox);
    editor.open(
        "untitled:a",
        "const a = console.readLine()\n(1..10 ** 12).forEach { b => console.println(b) }\na // => 1",
    );
    assert!(
        editor.ask_at("hover", "untitled:a", (2, 0), json!({})).unwrap()["contents"]["value"]
            .as_str()
            .unwrap()
            .contains("const a")
    );
}
