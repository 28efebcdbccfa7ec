//! Finds the likeliest repairs for unbalanced brackets.
//!
//! It reads the tokens once, following a few guesses at a time. A guess pays for each repair that it makes and for
//! each token that looks odd under it, and the cheapest at the end wins.

use std::cmp::Reverse;

use super::layout::{Content, Layout, MISALIGNED};
use crate::syntax::limits::MAX_PROBLEMS;
use crate::syntax::token::Kind;

/// The price of one repair. It is above any one oddness, so that none is made only to please the indentation.
const REPAIR: u32 = 10;

/// The most guesses followed at once.
const GUESSES: usize = 16;

/// Guesses times tokens. A huge file gets fewer guesses, so that it is refused about as fast as it is read.
const EFFORT: usize = 2_000_000;

/// A change to the tokens, at the index that comes with it.
#[derive(Clone, Copy, Debug)]
pub enum Repair {
    /// Supply this bracket's closer before the token.
    Close(Opener),
    /// Supply a `{` before the token.
    Open,
    /// The token closes nothing.
    Drop,
    /// The token is the wrong kind of closer for this bracket.
    Swap(Opener),
}

#[derive(Clone, Copy, Debug)]
pub struct Opener {
    /// `None` if it was itself supplied.
    pub index: Option<u32>,
    pub closer: Kind,
    pub content: Content,
    indentation: u16,
}

/// The repairs in order, unless too many are needed for them to be of any help.
pub fn repairs(layout: &Layout<'_>) -> Option<Vec<(usize, Repair)>> {
    let mut search = Search { layout, open: Stacks(Vec::new()), made: Stacks(Vec::new()) };
    let mut first = Guess::default();
    layout.tokens.iter().for_each(|token| first.count(token.kind, 1));
    let width = (EFFORT / (layout.tokens.len() + 1)).clamp(2, GUESSES);
    let (mut guesses, mut next) = (vec![first], Vec::new());
    for index in 0..=layout.tokens.len() {
        for guess in guesses.drain(..) {
            search.advance(guess, index, &mut next);
        }
        next.sort_unstable_by_key(|guess| (guess.outlook(), guess.repairs, Reverse(guess.last_repair)));
        let innermost = |guess: &Guess| search.open.top(guess.open).map(|(opener, _)| opener.index);
        for guess in next.drain(..).filter(Guess::is_hopeful) {
            let is_like = |other: &Guess| other.surplus == guess.surplus && innermost(other) == innermost(&guess);
            if guesses.len() < width && !guesses.iter().any(is_like) {
                guesses.push(guess);
            }
        }
        guesses.first()?;
    }
    let made = std::iter::successors(search.made.top(guesses[0].made), |&(_, earlier)| search.made.top(earlier));
    let mut repairs: Vec<_> = made.map(|(repair, _)| repair).collect();
    repairs.reverse();
    Some(repairs)
}

#[derive(Clone, Copy, Default)]
struct Guess {
    open: Stack,
    made: Stack,
    repairs: usize,
    last_repair: usize,
    price: u32,
    /// For each kind of bracket, the openers less the closers that the whole file has after these repairs.
    surplus: [i32; 3],
    /// The bracket whose outdented lines have been paid for. A body that isn't indented pays only once.
    outdented: Stack,
}

impl Guess {
    fn count(&mut self, bracket: Kind, times: i32) {
        let sign = if bracket.is_opener() { times } else { -times };
        match bracket.closer().unwrap_or(bracket) {
            Kind::CloseParen => self.surplus[0] += sign,
            Kind::CloseList => self.surplus[1] += sign,
            Kind::CloseBrace => self.surplus[2] += sign,
            _ => {}
        }
    }

    fn repairs_due(&self) -> u32 {
        self.surplus.iter().map(|surplus| surplus.unsigned_abs()).sum()
    }

    /// Its price with the repairs that it still has to make, so that an early one isn't at a disadvantage.
    fn outlook(&self) -> u32 {
        self.price + REPAIR * self.repairs_due()
    }

    fn is_hopeful(&self) -> bool {
        self.repairs + self.repairs_due() as usize <= MAX_PROBLEMS
    }
}

