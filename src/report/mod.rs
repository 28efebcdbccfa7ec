//! Turns the engine's data into text. It prints nothing itself.

pub mod coverage;
pub mod debugging;
mod explanation;
mod failure;
pub mod grades;
pub mod json;
pub mod junit;
pub mod mutants;
pub mod outcomes;
pub mod problem;
pub mod problems;
mod style;
mod text;
mod trace;
mod window;

pub use explanation::{codes, explanation};
pub use failure::{failure, failure_details, headline, lead, survived};
pub use style::{Ink, Style};
pub use text::{COLUMNS, clipped, indented, one_line, padded, printable, wrapped};
use text::{fit_for_xml, hanging};
pub use trace::trace;
