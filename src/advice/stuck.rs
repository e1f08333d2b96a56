//! Finds the mobs, props, rooms and levels with which the bot cannot go on.

use rayon::prelude::*;

use super::balance::fights_alone;
use super::{Adviser, Fault, Finding, Suggestion};
use crate::bot::Bot;
use crate::content::defs::{LevelDef, MobDef, PropDef, Template};
use crate::content::units::Ticks;
use crate::content::{Content, Def, DefName, Id};
use crate::dungeon::Seed;
use crate::dungeon::floor::SpawnKind;
use crate::dungeon::preview::preview_floor;
use crate::grid::Pose;
use crate::sandbox::{Sandbox, SandboxSetup, fight_stats};
use crate::sim::state::{Progress, Rooms};
use crate::sim::{RunConfig, Simulation, run};

/// A fight that is still making progress after this long is only long.
const MAX_FIGHT_LENGTH: Ticks = Ticks::from_secs(200.0);
const TRIES: u64 = 4;

impl Adviser {
    pub(super) fn sticks_the_bot(&self, def: &DefName) -> Option<Finding> {
        let level = self.content.name(self.level_of(def));
        let (count, cause) = failures(&self.content, def, level)?;
        // A mob that needs its own room, and is unchanged in what matters, is no fault of the mod.
        if self.game.text_of(def).is_some() && def.kind == MobDef::KIND && failures(&self.game, def, level).is_some() {
            return None;
        }
        let mut removals = self.removals(def, &["holds_doors", "modifiers", "triggers"]).into_iter();
        let mends = |change: &Suggestion| {
            self.content_with(def, &change.after).is_some_and(|content| failures(&content, def, level).is_none())
        };
        let mut suggestion = removals.find(mends);
        if let Some(suggestion) = &mut suggestion {
            suggestion.description += " lets the bot finish (tried)";
        }
        Some(self.finding(
            def,
            Fault::SticksTheBot,
            format!("sticks the bot in {count} of {TRIES} tries: {cause}"),
            suggestion,
        ))
    }
}

/// How many of the tries with `def` get stuck, and why the first does. `None` if none does.
fn failures(content: &Content, def: &DefName, level: &str) -> Option<(usize, String)> {
    let name = def.name.as_str();
    let level: Id<LevelDef> = content.id_of(level)?;
    let attempt = |seed: u64| match def.kind {
        MobDef::KIND => {
            let mob = content.id_of(name).filter(|&mob| fights_alone(content, mob))?;
            in_sandbox(content, SandboxSetup::against(content, mob, level, 1), seed)
        }
        PropDef::KIND => {
            let prop = content.id_of::<PropDef>(name).filter(|&prop| content[prop].holds_doors)?;
            in_sandbox(
                content,
                SandboxSetup { things: vec![SpawnKind::Prop(prop)], ..SandboxSetup::fight(content) },
                seed,
            )
        }
        Template::KIND => in_room(content, def, seed),
        LevelDef::KIND => on_floor(content, name, seed),
        _ => None,
    };
    let causes: Vec<_> = (1..=TRIES).into_par_iter().filter_map(attempt).collect();
    Some((causes.len(), causes.into_iter().next()?))
}

/// Calls `tick` until the fight is over. Returns the game's notice if it had to end the fight.
fn fight(simulation: &mut Simulation, mut tick: impl FnMut(&mut Simulation)) -> Option<String> {
    for ticks in 0..MAX_FIGHT_LENGTH.0 {
        tick(simulation);
        let world = simulation.world();
        if let Some(notice) = world.resource::<Progress>().notices.first() {
            return Some(notice.to_string());
        }
        if !world.resource::<Rooms>().is_any_locked() && (fight_stats(world).ticks > 0 || ticks > 300) {
            break;
        }
    }
    None
}

fn in_sandbox(content: &Content, setup: SandboxSetup, seed: u64) -> Option<String> {
    let mut simulation = Simulation::empty(content);
    let mut sandbox = simulation.frame(|world| Sandbox::start(world, setup, Seed::from(seed)));
    fight(&mut simulation, |simulation| simulation.frame(|world| sandbox.tick(world)))
}

fn in_room(content: &Content, def: &DefName, seed: u64) -> Option<String> {
    let room = content.id_of::<Template>(&def.name)?;
    let using = content.campaign_levels().find(|(_, level)| level.catalogue.templates().any(|other| other == room));
    let tileset = using.map_or(&content[content.first_level()], |(_, level)| level).tileset;
    let floor = preview_floor(
        content,
        content.read_template(content.text_of(def)?).0?,
        tileset,
        Pose::default(),
        &Seed::from(seed),
    );
    let mut simulation = Simulation::empty(content);
    let config = RunConfig { invulnerable: true, ..RunConfig::new(Seed::from(seed)) };
    simulation.frame(|world| run::start_on_with(world, floor, config));
    let mut bot = Bot::new(&mut simulation);
    fight(&mut simulation, |simulation| {
        let intents = bot.intents(simulation);
        simulation.tick(&intents);
    })
}

fn on_floor(content: &Content, level: &str, seed: u64) -> Option<String> {
    content.id_of::<LevelDef>(level).filter(|&level| content[level].is_in_campaign())?;
    let config = RunConfig { level: Some(level.into()), invulnerable: true, ..RunConfig::new(Seed::from(seed)) };
    let mut simulation = Simulation::new(content, config).ok()?;
    let report = Bot::new(&mut simulation).play(&mut simulation, Some(Ticks::from_secs(1200.0).0));
    let stuck =
        report.stuck.map(|stuck| format!("it waits in the room \"{}\" for {}", stuck.template, stuck.waiting_for));
    stuck.or(report.notices.into_iter().next()).map(|cause| format!("on seed {seed}, {cause}"))
}
