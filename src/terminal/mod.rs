//! The board in a terminal. It draws any game's scenes and knows the rules of none.

mod board;
mod cells;
mod console;
mod glyphs;
mod graphics;
mod holds;
mod keyboard;
mod labels;
mod layout;
mod palette;
mod panel;
mod play;
mod screen;
#[cfg(test)]
mod tests;
mod text;
mod text_frame;

pub use play::{Setup, check_terminal, play};
pub use text_frame::text_frame;
