//! Wollok, the language for teaching objects.
//!
//! [`main`] is the whole `wlk` tool. [`Interpreter`] runs Wollok inside another program:
//!
//! ```
//! let mut wollok = wlk::Interpreter::new();
//! wollok.evaluate("pepita.volar(3)")?;
//! assert_eq!(wollok.evaluate("pepita.energia()")?.as_deref(), Some("87"));
//!
//! let refusal = wollok.evaluate("milena.movilizar(6)").unwrap_err();
//! assert_eq!(refusal.to_string(), "DomainException: pepon no puede volar 6 km");
//! # Ok::<(), wlk::Error>(())
//! ```

// `.clippy.toml` lists the ways to print, to reach files, to read the clock and to start threads.
// Only the modules that say so may.
#![cfg_attr(not(test), deny(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types))]
// Much of the core is there for the command, whose build is the one that finds what nothing uses.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod archive;
mod bytecode;
mod debugging;
mod diagnostic;
mod diagram;
mod dialogue;
mod engine;
mod format;
mod game;
mod grading;
mod ide;
mod inference;
mod library;
mod lint;
mod pages;
mod program;
mod prompt;
mod report;
mod source;
mod starter;
mod syntax;
mod testing;
mod vm;

#[cfg(feature = "assets")]
#[allow(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]
mod assets;
#[cfg(feature = "cli")]
#[allow(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]
mod cli;
#[cfg(feature = "cli")]
#[allow(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]
mod dap;
#[allow(clippy::disallowed_methods)]
mod embedding;
#[cfg(feature = "cli")]
#[allow(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]
mod lsp;
#[cfg(feature = "playground")]
mod playground;
#[cfg(feature = "cli")]
#[allow(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]
mod repl;
#[cfg(feature = "cli")]
#[allow(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]
mod system;
#[cfg(feature = "cli")]
#[allow(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]
mod terminal;
#[cfg(feature = "cli")]
#[allow(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]
mod web;

#[cfg(feature = "cli")]
pub use cli::main;
pub use embedding::{Error, Interpreter};
