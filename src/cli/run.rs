//! `wlk run`: runs a script or a program, and then the game that it started, if any.

use std::path::Path;
use std::sync::Arc;

use super::arguments::{Format, Run};
use super::board::{Scenery, Simulation};
use super::equipment::Equipment;
use super::validation::Validation;
use super::{Context, Exit, missing, pages, prompt, watch};
use crate::diagnostic::{Level, Words, words};
use crate::dialogue::Start;
use crate::engine::project::{self, Project};
use crate::engine::{Session, trace};
use crate::game;
use crate::program::{FileId, Program};
use crate::report::{self, Style, json, outcomes};
use crate::syntax::tree::{self, Item};
use crate::system::{Console, Loaded, Stream, Workspace, interruption};
use crate::testing::script::{self, Miss};
use crate::testing::{Outcome, Tally, Title};

/// What there is to run.
pub enum Target {
    Script(FileId),
    Program(FileId, Arc<tree::Program>),
}

struct Found {
    workspace: Workspace,
    loaded: Loaded,
    /// It is told first, since a program that isn't found may be in a file that didn't parse.
    validation: Validation,
    target: Result<Target, Words>,
}

pub fn execute(arguments: &Run, context: &Context) -> Result<Exit, Words> {
    let equipment = Equipment::new(&arguments.headless)?;
    if arguments.watch {
        let workspace = workspace(arguments.target.as_deref(), context)?;
        return watch::repeat(&[workspace], context, || once(arguments, &equipment, context));
    }
    let exit = once(arguments, &equipment, context)?;
    Ok(equipment.finish(exit, context))
}

fn once(arguments: &Run, equipment: &Equipment, context: &Context) -> Result<Exit, Words> {
    let simulation = Simulation::new(&arguments.headless)?;
    let given = arguments.target.as_deref();
    let Found { workspace, loaded, validation, target } = find(given, context)?;
    Stream::Error.write(&validation.shown);
    let is_json = arguments.headless.format == Format::Json;
    let conclude = |outcomes: &[Outcome]| {
        if is_json {
            Stream::Output.write(&json::document(&json::tests(
                outcomes,
                &validation.stopping,
                context.settings.language,
            )));
        }
    };
    if !validation.stopping.is_empty() {
        conclude(&[]);
        return Ok(Exit::Refused);
    }
    let target = target?;

    let scenery = Scenery::of_project(&workspace.root, &loaded.manifest, arguments.assets.as_deref(), context);
    let world = target.world(&loaded.project);
    let console = Console::new(arguments.headless.format.program_stream(), context.settings.seed);
    let mut session = context.settings.session(loaded.project.program, &console);
    interruption::listen_or_exit();
    // A board shows what is printed without its colours.
    let style = Style { color: false, ..context.style(Stream::Output) };
    equipment.tracing.replace(arguments.trace.then(|| (console.clone(), style)));
    let failures = equipment.start(&mut session, |session| session.set_up(&world));
    let (shown, stops) = context.judge_set_up(&failures);
    Stream::Error.write(&shown);
    if stops {
        conclude(&[]);
        return Ok(Exit::of_set_up(&failures));
    }

    if let Target::Script(file) = target
        && let Some(advice) = if_nothing_runs(session.program(), file, given)
    {
        context.warn(&advice);
    }
    let (exit, outcomes) = equipment.start(&mut session, |session| target.run(session, arguments, context));
    // With `--headless`, the document is the last frame, if it gets that far.
    if simulation.is_none() || exit > Exit::TestsFailed {
        conclude(&outcomes);
    }
    let ending = match simulation {
        _ if exit > Exit::TestsFailed => exit,
        Some(simulation) => simulation.play(&mut session, &scenery, equipment, context)?,
        None if arguments.browser.start_diagram
            || ((arguments.browser.has_boards() || arguments.watch) && game::is_started(&mut session)) =>
        {
            let saves = arguments.watch.then(|| watch::Saves::of_game(&workspace.root)).transpose()?;
            let rerun = pages::Rerun { arguments, console: &console, scenery: scenery.into(), equipment, context };
            rerun.serve(session, target.file(), saves)?
        }
        None if game::is_started(&mut session) => {
            prompt::beside_board(session, target.file(), &console, scenery, equipment, context)?
        }
        None => exit,
    };
    Ok(exit.max(ending))
}

