//! The flags of `wlk lsp`. Editors add them by themselves, and they change nothing.

use clap::Args;

#[derive(Args)]
pub struct Lsp {
    #[arg(long, hide = true)]
    stdio: bool,
    #[arg(long = "clientProcessId", hide = true)]
    client_process_id: Option<u32>,
}
