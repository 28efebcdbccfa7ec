//! Does a long list of jobs on every core, with a progress bar.

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use super::STACK_BYTES;

/// The results come in the order of the jobs. The bar is drawn only on a terminal.
pub fn map<J: Send, R: Send>(jobs: Vec<J>, label: &'static str, work: impl Fn(J) -> R + Sync) -> Vec<R> {
    let look =
        ProgressStyle::with_template("{msg} {bar:40} {pos}/{len}").unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::new(jobs.len() as u64).with_style(look).with_message(label);
    bar.tick();
    let counted = |job| {
        let result = work(job);
        bar.inc(1);
        result
    };
    let results = match rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build() {
        // One at a time, so that no job waits behind an endless one while a core is free.
        Ok(pool) => pool.install(|| jobs.into_par_iter().with_max_len(1).map(counted).collect()),
        Err(_) => jobs.into_iter().map(counted).collect(),
    };
    bar.finish_and_clear();
    results
}
