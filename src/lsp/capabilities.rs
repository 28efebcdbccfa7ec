//! The opening of a session: what the editor can do, and what the server offers.

use lsp_server::Request;
use lsp_types::request::{RegisterCapability, Request as _};
use serde_json::{Value, json};

use super::addresses::Address;
use super::lookups::{TOKEN_MODIFIERS, TOKEN_TYPES};
use super::{Phase, Server, transport};
use crate::diagnostic::Language;

const SOURCE_FILES: &str = "**/*.{wlk,wtest,wpgm}";

/// What the editor said that it can do.
#[derive(Default)]
pub struct Client {
    pub has_snippets: bool,
    pub has_label_details: bool,
    pub moves_files: bool,
    pub watches_files: bool,
}

impl Server {
    /// It takes the few fields that it needs, so that an odd one elsewhere costs nothing.
    pub fn initialize(&mut self, params: &Value) -> Value {
        let capability = |path: &str| params["capabilities"].pointer(path).unwrap_or(&Value::Null);
        let operations = capability("/workspace/workspaceEdit/resourceOperations").as_array();
        self.client = Client {
            has_snippets: capability("/textDocument/completion/completionItem/snippetSupport") == true,
            has_label_details: capability("/textDocument/completion/completionItem/labelDetailsSupport") == true,
            moves_files: operations.is_some_and(|operations| operations.contains(&json!("rename"))),
            watches_files: capability("/workspace/didChangeWatchedFiles/dynamicRegistration") == true,
        };
        // Most editors are in English for want of a choice, which says nothing of their user.
        if self.options.follows_editor && params["locale"].as_str().is_some_and(|locale| locale.starts_with("es")) {
            self.options.language = Language::Spanish;
        }
        let named = params["workspaceFolders"].as_array().into_iter().flatten().map(|folder| &folder["uri"]);
        let mut folders: Vec<Address> =
            named.chain([&params["rootUri"]]).filter_map(Value::as_str).map(Address::of).collect();
        if folders.is_empty() {
            let path = params["rootPath"].as_str().map(Into::into).or(self.options.folder.take());
            folders.extend(path.and_then(|path| std::path::absolute(path).ok()).map(Address::OnDisk));
        }
        self.projects.change_folders(folders, Vec::new());
        self.phase = Phase::Serving;
        json!({"capabilities": offered(), "serverInfo": {"name": "wlk", "version": env!("CARGO_PKG_VERSION")}})
    }

    pub fn ask_to_watch_files(&self) {
        // A folder that comes or goes is told of by its own name alone. The kind is creations and deletions.
        let watchers = json!([{"globPattern": SOURCE_FILES}, {"globPattern": "**/*", "kind": 5}]);
        let method = "workspace/didChangeWatchedFiles";
        let params =
            json!({"registrations": [{"id": method, "method": method, "registerOptions": {"watchers": watchers}}]});
        if self.client.watches_files {
            transport::send(Request::new(method.to_owned().into(), RegisterCapability::METHOD.into(), params));
        }
    }
}

fn offered() -> Value {
    let moves = json!({"filters": [
        {"scheme": "file", "pattern": {"glob": SOURCE_FILES, "matches": "file"}},
        {"scheme": "file", "pattern": {"glob": "**", "matches": "folder"}},
    ]});
    json!({
        "positionEncoding": "utf-16",
        // 2 is for changes that come as ranges. A whole text is taken too.
        "textDocumentSync": {"openClose": true, "change": 2, "save": true},
        "completionProvider": {"triggerCharacters": ["."]},
        "signatureHelpProvider": {"triggerCharacters": ["(", ","]},
        "hoverProvider": true,
        "definitionProvider": true,
        "referencesProvider": true,
        "documentHighlightProvider": true,
        "documentSymbolProvider": true,
        "workspaceSymbolProvider": true,
        "foldingRangeProvider": true,
        "semanticTokensProvider": {"full": true, "legend": {"tokenTypes": TOKEN_TYPES, "tokenModifiers": TOKEN_MODIFIERS}},
        "codeActionProvider": {"codeActionKinds": ["quickfix"]},
        "documentFormattingProvider": true,
        "renameProvider": {"prepareProvider": true},
        "workspace": {
            "workspaceFolders": {"supported": true, "changeNotifications": true},
            "fileOperations": {"willRename": moves, "didRename": moves},
        },
    })
}
