//! Belts, currents and revolving floors carry the loose props on them.

use crate::sim::state::prelude::*;

/// A prop glides to the middle of a belt, or of the tile where it stops, at this speed in tiles a second.
const CENTRING_SPEED: f32 = 2.0;

pub(super) fn carry_props(
    mut commands: Commands,
    content: Res<Content>,
    terrain: Res<Terrain>,
    tiles: CurrentTiles,
    mut props: Query<(Entity, &SimId, &Kind, &InRoom, &mut Body), (With<Active>, Without<Motion>, Without<Flung>)>,
    mut prop_changes: MessageWriter<PropsChanged>,
    mut cues: MessageWriter<Cue>,
) {
    let mut fallen = Vec::new();
    for (entity, &who, kind, room, mut body) in &mut props {
        let Some(prop) = kind.prop(&content).filter(|prop| prop.loose_mass().is_some()) else { continue };
        let tile = body.tile();
        let current = terrain.current(tile);
        if current == Vec2::ZERO && body.at == tile.centre() && body.previous == body.at {
            continue;
        }
        let ahead = Tile::at(tile.centre() + current.normalize_or_zero());
        let is_blocked = terrain.is(ahead, Mask::SOLID | Mask::PROP) || terrain.room_at(ahead) != Some(room.0);
        let centred = body.at.move_towards(tile.centre(), CENTRING_SPEED * TICK);
        let carried = Vec2::select(current.cmpeq(Vec2::ZERO), centred, body.at + current * TICK);
        let at = if is_blocked || terrain.is(Tile::at(carried), Mask::SOLID) { centred } else { carried };
        *body = Body { previous: body.at, at };
        let sinks = tiles.sinks(&terrain, prop, tile);
        if sinks {
            fallen.push((who, entity, at));
        }
        if sinks || body.tile() != tile {
            prop_changes.write(PropsChanged(room.0));
        }
    }
    fallen.sort_by_key(|&(who, ..)| who);
    for (who, entity, at) in fallen {
        cues.write(Cue::Fell { who, at });
        commands.entity(entity).despawn();
    }
}
