//! Advice to draw beside an exception. It never changes the message that a program reads.

mod assertions;
mod collections;
mod operands;

use std::sync::Arc;

use super::{Contents, Frame, Lens, View};
use crate::bytecode::{Refusal, Selector};
use crate::diagnostic::{Hint, Words, closest, synonyms, words};
use crate::lint;
use crate::program::{Answerer, FileId, ModuleId, Program};
use crate::source::{Place, Span, Symbol};
use crate::syntax::tree::{ExprKind, MethodBody, Send, Statement};
use crate::vm::{ClassId, Detail, Machine, Stop, Value};

/// How many of an object's messages a hint lists.
const MAX_LISTED: usize = 6;

#[derive(Default)]
pub(super) struct Advice {
    pub label: Option<Words>,
    pub hints: Vec<Hint>,
}

impl From<Option<Hint>> for Advice {
    fn from(hint: Option<Hint>) -> Self {
        Self { label: None, hints: hint.into_iter().collect() }
    }
}

/// Where an exception was made, in the user's code.
struct Site<'a> {
    machine: &'a Machine,
    lens: Lens<'a>,
    program: &'a Program,
    frame: Option<&'a Frame>,
}

pub(super) fn for_stop(stop: Stop) -> Vec<Hint> {
    let advice = match stop {
        Stop::OutOfTime => words!(
            "Look for something that never ends. If it is only slow, give it more time with `--timeout SECONDS`.",
            "Buscá algo que no termine nunca. Si solo es lento, dale más tiempo con `--timeout SEGUNDOS`.",
        ),
        Stop::OutOfMemory => words!(
            "Look for something that grows without end. If it is only big, give it more room with `--max-memory MB`.",
            "Buscá algo que crezca sin parar. Si solo es grande, dale más lugar con `--max-memory MB`.",
        ),
        Stop::OutOfSteps => words!("Look for something that never ends.", "Buscá algo que no termine nunca."),
        Stop::Interrupted | Stop::Paused => return Vec::new(),
    };
    vec![Hint::new(advice)]
}

/// The frames are the user's calls, innermost first.
pub(super) fn for_exception(machine: &Machine, exception: Value, detail: Option<&Detail>, frames: &[Frame]) -> Advice {
    let site_of = |frame| Site { machine, lens: Lens::new(machine), program: &machine.program, frame };
    let site = site_of(frames.first());
    let mut advice = match detail {
        Some(&Detail::NotUnderstood { receiver, name, arity }) => {
            site.not_understood(receiver, Symbol::new(site.lens.heap().text(name).unwrap_or_default()), arity as usize)
        }
        Some(&Detail::NoValue { receiver, selector }) => site.no_value(receiver, machine.code[selector]).into(),
        Some(&Detail::Refused(refusal)) => {
            Advice { label: None, hints: site.refused(&machine.code[refusal]).unwrap_or_default() }
        }
        _ if exception.is(ClassId::STACK_OVERFLOW) => Some(site.endless_recursion()).into(),
        Some(Detail::Words(complaint)) => {
            site.null_argument(complaint).unwrap_or_else(|| site.text_added_to_a_number(complaint).into())
        }
        None => {
            let message = site.lens.field(exception, Symbol::new("message")).and_then(|it| site.lens.heap().text(it));
            message.and_then(collections::for_message).unwrap_or_else(|| site.block_for_a_value(exception).into())
        }
    };
    advice.hints.extend(frames.iter().find_map(|frame| site_of(Some(frame)).block_without_braces()));
    advice
}

impl<'a> Site<'a> {
    fn not_understood(&self, receiver: Value, name: Symbol, arity: usize) -> Advice {
        let (who, message) = (self.lens.describe(receiver), format!("{name}({})", vec!["_"; arity].join(", ")));
        let send = self.send().filter(|send| send.message.symbol == name);
        let sender = send.map_or_else(|| Some(self.compound_assignment()?.0), |send| self.text(send.receiver.span));
        let label = match sender.filter(|_| receiver == Value::NULL) {
            Some(code) if code != "null" => words!(
                "`{code}` is null, and null doesn't understand {message}",
                "`{code}` es null, y null no entiende {message}"
            ),
            _ => words!("{who} doesn't understand {message}", "{who} no entiende {message}"),
        };
        let module = self.lens.module_of(receiver);
        let hint = if receiver == Value::NULL {
            Some(operands::about_null())
        } else {
            (self.block_arity(receiver, name, arity))
                .or_else(|| self.other_arity(module, name, arity))
                .or_else(|| operands::for_implied_message(receiver, name))
                .or_else(|| self.hidden_field(module, name, arity))
                .or_else(|| self.misspelt(module, name, arity, send))
                .or_else(|| self.meant_for_elements(receiver, name, arity))
                .or_else(|| self.own_messages(module))
        };
        Advice { label: Some(label), hints: hint.into_iter().collect() }
    }

