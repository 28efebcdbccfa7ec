//! What the compiler finds wrong. It is raised only if that code is reached.

use crate::diagnostic::{Words, words};
use crate::program::{ModuleId, Program};
use crate::source::Symbol;

#[derive(Clone, Debug)]
pub enum Refusal {
    /// The code has a syntax error.
    Malformed,
    UnknownName {
        name: Box<str>,
    },
    /// A class, a mixin or a package where an object was needed.
    NotAnObject {
        name: Box<str>,
        module: Option<ModuleId>,
    },
    NotAClass {
        name: Box<str>,
    },
    Abstract {
        class: ModuleId,
    },
    UnknownField {
        class: ModuleId,
        name: Symbol,
    },
    MissingFields {
        class: ModuleId,
        names: Vec<Symbol>,
    },
    UnnamedArguments {
        class: ModuleId,
    },
    Constant {
        name: Symbol,
    },
    NoValue,
    NoSelf,
    NoSuper,
    ReturnInTest,
    /// A method that should be written in JavaScript.
    Native,
    TooLarge,
}

impl Refusal {
    /// Whether the code didn't parse or link, which no test can have meant to check.
    pub fn is_broken_code(&self) -> bool {
        use Refusal::*;
        let is_bad_new = matches!(
            self,
            NotAClass { .. } | Abstract { .. } | UnknownField { .. } | MissingFields { .. } | UnnamedArguments { .. }
        );
        is_bad_new || matches!(self, Malformed | UnknownName { .. } | NotAnObject { .. })
    }

    pub fn words(&self, program: &Program) -> Words {
        let name_of = |class: &ModuleId| program[*class].name().map_or("", Symbol::as_str);
        match self {
            Self::Malformed => words!(
                "this code has a syntax error, so it can't run",
                "este código tiene un error de sintaxis, así que no se puede ejecutar",
            ),
            Self::UnknownName { name } => {
                words!("nothing here is called `{name}`", "acá no hay nada que se llame `{name}`")
            }
            Self::NotAnObject { name, module: Some(module) } => {
                let spanish = program.not_an_object(*module, name).both().1.to_owned();
                words!("`{name}` is not an object: it describes objects", "{spanish}")
            }
            Self::NotAnObject { name, module: None } => {
                words!(
                    "`{name}` is a file or a package, not an object",
                    "`{name}` es un archivo o un paquete, no un objeto"
                )
            }
            Self::NotAClass { name } => {
                words!(
                    "`{name}` is not a class, so it has no instances",
                    "`{name}` no es una clase, así que no tiene instancias"
                )
            }
            Self::Abstract { class } => {
                let missing: Vec<_> =
                    program.unimplemented(*class).iter().map(|(_, it)| it.name.symbol.as_str()).collect();
                let (class, missing) = (name_of(class), missing.join(", "));
                words!(
                    "`{class}` is abstract, so it has no instances: it doesn't implement `{missing}`",
                    "`{class}` es abstracta, así que no se puede instanciar: le falta implementar `{missing}`",
                )
            }
            Self::UnknownField { class, name } => {
                let class = name_of(class);
                words!(
                    "`{class}` has no attribute called `{name}`",
                    "`{class}` no tiene ningún atributo llamado `{name}`"
                )
            }
            Self::MissingFields { class, names } => {
                let names: Vec<_> = names.iter().map(|name| name.as_str()).collect();
                let (class, names) = (name_of(class), names.join(", "));
                words!(
                    "`new {class}(...)` needs a value for `{names}`",
                    "`new {class}(...)` necesita un valor para `{names}`"
                )
            }
            Self::UnnamedArguments { class } => {
                let class = name_of(class);
                words!(
                    "each argument of `new {class}(...)` goes with its attribute's name",
                    "cada argumento de `new {class}(...)` va con el nombre de su atributo",
                )
            }
            Self::Constant { name } => {
                words!(
                    "`{name}` is constant, so it can't be assigned",
                    "`{name}` es constante, así que no se puede asignar"
                )
            }
            Self::NoValue => {
                words!("this gives no value, and one is needed here", "esto no da ningún valor, y acá hace falta uno")
            }
            Self::NoSelf => words!("there is no self outside an object", "fuera de un objeto no hay self"),
            Self::NoSuper => words!("super only works inside a method", "super solo funciona dentro de un método"),
            Self::ReturnInTest => words!("a test can't use return", "un test no puede usar return"),
            Self::Native => words!(
                "native methods, which are written in JavaScript, aren't supported",
                "los métodos native, que se escriben en JavaScript, no están soportados",
            ),
            Self::TooLarge => {
                words!("this code is too large to run; split it", "este código es demasiado grande; dividilo")
            }
        }
    }
}
