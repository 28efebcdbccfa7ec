//! `wlk dap`: loads the tests or the program that an editor launches, and runs them under its debugger.

use std::ops::ControlFlow;
use std::path::Path;
use std::rc::Rc;

use super::run::{self, Target};
use super::{Context, Exit};
use crate::dap::{self, Client, Debuggee, EditorHost, Launch};
use crate::debugging;
use crate::diagnostic::{Words, words};
use crate::engine::{Failure, Session};
use crate::game::{self, Game, Guide, Halt, Playlist};
use crate::program::FileId;
use crate::report::outcomes::{self, Listing};
use crate::report::{self, Style, problems};
use crate::system::Console;
use crate::terminal;
use crate::testing::{Filter, Outcome, Suite, Tally, TestListener, Title};
use crate::vm::Budgets;

pub fn execute(context: &Context) -> ! {
    dap::serve(context.settings.language, |launch, client| load(launch, client, context.clone()))
}

fn load(launch: &Launch, client: &Rc<Client>, mut context: Context) -> Result<Debuggee, Words> {
    context.project = launch.project.clone().or(context.project);
    context.skips_validations |= launch.skip_validations;
    let given = launch.program.as_deref().or(launch.file.as_deref());
    let path = given.filter(|&it| launch.program.is_none() || context.is_path(it));
    let is_program = launch.program.is_some() || path.and_then(Path::extension).is_some_and(|it| it == "wpgm");
    let workspace = path.map_or_else(|| context.workspace(), |path| context.workspace_of(path))?;
    let loaded = workspace.load()?;
    let target = is_program.then(|| run::choose(&loaded, given.filter(|_| path.is_none()))).transpose();
    let files =
        target.as_ref().ok().and_then(Option::as_ref).map_or_else(|| loaded.chosen.clone(), |it| vec![it.file()]);
    let (style, errors) =
        (Style::plain(context.settings.language), context.validate_run(&workspace, &loaded, &files).stopping);
    if let Some(first) = errors.first() {
        client.show("stderr", &problems::refusal(&errors, style));
        let (path, line) = (&first.place.source.path, first.place.source.line(first.place.span.start));
        return Err(Words::verbatim(&format!("{path}:{line}")).because(&first.message));
    }
    let (playlist, world) =
        (Playlist::parse(launch.keys.as_deref().unwrap_or_default())?, loaded.project.definitions());
    let console = Console::sealed(launch.seed.or(context.settings.seed));
    let host = Box::new(EditorHost { client: Rc::clone(client), console: console.clone() });
    let session = Session::new(loaded.project.program, host, Budgets { time: None, ..context.settings.budgets });
    let mut run = Run {
        client: Rc::clone(client),
        console,
        style,
        listing: Listing::new(style),
        outcomes: Vec::new(),
        stops_on_entry: launch.stop_on_entry,
        skips_validations: context.skips_validations,
    };
    let run: Box<dyn FnOnce(&mut Session) -> u8> = match target? {
        Some(Target::Program(file, tree)) => {
            Box::new(move |session| run.program(session, &world, &playlist, |it| it.run_program(file, &tree)) as u8)
        }
        Some(Target::Script(_)) | None => {
            let suite = suite(&session, &files, world, launch)?;
            Box::new(move |session| run.tests(session, &suite) as u8)
        }
    };
    Ok(Debuggee { session, locations: loaded.on_disk, run })
}

/// A test goes by its name or, if none has it, by a piece of `file.describe.test`.
fn suite(session: &Session, files: &[FileId], world: Vec<FileId>, launch: &Launch) -> Result<Suite, Words> {
    let mut suite = Suite::new(session, files, world);
    let by_name = Filter { describe: launch.describe.clone(), test: launch.test.clone(), ..Filter::default() };
    let by_text = Filter { test: None, text: launch.test.clone(), ..by_name.clone() };
    let is_named = suite.titles().any(|title| by_name.matches(title));
    suite.keep(if is_named { &by_name } else { &by_text });
    suite.obey_only();
    match launch.test.as_ref().or(launch.describe.as_ref()).filter(|_| suite.titles().next().is_none()) {
        Some(wanted) => Err(words!("no test matches \"{wanted}\"", "ningún test coincide con \"{wanted}\"")),
        None => Ok(suite),
    }
}

/// It tells in the editor's console what `wlk test` and `wlk run` would print.
struct Run {
    client: Rc<Client>,
    console: Console,
    style: Style,
    listing: Listing,
    outcomes: Vec<Outcome>,
    stops_on_entry: bool,
    skips_validations: bool,
}

impl Run {
    fn tests(&mut self, session: &mut Session, suite: &Suite) -> Exit {
        if suite.run(session, self).is_break() {
            return Exit::Refused;
        }
        let tally = Tally::of(self.outcomes.iter().map(Outcome::status));
        if tally.total() > 0 {
            let counts = outcomes::counts(tally, self.style);
            self.client.show("console", &format!("{}{counts}\n", outcomes::failures(&self.outcomes, self.style)));
        }
        if tally.is_all_passed() { Exit::Success } else { Exit::TestsFailed }
    }

    fn program(
        &mut self,
        session: &mut Session,
        world: &[FileId],
        playlist: &Playlist,
        run: impl FnOnce(&mut Session) -> Result<(), Failure>,
    ) -> Exit {
        let failures = session.set_up(world);
        if !failures.is_empty() && self.world_failed(failures).is_break() {
            return Exit::Refused;
        }
        self.starts_afresh(session);
        let mut game = Game::as_it_stands(Guide::default());
        let played = run(session).map_err(Halt::from).and_then(|()| {
            let is_game = game::is_started(session) || *playlist != Playlist::default();
            is_game.then(|| game.play(session, playlist)).transpose()
        });
        for failure in game.take_failures().iter().chain(&session.take_warnings()) {
            self.client.show("stderr", &report::survived(failure, self.style));
        }
        let (exit, category, text) = match played {
            Ok(None) => return Exit::Success,
            Ok(Some(scene)) => (Exit::Success, "console", terminal::text_frame(&scene, self.style.language)),
            Err(Halt::Failure(failure)) => (Exit::Uncaught, "stderr", report::failure(&failure, self.style)),
            Err(Halt::Refused(why)) => (Exit::Refused, "stderr", self.style.say(&why) + "\n"),
        };
        self.client.show(category, &text);
        exit
    }
}

impl TestListener for Run {
    fn world_starts(&mut self) {
        self.console.reseed();
    }

    fn world_failed(&mut self, failures: Vec<Failure>) -> ControlFlow<()> {
        failures.iter().for_each(|failure| self.client.show("stderr", &report::failure(failure, self.style)));
        if self.skips_validations { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    fn starts(&mut self, title: &Title, is_isolated: bool) {
        if is_isolated {
            self.console.reseed();
        }
        self.client.show("console", &self.listing.headings(title));
    }

    fn starts_afresh(&mut self, session: &mut Session) {
        debugging::with(session, |debugger, session| {
            debugger.begin(session);
            if std::mem::take(&mut self.stops_on_entry) {
                debugger.pause_at_entry(true);
            }
        });
    }

    fn ended(&mut self, outcome: Outcome) {
        self.client.show("console", &self.listing.line(&outcome));
        self.outcomes.push(outcome);
    }
}
