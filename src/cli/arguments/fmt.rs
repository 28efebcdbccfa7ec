//! The flags of `wlk fmt`.

use std::path::PathBuf;

use clap::Args;

use super::both;

#[derive(Args)]
pub struct Fmt {
    #[arg(value_name = both!("PATH", "RUTA"), help = both!(
        "Files and folders, or - for standard input (default: the whole project)",
        "Archivos y carpetas, o - para la entrada estándar (si faltan: todo el proyecto)"
    ))]
    pub paths: Vec<PathBuf>,
    #[arg(long, help = both!(
        "Change nothing, and name the files that would change",
        "No cambia nada, y nombra los archivos que cambiarían"
    ))]
    pub check: bool,
}
