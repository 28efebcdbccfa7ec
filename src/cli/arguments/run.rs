//! The flags of `wlk run` and `wlk game`.

use std::path::PathBuf;

use clap::Args;

use super::{ASSETS, Browser, FORMAT, Format, TRACE, both};

#[derive(Args)]
pub struct Run {
    #[arg(value_name = both!("TARGET", "PROGRAMA"), help = both!(
        "A script, a .wpgm file, or a program's name such as main.granja",
        "Un script, un archivo .wpgm o el nombre de un programa, como main.granja"
    ))]
    pub target: Option<PathBuf>,
    #[arg(short, long, value_name = "DIR", help = ASSETS)]
    pub assets: Option<PathBuf>,
    #[arg(long, help = TRACE)]
    pub trace: bool,
    #[arg(short, long, conflicts_with_all = ["record", "replay"], help = both!(
        "Start again each time a file is saved. A game is played in the browser",
        "Vuelve a empezar cada vez que guardás. Un juego se juega en el navegador"
    ))]
    pub watch: bool,
    #[command(flatten)]
    pub browser: Browser,
    #[command(flatten)]
    pub headless: Headless,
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

// Playing without a screen, and from a recording.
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
    #[arg(long, value_name = both!("FILE", "ARCHIVO"), help = both!(
        "Keep the game's keys and chance, for --replay",
        "Guarda las teclas y el azar del juego, para --replay"
    ))]
    pub record: Option<PathBuf>,
    #[arg(long, value_name = both!("FILE", "ARCHIVO"), help = both!(
        "Play again what --record kept",
        "Vuelve a jugar lo que guardó --record"
    ))]
    pub replay: Option<PathBuf>,
    #[arg(long, default_value = "text", value_name = FORMAT, help = both!("text or json", "text o json"))]
    pub format: Format,
}
