//! Cuts a file into the parts that are resolved each by itself: no local is seen from outside its part.

use crate::program::{FileId, ModuleId, Program, Scope};
use crate::source::Span;
use crate::syntax::tree::{Item, Member};

#[derive(Clone, Copy)]
pub(super) struct Part<'a> {
    pub scope: Scope,
    pub span: Span,
    pub code: Code<'a>,
}

#[derive(Clone, Copy)]
pub(super) enum Code<'a> {
    /// Any but a module or a `package`.
    Item(&'a Item),
    /// What a module has before its members.
    Heading(ModuleId),
    Member(ModuleId, &'a Member),
}

impl Program {
    /// The last part that starts at an offset or before it.
    pub(super) fn part_at(&self, file: FileId, offset: u32) -> Option<Part<'_>> {
        let last = |items: &[Item]| items.partition_point(|item| item.span().start <= offset).checked_sub(1);
        let index = last(&self[file].tree.items)?;
        let (mut item, mut scope) = (&self[file].tree.items[index], self.scope_of_item(file, index));
        while let Item::Package(block) = item {
            (item, scope) = (&block.items[last(&block.items)?], self.scope_inside(scope, block));
        }
        let Item::Module(tree) = item else { return Some(Part { scope, span: item.span(), code: Code::Item(item) }) };
        let module = self.module_at(file, tree)?;
        let members = self[module].member_spans();
        Some(match members.partition_point(|(span, _)| span.start <= offset).checked_sub(1) {
            Some(index) => self.member_part(module, members[index]),
            None => self.heading_part(module),
        })
    }

    /// The parts that overlap a span, in order.
    pub(super) fn parts_in(&self, file: FileId, span: Span) -> Vec<Part<'_>> {
        let (items, mut parts) = (&self[file].tree.items, Vec::new());
        let first = items.partition_point(|item| item.span().end <= span.start);
        let items = items.iter().enumerate().skip(first).take_while(|(_, item)| item.span().start < span.end);
        let mut pending: Vec<_> = items.map(|(index, item)| (item, self.scope_of_item(file, index))).collect();
        pending.reverse();
        while let Some((item, scope)) = pending.pop() {
            match item {
                Item::Package(block) => {
                    pending.extend(block.items.iter().rev().map(|item| (item, self.scope_inside(scope, block))));
                }
                Item::Module(tree) => {
                    let Some(module) = self.module_at(file, tree) else { continue };
                    parts.push(self.heading_part(module));
                    parts.extend(self[module].member_spans().iter().map(|&member| self.member_part(module, member)));
                }
                _ => parts.push(Part { scope, span: item.span(), code: Code::Item(item) }),
            }
        }
        parts.retain(|part| part.span.start < span.end && span.start < part.span.end);
        parts
    }

    fn heading_part(&self, module: ModuleId) -> Part<'_> {
        let whole = self[module].tree.span;
        let end = self[module].member_spans().first().map_or(whole.end, |(first, _)| first.start);
        Part { scope: self[module].scope, span: Span::new(whole.start, end), code: Code::Heading(module) }
    }

    fn member_part(&self, module: ModuleId, (span, position): (Span, usize)) -> Part<'_> {
        Part { scope: self[module].scope, span, code: Code::Member(module, &self[module].tree.members[position]) }
    }
}
