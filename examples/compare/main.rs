//! Compares `wlk` with another Wollok: every library message on each kind of argument, then random expressions.
//!
//!     cargo run --example compare -- target/debug/wlk path/to/reference [--seed N] [--random N] [--only TEXT]
//!
//! Both programs must take `repl FILE` and answer piped entries as `wlk` does. The exit status is 1 if they differ
//! in a way that `differences.rs` doesn't list.

mod differences;
mod messages;
mod prompt;
mod random;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

#[derive(Parser)]
struct Options {
    /// The `wlk` binary
    wlk: PathBuf,
    /// The Wollok to compare it with
    reference: PathBuf,
    /// Picks the random expressions
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How many random expressions to try
    #[arg(long, default_value_t = 1000)]
    random: usize,
    /// Try only the expressions that contain this text
    #[arg(long, default_value = "")]
    only: String,
    /// Leave out the table of messages
    #[arg(long)]
    no_messages: bool,
}

/// An expression, and what each program answered.
struct Comparison<'a> {
    expression: &'a str,
    ours: &'a str,
    theirs: &'a str,
}

fn main() -> std::io::Result<ExitCode> {
    let options = Options::parse();
    let mut expressions = if options.no_messages { Vec::new() } else { messages::expressions() };
    expressions.extend(random::expressions(options.seed, options.random));
    expressions.retain(|expression| expression.contains(&options.only));

    let ours = prompt::answers(&options.wlk, &expressions)?;
    let theirs = prompt::answers(&options.reference, &expressions)?;

    let mut deliberate = BTreeMap::new();
    let mut unexplained = 0;
    for ((expression, ours), theirs) in expressions.iter().zip(&ours).zip(&theirs) {
        if ours == theirs {
            continue;
        }
        if let Some(reason) = differences::reason(&Comparison { expression, ours, theirs }) {
            *deliberate.entry(reason).or_insert(0) += 1;
        } else {
            println!("{expression}\n    wlk:       {ours}\n    reference: {theirs}");
            unexplained += 1;
        }
    }
    for (reason, count) in deliberate {
        println!("{count:5} on purpose: {reason}");
    }
    println!("{unexplained} of {} expressions differ with no reason listed", expressions.len());
    Ok(if unexplained == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
