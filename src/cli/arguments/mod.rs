//! Every command and flag. Their names are a contract, and many are those of the official tool.

mod fmt;
mod grade;
mod init;
mod lint;
mod lsp;
mod repl;
mod run;
mod test;

use std::path::PathBuf;
use std::time::Duration;

use clap::{ArgAction, Args, Parser, Subcommand, ValueEnum};

pub use fmt::Fmt;
pub use grade::{Grade, GradeFormat};
pub use init::Init;
pub use lint::Lint;
pub use lsp::Lsp;
pub use repl::{Browser, Repl};
pub use run::{Game, Headless, Run};
pub use test::{Test, TestFormat};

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
    #[command(about = both!("Tidy the code's spacing and indentation", "Acomoda los espacios y la sangría del código"))]
    Fmt(Fmt),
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
    #[command(about = both!("Serve an editor, as a language server", "Atiende a un editor, como servidor de lenguaje"))]
    Lsp(Lsp),
    #[command(about = both!("Serve an editor's debugger (DAP)", "Atiende al depurador de un editor (DAP)"))]
    Dap,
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
