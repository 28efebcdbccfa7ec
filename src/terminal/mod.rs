//! The board in a terminal. It draws any game's scenes and knows the rules of none.

mod board;
mod cells;
mod console;
mod glyphs;
mod graphics;
mod keyboard;
mod layout;
mod listings;
mod palette;
mod play;
mod screen;
#[cfg(test)]
mod tests;
mod text;
mod text_frame;

pub use play::{Setup, check_terminal, play};
pub use text_frame::text_frame;
