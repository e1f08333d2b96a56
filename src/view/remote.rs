//! What an online game adds to the view: who plays elsewhere, where players point, and the easing of rollbacks.

use std::collections::BTreeMap;

use super::prelude::*;
use crate::sim::state::{Motion, Player};

/// The decay rate of a correction, per second.
const CORRECTION_RATE: f32 = 12.0;
/// A creature that a rollback moves further than this many tiles is shown there at once.
const MAX_CORRECTION: f32 = 2.5;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Pings>().init_resource::<Corrections>();
    app.add_systems(Update, (|mut corrections: ResMut<Corrections>| corrections.0.clear()).in_set(ViewSet::Reset));
    app.add_systems(Update, ease.in_set(ViewSet::Animate));
}

/// On a player whom nobody at this machine plays. The simulation does not know of it.
#[derive(Component)]
pub(crate) struct RemotePlayer {
    pub name: String,
    /// Whether nobody plays the character at all.
    pub is_away: bool,
}

/// A query filter for the players that the camera, the sound and the prompts follow.
pub(crate) type LocalPlayer = (With<Player>, Without<RemotePlayer>);

/// The places that players point at, each with the player's seat.
#[derive(Resource, Default)]
pub(crate) struct Pings(pub Vec<(u8, Vec2)>);

/// How far from its true position each creature is drawn, after a rollback has moved it.
#[derive(Resource, Default)]
pub(crate) struct Corrections(BTreeMap<SimId, Vec2>);

impl Corrections {
    pub fn of(&self, id: SimId) -> Vec2 {
        self.0.get(&id).copied().unwrap_or_default()
    }

    pub fn positions(world: &mut World) -> BTreeMap<SimId, Body> {
        let mut creatures = world.query_filtered::<(&SimId, &Body), (With<Motion>, With<Active>)>();
        creatures.iter(world).map(|(&id, &body)| (id, body)).collect()
    }

    /// Takes in a rollback, before which the creatures were at `before`, and which a new tick may have followed.
    pub fn absorb(world: &mut World, before: &BTreeMap<SimId, Body>, has_ticked: bool) {
        for (id, body) in Self::positions(world) {
            let Some(old) = before.get(&id) else { continue };
            let mut corrections = world.resource_mut::<Self>();
            let correction = corrections.of(id) + old.at - if has_ticked { body.previous } else { body.at };
            corrections.0.insert(id, if correction.length() > MAX_CORRECTION { Vec2::ZERO } else { correction });
        }
    }
}

fn ease(time: Res<Time>, mut corrections: ResMut<Corrections>) {
    corrections.0.retain(|_, offset| {
        offset.smooth_nudge(&Vec2::ZERO, CORRECTION_RATE, time.delta_secs());
        offset.length() > 0.005
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::Intent;
    use crate::sim::tests::room;

    #[test]
    fn a_creature_that_a_rollback_moves_is_first_drawn_where_it_was() {
        let mut simulation = room(&[".....", "..@..", "....."], &[]).simulation;
        let start = simulation.checkpoint();
        (0..6).for_each(|_| simulation.tick(&[Intent::default().walking(Vec2::X)]));
        let before = Corrections::positions(simulation.app.init_resource::<Corrections>().world_mut());
        simulation.roll_back(&start);
        (0..7).for_each(|_| simulation.tick(&[Intent::default().walking(Vec2::NEG_X)]));
        let world = simulation.app.world_mut();
        Corrections::absorb(world, &before, true);
        let (id, body) = Corrections::positions(world).pop_first().unwrap();
        let correction = world.resource::<Corrections>().of(id);
        assert!(correction.x > 0.3 && (body.previous + correction).abs_diff_eq(before[&id].at, 1e-4));
    }
}
