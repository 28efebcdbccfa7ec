//! The loop that runs instructions. Whatever is rare or slow leaves it as a [`Detour`].

use std::cmp::Ordering;

use super::detours::Detour;
use super::dispatch::{self, Target};
use super::native::Context;
use super::stack::{Frame, WINDOW, Window};
use super::{Call, ClassId, Machine, Value};
use crate::bytecode::{Address, Instruction, Storage};

impl Machine {
    /// Runs from the stack's next instruction until a detour is needed or, with `STEP`, for one instruction.
    ///
    /// On leaving, the stack's next instruction is the one after that which asked for the detour.
    #[inline(never)]
    pub(super) fn interpret<const STEP: bool>(&mut self) -> Detour {
        let Self { program, code, host, world, stack, dispatch, deadline, .. } = self;
        let (instructions, cache) = (code.instructions.as_slice(), dispatch.cache.as_slice());
        let (heap, frames, all) = (&mut world.heap, &mut stack.frames, stack.registers.as_mut_slice());
        let (mut next, mut base) = (stack.next as usize, stack.base);
        let Some(mut window) = window_at(all, base) else { unreachable!("the stack grows before a call") };

        macro_rules! r {
            ($register:expr) => {
                window[usize::from($register)]
            };
        }
        // Where the budgets are checked, and garbage may be collected.
        macro_rules! safe_point {
            () => {
                if heap.burn_fuel() {
                    break Detour::SafePoint;
                }
            };
        }
        // Enters a function whose receiver and arguments are in place.
        macro_rules! call {
            ($send:expr, $address:expr) => {{
                let (address, callee) = ($address, base + usize::from($send.base));
                let room = if frames.len() < frames.capacity() { window_at(all, callee) } else { None };
                let Some(room) = room else { break Detour::Call(*$send, address) };
                frames.push(Frame {
                    next: next as Address,
                    base: base as u32,
                    to: $send.to,
                    needs_value: $send.needs_value,
                });
                (window, base, next) = (room, callee, address as usize);
                safe_point!();
            }};
        }
        macro_rules! place_operands {
            ($send:expr) => {{
                let (receiver, argument) = (r!($send.receiver), r!($send.argument));
                (r!($send.base), r!($send.base.wrapping_add(1))) = (receiver, argument);
            }};
        }
        macro_rules! answer {
            ($send:expr, $value:expr) => {{
                let value = $value;
                if value == Value::VOID && $send.needs_value {
                    break Detour::NoValue;
                }
                r!($send.to) = value;
            }};
        }
        macro_rules! shortcut {
            ($to:expr, $result:expr, skip $skipped:literal) => {
                if let Some(result) = $result {
                    r!($to) = result;
                    next += $skipped;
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
                    next = if $test(order) { taken($target) } else { next + $skipped };
                }
            };
        }

        let detour = loop {
            let instruction = &instructions[next];
            next += 1;
            match *instruction {
                Instruction::Move { to, from } => r!(to) = r!(from),
                Instruction::Load { to, value } => r!(to) = value,
                Instruction::LoadString { to, string } => match world.strings.get(string.index()) {
                    Some(&value) if value.is(ClassId::STRING) => r!(to) = value,
                    _ => break Detour::Instruction,
                },

                Instruction::GetGlobal { to, global } => match world.globals.get(global.index()) {
                    Some(&value) if !value.is(ClassId::PENDING) => r!(to) = value,
                    _ => break Detour::Instruction,
                },
                Instruction::PeekGlobal { to, global, otherwise } => {
                    let value = world.globals.get(global.index()).filter(|value| !value.is(ClassId::PENDING));
                    r!(to) = value.copied().unwrap_or(Value::pending(otherwise));
                }
                Instruction::SetGlobal { from, global } => match world.globals.get_mut(global.index()) {
                    Some(value) => *value = r!(from),
                    None => break Detour::Instruction,
                },

                Instruction::GetSlot { to, object, slot } => r!(to) = heap.slot(r!(object), slot),
                Instruction::SetSlot { object, slot, from } | Instruction::SetField { object, slot, from } => {
                    heap.set_slot(r!(object), slot, r!(from));
                }
                Instruction::GetField { to, object, slot } => {
                    let value = heap.slot(r!(object), slot);
                    if value.is(ClassId::PENDING) {
                        break Detour::Field { object: r!(object), slot, to };
                    }
                    r!(to) = value;
                }

                Instruction::New { to, from, count, class } => {
                    r!(to) = heap.allocate(class, &window[usize::from(from)..][..usize::from(count)]);
                }
                Instruction::Append { list, from, count } => {
                    heap.list_extend(r!(list), &window[usize::from(from)..][..usize::from(count)]);
                }

                Instruction::Add { to, a, b } => shortcut!(to, r!(a).plus(r!(b)), skip 1),
                Instruction::Subtract { to, a, b } => shortcut!(to, r!(a).minus(r!(b)), skip 1),
                Instruction::Multiply { to, a, b } => shortcut!(to, r!(a).times(r!(b)), skip 1),
                Instruction::Divide { to, a, b } => shortcut!(to, r!(a).divided_by(r!(b)), skip 1),
                Instruction::Remainder { to, a, b } => shortcut!(to, r!(a).remainder(r!(b)), skip 1),
                Instruction::AddNumber { to, a, number } => shortcut!(to, r!(a).plus(number), skip 2),
                Instruction::MultiplyNumber { to, a, number } => shortcut!(to, r!(a).times(number), skip 2),
                Instruction::DivideNumber { to, a, number } => shortcut!(to, r!(a).divided_by(number), skip 2),
                Instruction::MultiplyWhole { to, a, factor } => shortcut!(to, r!(a).times_whole(factor), skip 2),
                Instruction::RemainderWhole { to, a, divisor } => shortcut!(to, r!(a).remainder_by_whole(divisor), skip 2),

                Instruction::Less { to, a, b } => compare!(to, a, b, Ordering::is_lt),
                Instruction::LessOrEqual { to, a, b } => compare!(to, a, b, Ordering::is_le),
                Instruction::Equal { to, a, b, expected } => compare!(to, a, b, |it: Ordering| it.is_eq() == expected),
                Instruction::Not { to, a } => {
                    if let Some(truth) = r!(a).as_boolean() {
                        r!(to) = Value::boolean(!truth);
                        next += 1;
                    }
                }
                Instruction::Second { to, a, b } => {
                    if r!(a).is(ClassId::BOOLEAN) {
                        r!(to) = r!(b);
                        next += 1;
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

                Instruction::Snapshot { state } => {
                    let snapshot = match code[r!(state).class()].storage {
                        Storage::List => Some(heap.list_snapshot(r!(state))),
                        Storage::Set => Some(heap.keys_snapshot(r!(state))),
                        _ => None,
                    };
                    if let Some((array, length)) = snapshot {
                        (r!(state), r!(state.wrapping_add(1))) = (array, Value::raw(length, 0));
                        next += 3;
                    }
                }
                Instruction::Next { to, state, target } => {
                    let progress = r!(state.wrapping_add(1));
                    let (length, index) = (progress.high(), progress.payload());
                    if index < length {
                        r!(to) = heap.element(r!(state), index);
                        r!(state.wrapping_add(1)) = Value::raw(length, index + 1);
                        next = target as usize;
                        safe_point!();
                    }
                }

                Instruction::Jump { target } => next = target as usize,
                Instruction::Loop { target } => {
                    next = target as usize;
                    safe_point!();
                }
                Instruction::JumpIf { expected, condition, target } => {
                    if r!(condition) == Value::boolean(expected) {
                        next = taken(target);
                    } else if !r!(condition).is(ClassId::BOOLEAN) {
                        break Detour::Instruction;
                    }
                }
                Instruction::JumpIfSame { expected, a, target, value } => {
                    if (r!(a) == value) == expected {
                        next = taken(target);
                    }
                }
                Instruction::JumpUnlessInstance { a, module, target } => {
                    if !program[code[r!(a).class()].module].inherits(module) {
                        next = target as usize;
                    }
                }
                Instruction::LoadAddress { to, target } => r!(to) = Value::raw(0, target),
                Instruction::JumpToAddress { from } => next = r!(from).payload() as usize,

                Instruction::Apply(ref send) => {
                    if let Some(function) = heap.closure_function(r!(send.receiver)).filter(|_| !STEP)
                        && let entry = code.entries[function.index()]
                        && entry.arity == u32::from(send.arity)
                    {
                        place_operands!(send);
                        next += 1;
                        call!(send, entry.address);
                    }
                }
                Instruction::Send(ref send) => {
                    let receiver = r!(send.receiver);
                    let class = receiver.class();
                    let Some(line) =
                        cache.get(dispatch::line_of(send.selector, class)).filter(|line| line.class == class)
                    else {
                        break Detour::Instruction;
                    };
                    match line.target {
                        Target::Method(address) => {
                            place_operands!(send);
                            call!(send, address);
                        }
                        Target::Getter(slot) => {
                            let value = heap.slot(receiver, slot);
                            if value.is(ClassId::PENDING) {
                                break Detour::Field { object: receiver, slot, to: send.to };
                            }
                            r!(send.to) = value;
                        }
                        Target::Setter(slot) => {
                            heap.set_slot(receiver, slot, r!(send.argument));
                            answer!(send, Value::VOID);
                        }
                        Target::Constant(index) => answer!(send, dispatch.constants[index as usize]),
                        Target::Identical(expected) => {
                            r!(send.to) = Value::boolean((receiver == r!(send.argument)) == expected)
                        }
                        Target::Native(index) => {
                            place_operands!(send);
                            let native = &dispatch.natives[index as usize];
                            let context =
                                &mut Context { program, code, reported: &mut world.reported, deadline: *deadline };
                            let registers = &window[usize::from(send.base)..];
                            match (native.run)(&mut Call { heap, host: host.as_mut(), registers, context }) {
                                Ok(Value::DECLINED) => match native.otherwise {
                                    Some(address) => call!(send, address),
                                    None => unreachable!("only a native with a body declines"),
                                },
                                Ok(value) => {
                                    answer!(send, value);
                                    safe_point!();
                                }
                                Err(fault) => break Detour::Fault(fault),
                            }
                        }
                        Target::Variadic(_) | Target::Apply | Target::NotUnderstood => {
                            place_operands!(send);
                            break Detour::Send(*send, line.target);
                        }
                    }
                }
                Instruction::Return { from } => {
                    let value = r!(from);
                    let Some(frame) = frames.pop() else { unreachable!("every function was called") };
                    (next, base) = (frame.next as usize, frame.base as usize);
                    let Some(callers) = window_at(all, base) else { unreachable!("the caller had room") };
                    window = callers;
                    answer!(frame, value);
                }

                Instruction::TakeTrace { .. } | Instruction::Throw { .. } | Instruction::Refuse { .. } => {
                    break Detour::Instruction;
                }
                Instruction::Halt => break Detour::Halt,
            }
            if STEP {
                break Detour::Stepped;
            }
        };
        (stack.next, stack.base) = (next as Address, base);
        detour
    }
}

#[inline(always)]
fn window_at(registers: &mut [Value], base: usize) -> Option<&mut Window> {
    registers.get_mut(base..base + WINDOW)?.try_into().ok()
}

/// The target of a conditional jump. The hint keeps it a branch, which the processor can predict and run past.
#[inline(always)]
fn taken(target: Address) -> usize {
    std::hint::cold_path();
    target as usize
}
