//! Items on the ground, and what players carry.

use super::prelude::*;
use crate::content::defs::{
    Cost, Effect, ElementDef, ItemId, PairDef, PickupDef, PropDef, RelicDef, ScrollDef, WeaponDef,
};
use crate::content::units::Points;

/// How long a thrown item is in the air.
pub(crate) const FLIGHT_TIME: Ticks = Ticks::from_secs(0.45);

/// An item on the floor. A thrown item's body is at its landing position from the start, so it cannot end up out of
/// reach.
#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub(crate) struct GroundItem {
    pub thrown_from: Vec2,
    /// Time until the item lands.
    pub flight: Ticks,
    #[serde(rename = "terms")]
    pub availability: Availability,
    /// For an item that a player has dropped: the rounds left in a weapon, or the rooms to clear until a scroll is
    /// charged.
    #[serde(rename = "left")]
    pub rounds_or_rooms: Option<u32>,
    /// How long the pickup has been flying towards a player.
    #[serde(rename = "drawn")]
    pub magnet_time: Ticks,
    /// For an item in a choice: one bit for each seat that has already picked from that choice.
    #[serde(default)]
    pub picked_by: u8,
    /// For an item in a choice: a number that the items of that choice share, and those of other choices do not.
    #[serde(default)]
    pub choice: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Availability {
    Free,
    ForSale,
    /// Each player may take one of the items of a choice, and then the rest are despawned.
    Choice,
}

impl GroundItem {
    pub fn resting(at: Vec2) -> Self {
        Self {
            thrown_from: at,
            flight: Ticks::ZERO,
            availability: Availability::Free,
            rounds_or_rooms: None,
            magnet_time: Ticks::ZERO,
            picked_by: 0,
            choice: 0,
        }
    }

    pub fn thrown(from: Vec2) -> Self {
        Self { flight: FLIGHT_TIME, ..Self::resting(from) }
    }

    pub fn on(self, availability: Availability) -> Self {
        Self { availability, ..self }
    }

    /// Whether the item is taken with the use button, and not by touch.
    pub fn needs_use_button(&self, item: ItemId) -> bool {
        self.has_landed() && (self.availability != Availability::Free || !matches!(item, ItemId::Pickup(_)))
    }

    pub fn is_open_to(&self, seat: u8) -> bool {
        self.picked_by & (1 << seat) == 0
    }

    pub fn has_landed(&self) -> bool {
        self.flight.is_zero()
    }
}

#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Inventory {
    /// In the order in which they were picked up.
    #[serde(deserialize_with = "skip_missing::list")]
    pub relics: Vec<Id<RelicDef>>,
    #[serde(deserialize_with = "skip_missing::option")]
    pub scroll: Option<HeldScroll>,
    /// The pairs of which the player holds both halves.
    #[serde(default, deserialize_with = "skip_missing::list")]
    pub pairs: Vec<Id<PairDef>>,
    /// The element that `Dip` has given to each weapon.
    #[serde(default, deserialize_with = "skip_missing::list")]
    pub dips: Vec<(Id<WeaponDef>, Id<ElementDef>)>,
    /// The props that the player has lifted, from the bottom of the pile.
    #[serde(default, skip_serializing_if = "Vec::is_empty", deserialize_with = "skip_missing::list")]
    pub load: Vec<Id<PropDef>>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct HeldScroll {
    pub scroll: Id<ScrollDef>,
    /// Rooms to clear until the scroll can be read.
    #[serde(rename = "wait")]
    pub rooms_to_recharge: u32,
}

impl Inventory {
    pub fn new(scroll: Option<Id<ScrollDef>>) -> Self {
        Self { scroll: scroll.map(|scroll| HeldScroll { scroll, rooms_to_recharge: 0 }), ..default() }
    }

    pub fn dip(&self, weapon: Id<WeaponDef>) -> Option<Id<ElementDef>> {
        self.dips.iter().find(|dip| dip.0 == weapon).map(|dip| dip.1)
    }

    pub fn charge_scroll(&mut self, rooms: u32) {
        if let Some(held) = &mut self.scroll {
            held.rooms_to_recharge = held.rooms_to_recharge.saturating_sub(rooms);
        }
    }

    pub fn items(&self) -> impl Iterator<Item = ItemId> {
        let scroll = self.scroll.map(|carried| ItemId::Scroll(carried.scroll));
        scroll.into_iter().chain(self.relics.iter().copied().map(ItemId::Relic))
    }
}

#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Wallet {
    pub coins: u32,
    pub keys: u32,
}

impl Wallet {
    pub fn covers(&self, cost: Cost, health: &Health) -> bool {
        match cost {
            Cost::Coins(coins) => self.coins >= coins.0,
            Cost::Keys(keys) => self.keys >= keys.0,
            Cost::Health(points) => health.points > points.0,
        }
    }
}

/// A player has taken a weapon, relic or scroll, or has bought a pickup.
#[derive(Message)]
pub(crate) struct ItemTaken {
    pub item: ItemId,
    /// Whether the player picked it from a choice, or from a shop where another item was affordable too.
    pub was_chosen: bool,
}

/// A player pays a cost. The writer has checked that the player can afford it.
#[derive(Message)]
pub(crate) struct Paid {
    pub player: Entity,
    pub cost: Cost,
}

pub(crate) fn price_for(content: &Content, item: ItemId, modifiers: &Modifiers) -> Cost {
    modifiers.discounted(Cost::Coins(Points(item.label(content).price)))
}

/// The coins that a shop gives for `weapon`.
pub(crate) fn resale_price(weapon: &WeaponDef) -> u32 {
    weapon.price.0 / 2
}

/// Whether a player can collect `pickup`. A healing pickup is left on the ground at full health.
pub(crate) fn is_useful(content: &Content, pickup: &PickupDef, kind: Kind, health: &Health) -> bool {
    let heals = pickup.effects.iter().any(|effect| matches!(effect, Effect::Heal(_)));
    health.is_alive() && (!heals || health.points < health.max_points(content, kind))
}
