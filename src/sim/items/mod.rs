//! Items on the ground, held weapons, the inventory, and buying and selling.

mod grab;
mod inventory;
mod load;
mod pickups;
mod trades;
mod wallet;
mod weapons;

use crate::sim::state::prelude::*;
pub(super) use grab::put_down;
pub(super) use inventory::charge_scroll;
pub(super) use load::{lift, throw};
pub(super) use trades::{dip, discard, fuse, pawn};
pub(super) use wallet::{add_to_wallet, sell};
pub(super) use weapons::refill;

/// Grabbing, buying and dropping items, using weapons and scrolls, and picking up hearts and coins.
pub struct ItemsPlugin;

impl Plugin for ItemsPlugin {
    fn build(&self, app: &mut App) {
        app.add_message::<Paid>().add_message::<ItemTaken>();
        app.register_component::<GroundItem>("ground_item").register_component::<Weapons>("weapons");
        app.register_component::<Wallet>("wallet").register_component::<Inventory>("inventory");
        let systems = (
            count_down_flight,
            grab::grab,
            grab::drop_weapon,
            weapons::use_weapons,
            inventory::read_scroll,
            pickups::pick_up,
        );
        app.add_systems(Tick, systems.chain().in_set(SimSet::Items));
        let systems =
            (wallet::pay, handle_effects(SimSet::Inventory), inventory::charge_for_cleared_rooms, trades::find_pairs);
        app.add_systems(Tick, systems.chain().in_set(SimSet::Inventory));
    }
}

fn count_down_flight(items: Query<&mut GroundItem, With<Active>>) {
    for mut ground_item in items {
        ground_item.flight.count_down();
    }
}
