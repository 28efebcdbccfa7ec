//! The flags of `wlk repl`, and of the pages that go with a prompt or a game.

use std::path::PathBuf;

use clap::Args;

use super::{ASSETS, DIAGRAM, both};

#[derive(Args, Default)]
pub struct Repl {
    #[arg(value_name = both!("FILE", "ARCHIVO"), help = both!(
        "The file whose definitions and imports are in scope",
        "El archivo cuyas definiciones e imports vas a poder usar"
    ))]
    pub file: Option<PathBuf>,
    #[arg(short, long, value_name = "DIR", help = ASSETS)]
    pub assets: Option<PathBuf>,
    #[arg(long = "skipDiagram", help = both!(
        "Don't open the object diagram (the default)",
        "No abre el diagrama de objetos (es lo habitual)"
    ))]
    pub skip_diagram: bool,
    #[command(flatten)]
    pub browser: Browser,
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
    #[arg(long = "public-url", value_name = "URL", help = both!(
        "The address at which a proxy or a forwarded port offers the pages; implies --web",
        "La dirección donde un proxy o un puerto reenviado ofrece las páginas; implica --web"
    ))]
    pub public_url: Option<String>,
    #[arg(short = 'd', long = "startDiagram", help = DIAGRAM)]
    pub start_diagram: bool,
    #[arg(long = "darkMode", help = both!("Draw the object diagram dark", "Dibuja oscuro el diagrama de objetos"))]
    pub dark_mode: bool,
}
