//! Shots in flight. Each is swept along its path against the tiles and the crowd.

mod coasting;
mod diversions;
mod emitters;
mod flight;
mod shot;

pub(super) use emitters::{Emitters, Volley};
pub(crate) use shot::Shot;

use super::health::Health;
use super::movement::{Motion, Will};
use super::players::Player;
use super::prelude::*;
use super::traits::Traits;
use crate::content::defs::Modifier;
use coasting::Coasting;
use flight::Air;

/// Beyond this many in flight, new shots are dropped.
const MAX_SHOTS: usize = 20_000;

/// Sends out patterns of shots, and flies them.
pub struct ProjectilesPlugin;

impl Plugin for ProjectilesPlugin {
    fn build(&self, app: &mut App) {
        app.add_message::<Volley>().init_resource::<Shots>().init_resource::<Emitters>();
        app.add_systems(BuildFloor, forget.in_set(BuildSet::Reset));
        app.add_systems(Tick, (emitters::accept_volleys, emitters::emit, fly).chain().in_set(SimSet::Projectiles));
        app.add_systems(
            Tick,
            (emitters::accept_casts, diversions::deflect, diversions::hurl).chain().in_set(SimSet::Volleys),
        );
    }
}

/// Every shot, in the order of firing.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Shots(#[serde(deserialize_with = "extant::list")] pub Vec<Shot>);

impl Shots {
    fn add(&mut self, shots: impl IntoIterator<Item = Shot>) {
        self.0.extend(shots.into_iter().take(MAX_SHOTS.saturating_sub(self.0.len())));
    }
}

pub(super) fn fly(
    content: Res<Content>,
    players: Query<(&Will, &Motion, &Health, &Traits), With<Player>>,
    mut shots: ResMut<Shots>,
    mut coasting: Local<Coasting>,
    mut air: Air,
) {
    let still = players
        .iter()
        .filter(|(will, motion, health, _)| will.walk == Vec2::ZERO && motion.dash.is_none() && health.is_alive());
    let stilled = still.filter_map(|(.., traits)| {
        traits.least(|modifier| if let Modifier::Stills(part) = modifier { Some(part.0) } else { None })
    });
    let enemies_tick = TICK * stilled.fold(1.0, f32::min);
    let secs = move |shot: &Shot| if shot.cause.side() == Side::Enemies { enemies_tick } else { TICK };
    let mut coasted = coasting.coast(&mut shots.0, secs, &content, &air.terrain, &air.crowd);
    shots.0.retain_mut(|shot| coasted.next() == Some(true) || air.fly(shot, &content[shot.def], secs(shot)));
    shots.add(air.splinters.drain(..));
}

fn forget(mut shots: ResMut<Shots>, mut emitters: ResMut<Emitters>) {
    (*shots, *emitters) = default();
}
