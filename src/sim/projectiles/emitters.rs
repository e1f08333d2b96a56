//! Patterns that are being fired, burst by burst.

use rand::RngExt;

use crate::content::defs::{Modifier, Pattern, ShotDef};
use crate::sim::state::prelude::*;

/// A creature's shots appear this far from its centre, as a multiple of the width of its hurt box.
const MUZZLE: f32 = 0.7;

pub(super) fn accept_volleys(mut volleys: MessageReader<Volley>, mut emitters: ResMut<Emitters>) {
    volleys.read().for_each(|&volley| emitters.start(volley));
}

pub(in crate::sim) fn shoot(
    In((origin, pattern)): EffectInput<Pattern>,
    content: Res<Content>,
    sim_entities: Res<SimEntities>,
    living: Query<(&Kind, &Health)>,
    mut emitters: ResMut<Emitters>,
) {
    // A pattern fired by a dying source has no source, so it stays in place and fires all of its bursts.
    let shooter = sim_entities.fetch(origin.source, &living);
    let shooter = shooter.filter(|(_, health)| health.is_alive());
    let muzzle = shooter.and_then(|(kind, _)| kind.build(&content)).map_or(0.0, |build| build.hurt_width.0 * MUZZLE);
    let origin = Origin { source: shooter.and(origin.source), ..origin };
    emitters.start(Volley { pattern, origin, muzzle, power: 1.0, is_wielded: false });
}

/// Handles `Imitate`. A target without a weapon is shot at once.
pub(in crate::sim) fn imitate(In((origin, shot)): EffectInput<Id<ShotDef>>, world: &mut World) {
    let weapons = world.resource::<SimEntities>().get(origin.target).and_then(|target| world.get::<Weapons>(target));
    let copied = weapons.map(|weapons| Pattern { shot, ..world.resource::<Content>()[weapons.hand.weapon].pattern });
    let input = (origin, copied.unwrap_or(Pattern::single(shot)));
    world.run_system_cached_with(shoot, input).expect("a run has what handlers need");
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
    emitters.0.retain_mut(|Emitter { volley, bursts_done, wait }| {
        if volley.origin.source.is_some() {
            match sim_entities.fetch(volley.origin.source, &shooters) {
                Some((body, health)) if health.is_alive() => volley.origin.at = body.at,
                // A prop that fires and becomes another prop in the same tick still fires once.
                None if *bursts_done == 0 => {}
                _ => return false,
            }
        }
        if !wait.count_down() {
            return true;
        }
        let Volley { pattern, origin, muzzle, .. } = *volley;
        let owner = sim_entities.fetch(origin.owner, &owners);
        let gap = rng.random_range(0..=pattern.count.0.saturating_sub(pattern.gap.0)) as usize;
        let gap = gap..gap + pattern.gap.0 as usize;
        for (_, (aside, heading)) in pattern.lanes(origin.aim).enumerate().filter(|(lane, _)| !gap.contains(lane)) {
            let shot =
                make_shot(&content, volley, aside, heading, owner.map_or(&[], |owner| &owner.modifiers), &mut rng);
            if aside == Vec2::ZERO || terrain.sees(origin.at, shot.at) {
                shots.add([shot]);
            }
        }
        let muzzle = origin.at + origin.aim * muzzle;
        cues.write(Cue::Fired { by: origin.source, shot: pattern.shot, muzzle, aim: origin.aim, sound: pattern.sound });
        volley.origin.aim = Vec2::from_angle(pattern.spin.radians()).rotate(origin.aim);
        *wait = pattern.delay.ticks();
        *bursts_done += 1;
        *bursts_done < pattern.bursts.0
    });
}

/// Creates the shot for one lane of a burst.
fn make_shot(
    content: &Content,
    volley: &Volley,
    aside: Vec2,
    heading: Vec2,
    modifiers: &[Modifier],
    rng: &mut SimRng,
) -> Shot {
    let Volley { pattern, origin, muzzle, power, is_wielded } = *volley;
    let def = &content[pattern.shot];
    let is_thrown = def.flight.rules().is_thrown;
    let stray = Vec2::from_angle(rng.random_range(-1.0..=1.0) * pattern.jitter.radians());
    let lag = 1.0 - rng.random::<f32>() * pattern.lag.0;
    // A weak shot loses half as much of its speed and range as of its damage.
    let travel = power.midpoint(1.0);
    let least = if is_thrown { def.range.most } else { def.range.least };
    let range = rng.random_range(least.0..=def.range.most.0) * travel;
    let from = Origin { at: origin.at + aside, ..origin.aimed(stray.rotate(heading)) };
    let mut shot =
        Shot { muzzle_offset: muzzle, is_wielded, ..Shot::new(content, pattern.shot, &from, range, modifiers) };
    shot.damage *= power;
    shot.push *= power;
    shot.speed *= travel;
    if is_thrown {
        shot.set_range(shot.range * lag);
    } else {
        shot.speed *= lag.max(0.05);
    }
    if is_wielded {
        shot.add_end_effects(modifiers);
    }
    shot
}
