//! Shots in flight. Each is swept along its path against tiles and bodies.

mod deflect_and_hurl;
mod emitters;
mod fast_path;
mod flight;

use crate::content::defs::Modifier;
use crate::sim::state::prelude::*;
pub(super) use deflect_and_hurl::{deflect, hurl};
pub(super) use emitters::shoot;
use fast_path::FastPath;
use flight::ShotMover;

/// Fires patterns of shots, and moves the shots.
pub struct ProjectilesPlugin;

impl Plugin for ProjectilesPlugin {
    fn build(&self, app: &mut App) {
        app.add_message::<Volley>();
        app.register_resource::<Shots>("shots").register_resource::<Emitters>("emitters");
        app.add_systems(BuildFloor, reset.in_set(BuildSet::Reset));
        app.add_systems(Tick, (emitters::accept_volleys, emitters::emit, fly).chain().in_set(SimSet::Shots));
        app.add_systems(Tick, handle_effects(SimSet::Volleys).in_set(SimSet::Volleys));
    }
}

pub(super) fn fly(
    content: Res<Content>,
    players: Query<(&MoveRequest, &Motion, &Health, &Modifiers), With<Player>>,
    mut shots: ResMut<Shots>,
    mut fast_path: Local<FastPath>,
    mut mover: ShotMover,
) {
    let still = players.iter().filter(|(request, motion, health, _)| {
        request.walk == Vec2::ZERO && motion.dash.is_none() && health.is_alive()
    });
    let time_scales = still.filter_map(|(.., modifiers)| {
        modifiers.min_of(|modifier| if let Modifier::Stills(scale) = modifier { Some(scale.0) } else { None })
    });
    let enemies_tick = TICK * time_scales.fold(1.0, f32::min);
    let secs = move |shot: &Shot| if shot.cause.side() == Faction::Enemies { enemies_tick } else { TICK };
    let mut moved = fast_path.advance(&mut shots.0, secs, &content, &mover.terrain, &mover.grid);
    shots.0.retain_mut(|shot| moved.next() == Some(true) || mover.fly(shot, &content[shot.def], secs(shot)));
    shots.add(mover.splinters.drain(..));
}

fn reset(mut shots: ResMut<Shots>, mut emitters: ResMut<Emitters>) {
    (*shots, *emitters) = default();
}
