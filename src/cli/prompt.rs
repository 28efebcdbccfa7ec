//! `wlk`, `wlk repl` and `wlk game`: makes the world that a prompt opens on, and the boards that it can open.

use super::arguments::{self, Browser};
use super::board::{Scenery, Simulation};
use super::{Context, Exit};
use crate::diagnostic::{Words, words};
use crate::engine::Session;
use crate::engine::classroom::{EXERCISES, Exercise};
use crate::engine::game::{Game, Halt};
use crate::engine::project::Project;
use crate::program::FileId;
use crate::report::{self, Style};
use crate::syntax::tree::Item;
use crate::system::{Console, Stream, interruption};
use crate::terminal;

pub fn on_classroom(_browser: Browser, _first: Option<String>, _context: &Context) -> Result<Exit, Words> {
    Err(words!("the prompt is not built yet", "la consola todavía no está"))
}

pub fn on_project(_arguments: arguments::Repl, _context: &Context) -> Result<Exit, Words> {
    Err(words!("the prompt is not built yet", "la consola todavía no está"))
}

pub fn game(arguments: arguments::Game, context: &Context) -> Result<Exit, Words> {
    let Some(simulation) = Simulation::new(&arguments.headless)? else {
        return on_classroom(arguments.browser, Some(format!(":game {}", arguments.exercise)), context);
    };
    let exercise = EXERCISES.iter().find(|exercise| exercise.name == arguments.exercise).unwrap_or(&EXERCISES[0]);
    let console = Console::new(arguments.headless.format.program_stream(), context.settings.seed);
    let mut session = classroom_world(&console, context);
    interruption::listen_or_exit();
    match start(exercise, &mut session) {
        Ok(()) => simulation.play(&mut session, &Scenery::of_exercise(exercise, context), context),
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

/// Runs the program that sets an exercise's board up.
fn start(exercise: &Exercise, session: &mut Session) -> Result<(), Box<crate::engine::Failure>> {
    let program = session.program();
    let mut items = program.files().flat_map(|file| program[file].tree.items.iter().map(move |item| (file, item)));
    let found = items.find_map(|(file, item)| match item {
        Item::Program(tree) if exercise.program == Some(tree.name.symbol.as_str()) => Some((file, tree.clone())),
        _ => None,
    });
    found.map_or(Ok(()), |(file, tree)| session.run_program(file, &tree).map_err(Box::new))
}

/// Shows the game that `wlk run` started.
pub fn beside_board(
    mut session: Session,
    _file: FileId,
    console: &Console,
    scenery: Scenery,
    _arguments: &arguments::Run,
    context: &Context,
) -> Result<Exit, Words> {
    let mut game = match Game::open(&mut session, scenery.guide) {
        Ok(game) => game,
        Err(Halt::Failure(failure)) => return Ok(context.fail(&failure)),
        Err(Halt::Refused(why)) => return Err(why),
    };
    let Style { language, color } = context.style(Stream::Output);
    let setup = terminal::Setup {
        assets: &scenery.assets,
        console,
        language,
        color,
        evaluate: &mut |_, _| String::new(),
        explain: &|failure| report::failure(failure, Style::plain(language)),
    };
    terminal::play(&mut session, &mut game, setup).map(|()| Exit::Success)
}
