//! Ends a fight in which the players cannot wear their enemies down. Idling does not end a fight that they could win.

use bevy::ecs::query::QueryData;

use crate::content::defs::{Modifier, Stat};
use crate::content::units::TICK_RATE;
use crate::sim::state::prelude::*;

/// A fight ends after the players have attacked for this long without progress.
const STALEMATE_TIME: Ticks = Ticks::from_secs(90.0);
/// Players count as attacking for this long after they last fired.
const ATTACK_MEMORY: Ticks = Ticks::from_secs(5.0);
/// To count as progress, damage must add up to an enemy's maximum health divided by this.
const PROGRESS_DIVISOR: u32 = 50;
/// How many times a kind of enemy may heal or respawn before damaging it again no longer counts as progress.
const MAX_RECOVERIES: u8 = 3;

#[derive(QueryData)]
pub(super) struct Enemy {
    entity: Entity,
    id: &'static SimId,
    kind: &'static Kind,
    body: &'static Body,
    room: &'static InRoom,
    health: &'static Health,
    mob: Option<(&'static Ai, &'static Modifiers)>,
}

impl EnemyItem<'_, '_> {
    /// Whether a player could see this enemy and damage it.
    fn is_attackable(&self, content: &Content, terrain: &Terrain) -> bool {
        let Some((mob, (ai, modifiers))) = self.kind.mob(content).zip(self.mob) else { return true };
        let is_immune = modifiers.has(Modifier::Phased) || modifiers.factor(Stat::Harm) == 0.0;
        let is_shielded = modifiers.shields(Vec2::X, Vec2::X);
        let is_out_of_reach = terrain.is(self.body.tile(), Mask::SOLID | Mask::PIT);
        ai.is_visible(mob, modifiers) && !is_immune && !is_shielded && !is_out_of_reach
    }
}

pub(super) fn end_stalemate(
    mut commands: Commands,
    content: Res<Content>,
    run: Res<Run>,
    rooms: Res<Rooms>,
    terrain: Res<Terrain>,
    intents: Res<Intents>,
    players: Query<&Player>,
    living: Query<Enemy, With<Active>>,
    mut waves: ResMut<Waves>,
    mut progress: ResMut<Progress>,
    mut prop_changes: MessageWriter<PropsChanged>,
    mut cues: MessageWriter<Cue>,
) {
    let Some(room) = rooms.locked().next() else {
        progress.fight = None;
        return;
    };
    let next_wave = waves.next(room);
    progress.fight.take_if(|fight| (fight.room, fight.next_wave) != (room, next_wave));
    let fight = progress.fight.get_or_insert(Fight { room, next_wave, last_progress: run.ticks, ..default() });
    fight.attack_left.count_down();
    let mut pressed = players.iter().map(|player| intents.of(player));
    if pressed.any(|intent| intent.presses(Button::Fire) || intent.presses(Button::HoldFire)) {
        fight.attack_left = ATTACK_MEMORY;
    }
    if !run.ticks.0.is_multiple_of(TICK_RATE) {
        return;
    }

    let is_enemy = |enemy: &EnemyItem| enemy.room.0 == room && keeps_room_locked(&content, *enemy.kind, enemy.health);
    let mut enemies: Vec<_> = living.iter().filter(is_enemy).collect();
    enemies.sort_by_key(|enemy| *enemy.id);
    if fight.record_health(&content, &enemies) {
        (fight.last_progress, fight.stalled) = (run.ticks, Ticks::ZERO);
    } else if !fight.attack_left.is_zero() || !enemies.iter().any(|enemy| enemy.is_attackable(&content, &terrain)) {
        fight.stalled.0 += TICK_RATE;
    }
    if fight.stalled < STALEMATE_TIME {
        return;
    }

    for enemy in &enemies {
        commands.entity(enemy.entity).despawn();
        cues.write(Cue::Arrived { at: enemy.body.at });
    }
    waves.cancel(room);
    prop_changes.write(PropsChanged(room));
    let left = enemies.iter().map(|enemy| enemy.kind.id(&content).into()).collect();
    progress.add_notice(ProgressNotice::FightEnded { floor: run.floor + 1, room: room.index(), left });
    progress.abandoned.insert(room);
    progress.fight = None;
}

impl Fight {
    /// Records the current health of `enemies`, and returns whether the players have made progress.
    fn record_health(&mut self, content: &Content, enemies: &[EnemyItem]) -> bool {
        let total = |kind: Kind| -> u32 {
            let alike = enemies.iter().filter(|enemy| *enemy.kind == kind);
            alike.map(|enemy| enemy.health.points).fold(0, u32::saturating_add)
        };
        let mut has_progressed = false;
        for low in &mut self.lowest_health {
            let points = total(low.kind);
            let full = low.kind.max_health(content).unwrap_or_default();
            if low.points.saturating_sub(points) >= (full / PROGRESS_DIVISOR).max(1) {
                low.points = points;
                has_progressed = true;
            } else if points > low.points + full / 2 && low.recoveries < MAX_RECOVERIES {
                low.points = points;
                low.recoveries += 1;
            }
        }
        for &kind in enemies.iter().map(|enemy| enemy.kind) {
            if self.lowest_health.iter().all(|low| low.kind != kind) {
                self.lowest_health.push(HealthLow { kind, points: total(kind), recoveries: 0 });
                has_progressed = true;
            }
        }
        has_progressed
    }
}
