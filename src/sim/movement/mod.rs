//! Moves bodies. Walking is a request, and everything that acts on it does so here. The only writer of [`Motion`].

mod blink;
mod dash;
mod ground;
mod pits;
mod walk;

pub(crate) use dash::{Dash, Gait};
pub(super) use pits::keep_from_pits;

use super::effects::Cast;
use super::prelude::*;
use super::traits::Traits;
use crate::content::defs::Effect;

/// The fastest that pushes carry a body, in tiles a second. At this speed it cannot pass the middle of a prop.
const MAX_PUSH: f32 = 22.0;
/// A speed that nothing comes near, whatever the content.
pub(super) const UNHEARD_OF: f32 = 100_000.0;
/// In tiles.
pub(crate) const LONGEST_LEAP: f32 = 12.0;

/// Walking, rolling, knockback, wind, ice, sliding along walls and falling into pits.
pub struct MovementPlugin;

impl Plugin for MovementPlugin {
    fn build(&self, app: &mut App) {
        app.add_message::<Shove>();
        app.add_systems(Tick, (walk::walk, pits::fall).chain().in_set(SimSet::Movement));
        app.add_systems(Tick, (start_dashes, blink::blink, apply_shoves).chain().in_set(SimSet::Shoves));
    }
}

/// What a player or a mind asks of its body on this tick.
#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Will {
    /// As a multiple of the body's speed.
    pub walk: Vec2,
    /// Of length 1.
    pub aim: Vec2,
    /// How far off the place aimed at is, in tiles.
    pub reach: f32,
    pub dash: Option<Dash>,
}

impl Will {
    /// The reach of an aim that is only a direction.
    pub const FAR: f32 = 60.0;
}

impl Default for Will {
    fn default() -> Self {
        Self { walk: Vec2::ZERO, aim: Vec2::X, reach: Self::FAR, dash: None }
    }
}

/// Velocities are in tiles a second.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
#[require(Traits)]
pub(crate) struct Motion {
    pub walk: Vec2,
    /// Knockback and recoil, which die away.
    pub push: Vec2,
    pub dash: Option<Dash>,
    /// Where it last stood on ground.
    foothold: Vec2,
}

impl Motion {
    /// Whether it is in a leap, or in the part of a roll in which nothing touches it.
    pub fn is_dodging(&self) -> bool {
        self.dash.is_some_and(Dash::is_safe)
    }

    pub(super) fn is_possible(&self, will: &Will) -> bool {
        let mut dashes = self.dash.into_iter().chain(will.dash);
        let speeds = [self.walk, self.push, will.walk].into_iter().chain(dashes.clone().map(Dash::velocity));
        speeds.map(Vec2::length).all(|speed| speed < UNHEARD_OF) && dashes.all(Dash::is_under_way)
    }

    pub fn leap(&self) -> Option<Dash> {
        self.dash.filter(|dash| dash.gait == Gait::Leap)
    }
}

/// A move that a body does not make by its own will.
#[derive(Message)]
pub(super) enum Shove {
    /// `impulse` is the velocity that a mass of 1 would gain.
    Push {
        who: SimId,
        impulse: Vec2,
    },
    Place {
        who: SimId,
        at: Vec2,
    },
}

fn start_dashes(
    mut casts: MessageReader<Cast>,
    roster: Res<Roster>,
    mut movers: Query<&mut Motion>,
    mut cues: MessageWriter<Cue>,
) {
    for &Cast { effect, origin } in casts.read() {
        let (gait, distance, secs) = match effect {
            Effect::Dash { distance, speed, damage } => {
                (Gait::Lunge { damage: damage.0 }, distance.0, distance.0 / speed.0)
            }
            Effect::Leap(time) => (Gait::Leap, origin.reach.min(LONGEST_LEAP), time.0),
            _ => continue,
        };
        if let Some(mut motion) = roster.get(origin.source).and_then(|source| movers.get_mut(source).ok()) {
            motion.dash = Some(Dash::new(gait, origin.aim * distance, Ticks::from_secs(secs)));
            cues.write(Cue::Dashed { at: origin.at, heading: origin.aim, roll: false });
        }
    }
}

fn apply_shoves(
    mut shoves: MessageReader<Shove>,
    content: Res<Content>,
    roster: Res<Roster>,
    mut movers: Query<(&Kind, &mut Body, &mut Motion)>,
) {
    for shove in shoves.read() {
        let (&Shove::Push { who, .. } | &Shove::Place { who, .. }) = shove;
        let Some((kind, mut body, mut motion)) = roster.get(who).and_then(|entity| movers.get_mut(entity).ok()) else {
            continue;
        };
        match *shove {
            Shove::Push { impulse, .. } => {
                let mass = kind.build(&content).map_or(1.0, |build| build.mass.0);
                motion.push = (motion.push + impulse / mass).clamp_length_max(MAX_PUSH);
            }
            Shove::Place { at, .. } => (*body, *motion) = (Body::new(at), Motion { foothold: at, ..default() }),
        }
    }
}
