//! Pickups: hearts, coins and other items that are collected by touch.

use crate::content::defs::ItemId;
use crate::sim::state::prelude::*;

/// How near a player must be to collect a pickup, in tiles.
const PICKUP_RANGE: f32 = 0.7;
/// The acceleration of a pickup that flies to a player, in tiles a second squared.
const MAGNET_ACCELERATION: f32 = 40.0;

pub(super) fn pick_up(
    mut commands: Commands,
    content: Res<Content>,
    rooms: Res<Rooms>,
    players: Query<(&SimId, &Kind, &Body, &InRoom, &Health), With<Player>>,
    mut items: Query<(Entity, &SimId, &Kind, &InRoom, &mut Body, &mut GroundItem), (With<Active>, Without<Player>)>,
    mut effects: ResMut<EffectQueue>,
    mut cues: MessageWriter<Cue>,
) {
    for (entity, &id, &kind, room, mut body, mut ground_item) in items.iter_mut().sorted_by_id(|row| *row.1) {
        let Kind::Item(ItemId::Pickup(pickup)) = kind else { continue };
        if !ground_item.has_landed() || ground_item.availability != Availability::Free {
            continue;
        }
        let pickup = &content[pickup];
        let pickers = players.iter().filter(|(_, kind, .., health)| is_useful(&content, pickup, **kind, health));
        let ranked = pickers.map(|(&id, _, picker, within, _)| (picker.at.distance(body.at), id, picker, within));
        let Some((distance, target, picker, within)) = ranked.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)))
        else {
            continue;
        };

        let is_room_clear = rooms.is_entered(room.0) && !rooms.is_locked(room.0);
        let attracted = pickup.magnet.is_some_and(|reach| within == room && (is_room_clear || distance <= reach.0));
        if distance <= PICKUP_RANGE {
            effects.push(&pickup.effects, Origin::of(id, kind, &body, room.0).towards(target, picker));
            cues.write(Cue::PickedUp { at: body.at });
            commands.entity(entity).despawn();
        } else if attracted || !ground_item.magnet_time.is_zero() {
            // An attracted pickup keeps flying, so that it never stops in a wall or over a pit.
            ground_item.magnet_time.0 += 1;
            *body = Body {
                previous: body.at,
                at: body.at.move_towards(picker.at, MAGNET_ACCELERATION * ground_item.magnet_time.secs() * TICK),
            };
        }
    }
}
