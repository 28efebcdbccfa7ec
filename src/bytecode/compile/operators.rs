//! Compiles operators and conditions: a shortcut for numbers or booleans, then the message for everything else.

use std::slice;

use super::assembler::Label;
use super::expressions::STACK_GROWTH;
use super::{Compiler, Destination, constant};
use crate::bytecode::number::{Divisor, Factor, Fraction, Units};
use crate::bytecode::{Instruction, Register, Value};
use crate::source::{Span, Symbol};
use crate::syntax::tree::{Expr, ExprKind, Send};

pub fn is_logical(name: Symbol) -> bool {
    deciding_value(name).is_some()
}

/// The first operand that makes the second one needless.
pub fn deciding_value(name: Symbol) -> Option<bool> {
    match name.as_str() {
        "&&" | "and" => Some(false),
        "||" | "or" => Some(true),
        _ => None,
    }
}

fn is_comparison(name: Symbol) -> bool {
    matches!(name.as_str(), "<" | "<=" | ">" | ">=" | "==" | "!=")
}

fn is_identity_test(name: Symbol) -> bool {
    name == "===" || name == "!=="
}

/// Whether an expression ends in a comparison, and so gives a boolean.
fn is_test(mut expression: &Expr) -> bool {
    loop {
        let ExprKind::Send(send) = &expression.kind else { return false };
        expression = match (send.message.symbol, send.arguments.as_slice()) {
            (name, [second]) if is_logical(name) => second,
            (name, []) if name == "negate" => &send.receiver,
            (name, arguments) => return (is_comparison(name) || is_identity_test(name)) && arguments.len() == 1,
        };
    }
}

type Shortcut = fn(Register, Register, Register) -> Instruction;

fn shortcut(name: Symbol) -> Option<Shortcut> {
    Some(match name.as_str() {
        "+" => |to, a, b| Instruction::Add { to, a, b },
        "-" => |to, a, b| Instruction::Subtract { to, a, b },
        "*" => |to, a, b| Instruction::Multiply { to, a, b },
        "/" => |to, a, b| Instruction::Divide { to, a, b },
        "%" => |to, a, b| Instruction::Remainder { to, a, b },
        "<" => |to, a, b| Instruction::Less { to, a, b },
        "<=" => |to, a, b| Instruction::LessOrEqual { to, a, b },
        ">" => |to, b, a| Instruction::Less { to, a, b },
        ">=" => |to, b, a| Instruction::LessOrEqual { to, a, b },
        "==" => |to, a, b| Instruction::Equal { to, a, b, expected: true },
        "!=" => |to, a, b| Instruction::Equal { to, a, b, expected: false },
        _ => return None,
    })
}

fn shortcut_with_number(name: Symbol, to: Register, a: Register, number: Value) -> Option<Instruction> {
    Some(match name.as_str() {
        "+" => Instruction::AddNumber { to, a, units: Units::new(number)? },
        "-" => Instruction::AddNumber { to, a, units: Units::new(Value::number(-number.as_float()))? },
        "*" if let Some(factor) = whole(number) => Instruction::MultiplyWhole { to, a, factor },
        "*" => Instruction::Scale { to, a, factor: Factor::new(number.as_float())? },
        "/" => Instruction::Scale { to, a, factor: Factor::new(number.as_float().recip())? },
        "%" => Instruction::RemainderWhole { to, a, divisor: Divisor::new(number)? },
        _ => return None,
    })
}

fn whole<T: TryFrom<i64>>(number: Value) -> Option<T> {
    number.as_integer()?.try_into().ok()
}

/// A shortcut sees no NaN, so it may take "not less" for "greater or equal".
fn jump_shortcut(name: Symbol, expected: bool, a: Register, b: Register, target: Label) -> Instruction {
    match (name.as_str(), expected) {
        ("<", true) | (">=", false) => Instruction::JumpIfLess { a, b, target },
        ("<=", true) | (">", false) => Instruction::JumpIfLessOrEqual { a, b, target },
        (">", true) | ("<=", false) => Instruction::JumpIfLess { a: b, b: a, target },
        (">=", true) | ("<", false) => Instruction::JumpIfLessOrEqual { a: b, b: a, target },
        (equality, _) => Instruction::JumpIfEqual { expected: expected == (equality == "=="), a, b, target },
    }
}

fn jump_shortcut_with_number(name: Symbol, expected: bool, a: Register, number: Value, target: Label) -> Instruction {
    let expected = expected == matches!(name.as_str(), "<" | ">" | "==");
    match name.as_str() {
        "<" | ">=" => Instruction::JumpIfLessThanNumber { expected, a, target, number },
        ">" | "<=" => Instruction::JumpIfGreaterThanNumber { expected, a, target, number },
        _ => Instruction::JumpIfEqualToNumber { expected, a, target, number },
    }
}

fn number_in(expression: &Expr) -> Option<Value> {
    constant(expression).filter(|value| value.as_number().is_some())
}

