//! Revives a dead player while another player lives. In a fight a living player must stand nearby; outside a fight
//! revival is automatic.

use crate::sim::state::prelude::*;

pub(super) fn revive(
    content: Res<Content>,
    rooms: Res<Rooms>,
    mut players: Query<(&Body, &mut Health), With<Player>>,
    mut cues: MessageWriter<Cue>,
) {
    if !players.iter().any(|(_, health)| health.is_dead()) {
        return;
    }
    let rules = content.rules();
    let helpers: Vec<Vec2> = players.iter().filter(|(_, health)| health.is_alive()).map(|(body, _)| body.at).collect();
    if helpers.is_empty() {
        return;
    }
    for (body, mut health) in players.iter_mut().filter(|(_, health)| health.is_dead()) {
        let is_helped = !rooms.is_any_locked()
            || helpers.iter().any(|helper| helper.distance(body.at) <= rules.co_op.revival_reach.0);
        let so_far = health.revival_progress.unwrap_or_default().0;
        health.revival_progress = Some(Ticks(if is_helped { so_far + 1 } else { so_far.saturating_sub(1) }));
        if health.revival_progress.take_if(|time| time.secs() >= rules.co_op.revival_time.0).is_some() {
            (health.life, health.points) = (Life::Alive, rules.co_op.revival_health.0);
            health.invulnerable_for = Ticks(rules.safe_after_hit.ticks().0 * 2);
            cues.write(Cue::Revived { at: body.at });
        }
    }
}
