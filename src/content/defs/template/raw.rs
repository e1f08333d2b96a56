//! A room as it is written, and the reading of its pictures.

use glam::IVec2;
use serde::Deserialize;

use super::picture::Picture;
use super::soundness::{self, Flaw};
use super::{Designation, Doors, Spot, Template};
use crate::content::defs::{PropDef, RoomCollection, TileDef};
use crate::content::scope::{At, Notes, Problem};
use crate::content::units::Weight;
use crate::content::{Entries, Id};
use crate::grid::{Block, Cell, DoorLayout, Grid, ROOM_SIZE};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::content) struct RawTemplate {
    designation: Designation,
    doors: At<RawDoors>,
    #[serde(default)]
    joins: Entries<Id<RoomCollection>, Weight>,
    #[serde(default)]
    legend: Entries<char, Mark>,
    tiles: Picture,
    #[serde(default)]
    spots: Option<Picture>,
}

#[derive(Clone, Copy, Deserialize)]
enum RawDoors {
    Single,
    Straight,
    Turn,
    Tee,
    Cross,
    Cut,
}

/// What a character of the legend stands for.
#[derive(Clone, Copy, Deserialize)]
enum Mark {
    Prop(Id<PropDef>),
}

impl RawTemplate {
    /// Reads the pictures, and checks that the room can be played.
    pub fn draw(self, tiles: &[(Id<TileDef>, TileDef)], notes: &mut Notes) -> Option<Template> {
        let problems = &mut notes.problems;
        let cells = self.cells(problems)?;
        let size = Block { origin: Cell::default(), size: cells }.bounds().size;
        let glyphs = self.tiles.glyphs(size, problems);
        let marks = self.spots.as_ref().map(|spots| spots.glyphs(size, problems));
        let (glyphs, marks) = (glyphs?, marks.unwrap_or(Some(Grid::default()))?);

        let known = problems.len();
        let mut template = Template {
            designation: self.designation,
            doors: self.doors(problems),
            cells,
            joins: self.joins.clone(),
            tiles: self.read_tiles(&glyphs, tiles, problems),
            spots: Vec::new(),
            props: Vec::new(),
        };
        // The spots are usually written over a copy of the tiles, and what is left of the copy means nothing.
        let is_blank = |glyph: char| tiles.iter().any(|(_, tile)| *tile.glyph == glyph);
        for (at, &glyph) in marks.iter() {
            match (self.legend.get(&glyph), Spot::ALL.into_iter().find(|spot| spot.glyph() == glyph)) {
                (Some(&Mark::Prop(prop)), _) => template.props.push((at, prop)),
                (None, Some(spot)) => template.spots.push((at, spot)),
                (None, None) if is_blank(glyph) => {}
                (None, None) => {
                    let spots = Spot::ALL.map(|spot| format!("`{}` {}", spot.glyph(), spot.name())).join(", ");
                    let message = format!("`{glyph}` is not in the legend, and is not a spot ({spots})");
                    problems.push(Problem::new(&self.spots.as_ref()?.place_of(at), message));
                }
            }
        }
        if problems.len() == known {
            let kinds = Grid::from_fn(glyphs.bounds(), |at| tiles[template.tiles[at].index()].1.does);
            for Flaw { at, in_spots, message } in soundness::flaws(&template, &kinds) {
                let picture = self.spots.as_ref().filter(|_| in_spots).unwrap_or(&self.tiles);
                problems.push(Problem::new(&picture.place_of(at), message));
            }
        }
        Some(template)
    }

    fn cells(&self, problems: &mut Vec<Problem>) -> Option<IVec2> {
        if !matches!(*self.doors, RawDoors::Cut) {
            return Some(IVec2::ONE);
        }
        let size = self.tiles.size();
        let cells = size.to_array().map(|side| [ROOM_SIZE, ROOM_SIZE * 2 - 1].iter().position(|&fits| fits == side));
        if let [Some(x), Some(y)] = cells {
            return Some(IVec2::new(x as i32, y as i32) + 1);
        }
        let message = format!("each side of a room is 15 or 29 tiles, but this one is {}×{}", size.x, size.y);
        problems.push(Problem::new(self.tiles.place(), message));
        None
    }

    fn doors(&self, problems: &mut Vec<Problem>) -> Doors {
        let layout = match *self.doors {
            RawDoors::Cut => return Doors::Cut,
            RawDoors::Single => DoorLayout::Single,
            RawDoors::Straight => DoorLayout::Straight,
            RawDoors::Turn => DoorLayout::Turn,
            RawDoors::Tee => DoorLayout::Tee,
            RawDoors::Cross => DoorLayout::Cross,
        };
        if !self.designation.layouts().any(|allowed| allowed == layout) {
            let allowed: Vec<_> = self.designation.layouts().map(|layout| format!("{layout:?}")).collect();
            let message =
                format!("a {:?} cannot have {layout:?} doors, only: {}", self.designation, allowed.join(", "));
            problems.push(Problem::new(&self.doors.place, message));
        }
        Doors::Drawn(layout)
    }

    fn read_tiles(
        &self,
        glyphs: &Grid<char>,
        tiles: &[(Id<TileDef>, TileDef)],
        problems: &mut Vec<Problem>,
    ) -> Grid<Id<TileDef>> {
        Grid::from_fn(glyphs.bounds(), |at| {
            let found = tiles.iter().find(|(_, tile)| *tile.glyph == glyphs[at]);
            found.map(|&(id, _)| id).unwrap_or_else(|| {
                let known: Vec<_> = tiles.iter().map(|(_, tile)| format!("`{}`", *tile.glyph)).collect();
                let message = format!("no tile is drawn as `{}` (known: {})", glyphs[at], known.join(" "));
                problems.push(Problem::new(&self.tiles.place_of(at), message));
                Id::new(0)
            })
        })
    }
}
