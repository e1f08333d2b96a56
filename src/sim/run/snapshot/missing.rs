//! Sets aside, by name, what a run held when its content was removed, and restores it when the content is back.

use serde_json::{Map, Value};

use crate::content::defs::{ItemId, LevelDef};
use crate::sim::state::prelude::*;

/// A restored item that its player has no slot for, and that is dropped beside the player. `left` is the value of
/// [`GroundItem::rounds_or_rooms`].
pub(super) struct Overflow {
    pub item: ItemId,
    pub left: u32,
    pub at: Vec2,
    pub room: RoomId,
}

/// Records the weapons and the scroll that `player` has in `stored` but lost on loading, because their definitions are missing.
pub(super) fn keep_items(set_aside: &mut Missing, player: EntityRef, stored: &Map<String, Value>, content: &Content) {
    let (Some(Player { seat, .. }), Some(weapons), Some(inventory)) =
        (player.get(), player.get::<Weapons>(), player.get::<Inventory>())
    else {
        return;
    };
    let mut keep = |name: &Value, slot| {
        if let Some(name) = name.as_str() {
            set_aside.items.push(MissingItem { seat: *seat, name: name.into(), slot });
        }
    };
    let count = |value: &Value| value.as_u64().unwrap_or(0).min(MAX_COUNT.into()) as u32;
    let hand = &stored["weapons"]["hand"];
    let spare = &stored["weapons"]["spare"];
    let scroll = &stored["inventory"]["scroll"];
    let in_hand = content.name(weapons.hand.weapon);
    if hand["weapon"] != in_hand {
        keep(&hand["weapon"], MissingSlot::Hand { rounds: count(&hand["rounds"]), stand_in: in_hand.into() });
    }
    if weapons.spare.is_none() {
        keep(&spare["weapon"], MissingSlot::Spare { rounds: count(&spare["rounds"]) });
    }
    if inventory.scroll.is_none() {
        keep(&scroll["scroll"], MissingSlot::Scroll { wait: count(&scroll["wait"]) });
    }
}

/// If a level of the `stored` run is missing, records the original list of levels and replaces the missing ones.
pub(super) fn keep_levels(set_aside: &mut Missing, run: &mut Run, stored: &Value, content: &Content) {
    let names = Vec::<String>::deserialize(&stored["levels"]).unwrap_or_default();
    if names.iter().any(|name| content.find::<LevelDef>(name).is_err()) {
        run.replace_missing_levels(content, &names);
        set_aside.levels.get_or_insert((names, run.floor));
    }
}

/// Updates an entity whose definition is back: sets whether it is active, and logs an item as offered.
pub(super) fn reinstate(world: &mut World, entity: Entity) {
    if world.get(entity).is_some_and(|&InRoom(room)| world.resource::<Rooms>().is_active(room)) {
        world.entity_mut(entity).insert(Active);
    } else {
        world.entity_mut(entity).remove::<Active>();
    }
    if let Some(&Kind::Item(item)) = world.get(entity) {
        world.resource_mut::<SpawnLog>().record_item(item);
    }
}

/// Restores the levels, characters and items that `content` defines again.
pub(super) fn restore_available(set_aside: &mut Missing, world: &mut World, content: &Content) -> Vec<Overflow> {
    let run = world.resource_mut::<Run>().into_inner();
    restore_levels(set_aside, run, content);
    for (character, name) in run.characters.iter_mut().zip(run.config.characters()) {
        *character = content.find(name).unwrap_or(content.rules().character);
    }
    let characters = run.characters.clone();
    let mut overflow = Vec::new();
    let mut returned = Vec::new();
    let mut players = world.query::<(&Player, &Body, &InRoom, &mut Kind, &mut Weapons, &mut Inventory)>();
    for (player, body, room, mut kind, mut weapons, mut inventory) in players.iter_mut(world) {
        if let Some(&character) = characters.get(usize::from(player.seat)) {
            *kind = Kind::Player(character);
        }
        let mut put_down = |item, left| overflow.push(Overflow { item, left, at: body.at, room: room.0 });
        set_aside.items.retain(|item| {
            let given = if item.seat == player.seat {
                restore_item(item, &mut weapons, &mut inventory, content, &mut put_down)
            } else {
                None
            };
            returned.extend(given);
            given.is_none()
        });
    }
    for item in returned {
        world.resource_mut::<SpawnLog>().record_item(item);
    }
    overflow
}

/// Returns `None` if the item's definition is still missing.
fn restore_item(
    item: &MissingItem,
    weapons: &mut Weapons,
    inventory: &mut Inventory,
    content: &Content,
    put_down: &mut impl FnMut(ItemId, u32),
) -> Option<ItemId> {
    match item.slot {
        MissingSlot::Scroll { wait } => {
            let scroll = content.find(&item.name).ok()?;
            match inventory.scroll {
                None => inventory.scroll = Some(HeldScroll { scroll, rooms_to_recharge: wait }),
                Some(_) => put_down(ItemId::Scroll(scroll), wait),
            }
            Some(ItemId::Scroll(scroll))
        }
        MissingSlot::Hand { rounds, .. } | MissingSlot::Spare { rounds } => {
            let held = HeldWeapon { weapon: content.find(&item.name).ok()?, rounds };
            let is_stand_in = |other: &&mut HeldWeapon| matches!(&item.slot, MissingSlot::Hand { stand_in, .. } if content.name(other.weapon) == stand_in);
            if let Some(slot) = [&mut weapons.hand].into_iter().chain(&mut weapons.spare).find(is_stand_in) {
                *slot = held;
            } else if weapons.spare.is_none() {
                weapons.spare = Some(held);
            } else {
                put_down(ItemId::Weapon(held.weapon), rounds);
            }
            Some(ItemId::Weapon(held.weapon))
        }
    }
}

fn restore_levels(set_aside: &mut Missing, run: &mut Run, content: &Content) {
    let Some((names, floor)) = &set_aside.levels else { return };
    let Ok(planned) = names.iter().map(|name| content.find(name)).collect::<Result<Vec<Id<LevelDef>>, _>>() else {
        return;
    };
    if *floor == run.floor {
        run.levels = planned;
    } else if let Some(&current) = run.levels.get(run.floor) {
        let deeper = planned.into_iter().filter(|&level| content[level].depth > content[current].depth);
        run.levels.splice(run.floor + 1.., deeper);
    }
    set_aside.levels = None;
}
