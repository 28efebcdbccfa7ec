//! The `wlk` command: arguments in, files read and written, exit status out.

mod arguments;
mod board;
mod dap;
mod equipment;
mod fmt;
mod grade;
mod init;
mod judging;
mod lint;
mod lsp;
mod missing;
mod pages;
mod parallel;
mod prompt;
mod run;
mod targets;
mod test;
mod unsupported;
mod usage;
mod validation;
mod watch;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::FromArgMatches;

use crate::diagnostic::{Language, Level, Words, words};
use crate::engine::Failure;
use crate::game::Halt;
use crate::report::{self, Style};
use crate::system::{Settings, Stream, interruption, trouble};
use crate::vm::Budgets;
use arguments::{Arguments, Browser, Command, Shared};

/// What the deepest source that is allowed needs of the native stack. Windows starts a program with much less.
const STACK_BYTES: usize = 6 << 20;

/// Runs `wlk` with this process's arguments, and answers its exit status.
pub fn main() -> ExitCode {
    let exit = stacker::maybe_grow(STACK_BYTES, STACK_BYTES, || execute(std::env::args_os().collect()));
    if Settings::hides_status() { ExitCode::SUCCESS } else { ExitCode::from(exit as u8) }
}

/// How a command ended. Of two endings, the greater is the one to tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
enum Exit {
    Success = 0,
    /// A wrong command line, or a project that doesn't load.
    Refused = 1,
    TestsFailed = 2,
    Uncaught = 21,
    Interrupted = interruption::EXIT_STATUS,
}

impl Exit {
    /// The ending of a command whose world couldn't be set up.
    fn of_set_up(failures: &[Failure]) -> Self {
        if failures.iter().any(Failure::is_interruption) { Self::Interrupted } else { Self::Refused }
    }
}

/// What every command is told.
#[derive(Clone)]
struct Context {
    settings: Settings,
    project: Option<PathBuf>,
    skips_validations: bool,
}

fn execute(words: Vec<OsString>) -> Exit {
    let language = usage::asked_language(&words).unwrap_or_else(Settings::preferred_language);
    let exit = obey(&words, language);
    let Some(error) = Stream::lost_output() else { return exit };
    let why = words!("the output can't be written", "no se puede escribir la salida").because(&trouble(error));
    Stream::Error.write_line(&format!("error: {}", why.get(language)));
    exit.max(Exit::Refused)
}

fn obey(words: &[OsString], language: Language) -> Exit {
    let style = |stream: Stream| Style { language, color: stream.takes_color() };
    let matches = usage::matches(words, language);
    match matches.and_then(|matches| Arguments::from_arg_matches(&matches)) {
        Ok(Arguments { command, browser, shared, .. }) => {
            let context = Context::new(shared, language);
            dispatch(command, browser, &context).unwrap_or_else(|refusal| context.refuse(&refusal))
        }
        Err(error) if error.use_stderr() => {
            Stream::Error.write(&usage::complaint(&error, words, style(Stream::Error)));
            Exit::Refused
        }
        Err(help) => {
            Stream::Output.write(&usage::answer(&help, style(Stream::Output)));
            Exit::Success
        }
    }
}

/// An `Err` is one line that says why nothing could be done.
fn dispatch(command: Option<Command>, browser: Browser, context: &Context) -> Result<Exit, Words> {
    let language = context.settings.language;
    match command {
        None if context.project.is_some() => prompt::on_project(arguments::Repl { browser, ..<_>::default() }, context),
        None => prompt::on_classroom(browser, context),
        Some(_) if browser != Browser::default() => Err(words!(
            "-d, --public-url, --web, --host, --port and --darkMode go after the command's name",
            "-d, --public-url, --web, --host, --port y --darkMode van después del nombre del comando"
        )),
        Some(Command::Test(arguments)) => test::execute(&arguments, context),
        Some(Command::Run(arguments)) => run::execute(&arguments, context),
        Some(Command::Repl(arguments)) => prompt::on_project(arguments, context),
        Some(Command::Game(arguments)) => prompt::game(arguments, context),
        Some(Command::Lint(arguments)) => lint::execute(&arguments, context),
        Some(Command::Fmt(arguments)) => fmt::execute(&arguments, context),
        Some(Command::Dap) => dap::execute(context),
        Some(Command::Explain { code }) => lint::explain(code.as_deref(), context),
        Some(Command::Init(arguments)) => init::execute(&arguments, context),
        Some(Command::Grade(arguments)) => grade::execute(&arguments, context),
        Some(Command::Lsp(_)) => Ok(lsp::execute(context)),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut usage::command(language), "wlk", &mut script);
            Stream::Output.write(&String::from_utf8_lossy(&script));
            Ok(Exit::Success)
        }
        Some(Command::Help { command }) => {
            let words = ["wlk", "--lang", language.pick("en", "es")].into_iter().chain(command.as_deref());
            Ok(obey(&Vec::from_iter(words.chain(["--help"]).map(OsString::from)), language))
        }
    }
}

impl Context {
    fn new(shared: Shared, language: Language) -> Self {
        let megabytes = |count: u32| (count as usize).saturating_mul(1 << 20);
        let budgets = Budgets {
            time: Some(shared.timeout.unwrap_or(Budgets::DEFAULT_TEST_TIME)).filter(|time| !time.is_zero()),
            steps: None,
            memory_bytes: shared.max_memory.map_or(Budgets::DEFAULT_MEMORY_BYTES, megabytes),
            stress_collector: Settings::is_collector_stressed(),
        };
        let seed = shared.seed.map(|seed| seed as u64);
        let settings = Settings { language, seed, budgets, is_verbose: shared.verbose };
        Self { settings, project: shared.project, skips_validations: shared.skip_validations }
    }

    fn style(&self, stream: Stream) -> Style {
        self.settings.style(stream)
    }

    fn refuse(&self, why: &Words) -> Exit {
        self.tell(Level::Error, why);
        Exit::Refused
    }

    fn warn(&self, about: &Words) {
        self.tell(Level::Warning, about);
    }

    fn tell(&self, level: Level, words: &Words) {
        Stream::Error.write(&self.worded(level, words));
    }

    fn worded(&self, level: Level, words: &Words) -> String {
        let style = self.style(Stream::Error);
        let (ink, level) = style.level(level);
        format!("{}: {}\n", style.paint(ink, level), style.say(words))
    }

    /// Shows a failure that ends a run, and answers the exit status for it.
    fn fail(&self, failure: &Failure) -> Exit {
        let is_interrupted = failure.is_interruption();
        if is_interrupted && Stream::is_output_closed() {
            return Exit::Success;
        }
        Stream::Error.write(&report::failure(failure, self.style(Stream::Error)));
        if is_interrupted { Exit::Interrupted } else { Exit::Uncaught }
    }

    /// The same for a game that can't go on, unless it was refused.
    fn halt(&self, halt: Halt) -> Result<Exit, Words> {
        match halt {
            Halt::Failure(failure) => Ok(self.fail(&failure)),
            Halt::Refused(why) => Err(why),
        }
    }

    fn show_survived(&self, failures: &[Failure]) {
        for failure in failures {
            Stream::Error.write(&report::survived(failure, self.style(Stream::Error)));
        }
    }
}
