//! Tiles, which say what a square of a room does, and tilesets, which say how a level looks.

use serde::Deserialize;

use super::Sprite;
use crate::content::scope::At;
use crate::content::units::Colour;
use crate::content::{Id, Weighted};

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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum TileKind {
    Void,
    Wall,
    Floor,
    Door,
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
            Self::Pit => 'o',
        }
    }

    /// Whether it can be walked on without harm.
    pub fn is_ground(self) -> bool {
        matches!(self, Self::Floor | Self::Door)
    }

    pub fn is_solid(self) -> bool {
        matches!(self, Self::Void | Self::Wall)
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
}
