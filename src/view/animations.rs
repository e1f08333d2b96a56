//! The animation state of each entity: hit flash, recoil, walk cycle, and time since death.

use std::collections::BTreeMap;

use super::prelude::*;
use crate::content::units::TICK;
use crate::sim::state::{Health, SimEntities};

/// Seconds for each animation to finish.
const FLASH_TIME: f32 = 0.12;
const RECOIL_TIME: f32 = 0.16;
const FALL_TIME: f32 = 0.45;
const KICK_TIME: f32 = 0.22;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<AnimationStates>();
    app.add_systems(Update, (|mut animations: ResMut<AnimationStates>| animations.0.clear()).in_set(ViewSet::Reset));
    app.add_systems(Update, (advance.run_if(is_not_frozen), start_from_cues).chain().in_set(ViewSet::Animate));
}

#[derive(Resource, Default)]
pub(super) struct AnimationStates(BTreeMap<SimId, AnimationState>);

#[derive(Clone, Copy, Default)]
pub(super) struct AnimationState {
    /// The white flash after a hit. Starts at 1 and decays to 0.
    pub flash: f32,
    /// The weapon's kick after firing. Starts at 1 and decays to 0.
    pub recoil: f32,
    /// The fall into a pit. Starts at 1 and decays to 0.
    pub fall: f32,
    pub fall_position: Vec2,
    /// The lunge of a kick. Starts at 1 and decays to 0.
    pub kick: f32,
    /// Tiles walked, which drives the walk cycle.
    pub distance_walked: f32,
    /// Smoothed, in tiles per second.
    pub velocity: Vec2,
    /// Seconds since the entity died.
    pub secs_dead: f32,
}

impl AnimationStates {
    pub fn of(&self, id: SimId) -> AnimationState {
        self.0.get(&id).copied().unwrap_or_default()
    }
}

fn advance(
    time: Res<Time>,
    sim_entities: Res<SimEntities>,
    entities: Query<(&SimId, &Body, Option<&Health>), With<Active>>,
    mut animations: ResMut<AnimationStates>,
) {
    let delta_secs = time.delta_secs();
    animations.0.retain(|&id, _| sim_entities.get(id).is_some());
    for (&id, body, health) in entities {
        let was_dead = health.is_some_and(Health::is_dead);
        let animation = animations
            .0
            .entry(id)
            .or_insert(AnimationState { secs_dead: if was_dead { 10.0 } else { 0.0 }, ..default() });
        for (value, time) in [
            (&mut animation.flash, FLASH_TIME),
            (&mut animation.recoil, RECOIL_TIME),
            (&mut animation.fall, FALL_TIME),
            (&mut animation.kick, KICK_TIME),
        ] {
            *value = (*value - delta_secs / time).max(0.0);
        }
        animation.velocity.smooth_nudge(&((body.at - body.previous) / TICK), 18.0, delta_secs);
        animation.distance_walked += animation.velocity.length() * delta_secs;
        animation.secs_dead = if health.is_none_or(Health::is_alive) { 0.0 } else { animation.secs_dead + delta_secs };
    }
}

/// Starts animations from cues, the simulation's messages about what has just happened.
fn start_from_cues(mut cues: MessageReader<TimedCue>, mut animations: ResMut<AnimationStates>) {
    for TimedCue { cue, .. } in cues.read() {
        match *cue {
            Cue::Hurt { who, .. } => animations.0.entry(who).or_default().flash = 1.0,
            Cue::Fired { by: Some(who), .. } | Cue::Equipped { who } => {
                animations.0.entry(who).or_default().recoil = 1.0
            }
            Cue::Kicked { who, .. } => animations.0.entry(who).or_default().kick = 1.0,
            Cue::Fell { who, at } => {
                let animation = animations.0.entry(who).or_default();
                animation.fall = 1.0;
                animation.fall_position = at;
            }
            _ => {}
        }
    }
}
