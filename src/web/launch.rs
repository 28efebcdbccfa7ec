//! Opens a page in the user's browser, where there is someone to see it.

use std::env;
use std::io::{IsTerminal, stdout};

pub fn launch(url: String) {
    let is_set = |name: &str| env::var_os(name).is_some_and(|value| !value.is_empty());
    // Without a desktop, a Unix system would start a text browser in the terminal that we are using.
    let has_desktop = cfg!(any(windows, target_os = "macos"))
        || ["DISPLAY", "WAYLAND_DISPLAY", "WSL_DISTRO_NAME"].into_iter().any(is_set);
    let chosen = env::var("BROWSER").unwrap_or_default();
    let is_declined = ["none", "lynx", "links", "w3m", "browsh"].iter().any(|name| chosen.contains(name));
    if has_desktop && stdout().is_terminal() && !is_declined && !is_set("CI") {
        // It can take seconds. If it fails, the address has been printed anyway.
        let _ = std::thread::Builder::new().spawn(move || webbrowser::open(&url));
    }
}
