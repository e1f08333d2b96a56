//! Coins and keys, what things cost, and selling the spare weapon. The only writer of [`Purse`].

use super::Arms;
use crate::content::defs::{Cost, Effect, ItemId, Stat, WeaponDef};
use crate::content::units::Points;
use crate::sim::effects::Cast;
use crate::sim::health::Health;
use crate::sim::prelude::*;
use crate::sim::snapshot::add_count;
use crate::sim::traits::Traits;

#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Purse {
    pub coins: u32,
    pub keys: u32,
}

impl Purse {
    pub fn covers(&self, cost: Cost, health: &Health) -> bool {
        match cost {
            Cost::Coins(coins) => self.coins >= coins.0,
            Cost::Keys(keys) => self.keys >= keys.0,
            Cost::Health(points) => health.points > points.0,
        }
    }
}

/// A player has met a cost that their purse covers.
#[derive(Message)]
pub(in crate::sim) struct Paid {
    pub player: Entity,
    pub cost: Cost,
}

impl Traits {
    /// What `cost` comes to for one with these traits.
    pub fn haggle(&self, cost: Cost) -> Cost {
        match cost {
            Cost::Coins(coins) => Cost::Coins(Points((coins.0 as f32 * self.times(Stat::Prices)).round() as u32)),
            other => other,
        }
    }
}

pub(crate) fn price_for(content: &Content, item: ItemId, traits: &Traits) -> Cost {
    traits.haggle(Cost::Coins(Points(item.label(content).price)))
}

/// The coins that a shop gives for `weapon`.
pub(crate) fn resale(weapon: &WeaponDef) -> u32 {
    weapon.price.0 / 2
}

pub(super) fn settle(
    (mut casts, mut payments): (MessageReader<Cast>, MessageReader<Paid>),
    (content, roster): (Res<Content>, Res<Roster>),
    mut players: Query<(&mut Purse, &mut Arms)>,
    mut cues: MessageWriter<Cue>,
) {
    for &Paid { player, cost } in payments.read() {
        let Ok((mut purse, _)) = players.get_mut(player) else { continue };
        match cost {
            Cost::Coins(coins) => purse.coins = purse.coins.saturating_sub(coins.0),
            Cost::Keys(keys) => purse.keys = purse.keys.saturating_sub(keys.0),
            Cost::Health(_) => {}
        }
    }
    for &Cast { effect, origin } in casts.read() {
        let Some((mut purse, mut arms)) = roster.get(origin.target).and_then(|target| players.get_mut(target).ok())
        else {
            continue;
        };
        match effect {
            Effect::Coins(coins) => purse.coins = add_count(purse.coins, coins.0),
            Effect::Keys(keys) => purse.keys = add_count(purse.keys, keys.0),
            Effect::Sell => {
                let sold = arms.spare.take().map(|spare| resale(&content[spare.weapon]));
                purse.coins = add_count(purse.coins, sold.unwrap_or_default());
                cues.write(if sold.is_some() { Cue::PickedUp { at: origin.at } } else { Cue::Refused });
            }
            _ => {}
        }
    }
}
