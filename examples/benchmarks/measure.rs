//! Times a whole process, and takes its peak memory.

use std::io::{Read, Write};
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

use crate::Result;

pub struct Run {
    pub seconds: f64,
    pub megabytes: f64,
    pub output: String,
}

/// The fastest of some runs, which is the one that the rest of the machine disturbed least.
pub fn fastest(times: usize, command: &mut Command, input: &str) -> Result<Run> {
    let runs = (0..times).map(|_| once(command, input)).collect::<Result<Vec<Run>>>()?;
    Ok(runs.into_iter().min_by(|a, b| a.seconds.total_cmp(&b.seconds)).ok_or("no run was asked for")?)
}

fn once(command: &mut Command, input: &str) -> Result<Run> {
    let start = Instant::now();
    let spawned = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut child = spawned.map_err(|error| format!("{}: {error}", command.get_program().display()))?;
    child.stdin.take().ok_or("no input pipe")?.write_all(input.as_bytes())?;
    let mut output = String::new();
    child.stdout.take().ok_or("no output pipe")?.read_to_string(&mut output)?;
    let ended = child.wait4()?;
    if !ended.status.success() {
        return Err(format!("{command:?} ended with {}:\n{output}", ended.status).into());
    }
    Ok(Run { seconds: start.elapsed().as_secs_f64(), megabytes: ended.rusage.maxrss as f64 / 1e6, output })
}
