//! A room as it is written, and the reading of its pictures.

use glam::IVec2;
use serde::Deserialize;

use super::frame::{RawDoors, RawKit};
use super::picture::Picture;
use super::soundness::{self, Flaw, Flaws};
use super::{Area, Asked, Designation, Frame, MAX_LAYERS, Quantity, Spot, Template};
use crate::content::defs::{Joins, PropDef, RoomCollection, TileDef, TileKind};
use crate::content::scope::{At, Problem};
use crate::content::units::Fraction;
use crate::content::{Entries, Id};
use crate::grid::{Block, Grid, Pose, ROOM_SIZE, Tile, Turns};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::content) struct RawTemplate {
    designation: Designation,
    doors: At<RawDoors>,
    #[serde(default)]
    kit: Option<At<RawKit>>,
    #[serde(default = "crate::content::defs::yes")]
    rotate: bool,
    #[serde(default = "crate::content::defs::yes")]
    mirror: bool,
    #[serde(default)]
    joins: Joins<RoomCollection>,
    #[serde(default)]
    legend: Entries<char, Mark>,
    tiles: Picture,
    #[serde(default)]
    secondary: Vec<Layer>,
    #[serde(default)]
    spots: Option<Picture>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Layer {
    chance: Fraction,
    tiles: Picture,
}

/// What a character of the legend stands for.
#[derive(Deserialize)]
enum Mark {
    Prop(Id<PropDef>),
    Area(At<Quantity>, At<Asked>),
}

/// A picture of tiles, by their positions among the definitions. `None` where a layer changes nothing.
type Drawing = Grid<Option<usize>>;

impl RawTemplate {
    /// Reads the pictures, and checks that the room can be played.
    pub fn draw(self, tiles: &[TileDef], wanted: Flaws, problems: &mut Vec<Problem>) -> Option<Template> {
        let known = problems.len();
        let poses =
            Pose::all().filter(|pose| (self.mirror || !pose.mirrored) && (self.rotate || pose.turns == Turns::NONE));
        let frame = Frame::new(self.cells(problems)?, &self.doors, self.kit.as_deref(), poses);
        problems.extend(frame.problem(self.designation, &self.doors, self.kit.as_ref()));
        if let Some(extra) = self.secondary.get(MAX_LAYERS) {
            problems
                .push(Problem::new(extra.tiles.place(), format!("a room has at most {MAX_LAYERS} secondary layers")));
            return None;
        }
        let size = Block::of_size(frame.drawn.cells).bounds().size;
        let drawings: Vec<_> = (self.pictures().enumerate())
            .map(|(layer, picture)| read_tiles(picture, size, layer > 0, tiles, problems))
            .collect();
        let mut template = Template {
            designation: self.designation,
            frame,
            joins: self.joins.clone(),
            layers: self.secondary.iter().map(|layer| layer.chance.0).collect(),
            faces: Vec::new(),
            spots: Vec::new(),
            capacity: Default::default(),
            props: Vec::new(),
            areas: Vec::new(),
        };
        self.read_spots(size, tiles, &mut template, problems);
        let drawings: Vec<Drawing> = drawings.into_iter().collect::<Option<_>>()?;
        for choice in 0..1 << self.secondary.len() {
            let wanted = (problems.len() == known).then_some(wanted);
            let face = self.face(&template, choice, &drawings, tiles, wanted, problems);
            template.faces.push(face);
        }
        Some(template)
    }

    /// The main picture, then the layers.
    fn pictures(&self) -> impl Iterator<Item = &Picture> {
        [&self.tiles].into_iter().chain(self.secondary.iter().map(|layer| &layer.tiles))
    }

    fn cells(&self, problems: &mut Vec<Problem>) -> Option<IVec2> {
        let size = self.tiles.size();
        let cells = size.to_array().map(|side| [ROOM_SIZE, ROOM_SIZE * 2 - 1].iter().position(|&fits| fits == side));
        let message = match (cells, self.doors.sides()) {
            ([Some(x), Some(y)], None) => return Some(IVec2::new(x as i32, y as i32) + 1),
            ([Some(x), Some(y)], Some(_)) if x + y > 0 => "a picture of several cells needs `doors: Cut`".into(),
            (_, Some(_)) => return Some(IVec2::ONE),
            (_, None) => format!("each side of a room is 15 or 29 tiles, but this one is {}×{}", size.x, size.y),
        };
        problems.push(Problem::new(self.tiles.place(), message));
        None
    }

    fn read_spots(&self, size: IVec2, tiles: &[TileDef], template: &mut Template, problems: &mut Vec<Problem>) {
        let marks = self.spots.as_ref().and_then(|picture| picture.glyphs(size, problems)).unwrap_or_default();
        for (glyph, mark) in self.legend.iter() {
            let marked = marks.iter().filter(|(_, drawn)| *drawn == glyph).map(|(at, _)| at);
            match mark {
                &Mark::Prop(prop) => template.props.extend(marked.map(|at| (at, prop))),
                Mark::Area(quantity, of) => {
                    template.areas.push(Area { quantity: quantity.clone(), of: of.clone(), tiles: marked.collect() });
                }
            }
        }
        let Some(picture) = &self.spots else { return };
        for (at, &glyph) in marks.iter().filter(|(_, glyph)| self.legend.get(glyph).is_none()) {
            if let Some(spot) = Spot::ALL.into_iter().find(|spot| spot.glyph() == glyph) {
                template.spots.push((at, spot));
                template.capacity[spot as usize] += 1;
            // The spots are usually written over a copy of the tiles, and what is left of the copy means nothing.
            } else if !tiles.iter().any(|tile| *tile.glyph == glyph) {
                let spots = Spot::ALL.map(|spot| format!("`{}` {}", spot.glyph(), spot.name())).join(", ");
                let message = format!("`{glyph}` is not in the legend, and is not a spot ({spots})");
                problems.push(Problem::new(&picture.place_of(at), message));
            }
        }
    }

    /// The tiles with those layers in whose bits are set in `choice`. It reports the `wanted` flaws.
    fn face(
        &self,
        template: &Template,
        choice: usize,
        drawings: &[Drawing],
        tiles: &[TileDef],
        wanted: Option<Flaws>,
        problems: &mut Vec<Problem>,
    ) -> Grid<Option<Id<TileDef>>> {
        let chosen = || (0..drawings.len()).filter(|layer| *layer == 0 || choice >> (layer - 1) & 1 == 1);
        let topmost =
            |at: Tile| chosen().rev().find_map(|layer| Some((layer, drawings[layer][at]?))).unwrap_or_default();
        let defs = Grid::from_fn(drawings[0].bounds(), |at| &tiles[topmost(at).1]);
        let layers: Vec<_> = chosen().skip(1).map(|layer| layer.to_string()).collect();
        let when = if choice == 0 { String::new() } else { format!(", with secondary layer {}", layers.join(" and ")) };
        for Flaw { at, in_spots, message } in
            wanted.map_or(Vec::new(), |wanted| soundness::flaws(template, &defs, wanted))
        {
            let picture = self.spots.as_ref().filter(|_| in_spots).or(self.pictures().nth(topmost(at).0));
            problems.push(Problem::new(&picture.unwrap_or(&self.tiles).place_of(at), message + &when));
        }
        let is_buried = |at: Tile| at.around(1).tiles().all(|near| defs.get(near).is_none_or(|tile| tile.is_rock()));
        let is_laid = |at: Tile| defs[at].does != TileKind::Void && !is_buried(at);
        Grid::from_fn(defs.bounds(), |at| is_laid(at).then(|| Id::new(topmost(at).1)))
    }
}

fn read_tiles(
    picture: &Picture,
    size: IVec2,
    is_layer: bool,
    tiles: &[TileDef],
    problems: &mut Vec<Problem>,
) -> Option<Drawing> {
    let glyphs = picture.glyphs(size, problems)?;
    let drawable = || tiles.iter().enumerate().filter(|(_, tile)| tile.does != TileKind::Secret);
    Some(Grid::from_fn(glyphs.bounds(), |at| {
        let glyph = Some(glyphs[at]).filter(|&glyph| !is_layer || glyph != ' ')?;
        let found = drawable().find(|(_, tile)| *tile.glyph == glyph);
        if found.is_none() {
            let known: Vec<_> = drawable().map(|(_, tile)| format!("`{}`", *tile.glyph)).collect();
            let message = format!("no tile is drawn as `{glyph}` (known: {})", known.join(" "));
            problems.push(Problem::new(&picture.place_of(at), message));
        }
        found.map(|(index, _)| index)
    }))
}
