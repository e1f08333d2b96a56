//! Conversion between tile and screen coordinates, with panning and zooming.

use bevy_egui::egui::{self, Color32, Key, PointerButton, Pos2, Rect, Response, Ui, Vec2, vec2};

use super::widgets::{shortcut_button, unmodified};
use crate::grid::{Bounds, Tile};

const ZOOM_RANGE: (f32, f32) = (0.4, 24.0);

/// Converts between tile coordinates and egui points.
#[derive(Clone, Copy)]
pub(super) struct TileTransform {
    /// The screen position of the corner of tile (0, 0).
    origin: Pos2,
    /// The size of a tile in points.
    pub scale: f32,
}

impl TileTransform {
    /// The transform that centres `bounds` in `rect`, as large as fits.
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

    pub fn tile_rect(self, at: Tile) -> Rect {
        self.rect(at.around(0))
    }

    pub fn tile(self, point: Pos2) -> Tile {
        let at = (point - self.origin) / self.scale;
        Tile::at(glam::Vec2::new(at.x, at.y))
    }

    /// A mesh of the tiles in `bounds` that have a colour, with one rectangle for each horizontal run of a colour.
    pub fn tile_mesh(self, bounds: Bounds, colour: impl Fn(Tile) -> Option<Color32>) -> egui::Mesh {
        let mut mesh = egui::Mesh::default();
        let tiles: Vec<_> = bounds.tiles().map(|at| (at, colour(at))).collect();
        for run in tiles.chunk_by(|a, b| a.0.xy().y == b.0.xy().y && a.1 == b.1) {
            if let (first, Some(colour)) = run[0] {
                mesh.add_colored_rect(self.rect(Bounds::between(first, run[run.len() - 1].0)), colour);
            }
        }
        mesh
    }
}

/// The user's pan and zoom, relative to the view in which the picture just fits.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct PanZoom {
    /// The offset in points.
    pan: Vec2,
    zoom: f32,
}

impl Default for PanZoom {
    fn default() -> Self {
        Self { pan: Vec2::ZERO, zoom: 1.0 }
    }
}

impl PanZoom {
    /// Applies this frame's input and returns the resulting transform. The wheel zooms about the pointer. The middle
    /// button pans, and so does any button while Space is held or if `drag_pans` is set.
    pub fn update(&mut self, ui: &Ui, area: &Response, bounds: Bounds, drag_pans: bool) -> TileTransform {
        let (wheel, pinch, space) =
            ui.input(|input| (input.smooth_scroll_delta.y, input.zoom_delta(), input.key_down(Key::Space)));
        if let Some(pointer) = area.hover_pos() {
            let zoom = (self.zoom * pinch * (wheel / 250.0).exp()).clamp(ZOOM_RANGE.0, ZOOM_RANGE.1);
            let from_centre = pointer - area.rect.center();
            self.pan = from_centre + (self.pan - from_centre) * zoom / self.zoom;
            self.zoom = zoom;
        }
        if drag_pans || space || area.dragged_by(PointerButton::Middle) {
            self.pan += area.drag_delta();
        }
        let size = area.rect.shrink(12.0).size() * self.zoom;
        TileTransform::fitting(bounds, Rect::from_center_size(area.rect.center() + self.pan, size))
    }

    pub fn fit_button(&mut self, ui: &mut Ui) {
        let help = "Fit the picture to the window. The wheel zooms, and the middle button or Space pans";
        if shortcut_button(ui, egui::Button::new("Fit"), true, unmodified(Key::Home), help) {
            *self = Self::default();
        }
    }
}
