//! `wlk test`: runs the tests and the scripts that the command line asks for, and reports on them.

use std::io::IsTerminal;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use indexmap::IndexSet;

use super::arguments::{Test, TestFormat};
use super::judging::Judgement;
use super::targets::has_source_extension;
use super::{Context, Exit, missing, prompt, watch};
use crate::debugging;
use crate::diagnostic::{Diagnostic, Language, Words, words};
use crate::engine::trace::{self, Trace};
use crate::engine::{Failure, Session};
use crate::report::outcomes::{self, Listing};
use crate::report::{self, Ink, json, junit};
use crate::system::{Console, Stream, Workspace, interruption, read_start};
use crate::testing::{Filter, Outcome, Suite, Tally, TestListener, Title, suspects};

pub fn execute(arguments: &Test, context: &Context) -> Result<Exit, Words> {
    let (workspaces, filter) = choose(arguments, context)?;
    if let Some(file) = arguments.lcov.as_deref().filter(|file| is_other_than_lcov(file)) {
        let file = file.display();
        return Err(words!(
            "--lcov would write over {file}: give it a file such as lcov.info",
            "--lcov pisaría {file}: pasale un archivo como lcov.info"
        ));
    }
    if arguments.debug && std::io::stdin().is_terminal() {
        interruption::listen();
    }
    interruption::listen_or_exit();
    let run = || TestRun::new(arguments, context).over(&workspaces, &filter);
    if arguments.watch { watch::repeat(&workspaces, context, run) } else { run() }
}

/// A slip such as `--lcov package.json` must not cost the file.
fn is_other_than_lcov(file: &Path) -> bool {
    let is_lcov = |old: Vec<u8>| old.is_empty() || old.starts_with(b"TN:") || old.starts_with(b"SF:");
    has_source_extension(file) || read_start(file).is_ok_and(|old| !is_lcov(old))
}

/// A lone argument that is no path is the official tool's filter.
fn choose(arguments: &Test, context: &Context) -> Result<(Vec<Workspace>, Filter), Words> {
    let Test { file, describe, test, .. } = arguments;
    let filter = Filter { text: None, file: file.clone(), describe: describe.clone(), test: test.clone() };
    // `wlk test "$FILTER"` in a script asks for every test when the variable is empty.
    let targets: Vec<PathBuf> = arguments.targets.iter().filter(|it| !it.as_os_str().is_empty()).cloned().collect();
    match &targets[..] {
        [text] if !context.is_path(text) => {
            if !filter.is_empty() {
                return Err(words!(
                    "use either a filter or --file, --describe and --test",
                    "usá un filtro o bien --file, --describe y --test, pero no las dos cosas"
                ));
            }
            Ok((vec![context.workspace()?], Filter { text: Some(text.to_string_lossy().into_owned()), ..filter }))
        }
        paths => Ok((context.workspaces(paths)?, filter)),
    }
}

/// One run over all the projects named.
struct TestRun<'a> {
    arguments: &'a Test,
    context: &'a Context,
    console: Console,
    /// Absent when standard output is kept for a document.
    listing: Option<Listing>,
    /// Where tests print and traces are drawn.
    stream: Stream,
    /// That of what ran last, which waits to be drawn under its line.
    trace: Option<Trace>,
    outcomes: Vec<Outcome>,
    /// Empty unless the format is JUnit's.
    cases: Vec<junit::Case>,
    test_started: Instant,
    /// Every test there is, to list when the filter matches none.
    existing: Vec<Title>,
    errors: Vec<Diagnostic>,
    left_out_by_only: usize,
    judgement: Judgement<'a>,
    /// Under `--debug`, the session on which a test has failed, and its project.
    failed: Option<(Session, Workspace)>,
    /// Anything worse than how the tests themselves went.
    exit: Exit,
}

impl<'a> TestRun<'a> {
    fn new(arguments: &'a Test, context: &'a Context) -> Self {
        let is_text = arguments.format == TestFormat::Text;
        let stream = if is_text { Stream::Output } else { Stream::Error };
        Self {
            stream,
            trace: None,
            arguments,
            context,
            console: Console::new(stream, context.settings.seed),
            listing: is_text.then(|| Listing::new(context.style(Stream::Output))),
            outcomes: Vec::new(),
            cases: Vec::new(),
            test_started: Instant::now(),
            existing: Vec::new(),
            errors: Vec::new(),
            left_out_by_only: 0,
            judgement: Judgement::new(arguments),
            failed: None,
            exit: Exit::Success,
        }
    }

