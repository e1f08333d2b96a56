//! Tile definitions, which say how a tile behaves.

use glam::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Sprite;
use crate::content::read_context::Spanned;
use crate::content::units::Speed;
use crate::content::{Content, Id};
use crate::grid::{Direction, Pose};

/// A kind of tile that rooms are drawn with.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct TileDef {
    /// The character that stands for the tile in a room's pictures.
    pub glyph: Spanned<char>,
    /// How the tile behaves.
    #[serde(rename = "does")]
    pub kind: TileKind,
    /// For a wall: whether shots fly through it.
    #[serde(default)]
    pub shots_pass: bool,
    /// How the tile is drawn.
    #[serde(default)]
    pub look: TileLook,
    /// Gives the tile a direction, which rotates and mirrors with its room.
    #[serde(default)]
    pub points: Option<TileDirection>,
}

/// The direction of a tile.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename = "Pointing")]
#[schemars(rename = "TileDirection")]
pub(crate) struct TileDirection {
    /// The direction in which the tile points.
    pub way: Direction,
    /// The speed at which wind on the tile carries a body in that direction.
    #[serde(default)]
    pub wind: Option<Speed>,
    /// The tile that replaces this one after a quarter turn clockwise.
    pub turned: Spanned<Id<TileDef>>,
}

impl TileDef {
    /// Whether the tile has no special look, behaviour or direction.
    pub fn is_plain(&self) -> bool {
        self.look == TileLook::Plain && !self.shots_pass && self.points.is_none()
    }

    /// The velocity of the tile's wind, in tiles a second.
    pub fn wind(&self) -> Option<Vec2> {
        self.points.as_ref().and_then(|points| Some(points.way.vector() * points.wind?.0))
    }

    /// Whether the tile is a plain wall or void.
    pub fn is_plain_wall_or_void(&self) -> bool {
        matches!(self.kind, TileKind::Void | TileKind::Wall) && self.is_plain()
    }

    /// The tile that replaces `id` when its room is rotated and mirrored by `pose`.
    pub fn posed(content: &Content, mut id: Id<Self>, pose: Pose) -> Id<Self> {
        let wanted = content[id].points.as_ref().map(|points| pose.direction(points.way));
        while let Some(points) = content[id].points.as_ref().filter(|points| Some(points.way) != wanted) {
            id = *points.turned;
        }
        id
    }
}

/// How a tile behaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub(crate) enum TileKind {
    /// The empty space outside rooms.
    Void,
    /// Blocks bodies and, unless `shots_pass` is set, shots.
    Wall,
    /// Can be walked on.
    Floor,
    /// Can be walked on, except while its room is locked.
    Door,
    /// A door that is a wall until it is broken. Only the generator places it.
    Secret,
    /// A hole that bodies fall into. Shots fly over it.
    Pit,
}

impl TileKind {
    /// The character for this kind in the `tiles` of an exported floor.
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

    /// Whether the tile can be walked on safely.
    pub fn is_ground(self) -> bool {
        matches!(self, Self::Floor | Self::Door)
    }

    pub fn is_solid(self) -> bool {
        matches!(self, Self::Void | Self::Wall | Self::Secret)
    }
}

/// How a tile is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub(crate) enum TileLook {
    /// As the tileset's wall, floor or pit.
    #[default]
    Plain,
    /// As a low block with a light top.
    Cover,
    /// As a row of this sprite, standing on floor.
    Fence(Id<Sprite>),
    /// With this sprite over the tileset's wall or floor, rotated to the tile's direction.
    Marked(Id<Sprite>),
}
