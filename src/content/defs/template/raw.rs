//! A template as written in RON, and its conversion to a [`Template`].

use glam::IVec2;
use schemars::JsonSchema;
use serde::Deserialize;

use super::picture::Picture;
use super::shape::{RawDoors, RawKit};
use super::validation::{self, ReportLevel, TileProblem};
use super::{Area, AreaContent, Designation, MAX_LAYERS, Quantity, Spot, Template, TemplateShape};
use crate::content::defs::{EnemyCollection, Joins, PropDef, RoomCollection, RoomSet, TileDef, TileKind};
use crate::content::read_context::{Problem, Spanned};
use crate::content::schema::record_field_order;
use crate::content::units::Fraction;
use crate::content::{Entries, Id};
use crate::grid::{Block, Grid, Pose, ROOM_SIZE, Tile, Turns};

/// The template of a room, or of one piece of a kit.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Template", transform = record_field_order::<Self>)]
pub(in crate::content) struct RawTemplate {
    /// What the room is for.
    designation: Designation,
    /// Where the doors are.
    doors: Spanned<RawDoors>,
    /// Makes the template a piece of a kit, which is a set of one-cell templates that join into a larger room.
    #[serde(default)]
    kit: Option<Spanned<RawKit>>,
    /// Whether the generator may rotate the room.
    #[serde(default = "crate::content::defs::yes")]
    rotate: bool,
    /// Whether the generator may mirror the room.
    #[serde(default = "crate::content::defs::yes")]
    mirror: bool,
    /// The collections that the room adds itself to, with its weight in each.
    #[serde(default)]
    joins: Joins<RoomCollection>,
    /// Makes the room the one in which this collection of bosses is fought. Other bosses get it only if no other fits.
    #[serde(default)]
    boss: Option<Id<EnemyCollection>>,
    /// The room set that furnishes the room, in place of the level's.
    #[serde(default)]
    furnish: Option<Id<RoomSet>>,
    /// The meaning of extra characters in `tiles` and `spots`.
    #[serde(default)]
    legend: Entries<char, LegendEntry>,
    /// The room's tiles, each written as the `glyph` of a tile or as a character of `legend`.
    tiles: Picture,
    /// Up to three layers of optional tiles. A later layer covers an earlier one.
    #[serde(default)]
    secondary: Vec<SecondaryLayer>,
    /// Where things may spawn: `e` an enemy, `b` a boss, `l` loot, `p` the player, `d` a required prop of the room
    /// definition, or a character of `legend`. Tile characters are ignored, so start from a copy of `tiles`.
    #[serde(default)]
    spots: Option<Picture>,
}

/// Tiles that replace those of the main picture, all together or not at all.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename = "Layer")]
#[schemars(rename = "SecondaryLayer")]
struct SecondaryLayer {
    /// The chance that the layer is used.
    chance: Fraction,
    /// The replacement tiles. A space changes nothing.
    tiles: Picture,
}

/// What a character of a room's `legend` stands for.
#[derive(Deserialize, JsonSchema)]
enum LegendEntry {
    /// This tile, wherever `tiles` or a secondary layer has the character.
    Tile(Id<TileDef>),
    /// This prop, on every tile that has the character.
    Prop(Id<PropDef>),
    /// An amount of something, spawned on tiles that have the character. A room with an area is handmade.
    Area(Spanned<Quantity>, Spanned<AreaContent>),
}

/// A picture as indices into the tile definitions. `None` where a secondary layer changes nothing.
type TileIndices = Grid<Option<usize>>;

