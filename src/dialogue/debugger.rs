//! The debugger's commands: `:why`, `:debug`, `:break`, and all that is typed while a run is paused.

use super::commands::{Order, Request, Verb};
use super::{Dialogue, Said, Tone, Voice, listing, listings};
use crate::debugging::{self, Breakpoint, Catches, Look, Motion, Moved, Reason};
use crate::diagnostic::{Words, words};
use crate::engine::{Failure, Session};
use crate::game;
use crate::prompt::{Answer, Candidate, Completions, Inspection};
use crate::report;
use crate::source::is_source_name;
use crate::vm::{Thrown, Value};

/// Of a deeper stack, `:where` shows so many calls at its top and at its bottom.
const SHOWN_CALLS: (usize, usize) = (12, 4);

impl Dialogue {
    /// Where a run has paused since this was last asked, as a game's frame does at a breakpoint.
    pub fn take_pause(&mut self, session: &mut Session, voice: Voice) -> Option<Said> {
        let stop = debugging::with(session, |debugger, session| {
            debugger.take_stop(session).inspect(|_| debugger.catches = Catches::TROUBLE)
        })?;
        let is_interrupted = stop.reason == Reason::Stopped(crate::vm::Stop::Interrupted);
        let mut said = voice.over_echo(is_interrupted) + listing(report::debugging::stop(&stop, voice.style));
        if let Some(exception) = &stop.exception {
            let headline = report::lead(exception, voice.style.language);
            said = said
                .with_detail(&report::indented(&voice.style.paint(report::Ink::Bad, &report::printable(&headline)), 2));
        }
        if !std::mem::replace(&mut self.has_paused, true) {
            let hint = words!(
                "  Go on with :step :next :out :back :continue :where :stop, or type anything to see its value here.",
                "  Seguí con :step :next :out :back :continue :where :stop, o escribí algo para ver su valor acá."
            );
            said = said + voice.note(&hint);
        }
        Some(said)
    }

    /// Ends the paused run where it is, if there is one, and any step that is under way.
    pub fn stop_debugging(&mut self, session: &mut Session) {
        if debugging::is_paused(session) {
            let thrown = debugging::with(session, |debugger, session| debugger.stop(session.machine_mut()));
            self.end(session, Err(thrown), Voice::aside(self.language));
        }
        begin(session, false);
    }

    /// Runs an entry that a breakpoint may pause or, with `steps`, that pauses at once.
    pub(super) fn enter_pausably(&mut self, session: &mut Session, text: &str, steps: bool) -> Option<Answer> {
        begin(session, steps);
        self.prompt.enter_pausably(session, text)
    }

    /// Words an entry's answer or, if it hasn't ended, where it is paused.
    pub(super) fn conclude(&mut self, session: &mut Session, answer: &Answer, voice: Voice) -> Said {
        if let Some(pause) = self.take_pause(session, voice) {
            return pause;
        }
        begin(session, false);
        voice.over_echo(answer.is_interruption()) + voice.answer(answer)
    }

    /// The reply to a command that means something else, or nothing, while a run is paused.
    pub(super) fn reply_while_paused(
        &mut self,
        session: &mut Session,
        request: &Request,
        voice: Voice,
    ) -> Option<Said> {
        Some(match request.verb {
            Verb::Help => listing(listings::help_while_paused(voice.style)),
            Verb::Inspect => {
                let inspect = |session: &mut Session, value| Ok(Inspection::of(session.lens(), value));
                match self.look(session, &request.argument, inspect).result {
                    Ok(inspection) => listing(listings::inspection(&inspection, voice.style)),
                    Err(setback) => voice.setback(&setback),
                }
            }
            Verb::Trace | Verb::Undo | Verb::Redo | Verb::Game | Verb::Save | Verb::Debugger(Order::Debug) => voice
                .refusal(&words!(
                    "a run is paused: first `:continue` it to its end, or `:stop` it",
                    "hay una ejecución en pausa: primero terminala con `:continue`, o cortala con `:stop`"
                )),
            _ => return None,
        })
    }

    /// An entry that is typed while a run is paused.
    pub(super) fn evaluate(&mut self, session: &mut Session, text: &str, voice: Voice) -> Said {
        let print = |session: &mut Session, value| (value != Value::VOID).then(|| session.print(value)).transpose();
        let Look { result, printed } = self.look(session, text, print);
        let answer = Answer { result, remarks: Vec::new(), warnings: Vec::new() };
        let said = Said::new(Tone::Output, report::printable(&printed).into_owned()) + voice.answer(&answer);
        // What answers nothing was typed for its effect, maybe by someone who forgot about the pause.
        let reminder = words!(
            "  That ran on a copy, since a run is paused. `:continue` or `:stop` ends it.",
            "  Corrió en una copia, porque hay una pausa. Salí con `:continue` o `:stop`."
        );
        if matches!(answer.result, Ok(None)) { said + voice.note(&reminder) } else { said }
    }

