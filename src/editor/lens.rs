//! Tiles on the screen: fitting them into a rectangle, panning and zooming.

use bevy_egui::egui::{self, Color32, Key, PointerButton, Pos2, Rect, Response, Ui, Vec2, vec2};

use super::widgets::{command, plain};
use crate::grid::{Bounds, Tile};

const ZOOMS: (f32, f32) = (0.4, 24.0);

/// From tiles to points and back.
#[derive(Clone, Copy)]
pub(super) struct Lens {
    /// Where the corner of tile (0, 0) is.
    origin: Pos2,
    /// Points to a tile.
    pub scale: f32,
}

impl Lens {
    /// Shows `bounds` as large as fits in the middle of `rect`.
    pub fn fitting(bounds: Bounds, rect: Rect) -> Self {
        let size = bounds.size.as_vec2().max(glam::Vec2::ONE);
        let scale = (rect.size() / vec2(size.x, size.y)).min_elem().max(0.01);
        Self { origin: rect.center() - Vec2::from(bounds.centre().to_array()) * scale, scale }
    }

    pub fn point(self, at: glam::Vec2) -> Pos2 {
        self.origin + vec2(at.x, at.y) * self.scale
    }

    pub fn rect(self, bounds: Bounds) -> Rect {
        let corner = bounds.origin.xy().as_vec2();
        Rect::from_min_max(self.point(corner), self.point(corner + bounds.size.as_vec2()))
    }

    pub fn square(self, at: Tile) -> Rect {
        self.rect(at.around(0))
    }

    pub fn tile(self, point: Pos2) -> Tile {
        let at = (point - self.origin) / self.scale;
        Tile::at(glam::Vec2::new(at.x, at.y))
    }

    /// The tiles of `bounds` that have a colour, with a rectangle for each run of one colour.
    pub fn mosaic(self, bounds: Bounds, colour: impl Fn(Tile) -> Option<Color32>) -> egui::Mesh {
        let (mut mesh, tiles) = (egui::Mesh::default(), bounds.tiles().map(|at| (at, colour(at))).collect::<Vec<_>>());
        for run in tiles.chunk_by(|a, b| a.0.xy().y == b.0.xy().y && a.1 == b.1) {
            if let (first, Some(colour)) = run[0] {
                mesh.add_colored_rect(self.rect(Bounds::between(first, run[run.len() - 1].0)), colour);
            }
        }
        mesh
    }
}

/// How far a picture has been moved and enlarged from where it just fits.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct View {
    /// In points.
    pan: Vec2,
    zoom: f32,
}

impl Default for View {
    fn default() -> Self {
        Self { pan: Vec2::ZERO, zoom: 1.0 }
    }
}

impl View {
    /// The wheel zooms about the pointer. The middle button pans, and so does any with Space or if `drag_pans`.
    pub fn steer(&mut self, ui: &Ui, area: &Response, bounds: Bounds, drag_pans: bool) -> Lens {
        let (wheel, pinch, space) =
            ui.input(|input| (input.smooth_scroll_delta.y, input.zoom_delta(), input.key_down(Key::Space)));
        if let Some(pointer) = area.hover_pos() {
            let zoom = (self.zoom * pinch * (wheel / 250.0).exp()).clamp(ZOOMS.0, ZOOMS.1);
            let arm = pointer - area.rect.center();
            (self.pan, self.zoom) = (arm + (self.pan - arm) * zoom / self.zoom, zoom);
        }
        if drag_pans || space || area.dragged_by(PointerButton::Middle) {
            self.pan += area.drag_delta();
        }
        let size = area.rect.shrink(12.0).size() * self.zoom;
        Lens::fitting(bounds, Rect::from_center_size(area.rect.center() + self.pan, size))
    }

    pub fn fit_button(&mut self, ui: &mut Ui) {
        let help = "Fit the picture to the window. The wheel zooms, and the middle button or Space pans";
        if command(ui, egui::Button::new("Fit"), true, plain(Key::Home), help) {
            *self = Self::default();
        }
    }
}
