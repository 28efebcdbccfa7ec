//! Reads zips in memory, within limits. A path in one is only ever a name, and never reaches the disk.

mod gathering;
#[cfg(test)]
mod tests;
mod zip;

pub use gathering::{Gathered, Gathering, is_source_or_zip, is_zip_name};
pub use zip::{Entry, EntryKind, Zip};
