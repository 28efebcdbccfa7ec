//! The flags of `wlk grade`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::{FORMAT, both};

#[derive(Args)]
pub struct Grade {
    #[arg(value_name = both!("FOLDER|ZIP", "CARPETA|ZIP"), help = both!(
        "It has a folder, a zip or a .wlk for each submission",
        "Tiene una carpeta, un zip o un .wlk por entrega"
    ))]
    pub folder: PathBuf,
    #[arg(long, value_name = "DIR", help = both!(
        "The teacher's tests, and their rubric.toml if any",
        "Los tests de la cátedra, y su rubric.toml si hay"
    ))]
    pub tests: PathBuf,
    #[arg(long, value_name = "DIR", help = both!(
        "Write a short report for each student there",
        "Escribe ahí una devolución breve para cada estudiante"
    ))]
    pub feedback: Option<PathBuf>,
    #[arg(long, help = both!(
        "Also judge each submission's own tests",
        "Evalúa también los tests propios de cada entrega"
    ))]
    pub own_tests: bool,
    #[arg(short, long, value_name = both!("FILE", "ARCHIVO"), help = both!(
        "Save the marks as .xlsx, .csv or .json",
        "Guarda las notas como .xlsx, .csv o .json"
    ))]
    pub output: Option<PathBuf>,
    #[arg(long, default_value = "text", value_name = FORMAT, help = both!("text, csv or json", "text, csv o json"))]
    pub format: GradeFormat,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum GradeFormat {
    Text,
    Csv,
    Json,
}
