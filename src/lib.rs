//! Wollok, the language for teaching objects.

#![allow(dead_code)]

mod diagnostic;
mod source;
mod syntax;
