//! The bars that rise in the doors of a locked room, the frames of doors to special rooms, and the icons of rewards.

use std::collections::BTreeMap;

use super::canvas::Lighting;
use super::prelude::*;
use crate::content::defs::Designation;
use crate::content::units::Colour;
use crate::dungeon::floor::{RoomId, Spawn, SpawnKind};
use crate::grid::DOOR_WIDTH;
use crate::sim::state::{CurrentFloor, Rooms, SecretDoors, VisitedRooms};

const BARS_PER_DOOR: i32 = 6;
/// Seconds for the bars to rise, and to drop.
const RISE_TIME: f32 = 0.12;
const DROP_TIME: f32 = 0.35;
/// The size of the icon over a door, in tiles.
const ICON_SIZE: f32 = 0.72;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<DoorBars>();
    app.add_systems(Update, snap_bars.in_set(ViewSet::Reset));
    app.add_systems(Update, move_bars.run_if(is_not_frozen).in_set(ViewSet::Animate));
}

/// How far the bars have risen, from 0 to 1, in each room where they are visible.
#[derive(Resource, Default)]
pub(super) struct DoorBars(BTreeMap<RoomId, f32>);

fn snap_bars(rooms: Res<Rooms>, mut door_bars: ResMut<DoorBars>) {
    door_bars.0.clear();
    for room in rooms.locked() {
        door_bars.0.insert(room, 1.0);
    }
}

fn move_bars(time: Res<Time>, rooms: Res<Rooms>, mut door_bars: ResMut<DoorBars>) {
    for room in rooms.locked() {
        door_bars.0.entry(room).or_default();
    }
    door_bars.0.retain(|&room, height| {
        *height = (*height + time.delta_secs() / if rooms.is_locked(room) { RISE_TIME } else { -DROP_TIME }).min(1.0);
        *height >= 0.0
    });
}

pub(super) fn draw(
    content: Res<Content>,
    floor: Res<CurrentFloor>,
    visited: Res<VisitedRooms>,
    door_bars: Res<DoorBars>,
    secret_doors: Res<SecretDoors>,
    mut canvas: WorldCanvas,
) {
    let sprites = &content.rules().sprites;
    for (&room, &height) in &door_bars.0 {
        for door in secret_doors.known(&floor.room(room).doors) {
            for bar in 0..BARS_PER_DOOR {
                let across = ((bar as f32 + 0.5) / BARS_PER_DOOR as f32 - 0.5) * DOOR_WIDTH as f32;
                let at = door.tiles().centre() + door.side.vector().perp() * across - door.side.vector() * 0.3;
                canvas.billboard(
                    DrawLayer::Scenery(at.y),
                    Billboard {
                        scale: Vec2::new(1.0, height),
                        lighting: Lighting::Scenery,
                        ..Billboard::standing(sprites.gate, at)
                    },
                );
            }
        }
    }
    for door in floor.rooms().filter(|&(id, _)| visited.contains(id)).flat_map(|(_, room)| &room.doors) {
        let (post, colour) = match floor.room(door.to).designation {
            Designation::Boss => (sprites.boss_post, Paint::DANGER),
            Designation::Treasure => (sprites.treasure_post, Paint::GOLD),
            Designation::Shop => (sprites.shop_post, Colour([0x6c, 0xc4, 0xff])),
            _ => continue,
        };
        canvas.floor_shape(QuadShape::Glow, door.tiles().centre(), 3.5, Paint::of(colour).additive(0.22));
        for side in [-1.0, 1.0] {
            let at = door.tiles().centre() + door.side.vector().perp() * side * (DOOR_WIDTH as f32 / 2.0 + 0.2)
                - door.side.vector() * 0.4;
            canvas.billboard(DrawLayer::Scenery(at.y), Billboard::standing(post, at));
        }
    }
}

/// Shows, over each door to a room that has not been visited, the icon of the first reward that is behind it.
pub(super) fn draw_rewards(
    time: Res<Time>,
    content: Res<Content>,
    floor: Res<CurrentFloor>,
    rooms: Res<Rooms>,
    visited: Res<VisitedRooms>,
    secret_doors: Res<SecretDoors>,
    mut canvas: WorldCanvas,
) {
    if rooms.is_any_locked() {
        return;
    }
    let near = rooms.active.iter().filter(|&&room| visited.contains(room));
    for door in
        near.flat_map(|&room| secret_doors.known(&floor.room(room).doors)).filter(|door| !visited.contains(door.to))
    {
        let sprites = &content.rules().sprites;
        let of_prop = |spawn: &Spawn| if let SpawnKind::Prop(prop) = spawn.kind { content[prop].icon } else { None };
        let icon = match floor.room(door.to).designation {
            Designation::Boss => Some(sprites.boss_icon),
            Designation::Shop => Some(sprites.shop_icon),
            Designation::Arena => Some(sprites.arena_icon),
            _ => floor.spawns.iter().filter(|spawn| spawn.room == door.to).find_map(of_prop),
        };
        let Some(icon) = icon else { continue };
        let at = to_world(door.tiles().centre(), 1.1 + 0.07 * (time.elapsed_secs_wrapped() * 2.5).sin());
        canvas.facing_shape(DrawLayer::Effects, QuadShape::Disc, at, 0.56, Paint::of(Paint::GOLD).faded(0.8));
        canvas.facing_shape(DrawLayer::Effects, QuadShape::Disc, at, 0.5, Paint::WHITE.shaded(0.012));
        let scale = Vec2::splat(ICON_SIZE / canvas.atlas.slot(icon).size.max_element());
        canvas.billboard(DrawLayer::Effects, Billboard { scale, ..Billboard::floating(icon, at) });
    }
}
