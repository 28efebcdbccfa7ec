//! Every command and flag. Their names are a contract, and many are those of the official tool.

use std::path::PathBuf;
use std::time::Duration;

use clap::{ArgAction, Args, Parser, Subcommand, ValueEnum};

use super::usage::both;
use crate::diagnostic::Language;
use crate::system::Stream;

#[derive(Parser)]
#[command(name = "wlk", bin_name = "wlk", version)]
#[command(disable_help_flag = true, disable_version_flag = true, disable_help_subcommand = true)]
#[command(about = both!(
    "Wollok in one binary. With no command, it opens a prompt where pepita, hector and jack are waiting for messages.",
    "Wollok en un solo programa. Sin un comando, abre una consola donde pepita, hector y jack esperan tus mensajes."
))]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub browser: Browser,
    #[command(flatten)]
    pub shared: Shared,
    #[arg(short = 'V', long, action = ArgAction::Version, help = both!("Show the version", "Muestra la versión"))]
    version: (),
}

#[derive(Subcommand)]
pub enum Command {
    #[command(about = both!("Run tests and scripts", "Corre tests y scripts"))]
    Test(Test),
    #[command(about = both!("Run a script, a program or a game", "Corre un script, un programa o un juego"))]
    Run(Run),
    #[command(about = both!(
        "Open a prompt with a file's objects",
        "Abre una consola con los objetos de un archivo"
    ))]
    Repl(Repl),
    #[command(about = both!(
        "Play on Héctor's farm, or on Jack's building site",
        "Abre la granja de Héctor o la obra de Jack"
    ))]
    Game(Game),
    #[command(about = both!("List errors and warnings", "Lista los errores y las advertencias"))]
    Lint(Lint),
    #[command(about = both!(
        "Explain an error or a warning, with examples",
        "Explica un error o una advertencia, con ejemplos"
    ))]
    Explain {
        #[arg(value_name = both!("CODE", "CÓDIGO"), help = both!(
            "Such as missingReference; without one, they are all listed",
            "Por ejemplo, missingReference; si falta, se listan todos"
        ))]
        code: Option<String>,
    },
    #[command(about = both!("Start a project", "Empieza un proyecto"))]
    Init(Init),
    #[command(about = both!(
        "Run one set of tests on each submission in a folder",
        "Corre los mismos tests sobre cada entrega de una carpeta"
    ))]
    Grade(Grade),
    #[command(about = both!(
        "Print the script that makes a shell complete wlk's commands",
        "Imprime el script para que un shell complete los comandos"
    ))]
    Completions {
        #[arg(help = both!("bash, zsh, fish, powershell or elvish", "bash, zsh, fish, powershell o elvish"))]
        shell: clap_complete::Shell,
    },
    #[command(about = both!("Show a command's help", "Muestra la ayuda de un comando"))]
    Help {
        #[arg(value_name = both!("COMMAND", "COMANDO"), help = both!("Such as test", "Por ejemplo, test"))]
        command: Option<String>,
    },
}

// What every command takes, before its name or after it.
#[derive(Args)]
pub struct Shared {
    #[arg(short, long, global = true, value_name = "DIR", help = both!("The project's folder", "La carpeta del proyecto"))]
    pub project: Option<PathBuf>,
    #[arg(long = "skipValidations", global = true, help = both!(
        "Run even if there are errors",
        "Corre aunque haya errores"
    ))]
    pub skip_validations: bool,
    #[arg(long, global = true, value_name = "es|en", help = both!(
        "The language (default: WLK_LANG, else the system's)",
        "El idioma (si falta: WLK_LANG, o el del sistema)"
    ))]
    pub lang: Option<LanguageName>,
    #[arg(long, global = true, value_name = "N", allow_negative_numbers = true, help = both!(
        "Make random choices repeatable",
        "Hace que el azar se repita igual"
    ))]
    pub seed: Option<i128>,
    #[arg(long, global = true, value_name = both!("SECONDS", "SEGUNDOS"), value_parser = seconds, help = both!(
        "A test's time (default: 10; 0 for no limit)",
        "El tiempo de cada test (si falta: 10; 0 es sin límite)"
    ))]
    pub timeout: Option<Duration>,
    #[arg(long, global = true, value_name = "MB", value_parser = clap::value_parser!(u32).range(1..), help = both!(
        "A world's memory (default: 1024)",
        "La memoria de cada mundo (si falta: 1024)"
    ))]
    pub max_memory: Option<u32>,
    #[arg(short, long, global = true, help = both!(
        "Also show what was loaded, and every warning",
        "Muestra también qué se cargó y cada advertencia"
    ))]
    pub verbose: bool,
    #[arg(short, long, global = true, action = ArgAction::Help, help = both!("Show this help", "Muestra esta ayuda"))]
    help: (),
}

#[derive(Args)]
pub struct Test {
    #[arg(value_name = both!("FILTER|PATH", "FILTRO|RUTA"), help = both!(
        "A piece of file.describe.test, or files and folders",
        "Un pedazo de archivo.describe.test, o archivos y carpetas"
    ))]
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
    #[arg(long, default_value = "text", value_name = FORMAT, help = both!("text, json or junit", "text, json o junit"))]
    pub format: TestFormat,
}

#[derive(Args)]
pub struct Run {
    #[arg(value_name = both!("TARGET", "PROGRAMA"), help = both!(
        "A script, a .wpgm file, or a program's name such as main.granja",
        "Un script, un archivo .wpgm o el nombre de un programa, como main.granja"
    ))]
    pub target: Option<PathBuf>,
    #[arg(short, long, value_name = "DIR", help = ASSETS)]
    pub assets: Option<PathBuf>,
    #[arg(short = 'd', long = "startDiagram", help = DIAGRAM)]
    pub start_diagram: bool,
    #[arg(long, help = TRACE)]
    pub trace: bool,
    #[command(flatten)]
    pub browser: Browser,
    #[command(flatten)]
    pub headless: Headless,
}

