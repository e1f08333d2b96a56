//! The one place that says which components each kind of entity has.

use std::collections::BTreeSet;

use bevy::ecs::system::SystemParam;

use crate::content::defs::{ItemId, Unlock};
use crate::dungeon::Seed;
use crate::sim::decorators::Watch;
use crate::sim::dialogue::Conversation;
use crate::sim::elements::Statuses;
use crate::sim::health::Health;
use crate::sim::items::{Arms, Loose, Purse, Satchel};
use crate::sim::minds::Mind;
use crate::sim::movement::{Motion, Will};
use crate::sim::players::{Focus, Player};
use crate::sim::prelude::*;
use crate::sim::rooms::Rooms;
use crate::sim::run::Run;

/// What the run has handed out so far.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub(in crate::sim) struct Ledger {
    ids: u32,
    /// Every weapon, relic and scroll that has been in it.
    #[serde(deserialize_with = "extant::list")]
    pub(super) offered: BTreeSet<ItemId>,
}

impl Ledger {
    /// What is locked counts as offered from the start, so others are drawn in its place.
    pub fn new(content: &Content, seed: &Seed) -> Self {
        let locked = content.all::<Unlock>().filter(|(_, unlock)| seed.locks(unlock.letter.0));
        Self { ids: 0, offered: locked.flat_map(|(_, unlock)| unlock.items.iter().copied()).collect() }
    }

    /// Pickups are not counted, since they come again and again.
    pub fn offer(&mut self, item: ItemId) {
        if !matches!(item, ItemId::Pickup(_)) {
            self.offered.insert(item);
        }
    }

    pub fn has_issued(&self, id: SimId) -> bool {
        id.0 <= self.ids
    }
}

/// A mob that another called in. It leaves no loot, and dies with its master if it has one.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Summoned(pub Option<SimId>);

#[derive(SystemParam)]
pub(in crate::sim) struct Spawner<'w, 's> {
    commands: Commands<'w, 's>,
    content: Res<'w, Content>,
    rooms: Res<'w, Rooms>,
    run: Res<'w, Run>,
    pub(super) ledger: ResMut<'w, Ledger>,
}

impl Spawner<'_, '_> {
    pub fn spawn(&mut self, kind: Kind, body: Body, room: RoomId) -> (SimId, EntityCommands<'_>) {
        self.ledger.ids += 1;
        let id = SimId(self.ledger.ids);
        let mut entity = self.commands.spawn((id, kind, body, InRoom(room)));
        if self.rooms.is_awake(room) {
            entity.insert(Awake);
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
                let (arms, satchel) = (Arms::new(&self.content, character.weapon), Satchel::new(character.scroll));
                self.ledger.offered.extend(arms.items().chain(satchel.items()));
                entity.insert((
                    Player::default(),
                    Will::default(),
                    Motion::default(),
                    Focus::default(),
                    Conversation::default(),
                    (arms, satchel, Purse::default()),
                ));
            }
            Kind::Mob(_) => _ = entity.insert((Mind::default(), Will::default(), Motion::default())),
            Kind::Item(item) => {
                self.ledger.offer(item);
                entity.insert(Loose::lying(body.at));
            }
            Kind::Prop(prop) if Watch::is_kept_by(&self.content[prop]) => _ = entity.insert(Watch::default()),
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
