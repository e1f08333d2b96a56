//! Shots in flight. Each is swept along its path against tiles and bodies.

mod coasting;
mod diversions;
mod emitters;
mod flight;

use crate::content::defs::Modifier;
use crate::sim::state::prelude::*;
use coasting::Coasting;
pub(super) use diversions::{deflect, hurl};
pub(super) use emitters::shoot;
use flight::ShotMover;

/// Fires patterns of shots, and moves the shots.
pub struct ProjectilesPlugin;

impl Plugin for ProjectilesPlugin {
    fn build(&self, app: &mut App) {
        app.add_message::<Volley>();
        app.register_resource::<Shots>("shots").register_resource::<Emitters>("emitters");
        app.add_systems(BuildFloor, forget.in_set(BuildSet::Reset));
        app.add_systems(Tick, (emitters::accept_volleys, emitters::emit, fly).chain().in_set(SimSet::Projectiles));
        app.add_systems(Tick, handle_effects(SimSet::Volleys).in_set(SimSet::Volleys));
    }
}

pub(super) fn fly(
    content: Res<Content>,
    players: Query<(&MoveRequest, &Motion, &Health, &Modifiers), With<Player>>,
    mut shots: ResMut<Shots>,
    mut coasting: Local<Coasting>,
    mut mover: ShotMover,
) {
    let still = players.iter().filter(|(request, motion, health, _)| {
        request.walk == Vec2::ZERO && motion.dash.is_none() && health.is_alive()
    });
    let stilled = still.filter_map(|(.., modifiers)| {
        modifiers.least(|modifier| if let Modifier::Stills(part) = modifier { Some(part.0) } else { None })
    });
    let enemies_tick = TICK * stilled.fold(1.0, f32::min);
    let secs = move |shot: &Shot| if shot.cause.side() == Faction::Enemies { enemies_tick } else { TICK };
    let mut coasted = coasting.coast(&mut shots.0, secs, &content, &mover.terrain, &mover.grid);
    shots.0.retain_mut(|shot| coasted.next() == Some(true) || mover.fly(shot, &content[shot.def], secs(shot)));
    shots.add(mover.splinters.drain(..));
}

fn forget(mut shots: ResMut<Shots>, mut emitters: ResMut<Emitters>) {
    (*shots, *emitters) = default();
}
