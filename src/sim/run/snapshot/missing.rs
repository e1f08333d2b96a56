//! Keeps what a run held when its content was removed, by name, and gives it back once the content is there again.

use ron::extensions::Extensions;
use ron::value::RawValue;

use super::state::{Record, State};
use crate::content::defs::{ItemId, LevelDef};
use crate::sim::state::prelude::*;

/// The parts of a stored state that are kept, with names left unresolved.
#[derive(Deserialize)]
struct NamedState<'a> {
    run: NamedRun,
    #[serde(borrow)]
    entities: Vec<&'a RawValue>,
}

#[derive(Deserialize)]
struct NamedRun {
    levels: Vec<String>,
}

#[derive(Deserialize)]
struct NamedPlayer {
    weapons: NamedArms,
    inventory: NamedSatchel,
}

#[derive(Deserialize)]
struct NamedArms {
    hand: NamedWeapon,
    spare: Option<NamedWeapon>,
}

#[derive(Deserialize)]
struct NamedWeapon {
    weapon: String,
    rounds: u32,
}

#[derive(Deserialize)]
struct NamedSatchel {
    relics: Vec<String>,
    scroll: Option<NamedScroll>,
}

#[derive(Deserialize)]
struct NamedScroll {
    scroll: String,
    wait: u32,
}

fn read_names<'a, T: Deserialize<'a>>(text: &'a str) -> Option<T> {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME).from_str(text).ok()
}

/// Notes in `state` whatever its `text` names and `content` lacks. Its entities must still be as they were read.
pub(super) fn set_aside(state: &mut State, text: &str, content: &Content) -> Option<()> {
    let named: NamedState = read_names(text)?;
    let State { missing, run, entities, .. } = state;
    if named.run.levels.iter().any(|name| content.find::<LevelDef>(name).is_err()) {
        missing.levels.get_or_insert((named.run.levels.clone(), run.floor));
        run.replace_missing_levels(content, &named.run.levels);
    }
    for (entity, text) in entities.iter().zip(named.entities.iter().map(|raw| raw.get_ron())) {
        let (Some(player), Some(weapons), Some(inventory)) = (&entity.player, &entity.weapons, &entity.inventory)
        else {
            missing.entities.extend(entity.kind.is_none().then(|| text.to_owned()));
            continue;
        };
        let NamedPlayer { weapons: NamedArms { hand, spare }, inventory: NamedSatchel { relics, scroll } } =
            read_names(text)?;
        let mut keep = |name, slot| missing.items.push(MissingItem { seat: player.seat, name, slot });
        let in_hand = content.name(weapons.hand.weapon);
        if hand.weapon != in_hand {
            keep(hand.weapon, MissingSlot::Hand { rounds: hand.rounds, stand_in: in_hand.into() });
        }
        if let (Some(NamedWeapon { weapon, rounds }), None) = (spare, weapons.spare) {
            keep(weapon, MissingSlot::Spare { rounds });
        }
        if let (Some(NamedScroll { scroll, wait }), None) = (scroll, inventory.scroll) {
            keep(scroll, MissingSlot::Scroll { wait });
        }
        for relic in relics.into_iter().filter(|name| inventory.relics.iter().all(|&held| content.name(held) != name)) {
            keep(relic, MissingSlot::Relic);
        }
    }
    Some(())
}

/// Puts back whatever `content` has again. Gives the items that a player has no free slot for.
pub(super) fn give_back(state: &mut State, content: &Content) -> Vec<Overflow> {
    give_back_levels(state, content);
    let State { missing, run, entities, rooms, spawn_log, .. } = state;
    let names = [&run.config.character, &run.config.partner];
    for (character, name) in run.characters.iter_mut().zip(names.into_iter().flatten()) {
        *character = content.find(name).unwrap_or(content.rules().character);
    }
    missing.entities.retain(|text| {
        let Some(mut entity) = super::read::<Record>(content, text).ok().map(|(entity, _)| entity) else { return true };
        let Some(kind) = entity.kind else { return true };
        entity.awake = entity.room.is_some_and(|room| rooms.is_active(room.0)).then_some(Active);
        if let Kind::Item(item) = kind {
            spawn_log.offer(item);
        }
        entities.insert(entities.partition_point(|other| other.id < entity.id), entity);
        false
    });
    let mut overflow = Vec::new();
    for entity in entities {
        let Some(seat) = entity.player.as_ref().map(|player| player.seat) else { continue };
        entity.kind = run.characters.get(usize::from(seat)).map(|&character| Kind::Player(character));
        missing.items.retain(|item| {
            let returned = if item.seat == seat { give_back_item(entity, item, content, &mut overflow) } else { None };
            returned.inspect(|&item| spawn_log.offer(item)).is_none()
        });
    }
    overflow
}

/// An item to put down beside a player, with its rounds or the rooms that it waits for.
pub(super) struct Overflow {
    pub item: ItemId,
    pub left: u32,
    pub at: Vec2,
    pub room: RoomId,
}

/// `None` if it is still missing.
fn give_back_item(
    player: &mut Record,
    item: &MissingItem,
    content: &Content,
    overflow: &mut Vec<Overflow>,
) -> Option<ItemId> {
    let (weapons, inventory) = (player.weapons.as_mut()?, player.inventory.as_mut()?);
    let (at, room) = (player.body?.at, player.room?.0);
    let mut put_down = |item, left| overflow.push(Overflow { item, left, at, room });
    match item.slot {
        MissingSlot::Relic => Some(ItemId::Relic(*inventory.relics.push_mut(content.find(&item.name).ok()?))),
        MissingSlot::Scroll { wait } => {
            let scroll = content.find(&item.name).ok()?;
            match inventory.scroll {
                None => inventory.scroll = Some(HeldScroll { scroll, wait }),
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

fn give_back_levels(State { missing, run, .. }: &mut State, content: &Content) {
    let Some((names, floor)) = &missing.levels else { return };
    let Ok(planned) = names.iter().map(|name| content.find(name)).collect::<Result<Vec<Id<LevelDef>>, _>>() else {
        return;
    };
    if *floor == run.floor {
        run.levels = planned;
    } else if let Some(&current) = run.levels.get(run.floor) {
        let deeper = planned.into_iter().filter(|&level| content[level].depth > content[current].depth);
        run.levels.splice(run.floor + 1.., deeper);
    }
    missing.levels = None;
}
