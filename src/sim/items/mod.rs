//! Items: weapons in hand and on the floor, and things picked up by touch.

mod arms;
mod grab;
mod pickups;

pub(crate) use arms::Arms;
pub(crate) use pickups::{Purse, is_useful};

use super::prelude::*;

/// How long a thrown item is in the air.
pub(crate) const FLIGHT_TIME: Ticks = Ticks::from_secs(0.45);

/// Grabbing, dropping, swapping, reloading and firing weapons, and picking up hearts and coins.
pub struct ItemsPlugin;

impl Plugin for ItemsPlugin {
    fn build(&self, app: &mut App) {
        let systems = (land, grab::grab, grab::drop_weapon, arms::handle, pickups::pick_up);
        app.add_systems(Tick, systems.chain().in_set(SimSet::Items));
        app.add_systems(Tick, pickups::pay.in_set(SimSet::Purses));
    }
}

/// An item on the floor. Its body is at the landing place from the start, so it cannot end up out of reach.
#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Loose {
    pub thrown_from: Vec2,
    /// Until it lands.
    pub flight: Ticks,
    /// Left in the magazine of a weapon that has been used.
    rounds: Option<u32>,
    /// How long it has been flying to a player.
    drawn: Ticks,
}

impl Loose {
    pub(super) fn lying(at: Vec2) -> Self {
        Self { thrown_from: at, flight: Ticks::ZERO, rounds: None, drawn: Ticks::ZERO }
    }

    pub(super) fn thrown(from: Vec2) -> Self {
        Self { flight: FLIGHT_TIME, ..Self::lying(from) }
    }

    pub fn has_landed(&self) -> bool {
        self.flight.is_zero()
    }
}

fn land(items: Query<&mut Loose, With<Awake>>) {
    for mut loose in items {
        loose.flight.count_down();
    }
}
