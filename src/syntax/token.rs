//! The kinds of token, and what each can be in a sentence.

use logos::Logos;

use crate::source::Span;

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    /// No other token comes before it on its line.
    pub starts_line: bool,
    /// Empty for a bracket that was missing and has been supplied.
    pub span: Span,
}

/// Words come first and end at `Var`, which [`Kind::is_word`] relies on.
///
/// The patterns for strings and comments match only their opening, and those for words only ASCII. The lexer reads
/// the rest, which keeps the generated automaton small.
#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[logos(skip r"[ \t]+")]
#[rustfmt::skip]
pub enum Kind {
    #[regex("[A-Za-z_][A-Za-z0-9_]*")] Word,
    #[token("and")] And,
    #[token("catch")] Catch,
    #[token("class")] Class,
    #[token("const")] Const,
    #[token("describe")] Describe,
    #[token("else")] Else,
    #[token("false")] False,
    #[token("if")] If,
    #[token("import")] Import,
    #[token("inherits")] Inherits,
    #[token("method")] Method,
    #[token("mixin")] Mixin,
    #[token("native")] Native,
    #[token("new")] New,
    #[token("not")] Not,
    #[token("null")] Null,
    #[token("object")] Object,
    #[token("only")] Only,
    #[token("or")] Or,
    #[token("override")] Override,
    #[token("package")] Package,
    #[token("program")] Program,
    #[token("property")] Property,
    #[token("return")] Return,
    #[token("self")] SelfObject,
    #[token("super")] Super,
    #[token("test")] Test,
    #[token("then")] Then,
    #[token("throw")] Throw,
    #[token("true")] True,
    #[token("try")] Try,
    #[token("var")] Var,

    #[regex(r"[0-9]+(\.[0-9]+)?")] Number,
    #[regex("[\"']")] Text,

    #[token("||")] Disjunction,
    #[token("&&")] Conjunction,
    #[regex("[=!]==?")] Equality,
    #[regex("[<>]=?")] Comparison,
    /// The operators that bind like `..`.
    #[regex(r"\.\.<?|>\.\.|->|\?:|<<<?|>>>?|<=?>")] Joining,
    #[token("+")] Plus,
    #[token("-")] Minus,
    #[token("*")] Star,
    #[token("/")] Slash,
    /// `**`, and `%`, which binds as tightly.
    #[regex(r"\*\*|%")] Power,
    #[token("!")] Bang,

    #[token("=")] Assign,
    /// `+=` and the like.
    #[regex(r"([-+*/%]|\|\||&&)=")] Update,
    #[token("=>")] Arrow,
    #[token(".")] Dot,
    #[token("...")] Ellipsis,
    #[token(",")] Comma,
    #[token(";")] Semicolon,
    #[token(":")] Colon,
    #[token("@")] At,

    #[token("(")] OpenParen,
    #[token("[")] OpenList,
    #[token("#{")] OpenSet,
    #[token("{")] OpenBrace,
    #[token(")")] CloseParen,
    #[token("]")] CloseList,
    #[token("}")] CloseBrace,

    #[token("\n")] LineBreak,
    #[token("//")] LineComment,
    #[token("/*")] BlockComment,
    /// A character that Wollok has no use for.
    Unknown,
    /// What is found past either end of the text.
    End,
}

impl Kind {
    /// A name or a keyword. Wollok reserves no word: any of them can name a variable or a message.
    pub fn is_word(self) -> bool {
        self <= Self::Var
    }

    pub fn is_keyword(self) -> bool {
        self.is_word() && self != Self::Word
    }

    pub fn is_literal(self) -> bool {
        matches!(self, Self::Number | Self::Text | Self::True | Self::False | Self::Null)
    }

    /// How tightly it binds as an infix operator, from 1 to 8, if it is one.
    pub fn precedence(self) -> Option<u16> {
        Some(match self {
            Self::Or | Self::Disjunction => 1,
            Self::And | Self::Conjunction => 2,
            Self::Equality => 3,
            Self::Comparison => 4,
            Self::Joining => 5,
            Self::Plus | Self::Minus => 6,
            Self::Star | Self::Slash => 7,
            Self::Power => 8,
            _ => return None,
        })
    }

    pub fn is_infix(self) -> bool {
        self.precedence().is_some()
    }

    /// The message that it sends as a prefix operator, if it is one.
    pub fn prefix_message(self) -> Option<&'static str> {
        match self {
            Self::Not | Self::Bang => Some("negate"),
            Self::Minus => Some("invert"),
            Self::Plus => Some("plus"),
            _ => None,
        }
    }

    pub fn is_assignment(self) -> bool {
        matches!(self, Self::Assign | Self::Update)
    }

    /// The bracket that closes it, if it opens one.
    pub fn closer(self) -> Option<Self> {
        match self {
            Self::OpenParen => Some(Self::CloseParen),
            Self::OpenList => Some(Self::CloseList),
            Self::OpenSet | Self::OpenBrace => Some(Self::CloseBrace),
            _ => None,
        }
    }

    pub fn is_opener(self) -> bool {
        self.closer().is_some()
    }

    pub fn is_closer(self) -> bool {
        matches!(self, Self::CloseParen | Self::CloseList | Self::CloseBrace)
    }

    /// Nothing can follow inside the brackets, or the file, that it is in.
    pub fn ends_group(self) -> bool {
        self.is_closer() || self == Self::End
    }

    /// Whether a value can end in it, leaving aside keywords used as names.
    pub fn ends_value(self) -> bool {
        matches!(self, Self::Word | Self::SelfObject) || self.is_literal() || self.is_closer()
    }

    /// Whether a value can start with it, leaving aside keywords used as names.
    pub fn starts_value(self) -> bool {
        use Kind::*;
        matches!(self, Word | SelfObject | Super | New | If | Try | Throw | Object)
            || self.is_literal()
            || self.is_opener()
            || self.prefix_message().is_some()
    }
}
