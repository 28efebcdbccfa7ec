//! Runs bytecode on a [`World`].
//!
//! A Wollok call never recurses in Rust, and a native never calls back, so exceptions, Ctrl-C, budgets and tracing
//! each work in one place. The machine does no I/O: it reaches the outside only through a [`Host`].

mod cursor;
mod detours;
mod dispatch;
mod exceptions;
mod heap;
mod host;
mod interpreter;
mod looking;
mod native;
mod observer;
mod run;
mod sealed;
mod stack;
mod trace;
mod world;

pub use exceptions::{Detail, Thrown};
pub use heap::{Difference, Heap, KeyKind, Part, Table};
pub use host::{Budgets, Host};
pub use looking::Activation;
pub use native::{Call, Fault, Native, Natives, Stop};
pub use observer::{Event, Observer};
pub use run::{Driver, Point, Run, Standing};
pub use sealed::Attempts;
pub use stack::MAX_CALL_DEPTH;
pub use trace::TraceLine;
pub use world::World;

pub use crate::bytecode::{ClassId, Value};
use crate::bytecode::{Code, FunctionId, Slot, Storage};
use crate::program::{Entity, Forgotten, Program, Scope};
use crate::source::Symbol;

/// A program, its code, and the world that it is running on.
pub struct Machine {
    pub program: Program,
    pub code: Code,
    pub host: Box<dyn Host>,
    pub budgets: Budgets,
    pub observer: Option<Box<dyn Observer>>,
    pub driver: Option<Box<dyn Driver>>,
    /// Whether the driver may leave a run paused.
    pub may_pause: bool,
    /// An object that whoever watches a run keeps track of, while the collector moves it.
    pub followed: Option<Value>,
    /// Values that the machine itself holds while code runs, where the collector can move them.
    pinned: Vec<Value>,
    world: World,
    stack: stack::Stack,
    /// For code that runs while another run is set aside.
    spare_stack: Option<stack::Stack>,
    dispatch: dispatch::Dispatch,
    deadline: host::Deadline,
    /// The heap's other half, kept between collections.
    spare: Vec<Value>,
}

impl Machine {
    pub fn new(program: Program, natives: Natives, host: Box<dyn Host>, budgets: Budgets) -> Self {
        Self {
            code: Code::new(&program),
            program,
            host,
            budgets,
            observer: None,
            driver: None,
            may_pause: false,
            followed: None,
            pinned: Vec::new(),
            world: World::default(),
            stack: stack::Stack::new(),
            spare_stack: None,
            dispatch: dispatch::Dispatch::new(natives),
            deadline: host::Deadline::NEVER,
            spare: Vec::new(),
        }
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// Goes on with another world, and answers the one that it had. A run in progress is dropped.
    pub fn replace_world(&mut self, world: World) -> World {
        self.stack.end();
        self.followed = None;
        self.stack.clear_from(0, self.code.most_registers());
        std::mem::replace(&mut self.world, world)
    }

    /// Starts the budgets of time and of steps anew.
    pub fn restart_clock(&mut self) {
        self.deadline = host::Deadline::after(&self.budgets, self.host.as_ref(), &self.world.heap);
    }

    /// Lets what runs until the clock is next started take as long as it takes.
    pub fn lift_deadline(&mut self) {
        self.deadline = host::Deadline::NEVER;
    }

    /// Runs a function to its end, with these values in its first registers.
    pub fn run(&mut self, function: FunctionId, registers: &[Value]) -> Result<Value, Thrown> {
        if let Some(mut driver) = self.driver.take() {
            let result = driver.run(self, function, registers);
            self.driver = Some(driver);
            return result;
        }
        self.start(function, registers);
        self.finish()
    }

    pub fn send(&mut self, receiver: Value, message: Symbol, arguments: &[Value]) -> Result<Value, Thrown> {
        let selector = self.code.selector(message, arguments.len() as u16);
        let sender = self.code.sender(selector);
        self.run(sender, &[&[receiver], arguments].concat())
    }

    /// The value of a named object or of a global, which is set up if it wasn't.
    pub fn global(&mut self, entity: Entity) -> Result<Value, Thrown> {
        if let Some(value) = self.peek_global(entity) {
            return Ok(value);
        }
        let global = self.code.global(entity);
        let initializer = self.code.initializer(global);
        self.run(initializer, &[Value::NULL])
    }

    /// Sets a named object or a global up, and gives a value to each of its fields that is still pending.
    pub fn set_up(&mut self, entity: Entity) -> Result<(), Thrown> {
        let class = self.global(entity)?.class();
        for index in 0..self.code[class].fields.len() {
            let object = self.global(entity)?;
            if object.class() == class {
                self.field(object, self.code[class].fields[index].slot)?;
            }
        }
        Ok(())
    }

    /// A field's value. Its initializer is run if it is pending.
    pub fn field(&mut self, object: Value, slot: Slot) -> Result<Value, Thrown> {
        let value = self.world.heap.slot(object, slot);
        let Some(initializer) = value.initializer() else { return Ok(value) };
        self.run(initializer, &[object])
    }

    /// Runs the initializers of some fields.
    pub fn read_fields(&mut self, fields: &[(Value, Slot)]) -> Result<(), Thrown> {
        self.pinned = fields.iter().map(|&(object, _)| object).collect();
        let read = (0..fields.len()).try_for_each(|index| self.field(self.pinned[index], fields[index].1).map(drop));
        self.pinned.clear();
        read
    }

    /// How the world compares with an earlier one: see [`World::unread_in`].
    pub fn unread_in(&self, earlier: &World, newest: u32) -> Option<Vec<(Value, Slot)>> {
        self.world.unread_in(earlier, newest, |class| self.code[class].storage == Storage::List)
    }

    /// As [`Self::global`], but it runs nothing.
    pub fn peek_global(&self, entity: Entity) -> Option<Value> {
        self.world.global(self.code.find_global(entity)?)
    }

    /// Takes names away from a prompt, and from the code of its entries, which may have found them already.
    pub fn forget_from(&mut self, scope: Scope) -> Forgotten {
        let forgotten = self.program.forget_from(scope);
        self.relink_entries(&forgotten);
        forgotten
    }

    /// Gives them back.
    pub fn recall(&mut self, forgotten: Forgotten) {
        self.relink_entries(&forgotten);
        self.program.recall(forgotten);
    }

    fn relink_entries(&mut self, names: &Forgotten) {
        if !names.is_empty() {
            self.code.mark_provisional(|file| self.program[file].package == names.package);
            self.relink();
        }
    }

    /// Lets the code that had unknown names find those that the program has gained.
    pub fn relink(&mut self) {
        if self.code.forget_provisional() {
            self.dispatch.clear();
        }
    }
}
