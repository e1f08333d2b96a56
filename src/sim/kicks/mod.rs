//! Kicks, and what follows from them: enemies and loose props are flung, slide, and slam into walls and each other. The
//! only writer of [`Flung`].

mod kick;
mod slam;
mod slide;

pub(super) use kick::kick_prop;

use crate::sim::state::prelude::*;

/// Knockback of at least this speed flings a mob, in tiles a second.
const MIN_FLINGING_PUSH: f32 = 15.0;
/// The highest speed of anything flung, in tiles a second. At this speed it cannot pass through a body in one tick.
const MAX_SPEED: f32 = 28.0;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Fling>().add_message::<KickPressed>().register_component::<Flung>("flung");
    app.add_systems(Tick, slide::slide.in_set(SimSet::Sliding));
    app.add_systems(Tick, (slam::hit_bodies, kick::land_kicks).chain().in_set(SimSet::Slams));
    app.add_systems(
        Tick,
        (handle_effects(SimSet::Flings), fling_pushed_mobs, start_flights).chain().in_set(SimSet::Flings),
    );
}

/// Handles `Fling`.
pub(super) fn fling(
    In((origin, speed)): EffectInput<f32>,
    content: Res<Content>,
    sim_entities: Res<SimEntities>,
    bodies: Query<(&SimId, &Kind, Option<&Modifiers>)>,
    mut flings: MessageWriter<Fling>,
    mut launches: MessageWriter<Launch>,
) {
    let Some((&who, &kind, modifiers)) = sim_entities.fetch(origin.source, &bodies) else {
        return;
    };
    if kind.movement(&content).is_some() {
        launches.write(Launch { who, velocity: origin.aim * speed });
        return;
    }
    let Some(mass) = flingable_mass(&content, kind, modifiers) else { return };
    let flung = Flung {
        hurts_players: origin.cause.faction() == Faction::Enemies,
        ignored: origin.owner.into_iter().collect(),
        ..Flung::new(origin.aim * speed_for_mass(speed, mass))
    };
    flings.write(Fling { who, flung });
}

fn fling_pushed_mobs(
    mut forced_moves: MessageReader<ForcedMove>,
    sim_entities: Res<SimEntities>,
    mut mobs: Query<(&mut Motion, &Modifiers, &Health), (With<Ai>, Without<BodyPart>)>,
    mut flings: MessageWriter<Fling>,
) {
    for forced in forced_moves.read() {
        if let &ForcedMove::Push { who, impulse } = forced
            && impulse != Vec2::ZERO
            && let Some((mut motion, modifiers, health)) = sim_entities.fetch_mut(who, &mut mobs)
            && motion.push.length() >= MIN_FLINGING_PUSH
            && modifiers.faction == Faction::Enemies
            && health.is_alive()
        {
            flings.write(Fling { who, flung: Flung::new(std::mem::take(&mut motion.push)) });
        }
    }
}

fn start_flights(
    mut commands: Commands,
    mut flings: ResMut<Messages<Fling>>,
    sim_entities: Res<SimEntities>,
    mut bodies: Query<Option<&mut Motion>, (Without<BodyPart>, Without<Mover>)>,
) {
    for Fling { who, mut flung } in flings.drain() {
        let Some(entity) = sim_entities.get(who) else { continue };
        flung.velocity = flung.velocity.clamp_length_max(MAX_SPEED);
        match bodies.get_mut(entity) {
            Ok(Some(mut motion)) if flung.velocity.length() < MIN_SLAM_SPEED => motion.push += flung.velocity,
            Ok(Some(motion)) if motion.leap().is_some() => {}
            Ok(Some(mut motion)) => {
                *motion = Motion { last_ground: motion.last_ground, ..default() };
                commands.entity(entity).insert(flung);
            }
            Ok(None) => _ = commands.entity(entity).insert(flung),
            Err(_) => {}
        }
    }
}
