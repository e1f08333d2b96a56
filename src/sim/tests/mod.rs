//! The rules of play, each shown by a picture that is played through the real simulation.

mod bestiary;
mod builds;
mod campaign;
mod chains;
pub(crate) mod challenges;
mod changing;
mod characters;
mod collision;
mod economy;
mod elements;
mod enemies;
mod floors;
mod items;
mod kicks;
mod language;
mod locks;
mod movement;
mod party;
mod progress;
mod props;
mod relics;
mod routes;
mod scrolls;
mod state;
mod trials;
mod walled_room;
mod weapons;

use std::sync::LazyLock;

pub(crate) use bestiary::bestiary;
pub(crate) use changing::changing_room;
use walled_room::{extend_legend, unplayed_room_with};
pub(crate) use walled_room::{room, unplayed_room};

use super::Scenario;
use crate::content::Sources;
use crate::content::defs::{Effect, On, RelicDef};
use crate::content::testing::{BUILT_IN, built_in_with};
use crate::sim::state::prelude::*;

/// Mobs, props and weapons made to test one thing each.
const FIXTURES: [(&str, &str); 12] = [
    ("assets/tiles/changing.ron", include_str!("fixtures/changing/tiles.ron")),
    ("assets/decorators/changing.ron", include_str!("fixtures/changing/decorators.ron")),
    ("assets/beams/changing.ron", include_str!("fixtures/changing/beams.ron")),
    ("assets/mobs/changing.ron", include_str!("fixtures/changing/mobs.ron")),
    ("assets/items/relics/language.ron", include_str!("fixtures/language/relics.ron")),
    ("assets/mobs/language.ron", include_str!("fixtures/language/mobs.ron")),
    ("assets/statuses/language.ron", include_str!("fixtures/language/statuses.ron")),
    ("assets/loot/fixtures.ron", r#"{"hydras": {Prop("hydra"): 1}}"#),
    ("assets/mobs/fixtures.ron", include_str!("fixtures/mobs.ron")),
    ("assets/decorators/fixtures.ron", include_str!("fixtures/decorators.ron")),
    ("assets/projectiles/fixtures.ron", include_str!("fixtures/projectiles.ron")),
    ("assets/items/weapons/fixtures.ron", include_str!("fixtures/weapons.ron")),
];

pub(crate) static CONTENT: LazyLock<Content> = LazyLock::new(|| built_in_with(FIXTURES));

/// The game's own relics, without those of the fixtures.
fn shipped_relics() -> Vec<(Id<RelicDef>, &'static RelicDef)> {
    let shipped = BUILT_IN.clone();
    CONTENT.all().filter(|&(id, _)| shipped.find::<RelicDef>(CONTENT.name(id)).is_ok()).collect()
}

fn scene(picture: &[&str], legend: &[(char, &str)]) -> Scenario {
    Scenario::new(&CONTENT, picture, legend, false)
}

fn idle() -> Intent {
    Intent::default()
}

fn walk(direction: Vec2) -> Intent {
    idle().walking(direction)
}

fn fire(direction: Vec2) -> Intent {
    idle().aiming(direction).pressing(Button::Fire)
}

fn press(button: Button) -> Intent {
    idle().pressing(button)
}

impl Scenario {
    fn world(&self) -> &World {
        self.simulation.world()
    }

    /// Every entity, oldest first.
    fn entities(&self) -> Vec<Entity> {
        self.world().resource::<SimEntities>().entities()
    }

    /// Plays `intent` for this many ticks.
    fn hold(&mut self, intent: Intent, ticks: u32) {
        (0..ticks).for_each(|_| self.tick(intent));
    }

    /// One tick of `intent`, then `ticks` of nothing.
    fn tap(&mut self, intent: Intent, ticks: u32) {
        self.tick(intent);
        self.hold(idle(), ticks);
    }

    /// Holds `intent` until `done`, and gives the ticks that took.
    fn until(&mut self, intent: Intent, done: impl Fn(&Self) -> bool) -> u32 {
        let took = (0..3600).find(|_| {
            let is_done = done(self);
            if !is_done {
                self.tick(intent);
            }
            is_done
        });
        took.unwrap_or_else(|| panic!("it did not happen within a minute\n{self}"))
    }

    /// The first tile that the picture draws as `glyph`.
    fn marked_tile(&self, glyph: char) -> Tile {
        self.glyphs.iter().find(|(_, drawn)| **drawn == glyph).expect("the picture has the mark").0
    }

    /// The entities made from the definition called `name`, oldest first.
    pub(crate) fn all(&self, name: &str) -> Vec<Entity> {
        let called = |entity: &Entity| self.get::<Kind>(*entity).id(self.world().resource()) == name;
        self.entities().into_iter().filter(called).collect()
    }

    /// The oldest entity made from the definition called `name`.
    fn one(&self, name: &str) -> Entity {
        *self.all(name).first().unwrap_or_else(|| panic!("there is no {name}\n{self}"))
    }

    pub(crate) fn player(&self) -> Entity {
        let mut entities = self.entities().into_iter();
        entities.find(|&entity| self.world().get::<Player>(entity).is_some()).expect("there is a player")
    }

    fn get<C: Component>(&self, entity: Entity) -> &C {
        self.world().get(entity).expect("the entity has the component")
    }

    pub(crate) fn at(&self, entity: Entity) -> Vec2 {
        self.get::<Body>(entity).at
    }

    fn player_position(&self) -> Vec2 {
        self.at(self.player())
    }

    /// An origin without a source, at the player's position and in the first room.
    fn origin_at_player(&self) -> Origin {
        Origin::at(self.player_position(), RoomId::default(), Cause::Player)
    }

    pub(crate) fn health_lost(&self, entity: Entity) -> u32 {
        let health = self.get::<Health>(entity);
        health.max_points(self.world().resource(), *self.get(entity)) - health.points
    }

    /// The total health lost by the entities made from the definition called `name`.
    fn health_lost_by_all(&self, name: &str) -> u32 {
        self.all(name).into_iter().map(|entity| self.health_lost(entity)).sum()
    }

    fn score(&self) -> &Score {
        self.world().resource()
    }

    fn wallet(&self) -> &Wallet {
        self.get(self.player())
    }

    fn relics(&self) -> Vec<&str> {
        self.get::<Inventory>(self.player()).relics.iter().map(|&relic| CONTENT.name(relic)).collect()
    }

    fn run(&self) -> &Run {
        self.world().resource()
    }

    pub(crate) fn shots(&self) -> usize {
        self.world().resource::<Shots>().0.len()
    }

    pub(crate) fn is_locked(&self) -> bool {
        self.world().resource::<Rooms>().is_any_locked()
    }

    pub(crate) fn in_hand(&self) -> &str {
        CONTENT.name(self.get::<Weapons>(self.player()).hand.weapon)
    }

    fn edit<C: Component<Mutability = bevy::ecs::component::Mutable>>(
        &mut self,
        entity: Entity,
        change: impl FnOnce(&mut C),
    ) {
        change(&mut self.simulation.app.world_mut().get_mut::<C>(entity).expect("the entity has the component"));
    }

    /// Gives the player a relic, as if it had been picked up.
    pub(crate) fn give(&mut self, relic: &str) {
        let (relic, player) = (CONTENT.find(relic).unwrap(), self.player());
        self.edit(player, |inventory: &mut Inventory| inventory.relics.push(relic));
        let id = *self.get(player);
        let origin = Origin::of(id, *self.get(player), self.get(player), self.get::<InRoom>(player).0).with_target(id);
        self.send(GameEvent::relic_taken(relic, origin));
    }

    pub(crate) fn set_wallet(&mut self, coins: u32, keys: u32) {
        self.edit(self.player(), |wallet: &mut Wallet| *wallet = Wallet { coins, keys });
    }

    pub(crate) fn limit_health(&mut self, entity: Entity, points: u32) {
        self.edit(entity, |health: &mut Health| health.points = health.points.min(points));
    }

    /// Fires a guard's slow shot at the player from `offset` away.
    pub(crate) fn shoot_at_player(&mut self, offset: Vec2) {
        let cause = Cause::Mob(CONTENT.find("guard").unwrap());
        let origin = Origin::at(self.player_position() + offset, RoomId::default(), cause).aimed(-offset);
        let shot = Shot::new(&CONTENT, CONTENT.find("slow_ball").unwrap(), &origin, 20.0, &[]);
        self.simulation.app.world_mut().resource_mut::<Shots>().0.push(shot);
    }

    pub(crate) fn equip(&mut self, weapon: &str) {
        self.edit(self.player(), |weapons: &mut Weapons| {
            *weapons = Weapons::new(&CONTENT, CONTENT.find(weapon).unwrap())
        });
    }

    /// Runs `effect` on the next tick.
    fn apply(&mut self, effect: Effect, origin: Origin) {
        self.simulation.app.world_mut().run_system_cached_with(super::effects::route_one, (origin, effect)).unwrap();
    }

    fn send(&mut self, message: impl Message) {
        self.simulation.app.world_mut().write_message(message);
    }

    /// Applies knockback on the next tick.
    fn shove(&mut self, entity: Entity, impulse: Vec2) {
        self.send(ForcedMove::Push { who: *self.get(entity), impulse });
    }

    /// Moves `entity` to `at` on the next tick.
    fn teleport(&mut self, entity: Entity, at: Vec2) {
        self.send(ForcedMove::Place { who: *self.get(entity), at });
    }

    /// Deals damage from the player on the next tick.
    fn strike(&mut self, target: Entity, damage: u32) {
        self.send(Hit::new(target, damage as f32, Cause::Player));
    }

    fn outcome(&self) -> Option<Outcome> {
        self.simulation.outcome()
    }
}
