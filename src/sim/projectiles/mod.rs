//! Shots in flight. Each is swept along its path against tiles and bodies.

mod deflect_and_hurl;
mod emitters;
mod fast_path;
mod flight;

use crate::content::defs::Stat;
use crate::sim::state::prelude::*;
pub(super) use deflect_and_hurl::{deflect, hurl};
pub(super) use emitters::{imitate, shoot};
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
    players: Query<(&Health, &Modifiers), With<Player>>,
    mut shots: ResMut<Shots>,
    mut fast_path: Local<FastPath>,
    mut mover: ShotMover,
) {
    let factors = players.iter().filter(|(health, _)| health.is_alive());
    let factors = factors.map(|(_, modifiers)| modifiers.factor(Stat::EnemyShotSpeed));
    let enemies_tick = TICK * factors.reduce(f32::min).unwrap_or(1.0);
    let secs = move |shot: &Shot| if shot.cause.faction() == Faction::Enemies { enemies_tick } else { TICK };
    let mut moved = fast_path.advance(&mut shots.0, secs, &content, &mover.terrain, &mover.grid).iter();
    shots.0.retain_mut(|shot| moved.next() == Some(&true) || mover.fly(shot, &content[shot.def], secs(shot)));
    shots.add(mover.splinters.drain(..));
}

fn reset(mut shots: ResMut<Shots>, mut emitters: ResMut<Emitters>) {
    (*shots, *emitters) = default();
}