    fn block_arity(&self, receiver: Value, name: Symbol, arity: usize) -> Option<Hint> {
        let origin = &self.machine.code[self.lens.heap().closure_function(receiver)?].origin;
        let takes = origin.parameters().len();
        if name == "apply" {
            return Some(Hint::new(words!(
                "The block's parameters ({takes}) must match the arguments that it gets ({arity}), as in `{{ x => ... }}` for one.",
                "Los parámetros del bloque ({takes}) tienen que coincidir con los argumentos que recibe ({arity}), como en `{{ x => ... }}` para uno.",
            )));
        }
        Some(self.empty_block(origin).unwrap_or_else(operands::about_a_block))
    }

    fn other_arity(&self, module: ModuleId, name: Symbol, arity: usize) -> Option<Hint> {
        let answerers = self.program.answerers(module);
        let namesakes: Vec<Answerer> = answerers.into_iter().map(|(_, it)| it).filter(|it| it.name() == name).collect();
        if let ([Answerer::Getter(_)], 1) = (namesakes.as_slice(), arity) {
            return Some(Hint::new(words!(
                "`{name}` is a `const property`, which can only be read. A `var property` can also be changed.",
                "`{name}` es una `const property`, que solo se puede leer. Una `var property` también se puede cambiar.",
            )));
        }
        let signatures = namesakes.iter().map(quoted).collect::<Vec<_>>().join(", ");
        let advice = words!(
            "It understands {signatures}. The number of arguments is part of the message.",
            "Sí entiende {signatures}. La cantidad de argumentos es parte del mensaje."
        );
        (!namesakes.is_empty()).then(|| Hint::new(advice))
    }

    fn hidden_field(&self, module: ModuleId, name: Symbol, arity: usize) -> Option<Hint> {
        let (owner, field) = self
            .program
            .find_field(module, name)
            .filter(|&(owner, _)| arity <= 1 && !self.program.is_library(owner))?;
        let advice = words!(
            "`{name}` is an attribute, which only its own object sees. Write a method for it, or make it a `property`:",
            "`{name}` es un atributo, que solo ve su propio objeto. Escribile un método, o hacelo `property`:",
        );
        let before = Span::new(field.name.span.start, field.name.span.start);
        Some(Hint::mending(advice, self.program.place(self.program[owner].scope.file, before), "property "))
    }

    fn misspelt(&self, module: ModuleId, name: Symbol, arity: usize, send: Option<&Send>) -> Option<Hint> {
        let mut answerers: Vec<Answerer> = self.program.answerers(module).into_iter().map(|(_, it)| it).collect();
        answerers.sort_by_key(|it| !it.accepts(arity));
        let named = |meant: &str| answerers.iter().find(|it| it.name() == meant);
        let synonym = synonyms(&name).find_map(named);
        let meant = synonym.or_else(|| named(closest(&name, answerers.iter().map(|it| it.name().as_str()))?))?;
        let signature = meant.signature();
        let advice = words!("Did you mean `{signature}`?", "¿Quisiste decir `{signature}`?");
        Some(match send.and_then(|send| self.place(send.message.span)) {
            Some(place) => Hint::mending(advice, place, meant.name().as_str()),
            None => Hint::new(advice),
        })
    }

    fn meant_for_elements(&self, receiver: Value, name: Symbol, arity: usize) -> Option<Hint> {
        let View::Object(object) = self.lens.view(receiver) else { return None };
        let first = match object.contents {
            Contents::List(list) => *list.first()?,
            Contents::Set(set) => set.iter().next()?.0,
            Contents::Dictionary(_) | Contents::None => return None,
        };
        self.program.find_answerer(&self.program[self.lens.module_of(first)].linearization, name, arity)?;
        let arguments = if arity == 0 { "" } else { "..." };
        Some(Hint::new(words!(
            "Its elements do. Send it to each with `forEach` or `map`: `map {{ each => each.{name}({arguments}) }}`.",
            "Sus elementos sí. Mandáselo a cada uno con `forEach` o `map`: `map {{ cada => cada.{name}({arguments}) }}`.",
        )))
    }