impl RawTemplate {
    /// Reads the pictures, and checks that the room can be played.
    pub fn build(self, tiles: &[TileDef], report_level: ReportLevel, problems: &mut Vec<Problem>) -> Option<Template> {
        let problems_before = problems.len();
        let poses =
            Pose::all().filter(|pose| (self.mirror || !pose.mirrored) && (self.rotate || pose.turns == Turns::NONE));
        let shape = TemplateShape::new(self.size_in_cells(problems)?, &self.doors, self.kit.as_deref(), poses);
        problems.extend(shape.problem(self.designation, &self.doors, self.kit.as_ref()));
        if let Some(extra) = self.secondary.get(MAX_LAYERS) {
            problems
                .push(Problem::new(extra.tiles.span(), format!("a room has at most {MAX_LAYERS} secondary layers")));
            return None;
        }
        let size = Block::of_size(shape.drawn_socket.cells).bounds().size;
        let glyphs = self.tile_glyphs(tiles);
        let layer_tiles: Vec<_> = (self.pictures().enumerate())
            .map(|(layer, picture)| read_tiles(picture, size, layer > 0, &glyphs, problems))
            .collect();
        let mut template = Template {
            designation: self.designation,
            shape,
            joins: self.joins.clone(),
            boss: self.boss,
            furnish: self.furnish,
            layers: self.secondary.iter().map(|layer| layer.chance.0).collect(),
            tile_variants: Vec::new(),
            spots: Vec::new(),
            capacity: Default::default(),
            props: Vec::new(),
            areas: Vec::new(),
        };
        self.read_spots(size, tiles, &mut template, problems);
        let layer_tiles: Vec<TileIndices> = layer_tiles.into_iter().collect::<Option<_>>()?;
        // An unknown character has been reported, and stands for the first tile from here on, so there must be one.
        if tiles.is_empty() {
            return None;
        }
        for layer_bits in 0..1 << self.secondary.len() {
            let report_level = if problems.len() == problems_before { Some(report_level) } else { None };
            let tile_variant = self.tile_variant(&template, layer_bits, &layer_tiles, tiles, report_level, problems);
            template.tile_variants.push(tile_variant);
        }
        Some(template)
    }

    /// The character and the index of each tile that the pictures may use. Those of the legend come first.
    fn tile_glyphs(&self, tiles: &[TileDef]) -> Vec<(char, usize)> {
        let own = self.legend.iter().filter_map(|(&glyph, entry)| match entry {
            LegendEntry::Tile(tile) => Some((glyph, tile.index())),
            LegendEntry::Prop(_) | LegendEntry::Area(..) => None,
        });
        let all = own.chain(tiles.iter().enumerate().filter_map(|(index, tile)| Some((tile.glyph()?, index))));
        all.filter(|&(_, index)| tiles.get(index).is_some_and(|tile| tile.kind != TileKind::Secret)).collect()
    }

    /// The main picture, then the layers.
    fn pictures(&self) -> impl Iterator<Item = &Picture> {
        [&self.tiles].into_iter().chain(self.secondary.iter().map(|layer| &layer.tiles))
    }

    /// The width and height of the main picture in cells. Reports a problem and returns `None` if the size is not
    /// allowed.
    fn size_in_cells(&self, problems: &mut Vec<Problem>) -> Option<IVec2> {
        let size = self.tiles.size();
        let size_in_cells =
            size.to_array().map(|side| [ROOM_SIZE, ROOM_SIZE * 2 - 1].iter().position(|&fits| fits == side));
        let message = match (size_in_cells, self.doors.sides()) {
            ([Some(x), Some(y)], None) => return Some(IVec2::new(x as i32, y as i32) + 1),
            ([Some(x), Some(y)], Some(_)) if x + y > 0 => "a picture of several cells needs `doors: Cut`".into(),
            (_, Some(_)) => return Some(IVec2::ONE),
            (_, None) => format!("each side of a room is 15 or 29 tiles, but this one is {}×{}", size.x, size.y),
        };
        problems.push(Problem::new(self.tiles.span(), message));
        None
    }

