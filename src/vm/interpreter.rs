//! The loop that runs instructions. Whatever is rare or slow leaves it as a [`Detour`].

use std::cmp::Ordering;

use super::cursor::{Cursor, Slider};
use super::detours::Detour;
use super::dispatch::{self, Target};
use super::native::Context;
use super::stack::Frame;
use super::{Call, ClassId, Machine, Value};
use crate::bytecode::{Instruction, Register};

impl Machine {
    /// Runs from the stack's next instruction until a detour is needed. With `STEP` it runs one instruction, and
    /// with `WATCH` it also leaves at each statement of the user's and at each return to the user's code.
    ///
    /// On leaving, the stack's next instruction is the one after that which asked for the detour.
    #[inline(never)]
    pub(super) fn interpret<const STEP: bool, const WATCH: bool>(&mut self) -> Detour {
        let Self { program, code, host, world, stack, dispatch, deadline, .. } = self;
        let (cache, context) = (dispatch.cache.as_slice(), &Context { program, code, deadline: *deadline });
        let (heap, frames) = (&mut world.heap, &mut stack.frames);
        let (mut next, mut registers) = (Cursor::new(code, stack.next), Slider::new(&mut stack.registers, stack.base));

        macro_rules! r {
            ($register:expr) => {
                registers.window()[usize::from($register)]
            };
        }
        macro_rules! detour {
            ($detour:expr) => {{
                std::hint::cold_path();
                // Or else the compiler may set it up ahead of every instruction, in case that is the one.
                break std::hint::black_box($detour);
            }};
        }
        // Where the budgets are checked, and garbage may be collected.
        macro_rules! safe_point {
            () => {
                if heap.burn_fuel() {
                    detour!(Detour::SafePoint);
                }
            };
        }
        // Enters a function whose receiver and arguments are in place.
        macro_rules! call {
            ($send:expr, $address:expr) => {{
                let address = $address;
                if frames.len() == frames.capacity() || !registers.enter($send.base) {
                    detour!(Detour::Call { address, base: $send.base, to: $send.to });
                }
                frames.push(Frame { next: next.address(), offset: $send.base, to: $send.to });
                next.jump(address);
                safe_point!();
            }};
        }
        macro_rules! place_operands {
            ($send:expr) => {{
                let (receiver, argument) = (r!($send.receiver), r!($send.argument));
                r!($send.base) = receiver;
                r!($send.base.wrapping_add(1)) = argument;
            }};
        }
        macro_rules! answer {
            ($send:expr, $value:expr) => {{
                let value = $value;
                if value == Value::VOID && $send.needs_value {
                    detour!(Detour::NoValue);
                }
                r!($send.to) = value;
            }};
        }
        macro_rules! leave {
            ($value:expr) => {{
                let value = $value;
                let Some(frame) = frames.pop() else { unreachable!("every function was called") };
                next.jump(frame.next);
                registers.leave(frame.offset);
                if value == Value::VOID && code.needs_value_before(frame.next) {
                    detour!(Detour::NoValue);
                }
                r!(frame.to) = value;
                if WATCH && code.is_users(frame.next) {
                    break Detour::Returned;
                }
            }};
        }

        let detour = loop {
            // SAFETY: a `Halt` leaves this loop.
            #[allow(unsafe_code)]
            let (instruction, skip) = unsafe { next.fetch() };
            macro_rules! shortcut {
                ($to:expr, $result:expr, skip $skipped:literal) => {
                    if let Some(result) = $result {
                        r!($to) = result;
                        skip.over::<$skipped>();
                    }
                };
            }
            // Runs the next instruction at once if it has this shape. It then waits for no dispatch, and takes the last
            // result without reading it back.
            macro_rules! follow {
                ($step:ident $fields:tt if $fits:expr => $run:expr, skip $skipped:literal) => {{
                    let run = |step: &Instruction| match *step {
                        Instruction::$step $fields if !STEP && !WATCH && $fits => $run,
                        _ => None,
                    };
                    // SAFETY: neither the last instruction nor this step is a `Halt`.
                    #[allow(unsafe_code)]
                    let outcome = unsafe { next.pass_if::<$skipped, _>(run) };
                    outcome.inspect(|&(to, result): &(Register, Value)| r!(to) = result)
                }};
                ($last:ident, Add) => {
                    follow!(Add { to, a, b } if a == $last.0 => Some((to, $last.1.plus(r!(b))?)), skip 1)
                };
                ($last:ident, AddNumber) => {
                    follow!(AddNumber { to, a, units } if a == $last.0 => Some((to, $last.1.plus_units(units)?)), skip 2)
                };
                ($last:ident, Scale) => {
                    follow!(Scale { to, a, factor } if a == $last.0 => Some((to, $last.1.scaled(factor)?)), skip 3)
                };
            }
            // A shortcut, and those that often come after it.
            macro_rules! formula {
                ($to:expr, $result:expr, skip $skipped:literal $(, then $step:ident)+) => {
                    if let Some(result) = $result {
                        r!($to) = result;
                        skip.over::<$skipped>();
                        let last = ($to, result);
                        $(let last = follow!(last, $step).unwrap_or(last);)+
                        _ = last;
                    }
                };
            }
            macro_rules! compare {
                ($to:expr, $a:expr, $b:expr, $test:expr) => {
                    shortcut!($to, r!($a).order(r!($b)).map($test).map(Value::boolean), skip 1)
                };
            }
            macro_rules! jump_on_order {
                ($a:expr, $b:expr, $test:expr, $target:expr, skip $skipped:literal) => {
                    if let Some(order) = r!($a).order($b) {
                        if $test(order) { next.jump($target) } else { skip.over::<$skipped>() }
                    }
                };
            }

            match *instruction {
                Instruction::Move { to, from } => r!(to) = r!(from),
                Instruction::Load { to, value } => r!(to) = value,
                Instruction::LoadString { to, string } => match world.strings.get(string.index()) {
                    Some(&value) if value.is(ClassId::STRING) => r!(to) = value,
                    _ => detour!(Detour::Instruction),
                },

                Instruction::GetGlobal { to, global } => match world.globals.get(global.index()) {
                    Some(&value) if !value.is(ClassId::PENDING) => r!(to) = value,
                    _ => detour!(Detour::Instruction),
                },
                Instruction::PeekGlobal { to, global, otherwise } => {
                    let value = world.globals.get(global.index()).filter(|value| !value.is(ClassId::PENDING));
                    r!(to) = value.copied().unwrap_or(Value::pending(otherwise));
                }
                Instruction::SetGlobal { from, global } => match world.globals.get_mut(global.index()) {
                    Some(value) => *value = r!(from),
                    None => detour!(Detour::Instruction),
                },

                Instruction::GetSlot { to, object, slot } => r!(to) = heap.slot(r!(object), slot),
                Instruction::SetSlot { object, slot, from } | Instruction::SetField { object, slot, from } => {
                    heap.set_slot(r!(object), slot, r!(from));
                }
                Instruction::GetField { to, object, slot } => {
                    let value = heap.slot(r!(object), slot);
                    if value.is(ClassId::PENDING) {
                        detour!(Detour::Field { object: r!(object), slot, to });
                    }
                    r!(to) = value;
                }

                Instruction::New { to, from, count, class } => {
                    r!(to) = heap.allocate(class, &registers.window()[usize::from(from)..][..usize::from(count)]);
                }
                Instruction::Append { list, from, count } => {
                    let list = r!(list);
                    heap.list_extend(list, &registers.window()[usize::from(from)..][..usize::from(count)]);
                }

                Instruction::Add { to, a, b } => shortcut!(to, r!(a).plus(r!(b)), skip 1),
                Instruction::Subtract { to, a, b } => shortcut!(to, r!(a).minus(r!(b)), skip 1),
                Instruction::Multiply { to, a, b } => shortcut!(to, r!(a).times(r!(b)), skip 1),
                Instruction::Divide { to, a, b } => shortcut!(to, r!(a).divided_by(r!(b)), skip 1),
                Instruction::Remainder { to, a, b } => shortcut!(to, r!(a).remainder(r!(b)), skip 1),
                Instruction::AddNumber { to, a, units } => shortcut!(to, r!(a).plus_units(units), skip 2),
                Instruction::Scale { to, a, factor } => formula!(to, r!(a).scaled(factor), skip 3, then AddNumber),
                Instruction::MultiplyWhole { to, a, factor } => {
                    formula!(to, r!(a).times_whole(factor), skip 2, then AddNumber)
                }
                Instruction::RemainderWhole { to, a, divisor } => {
                    formula!(to, r!(a).remainder_by_whole(divisor), skip 2, then Scale, then AddNumber)
                }
                Instruction::RemainderOfProduct { to, a, divisor, fraction } => {
                    shortcut!(to, r!(a).remainder_of_product(fraction, divisor), skip 6)
                }

                Instruction::Less { to, a, b } => compare!(to, a, b, Ordering::is_lt),
                Instruction::LessOrEqual { to, a, b } => compare!(to, a, b, Ordering::is_le),
                Instruction::Equal { to, a, b, expected } => compare!(to, a, b, |it: Ordering| it.is_eq() == expected),
                Instruction::Not { to, a } => {
                    if let Some(truth) = r!(a).as_boolean() {
                        r!(to) = Value::boolean(!truth);
                        skip.over::<1>();
                    }
                }
                Instruction::Second { to, a, b } => {
                    if r!(a).is(ClassId::BOOLEAN) {
                        r!(to) = r!(b);
                        skip.over::<1>();
                    }
                }

                Instruction::JumpIfLess { a, b, target } => {
                    jump_on_order!(a, r!(b), Ordering::is_lt, target, skip 2)
                }
                Instruction::JumpIfLessOrEqual { a, b, target } => {
                    jump_on_order!(a, r!(b), Ordering::is_le, target, skip 2);
                }
                Instruction::JumpIfEqual { expected, a, b, target } => {
                    jump_on_order!(a, r!(b), |it: Ordering| it.is_eq() == expected, target, skip 2);
                }
                Instruction::JumpIfLessThanNumber { expected, a, target, number } => {
                    jump_on_order!(a, number, |it: Ordering| it.is_lt() == expected, target, skip 3);
                }
                Instruction::JumpIfGreaterThanNumber { expected, a, target, number } => {
                    jump_on_order!(a, number, |it: Ordering| it.is_gt() == expected, target, skip 3);
                }
                Instruction::JumpIfEqualToNumber { expected, a, target, number } => {
                    jump_on_order!(a, number, |it: Ordering| it.is_eq() == expected, target, skip 3);
                }

                Instruction::Get { to, collection, key } => {
                    let (collection, key) = (r!(collection), r!(key));
                    let found = match collection.class() {
                        _ if STEP => None,
                        ClassId::LIST => heap.list_get(collection, key.as_index()),
                        ClassId::DICTIONARY => heap.table_entry(collection, key).map(|(table, at)| table.value_at(at)),
                        _ => None,
                    };
                    shortcut!(to, found, skip 1);
                }
                Instruction::JumpIfFound { to, dictionary, key, target, otherwise } => {
                    let (owner, sought) = (r!(dictionary), r!(key));
                    let is_dictionary = owner.is(ClassId::DICTIONARY);
                    if is_dictionary && let Some((table, position)) = heap.table_entry(owner, sought) {
                        let found = (to, table.value_at(position));
                        r!(to) = found.1;
                        next.jump(target);
                        // A tally puts a sum back in the same entry.
                        if let Some((at, sum)) = follow!(found, AddNumber).or_else(|| follow!(found, Add)) {
                            let mut is_its =
                                |dictionary: Register, key: Register| (r!(dictionary), r!(key)) == (owner, sought);
                            follow!(Put { to, dictionary, key, value } if value == at && is_its(dictionary, key) => {
                                *table.value_mut(position) = sum;
                                Some((to, Value::VOID))
                            }, skip 1);
                        }
                    } else if let Some(constant) = otherwise
                        && is_dictionary
                        && (sought.is(ClassId::NUMBER) || sought.is(ClassId::STRING))
                        // Whoever watches statements must see the block's.
                        && !STEP
                        && !WATCH
                    {
                        r!(to) = Value::count(constant.into());
                        next.jump(target);
                    }
                }
                Instruction::Put { to, dictionary, key, value } => {
                    if r!(dictionary).is(ClassId::DICTIONARY)
                        && r!(value) != Value::NULL
                        && !STEP
                        && heap.table_put(r!(dictionary), r!(key), r!(value))
                    {
                        shortcut!(to, Some(Value::VOID), skip 1);
                    }
                }
                Instruction::Push { to, list, element } => {
                    if r!(list).is(ClassId::LIST) && !STEP {
                        heap.list_push(r!(list), r!(element));
                        shortcut!(to, Some(Value::VOID), skip 1);
                    }
                }

                Instruction::StartLoop { iteration, state, target } => {
                    match heap.start_loop(r!(state), iteration, code) {
                        Some(started) => *registers.consecutive(state) = started,
                        None => next.jump(target),
                    }
                }
                Instruction::Next { to, state, target } => {
                    if let Some(element) = heap.next_turn(registers.consecutive(state)) {
                        r!(to) = element;
                        next.jump(target);
                        safe_point!();
                    }
                }

                Instruction::Jump { target } => next.jump(target),
                Instruction::Loop { target } => {
                    next.jump(target);
                    safe_point!();
                }
                Instruction::JumpIf { expected, condition, target } => {
                    if r!(condition) == Value::boolean(expected) {
                        next.jump(target);
                    } else if !r!(condition).is(ClassId::BOOLEAN) {
                        detour!(Detour::Instruction);
                    }
                }
                Instruction::JumpIfSame { expected, a, target, value } => {
                    if (r!(a) == value) == expected {
                        next.jump(target);
                    }
                }
                Instruction::JumpUnlessInstance { a, module, target } => {
                    if !program[code[r!(a).class()].module].inherits(module) {
                        next.jump(target);
                    }
                }
                Instruction::LoadAddress { to, target } => r!(to) = Value::raw(0, target),
                Instruction::JumpToAddress { from } => next.jump(r!(from).payload()),

                Instruction::Apply(ref send) => {
                    if let Some(function) = heap.closure_function(r!(send.receiver)).filter(|_| !STEP)
                        && let entry = code.entries[function.index()]
                        && entry.arity == u32::from(send.arity)
                    {
                        place_operands!(send);
                        skip.over::<1>();
                        call!(send, entry.address);
                    }
                }
                Instruction::Call(ref send) => {
                    let entry = code.entries[{ send.selector }.index()];
                    if !STEP && entry.arity == u32::from(send.arity) {
                        place_operands!(send);
                        skip.over::<1>();
                        call!(send, entry.address);
                    }
                }
                Instruction::Send(ref send) => {
                    let receiver = r!(send.receiver);
                    let class = receiver.class();
                    let Some(line) =
                        cache.get(dispatch::line_of(send.selector, class)).filter(|line| line.class == class)
                    else {
                        detour!(Detour::Instruction);
                    };
                    match line.target {
                        Target::Method(address) => {
                            place_operands!(send);
                            call!(send, address);
                        }
                        _ if WATCH && line.target.hides_statements() && frames.len() < frames.capacity() => {
                            place_operands!(send);
                            detour!(Detour::Frameless(*send));
                        }
                        Target::Getter(slot, _) => {
                            let value = heap.slot(receiver, slot);
                            if value.is(ClassId::PENDING) {
                                detour!(Detour::Field { object: receiver, slot, to: send.to });
                            }
                            r!(send.to) = value;
                        }
                        Target::Setter(slot, _) => {
                            heap.set_slot(receiver, slot, r!(send.argument));
                            answer!(send, Value::VOID);
                        }
                        Target::Constant(index, _) => answer!(send, dispatch.constants[index as usize]),
                        Target::Identical(expected) => {
                            r!(send.to) = Value::boolean((receiver == r!(send.argument)) == expected)
                        }
                        Target::Native(index) => {
                            place_operands!(send);
                            let native = &dispatch.natives[index as usize];
                            let registers = registers.consecutive(send.base);
                            match (native.run)(&mut Call { heap, host: host.as_mut(), registers, context }) {
                                Ok(Value::DECLINED) => match native.otherwise {
                                    Some(address) => call!(send, address),
                                    None => unreachable!("only a native with a body declines"),
                                },
                                Ok(value) => {
                                    answer!(send, value);
                                    safe_point!();
                                }
                                Err(fault) => detour!(Detour::Fault(fault)),
                            }
                        }
                        Target::Variadic(_) | Target::Apply | Target::NotUnderstood => {
                            place_operands!(send);
                            detour!(Detour::Send(*send, line.target));
                        }
                    }
                }
                Instruction::Return { from } => leave!(r!(from)),
                Instruction::ReturnConstant { value } => leave!(value),

                Instruction::TakeTrace { .. } | Instruction::Throw { .. } | Instruction::Refuse { .. } => {
                    detour!(Detour::Instruction);
                }
                Instruction::Halt => detour!(Detour::Halt),
            }
            if STEP || WATCH && code.starts_statement(next.address()) {
                break Detour::Stepped;
            }
        };
        (stack.next, stack.base) = (next.address(), registers.base());
        detour
    }
}
