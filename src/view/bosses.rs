//! Plays the particles, sounds and camera shake of a boss's entrance and death.

use std::collections::BTreeMap;
use std::f32::consts::PI;

use rand::RngExt;

use super::animations::{self, AnimationStates};
use super::hit_stop::Impact;
use super::particles::{Particle, ParticleKind, Particles};
use super::prelude::*;
use super::sound::PlaySound;
use crate::sim::state::{Ai, AiPhase, Health};

/// Seconds for which a killed boss shakes before it bursts.
pub(super) const BOSS_DEATH_TIME: f32 = 1.2;
/// Sparks per second that fly towards a waking boss.
const SPARK_RATE: f32 = 45.0;
/// Explosions per second on a dying boss.
const EXPLOSION_RATE: f32 = 11.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<BossPhases>();
    app.add_systems(Update, (|mut phases: ResMut<BossPhases>| phases.0.clear()).in_set(ViewSet::Reset));
    // A change of phase is seen on the frame on which its clip starts, so this must run exactly when the clips advance.
    app.add_systems(Update, animate_bosses.run_if(is_not_frozen).after(animations::advance).in_set(ViewSet::Animate));
}

/// The phase of each active boss on the last frame.
#[derive(Resource, Default)]
struct BossPhases(BTreeMap<SimId, BossPhase>);

#[derive(Clone, Copy, PartialEq)]
enum BossPhase {
    Asleep,
    Entering,
    Fighting,
    Dying,
    Fallen,
}

fn animate_bosses(
    time: Res<Time>,
    content: Res<Content>,
    animations: Res<AnimationStates>,
    mobs: Query<(&SimId, &Kind, &Body, &Health, &Ai), With<Active>>,
    mut phases: ResMut<BossPhases>,
    mut particles: ResMut<Particles>,
    mut sound_requests: MessageWriter<PlaySound>,
    mut impacts: MessageWriter<Impact>,
) {
    let previous = std::mem::take(&mut phases.0);
    let mut rng = rand::rng();
    let sounds = &content.rules().sounds;
    for (&id, kind, body, health, ai) in mobs {
        let Some(boss) = kind.mob(&content).filter(|mob| mob.is_boss()) else { continue };
        let phase = match ai.phase {
            _ if animations.of(id).secs_dead >= BOSS_DEATH_TIME => BossPhase::Fallen,
            _ if !health.is_alive() => BossPhase::Dying,
            AiPhase::Asleep => BossPhase::Asleep,
            AiPhase::Waking(_) => BossPhase::Entering,
            _ => BossPhase::Fighting,
        };
        phases.0.insert(id, phase);
        let paint = Paint::of(boss.colour);
        let direction = Vec2::from_angle(rng.random_range(-PI..PI));
        match (previous.get(&id).unwrap_or(&BossPhase::Asleep), phase) {
            (BossPhase::Asleep, BossPhase::Entering) => _ = sound_requests.write(PlaySound::global(sounds.entrance)),
            (_, BossPhase::Entering) if rng.random::<f32>() < SPARK_RATE * time.delta_secs() => {
                let spark =
                    Particle::new(ParticleKind::Puff, paint, to_world(body.at + direction * 3.6, 0.4), 0.1, 0.6);
                particles.add(spark.moving(to_world(-direction * 17.0, 2.0)));
                impacts.write(Impact { strength: 0.05, hit_stop: 0.0 });
            }
            (BossPhase::Entering, BossPhase::Fighting) => {
                particles.shockwave(body.at, 5.0);
                sound_requests.write(PlaySound::at(sounds.lock, body.at));
                impacts.write(Impact { strength: 0.35, hit_stop: 0.0 });
            }
            (_, BossPhase::Fighting)
                if animations.of(id).since_phase_change == Some(0.0) && time.delta_secs() > 0.0 =>
            {
                particles.shockwave(body.at, 3.5);
                particles.scatter(
                    Particle::new(ParticleKind::Spark, paint, to_world(body.at, 1.0), 0.09, 0.5),
                    24,
                    4.0..10.0,
                );
            }
            (_, BossPhase::Dying) if rng.random::<f32>() < EXPLOSION_RATE * time.delta_secs() => {
                let at = to_world(body.at + direction * 0.7, rng.random_range(0.4..2.0));
                particles.add(Particle::new(ParticleKind::Flare, Paint::of(Paint::GOLD), at, 0.5, 0.22));
                particles.scatter(Particle::new(ParticleKind::Debris, paint, at, 0.09, 0.8), 6, 2.0..7.0);
                sound_requests.write(PlaySound::at(sounds.hit, body.at));
                impacts.write(Impact { strength: 0.12, hit_stop: 0.0 });
            }
            (BossPhase::Dying, BossPhase::Fallen) => {
                particles.shockwave(body.at, 7.0);
                particles.explode(body.at, 3.5, paint);
                particles.shatter(boss.sprite, content[boss.sprite].size(), body.at, Vec2::ZERO);
                particles.scatter(
                    Particle::new(ParticleKind::Debris, paint, to_world(body.at, 1.0), 0.085, 1.1),
                    60,
                    2.0..11.0,
                );
                sound_requests.write(PlaySound::global(sounds.downfall));
                impacts.write(Impact { strength: 0.6, hit_stop: 0.0 });
            }
            _ => {}
        }
    }
}
