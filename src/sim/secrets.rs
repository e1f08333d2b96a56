//! Secret doors, which are walls until the players or the room have done them enough harm.

use std::collections::BTreeMap;

use super::dungeon::CurrentFloor;
use super::prelude::*;
use super::tiles::{Reshaped, Terrain};
use crate::dungeon::floor::Door;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<WallHit>().init_resource::<Secrets>();
    app.add_systems(BuildFloor, (|mut secrets: ResMut<Secrets>| secrets.0.clear()).in_set(BuildSet::Reset));
    app.add_systems(Tick, crack.in_set(SimSet::Walls));
}

/// The health that is left to each secret door that has been hit, by its middle tile.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Secrets(BTreeMap<Tile, u32>);

impl Secrets {
    /// Whether `door` is still a wall.
    pub fn hides(&self, door: &Door) -> bool {
        door.secret && self.0.get(&door.beyond(0)) != Some(&0)
    }

    /// Those of `doors` that can be seen to be doors.
    pub fn known<'a>(&self, doors: &'a [Door]) -> impl Iterator<Item = &'a Door> {
        doors.iter().filter(|door| !self.hides(door))
    }
}

/// Harm to the walls within `reach` tiles of `at`.
#[derive(Message)]
pub(super) struct WallHit {
    pub at: Vec2,
    pub reach: f32,
    pub damage: f32,
    pub cause: Cause,
}

fn crack(
    mut hits: MessageReader<WallHit>,
    (content, floor, terrain): (Res<Content>, Res<CurrentFloor>, Res<Terrain>),
    mut secrets: ResMut<Secrets>,
    mut reshaped: MessageWriter<Reshaped>,
    mut cues: MessageWriter<Cue>,
) {
    // A stray shot of an enemy's gives nothing away.
    for hit in hits.read().filter(|hit| hit.cause.side() != Side::Enemies) {
        let Some(room) = terrain.room_at(Tile::at(hit.at)) else { continue };
        for door in floor.room(room).doors.iter().filter(|door| door.secret && door.tiles().gap(hit.at) <= hit.reach) {
            let health = secrets.0.entry(door.beyond(0)).or_insert(content.rules().secret_wall_health.0);
            if *health > 0 {
                *health = health.saturating_sub(hit.damage.ceil() as u32);
                cues.write(Cue::Cracked { door: door.tiles(), broken: *health == 0 });
                reshaped.write_batch([room, door.to].into_iter().filter(|_| *health == 0).map(Reshaped));
            }
        }
    }
}
