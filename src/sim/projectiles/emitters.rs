//! Patterns that are being fired, burst by burst.

use rand::RngExt;

use crate::content::defs::Effect;
use crate::sim::state::prelude::*;

pub(super) fn accept_volleys(mut volleys: MessageReader<Volley>, mut emitters: ResMut<Emitters>) {
    volleys.read().for_each(|&volley| emitters.start(volley));
}

pub(super) fn accept_casts(
    mut active_effects: MessageReader<ActiveEffect>,
    content: Res<Content>,
    sim_entities: Res<SimEntities>,
    living: Query<(&Kind, &Health)>,
    mut emitters: ResMut<Emitters>,
) {
    for &ActiveEffect { effect, origin } in active_effects.read() {
        let Effect::Shoot(pattern) = effect else { continue };
        // What is fired by something's death stays where it was, and runs to its end.
        let shooter = sim_entities
            .get(origin.source)
            .and_then(|source| living.get(source).ok())
            .filter(|(_, health)| health.is_alive());
        let muzzle = shooter.and_then(|(kind, _)| kind.build(&content)).map_or(0.0, |build| build.hurt_width.0 * 0.7);
        let origin = Origin { source: shooter.and(origin.source), ..origin };
        emitters.start(Volley { pattern, origin, muzzle, power: 1.0, is_wielded: false });
    }
}

pub(super) fn emit(
    content: Res<Content>,
    sim_entities: Res<SimEntities>,
    terrain: Res<Terrain>,
    shooters: Query<(&Body, &Health)>,
    owners: Query<&Modifiers>,
    mut emitters: ResMut<Emitters>,
    mut shots: ResMut<Shots>,
    mut rng: ResMut<SimRng>,
    mut cues: MessageWriter<Cue>,
) {
    emitters.0.retain_mut(
        |Emitter { volley: Volley { pattern, origin, muzzle, power, is_wielded }, bursts_done, wait }| {
            if origin.source.is_some() {
                match sim_entities.get(origin.source).and_then(|source| shooters.get(source).ok()) {
                    Some((body, health)) if health.is_alive() => origin.at = body.at,
                    _ => return false,
                }
            }
            if !wait.count_down() {
                return true;
            }
            let def = &content[pattern.shot];
            let owner = sim_entities.get(origin.owner).and_then(|owner| owners.get(owner).ok());
            let gap = rng.random_range(0..=pattern.count.0.saturating_sub(pattern.gap.0)) as usize;
            let gap = gap..gap + pattern.gap.0 as usize;
            for (_, (aside, heading)) in pattern.lanes(origin.aim).enumerate().filter(|(lane, _)| !gap.contains(lane)) {
                let stray = Vec2::from_angle(rng.random_range(-1.0..=1.0) * pattern.jitter.radians());
                let (lag, vigour) = (1.0 - rng.random::<f32>() * pattern.lag.0, power.midpoint(1.0));
                let least = if def.flight.is_thrown() { def.range.most } else { def.range.least };
                let range = rng.random_range(least.0..=def.range.most.0) * vigour;
                let from = Origin { at: origin.at + aside, ..origin.aimed(stray.rotate(heading)) };
                let mut shot = Shot::new(
                    &content,
                    pattern.shot,
                    &from,
                    range,
                    owner.map_or(&[], |modifiers| &modifiers.modifiers),
                );
                (shot.head_start, shot.is_wielded) = (*muzzle, *is_wielded);
                (shot.damage, shot.push, shot.speed) = (shot.damage * *power, shot.push * *power, shot.speed * vigour);
                if def.flight.is_thrown() {
                    shot.fly_for(shot.range * lag)
                } else {
                    shot.speed *= lag.max(0.05)
                }
                shots.add((aside == Vec2::ZERO || terrain.sees(origin.at, from.at)).then_some(shot));
            }
            cues.write(Cue::Fired {
                by: origin.source,
                shot: pattern.shot,
                muzzle: origin.at + origin.aim * *muzzle,
                aim: origin.aim,
                sound: pattern.sound,
            });
            origin.aim = Vec2::from_angle(pattern.spin.radians()).rotate(origin.aim);
            *wait = pattern.delay.ticks();
            *bursts_done += 1;
            *bursts_done < pattern.bursts.0
        },
    );
}
