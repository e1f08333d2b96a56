//! What the picture remembers about each entity: flashes, recoil, its stride, and how long it has been dead.

use std::collections::BTreeMap;

use super::prelude::*;
use crate::content::units::TICK;
use crate::sim::state::{Health, SimEntities};

/// Seconds for each to die away.
const FLASH_TIME: f32 = 0.12;
const RECOIL_TIME: f32 = 0.16;
const FALL_TIME: f32 = 0.45;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Puppets>();
    app.add_systems(Update, (|mut puppets: ResMut<Puppets>| puppets.0.clear()).in_set(ViewSet::Reset));
    app.add_systems(Update, (advance, react).chain().in_set(ViewSet::Animate));
}

#[derive(Resource, Default)]
pub(super) struct Puppets(BTreeMap<SimId, Puppet>);

#[derive(Clone, Copy, Default)]
pub(super) struct Puppet {
    /// These are 1 at the event, and fall to 0.
    pub flash: f32,
    pub recoil: f32,
    pub fall: f32,
    pub fell_at: Vec2,
    /// Tiles walked.
    pub stride: f32,
    /// Smoothed, in tiles a second.
    pub velocity: Vec2,
    /// Seconds since it died.
    pub dead_for: f32,
}

impl Puppets {
    pub fn of(&self, id: SimId) -> Puppet {
        self.0.get(&id).copied().unwrap_or_default()
    }
}

fn advance(
    time: Res<Time>,
    sim_entities: Res<SimEntities>,
    entities: Query<(&SimId, &Body, Option<&Health>), With<Active>>,
    mut puppets: ResMut<Puppets>,
) {
    let delta = time.delta_secs();
    puppets.0.retain(|&id, _| sim_entities.get(id).is_some());
    for (&id, body, health) in entities {
        let was_dead = health.is_some_and(Health::is_dead);
        let puppet = puppets.0.entry(id).or_insert(Puppet { dead_for: if was_dead { 10.0 } else { 0.0 }, ..default() });
        for (value, time) in
            [(&mut puppet.flash, FLASH_TIME), (&mut puppet.recoil, RECOIL_TIME), (&mut puppet.fall, FALL_TIME)]
        {
            *value = (*value - delta / time).max(0.0);
        }
        puppet.velocity.smooth_nudge(&((body.at - body.was) / TICK), 18.0, delta);
        puppet.stride += puppet.velocity.length() * delta;
        puppet.dead_for = if health.is_none_or(Health::is_alive) { 0.0 } else { puppet.dead_for + delta };
    }
}

fn react(mut cues: MessageReader<Cue>, mut puppets: ResMut<Puppets>) {
    for cue in cues.read() {
        match *cue {
            Cue::Hurt { who, .. } => puppets.0.entry(who).or_default().flash = 1.0,
            Cue::Fired { by: Some(who), .. } | Cue::Equipped { who } => puppets.0.entry(who).or_default().recoil = 1.0,
            Cue::Fell { who, at } => {
                let puppet = puppets.0.entry(who).or_default();
                (puppet.fall, puppet.fell_at) = (1.0, at);
            }
            _ => {}
        }
    }
}
