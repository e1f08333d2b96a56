//! What the screen shows of a fight on one tick. The bot acts on an observation that is as old as its reaction time.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::danger::Danger;
use super::inputs::{BotInputs, BotPlayer, SeenEntityItem};
use super::skill::hash_noise;
use crate::content::Content;
use crate::content::defs::{Modifier, Stat};
use crate::content::units::TICK;
use crate::sim::state::{DashKind, Faction, SimId, Telegraph, TelegraphShape, keeps_room_locked};

/// Shots further away than this many tiles are ignored. The camera always shows at least this far.
const SHOT_WATCH_DISTANCE: f32 = 8.0;
/// The bot keeps this many tiles from the centre of something that an enemy has kicked.
const FLUNG_HALF_WIDTH: f32 = 0.7;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Observation {
    /// Sorted by distance, nearest first.
    #[serde(rename = "foes")]
    pub enemies: Vec<ObservedEnemy>,
    pub dangers: Vec<Danger>,
    /// Whether a lobbed shot will be in reach of a kick by the time that the bot reacts.
    #[serde(default)]
    pub has_bomb_to_return: bool,
}

/// An entity that keeps the doors locked. `at` is extrapolated by the bot's reaction time.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct ObservedEnemy {
    pub id: SimId,
    pub at: Vec2,
    pub velocity: Vec2,
    pub is_mob: bool,
    pub is_boss: bool,
    pub is_summoned: bool,
    /// Whether the enemy is immune to shots from the bot's position.
    pub is_guarded: bool,
    pub is_burning: bool,
    /// Used to notice whether the bot is dealing damage.
    pub health: u32,
}

impl Observation {
    /// Replaces this observation with one of the current tick, in the same buffers.
    pub fn retake(&mut self, inputs: &BotInputs, me: &BotPlayer) {
        self.enemies.clear();
        self.dangers.clear();
        self.has_bomb_to_return = false;
        self.add_shots(inputs, me);
        self.add_beams(inputs, me);
        let content = &*inputs.content;
        for entity in me.nearby.iter() {
            self.add_fuse(content, me, entity);
            self.add_enemy(content, me, entity);
            self.add_mover(content, me, entity);
            if entity.flung.is_some_and(|flung| flung.hurts_players) {
                let velocity = velocity_of(entity);
                self.dangers.push(Danger::Moving { at: entity.body.at, velocity, half: FLUNG_HALF_WIDTH });
            }
        }
    }

    fn add_shots(&mut self, inputs: &BotInputs, me: &BotPlayer) {
        let content = &*inputs.content;
        let lag = me.skill.reaction().secs();
        let speed_factor = me.modifiers.factor(Stat::EnemyShotSpeed);
        for shot in inputs.shots.0.iter().filter(|shot| shot.cause.faction() != Faction::Players) {
            if let Some(landing) = Telegraph::of_shot(content, shot) {
                self.dangers.push(Danger::Telegraphed(landing));
                self.has_bomb_to_return |= content[shot.def].kicked.is_some()
                    && (0.1..0.35).contains(&(landing.wait - lag))
                    && landing.from.distance(me.body.at) < content.rules().kick.reach.0;
            } else if shot.at.distance(me.body.at) < SHOT_WATCH_DISTANCE {
                // The error in judging a shot's heading differs between shots, and is the same on every tick.
                let key = u64::from(inputs.run.ticks.0.wrapping_sub(shot.age.0)) << 8
                    ^ (shot.heading.x * 8.0).to_bits() as u64 >> 23;
                let heading = Vec2::from_angle(me.skill.aim_error().radians() * hash_noise(key)).rotate(shot.heading);
                let half = (content[shot.def].width.0 * shot.size + me.character.build.hurt_width.0) / 2.0;
                // A slowed shot may return to full speed as soon as the bot moves.
                let velocity = heading * shot.speed;
                let at = shot.at - velocity * lag * (1.0 - speed_factor);
                self.dangers.push(Danger::Moving { at, velocity, half });
            }
        }
    }

