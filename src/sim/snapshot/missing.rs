//! Keeps what a run held when its content was removed, by name, and gives it back once the content is there again.

use ron::extensions::Extensions;
use ron::value::RawValue;

use super::state::{Record, State};
use crate::content::defs::{ItemId, LevelDef};
use crate::sim::items::{Carried, Held};
use crate::sim::prelude::*;

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Missing {
    items: Vec<MissingItem>,
    /// The levels as they were planned, and the position of the floor on which one of them went missing.
    levels: Option<(Vec<String>, usize)>,
    /// The text of the floor being played, if it names something that has gone.
    pub(super) floor: Option<String>,
    /// The text of each entity of that floor whose definition has gone.
    entities: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct MissingItem {
    seat: u8,
    name: String,
    slot: Slot,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Slot {
    /// `stand_in` is the weapon that the player was given in its place.
    Hand {
        rounds: u32,
        stand_in: String,
    },
    Spare {
        rounds: u32,
    },
    Relic,
    Scroll {
        wait: u32,
    },
}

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
    arms: NamedArms,
    satchel: NamedSatchel,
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

impl Missing {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub(in crate::sim) fn has_entities(&self) -> bool {
        self.floor.is_some() || !self.entities.is_empty()
    }

    /// Forgets what belongs to the floor that is being left.
    pub(in crate::sim) fn leave_floor(&mut self) {
        (self.floor, self.entities) = default();
    }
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
        let (Some(player), Some(arms), Some(satchel)) = (&entity.player, &entity.arms, &entity.satchel) else {
            missing.entities.extend(entity.kind.is_none().then(|| text.to_owned()));
            continue;
        };
        let NamedPlayer { arms: NamedArms { hand, spare }, satchel: NamedSatchel { relics, scroll } } =
            read_names(text)?;
        let mut keep = |name, slot| missing.items.push(MissingItem { seat: player.seat, name, slot });
        let in_hand = content.name(arms.hand.weapon);
        if hand.weapon != in_hand {
            keep(hand.weapon, Slot::Hand { rounds: hand.rounds, stand_in: in_hand.into() });
        }
        if let (Some(NamedWeapon { weapon, rounds }), None) = (spare, arms.spare) {
            keep(weapon, Slot::Spare { rounds });
        }
        if let (Some(NamedScroll { scroll, wait }), None) = (scroll, satchel.scroll) {
            keep(scroll, Slot::Scroll { wait });
        }
        for relic in relics.into_iter().filter(|name| satchel.relics.iter().all(|&held| content.name(held) != name)) {
            keep(relic, Slot::Relic);
        }
    }
    Some(())
}

/// Puts back whatever `content` has again. Gives the items that a player has no free slot for.
pub(super) fn give_back(state: &mut State, content: &Content) -> Vec<Overflow> {
    give_back_levels(state, content);
    let State { missing, run, entities, rooms, ledger, .. } = state;
    let names = [&run.config.character, &run.config.partner];
    for (character, name) in run.characters.iter_mut().zip(names.into_iter().flatten()) {
        *character = content.find(name).unwrap_or(content.rules().character);
    }
    missing.entities.retain(|text| {
        let Some(mut entity) = super::read::<Record>(content, text).ok().map(|(entity, _)| entity) else { return true };
        let Some(kind) = entity.kind else { return true };
        entity.awake = entity.room.is_some_and(|room| rooms.is_awake(room.0)).then_some(Awake);
        if let Kind::Item(item) = kind {
            ledger.offer(item);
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
            returned.inspect(|&item| ledger.offer(item)).is_none()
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
    let (arms, satchel) = (player.arms.as_mut()?, player.satchel.as_mut()?);
    let (at, room) = (player.body?.at, player.room?.0);
    let mut put_down = |item, left| overflow.push(Overflow { item, left, at, room });
    match item.slot {
        Slot::Relic => Some(ItemId::Relic(*satchel.relics.push_mut(content.find(&item.name).ok()?))),
        Slot::Scroll { wait } => {
            let scroll = content.find(&item.name).ok()?;
            match satchel.scroll {
                None => satchel.scroll = Some(Carried { scroll, wait }),
                Some(_) => put_down(ItemId::Scroll(scroll), wait),
            }
            Some(ItemId::Scroll(scroll))
        }
        Slot::Hand { rounds, .. } | Slot::Spare { rounds } => {
            let held = Held { weapon: content.find(&item.name).ok()?, rounds };
            let is_stand_in = |other: &&mut Held| matches!(&item.slot, Slot::Hand { stand_in, .. } if content.name(other.weapon) == stand_in);
            if let Some(slot) = [&mut arms.hand].into_iter().chain(&mut arms.spare).find(is_stand_in) {
                *slot = held;
            } else if arms.spare.is_none() {
                arms.spare = Some(held);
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
