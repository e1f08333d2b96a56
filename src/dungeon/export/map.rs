//! Draws a floor as an SVG or PNG map, with a legend. A room's colour shows what it is for, its frame shows which part
//! of the floor it belongs to, and its caption lists its spawns.

use std::collections::BTreeMap;
use std::fmt::Write;

use glam::Vec2;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg;

use super::palette::{DOTS, SECRET, dot_index, purpose_colour, tint};
use crate::content::Content;
use crate::content::defs::{Designation, Purpose, TileKind};
use crate::dungeon::floor::{Floor, Room};
use crate::grid::{Bounds, Direction, Tile};

// Lengths on the map are in tiles.
const MARGIN: f32 = 5.0;
const LEGEND_WIDTH: f32 = 46.0;
const LEGEND_LINE_HEIGHT: f32 = 3.3;
const PIXELS_PER_TILE: f32 = 7.0;
const MAX_PIXELS: f32 = 6000.0;

const VOID_COLOUR: &str = "#0b0d17";
const WALL_COLOUR: &str = "#262c49";
const CHANGING_COLOUR: &str = "#8a6a3c";
const MOVING_COLOUR: &str = "#3c7a86";
const TEXT_COLOUR: &str = "#e8ecff";
const MUTED_TEXT_COLOUR: &str = "#8d98cc";

/// Escapes `text` for XML, and replaces the characters that XML forbids.
fn escaped(text: &str) -> String {
    let safe = |glyph: char| match glyph {
        '<' | '>' | '&' | '"' | '\'' => format!("&#{};", u32::from(glyph)),
        '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER.into(),
        _ if glyph.is_control() => char::REPLACEMENT_CHARACTER.into(),
        _ => glyph.into(),
    };
    text.chars().map(safe).collect()
}

impl Floor {
    /// The map that `microrogue generate --format svg` writes, on one line.
    pub fn to_svg(&self, content: &Content) -> String {
        let mut map = SvgMap { content, floor: self, svg: String::new() };
        for room in &self.rooms {
            map.draw_tiles(room);
        }
        for room in &self.rooms {
            map.draw_edges(room);
        }
        for spawn in self.spawns.iter().rev() {
            map.draw_dot(dot_index(content, spawn), spawn.tile.centre());
        }
        let mut amounts = vec![BTreeMap::<&str, u32>::new(); self.rooms.len()];
        for (room, name) in self.spawns.iter().filter_map(|spawn| Some((spawn.room, spawn.contents_entry.as_deref()?)))
        {
            *amounts[room.index()].entry(name).or_default() += 1;
        }
        for (room, amounts) in self.rooms.iter().zip(&amounts) {
            map.draw_caption(room, amounts);
        }

        let tiles = self.tiles.bounds().size.as_vec2();
        let legend_end = map.draw_legend(Vec2::new(tiles.x + MARGIN, 2.0));
        let size = Vec2::new(tiles.x + MARGIN + LEGEND_WIDTH, tiles.y.max(legend_end)) + MARGIN * 2.0;
        let pixels = (size * PIXELS_PER_TILE).ceil();
        let Vec2 { x: width, y: height } = size;
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{}\" height=\"{}\" viewBox=\"0 0 {width} {height}\" \
             font-family=\"Hack, 'DejaVu Sans Mono', Consolas, monospace\" stroke-linejoin=\"round\">\
             <rect x=\"-1%\" y=\"-1%\" width=\"102%\" height=\"102%\" fill=\"{VOID_COLOUR}\"/><g transform=\"translate({MARGIN} {MARGIN})\">{}</g></svg>",
            pixels.x, pixels.y, map.svg
        )
    }

    /// The map of [`Floor::to_svg`] as a PNG file, at most 6000 pixels along a side.
    pub fn to_png(&self, content: &Content) -> Vec<u8> {
        let font = usvg::FontdbResolver::new(|| {
            let mut fonts = usvg::fontdb::Database::new();
            fonts.load_font_data(epaint_default_fonts::HACK_REGULAR.to_vec());
            fonts
        });
        let resolvers = usvg::Resolvers { font: &font, ..Default::default() };
        let tree = usvg::Tree::from_str(&self.to_svg(content), &usvg::Options::default(), &resolvers)
            .expect("the map is valid SVG");
        let size = Vec2::new(tree.size().width(), tree.size().height());
        let scale = (MAX_PIXELS / size.max_element()).min(1.0);
        let mut pixmap = Pixmap::new((size.x * scale) as u32, (size.y * scale) as u32).expect("the map has a size");
        resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
        pixmap.encode_png().expect("a picture in memory can be encoded")
    }
}

