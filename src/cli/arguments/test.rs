//! The flags of `wlk test`.

use std::path::PathBuf;

use clap::builder::{OsStringValueParser, TypedValueParser};
use clap::{Args, ValueEnum};

use super::{FORMAT, TRACE, both};

#[derive(Args)]
pub struct Test {
    #[arg(value_name = both!("FILTER|PATH", "FILTRO|RUTA"), help = both!(
        "A piece of file.describe.test, or files and folders",
        "Un pedazo de archivo.describe.test, o archivos y carpetas"
    ))]
    #[arg(value_parser = OsStringValueParser::new().map(PathBuf::from))]
    pub targets: Vec<PathBuf>,
    #[arg(short, long, value_name = both!("FILE", "ARCHIVO"), help = both!("Only this file", "Solo este archivo"))]
    pub file: Option<String>,
    #[arg(short, long, value_name = both!("NAME", "NOMBRE"), help = both!("Only this describe", "Solo este describe"))]
    pub describe: Option<String>,
    #[arg(short, long, value_name = both!("NAME", "NOMBRE"), help = both!("Only this test", "Solo este test"))]
    pub test: Option<String>,
    #[arg(short, long, help = both!("Run again each time a file is saved", "Vuelve a correr cada vez que guardás"))]
    pub watch: bool,
    #[arg(long, help = TRACE)]
    pub trace: bool,
    #[arg(long, conflicts_with_all = ["watch", "trace", "coverage", "lcov", "mutate", "format"], help = both!(
        "Pause where the first test fails, to step back from there",
        "Pausa donde falla el primer test, para volver paso a paso"
    ))]
    pub debug: bool,
    #[arg(long, conflicts_with = "trace", help = both!(
        "Show the lines that no test runs",
        "Muestra las líneas que ningún test ejecuta"
    ))]
    pub coverage: bool,
    #[arg(long, conflicts_with = "trace", value_name = both!("FILE", "ARCHIVO"), help = both!(
        "Write that coverage as LCOV, for other tools",
        "Escribe esa cobertura en LCOV, para otras herramientas"
    ))]
    pub lcov: Option<PathBuf>,
    #[arg(long, help = both!(
        "Make small faults, and show those that no test notices",
        "Cambia el código de a poco, y muestra lo que ningún test nota"
    ))]
    pub mutate: bool,
    #[arg(long, default_value = "text", value_name = FORMAT, help = both!("text, json or junit", "text, json o junit"))]
    pub format: TestFormat,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum TestFormat {
    Text,
    Json,
    Junit,
}
