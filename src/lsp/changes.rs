//! Answers the requests that offer edits: completion, quick fixes, formatting and renaming.

use lsp_types::*;

use super::addresses::Address;
use super::projects::Project;
use super::{Answer, Server, positions};
use crate::diagnostic::{Edit, words};
use crate::ide::{Candidate, Category, Completions, QuickFix, Renaming};

impl Server {
    pub fn completion(&self, params: CompletionParams) -> Answer<Option<CompletionResponse>> {
        let Some((project, document, offset)) = self.find_at(&params.text_document_position) else { return Ok(None) };
        let Completions { span, candidates, is_partial } = document.completions(offset);
        let range = positions::range(document.source(), span);
        let items = candidates.into_iter().enumerate().map(|(rank, candidate)| CompletionItem {
            sort_text: Some(format!("{rank:05}")),
            ..self.completion_item(project, candidate, range)
        });
        Ok(Some(CompletionResponse::List(CompletionList { is_incomplete: is_partial, items: items.collect() })))
    }

    fn completion_item(&self, project: &Project, candidate: Candidate, range: Range) -> CompletionItem {
        let Candidate { text, category, parameters, heading, home, comment, import } = candidate;
        let is_snippet = self.client.has_snippets && parameters.as_ref().is_some_and(|names| !names.is_empty());
        let new_text = match &parameters {
            Some(names) if is_snippet => {
                let gaps: Vec<String> =
                    names.iter().zip(1..).map(|(name, stop)| format!("${{{stop}:{name}}}")).collect();
                format!("{text}({})", gaps.join(", "))
            }
            Some(names) if names.is_empty() => format!("{text}()"),
            _ => text.clone(),
        };
        let arguments = heading.strip_prefix(&text).filter(|_| category == Category::Method).map(str::to_owned);
        let details = CompletionItemLabelDetails { detail: arguments, description: home.clone() };
        CompletionItem {
            label: text.trim_end_matches([' ', '=']).to_owned(),
            label_details: self.client.has_label_details.then_some(details),
            kind: Some(completion_kind(category)),
            detail: Some(
                home.filter(|_| import.is_some())
                    .map_or(heading.clone(), |home| format!("{heading} (import {home}.*)")),
            ),
            documentation: self.documentation(comment.as_ref()),
            insert_text_format: is_snippet.then_some(InsertTextFormat::SNIPPET),
            text_edit: Some(TextEdit { range, new_text }.into()),
            additional_text_edits: import.map(|import| self.text_edits(project, &[import])),
            ..CompletionItem::default()
        }
    }

    pub fn code_actions(&self, params: CodeActionParams) -> Answer<Option<CodeActionResponse>> {
        let is_wanted = params.context.only.is_none_or(|kinds| kinds.contains(&CodeActionKind::QUICKFIX));
        let Some((project, document)) = self.find(&params.text_document).filter(|_| is_wanted) else { return Ok(None) };
        let fixes = document.quick_fixes(positions::span(&document.source().text, params.range), self.language());
        let actions = fixes.into_iter().filter_map(|QuickFix { hint, problem }| {
            let fix = hint.applicable()?;
            Some(CodeActionOrCommand::CodeAction(CodeAction {
                title: hint.title(self.language()),
                kind: Some(CodeActionKind::QUICKFIX),
                diagnostics: problem.map(|problem| vec![self.diagnostic(project, &problem)]),
                edit: Some(WorkspaceEdit::new(self.edits_by_file(project, &fix.edits)?.into_iter().collect())),
                is_preferred: fix.is_safe().then_some(true),
                ..CodeAction::default()
            }))
        });
        Ok(Some(actions.collect()))
    }

    /// A file that can't be laid out gets no edits and no error, which would show each time that it is saved.
    pub fn formatting(&self, params: DocumentFormattingParams) -> Answer<Option<Vec<TextEdit>>> {
        let Some((project, document)) = self.find(&params.text_document) else { return Ok(None) };
        Ok(document.formatting().ok().map(|edit| self.text_edits(project, edit.as_slice())))
    }

    pub fn prepare_rename(&self, params: TextDocumentPositionParams) -> Answer<Option<PrepareRenameResponse>> {
        let Some((_, document, offset)) = self.find_at(&params) else { return Ok(None) };
        Ok(Some(PrepareRenameResponse::Range(positions::range(document.source(), document.renamable(offset)?))))
    }

