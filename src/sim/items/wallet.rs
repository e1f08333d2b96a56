//! Coins and keys, what things cost, and selling the spare weapon. The only writer of [`Wallet`].

use crate::content::defs::Cost;
use crate::sim::state::prelude::*;

pub(super) fn pay(mut payments: MessageReader<Paid>, mut players: Query<&mut Wallet>) {
    for &Paid { player, cost } in payments.read() {
        let Ok(mut wallet) = players.get_mut(player) else { continue };
        match cost {
            Cost::Coins(coins) => wallet.coins = wallet.coins.saturating_sub(coins.0),
            Cost::Keys(keys) => wallet.keys = wallet.keys.saturating_sub(keys.0),
            Cost::Health(_) => {}
        }
    }
}

pub(in crate::sim) fn add_to_wallet(
    In((origin, gift)): EffectInput<Wallet>,
    sim_entities: Res<SimEntities>,
    mut players: Query<&mut Wallet>,
) {
    if let Some(mut wallet) = sim_entities.fetch_mut(origin.target, &mut players) {
        wallet.coins = add_count(wallet.coins, gift.coins);
        wallet.keys = add_count(wallet.keys, gift.keys);
    }
}

pub(in crate::sim) fn sell(
    In((origin, ())): EffectInput<()>,
    content: Res<Content>,
    sim_entities: Res<SimEntities>,
    mut players: Query<(&mut Wallet, &mut Weapons)>,
    mut cues: MessageWriter<Cue>,
) {
    let Some((mut wallet, mut weapons)) = sim_entities.fetch_mut(origin.target, &mut players) else {
        return;
    };
    let sold = weapons.spare.take().map(|spare| resale_price(&content[spare.weapon]));
    wallet.coins = add_count(wallet.coins, sold.unwrap_or_default());
    cues.write(if sold.is_some() { Cue::PickedUp { at: origin.at } } else { Cue::Refused });
}
