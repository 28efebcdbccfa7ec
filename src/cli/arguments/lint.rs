//! The flags of `wlk lint`.

use std::path::PathBuf;

use clap::Args;

use super::{FORMAT, Format, both};

#[derive(Args)]
pub struct Lint {
    #[arg(value_name = both!("PATH", "RUTA"), help = both!(
        "Files and folders (default: the whole project)",
        "Archivos y carpetas (si faltan: todo el proyecto)"
    ))]
    pub paths: Vec<PathBuf>,
    #[arg(long, default_value = "text", value_name = FORMAT, help = both!("text or json", "text o json"))]
    pub format: Format,
    #[arg(long, help = both!(
        "Apply the fixes that are surely right, in the files",
        "Aplica en los archivos los arreglos que son seguros"
    ))]
    pub fix: bool,
    #[arg(short, long = "entityFQN", value_name = both!("NAME", "NOMBRE"), help = both!(
        "Only this file or definition, such as aves.pepita",
        "Solo este archivo o esta definición, como aves.pepita"
    ))]
    pub entity: Option<String>,
}
