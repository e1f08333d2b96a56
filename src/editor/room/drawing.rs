//! Draws a room template's grid from above, in schematic colours that do not depend on the level's theme.

use bevy_egui::egui::{Align2, Color32, FontId, Painter, Rect, Shape, Stroke, StrokeKind, vec2};
use glam::IVec2;

use super::OpenTemplate;
use super::brush::{Brush, BrushPaint};
use super::grid::{GridTile, SpotMarker, TRANSPARENT, TemplateGrid, TileGlyphs};
use super::spec::TemplateSpec;
use crate::content::defs::{DOOR_APPROACH_DEPTH, DOOR_CLEARANCE, PropDef, RawDoors, Spot, TileDef, TileKind, TileLook};
use crate::dungeon::export::palette;
use crate::editor::EditorContext;
use crate::editor::viewport::TileTransform;
use crate::editor::widgets::{GOLD, GREEN, RED, TEXT, VOID, colour};
use crate::grid::{Bounds, Tile};

const SPOT_COLOURS: [&str; Spot::ALL.len()] = ["#ff5d73", "#ffd166", "#3ee6a8", "#ff2e88", "#b9c0e4"];
const AREA_COLOURS: [&str; 6] = ["#6cc4ff", "#ffb0e0", "#d6f27a", "#ffb37a", "#d68cff", "#7af2dc"];

/// The colour of `tile`: red if it is unknown, and `None` for void.
pub(super) fn tile_colour(tile: Option<&TileDef>) -> Option<Color32> {
    let Some(tile) = tile else { return Some(RED) };
    palette::tile_colour(tile).map(colour)
}

pub(super) fn draw_tile(painter: &Painter, rect: Rect, tile: Option<&TileDef>) {
    painter.rect_filled(rect, 0.0, tile_colour(tile).unwrap_or(VOID));
    let line = Stroke::new((rect.width() / 14.0).max(1.0), TEXT);
    if tile.is_some_and(|tile| !tile.changes.is_empty()) {
        let corner = [[0.0, 0.0], [0.4, 0.0], [0.0, 0.4]].map(|point| rect.lerp_inside(point));
        painter.add(Shape::convex_polygon(corner.into(), GOLD, Stroke::NONE));
    }
    if tile.is_some_and(|tile| tile.track.is_some()) {
        painter.rect_stroke(rect.shrink(rect.width() * 0.28), 0.0, line, StrokeKind::Middle);
    } else if tile.is_some_and(|tile| tile.revolves.is_some()) {
        painter.circle_stroke(rect.center(), rect.width() * 0.22, line);
    } else if let Some(points) = tile.and_then(|tile| tile.points.as_ref()) {
        let arrow = vec2(points.way.vector().x, points.way.vector().y) * rect.width() * 0.22;
        let [tip, back] = [rect.center() + arrow, rect.center() - arrow * 0.6];
        painter.line(vec![back + arrow.rot90(), tip, back - arrow.rot90()], line);
    } else if tile.is_some_and(|tile| matches!(tile.look, TileLook::Fence(_))) {
        for across in [0.2, 0.5, 0.8] {
            painter.line_segment([0.15, 0.85].map(|down| rect.lerp_inside([across, down])), line);
        }
    }
}

pub(super) fn draw_marker(painter: &Painter, rect: Rect, marker: &SpotMarker, context: &EditorContext) {
    let letter = |colour| {
        painter.text(
            rect.center(),
            Align2::CENTER_CENTER,
            marker.glyph,
            FontId::monospace((rect.height() * 0.5).round().clamp(6.0, 40.0)),
            colour,
        )
    };
    if marker.is_area() {
        let tint = colour(AREA_COLOURS[marker.glyph as usize % AREA_COLOURS.len()]);
        painter.rect_filled(rect.shrink(1.0), 2.0, tint.gamma_multiply(0.8));
        letter(VOID);
    } else if let Some((ui_painter, prop)) =
        context.ui_painter.as_ref().zip(marker.prop_name().and_then(|name| context.content.find::<PropDef>(&name).ok()))
    {
        ui_painter.with_inner(painter).icon(context.content[prop].sprite, rect.shrink(1.0), Color32::WHITE);
    } else if let Some(spot) = marker.spot() {
        painter.circle(
            rect.center(),
            rect.height() * 0.36,
            colour(SPOT_COLOURS[spot as usize]),
            Stroke::new(1.0, VOID),
        );
        letter(VOID);
    } else {
        letter(TEXT);
    }
}

