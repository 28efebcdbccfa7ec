//! Gathers the fields and the methods that have to share a name, and the messages that reach them.
//!
//! Two are of a family if one object has both, as with an override, or if one send can reach either.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Document;
use super::analysis::Message;
use crate::diagnostic::Words;
use crate::program::{Answerer, Definition, FileId, MemberId, ModuleId, Program};
use crate::prompt::doc_comment;
use crate::source::{Span, Symbol};
use crate::syntax::tree::{Member, Method, Name, Variable};

/// A field or a method, in the module that declares it.
#[derive(Clone, Copy)]
pub struct Declaration<'a> {
    pub owner: ModuleId,
    pub member: Declared<'a>,
}

#[derive(Clone, Copy)]
pub enum Declared<'a> {
    Field(&'a Variable),
    Method(&'a Method),
}

pub struct Family<'a> {
    pub declarations: Vec<Declaration<'a>>,
    pub messages: Vec<Message<'a>>,
}

impl<'a> Declaration<'a> {
    pub fn of(program: &'a Program, id: MemberId) -> Option<Self> {
        let member = match &program[id] {
            Member::Field(field) => Declared::Field(field),
            Member::Method(method) => Declared::Method(method),
            Member::Test(_) | Member::Malformed => return None,
        };
        Some(Self { owner: id.module, member })
    }

    pub fn answering((owner, answerer): (ModuleId, Answerer<'a>)) -> Self {
        let member = match answerer {
            Answerer::Method(method) => Declared::Method(method),
            Answerer::Getter(field) | Answerer::Setter(field) => Declared::Field(field),
        };
        Self { owner, member }
    }

    /// Those with this name that a module itself declares.
    pub fn all_in(program: &'a Program, owner: ModuleId, name: Symbol) -> impl Iterator<Item = Self> {
        let fields = program[owner].fields_named(name).map(|field| Declared::Field(field));
        let methods = program[owner].methods_named(name).map(|method| Declared::Method(method));
        fields.chain(methods).map(move |member| Self { owner, member })
    }

    pub fn name(self) -> Name {
        match self.member {
            Declared::Field(field) => field.name,
            Declared::Method(method) => method.name,
        }
    }

    pub fn place(self, program: &Program) -> (FileId, Span) {
        (program[self.owner].scope.file, self.name().span)
    }

    /// A constant property takes in its setter too, if one is written beside it.
    pub fn accepts(self, arity: usize) -> bool {
        match self.member {
            Declared::Field(field) => field.is_property && arity <= 1,
            Declared::Method(method) => method.accepts(arity),
        }
    }

    /// The numbers of arguments to ask about. A variadic method accepts more.
    pub fn arities(self) -> impl Iterator<Item = usize> {
        let most = if let Declared::Method(method) = self.member { method.parameters.len() } else { 1 };
        (0..=most).filter(move |&arity| self.accepts(arity))
    }

    /// Whether, with one name and in one object, the two would be the same field or answer the same message.
    pub fn meets(self, other: Self) -> bool {
        matches!((self.member, other.member), (Declared::Field(_), Declared::Field(_)))
            || self.arities().any(|arity| other.accepts(arity))
            || other.arities().any(|arity| self.accepts(arity))
    }
}

impl<'a> Document<'a> {
    /// What can answer a message: for each object that may get it, or else in any module.
    pub(super) fn answerers(self, message: Message) -> Vec<(ModuleId, Answerer<'a>)> {
        let arity = message.send.arguments.len();
        self.answerers_if(message, |answerer| answerer.accepts(arity), true)
    }

    /// The same, of those with its name that pass a test: all that an object has, or just its first that has a body.
    pub(super) fn answerers_if(
        self,
        message: Message,
        fits: impl Fn(&Answerer) -> bool,
        only_first: bool,
    ) -> Vec<(ModuleId, Answerer<'a>)> {
        let (program, name) = (self.program, message.send.message.symbol);
        let declared = |owner| program.own_answerers_named(owner, name).filter(&fits).map(move |it| (owner, it));
        let mut found = Vec::new();
        match self.receivers(message) {
            None => {
                found.extend(program.modules().filter(|&module| !program.is_internal(module)).flat_map(declared));
                // `game` and `keyboard` are sent messages by their names, unless they are seen to arrive.
                let seen = self.analysis.inference().objects(message.file, message.send.receiver.span).modules;
                let is_unlikely =
                    |it: ModuleId| program.is_library(it) && program[it].is_named_object() && !seen.contains(&it);
                if found.iter().any(|&(owner, _)| !is_unlikely(owner)) {
                    found.retain(|&(owner, _)| !is_unlikely(owner));
                }
            }
            Some(receivers) => receivers.into_iter().for_each(|receiver| {
                let all = program[receiver].linearization.iter().copied().flat_map(declared);
                if only_first { found.extend(all.min_by_key(|(_, it)| it.is_abstract())) } else { found.extend(all) }
            }),
        }
        let mut seen = FxHashSet::default();
        found.retain(|(owner, answerer)| seen.insert((*owner, answerer.span(), answerer.accepts(0))));
        found.sort_by_key(|&(owner, _)| !self.is_users(program[owner].scope.file));
        found
    }

