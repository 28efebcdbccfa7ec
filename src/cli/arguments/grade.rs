//! The flags of `wlk grade`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::{FOLDER, FORMAT, both};

#[derive(Args)]
pub struct Grade {
    #[arg(value_name = FOLDER, help = both!(
        "The folder that has a folder for each submission",
        "La carpeta que tiene una carpeta por entrega"
    ))]
    pub folder: PathBuf,
    #[arg(long, value_name = "DIR", help = both!("The teacher's tests", "Los tests de la cátedra"))]
    pub tests: PathBuf,
    #[arg(long, value_name = "DIR", help = both!(
        "Write a short report for each student there",
        "Escribe ahí una devolución breve para cada estudiante"
    ))]
    pub feedback: Option<PathBuf>,
    #[arg(long, default_value = "text", value_name = FORMAT, help = both!("text, csv or json", "text, csv o json"))]
    pub format: GradeFormat,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum GradeFormat {
    Text,
    Csv,
    Json,
}
