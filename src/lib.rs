//! Wollok, the language for teaching objects.

#![allow(dead_code)]

mod assets;
mod bytecode;
mod cli;
mod diagnostic;
mod diagram;
mod engine;
mod library;
mod lint;
mod program;
mod repl;
mod report;
mod source;
mod syntax;
mod system;
mod terminal;
mod vm;
mod web;

pub use cli::main;
