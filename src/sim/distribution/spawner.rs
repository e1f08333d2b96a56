//! The one place that says which components each kind of entity has.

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
    pub fn spawn(&mut self, kind: Kind, body: Body, room: RoomId) -> (SimId, EntityCommands<'_>) {
        self.spawn_log.ids += 1;
        let id = SimId(self.spawn_log.ids);
        let mut entity = self.commands.spawn((id, kind, body, InRoom(room)));
        if self.rooms.is_active(room) {
            entity.insert(Active);
        }
        if let Some(points) = kind.max_health(&self.content) {
            let (extra, armour) = match kind {
                Kind::Player(character) => {
                    (self.run.config.assists.extra_hearts.saturating_mul(2), self.content[character].armour.0)
                }
                _ => (0, 0),
            };
            entity.insert((Health::new(points, extra, armour), Statuses::default()));
        }
        match kind {
            Kind::Player(character) => {
                let character = &self.content[character];
                let (weapons, inventory) =
                    (Weapons::new(&self.content, character.weapon), Inventory::new(character.scroll));
                self.spawn_log.offered.extend(weapons.items().chain(inventory.items()));
                entity.insert((
                    Player::default(),
                    MoveRequest::default(),
                    Motion::default(),
                    UseTarget::default(),
                    ActiveDialogue::default(),
                    (weapons, inventory, Wallet::default()),
                ));
            }
            Kind::Mob(_) => _ = entity.insert((Ai::default(), MoveRequest::default(), Motion::default())),
            Kind::Item(item) => {
                self.spawn_log.offer(item);
                entity.insert(GroundItem::lying(body.at));
            }
            Kind::Prop(prop) if PropState::is_kept_by(&self.content[prop]) => _ = entity.insert(PropState::default()),
            Kind::Prop(_) => {}
        }
        (id, entity)
    }

    pub fn player_count(&self) -> usize {
        self.run.characters.len()
    }

    pub fn despawn(&mut self, entity: Entity) {
        self.commands.entity(entity).try_despawn();
    }
}
