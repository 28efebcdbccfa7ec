//! One world, and everything that can be run on it.

use std::any::Any;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Failure, Lens};
use crate::bytecode::Origin;
use crate::library;
use crate::program::{Entity, FileId, ModuleId, Program, Role, Scope};
use crate::source::{Place, Symbol};
use crate::syntax::tree::{self, Item, ModuleKind};
use crate::vm::{Budgets, Driver, Heap, Host, Machine, Observer, Stop, Thrown, Value, World};

/// A program running on a world.
///
/// The collector moves objects, so a [`Value`] is only good until the next call that runs code. The budgets of time
/// and of steps start anew at each such call.
pub struct Session {
    pub(super) machine: Machine,
    warnings: Vec<Failure>,
    steps_of_last_test: u64,
    is_pausable: bool,
    /// Sees a run that has paused through to its end. Without one, whoever started the run is told of the pause.
    pub attendant: Option<Attendant>,
}

pub type Attendant = Box<dyn FnMut(&mut Session) -> Result<Value, Thrown>>;

/// A `test` block, with the `describe` that it is in.
#[derive(Clone, Debug)]
pub struct TestCase {
    pub describe: Option<String>,
    pub name: String,
    pub is_only: bool,
    /// Its name in the source.
    pub place: Place,
    /// The index of the file's item that it is or is in.
    pub item: usize,
    origin: Origin,
}

impl Session {
    pub fn new(program: Program, host: Box<dyn Host>, budgets: Budgets) -> Self {
        Self {
            machine: Machine::new(program, library::native, host, budgets),
            warnings: Vec::new(),
            steps_of_last_test: 0,
            is_pausable: false,
            attendant: None,
        }
    }

    pub fn program(&self) -> &Program {
        &self.machine.program
    }

    /// The program, to add to it.
    pub fn program_mut(&mut self) -> &mut Program {
        self.machine.relink();
        &mut self.machine.program
    }

    /// Makes a prompt forget the names that it got from this item of an entry and from all that came later.
    pub fn forget_from(&mut self, scope: Scope) {
        self.machine.forget_from(scope);
    }

    pub fn world(&self) -> &World {
        self.machine.world()
    }

    /// Drops the world's garbage.
    pub fn collect(&mut self) {
        self.machine.collect();
    }

    pub fn heap(&self) -> &Heap {
        &self.machine.world().heap
    }

    pub fn heap_mut(&mut self) -> &mut Heap {
        &mut self.machine.world_mut().heap
    }

