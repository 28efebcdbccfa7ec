//! Answers the requests that only read: signatures, hover, navigation, symbols, folds and colours.

use lsp_types::*;

use super::addresses::Address;
use super::projects::Project;
use super::{Answer, Server, positions};
use crate::diagnostic::Words;
use crate::ide::{self, Category, Colour, Document, FoldKind, Heading};
use crate::source::{Place, Source, Span};

pub const TOKEN_TYPES: [&str; 11] = [
    "namespace",
    "class",
    "interface",
    "method",
    "property",
    "variable",
    "parameter",
    "keyword",
    "number",
    "string",
    "comment",
];
pub const TOKEN_MODIFIERS: [&str; 3] = ["declaration", "readonly", "defaultLibrary"];

impl Server {
    pub fn find(&self, document: &TextDocumentIdentifier) -> Option<(&Project, Document<'_>)> {
        self.projects.find(&Address::of(document.uri.as_str()))
    }

    pub fn find_at(&self, at: &TextDocumentPositionParams) -> Option<(&Project, Document<'_>, u32)> {
        let (project, document) = self.find(&at.text_document)?;
        Some((project, document, positions::offset(&document.source().text, at.position)))
    }

    pub fn location(&self, project: &Project, place: &Place) -> Option<Location> {
        Some(Location::new(self.projects.uri(&project.address_of(&place.source)?)?, positions::range_of(place)))
    }

    fn locations(&self, project: &Project, places: &[Place]) -> Vec<Location> {
        places.iter().filter_map(|place| self.location(project, place)).collect()
    }

    pub fn documentation(&self, comment: Option<&Words>) -> Option<Documentation> {
        Some(Documentation::MarkupContent(MarkupContent { kind: MarkupKind::Markdown, value: self.say(comment?) }))
    }

    pub fn signature_help(&self, params: SignatureHelpParams) -> Answer<Option<SignatureHelp>> {
        let Some((_, document, offset)) = self.find_at(&params.text_document_position_params) else { return Ok(None) };
        let signatures: Vec<_> = document.signatures(offset).iter().map(|it| self.signature(it)).collect();
        let active_parameter = signatures.first().map(|first| first.active_parameter);
        Ok(active_parameter.map(|active_parameter| SignatureHelp {
            signatures,
            active_signature: Some(0),
            active_parameter,
        }))
    }

    fn signature(&self, signature: &ide::Signature) -> SignatureInformation {
        let mut start = positions::width(&signature.name) + "(".len() as u32;
        let parameters = signature.parameters.iter().map(|name| {
            let offsets = [start, start + positions::width(name)];
            start = offsets[1] + ", ".len() as u32;
            ParameterInformation { label: ParameterLabel::LabelOffsets(offsets), documentation: None }
        });
        SignatureInformation {
            label: format!("{}({})", signature.name, signature.parameters.join(", ")),
            documentation: self.documentation(signature.comment.as_ref()),
            parameters: Some(parameters.collect()),
            // One past the last marks none.
            active_parameter: Some(signature.active.unwrap_or(signature.parameters.len()) as u32),
        }
    }

    pub fn hover(&self, params: HoverParams) -> Answer<Option<Hover>> {
        let Some((_, document, offset)) = self.find_at(&params.text_document_position_params) else { return Ok(None) };
        Ok(document.hover(offset).map(|ide::Hover { span, headings, paragraphs }| {
            let code = (!headings.is_empty()).then(|| format!("```wollok\n{}\n```", headings.join("\n")));
            let value =
                code.into_iter().chain(paragraphs.iter().map(|it| self.say(it))).collect::<Vec<_>>().join("\n\n");
            let contents = HoverContents::Markup(MarkupContent { kind: MarkupKind::Markdown, value });
            Hover { contents, range: Some(positions::range(document.source(), span)) }
        }))
    }

    pub fn definition(&self, params: GotoDefinitionParams) -> Answer<Option<GotoDefinitionResponse>> {
        let found = self.find_at(&params.text_document_position_params);
        Ok(found.map(|(project, document, offset)| self.locations(project, &document.definitions(offset)).into()))
    }

    pub fn references(&self, params: ReferenceParams) -> Answer<Option<Vec<Location>>> {
        let (found, with_declarations) =
            (self.find_at(&params.text_document_position), params.context.include_declaration);
        Ok(found.map(|(project, document, offset)| {
            self.locations(project, &document.references(offset, with_declarations))
        }))
    }

    pub fn highlights(&self, params: DocumentHighlightParams) -> Answer<Option<Vec<DocumentHighlight>>> {
        Ok(self.find_at(&params.text_document_position_params).map(|(_, document, offset)| {
            let here =
                document.references(offset, true).into_iter().filter(|it| it.source.path == document.source().path);
            here.map(|place| DocumentHighlight { range: positions::range_of(&place), kind: None }).collect()
        }))
    }

    pub fn document_symbols(&self, params: DocumentSymbolParams) -> Answer<Option<DocumentSymbolResponse>> {
        let found = self.find(&params.text_document);
        Ok(found.map(|(_, document)| DocumentSymbolResponse::Nested(symbols(document.source(), document.outline()))))
    }

