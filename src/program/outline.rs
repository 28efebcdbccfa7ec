//! Indexes a module's own members, so that finding one costs the same in a module of any size.

use std::ops::Index;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Module, ModuleId, Program};
use crate::source::{Span, Symbol};
use crate::syntax::tree::{self, Member, Method, Variable};

/// A field or a method, in the module that declares it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct MemberId {
    pub module: ModuleId,
    pub(super) position: u32,
}

impl Index<MemberId> for Program {
    type Output = Member;

    fn index(&self, id: MemberId) -> &Member {
        &self[id.module].tree.members[id.position as usize]
    }
}

impl Program {
    /// The field with this name that a module declares or inherits.
    pub fn field_named(&self, module: ModuleId, name: Symbol) -> Option<MemberId> {
        self[module].linearization.iter().find_map(|&module| {
            let members = self[module].positions_of(name).iter().map(|&it| MemberId { module, position: it as u32 });
            { members }.find(|&member| matches!(self[member], Member::Field(_)))
        })
    }

    /// The declaration of a member that is a field.
    pub fn field(&self, member: MemberId) -> Option<&Variable> {
        match &self[member] {
            Member::Field(field) => Some(field),
            _ => None,
        }
    }
}

/// Positions in a module's list of members. It is made on first use, since most of the library is never asked.
#[derive(Debug, Default)]
pub(super) struct Outline {
    by_name: FxHashMap<Symbol, Vec<usize>>,
    fields: Vec<usize>,
    blank_fields: Vec<usize>,
    abstract_methods: Vec<usize>,
    spans: Vec<(Span, usize)>,
}

impl Outline {
    fn of(tree: &tree::Module) -> Self {
        let mut outline = Self { spans: Vec::with_capacity(tree.members.len()), ..Self::default() };
        for (position, member) in tree.members.iter().enumerate() {
            let (name, span) = match member {
                Member::Field(field) => {
                    outline.fields.push(position);
                    outline.blank_fields.extend(field.value.is_none().then_some(position));
                    (Some(field.name), field.span)
                }
                Member::Method(method) => {
                    outline.abstract_methods.extend(method.is_abstract().then_some(position));
                    (Some(method.name), method.span)
                }
                Member::Test(test) => (None, test.span),
                Member::Malformed => continue,
            };
            outline.spans.push((span, position));
            name.inspect(|name| outline.by_name.entry(name.symbol).or_default().push(position));
        }
        outline
    }
}

impl Module {
    /// The methods with this name that the module itself declares.
    pub fn methods_named(&self, name: Symbol) -> impl Iterator<Item = &Arc<Method>> {
        self.methods_at(self.positions_of(name))
    }

    /// The fields with this name that the module itself declares.
    pub fn fields_named(&self, name: Symbol) -> impl Iterator<Item = &Arc<Variable>> {
        self.fields_at(self.positions_of(name))
    }

    pub fn own_fields(&self) -> impl Iterator<Item = &Arc<Variable>> {
        self.fields_at(&self.outline().fields)
    }

    /// Its own fields that are declared without a value.
    pub(super) fn blank_fields(&self) -> impl Iterator<Item = &Arc<Variable>> {
        self.fields_at(&self.outline().blank_fields)
    }

    pub fn abstract_methods(&self) -> impl Iterator<Item = &Arc<Method>> {
        self.methods_at(&self.outline().abstract_methods)
    }

    /// The text and the position of each member that parsed, in order.
    pub(super) fn member_spans(&self) -> &[(Span, usize)] {
        &self.outline().spans
    }

    fn outline(&self) -> &Outline {
        self.outline.get_or_init(|| Outline::of(&self.tree))
    }

    fn positions_of(&self, name: Symbol) -> &[usize] {
        self.outline().by_name.get(&name).map_or(&[], Vec::as_slice)
    }

    fn methods_at<'a>(&'a self, positions: &'a [usize]) -> impl Iterator<Item = &'a Arc<Method>> {
        positions.iter().filter_map(|&position| match &self.tree.members[position] {
            Member::Method(method) => Some(method),
            _ => None,
        })
    }

    fn fields_at<'a>(&'a self, positions: &'a [usize]) -> impl Iterator<Item = &'a Arc<Variable>> {
        positions.iter().filter_map(|&position| match &self.tree.members[position] {
            Member::Field(field) => Some(field),
            _ => None,
        })
    }
}
