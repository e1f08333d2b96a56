//! Tile definitions, which say how a tile behaves.

use std::sync::OnceLock;

use glam::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Sprite, SurfaceDef, SurfaceLook, TileChange};
use crate::content::read_context::Spanned;
use crate::content::units::{Speed, Turning};
use crate::content::{Content, Id};
use crate::grid::{Direction, Pose};

/// A kind of tile that rooms are drawn with.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct TileDef {
    /// The character that stands for the tile in every room's pictures. Without one, a room names the tile in its
    /// `legend`.
    #[serde(default)]
    pub glyph: Option<Spanned<char>>,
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
    /// For a floor: the surface that lies on it at first, and again whenever a tile changes into this one.
    #[serde(default)]
    pub surface: Option<Id<SurfaceDef>>,
    /// For a pit: fills it with a liquid that looks like this. Props that float and mobs that swim do not sink in it.
    #[serde(default)]
    pub liquid: Option<SurfaceLook>,
    /// Makes the tile part of a track, which joins the track tiles beside it.
    #[serde(default)]
    pub track: Option<Track>,
    /// The tile carries what is on it clockwise round the middle of its room.
    #[serde(default)]
    pub revolves: Option<Turning>,
    /// The ways in which the tile turns into another.
    #[serde(default)]
    pub changes: Vec<TileChange>,
    /// Remembers the result of [`Self::is_unstable`].
    #[serde(skip)]
    pub(super) is_unstable: OnceLock<bool>,
}

/// Which way something goes on from a tile of a track, where it has the choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
pub(crate) enum Track {
    /// Straight on.
    Straight,
    /// To the side, as at points that are set for the branch.
    Branch,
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
    /// The speed at which the tile carries walkers and loose props in that direction, like a belt or a current.
    #[serde(default)]
    pub carries: Option<Speed>,
    /// The tile that replaces this one after a quarter turn clockwise.
    pub turned: Spanned<Id<TileDef>>,
}

impl TileDef {
    /// Whether the tile has no special look, behaviour or direction.
    pub fn is_plain(&self) -> bool {
        self.look == TileLook::Plain
            && !self.shots_pass
            && self.points.is_none()
            && self.surface.is_none()
            && self.liquid.is_none()
            && self.changes.is_empty()
            && !self.moves_things()
    }

    /// The plainest floor.
    pub fn plain_floor(content: &Content) -> Id<Self> {
        let floors = content.all::<Self>().filter(|(_, tile)| tile.kind == TileKind::Floor);
        let plainest = floors.min_by_key(|(_, tile)| (tile.glyph.is_none(), !tile.is_plain()));
        plainest.map_or(*content.rules().masonry.door, |(id, _)| id)
    }

    pub fn glyph(&self) -> Option<char> {
        self.glyph.as_ref().map(|glyph| glyph.value)
    }

    /// Whether the tile carries what is on it, or has a track.
    pub fn moves_things(&self) -> bool {
        self.track.is_some() || self.current(Vec2::X) != Vec2::ZERO
    }

    /// The velocity at which the tile carries things, in tiles a second, if it lies at `offset` from the middle of its
    /// room.
    pub fn current(&self, offset: Vec2) -> Vec2 {
        let along = self.points.as_ref().and_then(|points| Some(points.way.vector() * points.carries?.0));
        along.unwrap_or_default() + self.revolves.map_or(Vec2::ZERO, |rate| offset.perp() * rate.radians_in(1.0))
    }

    /// Whether the tile is a pit with a liquid or a track, on which a fixed prop or a boss may start.
    pub fn is_liquid_or_track(&self) -> bool {
        self.kind == TileKind::Pit && (self.liquid.is_some() || self.track.is_some())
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
    #[inline]
    pub fn posed(content: &Content, mut id: Id<Self>, pose: Pose) -> Id<Self> {
        let Some(wanted) = content[id].points.as_ref().map(|points| pose.direction(points.way)) else { return id };
        while let Some(points) = content[id].points.as_ref().filter(|points| points.way != wanted) {
            id = *points.turned;
        }
        id
    }
}

/// How a tile behaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, strum::Display)]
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
    /// Like `Marked`, but as dark as the room. On a tile that carries things, the sprite moves along.
    Paved(Id<Sprite>),
    /// As this one sprite, standing on floor.
    Standing(Id<Sprite>),
    /// As a track, from a sprite that runs from top to bottom and one that bends from the top to the right.
    Rails(Id<Sprite>, Id<Sprite>),
}
