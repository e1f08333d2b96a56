//! What a sandbox holds, and what its player does.

use crate::content::defs::*;
use crate::content::units::Ticks;
use crate::content::{Content, Id};
use crate::dungeon::floor::SpawnKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PlayerRole {
    /// The bot plays.
    Fights,
    /// The bot plays, and never sets out to use the room.
    Shoots,
    /// The player stands still, and fires at the first mob.
    Fires,
    Stands,
}

#[derive(Clone, Debug)]
pub(crate) struct SandboxSetup {
    /// The level that gives the room its difficulty, and the player the relics of its depth.
    pub level: Id<LevelDef>,
    pub tileset: Id<Tileset>,
    /// Whether the room has four cells, as a boss's does.
    pub is_large: bool,
    pub role: PlayerRole,
    /// How long the bot only dodges before it fights, so that a mob has time to show what it does.
    pub dodges_for: Ticks,
    pub character: Option<Id<CharacterDef>>,
    pub challenge: Option<Id<ChallengeDef>>,
    pub items: Vec<ItemId>,
    /// A shot that the player fires in place of the weapon's.
    pub shot: Option<Id<ShotDef>>,

    pub mobs: Vec<Id<MobDef>>,
    /// How many tiles to the right of the player the first mob stands.
    pub distance: i32,
    /// Whether the mobs only stand there, and never die.
    pub has_dummies: bool,
    /// Replaces the health of each mob.
    pub mob_health: Option<u32>,
    pub elite: Option<Id<EliteDef>>,
    pub status: Option<Id<StatusDef>>,

    /// The rest is in the middle of the room.
    pub things: Vec<SpawnKind>,
    pub tile: Option<Id<TileDef>>,
    pub surfaces: Vec<Id<SurfaceDef>>,
    pub gas: Option<Id<GasDef>>,
    pub element: Option<Id<ElementDef>>,
}

/// The enemies of `level` that only walk or fly and attack, the most common first.
fn typical_enemies(content: &Content, level: Id<LevelDef>) -> Vec<Id<MobDef>> {
    let tables = content[level].contents.iter().filter_map(|(_, total)| match &total.of {
        TotalKind::Enemies(table) => Some((table, total.amount.0)),
        _ => None,
    });
    let mut shares = std::collections::BTreeMap::<Id<MobDef>, u64>::new();
    for (table, amount) in tables {
        for (mob, weight) in table.iter().flat_map(|(&collection, _)| content[collection].members()) {
            *shares.entry(mob).or_default() += u64::from(amount) * u64::from(weight);
        }
    }
    let is_plain = |mob: &MobDef| mob.parts.is_empty() && mob.moves.is_none() && mob.modifiers.is_empty();
    let mut mobs: Vec<_> = shares.keys().copied().collect();
    // Mobs of mods come last, so that a mod does not change what it is measured against.
    mobs.sort_by_key(|&mob| {
        (content.is_from_mod(&content.def_name(mob)), !is_plain(&content[mob]), std::cmp::Reverse(shares[&mob]))
    });
    mobs.truncate(3);
    mobs
}

impl SandboxSetup {
    /// The bot against six common enemies of the first level.
    pub fn fight(content: &Content) -> Self {
        let level = content.first_level();
        Self {
            level,
            tileset: content[level].tileset,
            is_large: false,
            role: PlayerRole::Fights,
            dodges_for: Ticks::ZERO,
            character: None,
            challenge: None,
            items: Vec::new(),
            shot: None,
            mobs: typical_enemies(content, level).into_iter().cycle().take(6).collect(),
            distance: 7,
            has_dummies: false,
            mob_health: None,
            elite: None,
            status: None,
            things: Vec::new(),
            tile: None,
            surfaces: Vec::new(),
            gas: None,
            element: None,
        }
    }

    /// The bot against `count` of `mob`, or against one if it is a boss, on `level`.
    pub fn against(content: &Content, mob: Id<MobDef>, level: Id<LevelDef>, count: usize) -> Self {
        let def = &content[mob];
        let mut setup =
            Self { level, tileset: content[level].tileset, is_large: def.is_boss(), ..Self::fight(content) };
        if def.faction == Faction::Players {
            setup.mobs.insert(0, mob);
        } else {
            setup.mobs = vec![mob; if def.is_boss() { 1 } else { count }];
        }
        setup
    }

    /// `count` dummies, and a player who does `role`.
    pub(super) fn dummies(content: &Content, count: usize, role: PlayerRole) -> Self {
        let fight = Self::fight(content);
        let widest = fight
            .mobs
            .iter()
            .max_by(|&&a, &&b| content[a].build.hurt_width.0.total_cmp(&content[b].build.hurt_width.0));
        Self {
            mobs: widest.into_iter().copied().cycle().take(count).collect(),
            has_dummies: true,
            distance: 5,
            role,
            ..fight
        }
    }
}
