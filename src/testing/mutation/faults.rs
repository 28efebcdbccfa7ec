//! Finds the small faults that can be made in a file, each as an edit to its text.

use rustc_hash::FxHashSet;

use crate::diagnostic::Edit;
use crate::source::{Place, Span};
use crate::syntax::Node;
use crate::syntax::tree::{self, Block, Expr, ExprKind, Send, SendForm, Statement};
use crate::testing::coverage::walk_code;

/// Each pair stands in for one another. A comparison moves by its boundary, which is what tests most often leave out.
const COMPARISONS: [(&str, &str); 4] = [("<", "<="), (">", ">="), ("==", "!="), ("===", "!==")];
const OPERATORS: [(&str, &str); 7] =
    [("+", "-"), ("*", "/"), ("%", "*"), ("+=", "-="), ("*=", "/="), ("and", "or"), ("&&", "||")];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Comparison,
    Operator,
    Number,
    Boolean,
    DroppedStatement,
    /// An `if` that always goes the same way.
    DroppedGuard,
}

struct Search<'a> {
    file: &'a tree::File,
    found: Vec<(Fault, Edit)>,
    /// The last statements of blocks that answer. Without one, its block would fail however weak the tests.
    answers: FxHashSet<Span>,
    /// The expressions that are there for what they do, and the blocks that are.
    orders: FxHashSet<Span>,
    /// The bodies of closures, which have braces whatever their spans say.
    closures: FxHashSet<Span>,
}

/// In the order of the text.
pub fn faults(file: &tree::File) -> Vec<(Fault, Edit)> {
    let (found, answers, orders, closures) = Default::default();
    let mut search = Search { file, found, answers, orders, closures };
    walk_code(file, |node| match node {
        Node::Block(block) => block.statements.iter().for_each(|statement| search.statement(statement, block)),
        Node::Expr(expression) => search.expression(expression),
        _ => {}
    });
    search.found.sort_by_key(|(_, edit)| edit.place.span.start);
    search.found
}

impl Search<'_> {
    fn statement(&mut self, statement: &Statement, block: &Block) {
        let can_be_dropped = match statement {
            Statement::Assignment(assignment) => {
                assignment.operator.iter().for_each(|operator| self.operator(operator.span, &assignment.value));
                true
            }
            Statement::Expression(order) if !self.answers.contains(&order.span) => {
                self.orders.insert(order.span);
                match &order.kind {
                    ExprKind::Send(send) => send.form == SendForm::Dotted && !is_printing(send),
                    other => matches!(other, ExprKind::Super(_) | ExprKind::Throw(_)),
                }
            }
            _ => false,
        };
        if can_be_dropped {
            let has_braces = block.span != statement.span() || self.closures.contains(&block.span);
            self.add(Fault::DroppedStatement, statement.span(), if has_braces { "" } else { "{}" });
        }
    }

    fn expression(&mut self, expression: &Expr) {
        let span = expression.span;
        match &expression.kind {
            &ExprKind::Number(number) if number + 1.0 != number => {
                // Five decimals are all that a number keeps.
                let next = format!("{:.5}", number + 1.0);
                self.add(Fault::Number, span, next.trim_end_matches('0').trim_end_matches('.'));
            }
            &ExprKind::Boolean(value) => self.add(Fault::Boolean, span, if value { "false" } else { "true" }),
            ExprKind::Send(send) => self.send(send, expression),
            ExprKind::If(branch) => {
                if !matches!(branch.condition.kind, ExprKind::Boolean(_)) {
                    ["true", "false"].iter().for_each(|it| self.add(Fault::DroppedGuard, branch.condition.span, it));
                }
                self.note_answers(span, [&branch.then].into_iter().chain(&branch.otherwise));
            }
            ExprKind::Try(attempt) => {
                self.note_answers(span, [&attempt.body].into_iter().chain(attempt.catches.iter().map(|it| &it.body)));
            }
            ExprKind::Closure(closure) => {
                self.closures.insert(closure.body.span);
                self.note_answers(span, [&closure.body].into_iter());
            }
            _ => {}
        }
    }

    fn send(&mut self, send: &Send, whole: &Expr) {
        match send.form {
            SendForm::Infix => self.operator(send.message.span, whole),
            SendForm::Prefix if send.message.symbol != "plus" => {
                let written = self.file.source.text[send.message.span.end as usize..].bytes();
                let spaces = written.take_while(|&byte| byte == b' ').count() as u32;
                self.add(Fault::Operator, Span::new(send.message.span.start, send.message.span.end + spaces), "");
            }
            SendForm::Dotted if takes_an_order(&send.message.symbol) => {
                self.orders.extend(send.arguments.last().map(|block| block.span));
            }
            _ => {}
        }
    }

    fn operator(&mut self, sign: Span, operation: &Expr) {
        let written = self.file.source.slice(sign);
        let partner = |pairs: &[(&'static str, &'static str)]| {
            pairs.iter().flat_map(|&(one, other)| [(one, other), (other, one)]).find(|pair| pair.0 == written)
        };
        if let Some((_, other)) = partner(&COMPARISONS) {
            self.add(Fault::Comparison, sign, other);
        } else if let Some((_, other)) =
            partner(&OPERATORS).filter(|_| !written.starts_with('+') || !is_text(operation))
        {
            self.add(Fault::Operator, sign, other);
        }
    }

    fn note_answers<'b>(&mut self, whole: Span, blocks: impl Iterator<Item = &'b Block>) {
        if !self.orders.contains(&whole) {
            self.answers.extend(blocks.filter_map(|block| block.statements.last()).map(Statement::span));
        }
    }

    fn add(&mut self, fault: Fault, span: Span, text: &str) {
        self.found.push((fault, Edit::new(Place::new(&self.file.source, span), text)));
    }
}

/// Whether a message takes a block only for what that does.
fn takes_an_order(message: &str) -> bool {
    matches!(message, "forEach" | "times" | "onTick" | "schedule") || message.ends_with("Do")
}

/// No test can see what is printed.
fn is_printing(send: &Send) -> bool {
    matches!(send.receiver.kind, ExprKind::Reference(name) if name == "console")
}

/// Whether a sum joins strings, which can't be subtracted: any test that gets there would catch that.
fn is_text(mut sum: &Expr) -> bool {
    let is_string = |it: &Expr| matches!(it.kind, ExprKind::String(_));
    loop {
        match &sum.kind {
            ExprKind::Send(send) if send.message.symbol == "+" && !send.arguments.iter().any(is_string) => {
                sum = &send.receiver;
            }
            ExprKind::Send(send) => return matches!(send.message.symbol.as_str(), "+" | "toString"),
            _ => return is_string(sum),
        }
    }
}
