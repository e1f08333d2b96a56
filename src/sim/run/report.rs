//! The summary of a run, as callers and the command line see it.

use std::collections::BTreeMap;

use super::StateHash;
use crate::dungeon::Seed;
use crate::sim::state::prelude::*;

/// The summary of a run.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The run's seed, with its rung of Repairs and its challenges.
    pub seed: Seed,
    /// How the run ended.
    pub outcome: Outcome,
    /// The floor reached, from 1.
    pub floor: usize,
    /// Ticks played.
    pub ticks: u32,
    /// Ticks spent in a locked room.
    pub fight_ticks: u32,
    /// Enemies killed.
    pub kills: u32,
    /// How many of the kills were by props, statuses or pits.
    pub room_kills: u32,
    /// Points of health lost.
    pub damage_taken: u32,
    /// The id of the cause of the last player's death.
    pub killed_by: Option<String>,
    /// The hash of the whole final state.
    pub hash: StateHash,
    /// The id of the character played.
    pub character: String,
    /// The id of the second player's character, if there is a second player.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub partner: Option<String>,
    /// The ids of the third and fourth players' characters.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub more_partners: Vec<String>,
    /// The ids of the levels played, in order.
    pub route: Vec<String>,
    /// The kills that the room made, by the id of the prop, tile, gas or status that made them.
    pub room_kills_by: BTreeMap<String, u32>,
    /// The health that the players lost, by the id of its cause.
    pub damage_from: BTreeMap<String, u32>,
    /// Ticks played on each floor.
    pub floor_ticks: Vec<u32>,
    /// The ids of the weapons, scroll and relics held at the end.
    pub items: Vec<String>,
    /// Kicks that landed.
    pub kicks: u32,
    /// The length of the longest chain.
    pub best_chain: u32,
    /// How often the poise of a boss or a champion was broken.
    pub poise_breaks: u32,
    /// The fights with each boss and champion that was met, by its id.
    pub bosses: BTreeMap<String, BossReport>,
    /// How often a player picked one of several items, from a choice or in a shop.
    pub choices: u32,
    /// The ids of the pairs that were completed.
    pub pairs: Vec<String>,
    /// The ids of all items that were taken or bought.
    pub items_taken: Vec<String>,
    /// Coins paid for items and offers.
    pub coins_spent: u32,
    /// Coins held at the end.
    pub coins_left: u32,
    /// A message for each level that could not be built, fight that could not be won, and floor that had no stairs.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notices: Vec<String>,
    /// Where and why, if the outcome is [`Outcome::Stuck`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stuck: Option<Standstill>,
}

/// The totals of a run's fights with one kind of boss.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct BossReport {
    /// Ticks for which it was alive in a locked room.
    pub ticks: u32,
    /// How often its poise was broken.
    pub poise_breaks: u32,
}

/// Where and why the bot got stuck.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Standstill {
    /// The room, numbered as in a floor's JSON.
    pub room: usize,
    /// The name of the room's template.
    pub template: String,
    /// What had to happen for the run to continue.
    pub waiting_for: String,
}

impl Report {
    /// The report of the run that has been [started](super::start) in `world`.
    pub fn of(world: &World) -> Self {
        let content = world.resource::<Content>();
        let run = world.resource::<Run>();
        let score = world.resource::<Score>();
        let carriers = world.resource::<SimEntities>().entities().into_iter();
        let carriers = carriers.filter_map(|entity| world.get::<Weapons>(entity).zip(world.get::<Inventory>(entity)));
        let wallets =
            world.resource::<SimEntities>().entities().into_iter().filter_map(|entity| world.get::<Wallet>(entity));
        let items = carriers.flat_map(|(weapons, inventory)| weapons.items().chain(inventory.items()));
        let by_id = |counts: &BTreeMap<Cause, u32>| {
            counts.iter().fold(BTreeMap::<String, u32>::new(), |mut by_id, (cause, &count)| {
                *by_id.entry(cause.id(content).into()).or_default() += count;
                by_id
            })
        };
        Self {
            seed: run.config.full_seed(),
            outcome: run.outcome.unwrap_or(Outcome::Stopped),
            floor: run.floor + 1,
            ticks: run.ticks.0,
            fight_ticks: score.fight_ticks(),
            kills: score.kills,
            room_kills: score.room_kills,
            damage_taken: score.damage_taken(),
            killed_by: match run.outcome {
                Some(Outcome::Died) => score.killed_by.map(|cause| cause.id(content).into()),
                _ => None,
            },
            hash: StateHash::of(world),
            character: content.name(run.characters[0]).into(),
            partner: run.characters.get(1).map(|&partner| content.name(partner).into()),
            more_partners: run.characters.iter().skip(2).map(|&partner| content.name(partner).into()).collect(),
            route: run.levels[..=run.floor].iter().map(|&level| content.name(level).into()).collect(),
            room_kills_by: by_id(&score.room_kills_by),
            damage_from: by_id(&score.damage_by_cause),
            floor_ticks: score.floors.iter().map(|floor| floor.ticks).collect(),
            items: items.map(|item| item.label(content).id.into()).collect(),
            notices: world
                .resource::<ReplacedLevels>()
                .values()
                .map(|replaced| replaced.describe(content))
                .chain(world.resource::<Progress>().notices.iter().map(ToString::to_string))
                .collect(),
            kicks: score.kicks,
            best_chain: score.best_chain,
            poise_breaks: score.bosses.values().map(|boss| boss.poise_breaks).fold(0, add_count),
            bosses: score
                .bosses
                .iter()
                .map(|(&mob, &BossScore { ticks, poise_breaks, .. })| {
                    (content.name(mob).into(), BossReport { ticks, poise_breaks })
                })
                .collect(),
            choices: score.choices,
            pairs: score.pairs.iter().map(|&pair| content.name(pair).into()).collect(),
            items_taken: score.items_taken.iter().map(|item| item.label(content).id.into()).collect(),
            coins_spent: score.coins_spent,
            coins_left: wallets.map(|wallet| wallet.coins).fold(0, add_count),
            stuck: None,
        }
    }
}
