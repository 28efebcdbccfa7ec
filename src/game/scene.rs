//! What a board shows at one instant, as plain data. The terminal, the browser and headless play all draw this.

use serde::Serialize;
use serde_json::json;

use super::Key;
use crate::source::Symbol;

/// One frame of a game.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Scene {
    pub title: String,
    /// In cells.
    pub width: u32,
    /// In cells.
    pub height: u32,
    /// The side of a cell, in pixels.
    pub cell_size: u32,
    /// The image tiled over the board, one for each cell.
    pub ground: String,
    /// The image stretched over the whole board, in the stead of `ground`.
    pub board_ground: Option<String>,
    /// Milliseconds on the game's clock.
    pub time: u64,
    /// False once the game has been stopped.
    pub running: bool,
    /// In drawing order: the last is on top.
    pub visuals: Vec<Visual>,
    /// The sounds that are playing or paused. One that leaves the list has been stopped.
    pub sounds: Vec<Sound>,
    /// The keys that have a handler, in the order bound.
    pub keys: Vec<Binding>,
    /// What the gauges of the project's `board.json` say now.
    pub readings: Vec<Reading>,
    /// Its sentences on how to play.
    pub help: Vec<String>,
}

impl Scene {
    /// The ground of a game that chose none. A project needn't have this image.
    pub const DEFAULT_GROUND: &str = "ground.png";

    /// The board's width and height in pixels.
    pub fn pixels(&self) -> (u32, u32) {
        (self.width * self.cell_size, self.height * self.cell_size)
    }

    /// The frame as `--headless --format json` prints it.
    pub fn to_json(&self) -> serde_json::Value {
        let visuals = self.visuals.iter().map(|visual| {
            let (x, y) = visual.cell();
            json!({"x": x, "y": y, "image": visual.image, "text": visual.text, "says": visual.says})
        });
        let visuals: Vec<_> = visuals.collect();
        json!({"width": self.width, "height": self.height, "time": self.time, "running": self.running, "visuals": visuals})
    }

    /// Whether both frames would be drawn and heard alike, whatever their times.
    pub fn looks_like(&self, other: &Self) -> bool {
        let Self { title, width, height, cell_size, ground, board_ground, running, visuals, sounds, keys, .. } = self;
        (title, width, height, cell_size) == (&other.title, &other.width, &other.height, &other.cell_size)
            && (ground, board_ground, running) == (&other.ground, &other.board_ground, &other.running)
            && (visuals, sounds, keys) == (&other.visuals, &other.sounds, &other.keys)
            && (&self.readings, &self.help) == (&other.readings, &other.help)
    }
}

/// An object on the board.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Visual {
    /// The same for the same object.
    pub id: u32,
    /// Cells from the left edge. It may have decimals, and lie off the board.
    pub x: f64,
    /// Cells from the bottom edge.
    pub y: f64,
    /// Drawn at its own size, from the cell's lower left corner.
    pub image: Option<String>,
    /// Centred on the cell.
    pub text: Option<String>,
    /// `None` stands for [`Visual::DEFAULT_TEXT_COLOR`].
    pub text_color: Option<Color>,
    /// Shown in a speech bubble, over everything else.
    pub says: Option<String>,
    /// A gauge's reading, for the foot of the cell.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub caption: Option<String>,
    /// A gauge's images, drawn small along the foot of the cell from its right corner.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub insets: Vec<String>,
    /// The name of the object, or of its class.
    #[serde(skip)]
    pub kind: Option<Symbol>,
}

impl Visual {
    pub const DEFAULT_TEXT_COLOR: Color = Color([0, 0, 255, 255]);
    pub const CAPTION_COLOR: Color = Color([255, 210, 63, 255]);

    /// The image to draw, unless there is none or its name is empty.
    pub fn image_name(&self) -> Option<&str> {
        self.image.as_deref().filter(|name| !name.is_empty())
    }

    /// The nearest cell. Halves round upward, as Wollok's `round` does.
    pub fn cell(&self) -> (i64, i64) {
        let round = |coordinate: f64| (coordinate + 0.5).floor() as i64;
        (round(self.x), round(self.y))
    }
}

/// Red, green, blue and opacity. It is serialized as `#rrggbbaa`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color(pub [u8; 4]);

impl Color {
    /// Reads hexadecimal `RGB`, `RGBA`, `RRGGBB` or `RRGGBBAA`, with or without a leading `#`.
    pub fn parse(text: &str) -> Option<Self> {
        let digits = text.trim().trim_start_matches('#').chars();
        let digits: Vec<u8> = digits.map(|digit| Some(digit.to_digit(16)? as u8)).collect::<Option<_>>()?;
        let channels: Vec<u8> = match digits.len() {
            3 | 4 => digits.iter().map(|digit| digit * 17).collect(),
            6 | 8 => digits.chunks(2).map(|pair| pair[0] * 16 + pair[1]).collect(),
            _ => return None,
        };
        Some(Self([channels[0], channels[1], channels[2], channels.get(3).copied().unwrap_or(255)]))
    }
}

impl Serialize for Color {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("#{:08x}", u32::from_be_bytes(self.0)))
    }
}

/// A sound that has been played and not stopped.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Sound {
    /// New at each `play()`, and the same in every frame until `stop()`.
    pub id: u64,
    pub file: String,
    pub state: SoundState,
    #[serde(rename = "loop")]
    pub loops: bool,
    /// From 0 to 1.
    pub volume: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum SoundState {
    Playing,
    Paused,
}

/// A key that does something.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Binding {
    pub key: Key,
    pub label: String,
    /// What the project's `board.json` says of it, or else what its handlers do.
    pub description: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Reading {
    pub label: String,
    pub value: String,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colors_are_hexadecimal() {
        assert_eq!(Color::parse("FF000080"), Some(Color([255, 0, 0, 128])));
        assert_eq!(Color::parse("#00ff00"), Some(Color([0, 255, 0, 255])));
        assert_eq!(Color::parse("f0a"), Some(Color([255, 0, 170, 255])));
        assert_eq!(Color::parse("rojo"), None);
        assert_eq!(Color::parse("12345"), None);
        assert_eq!(serde_json::to_string(&Color([0, 1, 2, 255])).unwrap(), "\"#000102ff\"");
    }
}
