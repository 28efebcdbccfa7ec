//! Decides which of the objects that lack a message are worth a warning.
//!
//! Inference tells which objects may arrive, which is more than those that do. Where none has the message, that makes
//! no difference. Where some have it, one that doesn't is blamed only if nothing suggests that it is kept away.

use super::context::Context;
use crate::inference::{self, Arrival, Doubt};
use crate::program::ModuleId;
use crate::source::Symbol;
use crate::syntax::tree::Expr;

/// An object that misses this many messages is in the wrong place, which is one mistake and gets one warning.
const MISSED_BY_A_STRANGER: usize = 3;

/// The objects that reach an expression, by whether they understand a message.
pub struct Split {
    name: Symbol,
    lacking: Vec<Arrival>,
    pub able: Vec<Arrival>,
    is_anything: bool,
}

impl Split {
    /// There is none if objects arrive and all understand it.
    pub fn of(cx: &Context, receiver: &Expr, name: Symbol, arity: usize) -> Option<Self> {
        let arrivals = cx.inference.arrivals(cx.file, receiver.span);
        let lacks_it = |arrival: &Arrival| !cx.may_understand(arrival.module, name, arity);
        (arrivals.is_empty() || arrivals.iter().any(lacks_it)).then(|| {
            let (lacking, able) = arrivals.iter().copied().partition(lacks_it);
            Self { name, lacking, able, is_anything: cx.inference.is_anything(cx.file, receiver.span) }
        })
    }

    /// Whether nothing that is known to arrive understands it. What can't be followed is never blamed by itself.
    pub fn is_hopeless(&self) -> bool {
        self.able.is_empty() && !(self.is_anything && self.lacking.is_empty())
    }

    /// The surest come first, and the user's before the library's.
    pub fn culprits(&self, cx: &Context) -> Vec<Arrival> {
        let mut culprits: Vec<Arrival> = self.lacking.iter().copied().filter(|it| self.is_to_blame(cx, it)).collect();
        culprits.sort_by_key(|arrival| (arrival.doubt, cx.program.is_library(arrival.module)));
        culprits
    }

    fn is_to_blame(&self, cx: &Context, lacking: &Arrival) -> bool {
        let is_likely = match lacking.doubt {
            Doubt::Unlikely => return false,
            Doubt::Possible => return self.able.is_empty() && !self.is_anything,
            _ if self.able.is_empty() => return true,
            Doubt::Picked => self.is_of_the_family(cx, lacking.module) && !self.is_used_apart(cx, lacking.module),
            Doubt::Sure => !self.is_used_apart(cx, lacking.module) || self.is_of_the_family(cx, lacking.module),
        };
        let missed = cx.inference.missed_by(lacking);
        is_likely
            && cx.surroundings.open_attempts == 0
            && (missed.len() < MISSED_BY_A_STRANGER || missed[0] == self.name)
            && !self.says_it_differs(cx, lacking.module)
    }

    /// It shares a message of the user's with one of the others, or it is good for nothing else among several.
    fn is_of_the_family(&self, cx: &Context, module: ModuleId) -> bool {
        let program = cx.program;
        let users =
            |module: ModuleId| program[module].linearization.iter().copied().filter(|&it| !program.is_library(it));
        let mut ancestors = self.able.iter().flat_map(|able| users(able.module));
        let shares_with = |other| {
            let mut messages = cx.search.among(users(module).flat_map(|owner| program.own_answerers(owner)));
            messages.any(|message| program.own_answerers_named(other, message.name()).next().is_some())
        };
        !program.is_library(module)
            && (self.able.len() > 1 && !cx.inference.is_addressed(module) || ancestors.any(shares_with))
    }

    /// Elsewhere it gets a message that one of the others lacks. So they only share a collection, or a class of holder.
    fn is_used_apart(&self, cx: &Context, module: ModuleId) -> bool {
        let mut missed = self.able.iter().flat_map(|able| cx.inference.missed_by(able));
        missed.any(|&name| name != self.name && cx.declares(module, name))
    }

    /// It alone always says no to some question, such as `sePuedeCosechar()`, which is likely asked on the way here.
    fn says_it_differs(&self, cx: &Context, module: ModuleId) -> bool {
        let denials = |module| cx.findings.denials.get_or(module, || inference::denials(cx.program, module).collect());
        let may_say_yes = |able: &Arrival, question: &Symbol| {
            cx.may_understand(able.module, *question, 0) && !denials(able.module).contains(question)
        };
        cx.search.among(denials(module).iter()).any(|question| self.able.iter().all(|able| may_say_yes(able, question)))
    }
}
