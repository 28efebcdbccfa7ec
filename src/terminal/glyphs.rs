//! Gives each image a glyph, a colour and a name that tell it from the others.

use indexmap::IndexMap;
use unicode_width::UnicodeWidthStr;

use super::palette::{Rgb, distinctive, opaque};
use super::text::one_line;
use crate::assets::Painter;
use crate::game::{Color, Guide, Scene, Visual};

/// Past this many images, the ones that have left the board give up their glyphs.
const MOST_GLYPHS: usize = 300;
const SPARE: &str = "#%&*+=@$!?~^ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz23456789";

pub(super) struct Glyph {
    wide: String,
    /// For cells a single column wide.
    narrow: String,
    pub color: Rgb,
    /// What the legend calls it.
    pub name: Option<String>,
    /// Games use blank images for walls and for blinking.
    pub is_blank: bool,
}

impl Glyph {
    pub fn symbol(&self, columns: u16) -> &str {
        if self.wide.width() <= usize::from(columns) { &self.wide } else { &self.narrow }
    }
}

pub(super) struct Glyphs {
    guide: Guide,
    /// In order of appearance, which keeps the legend still.
    known: IndexMap<String, Glyph>,
}

impl Glyphs {
    pub fn new(guide: Guide) -> Self {
        Self { guide, known: IndexMap::new() }
    }

    /// Whether the project chose glyphs for this scene.
    pub fn are_chosen_for(&self, scene: &Scene) -> bool {
        scene.visuals.iter().filter_map(Visual::image_name).any(|image| self.guide.images.contains_key(image))
    }

    /// Meets the images that are new in a scene.
    pub fn learn(&mut self, scene: &Scene, painter: &Painter) {
        if self.known.len() > MOST_GLYPHS {
            self.known.retain(|image, _| is_shown(scene, image));
        }
        for image in scene.visuals.iter().filter_map(Visual::image_name) {
            if !self.known.contains_key(image) {
                self.known.insert(image.to_owned(), self.devise(image, painter));
            }
        }
    }

    pub fn forget(&mut self) {
        self.known.clear();
    }

    pub fn of(&self, visual: &Visual) -> Option<&Glyph> {
        self.known.get(visual.image_name()?).filter(|glyph| !glyph.is_blank)
    }

    /// The glyphs that a scene shows.
    pub fn shown(&self, scene: &Scene) -> impl Iterator<Item = &Glyph> {
        self.known.iter().filter(|(image, glyph)| !glyph.is_blank && is_shown(scene, image)).map(|(_, glyph)| glyph)
    }

    fn devise(&self, image: &str, painter: &Painter) -> Glyph {
        let picture = painter.picture(image);
        let file = image.rsplit(['/', '\\']).next().unwrap_or(image);
        let stem = one_line(file.rsplit_once('.').map_or(file, |(stem, _)| stem), 24);
        let look = self.guide.images.get(image);
        let chosen = look.and_then(|look| look.glyph.as_deref()).map(|glyph| one_line(glyph, 4));
        let chosen = chosen.filter(|glyph| glyph.width() > 0);
        let wide = chosen.clone().unwrap_or_else(|| self.free(abbreviations(&stem), |glyph| &glyph.wide));
        let letters = [wide.as_str(), &stem.to_uppercase(), &stem.to_lowercase()].concat();
        let letters = letters.chars().map(String::from).filter(|letter| letter.width() == 1 && letter != " ");
        Glyph {
            narrow: self.free(letters, |glyph| &glyph.narrow),
            wide,
            color: match look.and_then(|look| Color::parse(look.color.as_deref()?)) {
                Some(color) => opaque(color.0),
                None => distinctive(&picture, &self.known.values().map(|glyph| glyph.color).collect::<Vec<_>>()),
            },
            name: look.and_then(|look| Some(one_line(look.name.as_deref()?, 24))).or(chosen.is_none().then_some(stem)),
            is_blank: picture.pixels().all(|pixel| pixel[3] == 0),
        }
    }

    fn free(&self, wished: impl Iterator<Item = String>, taken: impl Fn(&Glyph) -> &String) -> String {
        let is_chosen = |symbol: &String| self.guide.images.values().any(|look| look.glyph.as_ref() == Some(symbol));
        let mut wished = wished.peekable();
        let first = wished.peek().cloned();
        let is_free = |symbol: &String| self.known.values().all(|glyph| taken(glyph) != symbol);
        let mut candidates = wished.chain(SPARE.chars().map(String::from));
        let found = candidates.find(|symbol| is_free(symbol) && (Some(symbol) == first.as_ref() || !is_chosen(symbol)));
        found.unwrap_or_else(|| "?".to_owned())
    }
}

fn is_shown(scene: &Scene, image: &str) -> bool {
    scene.visuals.iter().any(|visual| visual.image_name() == Some(image))
}

/// Two-letter glyphs for a name, the most telling first: `wheat_2` gives `W2`, `corn_baby` `Cb` and `pepita` `Pe`.
fn abbreviations(stem: &str) -> impl Iterator<Item = String> {
    let letters: Vec<char> = stem.chars().filter(|letter| letter.is_alphanumeric()).collect();
    let initial: String = letters.first().map_or('?', |first| *first).to_uppercase().take(1).collect();
    let digit = letters.last().copied().filter(char::is_ascii_digit);
    let word = stem.rsplit_once(['_', '-', ' ']).and_then(|(_, last)| last.chars().next());
    let seconds = digit.into_iter().chain(word).chain(letters.into_iter().skip(1)).chain('2'..='9').chain('a'..='z');
    seconds.map(move |second| format!("{initial}{second}")).filter(|symbol| symbol.width() == 2)
}