    /// As the prompt completes, and with the locals and the fields of a paused call.
    pub(super) fn complete_code(&self, session: &Session, typed: &str) -> Completions {
        let mut found = self.prompt.complete(session, typed);
        let (before, word) = typed.split_at(found.start);
        if let Some(variables) = debugging::variables(session.machine(), 0).filter(|_| !before.ends_with('.')) {
            let fields = variables.receiver.iter().flat_map(|it| session.machine().code[it.class()].fields.keys());
            let names = variables.locals.keys().chain(fields).filter(|name| name.starts_with(word));
            found.candidates.splice(..0, names.map(|name| Candidate::word(name)));
        }
        found
    }

    fn look<T>(
        &self,
        session: &mut Session,
        text: &str,
        see: impl FnOnce(&mut Session, Value) -> Result<T, Failure>,
    ) -> Look<T> {
        debugging::look(session, text, 0, Some(self.prompt.package()), see)
    }

    pub(super) fn obey(&mut self, session: &mut Session, order: Order, argument: &str, voice: Voice) -> Said {
        match order {
            Order::Why => match debugging::why(session, argument, self.prompt.package()) {
                Ok(story) => listing(report::debugging::story(argument, &story, voice.style)),
                Err(setback) => voice.setback(&setback),
            },
            Order::Debug => match self.enter_pausably(session, argument, true) {
                Some(answer) => self.conclude(session, &answer, voice),
                None => Said::default(),
            },
            Order::Break if argument.is_empty() => list_breakpoints(session, voice),
            Order::Break => self.add_breakpoint(session, argument, voice).unwrap_or_else(|refusal| refusal),
            Order::Unbreak => self.remove_breakpoints(session, argument, voice),
            _ if !debugging::is_paused(session) => voice.refusal(&words!(
                "nothing is paused. Start with `:debug` and an expression, or set a `:break` and send a message.",
                "no hay nada en pausa. Empezá con `:debug` y una expresión, o poné un `:break` y mandá un mensaje."
            )),
            Order::Where => stack(session, voice),
            Order::Move(motion) => self.go(session, motion, voice),
            Order::Stop => {
                self.stop_debugging(session);
                voice.note(&words!(
                    "Stopped. The world stays as it was at this point.",
                    "Se cortó. El mundo queda como estaba en este punto."
                ))
            }
        }
    }

    fn go(&mut self, session: &mut Session, motion: Motion, voice: Voice) -> Said {
        match debugging::with(session, |debugger, session| debugger.go(session.machine_mut(), motion)) {
            Moved::Paused => self.take_pause(session, voice).unwrap_or_default(),
            Moved::Ended(result) => self.end(session, result, voice),
        }
    }

    /// Goes on with whatever was waiting for the paused run.
    fn end(&mut self, session: &mut Session, result: Result<Value, Thrown>, voice: Voice) -> Said {
        let result = result.map_err(|thrown| session.failure(thrown));
        if self.prompt.is_waiting() {
            let answer = self.prompt.resume(session, result);
            return answer.map_or_else(Said::default, |answer| self.conclude(session, &answer, voice));
        }
        debugging::with(session, |debugger, _| debugger.catches = Catches::default());
        match result {
            Err(failure) => voice.failure(&failure),
            Ok(_) if game::is_started(session) => voice.note(&words!("The game goes on.", "El juego sigue.")),
            Ok(_) => voice.note(&words!("It ran to its end.", "Llegó hasta el final.")),
        }
    }

    pub(super) fn add_breakpoint(&mut self, session: &mut Session, text: &str, voice: Voice) -> Result<Said, Said> {
        let (spot, condition) = split_condition(text);
        let mut breakpoint = self.breakpoint_at(session, spot).map_err(|why| voice.refusal(&why))?;
        if let Some(condition) = condition {
            let linked = breakpoint.only_if(session.program_mut(), condition, Some(self.prompt.package()));
            breakpoint = linked.map_err(|setback| voice.setback(&setback))?;
        }
        let (number, place) = debugging::with(session, |debugger, _| {
            let breakpoint = debugger.add(breakpoint);
            (breakpoint.number, report::debugging::breakpoint(breakpoint))
        });
        self.breakpoints.push((number, text.to_owned()));
        Ok(voice.note(&words!("Breakpoint {number}: {place}", "Punto de parada {number}: {place}")))
    }

