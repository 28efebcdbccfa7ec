//! Rewrites a JavaScript regular expression in `fancy_regex`'s syntax, keeping its meaning.
//!
//! The two look alike and differ in many details: `\w`, `\d` and `\b` are ASCII in JavaScript, an unknown escape is its
//! own letter, a `{` or a `[` may be plain, and a reference to a group that took no part matches nothing at all.

const DIGIT: &str = "0-9";
const WORD: &str = "0-9A-Za-z_";
const SPACE: &str = r"\x{9}-\x{D}\x{20}\x{A0}\x{1680}\x{2000}-\x{200A}\x{2028}\x{2029}\x{202F}\x{205F}\x{3000}\x{FEFF}";
const LINE_END: &str = r"\x{A}\x{D}\x{2028}\x{2029}";
const ANYTHING: &str = r"\x{0}-\x{10FFFF}";

/// Matches anywhere, by backtracking once. The engine's limit counts only backtracks, so one of these before each
/// atom makes it count the steps forward too.
const COUNTED_STEP: &str = "(?!(*FAIL))";

#[derive(Default)]
pub struct Translation {
    pub pattern: String,
    /// The name of each capturing group that has one, with its number.
    pub names: Vec<(String, usize)>,
    /// Whether it looks around or refers to a group, which no linear search can do.
    pub needs_backtracking: bool,
    /// Whether it looks behind or refers to a group, where one step may read as much as the whole text.
    pub rereads: bool,
}

/// Answers nothing for a pattern that JavaScript refuses. The engine finds some more of those, such as an open group.
pub fn translate(pattern: &str, counts_steps: bool) -> Option<Translation> {
    let mut reader = Reader { rest: pattern, groups: 0, done: Translation::default() };
    let (step, mut can_repeat) = (if counts_steps { COUNTED_STEP } else { "" }, false);
    while !reader.rest.is_empty() {
        let (piece, is_atom) = match reader.quantifier() {
            Some(quantifier) => ((can_repeat && is_in_order(quantifier)).then(|| quantifier.to_owned())?, false),
            None => match reader.next()? {
                '(' => (reader.opening()? + step, false),
                sign @ (')' | '|' | '^' | '$') => (sign.to_string(), sign == ')'),
                '\\' if let Some(boundary) = reader.boundary() => (format!("{step}{boundary}"), false),
                first => (format!("(?:{step}{})", reader.atom(first)?), true),
            },
        };
        reader.done.pattern.push_str(&piece);
        can_repeat = is_atom;
    }
    Some(reader.done)
}

struct Reader<'a> {
    rest: &'a str,
    groups: usize,
    done: Translation,
}

/// What may stand between square brackets.
enum Item {
    Character(char),
    Class(String),
}

impl Item {
    fn written(self) -> String {
        match self {
            Self::Character(character) => format!(r"\x{{{:X}}}", u32::from(character)),
            Self::Class(class) => class,
        }
    }
}

fn is_in_order(quantifier: &str) -> bool {
    quantifier.split(['{', ',', '}']).filter_map(|bound| bound.parse::<u64>().ok()).is_sorted()
}

fn class(contents: &str, is_negated: bool) -> String {
    format!("[{}{contents}]", if is_negated { "^" } else { "" })
}

impl<'a> Reader<'a> {
    fn next(&mut self) -> Option<char> {
        let first = self.rest.chars().next()?;
        self.take(first.len_utf8());
        Some(first)
    }

    fn take(&mut self, bytes: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(bytes);
        taken
    }

    fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    /// Takes the longest number of up to so many digits.
    fn number(&mut self, radix: u32, fewest: usize, most: usize) -> Option<u32> {
        let digits = self.rest.chars().take(most).take_while(|digit| digit.is_digit(radix)).count();
        (digits >= fewest).then(|| u32::from_str_radix(self.take(digits), radix).ok())?
    }

