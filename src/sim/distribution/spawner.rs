//! Defines which components each kind of entity has.

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::content::defs::{EliteDef, LevelDef, MobDef, PropDef, Steering};
use crate::sim::state::prelude::*;
use bevy::ecs::system::SystemParam;

#[derive(SystemParam)]
pub(in crate::sim) struct Spawner<'w, 's> {
    commands: Commands<'w, 's>,
    content: Res<'w, Content>,
    rooms: Res<'w, Rooms>,
    run: Res<'w, Run>,
    pub(super) spawn_log: ResMut<'w, SpawnLog>,
}

impl Spawner<'_, '_> {
    /// Spawns an entity, and for a mob also its body parts.
    pub fn spawn(&mut self, kind: Kind, body: Body, room: RoomId) -> (SimId, EntityCommands<'_>) {
        let (id, entity) = self.spawn_one(kind, body, room);
        let content = self.content.clone();
        if let Some(mob) = kind.mob(&content) {
            let mut members = vec![entity];
            for (index, def) in mob.parts.iter().enumerate() {
                for _ in 0..def.count.0 {
                    let part = *members.push_mut(self.spawn_one(Kind::Mob(def.mob), body, room).1);
                    let link = BodyPart { head: id, index, shares_health: def.shares_health };
                    self.commands.entity(part).insert((link, Summoned(Some(id))));
                }
            }
            if mob.faction == Faction::Players && !matches!(mob.behaviour.states[0].steer, Steering::Stand) {
                self.commands.insert_batch(members.into_iter().map(|member| (member, Companion)));
            }
        }
        (id, self.commands.entity(entity))
    }

    /// Spawns one of the floor's own mobs, which may be an elite.
    pub fn spawn_floor_mob(&mut self, mob: Id<MobDef>, body: Body, room: RoomId, rng: &mut SimRng) {
        let content = self.content.clone();
        let def = &content[mob];
        // A mob that hides would be given away by what it carries.
        let hides = def.behaviour.states.iter().any(|state| state.disguise.is_some());
        let may_be_elite = def.faction == Faction::Enemies && !def.is_boss() && !hides;
        let added: f32 = self.run.challenge_defs(&content).map(|challenge| challenge.elites.0).sum();
        let chance = content[self.run.level()].elites.0 + added;
        let (_, mut entity) = self.spawn(Kind::Mob(mob), body, room);
        if may_be_elite
            && chance > 0.0
            && rng.random::<f32>() < chance
            && let Some(&(elite, _)) = content.all::<EliteDef>().collect::<Vec<_>>().choose(&mut rng.0)
        {
            entity.insert(Elite(vec![elite]));
        }
    }

    pub fn allows_prop(&self, prop: Id<PropDef>, cause: Cause) -> bool {
        self.run.allows_prop(&self.content, &self.content[prop], cause)
    }

    fn spawn_one(&mut self, kind: Kind, body: Body, room: RoomId) -> (SimId, Entity) {
        self.spawn_log.last_id += 1;
        let id = SimId(self.spawn_log.last_id);
        let mut entity = self.commands.spawn((id, kind, body, InRoom(room)));
        if self.rooms.is_active(room) {
            entity.insert(Active);
        }
        if let Some(points) = kind.max_health(&self.content) {
            let health = match kind {
                Kind::Player(character) => {
                    let extra = self.run.config.assists.extra_points();
                    let limit = self.run.challenge_defs(&self.content).filter_map(|def| Some(def.max_health?.0)).min();
                    Health::new(points, extra, self.content[character].armour.0).limited_to(limit)
                }
                _ => Health::new(points, 0, 0),
            };
            entity.insert((health, Statuses::default()));
        }
        if kind.movement(&self.content).is_some() {
            entity.insert(Mover::new(body.tile().centre()));
        }
        match kind {
            Kind::Player(character) => {
                let character = &self.content[character];
                let weapon = self.run.challenge_defs(&self.content).find_map(|challenge| challenge.weapon);
                let weapons = Weapons::new(&self.content, weapon.unwrap_or(character.weapon));
                let inventory = Inventory::new(character.scroll);
                self.spawn_log.appeared_items.extend(weapons.items().chain(inventory.items()));
                entity.insert((
                    Player::default(),
                    MoveRequest::default(),
                    Motion::default(),
                    UseTarget::default(),
                    ActiveDialogue::default(),
                    (weapons, inventory, Wallet::default()),
                ));
            }
            Kind::Mob(mob) => {
                entity.insert((Ai::default(), MoveRequest::default(), Motion::default()));
                if self.content[mob].max_poise().is_some() {
                    entity.insert(Poise::default());
                }
            }
            Kind::Item(item) => {
                self.spawn_log.record_item(item);
                entity.insert(GroundItem::resting(body.at));
            }
            Kind::Prop(prop) if PropState::is_needed_by(&self.content[prop]) => _ = entity.insert(PropState::default()),
            Kind::Prop(_) => {}
        }
        (id, entity.id())
    }

    pub fn level(&self) -> Id<LevelDef> {
        self.run.level()
    }

    pub fn player_count(&self) -> usize {
        self.run.characters.len()
    }

    pub fn despawn(&mut self, entity: Entity) {
        self.commands.entity(entity).try_despawn();
    }
}
