//! Describes the name under the cursor: how it is declared, which objects arrive there, and what a method answers.

use super::Document;
use super::analysis::Message;
use super::subject::Subject;
use crate::diagnostic::{Language, Words, words};
use crate::inference::Objects;
use crate::program::{Answerer, Definition, Entity, MemberId, ModuleId};
use crate::source::Span;
use crate::syntax::Node;
use crate::syntax::tree::{Expr, ExprKind, Member, Method, MethodBody, Statement};

/// How many objects, or methods, are named before the list trails off.
const LISTED: usize = 8;

pub struct Hover {
    pub span: Span,
    /// Wollok code, a line each.
    pub headings: Vec<String>,
    /// With names in backquotes.
    pub paragraphs: Vec<Words>,
}

impl<'a> Document<'a> {
    pub fn hover(self, offset: u32) -> Option<Hover> {
        let subject = self.subject_at(offset)?;
        let (headings, paragraphs) = match subject {
            Subject::Program(name) => (vec![format!("program {}", name.symbol)], Vec::new()),
            Subject::Definition(_, Definition::Method(method)) => self.about_method(method)?,
            Subject::Definition(name, definition) => {
                let is_variable = !matches!(definition, Definition::Entity(Entity::Module(_) | Entity::Package(_)));
                let objects =
                    is_variable.then(|| self.can_be(&self.analysis.inference().variable(self.program, definition)));
                (vec![self.heading_of(&name.symbol, definition)], vec![objects, self.comment_of(definition)])
            }
            Subject::Message(message) => self.about_message(message),
            Subject::Receiver(call @ Expr { kind: ExprKind::Super(_), .. }) => {
                let answerers = self.inherited_by(call);
                let comment = answerers.iter().find_map(|&answerer| self.comment_on(answerer));
                (self.headings_of(&answerers), vec![self.answer(&self.objects_of(call.span), &answerers), comment])
            }
            Subject::Receiver(own) => (vec!["self".into()], vec![Some(self.can_be(&self.objects_of(own.span)))]),
        };
        Some(Hover { span: subject.span(), headings, paragraphs: paragraphs.into_iter().flatten().collect() })
    }

    fn about_method(self, id: MemberId) -> Option<(Vec<String>, Vec<Option<Words>>)> {
        let Member::Method(method) = &self.program[id] else { return None };
        let answerer = (id.module, Answerer::Method(method));
        let parameters = method.parameters.iter().map(|parameter| {
            let name = parameter.name.symbol;
            self.with_list(&self.objects_of(parameter.name.span), |list| {
                words!("`{name}` can be {list}.", "`{name}` puede ser {list}.")
            })
        });
        let answer = self.answer(&self.analysis.inference().answer(self.program, id), &[answerer]);
        Some((self.headings_of(&[answerer]), parameters.chain([answer, self.comment_on(answerer)]).collect()))
    }

    fn about_message(self, message: Message) -> (Vec<String>, Vec<Option<Words>>) {
        let answerers = self.answerers(message);
        let receivers = self.objects_of(message.send.receiver.span);
        let receivers = self.with_list(&receivers, |list| words!("It is sent to {list}.", "Se le manda a {list}."));
        let receivers =
            receivers.unwrap_or_else(|| words!("It isn't known who gets it.", "No se sabe quién lo recibe."));
        let comment = answerers.iter().find_map(|&answerer| self.comment_on(answerer));
        let answer = self.answer(&self.objects_of(message.expr.span), &answerers);
        (self.headings_of(&answerers), vec![Some(receivers), answer, comment])
    }

    fn headings_of(self, answerers: &[(ModuleId, Answerer)]) -> Vec<String> {
        let heading =
            |(owner, it): &(ModuleId, Answerer)| format!("method {} // {}", it.signature(), self.name_of(*owner));
        answerers.iter().take(LISTED).map(heading).chain(answerers.get(LISTED).map(|_| "…".into())).collect()
    }

    fn objects_of(self, span: Span) -> Objects {
        self.analysis.inference().objects(self.file, span)
    }

    fn can_be(self, objects: &Objects) -> Words {
        self.with_list(objects, |list| words!("It can be {list}.", "Puede ser {list}.")).unwrap_or_else(
            || match objects.is_anything {
                true => words!("It can be any object.", "Puede ser cualquier objeto."),
                false => words!("No code gives it an object yet.", "Todavía ningún código le da un objeto."),
            },
        )
    }

    fn answer(self, objects: &Objects, answerers: &[(ModuleId, Answerer)]) -> Option<Words> {
        let is_order = |(_, answerer): &(ModuleId, Answerer)| match answerer {
            Answerer::Method(method) => never_answers(method),
            Answerer::Getter(_) => false,
            Answerer::Setter(_) => true,
        };
        self.with_list(objects, |list| words!("It answers {list}.", "Devuelve {list}.")).or_else(|| {
            (!answerers.is_empty() && answerers.iter().all(is_order))
                .then(|| words!("It answers nothing.", "No devuelve nada."))
        })
    }

    /// A sentence around the list of some objects, if any is known.
    fn with_list(self, objects: &Objects, sentence: impl Fn(String) -> Words) -> Option<Words> {
        let said = |language| sentence(self.list(objects, language)).get(language).to_owned();
        (!objects.modules.is_empty()).then(|| Words::new(said(Language::English), said(Language::Spanish)))
    }

    /// Such as "`pepita` or an instance of `Pato`".
    fn list(self, objects: &Objects, language: Language) -> String {
        let program = self.program;
        let joined = |mut names: Vec<String>, is_open: bool| {
            names.dedup();
            let is_cut = names.len() > LISTED;
            names.truncate(LISTED);
            let last = if is_open || is_cut {
                language.pick("others", "otros").into()
            } else {
                names.pop().unwrap_or_default()
            };
            let or = language.pick("or", if last.trim_start_matches('`').starts_with(['o', 'O']) { "u" } else { "o" });
            if names.is_empty() { last } else { format!("{} {or} {last}", names.join(", ")) }
        };
        let described = objects.modules.iter().map(|&module| {
            let name = program.nearest_name(module);
            let has_elements =
                program.is_library(module) && matches!(name, "List" | "Set") && !objects.elements.is_empty();
            let elements =
                || joined(objects.elements.iter().map(|&it| format!("`{}`", self.name_of(it))).collect(), false);
            let words = match module {
                _ if program[module].is_named_object() => words!("`{name}`", "`{name}`"),
                _ if program[module].is_literal => words!("an object with no name", "un objeto sin nombre"),
                _ if has_elements => {
                    let elements = elements();
                    words!("an instance of `{name}` (with {elements})", "una instancia de `{name}` (con {elements})")
                }
                _ => words!("an instance of `{name}`", "una instancia de `{name}`"),
            };
            words.get(language).to_owned()
        });
        joined(described.collect(), objects.is_anything)
    }
}

/// Whether a method is a block with no `return` of a value.
fn never_answers(method: &Method) -> bool {
    let MethodBody::Block(body) = &method.body else { return false };
    let mut answers = false;
    Node::Block(body).walk(|node| {
        answers |= matches!(node, Node::Statement(Statement::Return(exit)) if exit.value.is_some());
        !matches!(node, Node::Expr(Expr { kind: ExprKind::Closure(_) | ExprKind::Object(_), .. }))
    });
    !answers
}