    fn quantifier(&mut self) -> Option<&'a str> {
        let length = match self.rest.strip_prefix('{') {
            Some(inside) => {
                let (bounds, _) = inside.split_once('}')?;
                let (least, most) = bounds.split_once(',').unwrap_or((bounds, ""));
                let is_bounds = !least.is_empty() && least.bytes().chain(most.bytes()).all(|it| it.is_ascii_digit());
                is_bounds.then_some(bounds.len() + 2)?
            }
            None => self.rest.starts_with(['*', '+', '?']).then_some(1)?,
        };
        Some(self.take(length + usize::from(self.rest[length..].starts_with('?'))))
    }

    fn opening(&mut self) -> Option<String> {
        if let Some(kind) = ["?:", "?=", "?!", "?<=", "?<!"].into_iter().find(|kind| self.eat(kind)) {
            self.done.needs_backtracking |= kind != "?:";
            self.done.rereads |= kind.contains('<');
            return Some(format!("({kind}"));
        }
        self.groups += 1;
        if self.eat("?<") {
            let name = self.name()?;
            self.done.names.push((name.to_owned(), self.groups));
        }
        Some("(".into())
    }

    fn name(&mut self) -> Option<&'a str> {
        let name = self.take(self.rest.find(|it: char| !it.is_alphanumeric() && it != '_' && it != '$')?);
        (self.eat(">") && name.starts_with(|first: char| !first.is_ascii_digit())).then_some(name)
    }

    fn boundary(&mut self) -> Option<String> {
        let (after_word, after_other) = if self.eat("b") { ('!', '=') } else { self.eat("B").then_some(('=', '!'))? };
        self.done.needs_backtracking = true;
        Some(format!("(?:(?<=[{WORD}])(?{after_word}[{WORD}])|(?<![{WORD}])(?{after_other}[{WORD}]))"))
    }

    fn atom(&mut self, first: char) -> Option<String> {
        let group = match first {
            '.' => return Some(class(LINE_END, true)),
            '[' => return self.brackets(),
            '\\' if self.rest.starts_with(|digit| ('1'..='9').contains(&digit)) => self.number(10, 1, 4)? as usize,
            '\\' if !self.done.names.is_empty() && self.eat("k<") => {
                let name = self.name()?;
                self.done.names.iter().find(|(known, _)| known == name)?.1
            }
            _ => return Some(self.item(first)?.written()),
        };
        (self.done.needs_backtracking, self.done.rereads) = (true, true);
        Some(format!(r"(?({group})\k<{group}>|)"))
    }

    fn brackets(&mut self) -> Option<String> {
        let (is_negated, mut contents) = (self.eat("^"), String::new());
        while !self.eat("]") {
            let first = self.next().and_then(|first| self.item(first))?;
            if self.rest.starts_with("-]") || !self.eat("-") {
                contents += &first.written();
                continue;
            }
            let last = self.next().and_then(|last| self.item(last))?;
            let is_range = matches!((&first, &last), (Item::Character(_), Item::Character(_)));
            contents.extend([first.written().as_str(), if is_range { "-" } else { r"\x{2D}" }, &last.written()]);
        }
        Some(if contents.is_empty() { class(ANYTHING, !is_negated) } else { class(&contents, is_negated) })
    }

    fn item(&mut self, first: char) -> Option<Item> {
        if first != '\\' {
            return Some(Item::Character(first));
        }
        if let Some(code) = self.number(8, 1, if self.rest.starts_with(['0', '1', '2', '3']) { 3 } else { 2 }) {
            return char::from_u32(code).map(Item::Character);
        }
        Some(Item::Character(match self.next()? {
            letter @ ('d' | 'D') => return Some(Item::Class(class(DIGIT, letter == 'D'))),
            letter @ ('w' | 'W') => return Some(Item::Class(class(WORD, letter == 'W'))),
            letter @ ('s' | 'S') => return Some(Item::Class(class(SPACE, letter == 'S'))),
            'b' => '\x08',
            't' => '\t',
            'n' => '\n',
            'v' => '\x0B',
            'f' => '\x0C',
            'r' => '\r',
            'c' => char::from(self.next().filter(char::is_ascii_alphabetic)? as u8 % 32),
            'x' if let Some(code) = self.number(16, 2, 2) => char::from_u32(code)?,
            'u' if let Some(unit) = self.number(16, 4, 4) => self.character_from(unit as u16),
            other => other,
        }))
    }

    /// An emoji is written as two `\u` escapes.
    fn character_from(&mut self, unit: u16) -> char {
        let second = ((0xD800..0xDC00).contains(&unit) && self.eat(r"\u")).then(|| self.number(16, 4, 4)).flatten();
        let mut decoded = char::decode_utf16([unit, second.unwrap_or_default() as u16]);
        decoded.next().and_then(Result::ok).unwrap_or(char::REPLACEMENT_CHARACTER)
    }
}
