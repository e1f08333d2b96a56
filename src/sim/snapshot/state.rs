//! Lists all that is state. Whatever is not here is worked out again from it.

use super::Missing;
use crate::sim::decorators::Watch;
use crate::sim::dialogue::Conversation;
use crate::sim::distribution::{Ledger, Summoned, Waves};
use crate::sim::dungeon::Notices;
use crate::sim::effects::EffectQueue;
use crate::sim::elements::{Statuses, Surfaces};
use crate::sim::health::Health;
use crate::sim::items::{Arms, Loose, Purse, Satchel};
use crate::sim::minds::Mind;
use crate::sim::minimap::Discovery;
use crate::sim::movement::{Motion, Will};
use crate::sim::players::{Focus, Player};
use crate::sim::prelude::*;
use crate::sim::progress::Progress;
use crate::sim::projectiles::{Emitters, Shots};
use crate::sim::rooms::Rooms;
use crate::sim::run::{Dice, Run};
use crate::sim::score::Score;
use crate::sim::secrets::Secrets;

macro_rules! state {
    (resources { $($(#[$absent:meta])? $resource:ident: $R:ty,)* } components { $($(#[$reading:meta])? $component:ident: $C:ty,)* }) => {
        #[derive(Serialize, Deserialize)]
        pub(super) struct State {
            $($(#[$absent])? pub $resource: $R,)*
            /// Version 1 has none.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            pub progress: Option<Progress>,
            pub entities: Vec<Record>,
        }

        #[derive(Serialize, Deserialize)]
        pub(super) struct Record {
            $($(#[$reading])? #[serde(default, skip_serializing_if = "Option::is_none")] pub $component: Option<$C>,)*
        }

        impl State {
            pub fn of(world: &World) -> Self {
                let record = |entity| Record { $($component: world.get::<$C>(entity).cloned()),* };
                let entities = world.resource::<Roster>().entities().into_iter().map(record).collect();
                Self { $($resource: world.resource::<$R>().clone(),)* progress: Some(world.resource::<Progress>().clone()), entities }
            }

            pub fn install(self, world: &mut World) {
                $(world.insert_resource(self.$resource);)*
                world.insert_resource(self.progress.unwrap_or_default());
                for record in self.entities {
                    let mut entity = world.spawn_empty();
                    $(if let Some(component) = record.$component {
                        entity.insert(component);
                    })*
                }
            }
        }
    };
}

state! {
    resources {
        run: Run, score: Score, dice: Dice, ledger: Ledger, rooms: Rooms, discovery: Discovery, shots: Shots,
        emitters: Emitters, effects: EffectQueue, waves: Waves, secrets: Secrets, notices: Notices, surfaces: Surfaces,
        #[serde(default, skip_serializing_if = "Missing::is_empty")] missing: Missing,
    }
    components {
        id: SimId, #[serde(deserialize_with = "extant::option")] kind: Kind, body: Body, room: InRoom, awake: Awake,
        health: Health, will: Will, motion: Motion, statuses: Statuses, mind: Mind, summoned: Summoned, loose: Loose,
        watch: Watch, player: Player, focus: Focus, arms: Arms, purse: Purse, satchel: Satchel,
        conversation: Conversation,
    }
}
