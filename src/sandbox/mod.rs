//! The sandbox: one room of the real simulation, set up to try one definition. The editor shows it, and `advice`
//! measures it.

mod floor;
mod setup;
mod subjects;
#[cfg(test)]
mod tests;

use bevy::prelude::*;

pub(crate) use setup::{PlayerRole, SandboxSetup};

use crate::bot::{Bot, FightStyle, Skill};
use crate::content::Content;
use crate::content::defs::Pattern;
use crate::content::units::Ticks;
use crate::dungeon::Seed;
use crate::dungeon::floor::RoomId;
use crate::grid::Tile;
use crate::sim::state::*;
use crate::sim::{Button, Intent, RunConfig, give_items, run};

/// The health of a dummy, and of a player who is not to die.
const ENDLESS_HEALTH: u32 = 50_000;
/// How long the room is left as it is, before a gas or a status is added, and again before an element is.
const START_DELAY: Ticks = Ticks::from_secs(0.8);
const SHOT_INTERVAL: Ticks = Ticks::from_secs(0.6);
/// The fraction of the way back to its place that a dummy moves in a tick.
const RETURN_RATE: f32 = 0.06;

/// Plays the ticks of a run that it has started.
pub(crate) struct Sandbox {
    setup: SandboxSetup,
    bot: Bot,
    player: Entity,
    /// The mobs that were there at the start, each with its place.
    pub mobs: Vec<(Entity, Vec2)>,
    /// How often the player has been hurt.
    pub hits: u32,
}

impl Sandbox {
    /// Replaces the run in `world`.
    pub fn start(world: &mut World, setup: SandboxSetup, seed: Seed) -> Self {
        let content = world.resource::<Content>().clone();
        let config = RunConfig {
            character: setup.character.map(|id| content.name(id).into()),
            rules: setup.challenge.iter().map(|&id| content.name(id).into()).collect(),
            ..RunConfig::new(seed.clone())
        };
        run::start_on_with(world, floor::build(&content, &setup, seed), config);

        let entities = world.resource::<SimEntities>().entities();
        let player =
            *entities.iter().find(|&&entity| world.entity(entity).contains::<Player>()).expect("there is a player");
        let is_placed =
            |entity: &Entity| matches!(world.get(*entity), Some(Kind::Mob(mob)) if setup.mobs.contains(mob));
        let place = |entity| Some((entity, world.get::<Body>(entity)?.at));
        let mobs: Vec<_> = entities.into_iter().filter(is_placed).filter_map(place).collect();
        for &(mob, _) in &mobs {
            let mut mob = world.entity_mut(mob);
            match setup.elite {
                Some(elite) => mob.insert(Elite(vec![elite])),
                None => mob.remove::<Elite>(),
            };
            if let Some((points, mut health)) = setup.mob_health.zip(mob.get_mut::<Health>()) {
                health.points = points;
            }
        }
        give_items(world, player, setup.items.clone());
        // The bot would go back to a spare that is better than the weapon being tried.
        if let Some(mut weapons) = world.get_mut::<Weapons>(player) {
            weapons.spare = None;
        }
        let mut bot = Bot::in_world(world, Skill::Expert);
        bot.memory.preferences.style =
            if setup.role == PlayerRole::Shoots { FightStyle::Gun } else { FightStyle::Room };
        Self { setup, bot, player, mobs, hits: 0 }
    }

    pub fn setup(&self) -> &SandboxSetup {
        &self.setup
    }

    pub fn tick(&mut self, world: &mut World) {
        let ticks = world.resource::<Run>().ticks;
        if ticks == START_DELAY {
            self.add_gas_and_status(world);
        }
        if ticks.0 == 2 * START_DELAY.0 {
            self.apply_element(world);
        }
        self.maintain_player(world);
        if self.setup.has_dummies {
            self.maintain_dummies(world);
        }
        let intent = match self.setup.role {
            PlayerRole::Fights if ticks < self.setup.dodges_for => self.dodge(world),
            PlayerRole::Fights | PlayerRole::Shoots => self.bot.intents_in(world)[0],
            PlayerRole::Stands => self.aim(world),
            PlayerRole::Fires => self.fire(world, ticks),
        };
        let taken = fight_stats(world).taken;
        run::play_tick(world, &[intent]);
        self.hits += u32::from(fight_stats(world).taken > taken);
    }

    /// Whether the mobs that were placed are all dead, and the doors have opened.
    pub fn is_won(&self, world: &World) -> bool {
        !world.resource::<Rooms>().is_any_locked() && fight_stats(world).ticks > 0
    }

