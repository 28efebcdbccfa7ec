//! Draws a scene into pixels, at any size: for screenshots, and for terminals.

use std::sync::{Arc, LazyLock};

use image::{Rgba, RgbaImage};

use super::Assets;
use super::canvas::{Area, fill, stamp};
use super::lettering;
use crate::game::{Color, Scene, Visual};

/// The side of an inset, in cells.
const INSET: f64 = 0.5;

pub struct Painter<'a> {
    assets: &'a Assets,
    /// The last ground drawn, and the scene, less all that stands on it, that it was drawn for.
    ground: Option<(Scene, RgbaImage)>,
}

impl<'a> Painter<'a> {
    pub fn new(assets: &'a Assets) -> Self {
        Self { assets, ground: None }
    }

    /// To be called when a picture has changed.
    pub fn forget_ground(&mut self) {
        self.ground = None;
    }

    /// The whole scene at a size. Lettering shrinks with the board, so that it keeps its place, down to a half.
    pub fn scaled(&mut self, scene: &Scene, (width, height): (u32, u32)) -> RgbaImage {
        let excess = (f64::from(scene.pixels().0) / f64::from(width)).min(2.0);
        if excess <= 1.0 || scene.visuals.iter().all(|visual| visual.text.is_none() && visual.caption.is_none()) {
            return self.everything(scene, (width, height));
        }
        let large = self.everything(scene, ((f64::from(width) * excess) as u32, (f64::from(height) * excess) as u32));
        let mut canvas = RgbaImage::new(width, height);
        stamp(&mut canvas, &large, Area { left: 0.0, top: 0.0, width: width.into(), height: height.into() });
        canvas
    }

    /// The ground, the visuals with their texts, and speech on top.
    pub(super) fn everything(&mut self, scene: &Scene, size: (u32, u32)) -> RgbaImage {
        let mut canvas = self.ground(scene, size);
        for visual in &scene.visuals {
            self.draw(&mut canvas, scene, visual);
            if let Some(text) = &visual.text {
                let color = visual.text_color.unwrap_or(Visual::DEFAULT_TEXT_COLOR);
                lettering::write_outlined(&mut canvas, text, cell_area(scene, size, visual.x, visual.y), color);
            }
        }
        for visual in &scene.visuals {
            let cell = cell_area(scene, size, visual.x, visual.y);
            let foot = Area { top: cell.top + cell.height * 0.7, height: cell.height * 0.3, ..cell };
            visual
                .caption
                .iter()
                .for_each(|caption| lettering::write_outlined(&mut canvas, caption, foot, Visual::CAPTION_COLOR));
        }
        for visual in &scene.visuals {
            if let Some(saying) = visual.says.as_ref().filter(|saying| !saying.is_empty()) {
                lettering::speak(&mut canvas, saying, cell_area(scene, size, visual.x, visual.y));
            }
        }
        canvas
    }

    /// The empty board.
    pub fn ground(&mut self, scene: &Scene, size: (u32, u32)) -> RgbaImage {
        let Scene { width, height, ground, board_ground, .. } = scene;
        let (ground, board_ground) = (ground.clone(), board_ground.clone());
        let bare = Scene { width: *width, height: *height, ground, board_ground, ..Scene::default() };
        if let Some((_, canvas)) =
            self.ground.as_ref().filter(|(of, canvas)| *of == bare && canvas.dimensions() == size)
        {
            return canvas.clone();
        }
        let canvas = self.draw_ground(scene, size);
        self.ground = Some((bare, canvas.clone()));
        canvas
    }

