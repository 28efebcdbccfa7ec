//! Puts each module's ancestors in the order in which a message is looked for.

use rustc_hash::FxHashSet;

use super::{ModuleId, Program};
use crate::diagnostic::{Diagnostic, ProblemCode, words};
use crate::syntax::tree::ModuleKind;

/// The most modules in one linearization. Each module keeps its own, so a longer chain would cost its square.
pub const MAX_LINEARIZATION: usize = 1_000;

impl Program {
    /// Resolves the supertypes of the modules from this index on, and linearizes them.
    pub(super) fn linearize_from(&mut self, first: usize) {
        for id in self.modules().skip(first) {
            let module = &self[id];
            let supertypes = module.tree.supertypes.iter();
            let supertypes: Vec<_> = supertypes.map(|it| self.lookup_module(module.scope, &it.name)).collect();
            for parent in supertypes.iter().flatten() {
                self.modules[parent.0 as usize].heirs.push(id);
            }
            self.modules[id.0 as usize].supertypes = supertypes;
        }
        let object = self.library_module("Object");
        let mut visited = vec![false; self.modules.len() - first];
        for id in self.modules().skip(first) {
            self.linearize_with_ancestors(id, object, first, &mut visited);
        }
    }

    /// Goes depth first with a stack of its own, since a hierarchy may be as deep as a file is long.
    fn linearize_with_ancestors(&mut self, id: ModuleId, object: Option<ModuleId>, first: usize, visited: &mut [bool]) {
        let mut is_new = |id: ModuleId| {
            (id.0 as usize).checked_sub(first).is_some_and(|index| !std::mem::replace(&mut visited[index], true))
        };
        let mut path = if is_new(id) { vec![(id, 0)] } else { Vec::new() };
        while let Some((current, next)) = path.pop() {
            let Some(&supertype) = self[current].supertypes.get(next) else {
                self.linearize(current, object);
                continue;
            };
            path.push((current, next + 1));
            match supertype {
                Some(parent) if is_new(parent) => path.push((parent, 0)),
                Some(parent) if self[parent].linearization.is_empty() => {
                    for &(member, _) in path.iter().skip_while(|&&(member, _)| member != parent) {
                        self.modules[member.0 as usize].is_cyclic = true;
                    }
                }
                _ => {}
            }
        }
    }

    /// The module, its mixins from left to right, then its superclass, each followed by its own ancestors.
    ///
    /// One that several modules name stands with the first to claim it. A module claims before its parents do, and
    /// they do so from right to left.
    fn linearize(&mut self, id: ModuleId, object: Option<ModuleId>) {
        let mut claimed: FxHashSet<ModuleId> = object.into_iter().chain([id]).collect();
        // It is built from its end: a module is placed once the parents that it claimed have been.
        let (mut order, mut ahead) = (Vec::new(), vec![(id, false)]);
        while let Some((module, has_claimed)) = ahead.pop() {
            // One with nothing between itself and Object has no parents, or has been cut off from them.
            if has_claimed || module != id && self[module].linearization.len() <= 2 {
                order.push(module);
            } else {
                ahead.push((module, true));
                ahead.extend(self.parents(module).filter(|&it| claimed.insert(it)).map(|parent| (parent, false)));
            }
        }
        order.reverse();
        if order.len() >= MAX_LINEARIZATION {
            order.truncate(1);
            self.problems.push(self.too_deep(id));
        }
        order.extend(object.filter(|&object| object != id));
        self.modules[id.0 as usize].linearization = order;
    }

    /// A module's mixins and then its superclass, but for those that a cycle keeps from having a linearization yet.
    fn parents(&self, id: ModuleId) -> impl Iterator<Item = ModuleId> + '_ {
        // Wollok ignores a named object after `inherits`.
        let named = self[id].supertypes.iter().flatten().copied().filter(|&it| !self[it].is_named_object());
        let is_mixin = |&parent: &ModuleId| self[parent].tree.kind == ModuleKind::Mixin;
        let superclass = named.clone().find(|parent| !is_mixin(parent));
        named.filter(is_mixin).chain(superclass).filter(|&parent| !self[parent].linearization.is_empty())
    }

    fn too_deep(&self, id: ModuleId) -> Diagnostic {
        let module = &self[id];
        let place = self.place(module.scope.file, module.tree.name.map_or(module.tree.span, |name| name.span));
        let message = words!(
            "this hierarchy has more than {MAX_LINEARIZATION} classes and mixins",
            "esta jerarquía tiene más de {MAX_LINEARIZATION} clases y mixins",
        );
        Diagnostic::error(ProblemCode::HierarchyTooDeep, place, message)
    }
}
