//! Times a whole process, and takes its peak memory.

use std::io::{Read, Write};
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

use crate::Result;

#[derive(Clone)]
pub struct Run {
    pub seconds: f64,
    pub megabytes: f64,
    pub output: String,
}

impl Run {
    /// The run, if it printed what shows that it did its job.
    pub fn saying(self, expected: &str) -> Result<Self> {
        if self.output.contains(expected) {
            Ok(self)
        } else {
            Err(format!("the output has no {expected:?}:\n{}", self.output).into())
        }
    }
}

/// The fastest of some runs, which is the one that the rest of the machine disturbed least.
pub fn fastest(times: usize, command: &mut Command, input: &str) -> Result<Run> {
    let runs = (0..times).map(|_| once(command, input)).collect::<Result<Vec<Run>>>()?;
    Ok(runs.into_iter().min_by(|a, b| a.seconds.total_cmp(&b.seconds)).ok_or("no run was asked for")?)
}

pub fn median(figures: impl Iterator<Item = f64>) -> f64 {
    let mut figures: Vec<f64> = figures.collect();
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

fn once(command: &mut Command, input: &str) -> Result<Run> {
    let start = Instant::now();
    let spawned = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut child = spawned.map_err(|error| format!("{}: {error}", command.get_program().display()))?;
    let (mut to_child, mut from_child) = child.stdin.take().zip(child.stdout.take()).ok_or("no pipes")?;
    let mut output = String::new();
    // A long input and its answers would each wait for the other's pipe to empty.
    std::thread::scope(|scope| {
        scope.spawn(move || to_child.write_all(input.as_bytes()));
        from_child.read_to_string(&mut output)
    })?;
    let ended = child.wait4()?;
    // Some jobs are meant to find faults, so it is their output that is checked.
    if !ended.status.success() && output.is_empty() {
        return Err(format!("{command:?} ended with {}", ended.status).into());
    }
    Ok(Run { seconds: start.elapsed().as_secs_f64(), megabytes: ended.rusage.maxrss as f64 / 1e6, output })
}
