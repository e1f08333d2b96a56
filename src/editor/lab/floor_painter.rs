//! Draws a floor's map: as one rectangle for each room while only the layout is known, or else tile by tile. A `Site`
//! is a room's place in the layout, without its tiles.

use bevy_egui::egui::{Align2, Color32, FontId, Painter, Stroke, StrokeKind, vec2};

use crate::content::Content;
use crate::content::defs::TileKind;
use crate::dungeon::Floor;
use crate::dungeon::export::palette::{DOTS, SECRET, dot_index};
use crate::dungeon::floor::{Site, Spawn, SpawnKind};
use crate::editor::viewport::TileTransform;
use crate::editor::widgets::{MUTED, TEXT, VOID, colour};
use crate::grid::{Block, Bounds, Cell};

/// The size of a tile in points below which tiles and captions are too small to draw.
const MIN_DETAIL_SCALE: f32 = 1.8;
const WALL: &str = "#1b2038";

pub(super) struct FloorPainter<'a> {
    pub painter: &'a Painter,
    pub transform: TileTransform,
}

pub(super) fn total_bounds<'a>(sites: impl IntoIterator<Item = &'a Site>) -> Bounds {
    sites.into_iter().map(Site::bounds).reduce(Bounds::union).unwrap_or_default()
}

impl FloorPainter<'_> {
    fn is_in_view(&self, site: &Site) -> bool {
        self.painter.clip_rect().intersects(self.transform.rect(site.bounds()))
    }

    /// Draws each room as a rectangle with its doors. `tint` gives the colour of the room at an index.
    pub fn blocks(&self, sites: &[Site], tint: impl Fn(usize) -> Color32) {
        for (index, site) in sites.iter().enumerate().filter(|(_, site)| self.is_in_view(site)) {
            let inset = if site.designation.is_hall() { 4 } else { 2 };
            for door in &site.doors {
                let passage = self.transform.rect(door.tiles().union(door.tiles().offset(-door.side.offset() * inset)));
                self.painter.rect_filled(passage, 0.0, if door.secret { colour(SECRET) } else { tint(index) });
            }
            self.painter.rect_filled(
                self.transform.rect(site.bounds().grown(-inset)),
                self.transform.scale,
                tint(index),
            );
        }
    }

    pub fn floor(&self, content: &Content, floor: &Floor, sites: &[Site], tint: impl Fn(usize) -> Color32) {
        if self.transform.scale < MIN_DETAIL_SCALE {
            return self.blocks(sites, tint);
        }
        let wall = colour(WALL);
        let secret = colour(SECRET);
        for (index, site) in sites.iter().enumerate().filter(|(_, site)| self.is_in_view(site)) {
            self.painter.add(self.transform.tile_mesh(site.bounds(), |at| match content[floor.tiles[at]].kind {
                TileKind::Void | TileKind::Pit => None,
                TileKind::Wall => Some(wall),
                TileKind::Secret => Some(secret),
                TileKind::Door => Some(MUTED),
                TileKind::Floor => Some(tint(index)),
            }));
        }
        let is_decoration = |spawn: &&Spawn| matches!(spawn.kind, SpawnKind::Prop(_)) && spawn.contents_entry.is_none();
        for spawn in
            floor.spawns.iter().filter(|spawn| !is_decoration(spawn) && self.is_in_view(&sites[spawn.room.index()]))
        {
            let (_, hex, radius) = DOTS[dot_index(content, spawn)];
            self.painter.circle_filled(
                self.transform.point(spawn.tile.centre()),
                radius * self.transform.scale,
                colour(hex),
            );
        }
    }

    pub fn caption(&self, site: &Site, text: &str) {
        if self.transform.scale >= MIN_DETAIL_SCALE && self.is_in_view(site) && !text.is_empty() {
            let galley = self.painter.layout_no_wrap(text.into(), FontId::proportional(12.0), TEXT);
            let rect = Align2::CENTER_CENTER.anchor_size(self.transform.point(site.bounds().centre()), galley.size());
            self.painter.rect_filled(rect.expand2(vec2(3.0, 0.0)), 3.0, VOID.gamma_multiply(0.7));
            self.painter.galley(rect.min, galley, TEXT);
        }
    }

    pub fn outline(&self, site: &Site, colour: Color32) {
        let rect = self.transform.rect(site.interior());
        self.painter.rect_stroke(rect, 3.0, Stroke::new(2.0, colour), StrokeKind::Middle);
    }

    /// Crosses out `cell`.
    pub fn cross(&self, cell: Cell, colour: Color32) {
        let rect = self.transform.rect(Block::single(cell).bounds().grown(-5));
        for ends in [[rect.left_top(), rect.right_bottom()], [rect.right_top(), rect.left_bottom()]] {
            self.painter.line_segment(ends, Stroke::new(2.0, colour));
        }
    }
}