    pub(super) fn comment_on(self, (owner, answerer): (ModuleId, Answerer)) -> Option<Words> {
        doc_comment(self.program, owner, answerer.span(), Some(&answerer.signature()))
    }

    /// The family of some declarations, which all have this name.
    pub(super) fn family(self, name: Symbol, seeds: &[Declaration<'a>]) -> Family<'a> {
        let program = self.program;
        let all: Vec<Declaration> = program.modules().flat_map(|it| Declaration::all_in(program, it, name)).collect();
        let indices: FxHashMap<_, usize> =
            all.iter().enumerate().map(|(index, it)| (it.place(program), index)).collect();
        let index_of = |declaration: Declaration| indices[&declaration.place(program)];
        let mut families = Partition((0..all.len()).collect());
        for module in program.modules() {
            let its_own = program[module].linearization.iter().flat_map(|&it| Declaration::all_in(program, it, name));
            let its_own: Vec<Declaration> = its_own.collect();
            for (position, &one) in its_own.iter().enumerate() {
                let earlier = its_own[..position].iter().copied().filter(|&other| one.meets(other));
                families.join(earlier.chain([one]).map(index_of));
            }
        }
        let messages = self.users_documents().flat_map(|document| document.messages(|it| it == name));
        let reached =
            |message| families.join(self.answerers(message).into_iter().map(Declaration::answering).map(index_of));
        let messages: Vec<Message> = messages.collect();
        let reached: Vec<Option<usize>> = messages.iter().copied().map(reached).collect();
        let own = families.join(seeds.iter().copied().map(index_of));
        let mut is_own = |index: Option<usize>| index.is_some_and(|index| Some(families.root(index)) == own);
        let messages = messages.into_iter().zip(reached).filter(|&(_, it)| is_own(it)).map(|(it, _)| it).collect();
        Family { messages, declarations: all.iter().copied().filter(|&it| is_own(Some(index_of(it)))).collect() }
    }

    /// Where users' code names a family's fields, or sends its messages.
    pub(super) fn mentions_of(self, family: &Family) -> Vec<(FileId, Span)> {
        let program = self.program;
        let mut mentions: Vec<_> = family.messages.iter().map(|it| (it.file, it.send.message.span)).collect();
        let fields = family.declarations.iter().filter(|it| matches!(it.member, Declared::Field(_)));
        let owners: Vec<ModuleId> = fields.map(|field| field.owner).collect();
        let Some(name) = family.declarations.first().filter(|_| !owners.is_empty()).map(|it| it.name().symbol) else {
            return mentions;
        };
        // A mixin may name a field that only the classes that it is mixed into have.
        let meets_field = |holder| {
            let mut heirs = program.modules().filter(|&it| program[it].inherits(holder));
            heirs.any(|heir| owners.iter().any(|&owner| program[heir].inherits(owner)))
        };
        for &file in self.analysis.files() {
            for resolution in program.resolutions_in(file, program.source(file).whole_span()) {
                let references = resolution.references().iter().filter(|it| it.name.symbol == name);
                let references = references.filter(|reference| match reference.definition {
                    Some(Definition::Field(field)) => owners.contains(&field.module),
                    Some(_) => false,
                    None => reference.holder.is_some_and(meets_field),
                });
                mentions.extend(references.map(|reference| (file, reference.name.span)));
            }
        }
        mentions
    }
}

/// Numbers in disjoint sets. Each leads, through others, to the one that stands for its set.
struct Partition(Vec<usize>);

impl Partition {
    fn root(&mut self, mut number: usize) -> usize {
        while self.0[number] != number {
            self.0[number] = self.0[self.0[number]];
            number = self.0[number];
        }
        number
    }

    /// Makes one set of those of some numbers, and answers its root.
    fn join(&mut self, mut numbers: impl Iterator<Item = usize>) -> Option<usize> {
        let first = self.root(numbers.next()?);
        for number in numbers {
            let root = self.root(number);
            self.0[root] = first;
        }
        Some(first)
    }
}