#[derive(Args, Default)]
pub struct Repl {
    #[arg(value_name = both!("FILE", "ARCHIVO"), help = both!(
        "The file whose definitions and imports are in scope",
        "El archivo cuyas definiciones e imports vas a poder usar"
    ))]
    pub file: Option<PathBuf>,
    #[arg(short, long, value_name = "DIR", help = ASSETS)]
    pub assets: Option<PathBuf>,
    #[arg(short = 'd', long = "startDiagram", help = DIAGRAM)]
    pub start_diagram: bool,
    #[arg(long = "skipDiagram", help = both!(
        "Don't open the object diagram (the default)",
        "No abre el diagrama de objetos (es lo habitual)"
    ))]
    pub skip_diagram: bool,
    #[command(flatten)]
    pub browser: Browser,
}

#[derive(Args)]
pub struct Game {
    #[arg(default_value = "hector", value_parser = ["hector", "jack"], value_name = both!("GAME", "JUEGO"), help = both!(
        "hector (the default) or jack",
        "hector (si falta) o jack"
    ))]
    pub exercise: String,
    #[command(flatten)]
    pub browser: Browser,
    #[command(flatten)]
    pub headless: Headless,
}

#[derive(Args)]
pub struct Lint {
    #[arg(value_name = both!("PATH", "RUTA"), help = both!(
        "Files and folders (default: the whole project)",
        "Archivos y carpetas (si faltan: todo el proyecto)"
    ))]
    pub paths: Vec<PathBuf>,
    #[arg(long, default_value = "text", value_name = FORMAT, help = both!("text or json", "text o json"))]
    pub format: Format,
}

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
        "Copy an exercise: pepita, hector or jack",
        "Copia un ejercicio: pepita, hector o jack"
    ))]
    pub example: Option<String>,
    #[arg(short = 't', long = "noTest", help = both!("Leave the tests out", "No agrega los tests"))]
    pub no_test: bool,
    #[arg(short = 'c', long = "noCI", help = both!("Leave the GitHub workflow out", "No agrega el workflow de GitHub"))]
    pub no_ci: bool,
    #[arg(long = "noGit", help = both!("Don't start a git repository", "No crea un repositorio de git"))]
    pub no_git: bool,
}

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

// Where the board and the object diagram are served.
#[derive(Args, Clone, Default, PartialEq)]
pub struct Browser {
    #[arg(long, help = both!("Show the board in the browser", "Muestra el tablero en el navegador"))]
    pub web: bool,
    #[arg(long, help = both!(
        "The address to listen on (default: this computer alone)",
        "La dirección donde escuchar (si falta: solo esta computadora)"
    ))]
    pub host: Option<String>,
    #[arg(long, value_name = both!("PORT", "PUERTO"), help = both!(
        "The port to listen on; implies --web",
        "El puerto donde escuchar; implica --web"
    ))]
    pub port: Option<u16>,
    #[arg(long = "darkMode", help = both!("Draw the object diagram dark", "Dibuja oscuro el diagrama de objetos"))]
    pub dark_mode: bool,
}

// Playing without a screen.
#[derive(Args)]
pub struct Headless {
    #[arg(long, conflicts_with_all = ["web", "port"], help = both!(
        "Play without a screen, and print the last frame",
        "Juega sin pantalla e imprime el último cuadro"
    ))]
    pub headless: bool,
    #[arg(long, requires = "headless", value_name = both!("KEYS", "TECLAS"), help = both!(
        "What --headless plays, such as \"m r up space 500ms\"",
        "Lo que juega --headless, por ejemplo \"m r up space 500ms\""
    ))]
    pub keys: Option<String>,
    #[arg(long, requires = "headless", value_name = both!("FILE.png", "ARCHIVO.png"), help = both!(
        "Also draw that frame",
        "También dibuja ese cuadro"
    ))]
    pub screenshot: Option<PathBuf>,
    #[arg(long, default_value = "text", value_name = FORMAT, help = both!("text or json", "text o json"))]
    pub format: Format,
}

const FOLDER: &str = both!("FOLDER", "CARPETA");
const FORMAT: &str = both!("FORMAT", "FORMATO");
const TRACE: &str = both!("Draw the messages between your objects", "Dibuja los mensajes entre tus objetos");
const DIAGRAM: &str = both!("Open the object diagram in the browser", "Abre el diagrama de objetos en el navegador");
const ASSETS: &str = both!(
    "Pictures and sounds (default: resourceFolder in package.json, else assets)",
    "Imágenes y sonidos (si falta: resourceFolder de package.json, o assets)"
);

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum TestFormat {
    Text,
    Json,
    Junit,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum GradeFormat {
    Text,
    Csv,
    Json,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum LanguageName {
    Es,
    En,
}

impl Format {
    /// Where a program prints. A document has standard output to itself.
    pub fn program_stream(self) -> Stream {
        if self == Self::Text { Stream::Output } else { Stream::Error }
    }
}

impl From<LanguageName> for Language {
    fn from(name: LanguageName) -> Self {
        match name {
            LanguageName::Es => Self::Spanish,
            LanguageName::En => Self::English,
        }
    }
}

/// The error is never shown: [`super::usage`] words its own, in the user's language.
fn seconds(text: &str) -> Result<Duration, Box<dyn std::error::Error + Send + Sync>> {
    // A year is as good as no limit, and can be added to any clock.
    Ok(Duration::try_from_secs_f64(text.parse()?)?.min(Duration::from_secs(365 * 24 * 60 * 60)))
}