    fn over(mut self, workspaces: &[Workspace], filter: &Filter) -> Result<Exit, Words> {
        let started = Instant::now();
        for workspace in workspaces {
            if self.exit != Exit::Interrupted && self.wants_more() {
                self.project(workspace, filter, workspaces.len() == 1)?;
            }
        }
        if self.outcomes.is_empty() && self.exit == Exit::Success && !filter.is_empty() {
            self.exit = self.context.refuse(&no_match(filter, &self.existing));
        }
        Stream::Output.write(&self.ending(started.elapsed()));
        if self.exit == Exit::Success {
            if self.arguments.format != TestFormat::Json {
                self.stream.write(&self.judgement.text(self.tally().is_all_passed(), self.context.style(self.stream)));
            }
            self.judgement.save()?;
        }
        if let Some((session, workspace)) = self.failed.take() {
            prompt::on_failure(session, &workspace, &self.console, self.context)?;
        }
        let has_failed = self.exit == Exit::Success && !self.tally().is_all_passed();
        Ok(if has_failed { Exit::TestsFailed } else { self.exit })
    }

    fn project(&mut self, workspace: &Workspace, filter: &Filter, is_alone: bool) -> Result<(), Words> {
        let loaded = workspace.load()?;
        let validation = self.context.validate_run(workspace, &loaded, &loaded.chosen);
        Stream::Error.write(&validation.shown);
        if !validation.stopping.is_empty() {
            validation.stopping.iter().for_each(|error| self.add_case(|it| junit::Case::of_load_error(error, it)));
            self.errors.extend(validation.stopping);
            self.exit = Exit::Refused;
            return Ok(());
        }
        let project = &loaded.project;
        let all_tests = |session: &Session| Suite::new(session, &loaded.chosen, project.definitions());
        let narrow = |suite: &mut Suite| {
            suite.keep(filter);
            suite.obey_only()
        };
        let mut session = self.context.settings.test_session(project.program.clone(), &self.console);
        let mut suite = all_tests(&session);
        self.existing.extend(suite.titles().filter(|_| !filter.is_empty()).cloned());
        self.left_out_by_only += narrow(&mut suite);
        let earlier = self.outcomes.len();
        if self.judgement.wants_coverage() {
            let (_, reached) = session.covering(|session| suite.run(session, self));
            let folder = if is_alone { String::new() } else { format!("{}/", workspace.root.display()) };
            self.judgement.cover(project, &reached, &folder);
        } else {
            let _ = suite.run(&mut session, self);
        }
        self.draw_trace(2);
        if self.listing.is_some() && self.exit == Exit::Success {
            let (outcomes, conditions) = (&mut self.outcomes[earlier..], self.context.settings.conditions());
            suspects::attach(outcomes, &validation.warnings, suite, &project.program, conditions);
        }
        if !self.wants_more() {
            self.failed = Some((session, workspace.clone()));
            return Ok(());
        }
        let chosen = |session: &Session| {
            let mut suite = all_tests(session);
            narrow(&mut suite);
            suite
        };
        if self.arguments.mutate
            && self.exit == Exit::Success
            && self.judgement.mutate(project, &chosen, self.context).is_none()
        {
            self.exit = Exit::Interrupted;
        }
        Ok(())
    }

    fn add_case(&mut self, case: impl FnOnce(Language) -> junit::Case) {
        if self.arguments.format == TestFormat::Junit {
            self.cases.push(case(self.context.settings.language));
        }
    }

    fn draw_trace(&mut self, indentation: usize) {
        if let Some(trace) = self.trace.take() {
            self.stream.write(&report::indented(&report::trace(&trace, self.context.style(self.stream)), indentation));
        }
    }

    fn tally(&self) -> Tally {
        Tally::of(self.outcomes.iter().map(Outcome::status))
    }

