//! Turns the engine's data into text. It prints nothing itself.

mod style;
mod text;

pub use style::{Ink, Style};
pub use text::{COLUMNS, clipped, indented, one_line, padded, printable, wrapped};
