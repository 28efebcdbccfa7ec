//! The keys that a game hears, named by the codes that browsers give them.

use serde::{Deserialize, Serialize};

use crate::diagnostic::Language;

/// A key, such as `KeyM`, `Digit1`, `ArrowUp` or `ShiftLeft`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Key(Box<str>);

/// Every code of the UI Events standard is shorter.
const LONGEST_CODE: usize = 32;

impl Key {
    /// What `keyboard.any()` listens to.
    pub const ANY: &str = "ANY";

    /// The key with a browser's `KeyboardEvent.code`, unless the text can't be one.
    pub fn from_code(code: &str) -> Option<Self> {
        let plausible = code.starts_with(|first: char| first.is_ascii_uppercase())
            && code.len() <= LONGEST_CODE
            && code.chars().all(|character| character.is_ascii_alphanumeric());
        plausible.then(|| Self(code.into()))
    }

    /// The key with a code, or the one that types a character.
    pub fn named(name: &str) -> Option<Self> {
        name.parse().map_or_else(|_| Self::from_code(name), Self::typing)
    }

    /// The key that types a character, wherever the layout has it.
    pub fn typing(character: char) -> Option<Self> {
        let code = match character {
            'a'..='z' | 'A'..='Z' => return Self::from_code(&format!("Key{}", character.to_ascii_uppercase())),
            '0'..='9' => return Self::from_code(&format!("Digit{character}")),
            ' ' => "Space",
            '+' => "Plus",
            '-' => "Minus",
            '=' => "Equal",
            '/' => "Slash",
            '\\' | '|' => "Backslash",
            ',' | '<' => "Comma",
            '.' | '>' => "Period",
            ';' | ':' | 'ñ' | 'Ñ' => "Semicolon",
            '\'' | '"' => "Quote",
            '[' | '{' => "BracketLeft",
            ']' | '}' => "BracketRight",
            '`' | '~' => "Backquote",
            '_' => "Underscore",
            '?' => "Question",
            _ => return None,
        };
        Self::from_code(code)
    }

    pub fn code(&self) -> &str {
        &self.0
    }

    /// What is written on it.
    pub fn label(&self, language: Language) -> String {
        let code = self.code();
        if let Some(mark) = "+-=/\\,.;'[]`_?".chars().find(|&mark| Self::typing(mark).as_ref() == Some(self)) {
            return mark.into();
        }
        let label = match code {
            "ArrowUp" => "↑",
            "ArrowDown" => "↓",
            "ArrowLeft" => "←",
            "ArrowRight" => "→",
            "NumpadAdd" => "+",
            "NumpadSubtract" => "-",
            "AltLeft" | "AltRight" => "Alt",
            "Control" | "ControlLeft" | "ControlRight" => "Ctrl",
            "ShiftLeft" | "ShiftRight" => "Shift",
            "Escape" => "Esc",
            "ArrowCenter" => language.pick("Center", "Centro"),
            "Space" => language.pick("Space", "Espacio"),
            "Delete" => language.pick("Delete", "Supr"),
            "Backspace" => language.pick("Backspace", "Retroceso"),
            Self::ANY => language.pick("Any key", "Cualquiera"),
            _ => code.strip_prefix("Key").or(code.strip_prefix("Digit")).unwrap_or(code),
        };
        label.replace("Numpad", "Num ")
    }

    /// Whether pressing it runs the handlers that are bound to a key.
    pub(super) fn fires(&self, bound: &Self) -> bool {
        bound == self || bound.code() == Self::ANY || self.alias().as_deref() == Some(bound.code())
    }

    /// The code by which `keyboard` knows this key, where it isn't the browser's.
    pub(super) fn alias(&self) -> Option<String> {
        let alias = match self.code() {
            "ShiftLeft" | "ShiftRight" => "Shift",
            "ControlLeft" | "ControlRight" => "Control",
            "NumpadAdd" => "Plus",
            // A terminal doesn't tell which + was pressed.
            "Plus" => "NumpadAdd",
            "NumpadSubtract" => "Minus",
            "NumpadDivide" => "Slash",
            "NumpadEnter" => "Enter",
            code => {
                return code.strip_prefix("Numpad").filter(|rest| rest.len() == 1).map(|digit| format!("Digit{digit}"));
            }
        };
        Some(alias.to_owned())
    }
}

impl TryFrom<String> for Key {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        Self::named(&name).ok_or("not a key")
    }
}