pub(super) struct GridPainter<'a> {
    pub painter: &'a Painter,
    pub transform: TileTransform,
    pub context: &'a EditorContext<'a>,
    pub brush: &'a Brush,
}

impl GridPainter<'_> {
    pub fn draw(&self, template: &OpenTemplate, grid: &TemplateGrid, selection: Option<Bounds>, cursor: Option<Tile>) {
        let painter = self.painter;
        let glyphs = TileGlyphs(self.context.content);
        for (at, grid_tile) in grid.iter() {
            let rect = self.transform.tile_rect(at).shrink(0.5);
            draw_tile(painter, rect, glyphs.def(grid_tile.tiles[0]));
            // A secondary layer's tile is drawn as an inset: large for the layer being painted, and small for others.
            for (layer, &glyph) in
                grid_tile.tiles.iter().enumerate().skip(1).filter(|(_, glyph)| **glyph != TRANSPARENT)
            {
                let inset = rect.shrink(rect.width() * if layer == self.brush.layer { 0.1 } else { 0.28 });
                draw_tile(painter, inset, glyphs.def(glyph));
                painter.rect_stroke(inset, 0.0, Stroke::new(1.0, GOLD), StrokeKind::Middle);
            }
            if let Some(marker) = &grid_tile.marker {
                draw_marker(painter, rect, marker, self.context);
            }
        }
        if let Some(file) = &template.file {
            if file.spec.doors == RawDoors::Cut {
                file.spec.doorways().for_each(|(doorway, _)| self.outline(doorway, 1.0, GREEN));
            }
            self.draw_door_clearance(&file.spec, grid);
        }
        for at in template.problems.iter().filter_map(|&(at, _)| at) {
            painter.rect_filled(self.transform.tile_rect(at), 0.0, RED.gamma_multiply(0.25));
            self.outline(at.around(0), 2.0, RED);
        }
        if let Some(selection) = selection {
            self.outline(selection, 2.0, GREEN);
        }
        if let Some(at) = cursor {
            let size = grid.bounds().size;
            for pose in self.brush.symmetry.poses(size) {
                self.outline(Tile::from(pose.point(at.xy(), size)).around(0), 1.5, TEXT);
            }
        }
    }

    /// Draws a dot on each tile near a door where the current paint is not allowed.
    fn draw_door_clearance(&self, spec: &TemplateSpec, grid: &TemplateGrid) {
        let glyphs = TileGlyphs(self.context.content);
        let is_empty_floor = |grid_tile: &GridTile| {
            grid_tile.marker.is_none() && glyphs.kind(grid_tile.tiles[0]) == Some(TileKind::Floor)
        };
        let reach = match &self.brush.paint {
            BrushPaint::Marker(Some(marker)) if marker.is_enemy(self.context.content) => IVec2::splat(DOOR_CLEARANCE),
            _ => IVec2::new(DOOR_APPROACH_DEPTH, 0),
        };
        for (doorway, side) in spec.doorways() {
            let reach = side.offset().abs() * reach.x + side.offset().perp().abs() * reach.y;
            let near = Bounds::new(doorway.origin.offset(-reach), doorway.size + reach * 2);
            for at in near.tiles().filter(|&at| grid.get(at).is_some_and(is_empty_floor)) {
                self.painter.circle_filled(
                    self.transform.point(at.centre()),
                    self.transform.scale * 0.06,
                    GREEN.gamma_multiply(0.7),
                );
            }
        }
    }

    fn outline(&self, tiles: Bounds, width: f32, colour: Color32) {
        self.painter.rect_stroke(self.transform.rect(tiles), 1.0, Stroke::new(width, colour), StrokeKind::Inside);
    }
}