    fn ending(&self, elapsed: Duration) -> String {
        let style = self.context.style(Stream::Output);
        match self.arguments.format {
            TestFormat::Json => {
                let mut document = json::tests(&self.outcomes, &self.errors, style.language);
                if self.exit == Exit::Success {
                    self.judgement.add_to(&mut document);
                }
                json::document(&document)
            }
            TestFormat::Junit => junit::document(&self.cases, elapsed),
            TestFormat::Text if self.outcomes.is_empty() && self.exit != Exit::Success => String::new(),
            TestFormat::Text if self.outcomes.is_empty() => {
                let words = words!(
                    "There are no tests: no `test` in a .wtest file, and no `// =>` in a script.",
                    "No hay tests: ningún `test` en un archivo .wtest, ni un `// =>` en un script."
                );
                style.say(&words) + "\n"
            }
            TestFormat::Text => {
                let mut text =
                    outcomes::failures(&self.outcomes, style) + &outcomes::summary(self.tally(), elapsed, style);
                if self.left_out_by_only > 0 {
                    let count = style.count(self.left_out_by_only, ["test", "tests"], ["test", "tests"]);
                    let note = words!("! `only` left out {count}", "! `only` dejó afuera {count}");
                    text += &(style.paint(Ink::Warning, &style.say(&note)) + "\n");
                }
                text
            }
        }
    }
}

impl TestListener for TestRun<'_> {
    fn world_starts(&mut self) {
        self.console.reseed();
    }

    fn world_failed(&mut self, failures: Vec<Failure>) -> ControlFlow<()> {
        let (shown, stops) = self.context.judge_set_up(&failures);
        Stream::Error.write(&shown);
        if !stops {
            return ControlFlow::Continue(());
        }
        failures.iter().for_each(|failure| self.add_case(|language| junit::Case::of_set_up(failure, language)));
        self.exit = Exit::of_set_up(&failures);
        ControlFlow::Break(())
    }

    fn starts(&mut self, title: &Title, is_isolated: bool) {
        self.draw_trace(2);
        // A test that is run alone then draws the same numbers as it did among the others.
        if is_isolated {
            self.console.reseed();
        }
        if let Some(listing) = &mut self.listing {
            Stream::Output.write(&listing.headings(title));
        }
        self.test_started = Instant::now();
    }

    fn starts_afresh(&mut self, session: &mut Session) {
        if self.arguments.debug {
            debugging::with(session, |debugger, session| debugger.begin(session));
        }
    }

    fn attend(&mut self, session: &mut Session, _: bool, run: &mut dyn FnMut(&mut Session)) {
        if self.arguments.debug {
            debugging::with(session, |debugger, session| debugger.begin_statement(session));
        }
        if self.arguments.trace {
            self.trace = Some(trace::record(session, run).1);
        } else {
            run(session);
        }
    }

    fn wants_more(&self) -> bool {
        !self.arguments.debug || self.outcomes.last().is_none_or(|outcome| outcome.failure.is_none())
    }

    fn ended(&mut self, outcome: Outcome) {
        let time = self.test_started.elapsed();
        self.add_case(|language| junit::Case::of_test(&outcome, time, language));
        match &self.listing {
            Some(listing) => Stream::Output.write(&listing.line(&outcome)),
            None => self.context.show_survived(&outcome.warnings),
        }
        self.draw_trace(if outcome.title.describe.is_some() { 6 } else { 4 });
        if outcome.failure.as_ref().is_some_and(Failure::is_interruption) {
            self.exit = Exit::Interrupted;
        }
        self.outcomes.push(outcome);
    }
}

/// Blames the first part of the filter that leaves nothing, and lists what that part could have been.
fn no_match(filter: &Filter, existing: &[Title]) -> Words {
    let names = |within: Filter, name: fn(&Title) -> Option<String>| {
        let names: IndexSet<String> = existing.iter().filter(|title| within.matches(title)).filter_map(name).collect();
        Vec::from_iter(names)
    };
    let in_file = Filter { describe: None, test: None, ..filter.clone() };
    let in_describe = Filter { test: None, ..filter.clone() };
    let is_hopeless = |filter: &Filter| !existing.iter().any(|title| filter.matches(title));
    let (wanted, choices) = match filter {
        Filter { text: Some(text), .. } => {
            let group = |title: &Title| Some(title.describe.clone().unwrap_or_else(|| title.qualified()));
            (text, names(Filter::default(), group))
        }
        Filter { file: Some(file), .. } if is_hopeless(&in_file) => {
            (file, names(Filter::default(), |title| Some(title.file().to_owned())))
        }
        Filter { describe: Some(describe), .. } if is_hopeless(&in_describe) => {
            (describe, names(in_file, |title| title.describe.clone()))
        }
        Filter { test, .. } => {
            (&test.clone().unwrap_or_default(), names(in_describe, |title| Some(title.name.clone())))
        }
    };
    let quoted = choices.iter().map(|name| format!("\"{name}\"")).collect();
    let complaint = words!("no test matches \"{wanted}\"", "ningún test coincide con \"{wanted}\"");
    missing::among(&complaint, &format!("\"{wanted}\""), quoted)
}
