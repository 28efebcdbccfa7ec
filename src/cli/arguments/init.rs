//! The flags of `wlk init`.

use std::path::PathBuf;

use clap::Args;

use super::{FOLDER, both};

#[derive(Args)]
pub struct Init {
    #[arg(value_name = FOLDER, help = both!(
        "Where to start it (default: this folder)",
        "Dónde empezarlo (si falta: esta carpeta)"
    ))]
    pub folder: Option<PathBuf>,
    #[arg(short, long, value_name = both!("NAME", "NOMBRE"), help = both!(
        "The name of its first file (default: example)",
        "El nombre de su primer archivo (si falta: example)"
    ))]
    pub name: Option<String>,
    #[arg(short, long, help = both!("Add a small game", "Agrega un juego chiquito"))]
    pub game: bool,
    #[arg(long, value_parser = ["pepita", "hector", "jack"], conflicts_with_all = ["name", "game"])]
    #[arg(value_name = both!("NAME", "NOMBRE"), help = both!(
        "Copy a solved exercise: pepita, hector or jack",
        "Copia un ejercicio resuelto: pepita, hector o jack"
    ))]
    pub example: Option<String>,
    #[arg(long, value_parser = ["pepita", "hector", "jack"], conflicts_with_all = ["name", "game", "example"])]
    #[arg(value_name = both!("NAME", "NOMBRE"), help = both!(
        "Write one of those unsolved, to hand out",
        "Escribe uno de esos sin resolver, para repartir"
    ))]
    pub exercise: Option<String>,
    #[arg(short = 't', long = "noTest", help = both!("Leave the tests out", "No agrega los tests"))]
    pub no_test: bool,
    #[arg(short = 'c', long = "noCI", help = both!("Leave the GitHub workflow out", "No agrega el workflow de GitHub"))]
    pub no_ci: bool,
    #[arg(long = "noGit", help = both!("Don't start a git repository", "No crea un repositorio de git"))]
    pub no_git: bool,
}
