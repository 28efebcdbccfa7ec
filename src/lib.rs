//! Wollok, the language for teaching objects.

#![allow(dead_code)]

mod assets;
mod bytecode;
mod diagnostic;
mod engine;
mod library;
mod program;
mod source;
mod syntax;
mod terminal;
mod vm;