    /// Keeps the player alive and, if it only fires, in its place.
    fn maintain_player(&self, world: &mut World) {
        if let Some(mut health) = world.get_mut::<Health>(self.player) {
            health.points = ENDLESS_HEALTH;
        }
        if self.setup.role == PlayerRole::Fires
            && let Some(mut body) = world.get_mut::<Body>(self.player)
        {
            body.at = body.at.lerp(floor::player_tile(&self.setup).centre(), RETURN_RATE);
        }
    }

    /// Keeps the mobs alive, harmless and in their places.
    fn maintain_dummies(&self, world: &mut World) {
        for &(mob, home) in &self.mobs {
            let Ok(mut mob) = world.get_entity_mut(mob) else { continue };
            if let Some(mut ai) = mob.get_mut::<Ai>().filter(|ai| ai.phase != AiPhase::Asleep) {
                ai.phase = AiPhase::Recovering(Ticks(2));
            }
            if let Some(mut health) = mob.get_mut::<Health>().filter(|health| health.is_alive()) {
                health.points = ENDLESS_HEALTH;
            }
            if let Some(mut body) = mob.get_mut::<Body>() {
                body.at = body.at.lerp(home, RETURN_RATE);
            }
        }
    }

    /// Moves as the bot would, and attacks nothing.
    fn dodge(&mut self, world: &mut World) -> Intent {
        let wanted = self.bot.intents_in(world)[0];
        let intent = self.aim(world).walking(wanted.walk());
        if wanted.presses(Button::Roll) { intent.pressing(Button::Roll) } else { intent }
    }

    fn aim(&self, world: &World) -> Intent {
        let place = |entity| world.get::<Body>(entity).map(|body| body.at);
        let offset = self.mobs.first().and_then(|&(mob, _)| Some(place(mob)? - place(self.player)?));
        Intent::default().aiming_at(offset.unwrap_or(Vec2::X))
    }

    /// Fires the setup's shot or, without one, the weapon as fast as it goes.
    fn fire(&self, world: &mut World, ticks: Ticks) -> Intent {
        let intent = self.aim(world);
        let player = world.entity(self.player);
        let (Some(&id), Some(&kind), Some(body), Some(weapons)) =
            (player.get(), player.get(), player.get(), player.get::<Weapons>())
        else {
            return intent;
        };
        let Some(shot) = self.setup.shot else {
            return if weapons.charge >= 1.0 {
                intent
            } else {
                intent.pressing(Button::Fire).pressing(Button::HoldFire)
            };
        };
        let aim_distance = intent.reach().unwrap_or_default();
        let origin = Origin { aim_distance, ..Origin::of(id, kind, body, RoomId::default()).aimed(intent.aim()) };
        if ticks.0.is_multiple_of(SHOT_INTERVAL.0) {
            let volley = Volley { pattern: Pattern::single(shot), origin, muzzle: 0.5, power: 1.0, is_wielded: false };
            world.resource_mut::<Emitters>().start(volley);
        }
        intent
    }

    fn add_gas_and_status(&self, world: &mut World) {
        let content = world.resource::<Content>().clone();
        let middle = floor::middle(&self.setup);
        if let Some(gas) = self.setup.gas {
            let cloud = GasTile { gas, spread: 3.0, time_left: Ticks::from_secs(4.0) };
            world.resource_mut::<Gases>().0.insert(middle, cloud);
        }
        for &(mob, _) in &self.mobs {
            if let Some((status, mut statuses)) = self.setup.status.zip(world.get_mut::<Statuses>(mob)) {
                statuses.give(&content, status, content[status].lasts.ticks());
            }
        }
    }

    /// Touches the middle of the room, and everything that stands there, with the setup's element.
    fn apply_element(&self, world: &mut World) {
        let Some(element) = self.setup.element else { return };
        let area = floor::effect_area(&self.setup);
        world.write_message_batch(area.tiles().map(|at| TileTouched::without_direction(element, at)));
        let is_inside =
            |entity: &Entity| world.get::<Body>(*entity).is_some_and(|body| area.contains(Tile::at(body.at)));
        let targets: Vec<_> = world.resource::<SimEntities>().entities().into_iter().filter(is_inside).collect();
        world.write_message_batch(targets.into_iter().map(|target| BodyTouched { element, target }));
    }
}

/// The time, and the damage dealt and taken, since the room locked.
pub(crate) fn fight_stats(world: &World) -> FightStats {
    world.resource::<Score>().floors.first().map(|floor| floor.fights).unwrap_or_default()
}
