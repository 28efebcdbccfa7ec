//! Writes a tree on one line, with every send in parentheses and `✗` for what is malformed.

use crate::syntax::tree::*;

pub fn outline(items: &[Item]) -> String {
    joined(items, "; ", item)
}

fn joined<T>(parts: &[T], separator: &str, write: impl Fn(&T) -> String) -> String {
    parts.iter().map(write).collect::<Vec<_>>().join(separator)
}

fn after<T>(prefix: &str, part: Option<&T>, write: impl Fn(&T) -> String) -> String {
    part.map(|part| format!("{prefix}{}", write(part))).unwrap_or_default()
}

fn flag(is_set: bool, word: &str) -> &str {
    if is_set { word } else { "" }
}

fn item(item: &Item) -> String {
    match item {
        Item::Import(import) => format!("import {}{}", import.name, flag(import.wildcard, ".*")),
        Item::Package(package) => format!("package {} {{{}}}", package.name.symbol, outline(&package.items)),
        Item::Module(it) => module(it),
        Item::Variable(it) => variable(it),
        Item::Test(it) => test(it),
        Item::Program(program) => format!("program {} {}", program.name.symbol, block(&program.body)),
        Item::Statement(it) => statement(it),
        Item::Malformed(_) => "✗".into(),
    }
}

fn module(module: &Module) -> String {
    let name = after(" ", module.name.as_ref(), |name| name.symbol.to_string());
    let supertypes =
        joined(&module.supertypes, "", |it| format!(" < {}({})", it.name, joined(&it.arguments, ", ", named)));
    format!("{:?}{name}{supertypes} {{{}}}", module.kind, joined(&module.members, "; ", member))
}

fn member(member: &Member) -> String {
    let method = match member {
        Member::Field(field) => return variable(field),
        Member::Test(it) => return test(it),
        Member::Malformed => return "✗".into(),
        Member::Method(method) => method,
    };
    let body = match &method.body {
        MethodBody::Abstract => "abstract".into(),
        MethodBody::Native => "native".into(),
        MethodBody::Expression(value) => format!("= {}", expr(value)),
        MethodBody::Block(body) => block(body),
    };
    format!(
        "{}{}({}) {body}",
        flag(method.is_override, "override "),
        method.name.symbol,
        parameters(&method.parameters)
    )
}

fn parameters(parameters: &[Parameter]) -> String {
    joined(parameters, ", ", |parameter| format!("{}{}", parameter.name.symbol, flag(parameter.is_variadic, "...")))
}

fn test(test: &Test) -> String {
    format!("{}test {} {}", flag(test.is_only, "only "), test.name.symbol, block(&test.body))
}

fn variable(variable: &Variable) -> String {
    let keyword = if variable.is_const { "const" } else { "var" };
    let value = after(" = ", variable.value.as_ref(), expr);
    format!("{keyword} {}{}{value}", flag(variable.is_property, "+"), variable.name.symbol)
}

fn named(argument: &NamedArgument) -> String {
    format!("{} = {}", argument.name.symbol, expr(&argument.value))
}

fn block(block: &Block) -> String {
    format!("{{{}}}", joined(&block.statements, "; ", statement))
}

fn statement(statement: &Statement) -> String {
    match statement {
        Statement::Variable(it) => variable(it),
        Statement::Assignment(Assignment { target, operator, value, .. }) => {
            format!("{} {}= {}", target.symbol, operator.map_or("", |it| it.symbol.as_str()), expr(value))
        }
        Statement::Return(exit) => format!("return{}", after(" ", exit.value.as_ref(), expr)),
        Statement::Expression(value) => expr(value),
    }
}

fn expr(value: &Expr) -> String {
    let all = |parts: &[Expr]| joined(parts, ", ", expr);
    match &value.kind {
        ExprKind::Null => "null".into(),
        ExprKind::Boolean(value) => value.to_string(),
        ExprKind::Number(value) => value.to_string(),
        ExprKind::String(text) => format!("«{text}»"),
        ExprKind::List(parts) => format!("[{}]", all(parts)),
        ExprKind::Set(parts) => format!("#{{{}}}", all(parts)),
        ExprKind::SelfObject => "self".into(),
        ExprKind::Reference(name) => name.to_string(),
        ExprKind::Qualified(name) => format!("<{name}>"),
        ExprKind::Send(send) => match (send.form, expr(&send.receiver), send.message.symbol) {
            (SendForm::Dotted, receiver, message) => format!("{receiver}.{message}({})", all(&send.arguments)),
            (SendForm::Infix, receiver, message) => format!("({receiver} {message} {})", all(&send.arguments)),
            (SendForm::Prefix, receiver, message) => format!("({message} {receiver})"),
        },
        ExprKind::Super(arguments) => format!("super({})", all(arguments)),
        ExprKind::New(new) => {
            format!("new {}({}|{})", new.class, joined(&new.arguments, ", ", named), all(&new.unnamed))
        }
        ExprKind::If(it) => {
            format!("(if {} {}{})", expr(&it.condition), block(&it.then), after(" else ", it.otherwise.as_ref(), block))
        }
        ExprKind::Try(it) => {
            let catch = |catch: &Catch| {
                let class = after(":", catch.class.as_ref(), QualifiedName::to_string);
                format!(" catch {}{class} {}", catch.name.symbol, block(&catch.body))
            };
            format!(
                "(try {}{}{})",
                block(&it.body),
                joined(&it.catches, "", catch),
                after(" always ", it.always.as_ref(), block)
            )
        }
        ExprKind::Throw(exception) => format!("(throw {})", expr(exception)),
        ExprKind::Closure(closure) => format!("λ({}){}", parameters(&closure.parameters), block(&closure.body)),
        ExprKind::Object(object) => module(object),
        ExprKind::Malformed(remains) if remains.is_empty() => "✗".into(),
        ExprKind::Malformed(remains) => format!("✗‹{}›", all(remains)),
    }
}
