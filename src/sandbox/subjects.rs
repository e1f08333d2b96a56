//! Chooses the setup that shows a definition at work.

use std::collections::{BTreeSet, VecDeque};

use super::setup::{PlayerRole, SandboxSetup};
use crate::content::defs::*;
use crate::content::units::Ticks;
use crate::content::{Content, Def, DefName, Id};
use crate::dungeon::floor::SpawnKind;
use crate::dungeon::{Seed, Stream};

/// How many users of a definition are searched for one that can be shown.
const MAX_USERS: usize = 40;
const DODGING_TIME: Ticks = Ticks::from_secs(10.0);

impl SandboxSetup {
    /// The setup for `def` or, if its kind has none, for the nearest definition that uses it. Each `round` has another
    /// element, where those matter.
    pub fn showing(content: &Content, def: &DefName, round: usize) -> Self {
        let mut seen = BTreeSet::from([def.clone()]);
        let mut queue = VecDeque::from([def.clone()]);
        while seen.len() < MAX_USERS
            && let Some(next) = queue.pop_front()
        {
            if let Some(setup) = Self::of(content, &next, round) {
                return setup;
            }
            queue.extend(content.users_of(&next).into_iter().take(4).filter(|user| seen.insert(user.clone())));
        }
        Self::fight(content)
    }

    /// This setup for a person to play: with real enemies in place of dummies.
    pub fn for_playing(self, content: &Content) -> Self {
        let SandboxSetup { mobs, distance, .. } = Self::fight(content);
        if self.has_dummies { Self { mobs, distance, has_dummies: false, ..self } } else { self }
    }

    fn of(content: &Content, def: &DefName, round: usize) -> Option<Self> {
        let name = def.name.as_str();
        let fight = Self::fight(content);
        let holding = |items: Vec<ItemId>| Self { items, mob_health: Some(30), ..fight.clone() };
        let firing = |shot: Id<ShotDef>| {
            let distance = (content[shot].range.least.0 * 0.8).clamp(1.0, 7.0) as i32;
            Self { distance, ..Self::dummies(content, 3, PlayerRole::Fires) }
        };
        // The first round has no element.
        let elements: Vec<_> = [None].into_iter().chain(content.all::<ElementDef>().map(|(id, _)| Some(id))).collect();
        let still = Self { element: elements[round % elements.len()], ..Self::dummies(content, 1, PlayerRole::Stands) };
        let beside = Self { distance: 6, ..still.clone() };
        Some(match def.kind {
            WeaponDef::KIND => {
                let weapon = content.id_of(name)?;
                Self { items: vec![ItemId::Weapon(weapon)], ..firing(content[weapon].pattern.shot) }
            }
            ShotDef::KIND => Self { shot: content.id_of(name), ..firing(content.id_of(name)?) },
            RelicDef::KIND => holding(vec![ItemId::Relic(content.id_of(name)?)]),
            ScrollDef::KIND => holding(vec![ItemId::Scroll(content.id_of(name)?)]),
            PairDef::KIND => holding(<[_; 2]>::from(content[content.id_of::<PairDef>(name)?].items).into()),
            CharacterDef::KIND => Self { character: Some(content.id_of(name)?), ..fight },
            ChallengeDef::KIND => Self { challenge: Some(content.id_of(name)?), ..fight },
            EliteDef::KIND => Self { elite: Some(content.id_of(name)?), ..fight },
            MobDef::KIND => {
                Self { dodges_for: DODGING_TIME, ..Self::against(content, content.id_of(name)?, fight.level, 1) }
            }
            EnemyCollection::KIND => {
                let collection = &content[content.id_of::<EnemyCollection>(name)?];
                let is_large = collection.members().any(|(mob, _)| content[mob].is_boss());
                let mobs = collection
                    .draw(if is_large { 1 } else { 6 }, &mut Seed::from(round as u64).stream("", Stream::Play));
                Self { mobs, is_large, ..fight }
            }
            PickupDef::KIND => Self { things: vec![SpawnKind::Item(ItemId::Pickup(content.id_of(name)?))], ..fight },
            LootTable::KIND => {
                let outcomes = content[content.id_of::<LootTable>(name)?].outcomes(content).into_iter().take(15);
                let thing = |loot: Loot| {
                    if let Loot::Prop(prop) = loot {
                        Some(SpawnKind::Prop(prop))
                    } else {
                        loot.item().map(SpawnKind::Item)
                    }
                };
                Self { things: outcomes.filter_map(thing).collect(), mobs: Vec::new(), element: None, ..still }
            }
            Tileset::KIND => Self { tileset: content.id_of(name)?, ..fight },
            PropDef::KIND => Self { things: vec![SpawnKind::Prop(content.id_of(name)?)], ..beside },
            TileDef::KIND => Self { tile: Some(content.id_of(name)?), ..beside },
            SurfaceDef::KIND => Self { surfaces: vec![content.id_of(name)?], ..still },
            GasDef::KIND => Self { gas: Some(content.id_of(name)?), ..still },
            StatusDef::KIND => Self { status: Some(content.id_of(name)?), ..still },
            ElementDef::KIND => {
                let element = content.id_of::<ElementDef>(name)?;
                let reacts = |(id, surface): &(Id<SurfaceDef>, &SurfaceDef)| {
                    content[element].surfaces.get(id).is_some() || surface.reactions.get(&element).is_some()
                };
                let surfaces = content.all::<SurfaceDef>().filter(reacts).map(|(id, _)| id).collect();
                Self { element: Some(element), surfaces, ..still }
            }
            _ => return None,
        })
    }

    /// Whether each round shows another element.
    pub fn tries_elements(&self) -> bool {
        self.has_dummies && self.role == PlayerRole::Stands && !self.mobs.is_empty()
    }
}