/// Reads the files and runs the target again, in a fresh world. What goes wrong is added to `problems`.
pub fn again(arguments: &Run, console: &Console, context: &Context, problems: &mut String) -> Option<(Start, Scenery)> {
    let refusal = |why: Words| context.worded(Level::Error, &why);
    let found = find(arguments.target.as_deref(), context);
    let Found { workspace, loaded, validation, target } = found.map_err(|why| *problems += &refusal(why)).ok()?;
    *problems += &validation.shown;
    let target = validation.stopping.is_empty().then_some(target)?.map_err(|why| *problems += &refusal(why)).ok()?;
    let scenery = Scenery::of_project(&workspace.root, &loaded.manifest, arguments.assets.as_deref(), context);
    let world = target.world(&loaded.project);
    let mut session = context.settings.session(loaded.project.program, console);
    let (shown, stops) = context.judge_set_up(&session.set_up(&world));
    *problems += &shown;
    let (exit, outcomes) = (!stops).then(|| target.run(&mut session, arguments, context))?;
    let failures = outcomes.iter().filter_map(|outcome| outcome.failure.as_ref());
    problems.extend(failures.map(|failure| report::failure(failure, context.style(Stream::Error))));
    (exit <= Exit::TestsFailed).then_some((Start { session, opened: Some(target.file()) }, scenery))
}

fn workspace(given: Option<&Path>, context: &Context) -> Result<Workspace, Words> {
    given.filter(|it| context.is_path(it)).map_or_else(|| context.workspace(), |path| context.workspace_of(path))
}

/// Loads the project, looks for the target in it, and validates what that needs.
fn find(given: Option<&Path>, context: &Context) -> Result<Found, Words> {
    let workspace = workspace(given, context)?;
    let loaded = workspace.load()?;
    let target = choose(&loaded, given.filter(|it| !context.is_path(it)));
    let validation = context.validate_run(&workspace, &loaded, &Vec::from_iter(target.as_ref().ok().map(Target::file)));
    Ok(Found { workspace, loaded, validation, target })
}

/// The named script, else the one program among the chosen files, or the one with this name.
pub fn choose(loaded: &Loaded, name: Option<&Path>) -> Result<Target, Words> {
    let project = &loaded.project;
    if let ([file], None) = (&loaded.chosen[..], name)
        && project.is_script(*file)
    {
        return Ok(Target::Script(*file));
    }
    // Course notes put the name in single quotes, which Windows's shell passes on.
    let name = name.map(|name| name.to_string_lossy().trim_matches('\'').to_owned());
    let all = project.programs();
    let by_name = |is_it: &dyn Fn(&str) -> bool| {
        let is_chosen = |(qualified, file, _): &&(String, FileId, _)| loaded.chosen.contains(file) && is_it(qualified);
        Some(all.iter().filter(is_chosen).collect::<Vec<_>>()).filter(|found| !found.is_empty())
    };
    let found = match &name {
        None => by_name(&|_| true),
        Some(name) => by_name(&|it| it == name).or_else(|| by_name(&|it| it.ends_with(&format!(".{name}")))),
    };
    let complaint = match (found.as_deref(), &name) {
        (Some([(_, file, tree)]), _) => return Ok(Target::Program(*file, Arc::clone(tree))),
        (Some(_), _) => words!("say which program to run", "indicá qué programa correr"),
        (None, Some(name)) => words!("there is no program {name}", "no existe el programa {name}"),
        (None, None) => words!("there is no `program` to run here", "acá no hay ningún `program` para correr"),
    };
    let scripts = project.files.iter().filter(|&&file| project.is_script(file)).map(|&it| project.path(it).to_owned());
    let existing = all.iter().map(|(name, ..)| name.clone()).chain(scripts).collect();
    Err(missing::among(&complaint, &name.unwrap_or_default(), existing))
}

