//! Stages a boss's entrance and its death.

use std::collections::BTreeMap;
use std::f32::consts::PI;

use rand::RngExt;

use super::jolts::Jolt;
use super::particles::{Look, Particle, Particles};
use super::prelude::*;
use super::puppets::Puppets;
use super::sound::Play;
use crate::sim::state::{Ai, AiPhase, Health};

/// Seconds for which a beaten boss shudders before it falls.
pub(super) const THROES: f32 = 1.2;
/// Sparks a second that are drawn to one that wakes, and bursts a second from one in its throes.
const GATHERING: f32 = 45.0;
const BURSTING: f32 = 11.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, stage.in_set(ViewSet::Animate));
}

#[derive(Clone, Copy, PartialEq)]
enum Act {
    Asleep,
    Entering,
    Fighting,
    Dying,
    Fallen,
}

fn stage(
    time: Res<Time>,
    content: Res<Content>,
    puppets: Res<Puppets>,
    mobs: Query<(&SimId, &Kind, &Body, &Health, &Ai), With<Active>>,
    mut acts: Local<BTreeMap<SimId, Act>>,
    mut particles: ResMut<Particles>,
    mut plays: MessageWriter<Play>,
    mut jolts: MessageWriter<Jolt>,
) {
    let (before, mut rng, sounds) = (std::mem::take(&mut *acts), rand::rng(), &content.rules().sounds);
    for (&id, kind, body, health, ai) in mobs {
        let Some(boss) = kind.mob(&content).filter(|mob| mob.is_boss()) else { continue };
        let act = match ai.phase {
            _ if puppets.of(id).dead_for >= THROES => Act::Fallen,
            _ if !health.is_alive() => Act::Dying,
            AiPhase::Asleep => Act::Asleep,
            AiPhase::Waking(_) => Act::Entering,
            _ => Act::Fighting,
        };
        acts.insert(id, act);
        let (paint, way) = (Paint::of(boss.colour), Vec2::from_angle(rng.random_range(-PI..PI)));
        match (before.get(&id).unwrap_or(&Act::Asleep), act) {
            (Act::Asleep, Act::Entering) => _ = plays.write(Play::aloud(sounds.entrance)),
            (_, Act::Entering) if rng.random::<f32>() < GATHERING * time.delta_secs() => {
                let spark = Particle::new(Look::Puff, paint, lift(body.at + way * 3.6, 0.4), 0.1, 0.6);
                particles.add(spark.moving(lift(-way * 17.0, 2.0)));
                jolts.write(Jolt { strength: 0.05, pause: 0.0 });
            }
            (Act::Entering, Act::Fighting) => {
                particles.shockwave(body.at, 5.0);
                plays.write(Play::at(sounds.lock, body.at));
                jolts.write(Jolt { strength: 0.35, pause: 0.0 });
            }
            (_, Act::Dying) if rng.random::<f32>() < BURSTING * time.delta_secs() => {
                let at = lift(body.at + way * 0.7, rng.random_range(0.4..2.0));
                particles.add(Particle::new(Look::Glare, Paint::of(Paint::GOLD), at, 0.5, 0.22));
                particles.scatter(Particle::new(Look::Debris, paint, at, 0.09, 0.8), 6, 2.0..7.0);
                plays.write(Play::at(sounds.hit, body.at));
                jolts.write(Jolt { strength: 0.12, pause: 0.0 });
            }
            (Act::Dying, Act::Fallen) => {
                particles.shockwave(body.at, 7.0);
                particles.add(Particle::new(Look::Glare, Paint::WHITE, lift(body.at, 1.0), 1.9, 0.35));
                particles.scatter(Particle::new(Look::Debris, paint, lift(body.at, 1.0), 0.085, 1.1), 60, 2.0..11.0);
                plays.write(Play::aloud(sounds.downfall));
                jolts.write(Jolt { strength: 0.6, pause: 0.0 });
            }
            _ => {}
        }
    }
}