    pub fn rename(&mut self, params: RenameParams) -> Answer<Option<WorkspaceEdit>> {
        let Some((project, document, offset)) = self.find_at(&params.text_document_position) else { return Ok(None) };
        let Renaming { edits, moves } = document.rename(offset, &params.new_name)?;
        let Some(edits) = self.edits_by_file(project, &edits) else { return Ok(None) };
        let Some((old, new)) = moves.first() else { return Ok(Some(WorkspaceEdit::new(edits.into_iter().collect()))) };
        let old = project.codebase.source(old).and_then(|source| project.address_of(source));
        let new = project.folder.as_ref().map(|folder| Address::OnDisk(folder.join(new)));
        let uris = [&old, &new].map(|address| self.projects.uri(address.as_ref()?));
        let ([Some(old_uri), Some(new_uri)], true) = (uris, self.client.moves_files) else {
            return Err(words!(
                "this editor can't rename a file from here",
                "este editor no puede renombrar un archivo desde acá"
            )
            .into());
        };
        let edits = edits.into_iter().map(|(uri, edits)| {
            let version = self.projects.version(&Address::of(uri.as_str()));
            let text_document = OptionalVersionedTextDocumentIdentifier { uri, version };
            DocumentChangeOperation::Edit(TextDocumentEdit {
                text_document,
                edits: edits.into_iter().map(OneOf::Left).collect(),
            })
        });
        let the_move = ResourceOp::Rename(RenameFile { old_uri, new_uri, options: None, annotation_id: None });
        let operations = DocumentChanges::Operations(edits.chain([DocumentChangeOperation::Op(the_move)]).collect());
        self.announced_move = old.zip(new);
        Ok(Some(WorkspaceEdit { document_changes: Some(operations), ..WorkspaceEdit::default() }))
    }

    pub fn will_rename_files(&mut self, params: RenameFilesParams) -> Answer<Option<WorkspaceEdit>> {
        let announced = self.announced_move.take();
        let moves = params.files.iter().map(|file| (Address::of(&file.old_uri), Address::of(&file.new_uri)));
        let moves: Vec<(Address, Address)> = moves.filter(|it| Some(it) != announced.as_ref()).collect();
        let mut changes = Vec::new();
        for project in self.projects.all() {
            let inside = moves.iter().filter_map(|(old, new)| project.path_of(old).zip(project.path_of(new)));
            let Renaming { edits, .. } = project.codebase.moving(inside.collect())?;
            changes.extend(self.edits_by_file(project, &edits).unwrap_or_default());
        }
        Ok((!changes.is_empty()).then(|| WorkspaceEdit::new(changes.into_iter().collect())))
    }

    /// There is no answer if any of them is in the library.
    fn edits_by_file(&self, project: &Project, edits: &[Edit]) -> Option<Vec<(Uri, Vec<TextEdit>)>> {
        let files = edits.chunk_by(|one, other| other.is_in(&one.place.source)).map(|edits| {
            let source = Some(&edits[0].place.source).filter(|source| project.codebase.has(source))?;
            Some((self.projects.uri(&project.address_of(source)?)?, self.text_edits(project, edits)))
        });
        files.collect()
    }

    /// Edits of one file, with its line ends.
    fn text_edits(&self, project: &Project, edits: &[Edit]) -> Vec<TextEdit> {
        let with_lines = edits.iter().find(|edit| edit.text.contains('\n'));
        let address = with_lines.and_then(|edit| project.address_of(&edit.place.source));
        let line_end = address.map_or("\n", |address| self.projects.line_end(&address));
        edits
            .iter()
            .map(|edit| TextEdit::new(positions::range_of(&edit.place), edit.text.replace('\n', line_end)))
            .collect()
    }
}

fn completion_kind(category: Category) -> CompletionItemKind {
    match category {
        Category::Package | Category::Describe => CompletionItemKind::MODULE,
        Category::Class => CompletionItemKind::CLASS,
        Category::Mixin => CompletionItemKind::INTERFACE,
        Category::Object | Category::Variable { is_const: true } => CompletionItemKind::CONSTANT,
        Category::Method | Category::Test | Category::Program => CompletionItemKind::METHOD,
        Category::Field { .. } => CompletionItemKind::FIELD,
        Category::Variable { .. } | Category::Parameter => CompletionItemKind::VARIABLE,
        Category::Keyword => CompletionItemKind::KEYWORD,
    }
}
