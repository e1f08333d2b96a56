//! Secret doors, which act as walls until the players or the room have damaged them enough.

use crate::sim::state::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<WallHit>().register_resource::<SecretDoors>("secret_doors");
    app.add_systems(
        BuildFloor,
        (|mut secret_doors: ResMut<SecretDoors>| secret_doors.0.clear()).in_set(BuildSet::Reset),
    );
    app.add_systems(Tick, crack.in_set(SimSet::Walls));
}

fn crack(
    mut hits: MessageReader<WallHit>,
    content: Res<Content>,
    floor: Res<CurrentFloor>,
    terrain: Res<Terrain>,
    mut secret_doors: ResMut<SecretDoors>,
    mut room_changes: MessageWriter<RoomChanged>,
    mut cues: MessageWriter<Cue>,
) {
    // Enemies' shots do not reveal secret doors.
    for hit in hits.read().filter(|hit| hit.cause.faction() != Faction::Enemies) {
        let Some(room) = terrain.room_at(Tile::at(hit.at)) else { continue };
        for door in floor.room(room).doors.iter().filter(|door| door.secret && door.tiles().gap(hit.at) <= hit.reach) {
            let health = secret_doors.0.entry(door.beyond(0)).or_insert(content.rules().secret_wall_health.0);
            if *health > 0 {
                *health = health.saturating_sub(hit.damage.ceil() as u32);
                cues.write(Cue::Cracked { door: door.tiles(), broken: *health == 0 });
                if *health == 0 {
                    room_changes.write_batch([room, door.to].map(RoomChanged));
                }
            }
        }
    }
}
