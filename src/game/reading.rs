//! Turns the rows that the library's `frames` object answers into a [`Scene`].

use super::{Binding, Color, Guide, Key, Scene, Sound, SoundState, Visual};
use crate::diagnostic::{Words, words};
use crate::vm::{Heap, Value};

/// The longest side of a board, in pixels: nine times that of the largest real game known.
pub(super) const MAX_BOARD_PIXELS: u32 = 65_536;
/// No board shows more of a text, and it is copied at every frame.
const MAX_TEXT_BYTES: usize = 10_000;
const MAX_DESCRIPTION_CHARACTERS: usize = 100;

/// The width, the height and the cell size, unless they are too much.
pub(super) fn size(heap: &Heap, sizes: Value) -> Result<[u32; 3], Words> {
    let sizes @ [width, height, cell] = row(heap, sizes).map(Value::as_float);
    if width.max(height) * cell <= MAX_BOARD_PIXELS.into() {
        return Ok(sizes.map(|size| size as u32));
    }
    Err(words!(
        "the board is too big: {width} × {height} cells of {cell} pixels, and the limit is {MAX_BOARD_PIXELS} pixels a side",
        "el tablero es demasiado grande: {width} × {height} celdas de {cell} píxeles, y el límite es de {MAX_BOARD_PIXELS} píxeles por lado"
    ))
}

pub(super) fn scene(heap: &Heap, rows: Value, guide: &Guide) -> Result<Scene, Words> {
    let [sizes, title, ground, board_ground, time, running, visuals, sounds, keys] = row(heap, rows);
    let [width, height, cell_size] = size(heap, sizes)?;
    Ok(Scene {
        title: text(heap, title).unwrap_or_default(),
        width,
        height,
        cell_size,
        ground: text(heap, ground).unwrap_or_else(|| Scene::DEFAULT_GROUND.to_owned()),
        board_ground: text(heap, board_ground),
        time: time.as_float() as u64,
        running: running == Value::TRUE,
        visuals: heap.list(visuals).iter().filter_map(|&each| visual(heap, each)).collect(),
        sounds: heap.list(sounds).iter().filter_map(|&each| sound(heap, each)).collect(),
        keys: heap.list(keys).iter().filter_map(|&each| binding(heap, each, guide)).collect(),
    })
}

fn visual(heap: &Heap, fields: Value) -> Option<Visual> {
    let [x, y, image, label, color, says] = row(heap, fields);
    Some(Visual {
        x: x.as_number().filter(|x| x.is_finite())?,
        y: y.as_number().filter(|y| y.is_finite())?,
        image: text(heap, image),
        text: text(heap, label),
        text_color: heap.text(color).and_then(Color::parse),
        says: text(heap, says),
    })
}

fn sound(heap: &Heap, fields: Value) -> Option<Sound> {
    let [id, file, is_paused, loops, volume] = row(heap, fields);
    Some(Sound {
        id: id.as_float() as u64,
        file: text(heap, file)?,
        state: if is_paused == Value::TRUE { SoundState::Paused } else { SoundState::Playing },
        loops: loops == Value::TRUE,
        volume: volume.as_float(),
    })
}

fn binding(heap: &Heap, fields: Value, guide: &Guide) -> Option<Binding> {
    let [code, sources] = row(heap, fields);
    let key = Key::from_code(heap.text(code)?)?;
    let description = guide.keys.get(key.code()).cloned().unwrap_or_else(|| {
        let words =
            heap.list(sources).iter().filter_map(|&source| heap.text(source)).map(body).flat_map(str::split_whitespace);
        words.flat_map(|word| [" ", word]).skip(1).flat_map(str::chars).take(MAX_DESCRIPTION_CHARACTERS).collect()
    });
    Some(Binding { key, description })
}

/// A closure's source, without its braces and its arrow.
fn body(source: &str) -> &str {
    let inside = source.strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
    inside.map_or(source, |inside| inside.trim_start().trim_start_matches("=>"))
}

fn text(heap: &Heap, value: Value) -> Option<String> {
    let text = heap.text(value)?;
    Some(text[..text.floor_char_boundary(MAX_TEXT_BYTES)].to_owned())
}

fn row<const LENGTH: usize>(heap: &Heap, list: Value) -> [Value; LENGTH] {
    heap.list(list).try_into().expect("frames.wlk writes the rows that are read here")
}