    /// Fills in the spots, props and areas of `template` from the `spots` picture and the legend.
    fn read_spots(&self, size: IVec2, tiles: &[TileDef], template: &mut Template, problems: &mut Vec<Problem>) {
        let marks = self.spots.as_ref().and_then(|picture| picture.glyphs(size, problems)).unwrap_or_default();
        for (glyph, entry) in self.legend.iter() {
            let marked = marks.iter().filter(|(_, mark)| *mark == glyph).map(|(at, _)| at);
            match entry {
                LegendEntry::Tile(_) => {}
                &LegendEntry::Prop(prop) => template.props.extend(marked.map(|at| (at, prop))),
                LegendEntry::Area(quantity, of) => {
                    template.areas.push(Area { quantity: quantity.clone(), of: of.clone(), tiles: marked.collect() });
                }
            }
        }
        let Some(picture) = &self.spots else { return };
        for (at, &glyph) in marks.iter().filter(|(_, glyph)| self.legend.get(glyph).is_none()) {
            if let Some(spot) = Spot::ALL.into_iter().find(|spot| spot.glyph() == glyph) {
                template.spots.push((at, spot));
                template.capacity[spot as usize] += 1;
            // `spots` is usually written over a copy of `tiles`, so tile characters are ignored.
            } else if !tiles.iter().any(|tile| tile.glyph() == Some(glyph)) {
                let spots = Spot::ALL.map(|spot| format!("`{}` {}", spot.glyph(), spot.name())).join(", ");
                let message = format!("`{glyph}` is not in the legend, and is not a spot ({spots})");
                problems.push(Problem::new(&picture.span_of(at), message));
            }
        }
    }

    /// The tiles with the secondary layers whose bits are set in `layer_bits`. Validates them unless `report_level` is
    /// `None`.
    fn tile_variant(
        &self,
        template: &Template,
        layer_bits: usize,
        layer_tiles: &[TileIndices],
        tiles: &[TileDef],
        report_level: Option<ReportLevel>,
        problems: &mut Vec<Problem>,
    ) -> Grid<Option<Id<TileDef>>> {
        let chosen = || (0..layer_tiles.len()).filter(|layer| *layer == 0 || layer_bits >> (layer - 1) & 1 == 1);
        let topmost =
            |at: Tile| chosen().rev().find_map(|layer| Some((layer, layer_tiles[layer][at]?))).unwrap_or_default();
        let defs = Grid::from_fn(layer_tiles[0].bounds(), |at| &tiles[topmost(at).1]);
        let layers: Vec<_> = chosen().skip(1).map(|layer| layer.to_string()).collect();
        let layers_suffix =
            if layer_bits == 0 { String::new() } else { format!(", with secondary layer {}", layers.join(" and ")) };
        for TileProblem { at, in_spots, message } in report_level
            .map_or(Vec::new(), |report_level| validation::tile_problems(template, &defs, tiles, report_level))
        {
            let picture = match &self.spots {
                Some(spots) if in_spots => Some(spots),
                _ => self.pictures().nth(topmost(at).0),
            };
            problems.push(Problem::new(&picture.unwrap_or(&self.tiles).span_of(at), message + &layers_suffix));
        }
        let is_enclosed =
            |at: Tile| at.around(1).tiles().all(|near| defs.get(near).is_none_or(|tile| tile.is_plain_wall_or_void()));
        let is_placed = |at: Tile| defs[at].kind != TileKind::Void && !is_enclosed(at);
        Grid::from_fn(defs.bounds(), |at| is_placed(at).then(|| Id::new(topmost(at).1)))
    }
}

/// Looks up the tile of each character of `picture`. In a secondary layer (`is_layer`), a space stands for no change.
fn read_tiles(
    picture: &Picture,
    size: IVec2,
    is_layer: bool,
    tile_glyphs: &[(char, usize)],
    problems: &mut Vec<Problem>,
) -> Option<TileIndices> {
    let glyphs = picture.glyphs(size, problems)?;
    Some(Grid::from_fn(glyphs.bounds(), |at| {
        let glyph = glyphs[at];
        if is_layer && glyph == ' ' {
            return None;
        }
        let found = tile_glyphs.iter().find(|&&(known, _)| known == glyph);
        if found.is_none() {
            let known: Vec<_> = tile_glyphs.iter().map(|(known, _)| format!("`{known}`")).collect();
            let message = format!("no tile is drawn as `{glyph}` (known: {})", known.join(" "));
            problems.push(Problem::new(&picture.span_of(at), message));
        }
        found.map(|&(_, index)| index)
    }))
}
