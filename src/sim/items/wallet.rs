//! Coins and keys, what things cost, and selling the spare weapon. The only writer of [`Wallet`].

use crate::content::defs::{Cost, Effect};
use crate::sim::state::prelude::*;

pub(super) fn settle(
    mut active_effects: MessageReader<ActiveEffect>,
    mut payments: MessageReader<Paid>,
    content: Res<Content>,
    sim_entities: Res<SimEntities>,
    mut players: Query<(&mut Wallet, &mut Weapons)>,
    mut cues: MessageWriter<Cue>,
) {
    for &Paid { player, cost } in payments.read() {
        let Ok((mut wallet, _)) = players.get_mut(player) else { continue };
        match cost {
            Cost::Coins(coins) => wallet.coins = wallet.coins.saturating_sub(coins.0),
            Cost::Keys(keys) => wallet.keys = wallet.keys.saturating_sub(keys.0),
            Cost::Health(_) => {}
        }
    }
    for &ActiveEffect { effect, origin } in active_effects.read() {
        let Some((mut wallet, mut weapons)) =
            sim_entities.get(origin.target).and_then(|target| players.get_mut(target).ok())
        else {
            continue;
        };
        match effect {
            Effect::Coins(coins) => wallet.coins = add_count(wallet.coins, coins.0),
            Effect::Keys(keys) => wallet.keys = add_count(wallet.keys, keys.0),
            Effect::Sell => {
                let sold = weapons.spare.take().map(|spare| resale(&content[spare.weapon]));
                wallet.coins = add_count(wallet.coins, sold.unwrap_or_default());
                cues.write(if sold.is_some() { Cue::PickedUp { at: origin.at } } else { Cue::Refused });
            }
            _ => {}
        }
    }
}
