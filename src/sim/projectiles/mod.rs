//! Shots in flight. Each is swept along its path against the tiles and the crowd.

mod diversions;
mod emitters;
mod flight;
mod shot;

pub(super) use emitters::{Emitters, Volley};
pub(crate) use shot::Shot;

use super::prelude::*;

/// Beyond this many in flight, new shots are dropped.
const MAX_SHOTS: usize = 20_000;

/// Sends out patterns of shots, and flies them.
pub struct ProjectilesPlugin;

impl Plugin for ProjectilesPlugin {
    fn build(&self, app: &mut App) {
        app.add_message::<Volley>().init_resource::<Shots>().init_resource::<Emitters>();
        app.add_systems(BuildFloor, forget.in_set(BuildSet::Reset));
        app.add_systems(
            Tick,
            (emitters::accept_volleys, emitters::emit, flight::fly).chain().in_set(SimSet::Projectiles),
        );
        app.add_systems(
            Tick,
            (emitters::accept_casts, diversions::deflect, diversions::hurl).chain().in_set(SimSet::Volleys),
        );
    }
}

/// Every shot, in the order of firing.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Shots(pub Vec<Shot>);

impl Shots {
    fn add(&mut self, shots: impl IntoIterator<Item = Shot>) {
        self.0.extend(shots.into_iter().take(MAX_SHOTS.saturating_sub(self.0.len())));
    }
}

fn forget(mut shots: ResMut<Shots>, mut emitters: ResMut<Emitters>) {
    (*shots, *emitters) = default();
}
