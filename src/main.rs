//! The `wlk` binary.

fn main() -> std::process::ExitCode {
    wlk::main()
}
