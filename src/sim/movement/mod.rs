//! Moves bodies. Walking is a request, and everything that acts on it does so here. The only writer of [`Motion`].

mod blink;
mod ground;
mod pits;
mod walk;

use crate::content::defs::Effect;
use crate::sim::state::prelude::*;

/// The fastest that pushes carry a body, in tiles a second. At this speed it cannot pass the middle of a prop.
const MAX_PUSH: f32 = 22.0;

/// Walking, rolling, knockback, wind, ice, sliding along walls and falling into pits.
pub struct MovementPlugin;

impl Plugin for MovementPlugin {
    fn build(&self, app: &mut App) {
        app.add_message::<ForcedMove>();
        app.add_systems(Tick, (walk::walk, pits::fall).chain().in_set(SimSet::Movement));
        app.add_systems(Tick, (start_dashes, blink::blink, apply_shoves).chain().in_set(SimSet::ForcedMoves));
    }
}

fn start_dashes(
    mut active_effects: MessageReader<ActiveEffect>,
    sim_entities: Res<SimEntities>,
    mut movers: Query<&mut Motion>,
    mut cues: MessageWriter<Cue>,
) {
    for &ActiveEffect { effect, origin } in active_effects.read() {
        let (gait, distance, secs) = match effect {
            Effect::Dash { distance, speed, damage } => {
                (DashKind::Lunge { damage: damage.0 }, distance.0, distance.0 / speed.0)
            }
            Effect::Leap(time) => (DashKind::Leap, origin.reach.min(LONGEST_LEAP), time.0),
            _ => continue,
        };
        if let Some(mut motion) = sim_entities.get(origin.source).and_then(|source| movers.get_mut(source).ok()) {
            motion.dash = Some(Dash::new(gait, origin.aim * distance, Ticks::from_secs(secs)));
            cues.write(Cue::Dashed { at: origin.at, heading: origin.aim, roll: false });
        }
    }
}

fn apply_shoves(
    mut forced_moves: MessageReader<ForcedMove>,
    content: Res<Content>,
    sim_entities: Res<SimEntities>,
    mut movers: Query<(&Kind, &mut Body, &mut Motion)>,
) {
    for shove in forced_moves.read() {
        let (&ForcedMove::Push { who, .. } | &ForcedMove::Place { who, .. }) = shove;
        let Some((kind, mut body, mut motion)) = sim_entities.get(who).and_then(|entity| movers.get_mut(entity).ok())
        else {
            continue;
        };
        match *shove {
            ForcedMove::Push { impulse, .. } => {
                let mass = kind.build(&content).map_or(1.0, |build| build.mass.0);
                motion.push = (motion.push + impulse / mass).clamp_length_max(MAX_PUSH);
            }
            ForcedMove::Place { at, .. } => (*body, *motion) = (Body::new(at), Motion { foothold: at, ..default() }),
        }
    }
}