impl Compiler<'_> {
    /// Compiles a message if it is an operator with a shortcut, and answers whether it was.
    pub(super) fn operator(
        &mut self,
        receiver: &Expr,
        name: Symbol,
        arguments: &[Expr],
        to: Register,
        needs_value: bool,
    ) -> bool {
        let destination = if needs_value { Destination::Value(to) } else { Destination::Outcome(to) };
        match (arguments, deciding_value(name), shortcut(name)) {
            ([], ..) if name == "negate" => {
                let spare = self.scratch(to);
                let a = self.operand_in(spare, receiver, &[]);
                self.out.emit(Instruction::Not { to, a });
                self.send_to(a, name, None, destination);
            }
            ([second], Some(deciding), _) => {
                self.expression(receiver, Destination::Value(to));
                self.logical(to, name, deciding, destination, |it| it.operand(second, &[]));
            }
            ([second], _, Some(shortcut)) => {
                let spare = self.scratch(to);
                let a = match &receiver.kind {
                    ExprKind::Send(product)
                        if name == "%" && self.remainder_of(product, receiver.span, second, spare, to) =>
                    {
                        spare
                    }
                    _ => self.operand_in(spare, receiver, arguments),
                };
                self.operation(a, name, second, shortcut, to, destination);
            }
            _ => return false,
        }
        true
    }

    /// The rest of `&&` or `||`, whose first operand is in `to`. `second` compiles the other, and answers its register.
    pub(super) fn logical(
        &mut self,
        to: Register,
        name: Symbol,
        deciding: bool,
        destination: Destination,
        second: impl FnOnce(&mut Self) -> Register,
    ) {
        let end = self.out.label();
        self.out.emit(Instruction::JumpIfSame { expected: true, a: to, target: end, value: Value::boolean(deciding) });
        let b = second(self);
        self.out.emit(Instruction::Second { to, a: to, b });
        self.send_to(to, name, Some(b), destination);
        self.out.place(end);
    }

    fn operation(
        &mut self,
        a: Register,
        name: Symbol,
        second: &Expr,
        shortcut: Shortcut,
        to: Register,
        destination: Destination,
    ) {
        let with_number = number_in(second).and_then(|number| shortcut_with_number(name, to, a, number));
        let b = self.after_shortcut(with_number, second, |b| shortcut(to, a, b));
        self.send_to(a, name, Some(b), destination);
    }

    /// Compiles a dividend to `spare` if it is a product that can be skipped with its remainder, and answers whether it was.
    fn remainder_of(&mut self, product: &Send, span: Span, divisor: &Expr, spare: Register, to: Register) -> bool {
        let (name, [second]) = (product.message.symbol, product.arguments.as_slice()) else { return false };
        let [Some(factor), Some(divisor)] = [second, divisor].map(|it| number_in(it).and_then(whole)) else {
            return false;
        };
        let (Some(fraction), Some(shortcut)) = (Fraction::new(factor, divisor), shortcut(name).filter(|_| name == "*"))
        else {
            return false;
        };
        let (outer, mark) = (std::mem::replace(&mut self.out.span, span), self.out.mark());
        let a = self.operand_in(spare, &product.receiver, &[]);
        self.out.emit(Instruction::RemainderOfProduct { to, a, divisor, fraction });
        self.operation(a, name, second, shortcut, spare, Destination::Value(spare));
        self.out.span = outer;
        self.out.release(mark);
        true
    }

    /// Emits a shortcut and the second operand, and answers its register. One with a number goes first, and skips it.
    fn after_shortcut(
        &mut self,
        with_number: Option<Instruction>,
        second: &Expr,
        general: impl FnOnce(Register) -> Instruction,
    ) -> Register {
        with_number.inspect(|&shortcut| self.out.emit(shortcut));
        let b = self.operand(second, &[]);
        if matches!(with_number, None | Some(Instruction::Scale { .. })) {
            self.out.emit(general(b));
        }
        b
    }

    /// Jumps if the condition is as expected, and otherwise goes on.
    pub(super) fn jump_if(&mut self, condition: &Expr, expected: bool, target: Label) {
        let (outer, mark) = (std::mem::replace(&mut self.out.span, condition.span), self.out.mark());
        let is_done = stacker::maybe_grow(STACK_GROWTH.0, STACK_GROWTH.1, || match &condition.kind {
            ExprKind::Send(send) => self.jump_on_operator(send, expected, target),
            _ => false,
        });
        if !is_done {
            let condition = self.operand(condition, &[]);
            self.out.emit(Instruction::JumpIf { expected, condition, target });
        }
        self.out.span = outer;
        self.out.release(mark);
    }

    /// `!`, `&&` and `||` become plain jumps only after a comparison: another object may give them its own meaning.
    fn jump_on_operator(&mut self, send: &Send, expected: bool, target: Label) -> bool {
        let (first, name) = (&send.receiver, send.message.symbol);
        match (send.arguments.as_slice(), deciding_value(name)) {
            ([], _) if name == "negate" && is_test(first) => self.jump_if(first, !expected, target),
            ([second], Some(deciding)) if is_test(first) => {
                let past = self.out.label();
                self.jump_if(first, deciding, if deciding == expected { target } else { past });
                self.jump_if(second, expected, target);
                self.out.place(past);
            }
            ([second], None) if is_identity_test(name) => {
                let Some(value) = constant(second).filter(|it| it.as_number().is_none()) else { return false };
                let a = self.operand(first, &[]);
                self.out.emit(Instruction::JumpIfSame { expected: expected == (name == "==="), a, target, value });
            }
            ([second], None) if is_comparison(name) => {
                let a = self.operand(first, slice::from_ref(second));
                let with_number =
                    number_in(second).map(|number| jump_shortcut_with_number(name, expected, a, number, target));
                let b = self.after_shortcut(with_number, second, |b| jump_shortcut(name, expected, a, b, target));
                let condition = self.out.reserve(1);
                self.send_to(a, name, Some(b), Destination::Value(condition));
                self.out.emit(Instruction::JumpIf { expected, condition, target });
            }
            _ => return false,
        }
        true
    }
}
