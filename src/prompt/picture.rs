//! Chooses what a prompt's object diagram shows, so that the classroom appears little by little.

use super::Prompt;
use crate::engine::graph::{ObjectGraph, classroom_objects};
use crate::engine::{Lens, Session, View};
use crate::program::Entity;

/// Each of the classroom's named objects, with what its fields were when the prompt opened.
pub(super) struct FirstLooks(Vec<(Entity, Look)>);

/// The description of each field that has a value.
type Look = Vec<Option<String>>;

impl FirstLooks {
    pub(super) fn take(lens: Lens) -> Self {
        Self(classroom_objects(lens.program()).map(|object| (object, look(lens, object))).collect())
    }
}

fn look(lens: Lens, object: Entity) -> Look {
    match lens.global(object).map(|value| lens.view(value)) {
        Some(View::Object(object)) => object.fields.iter().map(|field| Some(lens.describe(field.value?))).collect(),
        _ => Look::new(),
    }
}

impl Prompt {
    /// What its roots reach, and the classroom's objects that have changed without being named.
    pub fn graph(&self, session: &Session) -> ObjectGraph {
        let (lens, mut roots) = (session.lens(), self.roots(session.program()));
        let changed = self.first_looks.0.iter().filter(|(object, first)| look(lens, *object) != *first);
        roots.extend(changed.map(|&(object, _)| object));
        ObjectGraph::of(lens, &roots)
    }
}
