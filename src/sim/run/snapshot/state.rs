//! Lists all that is state. Whatever is not here is worked out again from it.

use crate::sim::state::prelude::*;

macro_rules! state {
    (resources { $($(#[$absent:meta])* $resource:ident: $R:ty,)* } components { $($(#[$reading:meta])? $component:ident: $C:ty,)* }) => {
        #[derive(Serialize, Deserialize)]
        pub(super) struct State {
            $($(#[$absent])* pub $resource: $R,)*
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
                let entities = world.resource::<SimEntities>().entities().into_iter().map(record).collect();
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
        run: Run, score: Score, #[serde(rename = "dice")] rng: SimRng, #[serde(rename = "ledger")] spawn_log: SpawnLog, rooms: Rooms, #[serde(rename = "discovery")] visited: VisitedRooms, shots: Shots,
        emitters: Emitters, effects: EffectQueue, waves: Waves, #[serde(rename = "secrets")] secret_doors: SecretDoors, notices: Notices, surfaces: Surfaces,
        #[serde(default, skip_serializing_if = "Missing::is_empty")] missing: Missing,
    }
    components {
        id: SimId, #[serde(deserialize_with = "skip_missing::option")] kind: Kind, body: Body, room: InRoom, awake: Active,
        health: Health, #[serde(rename = "will")] request: MoveRequest, motion: Motion, statuses: Statuses, #[serde(rename = "mind")] ai: Ai, summoned: Summoned, #[serde(rename = "loose")] ground_item: GroundItem,
        #[serde(rename = "watch")] prop_state: PropState, player: Player, #[serde(rename = "focus")] use_target: UseTarget, #[serde(rename = "arms")] weapons: Weapons, #[serde(rename = "purse")] wallet: Wallet, #[serde(rename = "satchel")] inventory: Inventory,
        #[serde(rename = "conversation")] dialogue: ActiveDialogue,
    }
}