    /// Draws a visual's image, if it has one, and its insets.
    pub fn draw(&self, canvas: &mut RgbaImage, scene: &Scene, visual: &Visual) {
        let Some(name) = visual.image_name() else { return };
        let cell = cell_area(scene, canvas.dimensions(), visual.x, visual.y);
        let (columns, rows) = self.cells_covered(scene, name);
        let (width, height) = (cell.width * columns, cell.height * rows);
        let area = Area { left: cell.left, top: cell.top + cell.height - height, width, height };
        stamp(canvas, &self.picture(name), area);
        let (width, height) = (cell.width * INSET, cell.height * INSET);
        for (index, inset) in visual.insets.iter().enumerate().rev() {
            let left = cell.left + (cell.width - width) * (1.0 - index as f64 / 2.0);
            let area = Area { left, top: cell.top + cell.height - height, width, height };
            fill(canvas, area, [43, 29, 18, 200]);
            stamp(canvas, &self.picture(inset), area);
        }
    }

    /// Draws a visual as a plain cell of a colour.
    pub fn fill_cell(canvas: &mut RgbaImage, scene: &Scene, visual: &Visual, [red, green, blue]: [u8; 3]) {
        fill(canvas, cell_area(scene, canvas.dimensions(), visual.x, visual.y), [red, green, blue, 255]);
    }

    /// How many cells wide and high an image is.
    pub fn cells_covered(&self, scene: &Scene, name: &str) -> (f64, f64) {
        let cells = |pixels: u32| f64::from(pixels) / f64::from(scene.cell_size);
        self.assets.picture(name).map_or((1.0, 1.0), |picture| (cells(picture.width()), cells(picture.height())))
    }

    /// An image's pixels, or the placeholder's.
    pub fn picture(&self, name: &str) -> Arc<RgbaImage> {
        self.assets.picture(name).unwrap_or_else(|| PLACEHOLDER.clone())
    }

    fn ground_picture(&self, name: &str) -> Option<Arc<RgbaImage>> {
        Some(name).filter(|name| !name.is_empty()).and_then(|name| self.assets.picture(name))
    }

    fn draw_ground(&self, scene: &Scene, size: (u32, u32)) -> RgbaImage {
        let mut canvas = RgbaImage::from_pixel(size.0, size.1, GRASS);
        let whole = Area { left: 0.0, top: 0.0, width: size.0.into(), height: size.1.into() };
        if let Some(backdrop) = scene.board_ground.as_ref().and_then(|name| self.ground_picture(name)) {
            stamp(&mut canvas, &backdrop, whole);
        } else if scene.width <= size.0 && scene.height <= size.1 {
            let tile = self.ground_picture(&scene.ground).unwrap_or_else(|| PLAIN_GROUND.clone());
            for (x, y) in (0..scene.width).flat_map(|x| (0..scene.height).map(move |y| (x, y))) {
                stamp(&mut canvas, &tile, cell_area(scene, size, x.into(), y.into()));
            }
        }
        canvas
    }
}

fn cell_area(scene: &Scene, canvas: (u32, u32), x: f64, y: f64) -> Area {
    let width = f64::from(canvas.0) / f64::from(scene.width);
    let height = f64::from(canvas.1) / f64::from(scene.height);
    Area { left: x * width, top: f64::from(canvas.1) - (y + 1.0) * height, width, height }
}

const GRASS: Rgba<u8> = Rgba([207, 227, 180, 255]);

static PLAIN_GROUND: LazyLock<Arc<RgbaImage>> = LazyLock::new(|| {
    Arc::new(RgbaImage::from_fn(50, 50, |x, y| if x == 49 || y == 49 { Rgba([186, 208, 158, 255]) } else { GRASS }))
});

/// A question mark on a square of a colour that no one would take for the game's own.
static PLACEHOLDER: LazyLock<Arc<RgbaImage>> = LazyLock::new(|| {
    let inside = |x: u32, y: u32| (2..23).contains(&x) && (2..23).contains(&y);
    let mut square = RgbaImage::from_fn(25, 25, |x, y| Rgba([214, 51, 132, if inside(x, y) { 255 } else { 0 }]));
    let whole = Area { left: 0.0, top: 0.0, width: 25.0, height: 25.0 };
    lettering::write_centred(&mut square, "?", whole, Color([255; 4]));
    Arc::new(square)
});