    pub fn workspace_symbols(&self, params: WorkspaceSymbolParams) -> Answer<Option<WorkspaceSymbolResponse>> {
        let found = self.projects.all().flat_map(|project| {
            project.codebase.search(&params.query).into_iter().filter_map(move |(source, container_name, heading)| {
                let location = OneOf::Left(self.location(project, &Place::new(source, heading.name_span))?);
                let (kind, name) = (symbol_kind(heading.category), symbol_name(heading.name));
                Some(WorkspaceSymbol { name, kind, tags: None, container_name, location, data: None })
            })
        });
        Ok(Some(WorkspaceSymbolResponse::Nested(found.collect())))
    }

    pub fn folding_ranges(&self, params: FoldingRangeParams) -> Answer<Option<Vec<FoldingRange>>> {
        let range = |(first, last, kind): (usize, usize, FoldKind)| {
            let kind = match kind {
                FoldKind::Code => None,
                FoldKind::Comment => Some(FoldingRangeKind::Comment),
                FoldKind::Imports => Some(FoldingRangeKind::Imports),
            };
            FoldingRange { start_line: first as u32 - 1, end_line: last as u32 - 1, kind, ..FoldingRange::default() }
        };
        Ok(self.find(&params.text_document).map(|(_, document)| document.folds().into_iter().map(range).collect()))
    }

    /// Each token is placed from the one before, and none goes past the end of its line.
    pub fn semantic_tokens(&self, params: SemanticTokensParams) -> Answer<Option<SemanticTokensResult>> {
        let Some((_, document)) = self.find(&params.text_document) else { return Ok(None) };
        let (source, mut data, mut previous) = (document.source(), Vec::new(), 0);
        for (span, colour) in document.colours() {
            let mut start = span.start;
            for line in source.slice(span).split('\n') {
                if !line.is_empty() {
                    let skipped = Span::new(source.line_around(start).start.max(previous), start);
                    let (token_type, token_modifiers_bitset) = token_type(colour);
                    data.push(SemanticToken {
                        delta_line: (source.line(start) - source.line(previous)) as u32,
                        delta_start: positions::width(source.slice(skipped)),
                        length: positions::width(line),
                        token_type,
                        token_modifiers_bitset,
                    });
                    previous = start;
                }
                start += line.len() as u32 + 1;
            }
        }
        Ok(Some(SemanticTokens { result_id: None, data }.into()))
    }
}

fn symbols(source: &Source, headings: Vec<Heading>) -> Vec<DocumentSymbol> {
    #[expect(deprecated, reason = "the type has no default to fill that field with")]
    let symbol = |heading: Heading| DocumentSymbol {
        name: symbol_name(heading.name),
        detail: Some(heading.detail).filter(|detail| !detail.is_empty()),
        kind: symbol_kind(heading.category),
        tags: None,
        deprecated: None,
        // A name that was salvaged from broken code may lie outside it, which editors refuse.
        range: positions::range(
            source,
            Span::new(heading.span.start.min(heading.name_span.start), heading.span.end.max(heading.name_span.end)),
        ),
        selection_range: positions::range(source, heading.name_span),
        children: Some(symbols(source, heading.children)).filter(|children| !children.is_empty()),
    };
    headings.into_iter().map(symbol).collect()
}

/// Editors refuse a blank name, which a test may have.
fn symbol_name(name: String) -> String {
    if name.trim().is_empty() { format!("\"{name}\"") } else { name }
}

fn symbol_kind(category: Category) -> SymbolKind {
    match category {
        Category::Package => SymbolKind::PACKAGE,
        Category::Class => SymbolKind::CLASS,
        Category::Mixin => SymbolKind::INTERFACE,
        Category::Object => SymbolKind::OBJECT,
        Category::Describe => SymbolKind::NAMESPACE,
        Category::Test | Category::Program => SymbolKind::FUNCTION,
        Category::Method => SymbolKind::METHOD,
        Category::Field { .. } => SymbolKind::FIELD,
        Category::Variable { is_const: true } => SymbolKind::CONSTANT,
        Category::Variable { .. } | Category::Parameter | Category::Keyword => SymbolKind::VARIABLE,
    }
}

/// An index in [`TOKEN_TYPES`], and a bit for each of [`TOKEN_MODIFIERS`].
fn token_type(colour: Colour) -> (u32, u32) {
    let (name, is_const) = match colour {
        Colour::Number => ("number", false),
        Colour::String => ("string", false),
        Colour::Comment => ("comment", false),
        Colour::Name { category, .. } => match category {
            Category::Package | Category::Describe => ("namespace", false),
            Category::Class => ("class", false),
            Category::Mixin => ("interface", false),
            Category::Object => ("variable", true),
            Category::Method | Category::Test | Category::Program => ("method", false),
            Category::Field { is_const } => ("property", is_const),
            Category::Variable { is_const } => ("variable", is_const),
            Category::Parameter => ("parameter", false),
            Category::Keyword => ("keyword", false),
        },
    };
    let is_declaration = matches!(colour, Colour::Name { is_declaration: true, .. });
    let is_library = matches!(colour, Colour::Name { is_library: true, .. });
    let index = TOKEN_TYPES.iter().position(|&it| it == name).unwrap_or_default() as u32;
    (index, u32::from(is_declaration) | u32::from(is_const) << 1 | u32::from(is_library) << 2)
}
