//! `wlk`, `wlk repl` and `wlk game`: makes the world that a prompt opens on, and the boards that it can open.

use std::cell::RefCell;
use std::path::PathBuf;
use std::sync::Arc;

use super::arguments::{self, Browser};
use super::board::{Scenery, Simulation};
use super::equipment::Equipment;
use super::{Context, Exit};
use crate::assets::Assets;
use crate::debugging;
use crate::diagnostic::{Level, Words, words};
use crate::dialogue::{Dialogue, Loading, Start};
use crate::engine::Session;
use crate::engine::classroom::{EXERCISES, Exercise};
use crate::engine::project::{self, Project};
use crate::game::{Game, Guide, Halt};
use crate::program::FileId;
use crate::repl::{self, Serving, Surroundings};
use crate::report::Style;
use crate::source::Source;
use crate::system::{Console, Manifest, Stream, Workspace, interruption};
use crate::terminal;
use crate::vm::Budgets;
use crate::web::Origin;

pub fn on_classroom(browser: Browser, context: &Context) -> Result<Exit, Words> {
    PromptOrigin::new(None, context).open(&browser, None, true)
}

pub fn on_project(arguments: arguments::Repl, context: &Context) -> Result<Exit, Words> {
    let workspace = match &arguments.file {
        Some(file) => context.workspace_of(file)?.for_prompt(),
        None => context.workspace()?,
    };
    let has_file = arguments.file.as_deref().and_then(|file| context.locate(file)).is_some_and(|it| !it.is_dir());
    let files =
        Files { workspace, has_file, assets: arguments.assets, manifest: <_>::default(), on_disk: <_>::default() };
    PromptOrigin::new(Some(files), context).open(&arguments.browser, None, !arguments.skip_diagram)
}

/// Opens a prompt that is paused where the session's last test went wrong.
pub fn on_failure(
    mut session: Session,
    project: &Workspace,
    console: &Console,
    context: &Context,
) -> Result<Exit, Words> {
    session.set_budgets(Budgets { time: None, ..session.budgets() });
    debugging::with(&mut session, |debugger, session| debugger.revisit_failure(session.machine_mut()));
    let outermost = debugging::count_calls(session.machine()).saturating_sub(1);
    let Some(file) = debugging::variables(session.machine(), outermost).map(|it| it.file) else {
        context.warn(&words!("there is no line of yours to pause at", "no hay ninguna línea tuya en la que pausar"));
        return Ok(Exit::Success);
    };
    let mut workspace = Workspace::at(&project.root).for_prompt();
    workspace.name(&project.root.join(&session.program().source(file).path));
    let files = Files { workspace, has_file: true, assets: None, manifest: <_>::default(), on_disk: <_>::default() };
    let origin = PromptOrigin { console: console.clone(), ..PromptOrigin::new(Some(files), context) };
    origin.converse(Start { session, opened: Some(file) }, &Browser::default(), None, true)
}

/// What a prompt is opened on: a project or, without one, the classroom.
struct PromptOrigin<'a> {
    files: Option<Files>,
    console: Console,
    equipment: Equipment,
    context: &'a Context,
}

struct Files {
    workspace: Workspace,
    /// Whether the workspace names the file to open.
    has_file: bool,
    assets: Option<PathBuf>,
    manifest: RefCell<Manifest>,
    on_disk: RefCell<Vec<PathBuf>>,
}

impl<'a> PromptOrigin<'a> {
    fn new(files: Option<Files>, context: &'a Context) -> Self {
        Self {
            files,
            console: Console::new(Stream::Output, context.settings.seed),
            equipment: Equipment::default(),
            context,
        }
    }

    /// `game` is the command that opens a board at once.
    fn open(self, browser: &Browser, game: Option<String>, has_diagram: bool) -> Result<Exit, Words> {
        let Loading { start, problems } = self.load();
        Stream::Error.write(&problems);
        start.map_or(Ok(Exit::Refused), |start| self.converse(start, browser, game, has_diagram))
    }

    fn converse(self, start: Start, browser: &Browser, game: Option<String>, has_diagram: bool) -> Result<Exit, Words> {
        let style = self.context.style(Stream::Output);
        let serving = Serving {
            options: browser.options(self.context)?,
            console: self.console.clone(),
            has_boards: browser.has_boards() || (game.is_some() && browser.start_diagram),
            is_expected: has_diagram && browser.has_address(),
            // `wlk game` is there for its board, and a prompt for its entries.
            outlives_input: game.is_some(),
        };
        let diagram = (has_diagram && browser.start_diagram).then(|| ":diagram".to_owned());
        repl::run(start, &self, style, serving, diagram.into_iter().chain(game).collect())?;
        Ok(self.equipment.finish(Exit::Success, self.context))
    }
}

