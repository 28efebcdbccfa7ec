//! Tests of the `wlk` binary, as its users run it. They are one crate, so that they are linked once.

mod board;
mod diagram;
mod docs;
mod examples;
mod files;
mod formatting;
mod grading;
mod handing_in;
mod headless;
mod hints;
mod init;
mod judging;
mod loading;
mod loose_files;
mod marks;
mod nothing_lost;
mod prompt;
mod prompt_on_terminal;
mod pty;
mod running;
mod sandbox;
mod saving;
mod source;
mod testing;
mod usage;
mod web;
