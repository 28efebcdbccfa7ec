//! tmp
use crate::diagnostic::{Language, Words};
use serde_json::{Value, json};
pub struct Editor;
impl Editor {
    pub fn new(_: Language) -> Self {
        Self
    }
    pub fn update(&mut self, _: &str, _: Option<&[u8]>) {}
    pub fn problems(&mut self, _: &str) -> Value {
        json!([])
    }
    pub fn completions(&mut self, _: &str, _: usize) -> Value {
        json!([])
    }
    pub fn formatted(&mut self, _: &str) -> Result<String, Words> {
        Err(Words::verbatim(""))
    }
}
pub fn utf16_offset(text: &str, offset: u32) -> usize {
    text.get(..offset as usize).map_or(0, |it| it.encode_utf16().count())
}
