//! Tiles, which say what a square of a room does, and tilesets, which say how a level looks.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{MusicDef, Sprite};
use crate::content::scope::At;
use crate::content::units::{Colour, Drift, Fraction, Speed};
use crate::content::{Content, Id, Weighted};
use crate::grid::{Direction, Pose};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TileDef {
    /// Stands for it in the pictures of rooms.
    pub glyph: At<char>,
    pub does: TileKind,
    /// For a wall: shots fly through it.
    #[serde(default)]
    pub shots_pass: bool,
    #[serde(default)]
    pub look: TileLook,
    /// Makes it a directed tile, which turns and mirrors with its room.
    #[serde(default)]
    pub points: Option<Pointing>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Pointing {
    pub way: Direction,
    /// How fast the wind on it carries a body that way.
    #[serde(default)]
    pub wind: Option<Speed>,
    /// The tile that it is after a quarter turn clockwise.
    pub turned: At<Id<TileDef>>,
}

impl TileDef {
    /// Whether it is no more than its kind.
    pub fn is_plain(&self) -> bool {
        self.look == TileLook::Plain && !self.shots_pass && self.points.is_none()
    }

    /// In tiles a second.
    pub fn wind(&self) -> Option<Vec2> {
        self.points.as_ref().and_then(|points| Some(points.way.vector() * points.wind?.0))
    }

    /// Whether it is plain wall, or void.
    pub fn is_rock(&self) -> bool {
        matches!(self.does, TileKind::Void | TileKind::Wall) && self.is_plain()
    }

    /// The tile that `id` is when its room lies in `pose`.
    pub fn posed(content: &Content, mut id: Id<Self>, pose: Pose) -> Id<Self> {
        let wanted = content[id].points.as_ref().map(|points| pose.direction(points.way));
        while let Some(points) = content[id].points.as_ref().filter(|points| Some(points.way) != wanted) {
            id = *points.turned;
        }
        id
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum TileKind {
    Void,
    Wall,
    Floor,
    Door,
    /// A door that is a wall until it is broken.
    Secret,
    Pit,
}

impl TileKind {
    /// Its character in the `tiles` of an exported floor.
    pub fn symbol(self) -> char {
        match self {
            Self::Void => ' ',
            Self::Wall => '#',
            Self::Floor => '.',
            Self::Door => '+',
            Self::Secret => 's',
            Self::Pit => 'o',
        }
    }

    /// Whether it can be walked on without harm.
    pub fn is_ground(self) -> bool {
        matches!(self, Self::Floor | Self::Door)
    }

    pub fn is_solid(self) -> bool {
        matches!(self, Self::Void | Self::Wall | Self::Secret)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub(crate) enum TileLook {
    /// The tileset's wall, floor or pit.
    #[default]
    Plain,
    /// A block with a light top.
    Cover,
    /// A row of this sprite, standing on floor.
    Fence(Id<Sprite>),
    /// This sprite lies over the tileset's wall or floor, turned the way that the tile points.
    Marked(Id<Sprite>),
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Tileset {
    /// Grey patterns, which are multiplied by the colours.
    pub floors: Weighted<Id<Sprite>>,
    pub wall: Id<Sprite>,
    /// Each floor tile takes a shade between the two.
    pub floor_colours: (Colour, Colour),
    pub wall_top: Colour,
    pub wall_face: Colour,
    pub rim: Colour,
    pub cover_top: Colour,
    pub pit_lip: Colour,
    /// How much darker it is where no light falls.
    #[serde(default)]
    pub gloom: Fraction,
    #[serde(default)]
    pub motes: Option<Motes>,
    #[serde(default)]
    pub music: Option<Id<MusicDef>>,
}

/// What hangs in the air.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Motes {
    pub colour: Colour,
    /// The part of the tiles that have one over them.
    pub amount: Fraction,
    /// To the right, and up. A quick one is drawn as a streak.
    pub drift: (Drift, Drift),
}
