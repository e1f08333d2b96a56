//! Moves bodies, from their [`MoveRequest`] and the forces on them.

mod blink;
mod ground;
mod parts;
mod pits;
mod walk;

pub(super) use blink::{blink, dive};

use crate::sim::state::prelude::*;

/// The highest knockback speed, in tiles a second. At this speed a body cannot pass the centre of a prop in one tick.
const MAX_PUSH: f32 = 22.0;

/// Walking, rolling, knockback, wind, ice, sliding along walls and falling into pits.
pub struct MovementPlugin;

impl Plugin for MovementPlugin {
    fn build(&self, app: &mut App) {
        app.add_message::<ForcedMove>();
        app.register_component::<Body>("body")
            .register_component::<MoveRequest>("move_request")
            .register_component::<Motion>("motion");
        app.add_systems(Tick, walk::walk.in_set(SimSet::Movement));
        app.add_systems(Tick, parts::follow_heads.in_set(SimSet::Parts));
        app.add_systems(Tick, pits::fall.in_set(SimSet::Falls));
        app.add_systems(
            Tick,
            (handle_effects(SimSet::ForcedMoves), apply_forced_moves).chain().in_set(SimSet::ForcedMoves),
        );
    }
}

pub(super) fn dash(
    In((origin, (kind, distance, secs))): EffectInput<(DashKind, f32, f32)>,
    sim_entities: Res<SimEntities>,
    mut creatures: Query<&mut Motion>,
    mut cues: MessageWriter<Cue>,
) {
    if let Some(mut motion) = sim_entities.fetch_mut(origin.source, &mut creatures) {
        motion.dash = Some(Dash::new(kind, origin.aim * distance, Ticks::from_secs(secs)));
        cues.write(Cue::Dashed { at: origin.at, heading: origin.aim, roll: false });
    }
}

fn apply_forced_moves(
    mut forced_moves: MessageReader<ForcedMove>,
    content: Res<Content>,
    sim_entities: Res<SimEntities>,
    mut creatures: Query<(&Kind, &mut Body, &mut Motion)>,
) {
    for forced in forced_moves.read() {
        let (&ForcedMove::Push { who, .. } | &ForcedMove::Place { who, .. }) = forced;
        let Some((kind, mut body, mut motion)) = sim_entities.fetch_mut(who, &mut creatures) else {
            continue;
        };
        match *forced {
            ForcedMove::Push { impulse, .. } => {
                let mass = kind.build(&content).map_or(1.0, |build| build.mass.0);
                motion.push = (motion.push + impulse / mass).clamp_length_max(MAX_PUSH);
            }
            ForcedMove::Place { at, .. } => (*body, *motion) = (Body::new(at), Motion { last_ground: at, ..default() }),
        }
    }
}
