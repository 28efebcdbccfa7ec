//! Finds the fields and the methods that a module has, its inherited ones included.

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{ModuleId, Program};
use crate::source::{Span, Symbol};
use crate::syntax::Node;
use crate::syntax::tree::{Expr, Method, Parameter, Statement, Variable};

/// What answers a message.
#[derive(Clone, Copy, Debug)]
pub enum Answerer<'a> {
    Method(&'a Arc<Method>),
    /// A `property`, read.
    Getter(&'a Arc<Variable>),
    /// A `var property`, written.
    Setter(&'a Arc<Variable>),
}

/// A field as one module has it.
#[derive(Clone, Copy, Debug)]
pub struct Field<'a> {
    pub tree: &'a Arc<Variable>,
    /// The module that declares it.
    pub owner: ModuleId,
    /// Its first value, from its declaration or from an `inherits A(x = 1)`, and the module where that is written.
    pub initializer: Option<(&'a Expr, ModuleId)>,
}

impl Answerer<'_> {
    pub fn name(&self) -> Symbol {
        match self {
            Self::Method(method) => method.name.symbol,
            Self::Getter(field) | Self::Setter(field) => field.name.symbol,
        }
    }

    /// The method's or the property's whole declaration.
    pub fn span(&self) -> Span {
        match self {
            Self::Method(method) => method.span,
            Self::Getter(field) | Self::Setter(field) => field.span,
        }
    }

    /// How many parameters it has.
    pub fn arity(&self) -> usize {
        match self {
            Self::Method(method) => method.parameters.len(),
            Self::Getter(_) => 0,
            Self::Setter(_) => 1,
        }
    }

    pub fn accepts(&self, arity: usize) -> bool {
        match self {
            Self::Method(method) => method.accepts(arity),
            Self::Getter(_) | Self::Setter(_) => arity == self.arity(),
        }
    }

    pub fn is_abstract(&self) -> bool {
        matches!(self, Self::Method(method) if method.is_abstract())
    }

    /// Their names, with the `...` of a variadic one.
    pub fn parameters(&self) -> Vec<String> {
        let written = |it: &Parameter| format!("{}{}", it.name.symbol, if it.is_variadic { "..." } else { "" });
        match self {
            Self::Method(method) => method.parameters.iter().map(written).collect(),
            Self::Getter(_) => Vec::new(),
            Self::Setter(field) => vec![field.name.symbol.to_string()],
        }
    }

    /// As a user would write it, such as `volar(km)`.
    pub fn signature(&self) -> String {
        format!("{}({})", self.name(), self.parameters().join(", "))
    }
}

impl Program {
    /// The methods that a module itself declares, abstract ones included, then those of its properties.
    pub fn own_answerers(&self, module: ModuleId) -> impl Iterator<Item = Answerer<'_>> {
        let tree = &self[module].tree;
        tree.methods().map(Answerer::Method).chain(tree.fields().flat_map(accessors))
    }

    /// Those of [`Self::own_answerers`] that have this name.
    pub fn own_answerers_named(&self, module: ModuleId, name: Symbol) -> impl Iterator<Item = Answerer<'_>> {
        let module = &self[module];
        module.methods_named(name).map(Answerer::Method).chain(module.fields_named(name).flat_map(accessors))
    }

    /// What answers a message in the first of these modules that can. Abstract methods can't.
    pub fn find_answerer(&self, modules: &[ModuleId], name: Symbol, arity: usize) -> Option<(ModuleId, Answerer<'_>)> {
        modules.iter().find_map(|&module| {
            let fits = |each: &Answerer| each.accepts(arity) && !each.is_abstract();
            Some((module, self.own_answerers_named(module, name).find(fits)?))
        })
    }

    /// Every message that a module's objects understand, nearest first, without those that are overridden.
    pub fn answerers(&self, module: ModuleId) -> Vec<(ModuleId, Answerer<'_>)> {
        let mut found = IndexMap::with_hasher(FxBuildHasher);
        for &owner in &self[module].linearization {
            for answerer in self.own_answerers(owner).filter(|each| !each.is_abstract()) {
                found.entry((answerer.name(), answerer.arity())).or_insert((owner, answerer));
            }
        }
        found.into_values().collect()
    }

    /// The abstract methods that nothing in a module's linearization implements.
    pub fn unimplemented(&self, module: ModuleId) -> Vec<(ModuleId, &Arc<Method>)> {
        let linearization = &self[module].linearization;
        let declared =
            linearization.iter().flat_map(|&owner| self[owner].abstract_methods().map(move |each| (owner, each)));
        declared
            .filter(|(_, method)| {
                self.find_answerer(linearization, method.name.symbol, method.parameters.len()).is_none()
            })
            .collect()
    }

    /// A module's fields in the order of its linearization. A name that several declare is one field.
    pub fn fields(&self, module: ModuleId) -> Vec<Field<'_>> {
        let mut fields: IndexMap<Symbol, Field, _> = IndexMap::with_hasher(FxBuildHasher);
        let linearization = &self[module].linearization;
        for &owner in linearization {
            for tree in self[owner].own_fields() {
                let field = fields.entry(tree.name.symbol).or_insert(Field { tree, owner, initializer: None });
                field.initializer = tree.value.as_ref().map(|value| (value, owner)).or(field.initializer);
            }
        }
        for &heir in linearization.iter().rev() {
            for argument in self[heir].tree.supertypes.iter().rev().flat_map(|supertype| &supertype.arguments) {
                if let Some(field) = fields.get_mut(&argument.name.symbol) {
                    field.initializer = Some((&argument.value, heir));
                }
            }
        }
        fields.into_values().collect()
    }

    /// The declaration of [`Self::field_named`], and the module that has it.
    pub fn find_field(&self, module: ModuleId, name: Symbol) -> Option<(ModuleId, &Variable)> {
        let member = self.field_named(module, name)?;
        Some((member.module, self.field(member)?))
    }

    /// The fields that `new` must be given: those that have no initializer and that no `initialize` assigns.
    pub fn required_fields(&self, module: ModuleId) -> Vec<Field<'_>> {
        let ancestors = || self[module].linearization.iter().map(|&owner| (owner, &self[owner]));
        let blank = ancestors().flat_map(|(owner, it)| it.blank_fields().map(move |tree| (owner, tree)));
        let mut fields: Vec<Field> = blank.map(|(owner, tree)| Field { tree, owner, initializer: None }).collect();
        if !fields.is_empty() {
            let mut settled = self.given_fields(module);
            let has_value = |name| ancestors().any(|(_, it)| it.fields_named(name).any(|it| it.value.is_some()));
            fields.retain(|field| settled.insert(field.tree.name.symbol) && !has_value(field.tree.name.symbol));
        }
        fields
    }

    /// The names that get a value from an `inherits A(x = 1)` or from an `initialize`.
    fn given_fields(&self, module: ModuleId) -> FxHashSet<Symbol> {
        let (initialize, mut given) = (Symbol::new("initialize"), FxHashSet::default());
        for ancestor in self[module].linearization.iter().map(|&owner| &self[owner]) {
            let arguments = ancestor.tree.supertypes.iter().flat_map(|supertype| &supertype.arguments);
            given.extend(arguments.map(|argument| argument.name.symbol));
            let initializers = ancestor.methods_named(initialize).filter(|method| method.parameters.is_empty());
            for body in initializers.filter_map(|method| Node::of_body(&method.body)) {
                body.walk(|node| {
                    if let Node::Statement(Statement::Assignment(assignment)) = node {
                        given.insert(assignment.target.symbol);
                    }
                    true
                });
            }
        }
        given
    }
}

/// The getter and the setter that a field has if it is a `property`.
fn accessors(field: &Arc<Variable>) -> impl Iterator<Item = Answerer<'_>> {
    let setter = (field.is_property && !field.is_const).then_some(Answerer::Setter(field));
    field.is_property.then_some(Answerer::Getter(field)).into_iter().chain(setter)
}
