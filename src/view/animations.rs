//! The animation state of each entity: hit flash, recoil, walk cycle, and the time since each thing that starts a clip.

use std::collections::BTreeMap;

use super::prelude::*;
use crate::content::units::TICK;
use crate::sim::state::{Ai, AiPhase, Health, SimEntities};

/// Seconds for each animation to finish.
const FLASH_TIME: f32 = 0.12;
const RECOIL_TIME: f32 = 0.16;
const FALL_TIME: f32 = 0.8;
const KICK_TIME: f32 = 0.22;
const ROCKING_TIME: f32 = 0.7;
/// What is dead when it is first seen counts as dead for this many seconds, so that its death is not played again.
const OLD_CORPSE_AGE: f32 = 10.0;
/// A loose prop rocks when a creature passes within this many tiles, faster than this many tiles a second.
const BRUSH_DISTANCE: f32 = 0.95;
const BRUSH_SPEED: f32 = 2.0;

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
    /// A prop's rocking after it was brushed. Starts at 1 and decays to 0.
    pub rocking: f32,
    /// Seconds since the entity was last hurt, attacked and, as a boss, changed its state.
    pub since_hurt: Option<f32>,
    pub since_attack: Option<f32>,
    pub since_phase_change: Option<f32>,
    /// On the last frame: whether it was winding up, and the index of its state.
    was_winding_up: bool,
    last_state: Option<usize>,
}

impl AnimationState {
    /// Starts the clips of an attack and of a change of phase.
    fn follow_ai(&mut self, ai: &Ai, is_boss: bool) {
        let is_winding_up = matches!(ai.phase, AiPhase::WindingUp { .. });
        if std::mem::replace(&mut self.was_winding_up, is_winding_up) && matches!(ai.phase, AiPhase::Recovering(_)) {
            self.since_attack = Some(0.0);
        }
        if self.last_state.replace(ai.state).is_some_and(|last| last != ai.state) && is_boss {
            self.since_phase_change = Some(0.0);
        }
    }
}

impl AnimationStates {
    pub fn of(&self, id: SimId) -> AnimationState {
        self.0.get(&id).copied().unwrap_or_default()
    }
}

pub(super) fn advance(
    time: Res<Time>,
    content: Res<Content>,
    sim_entities: Res<SimEntities>,
    entities: Query<(&SimId, &Kind, &Body, Option<&Health>, Option<&Ai>), With<Active>>,
    mut animations: ResMut<AnimationStates>,
) {
    let delta_secs = time.delta_secs();
    animations.0.retain(|&id, _| sim_entities.get(id).is_some());
    let is_moving = |body: &Body| body.at.distance(body.previous) > BRUSH_SPEED * TICK;
    let walkers = entities.iter().filter(|(_, kind, body, ..)| kind.build(&content).is_some() && is_moving(body));
    let walkers: Vec<_> = walkers.map(|(_, _, body, ..)| body.at).collect();
    for (&id, kind, body, health, ai) in &entities {
        let was_dead = health.is_some_and(Health::is_dead);
        let animation = animations
            .0
            .entry(id)
            .or_insert(AnimationState { secs_dead: if was_dead { OLD_CORPSE_AGE } else { 0.0 }, ..default() });
        for (value, time) in [
            (&mut animation.flash, FLASH_TIME),
            (&mut animation.recoil, RECOIL_TIME),
            (&mut animation.fall, FALL_TIME),
            (&mut animation.kick, KICK_TIME),
            (&mut animation.rocking, ROCKING_TIME),
        ] {
            *value = (*value - delta_secs / time).max(0.0);
        }
        for since in [&mut animation.since_hurt, &mut animation.since_attack, &mut animation.since_phase_change] {
            *since = since.map(|secs| secs + delta_secs);
        }
        if animation.rocking == 0.0
            && kind.prop(&content).is_some_and(|prop| prop.is_kickable())
            && walkers.iter().any(|walker| walker.distance(body.at) < BRUSH_DISTANCE)
        {
            animation.rocking = 1.0;
        }
        if let Some(ai) = ai {
            animation.follow_ai(ai, kind.is_boss(&content));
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
            Cue::Hurt { who, .. } => {
                let animation = animations.0.entry(who).or_default();
                animation.flash = 1.0;
                // A stream of hits does not restart the clip before it has shown.
                animation.since_hurt = animation.since_hurt.filter(|&secs| secs < 0.3).or(Some(0.0));
            }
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