struct Search<'l, 't> {
    layout: &'l Layout<'t>,
    open: Stacks<Opener>,
    made: Stacks<(usize, Repair)>,
}

impl Search<'_, '_> {
    /// Adds every way in which a guess can go past one token, closing first any brackets in which it looks odd.
    fn advance(&mut self, mut guess: Guess, index: usize, ways: &mut Vec<Guess>) {
        let kind = self.layout.kind(index);
        if kind != Kind::End
            && let Some(content) = self.layout.unopened_body(index)
        {
            let indentation = self.layout.indentation(index - 1);
            let mut opened = self.repaired(guess, index, Repair::Open);
            opened.open =
                self.open.push(guess.open, Opener { index: None, closer: Kind::CloseBrace, content, indentation });
            self.take(opened, index, ways);
        }
        loop {
            let fits = kind != Kind::End && self.take(guess, index, ways);
            let Some((opener, outer)) = self.open.top(guess.open) else { break };
            if fits || !guess.is_hopeful() {
                return;
            }
            guess = Guess { open: outer, ..self.repaired(guess, index, Repair::Close(opener)) };
        }
        if kind == Kind::End {
            ways.push(guess);
        }
    }

    /// Adds the ways to take a token inside the brackets that are open, and answers whether it fits there well.
    fn take(&mut self, mut guess: Guess, index: usize, ways: &mut Vec<Guess>) -> bool {
        let kind = self.layout.kind(index);
        let innermost = self.open.top(guess.open);
        let is_outdented = innermost.is_some_and(|(opener, _)| self.layout.is_outdented(index, opener.indentation));
        if kind.is_closer() {
            ways.push(self.repaired(guess, index, Repair::Drop));
            let Some((opener, outer)) = innermost else { return false };
            guess.price += self.layout.misalignment(index, opener.index, opener.indentation);
            let closed = if opener.closer == kind { guess } else { self.repaired(guess, index, Repair::Swap(opener)) };
            ways.push(Guess { open: outer, ..closed });
            return opener.closer == kind && !is_outdented;
        }
        let content = innermost.map_or(Content::Items, |(opener, _)| opener.content);
        let is_first = innermost.is_some_and(|(opener, _)| opener.index.is_some_and(|at| at as usize + 1 == index));
        let orphanhood = if guess.last_repair == index { 0 } else { self.layout.orphanhood(index) };
        let oddness = self.layout.oddness(index, content, is_first) + orphanhood;
        guess.price += oddness;
        if is_outdented && guess.outdented != guess.open {
            (guess.price, guess.outdented) = (guess.price + MISALIGNED, guess.open);
        }
        if let Some(closer) = kind.closer() {
            let (content, indentation) = (self.layout.content(index), self.layout.indentation(index));
            guess.open = self.open.push(guess.open, Opener { index: Some(index as u32), closer, content, indentation });
        }
        ways.push(guess);
        oddness == 0 && !is_outdented
    }

    fn repaired(&mut self, mut guess: Guess, index: usize, repair: Repair) -> Guess {
        match repair {
            Repair::Close(opener) => guess.count(opener.closer, 1),
            Repair::Open => guess.count(Kind::OpenBrace, 1),
            Repair::Drop => guess.count(self.layout.kind(index), -1),
            Repair::Swap(opener) => {
                guess.count(self.layout.kind(index), -1);
                guess.count(opener.closer, 1);
            }
        }
        // Where both would do, a body that lacks its `{` is likelier than a `}` too many.
        let price = guess.price + REPAIR - u32::from(matches!(repair, Repair::Open));
        let made = self.made.push(guess.made, (index, repair));
        Guess { made, price, repairs: guess.repairs + 1, last_repair: index, ..guess }
    }
}

/// Many stacks that share their bottoms, so that a guess is copied in constant time.
struct Stacks<T>(Vec<(T, Stack)>);

/// The index of a stack's top among its [`Stacks`].
type Stack = Option<u32>;

impl<T: Copy> Stacks<T> {
    fn push(&mut self, below: Stack, top: T) -> Stack {
        self.0.push((top, below));
        Some(self.0.len() as u32 - 1)
    }

    fn top(&self, stack: Stack) -> Option<(T, Stack)> {
        stack.map(|index| self.0[index as usize])
    }
}
