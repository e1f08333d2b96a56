//! Changes a finished floor as a challenge asks.

use std::collections::BTreeSet;

use super::floor::{Floor, RoomId, SpawnKind, door_distances};
use crate::content::defs::{ChallengeDef, Designation, SurfaceDef, TileDef, TileKind};
use crate::content::{Content, Id};
use crate::grid::Tile;

/// Railings are this many tiles long, and so are the gaps between them.
const RAILING_LENGTH: i32 = 2;

impl Floor {
    pub(crate) fn apply_challenge(&mut self, content: &Content, challenge: &ChallengeDef) {
        if challenge.bosses_only {
            self.keep_only_boss(content);
        }
        for spawn in &mut self.spawns {
            if let SpawnKind::Prop(old) = spawn.kind
                && let Some(&new) = challenge.replaces.get(&old)
                && (content[old].needs_path_around() || !content[new].needs_path_around())
            {
                spawn.kind = SpawnKind::Prop(new);
            }
        }
        for &feature in &challenge.leaves_out {
            self.leave_out(content, feature);
        }
        if let Some(railing) = challenge.railings {
            self.add_railings(content, railing);
        }
        if let Some(surface) = challenge.covers {
            self.cover_fight_rooms(content, surface);
        }
    }

    fn is_plain(&self, content: &Content, at: Tile, kind: TileKind) -> bool {
        self.tiles.get(at).is_some_and(|&tile| content[tile].kind == kind && content[tile].is_plain())
    }

    fn cover_fight_rooms(&mut self, content: &Content, surface: Id<SurfaceDef>) {
        let with_mobs = self.spawns.iter().filter(|spawn| matches!(spawn.kind, SpawnKind::Mob(_)));
        let rooms: BTreeSet<_> = with_mobs.map(|spawn| spawn.room).collect();
        let tiles = rooms.into_iter().flat_map(|room| self.room(room).bounds().tiles());
        let covered: Vec<_> = tiles.filter(|&at| self.is_plain(content, at, TileKind::Floor)).collect();
        // The floor's own surfaces come later in the list, and so stay.
        self.surfaces.splice(..0, covered.into_iter().map(|at| (at, surface)));
    }

    /// The gaps let whatever flies over a pit come and go, and a pit that anything starts over is left alone.
    fn add_railings(&mut self, content: &Content, railing: Id<TileDef>) {
        let over_pits = self.spawns.iter().filter(|spawn| content[self.tiles[spawn.tile]].kind == TileKind::Pit);
        let left_alone: BTreeSet<_> =
            over_pits.map(|spawn| spawn.room).chain(self.rooms_with(Designation::Boss)).collect();
        let rooms = self.rooms().filter(|(id, _)| !left_alone.contains(id));
        let is_edge = |&at: &Tile| {
            self.is_plain(content, at, TileKind::Pit)
                && (at.xy().element_sum() / RAILING_LENGTH) % 2 == 0
                && at.neighbours().into_iter().any(|beside| self.is_plain(content, beside, TileKind::Floor))
        };
        for at in rooms.flat_map(|(_, room)| room.bounds().tiles()).filter(is_edge).collect::<Vec<_>>() {
            self.tiles[at] = railing;
        }
    }

    /// Starts the players in the room before the boss, and walls up all ways but those to the boss and to the goal.
    fn keep_only_boss(&mut self, content: &Content) {
        let [Some(boss), Some(goal)] = [Designation::Boss, Designation::Goal].map(|kind| self.rooms_with(kind).next())
        else {
            return;
        };
        // The neighbour of `room` that is nearer to where `distances` are measured from.
        let nearer = |room: RoomId, distances: &[Option<u32>]| {
            let mut neighbours = self.room(room).non_secret_doors().map(|door| door.to);
            neighbours.find(|to| distances[to.index()] < distances[room.index()])
        };
        let Some(start) = nearer(boss, &self.depths()) else { return };
        let from_boss = door_distances(self.rooms.len(), boss, |room| self.room(room));
        let kept: Vec<_> = std::iter::successors(Some(goal), |&room| nearer(room, &from_boss)).chain([start]).collect();
        for (index, room) in self.rooms.iter_mut().enumerate() {
            let is_kept = kept.contains(&RoomId::new(index));
            for door in room.site.doors.extract_if(.., |door| is_kept != kept.contains(&door.to)) {
                door.tiles().tiles().for_each(|at| self.tiles[at] = *content.rules().masonry.wall);
            }
        }
        self.spawns.retain(|spawn| match spawn.kind {
            _ if [boss, goal].contains(&spawn.room) => true,
            SpawnKind::Prop(prop) => kept.contains(&spawn.room) && !content[prop].holds_doors,
            _ => false,
        });
        self.start_in(content, start);
    }
}