impl Origin for PromptOrigin<'_> {
    fn load(&self) -> Loading {
        let (context, console) = (self.context, &self.console);
        console.reseed();
        let Some(files) = &self.files else {
            let start = Start { session: classroom_world(console, context), opened: None };
            return Loading { start: Some(start), problems: String::new() };
        };
        let loaded = match files.workspace.load() {
            Ok(loaded) => loaded,
            Err(why) => return Loading { start: None, problems: context.worded(Level::Error, &why) },
        };
        let named = loaded.chosen.first().copied().filter(|_| files.has_file);
        let validation = context.validate(&files.workspace, &loaded, named.as_slice());
        if !validation.stopping.is_empty() {
            return Loading { start: None, problems: validation.shown };
        }
        let mut program = loaded.project.program;
        // A prompt that opened no file would see the classroom.
        let opened = named.unwrap_or_else(|| program.add([project::unit(Source::new("", ""), false)])[0]);
        let world = program.reachable_from(&[opened]);
        let mut session = context.settings.session(program, console);
        let (shown, stops) = context.judge_set_up(&session.set_up(&world));
        files.manifest.replace(loaded.manifest);
        files.on_disk.replace(loaded.on_disk.into_values().collect());
        let start = (!stops).then_some(Start { session, opened: Some(opened) });
        Loading { start, problems: validation.shown + &shown }
    }

    fn is_classroom(&self) -> bool {
        self.files.is_none()
    }

    fn scenery(&self, exercise: Option<&'static Exercise>) -> (Guide, Arc<Assets>) {
        let Scenery { guide, assets } = match (&self.files, exercise) {
            (Some(it), _) => {
                Scenery::of_project(&it.workspace.root, &it.manifest.borrow(), it.assets.as_deref(), self.context)
            }
            (None, Some(exercise)) => Scenery::of_exercise(exercise, self.context),
            // A game made at the bare prompt may use the farm's pictures.
            (None, None) => Scenery {
                guide: Guide::read(None, self.context.settings.language, drop),
                ..Scenery::of_exercise(Exercise::farm(), self.context)
            },
        };
        (guide, assets)
    }

    fn equip(&self, game: &mut Game) {
        self.equipment.attach(game);
    }
}

impl Surroundings for PromptOrigin<'_> {
    fn root(&self) -> Option<PathBuf> {
        self.files.as_ref().map(|files| files.workspace.root.clone())
    }

    fn files(&self) -> Vec<PathBuf> {
        self.files.iter().flat_map(|files| files.on_disk.borrow().clone()).collect()
    }

    fn show_board(
        &self,
        session: &mut Session,
        exercise: Option<&'static Exercise>,
        dialogue: &mut Dialogue,
    ) -> Result<(), Halt> {
        let (guide, assets) = self.scenery(exercise);
        let mut game = Game::open(session, guide)?;
        self.equip(&mut game);
        play(session, game, dialogue, &assets, &self.console, self.context).map_err(Halt::Refused)
    }
}

pub fn game(arguments: arguments::Game, context: &Context) -> Result<Exit, Words> {
    let equipment = Equipment::new(&arguments.headless)?;
    let Some(simulation) = Simulation::new(&arguments.headless)? else {
        if !arguments.browser.has_boards() && !arguments.browser.start_diagram {
            terminal::check_terminal()?;
        }
        let command = format!(":game {}", arguments.exercise);
        return PromptOrigin { equipment, ..PromptOrigin::new(None, context) }.open(
            &arguments.browser,
            Some(command),
            true,
        );
    };
    let exercise = EXERCISES.iter().find(|exercise| exercise.name == arguments.exercise).unwrap_or(&EXERCISES[0]);
    let console = Console::new(arguments.headless.format.program_stream(), context.settings.seed);
    let mut session = classroom_world(&console, context);
    interruption::listen_or_exit();
    match exercise.start(&mut session) {
        Ok(()) => simulation
            .play(&mut session, &Scenery::of_exercise(exercise, context), &equipment, context)
            .map(|exit| equipment.finish(exit, context)),
        Err(failure) => Ok(context.fail(&failure)),
    }
}

fn classroom_world(console: &Console, context: &Context) -> Session {
    let Project { program, files } = Project::classroom();
    let mut session = context.settings.session(program, console);
    let failures = session.set_up(&files);
    context.show_survived(&failures);
    session
}

/// Shows the game that `wlk run` started.
pub fn beside_board(
    mut session: Session,
    file: FileId,
    console: &Console,
    scenery: Scenery,
    equipment: &Equipment,
    context: &Context,
) -> Result<Exit, Words> {
    let mut game = match Game::open(&mut session, scenery.guide.clone()) {
        Ok(game) => game,
        Err(halt) => return context.halt(halt),
    };
    equipment.attach(&mut game);
    let mut dialogue = Dialogue::new(&mut session, Some(file), context.settings.language);
    play(&mut session, game, &mut dialogue, &scenery.assets, console, context).map(|()| Exit::Success)
}

fn play(
    session: &mut Session,
    game: Game,
    dialogue: &mut Dialogue,
    assets: &Assets,
    console: &Console,
    context: &Context,
) -> Result<(), Words> {
    let Style { language, color } = context.style(Stream::Output);
    let setup = terminal::Setup { assets, console, language, color, dialogue };
    terminal::play(session, game, setup)
}
