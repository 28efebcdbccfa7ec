//! What changes no meaning is kept beside the tree.

use crate::source::{Source, Span};
use crate::syntax::tree::File;
use crate::syntax::{Mode, Node, parse};

fn script(text: &str) -> File {
    parse(Source::new("a.wlk", text), Mode::Script)
}

#[test]
fn an_expression_knows_the_parentheses_that_group_it() {
    let file = script("if ((a) > ( (1 + b) )) c.d((e), f)");
    let mut found = Vec::new();
    Node::of_item(&file.items[0]).unwrap().walk(|node| {
        if let Node::Expr(expr) = node {
            found.push(file.source.slice(file.with_parentheses(expr)));
        }
        true
    });
    assert_eq!(found[1..], ["(a) > ( (1 + b) )", "(a)", "( (1 + b) )", "1", "b", "c.d((e), f)", "c", "(e)", "f"]);
}

#[test]
fn tokens_and_comments_are_all_of_the_text_but_its_blanks() {
    let text = "/** Un ave */ @Type(name=\"Ave\")object pepita{@Viejo method m()=(1);// => 1\n}\n1 // => 1";
    let file = script(text);
    let mut pieces: Vec<Span> = file.tokens.iter().map(|token| token.span).chain(file.comments.clone()).collect();
    pieces.sort();
    let without_blanks = |text: &str| text.replace(char::is_whitespace, "");
    assert_eq!(
        without_blanks(&pieces.iter().map(|&it| file.source.slice(it)).collect::<String>()),
        without_blanks(text)
    );
    let annotations: Vec<&str> = file.annotations.iter().map(|&span| file.source.slice(span)).collect();
    assert_eq!(annotations, ["@Type(name=\"Ave\")", "@Viejo"]);
    assert_eq!(file.doc_comment(file.items[0].span()).as_deref(), Some("Un ave"));
}