    /// For looking at objects without running any code.
    pub fn lens(&self) -> Lens<'_> {
        Lens::new(&self.machine)
    }

    pub fn budgets(&self) -> Budgets {
        self.machine.budgets
    }

    pub fn set_budgets(&mut self, budgets: Budgets) {
        self.machine.budgets = budgets;
    }

    /// The steps that it took to get this world. See [`Heap::steps`].
    pub fn steps(&self) -> u64 {
        self.heap().steps()
    }

    /// The steps that the last test took.
    pub fn steps_of_last_test(&self) -> u64 {
        self.steps_of_last_test
    }

    /// For whoever steps through a run.
    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    pub fn machine_mut(&mut self) -> &mut Machine {
        &mut self.machine
    }

    /// A copy of the world, without its garbage.
    pub fn snapshot(&mut self) -> World {
        self.machine.collect();
        self.machine.world().clone()
    }

    pub fn restore(&mut self, world: World) {
        self.machine.replace_world(world);
    }

    /// Whether the world is in any way unlike an earlier snapshot of it.
    ///
    /// Setting an object up counts, so whoever asks should have set the library up first.
    #[cfg(test)]
    pub fn differs_from(&self, earlier: &World) -> bool {
        self.machine.unread_in(earlier, u32::MAX).is_none_or(|unread| !unread.is_empty())
    }

    /// Makes these files' named objects, then their globals, and reads the fields of each, as a world's start does.
    ///
    /// Files nearer the project's root go first, as on the official Wollok.
    /// What fails is left to be tried again when it is needed. What is set up already stays as it is.
    pub fn set_up(&mut self, files: &[FileId]) -> Vec<Failure> {
        let program = self.program();
        let depths: FxHashMap<FileId, usize> =
            files.iter().map(|&file| (file, program.source(file).path.matches('/').count())).collect();
        let depth = |entity| program.file_of(entity).and_then(|file| depths.get(&file));
        let objects = program.modules().filter(|&module| program[module].is_named_object()).map(Entity::Module);
        let entities = objects.chain(program.globals().map(Entity::Global));
        let mut entities: Vec<Entity> = entities.filter(|&entity| depth(entity).is_some()).collect();
        entities.sort_by_key(|&entity| (matches!(entity, Entity::Global(_)), depth(entity)));
        self.machine.restart_clock();
        let mut failures = Vec::new();
        for entity in entities {
            if let Err(thrown) = self.make(entity) {
                let is_stopped = matches!(thrown, Thrown::Stopped(..));
                failures.push(self.failure(thrown));
                if is_stopped {
                    break;
                }
            }
        }
        self.machine.collect();
        failures
    }

    /// Sets the library's objects up, so that the first use of `assert` or of `game` doesn't count as a change.
    pub fn set_up_library(&mut self) {
        let program = self.program();
        let library: Vec<FileId> = program.files().filter(|&file| program[file].role == Role::Library).collect();
        self.set_up(&library);
    }

    /// Runs one item at the top of a script or an entry: a statement, a variable or an object. Others do nothing.
    pub fn run_item(&mut self, file: FileId, index: usize) -> Result<Value, Failure> {
        let (program, tree) = (self.program(), Arc::clone(&self.program()[file].tree));
        let scope = program.scope_of_item(file, index);
        match &tree.items[index] {
            Item::Statement(tree) => return self.run(Origin::Statement { scope, tree: Arc::clone(tree) }),
            Item::Variable(variable) => {
                if let Some(global) = program.global_at(file, variable) {
                    self.attempt(|machine| machine.global(Entity::Global(global)))?;
                }
            }
            Item::Module(tree) => {
                if let Some(module) = program.module_at(file, tree).filter(|&it| program[it].is_named_object()) {
                    self.machine.restart_clock();
                    self.make(Entity::Module(module)).map_err(|thrown| self.failure(thrown))?;
                }
            }
            _ => {}
        }
        Ok(Value::VOID)
    }

    /// As [`Self::run_item`], with the result as the prompt prints it. Void has no text.
    pub fn evaluate(&mut self, file: FileId, index: usize) -> Result<Option<String>, Failure> {
        let value = self.run_item(file, index)?;
        if value == Value::VOID { Ok(None) } else { self.print(value).map(Some) }
    }

    /// A value as the prompt prints it: a string in quotes, and anything else by its `toString`.
    pub fn print(&mut self, value: Value) -> Result<String, Failure> {
        if let Some(text) = self.heap().text(value) {
            return Ok(format!("\"{text}\""));
        }
        let printed = self.send(value, "toString", &[])?;
        Ok(self.heap().text(printed).map_or_else(|| self.lens().describe(printed), str::to_owned))
    }

    /// A file's tests, in the order written.
    pub fn tests(&self, file: FileId) -> Vec<TestCase> {
        let mut found = Vec::new();
        for (index, item) in self.program()[file].tree.items.iter().enumerate() {
            self.find_tests(item, index, self.program().scope_of_item(file, index), &mut found);
        }
        found
    }

    fn find_tests(&self, item: &Item, index: usize, scope: Scope, found: &mut Vec<TestCase>) {
        let program = self.program();
        let case = |describe: Option<ModuleId>, test: &Arc<tree::Test>| TestCase {
            describe: describe.and_then(|module| program[module].name()).map(|name| name.to_string()),
            name: test.name.symbol.to_string(),
            is_only: test.is_only,
            place: program.place(scope.file, test.name.span),
            item: index,
            origin: Origin::Test { scope, describe, tree: Arc::clone(test) },
        };
        match item {
            Item::Test(test) => found.push(case(None, test)),
            Item::Module(tree) if tree.kind == ModuleKind::Describe => {
                found.extend(tree.tests().map(|test| case(program.module_at(scope.file, tree), test)));
            }
            Item::Package(block) => {
                block
                    .items
                    .iter()
                    .for_each(|item| self.find_tests(item, index, program.scope_inside(scope, block), found));
            }
            _ => {}
        }
    }

    /// Runs a test on a copy of the world, which is then thrown away.
    pub fn run_test(&mut self, test: &TestCase) -> Result<(), Failure> {
        let original = self.machine.world().clone();
        let result = self.run(test.origin.clone());
        self.keep_warnings();
        self.steps_of_last_test = self.steps() - original.heap.steps();
        self.machine.replace_world(original);
        result.map(drop)
    }

    /// Runs a `program` of a file.
    pub fn run_program(&mut self, file: FileId, tree: &Arc<tree::Program>) -> Result<(), Failure> {
        let program = self.program();
        let mut items = &program[file].tree.items;
        let mut scope = program.scope_of_item(file, items.len());
        while let Some(Item::Package(block)) = items.iter().find(|item| item.span().contains(tree.span)) {
            (items, scope) = (&block.items, program.scope_inside(scope, block));
        }
        self.run(Origin::Program { scope, tree: Arc::clone(tree) }).map(drop)
    }

    /// A named object of the standard library, hidden ones included.
    pub fn library_object(&mut self, name: &str) -> Result<Value, Failure> {
        let module =
            self.program().library_module(name).unwrap_or_else(|| panic!("the embedded library defines {name}"));
        self.attempt(|machine| machine.global(Entity::Module(module)))
    }

    pub fn send(&mut self, receiver: Value, message: &str, arguments: &[Value]) -> Result<Value, Failure> {
        self.attempt(|machine| machine.send(receiver, Symbol::new(message), arguments))
    }

    /// The exceptions that the program has reported and survived since this was last asked.
    pub fn take_warnings(&mut self) -> Vec<Failure> {
        self.keep_warnings();
        std::mem::take(&mut self.warnings)
    }

    fn keep_warnings(&mut self) {
        // Putting one into words may run code, which may report more: those wait for the next time.
        for _ in 0..self.heap().reported.len() {
            let exception = self.heap_mut().reported.remove(0);
            let warning = self.failure(Thrown::Exception(exception));
            self.warnings.push(warning);
        }
    }

    /// Does something while an observer watches each message, and gives the observer back.
    pub fn observed<O: Observer, T>(&mut self, observer: O, action: impl FnOnce(&mut Self) -> T) -> (T, O) {
        let outer = self.machine.observer.replace(Box::new(observer));
        let result = action(self);
        let observer = std::mem::replace(&mut self.machine.observer, outer);
        match observer.map(|observer| (observer as Box<dyn Any>).downcast()) {
            Some(Ok(observer)) => (result, *observer),
            _ => unreachable!("nothing else takes the observer"),
        }
    }

    /// Does something whose runs a debugger may pause.
    pub fn pausable<T>(&mut self, action: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.is_pausable, true);
        let result = action(self);
        self.is_pausable = outer;
        result
    }

    /// Does something while a driver carries out each run, and gives the driver back.
    pub(super) fn driven<D: Driver, T>(&mut self, driver: D, action: impl FnOnce(&mut Self) -> T) -> (T, D) {
        let outer = self.machine.driver.replace(Box::new(driver));
        let result = action(self);
        match std::mem::replace(&mut self.machine.driver, outer).map(|driver| (driver as Box<dyn Any>).downcast()) {
            Some(Ok(driver)) => (result, *driver),
            _ => unreachable!("nothing else takes the driver"),
        }
    }

    fn run(&mut self, origin: Origin) -> Result<Value, Failure> {
        let function = self.machine.code.declare(origin);
        self.attempt(|machine| machine.run(function, &[Value::NULL]))
    }

    fn attempt(&mut self, action: impl FnOnce(&mut Machine) -> Result<Value, Thrown>) -> Result<Value, Failure> {
        self.machine.restart_clock();
        self.attended(action).map_err(|thrown| self.failure(thrown))
    }

    /// Sets an object or a global up. That takes a run for each field, so after one that paused it starts over.
    fn make(&mut self, entity: Entity) -> Result<(), Thrown> {
        let mut is_made = false;
        while !is_made {
            self.attended(|machine| machine.set_up(entity).inspect(|()| is_made = true).map(|()| Value::VOID))?;
        }
        Ok(())
    }

    fn attended(&mut self, action: impl FnOnce(&mut Machine) -> Result<Value, Thrown>) -> Result<Value, Thrown> {
        self.machine.may_pause = self.is_pausable;
        let result = action(&mut self.machine);
        self.machine.may_pause = false;
        let is_paused = matches!(result, Err(Thrown::Stopped(Stop::Paused, _)));
        let Some(mut attendant) = self.attendant.take_if(|_| is_paused) else { return result };
        let result = attendant(self);
        self.attendant = Some(attendant);
        result
    }
}
