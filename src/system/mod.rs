//! The computer that `wlk` runs on: its console, its clock, Ctrl-C, and a project's files on its disk.

mod console;
mod folder;
pub mod framing;
pub mod interruption;
pub mod lines;
mod manifest;
mod settings;
mod stream;
pub mod termination;
mod workspace;
mod writing;

pub use console::Console;
pub use folder::{
    Reach, SourceFiles, is_source_name, is_visible, name_of, path_in_project, read_start, trouble, unreadable,
    unwritable,
};
pub use manifest::Manifest;
pub use settings::Settings;
pub use stream::Stream;
pub use workspace::{Loaded, Workspace};
pub use writing::{Existing, write_whole};