    fn add_beams(&mut self, inputs: &BotInputs, me: &BotPlayer) {
        for beam in inputs.beams.0.iter().filter(|beam| beam.origin.room == me.room.0) {
            let def = &inputs.content[beam.beam];
            let half = (def.width.0 + me.character.build.hurt_width.0) / 2.0;
            let wait = beam.warning_left(&inputs.content).secs();
            let hostile = beam.segments.iter().filter(|segment| segment.cause.faction() != Faction::Players);
            self.dangers.extend(hostile.map(|segment| {
                let sweep = if segment.is_redirected { 0.0 } else { def.sweep.radians_in(1.0) };
                Danger::Beam { from: segment.from, ray: segment.to - segment.from, half, sweep, wait }
            }));
        }
    }

    /// Adds the danger of something that moves along a path. The bot expects it to go straight on.
    fn add_mover(&mut self, content: &Content, me: &BotPlayer, entity: &SeenEntityItem) {
        let velocity = velocity_of(entity);
        if velocity != Vec2::ZERO && entity.kind.movement(content).is_some_and(|movement| movement.damage.0 > 0) {
            let of_mob = || entity.kind.build(content).map_or(0.0, |build| build.width.0);
            let width = entity.kind.prop(content).map_or_else(of_mob, |prop| prop.width.0);
            let half = (width + me.character.build.width.0) / 2.0;
            self.dangers.push(Danger::Moving { at: entity.body.at, velocity, half });
        }
    }

    /// Adds the danger of a prop that is about to explode.
    fn add_fuse(&mut self, content: &Content, me: &BotPlayer, entity: &SeenEntityItem) {
        if let Some(prop) = entity.kind.prop(content)
            && !prop.is_trap()
            && let Some(radius) = prop.hazard_radii(content).on_timer
            && !me.is_immune_to_hazards()
        {
            self.dangers.push(Danger::Telegraphed(Telegraph {
                from: entity.body.at,
                heading: Vec2::X,
                area: TelegraphShape::circle(radius),
                wait: me.skill.reaction().secs() + 0.2,
                progress: 0.0,
            }));
        }
    }

    /// Adds a visible entity that keeps the doors locked, and the dangers of its attacks.
    fn add_enemy(&mut self, content: &Content, me: &BotPlayer, entity: &SeenEntityItem) {
        let Some(health) =
            entity.health.filter(|health| health.is_alive() && keeps_room_locked(content, *entity.kind, health))
        else {
            return;
        };
        let from = entity.body.at;
        let mut is_guarded = false;
        if let Some((mob, (ai, request, motion, modifiers))) = entity.kind.mob(content).zip(entity.ai) {
            if !ai.is_visible(mob, modifiers) {
                return;
            }
            if let Some(dash) = motion.dash
                && matches!(dash.kind, DashKind::Lunge { .. })
            {
                let half = (mob.build.width.0 + me.character.build.width.0) / 2.0;
                self.dangers.push(Danger::Moving { at: from, velocity: dash.velocity(), half });
            }
            self.dangers.extend(
                Telegraph::of_mob(content, mob, from, ai, request, motion).into_iter().map(Danger::Telegraphed),
            );
            is_guarded = modifiers.has(Modifier::Phased) || modifiers.shields(request.aim, from - me.body.at);
        }
        let velocity = velocity_of(entity);
        self.enemies.push(ObservedEnemy {
            id: *entity.id,
            at: from + (velocity * me.skill.reaction().secs()).clamp_length_max(1.2),
            velocity,
            is_mob: entity.ai.is_some(),
            is_boss: entity.kind.is_boss(content),
            is_summoned: entity.summoned.is_some_and(|summoned| summoned.0.is_some()),
            is_guarded,
            is_burning: entity.statuses.is_some_and(|statuses| statuses.is_burning(content)),
            health: health.points,
        });
    }
}

/// In tiles per second.
fn velocity_of(entity: &SeenEntityItem) -> Vec2 {
    (entity.body.at - entity.body.previous) / TICK
}