    fn own_messages(&self, module: ModuleId) -> Option<Hint> {
        let answerers =
            self.program.answerers(module).into_iter().filter(|&(owner, _)| !self.program.is_library(owner));
        let mut signatures: Vec<String> = answerers.map(|(_, it)| quoted(&it)).take(MAX_LISTED + 1).collect();
        if let Some(more) = signatures.get_mut(MAX_LISTED) {
            *more = "…".into();
        }
        let listed = signatures.join(", ");
        (!signatures.is_empty()).then(|| Hint::new(words!("It understands {listed}", "Entiende {listed}")))
    }

    fn no_value(&self, receiver: Value, selector: Selector) -> Option<Hint> {
        if receiver.is(ClassId::CLOSURE) {
            return Some(Hint::new(words!(
                "A block gives what its last line gives. To do something with each element and keep no result, use `forEach`.",
                "Un bloque da lo que da su última línea. Para hacer algo con cada elemento sin quedarte con un resultado, usá `forEach`.",
            )));
        }
        if let Some(send) = self.send().filter(|send| send.message.symbol == "forEach") {
            let advice = words!(
                "`forEach` keeps no result. For a list of what the block answers, use `map`:",
                "`forEach` no guarda ningún resultado. Para tener la lista de lo que responde el bloque, usá `map`:",
            );
            return Some(Hint::mending(advice, self.place(send.message.span)?, "map"));
        }
        let (owner, answerer) = self.machine.code.find_answerer(self.program, receiver.class(), selector)?;
        let signature = answerer.signature();
        if let Answerer::Method(method) = answerer
            && let MethodBody::Block(body) = &method.body
            && let Some(Statement::Expression(last)) = body.statements.last()
            && !self.program.is_library(owner)
        {
            let advice = words!(
                "A method with braces only answers what it returns. If `{signature}` should answer, it needs a `return`.",
                "Un método con llaves solo devuelve lo que dice su `return`. Si `{signature}` tiene que responder, le falta uno.",
            );
            let place = self.program.place(self.program[owner].scope.file, Span::new(last.span.start, last.span.start));
            let is_plain = !matches!(last.kind, ExprKind::If(_) | ExprKind::Try(_) | ExprKind::Throw(_));
            return Some(if is_plain { Hint::mending(advice, place, "return ") } else { Hint::new(advice) });
        }
        Some(Hint::new(words!(
            "`{signature}` is an order, not a question. Send it on a line of its own, and then ask for what you need.",
            "`{signature}` es una orden, no una consulta. Mandala en una línea aparte, y después preguntá lo que necesites.",
        )))
    }

    fn refused(&self, refusal: &Refusal) -> Option<Vec<Hint>> {
        let frame = self.frame?;
        match *refusal {
            Refusal::Malformed => {
                let problems = &self.program[self.file()?].tree.problems;
                let nearest = problems.iter().min_by_key(|it| it.place.span.start.abs_diff(frame.place.span.start))?;
                Some([&[Hint::new(nearest.message.clone())], nearest.hints.as_slice()].concat())
            }
            _ => Some(lint::diagnose(self.program, self.file()?, frame.place.span)?.hints),
        }
    }

    fn endless_recursion(&self) -> Hint {
        let limit = crate::vm::MAX_CALL_DEPTH;
        Hint::new(words!(
            "A method that sends its own message needs a case in which it stops. The limit is {limit} messages deep.",
            "Un método que manda su propio mensaje necesita un caso en el que corte. El límite es de {limit} mensajes anidados.",
        ))
    }

    /// The send at which the user's code was.
    fn send(&self) -> Option<&'a Send> {
        let frame = self.frame?;
        match &self.program[self.file()?].tree.expression_at(frame.place.span)?.kind {
            ExprKind::Send(send) => Some(send),
            _ => None,
        }
    }

    fn file(&self) -> Option<FileId> {
        let source = &self.frame?.place.source;
        self.program.files().rev().find(|&file| Arc::ptr_eq(self.program.source(file), source))
    }

    fn place(&self, span: Span) -> Option<Place> {
        Some(Place::new(&self.frame?.place.source, span))
    }

    /// A piece of the user's code, if it is short enough to quote.
    fn text(&self, span: Span) -> Option<&'a str> {
        Some(self.frame?.place.source.slice(span)).filter(|code| code.len() <= 40 && !code.contains('\n'))
    }
}

fn quoted(answerer: &Answerer) -> String {
    format!("`{}`", answerer.signature())
}
