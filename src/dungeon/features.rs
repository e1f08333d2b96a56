//! Removes from a floor the features that a challenge leaves out.

use super::floor::{Floor, SpawnKind};
use super::stored::plain_tile;
use crate::content::Content;
use crate::content::defs::{PropDef, RoomFeature, TileKind};
use crate::grid::flood;

impl RoomFeature {
    /// Whether `prop` is such a feature. A prop that keeps its room locked never is.
    pub(crate) fn includes(self, content: &Content, prop: &PropDef) -> bool {
        match self {
            _ if prop.holds_doors => false,
            Self::LooseProps => prop.is_kickable(),
            Self::HarmfulProps => prop.can_harm(content),
            Self::Surfaces | Self::Pits => false,
        }
    }
}

impl Floor {
    pub(super) fn leave_out(&mut self, content: &Content, feature: RoomFeature) {
        match feature {
            RoomFeature::LooseProps | RoomFeature::HarmfulProps => {
                self.spawns.retain(
                    |spawn| !matches!(spawn.kind, SpawnKind::Prop(prop) if feature.includes(content, &content[prop])),
                );
            }
            RoomFeature::Surfaces => {
                self.surfaces.retain(|&(_, surface)| {
                    content[surface].element.is_none() && content[surface].reactions.0.is_empty()
                });
            }
            RoomFeature::Pits => self.fill_pits(content),
        }
    }

    /// A pit or an unstable tile that adjoins its room's floor becomes floor. One behind a wall or bars becomes wall,
    /// because all the ground in a room must be connected. A wall that could change stays a wall.
    fn fill_pits(&mut self, content: &Content) {
        let [ground, wall] = [TileKind::Floor, TileKind::Wall].map(|kind| plain_tile(content, kind));
        for bounds in self.rooms.iter().map(|room| room.bounds()) {
            let kind_at = |at| content[self.tiles[at]].kind;
            let reached =
                flood(bounds, bounds.tiles().filter(|&at| kind_at(at).is_ground()), |at| !kind_at(at).is_solid());
            for at in bounds.tiles() {
                let tile = &content[self.tiles[at]];
                let is_changing_wall = tile.kind == TileKind::Wall && !tile.changes.is_empty();
                if tile.kind == TileKind::Pit && tile.track.is_none()
                    || tile.is_unstable(content.tiles())
                    || is_changing_wall
                {
                    self.tiles[at] = if reached.reaches(at) { ground } else { wall };
                }
            }
        }
    }
}