/// A file that only defines things would run without a word.
fn if_nothing_runs(program: &Program, file: FileId, given: Option<&Path>) -> Option<Words> {
    let items = &program[file].tree.items;
    let path = given.map_or_else(|| program.source(file).path.clone(), |it| it.display().to_string());
    (!items.iter().any(|item| matches!(item, Item::Statement(_)))).then(|| {
        words!(
            "{path} only has definitions, so there is nothing to run. To send its objects messages: wlk repl {path}",
            "{path} solo tiene definiciones, así que no hay nada para correr. Para mandarles mensajes a sus objetos: \
             wlk repl {path}"
        )
    })
}

impl Target {
    pub fn file(&self) -> FileId {
        match *self {
            Self::Script(file) | Self::Program(file, _) => file,
        }
    }

    /// The files to set up before it runs.
    fn world(&self, project: &Project) -> Vec<FileId> {
        match *self {
            Self::Script(file) => project::surroundings(&project.program, file),
            Self::Program(..) => project.definitions(),
        }
    }

    /// Shows what goes wrong as it happens, and answers how each check and each uncaught exception went.
    fn run(&self, session: &mut Session, arguments: &Run, context: &Context) -> (Exit, Vec<Outcome>) {
        // A prompt may open beside its board, and be asked why the program left a field as it did.
        if !arguments.headless.headless && (arguments.browser.has_boards() || Stream::Output.is_terminal()) {
            crate::debugging::keep_history(session);
        }
        let Self::Program(file, tree) = self else { return run_script(session, self.file(), arguments, context) };
        let failure = traced(session, arguments, context, |session| session.run_program(*file, tree).err());
        context.show_survived(&session.take_warnings());
        let exit = failure.as_ref().map_or(Exit::Success, |failure| context.fail(failure));
        let place = session.program().place(*file, tree.name.span);
        let title = Title { place, describe: None, name: tree.name.symbol.to_string() };
        (exit, vec![Outcome { title, failure, warnings: Vec::new() }])
    }
}

/// Runs something and, under `--trace`, draws its messages where the program prints.
fn traced<T>(session: &mut Session, arguments: &Run, context: &Context, run: impl FnOnce(&mut Session) -> T) -> T {
    if !arguments.trace {
        return run(session);
    }
    let ((result, trace), stream) = (trace::record(session, run), arguments.headless.format.program_stream());
    stream.write(&report::trace(&trace, context.style(stream)));
    result
}

/// An unmet expectation lets the script go on, and an uncaught exception ends it.
fn run_script(session: &mut Session, file: FileId, arguments: &Run, context: &Context) -> (Exit, Vec<Outcome>) {
    let style = context.style(Stream::Error);
    let mut outcomes = Vec::new();
    for statement in script::statements(session.program(), file) {
        let miss = traced(session, arguments, context, |session| statement.run(session, |_, _| false).err());
        context.show_survived(&session.take_warnings());
        let ending = match miss.as_deref() {
            Some(Miss::Uncaught(failure)) => Some(context.fail(failure)),
            Some(Miss::Unmet(failure)) => {
                Stream::Error.write_line(&report::failure(failure, style));
                None
            }
            None if statement.is_check() => None,
            None => continue,
        };
        let failure = miss.map(|miss| miss.into_failure());
        outcomes.push(Outcome { title: Title::of(&statement), failure, warnings: Vec::new() });
        if let Some(exit) = ending {
            return (exit, outcomes);
        }
    }
    let tally = Tally::of(outcomes.iter().map(Outcome::status));
    let exit = if tally.is_all_passed() { Exit::Success } else { Exit::TestsFailed };
    // A script that only checks would otherwise end without a word. A pipe gets just what the script printed.
    if tally.total() > 0 && (exit != Exit::Success || Stream::Error.is_terminal() || context.settings.is_verbose) {
        Stream::Error.write_line(&outcomes::verdict(tally, style));
    }
    (exit, outcomes)
}
