//! Items: on the floor, in hand and in the satchel, and what is paid for them.

mod arms;
mod grab;
mod pickups;
mod purse;
mod satchel;

pub(crate) use arms::{Arms, Held};
pub(super) use grab::put_down;
pub(crate) use pickups::is_useful;
pub(super) use purse::Paid;
#[cfg(feature = "window")]
pub(crate) use purse::resale;
pub(crate) use purse::{Purse, price_for};
pub(super) use satchel::Carried;
pub(crate) use satchel::Satchel;

use super::prelude::*;
use crate::content::defs::ItemId;

/// How long a thrown item is in the air.
pub(crate) const FLIGHT_TIME: Ticks = Ticks::from_secs(0.45);

/// Grabbing, buying and dropping items, using weapons and scrolls, and picking up hearts and coins.
pub struct ItemsPlugin;

impl Plugin for ItemsPlugin {
    fn build(&self, app: &mut App) {
        app.add_message::<Paid>();
        let systems = (land, grab::grab, grab::drop_weapon, arms::handle, satchel::read_scroll, pickups::pick_up);
        app.add_systems(Tick, systems.chain().in_set(SimSet::Items));
        app.add_systems(Tick, (purse::settle, arms::refill, satchel::recharge).chain().in_set(SimSet::Belongings));
    }
}

/// An item on the floor. Its body is at the landing place from the start, so it cannot end up out of reach.
#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Loose {
    pub thrown_from: Vec2,
    /// Until it lands.
    pub flight: Ticks,
    pub terms: Terms,
    /// For what a player has put down: the rounds left in a weapon, or the rooms that a scroll still waits for.
    left: Option<u32>,
    /// How long it has been flying to a player.
    drawn: Ticks,
    /// The seat of one who has had their pick of the choice that it is in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    barred: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Terms {
    Free,
    ForSale,
    /// Each player takes one of those in its room that are on these terms, and then the rest go.
    Choice,
}

impl Loose {
    pub(super) fn lying(at: Vec2) -> Self {
        Self { thrown_from: at, flight: Ticks::ZERO, terms: Terms::Free, left: None, drawn: Ticks::ZERO, barred: None }
    }

    pub(super) fn thrown(from: Vec2) -> Self {
        Self { flight: FLIGHT_TIME, ..Self::lying(from) }
    }

    pub(super) fn on(self, terms: Terms) -> Self {
        Self { terms, ..self }
    }

    /// Whether it waits for the use button, where others are taken by touch.
    pub fn is_grabbed(&self, item: ItemId) -> bool {
        self.has_landed() && (self.terms != Terms::Free || !matches!(item, ItemId::Pickup(_)))
    }

    pub fn is_open_to(&self, seat: u8) -> bool {
        self.barred != Some(seat)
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
