//! A sheet seen from above, in colours that are the same for every theme.

use bevy_egui::egui::{Align2, Color32, FontId, Painter, Rect, Stroke, StrokeKind, vec2};
use glam::IVec2;

use super::Open;
use super::brush::{Brush, Ink};
use super::casing::Casing;
use super::sheet::{Alphabet, CLEAR, Mark, Sheet, Square};
use crate::content::defs::{DOOR_CLEARANCE, LANDING_DEPTH, PropDef, RawDoors, Spot, TileDef, TileKind, TileLook};
use crate::editor::Desk;
use crate::editor::lens::Lens;
use crate::editor::syntax::Document;
use crate::editor::widgets::{GOLD, GREEN, RED, TEXT, VOID, colour};
use crate::grid::{Bounds, Tile};

const SPOTS: [&str; Spot::ALL.len()] = ["#ff5d73", "#ffd166", "#3ee6a8", "#ff2e88", "#b9c0e4"];
const AREAS: [&str; 6] = ["#6cc4ff", "#ffb0e0", "#d6f27a", "#ffb37a", "#d68cff", "#7af2dc"];

/// `None` for void.
pub(super) fn tile_colour(tile: Option<&TileDef>) -> Option<Color32> {
    let Some(tile) = tile else { return Some(RED) };
    Some(colour(match (tile.does, tile.look) {
        (TileKind::Void, _) => return None,
        (TileKind::Floor, _) | (_, TileLook::Fence(_)) => "#556198",
        (_, TileLook::Cover) => "#aab4e6",
        (TileKind::Wall | TileKind::Secret, _) => "#252b4b",
        (TileKind::Door, _) => "#27896a",
        (TileKind::Pit, _) => "#020205",
    }))
}

pub(super) fn tile(painter: &Painter, rect: Rect, tile: Option<&TileDef>) {
    painter.rect_filled(rect, 0.0, tile_colour(tile).unwrap_or(VOID));
    let line = Stroke::new((rect.width() / 14.0).max(1.0), TEXT);
    if let Some(points) = tile.and_then(|tile| tile.points.as_ref()) {
        let way = vec2(points.way.vector().x, points.way.vector().y) * rect.width() * 0.22;
        let [tip, back] = [rect.center() + way, rect.center() - way * 0.6];
        painter.line(vec![back + way.rot90(), tip, back - way.rot90()], line);
    } else if tile.is_some_and(|tile| matches!(tile.look, TileLook::Fence(_))) {
        for across in [0.2, 0.5, 0.8] {
            painter.line_segment([0.15, 0.85].map(|down| rect.lerp_inside([across, down])), line);
        }
    }
}

pub(super) fn mark(painter: &Painter, rect: Rect, mark: &Mark, desk: &Desk) {
    let letter = |colour| {
        painter.text(
            rect.center(),
            Align2::CENTER_CENTER,
            mark.glyph,
            FontId::monospace((rect.height() * 0.5).round().clamp(6.0, 40.0)),
            colour,
        )
    };
    if mark.is_area() {
        let tint = colour(AREAS[mark.glyph as usize % AREAS.len()]);
        painter.rect_filled(rect.shrink(1.0), 2.0, tint.gamma_multiply(0.8));
        letter(VOID);
    } else if let Some((pen, prop)) =
        desk.pen.as_ref().zip(prop_of(mark).and_then(|name| desk.content.find::<PropDef>(&name).ok()))
    {
        pen.over(painter).icon(desk.content[prop].sprite, rect.shrink(1.0), Color32::WHITE);
    } else if let Some(spot) = Spot::ALL.into_iter().find(|spot| spot.glyph() == mark.glyph && mark.meaning.is_none()) {
        painter.circle(rect.center(), rect.height() * 0.36, colour(SPOTS[spot as usize]), Stroke::new(1.0, VOID));
        letter(VOID);
    } else {
        letter(TEXT);
    }
}

/// The name of the fixed prop that `mark` stands for.
pub(super) fn prop_of(mark: &Mark) -> Option<String> {
    let meaning = Document::parse(mark.meaning.as_ref().filter(|_| !mark.is_area())?)?;
    Some(meaning.root().items().next()?.word().into())
}

pub(super) struct Easel<'a> {
    pub painter: &'a Painter,
    pub lens: Lens,
    pub desk: &'a Desk<'a>,
    pub brush: &'a Brush,
}

impl Easel<'_> {
    pub fn draw(&self, open: &Open, sheet: &Sheet, selection: Option<Bounds>, cursor: Option<Tile>) {
        let (painter, alphabet) = (self.painter, Alphabet(self.desk.content));
        for (at, square) in sheet.iter() {
            let rect = self.lens.square(at).shrink(0.5);
            tile(painter, rect, alphabet.def(square.tiles[0]));
            // What a secondary layer may put there is an inset: large in the layer being painted, and small in others.
            for (layer, &glyph) in square.tiles.iter().enumerate().skip(1).filter(|(_, glyph)| **glyph != CLEAR) {
                let inset = rect.shrink(rect.width() * if layer == self.brush.layer { 0.1 } else { 0.28 });
                tile(painter, inset, alphabet.def(glyph));
                painter.rect_stroke(inset, 0.0, Stroke::new(1.0, GOLD), StrokeKind::Middle);
            }
            square.mark.iter().for_each(|own| mark(painter, rect, own, self.desk));
        }
        let cut =
            open.file.iter().filter(|file| file.casing.doors == RawDoors::Cut).flat_map(|file| file.casing.doorways());
        cut.for_each(|(doorway, _)| self.frame(doorway, 1.0, GREEN));
        open.file.iter().for_each(|file| self.kept_clear(&file.casing, sheet));
        for at in open.problems.iter().filter_map(|&(at, _)| at) {
            painter.rect_filled(self.lens.square(at), 0.0, RED.gamma_multiply(0.25));
            self.frame(at.around(0), 2.0, RED);
        }
        selection.into_iter().for_each(|selection| self.frame(selection, 2.0, GREEN));
        let size = sheet.bounds().size;
        for (at, pose) in cursor.into_iter().flat_map(|at| self.brush.symmetry.poses(size).map(move |pose| (at, pose)))
        {
            self.frame(Tile::from(pose.point(at.xy(), size)).around(0), 1.5, TEXT);
        }
    }

    /// Dots the tiles by the doors where what is on the brush may not go.
    fn kept_clear(&self, casing: &Casing, sheet: &Sheet) {
        let alphabet = Alphabet(self.desk.content);
        let is_bare =
            |square: &Square| square.mark.is_none() && alphabet.does(square.tiles[0]) == Some(TileKind::Floor);
        let reach = match &self.brush.ink {
            Ink::Mark(Some(mark)) if mark.is_enemy(self.desk.content) => IVec2::splat(DOOR_CLEARANCE),
            _ => IVec2::new(LANDING_DEPTH, 0),
        };
        for (doorway, side) in casing.doorways() {
            let reach = side.offset().abs() * reach.x + side.offset().perp().abs() * reach.y;
            let near = Bounds::new(doorway.origin.offset(-reach), doorway.size + reach * 2);
            for at in near.tiles().filter(|&at| sheet.get(at).is_some_and(is_bare)) {
                self.painter.circle_filled(
                    self.lens.point(at.centre()),
                    self.lens.scale * 0.06,
                    GREEN.gamma_multiply(0.7),
                );
            }
        }
    }

    fn frame(&self, tiles: Bounds, width: f32, colour: Color32) {
        self.painter.rect_stroke(self.lens.rect(tiles), 1.0, Stroke::new(width, colour), StrokeKind::Inside);
    }
}