    /// A method, `FILE:LINE`, or a line of the file that is paused or open.
    fn breakpoint_at(&self, session: &Session, spot: &str) -> Result<Breakpoint, Words> {
        let (name, line) = spot.rsplit_once([':', ' ']).unwrap_or(("", spot));
        let Ok(line) = line.trim().parse() else {
            return match is_source_name(spot) {
                true => Err(words!(
                    "say which line, as in `:break {spot}:12`",
                    "indicá la línea, como en `:break {spot}:12`"
                )),
                false => Breakpoint::on_method(session.lens(), spot),
            };
        };
        let at_hand = debugging::variables(session.machine(), 0).map(|it| it.file);
        let at_hand = at_hand.filter(|&it| !session.program().source(it).path.is_empty()).or(self.prompt.opened());
        let file = match name.trim_end_matches([':', ' ']) {
            "" => at_hand.ok_or_else(|| {
                words!(
                    "say which file, as in `:break aves.wlk:{line}`",
                    "indicá el archivo, como en `:break aves.wlk:{line}`"
                )
            })?,
            name => debugging::file_named(session.program(), name)?,
        };
        Breakpoint::on_line(session.program(), file, line)
    }

    fn remove_breakpoints(&mut self, session: &mut Session, which: &str, voice: Voice) -> Said {
        let is_chosen = |&mut (number, ref text): &mut (usize, String)| {
            which.is_empty() || which == number.to_string() || which == split_condition(text).0
        };
        let numbers: Vec<usize> = self.breakpoints.extract_if(.., is_chosen).map(|(number, _)| number).collect();
        if numbers.is_empty() && !which.is_empty() {
            return voice.refusal(&words!(
                "there is no breakpoint {which}. `:break` lists them.",
                "no existe el punto de parada {which}. Con `:break` los ves todos."
            ));
        }
        debugging::with(session, |debugger, _| debugger.remove(|it| numbers.contains(&it.number)));
        if self.breakpoints.is_empty() && !numbers.is_empty() {
            return voice.note(&words!("No breakpoint is left.", "Ya no queda ningún punto de parada."));
        }
        list_breakpoints(session, voice)
    }
}

/// Sets what runs next apart from what ran before, and says whether to step through it.
fn begin(session: &mut Session, steps: bool) {
    debugging::with(session, |debugger, session| {
        debugger.begin(session);
        debugger.pause_at_entry(steps);
        debugger.catches = if steps { Catches::TROUBLE } else { Catches::default() };
    });
}

/// The place of `pepita.volar if km > 3`, and its condition.
fn split_condition(text: &str) -> (&str, Option<&str>) {
    let is_keyword = |&(at, _): &(usize, &str)| text[at + 3..].starts_with([' ', '(']);
    match text.match_indices(" if").find(is_keyword) {
        Some((at, _)) => (text[..at].trim(), Some(text[at + 3..].trim())),
        None => (text, None),
    }
}

fn list_breakpoints(session: &mut Session, voice: Voice) -> Said {
    let line = |it: &Breakpoint| format!("  {}. {}\n", it.number, report::debugging::breakpoint(it));
    let lines: String = debugging::with(session, |debugger, _| debugger.breakpoints().iter().map(line).collect());
    if lines.is_empty() {
        return voice.note(&words!(
            "There are no breakpoints. Set one with `:break pepita.volar` or `:break aves.wlk:12`.",
            "No hay puntos de parada. Poné uno con `:break pepita.volar` o `:break aves.wlk:12`."
        ));
    }
    let heading = words!("Breakpoints (`:unbreak 1` removes one):", "Puntos de parada (`:unbreak 1` saca uno):");
    voice.note(&heading) + listing(lines)
}

fn stack(session: &Session, voice: Voice) -> Said {
    let machine = session.machine();
    let omitted = debugging::count_calls(machine).saturating_sub(SHOWN_CALLS.0 + SHOWN_CALLS.1);
    let inner: Vec<_> = debugging::calls(machine, 0).take(SHOWN_CALLS.0).collect();
    let outer: Vec<_> = debugging::calls(machine, SHOWN_CALLS.0 + omitted).collect();
    listing(report::debugging::stack(&inner, omitted, &outer, debugging::cause(machine).as_ref(), voice.style))
}