/// The SVG elements of a map, while they are being written.
struct SvgMap<'a> {
    content: &'a Content,
    floor: &'a Floor,
    svg: String,
}

impl SvgMap<'_> {
    fn draw_tiles(&mut self, room: &Room) {
        let bounds = room.bounds();
        let mut paths = BTreeMap::<&str, String>::new();
        let colour = |at: Tile| match &self.content[self.floor.tiles[at]] {
            tile if !tile.changes.is_empty() => Some(CHANGING_COLOUR),
            tile if tile.moves_things() => Some(MOVING_COLOUR),
            tile => match tile.kind {
                TileKind::Void | TileKind::Pit => None,
                TileKind::Wall | TileKind::Secret => Some(WALL_COLOUR),
                TileKind::Floor | TileKind::Door => Some(tint(room.designation)),
            },
        };
        let tiles: Vec<_> = bounds.tiles().map(|at| (at.xy(), colour(at))).collect();
        for run in tiles.chunk_by(|a, b| a.0.y == b.0.y && a.1 == b.1) {
            if let (at, Some(colour)) = run[0] {
                _ = write!(
                    paths.entry(colour).or_default(),
                    "M{} {}h{length}v1h-{length}z",
                    at.x,
                    at.y,
                    length = run.len()
                );
            }
        }
        for (colour, path) in paths {
            _ = write!(self.svg, r#"<path d="{path}" fill="{colour}" shape-rendering="crispEdges"/>"#);
        }
    }

    /// Draws the room's doors, the boundaries between its cells, and a frame in the colour of its purpose.
    fn draw_edges(&mut self, room: &Room) {
        for door in room.doors.iter().filter(|door| matches!(door.side, Direction::Right | Direction::Down)) {
            self.draw_rect(
                door.tiles().centre(),
                door.tiles().size.as_vec2(),
                if door.secret { SECRET } else { TEXT_COLOUR },
            );
        }
        for cell in room.block.cells() {
            for side in room.block.areas(cell).iter().filter(|side| matches!(side, Direction::Right | Direction::Down))
            {
                self.draw_dashed_line(cell.doorway(side).centre(), side.vector().perp() * 6.5);
            }
        }
        if let Some(colour) = self.purpose_colour(&room.purpose) {
            let Bounds { origin, size } = room.interior();
            self.draw_frame(origin.xy().as_vec2(), size.as_vec2(), colour);
        }
    }

    fn purpose_colour(&self, purpose: &Purpose) -> Option<&'static str> {
        purpose_colour(&self.content[self.floor.level], purpose)
    }

    /// Writes the room's designation, and the amount that it has of each of the level's totals.
    fn draw_caption(&mut self, room: &Room, amounts: &BTreeMap<&str, u32>) {
        let bounds = room.bounds();
        let mut lines = Vec::new();
        if !room.designation.is_hall() && room.designation != Designation::Hub {
            lines.push(room.designation.name().to_uppercase());
        }
        if room.parts.iter().any(|part| !self.content[part.template].areas.is_empty()) {
            lines.push("handmade".into());
        }
        lines.extend(amounts.iter().map(|(name, amount)| format!("{amount} {name}")));
        for (row, line) in (0_u8..).zip(&lines) {
            self.draw_text(
                bounds.origin.xy().as_vec2() + Vec2::new(1.5, 2.9 + 1.9 * f32::from(row)),
                1.7,
                TEXT_COLOUR,
                line,
            );
        }
    }

    /// Draws the legend from its top-left `corner`, and returns the `y` of its bottom.
    fn draw_legend(&mut self, corner: Vec2) -> f32 {
        let floor = self.floor;
        let level = &self.content[floor.level];
        self.draw_text(corner + Vec2::Y * 2.0, 4.0, TEXT_COLOUR, level.name.english());
        self.draw_text(corner + Vec2::Y * 6.0, 2.0, MUTED_TEXT_COLOUR, &format!("seed {}", floor.seed));
        self.draw_text(
            corner + Vec2::Y * 9.0,
            2.0,
            MUTED_TEXT_COLOUR,
            &format!("rooms {}, loops {}", floor.rooms.len(), floor.loops()),
        );
        let mut at = corner + Vec2::new(1.2, 12.0);
        // Writes the next line's label, after an extra `gap`, and returns the position for the line's symbol.
        let mut add_line = |map: &mut Self, label: &str, gap: f32| {
            at.y += LEGEND_LINE_HEIGHT + gap;
            map.draw_text(at + Vec2::new(3.0, 0.7), 2.0, TEXT_COLOUR, label);
            at
        };
        for designation in floor.rooms.iter().map(|room| room.designation).collect::<std::collections::BTreeSet<_>>() {
            let at = add_line(self, &designation.name().replace('_', " "), 0.0);
            self.draw_rect(at, Vec2::splat(2.4), tint(designation));
        }
        for (label, colour, gap) in [
            ("door", TEXT_COLOUR, 2.0),
            ("secret door", SECRET, 0.0),
            ("changing tiles", CHANGING_COLOUR, 0.0),
            ("belt, current or track", MOVING_COLOUR, 0.0),
        ] {
            let at = add_line(self, label, gap);
            self.draw_rect(at, Vec2::new(2.4, 0.9), colour);
        }
        let symbol_at = add_line(self, "area connection", 0.0);
        self.draw_dashed_line(symbol_at, Vec2::X * 1.4);
        let sections = level.sections.iter().map(|(name, _)| Purpose::Section(name.clone()));
        for purpose in [Purpose::Near, Purpose::Far].into_iter().chain(sections) {
            let at = add_line(
                self,
                &format!("purpose: {}", purpose.name()),
                if purpose == Purpose::Near { 2.0 } else { 0.0 },
            );
            self.draw_frame(at - 1.1, Vec2::splat(2.2), self.purpose_colour(&purpose).unwrap_or(WALL_COLOUR));
        }
        for (dot, (label, ..)) in DOTS.into_iter().enumerate() {
            let at = add_line(self, label, if dot == 0 { 2.0 } else { 0.0 });
            self.draw_dot(dot, at);
        }
        let totals = level.contents.iter().enumerate().map(|(index, (name, total))| {
            add_line(self, &format!("{} {name}", total.amount.0), if index == 0 { 2.0 } else { 0.0 }).y
        });
        totals.fold(0.0, f32::max) + LEGEND_LINE_HEIGHT
    }

    fn draw_rect(&mut self, centre: Vec2, size: Vec2, colour: &str) {
        let Vec2 { x, y } = centre - size / 2.0;
        _ = write!(self.svg, r#"<rect x="{x}" y="{y}" width="{}" height="{}" fill="{colour}"/>"#, size.x, size.y);
    }

    fn draw_frame(&mut self, Vec2 { x, y }: Vec2, Vec2 { x: width, y: height }: Vec2, colour: &str) {
        _ = write!(
            self.svg,
            r#"<path d="M{x} {y}h{width}v{height}h-{width}z" fill="none" stroke="{colour}" stroke-width=".25"/>"#
        );
    }

    fn draw_dashed_line(&mut self, centre: Vec2, half_length: Vec2) {
        let Vec2 { x, y } = centre - half_length;
        let length = half_length * 2.0;
        _ = write!(
            self.svg,
            r#"<path d="M{x} {y}l{} {}" stroke="{TEXT_COLOUR}" stroke-width=".2" stroke-dasharray=".6"/>"#,
            length.x, length.y
        );
    }

    fn draw_dot(&mut self, style: usize, Vec2 { x, y }: Vec2) {
        let (_, colour, radius) = DOTS[style];
        _ = write!(
            self.svg,
            r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{colour}" stroke="{VOID_COLOUR}" stroke-width=".15"/>"#
        );
    }

    fn draw_text(&mut self, Vec2 { x, y }: Vec2, size: f32, colour: &str, text: &str) {
        let halo = format!(r#"stroke="{VOID_COLOUR}" stroke-width=".45" stroke-opacity=".8" paint-order="stroke""#);
        _ = write!(
            self.svg,
            r#"<text x="{x}" y="{y}" font-size="{size}" fill="{colour}" {halo}>{}</text>"#,
            escaped(text)
        );
    }
}
