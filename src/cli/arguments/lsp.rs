//! The flags of `wlk lsp`. Editors add them by themselves, and they change nothing.

use clap::Args;

use super::both;

const IGNORED: &str = both!("Accepted, and ignored", "Se acepta, y no cambia nada");

#[derive(Args)]
pub struct Lsp {
    #[arg(long, hide = true, help = IGNORED)]
    stdio: bool,
    #[arg(long = "clientProcessId", hide = true, help = IGNORED)]
    client_process_id: Option<u32>,
}
