//! A player's relics and scroll.

use crate::content::defs::{Effect, ItemId, RelicDef, ScrollDef};
use crate::sim::effects::{Cast, EffectQueue, Origin};
use crate::sim::health::Health;
use crate::sim::movement::Will;
use crate::sim::players::Player;
use crate::sim::prelude::*;
use crate::sim::rooms::Cleared;
use crate::sim::{Button, Intents};

#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Satchel {
    /// In the order of taking.
    #[serde(deserialize_with = "extant::list")]
    pub relics: Vec<Id<RelicDef>>,
    #[serde(deserialize_with = "extant::option")]
    pub scroll: Option<Carried>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Carried {
    pub scroll: Id<ScrollDef>,
    /// Rooms to clear until it can be read.
    pub wait: u32,
}

impl Satchel {
    pub(in crate::sim) fn new(scroll: Option<Id<ScrollDef>>) -> Self {
        Self { relics: Vec::new(), scroll: scroll.map(|scroll| Carried { scroll, wait: 0 }) }
    }

    pub fn items(&self) -> impl Iterator<Item = ItemId> {
        let scroll = self.scroll.map(|carried| ItemId::Scroll(carried.scroll));
        scroll.into_iter().chain(self.relics.iter().copied().map(ItemId::Relic))
    }
}

pub(super) fn read_scroll(
    (content, intents): (Res<Content>, Res<Intents>),
    mut players: Query<(&SimId, &Kind, &Player, &Body, &InRoom, (&Will, &Health), &mut Satchel)>,
    mut effects: ResMut<EffectQueue>,
    mut cues: MessageWriter<Cue>,
) {
    for (&id, &kind, player, body, room, (will, health), mut satchel) in players.iter_mut().sort::<&SimId>() {
        if !intents.of(player).presses(Button::Scroll) || !health.is_alive() {
            continue;
        }
        let Some(Carried { scroll, wait: wait @ 0 }) = &mut satchel.scroll else {
            cues.write(Cue::Refused);
            continue;
        };
        *wait = content[*scroll].rooms.0;
        effects.push(&content[*scroll].effects, Origin::of(id, kind, body, room.0).willed(will).upon(id));
    }
}

pub(super) fn recharge(
    (mut casts, mut cleared): (MessageReader<Cast>, MessageReader<Cleared>),
    players: Query<(&SimId, &mut Satchel)>,
) {
    let charges: Vec<_> = casts
        .read()
        .filter_map(
            |cast| if let Effect::Charge(rooms) = cast.effect { Some((cast.origin.target?, rooms.0)) } else { None },
        )
        .collect();
    let cleared = cleared.read().count() as u32;
    for (id, mut satchel) in players {
        let given: u32 = charges.iter().filter(|(target, _)| target == id).map(|(_, rooms)| rooms).sum();
        if let Some(carried) = &mut satchel.scroll {
            carried.wait = carried.wait.saturating_sub(cleared + given);
        }
    }
}
