//! Turns the rows that the library's `frames` object answers into a [`Scene`].

use super::legend::Legend;
use super::{Color, Guide, Key, Scene, Sound, SoundState, Visual};
use crate::diagnostic::{Words, words};
use crate::engine::Lens;
use crate::vm::{Heap, Value};

/// The longest side of a board, in pixels: nine times that of the largest real game known.
pub(super) const MAX_BOARD_PIXELS: u32 = 65_536;
/// No board shows more of a text, and it is copied at every frame.
const MAX_TEXT_BYTES: usize = 10_000;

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

pub(super) fn scene(lens: Lens, rows: Value, guide: &Guide, legend: &mut Legend) -> Result<Scene, Words> {
    let heap = lens.heap();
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
        visuals: heap.list(visuals).iter().filter_map(|&each| visual(lens, each)).collect(),
        sounds: heap.list(sounds).iter().filter_map(|&each| sound(heap, each)).collect(),
        keys: legend.bindings(heap.list(keys).iter().filter_map(|&each| handlers(heap, each)), guide),
        readings: Vec::new(),
        help: guide.help.clone(),
    })
}

fn visual(lens: Lens, fields: Value) -> Option<Visual> {
    let heap = lens.heap();
    let [x, y, image, label, color, says, object] = row(heap, fields);
    Some(Visual {
        id: heap.identity(object),
        x: x.as_number().filter(|x| x.is_finite())?,
        y: y.as_number().filter(|y| y.is_finite())?,
        image: text(heap, image),
        text: text(heap, label),
        text_color: heap.text(color).and_then(Color::parse),
        says: text(heap, says),
        kind: lens.program()[lens.module_of(object)].name(),
        ..Visual::default()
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

/// A key, and the source of each of its handlers.
fn handlers(heap: &Heap, fields: Value) -> Option<(Key, Vec<String>)> {
    let [code, sources] = row(heap, fields);
    let sources = heap.list(sources).iter().filter_map(|&source| text(heap, source));
    Some((Key::from_code(heap.text(code)?)?, sources.collect()))
}

pub(super) fn text(heap: &Heap, value: Value) -> Option<String> {
    let text = heap.text(value)?;
    Some(text[..text.floor_char_boundary(MAX_TEXT_BYTES)].to_owned())
}

pub(super) fn row<const LENGTH: usize>(heap: &Heap, list: Value) -> [Value; LENGTH] {
    heap.list(list).try_into().expect("frames.wlk writes the rows that are read here")
}
