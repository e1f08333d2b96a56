//! The one definition that the game starts from. It names whatever the code needs by role.

use serde::Deserialize;

use super::{CharacterDef, ElementDef, LootTable, SoundDef, Sprite, TileDef};
use crate::content::Id;
use crate::content::scope::At;
use crate::content::units::{MaxHealth, Points, Secs};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Rules {
    pub character: Id<CharacterDef>,
    /// From the doors locking to the enemies waking.
    pub wake_time: Secs,
    pub safe_after_hit: Secs,
    pub fall_damage: Points,
    /// The most that a player loses to one blow of the room's, which deals its harm on the scale of enemies' health.
    pub most_room_damage: Points,
    /// The element that the wind of a tile is to a surface that spreads over it.
    pub wind: Id<ElementDef>,
    /// From a wave being announced to its arrival.
    pub wave_warning: Secs,
    pub secret_wall_health: MaxHealth,
    /// Drawn once when a fight is won.
    pub room_reward: Id<LootTable>,
    /// Drawn once for an enemy that the room kills.
    pub room_kill_reward: Id<LootTable>,
    pub masonry: Masonry,
    pub sprites: CommonSprites,
    pub sounds: CommonSounds,
}

/// The tiles that the generator lays by itself.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Masonry {
    pub void: At<Id<TileDef>>,
    pub wall: At<Id<TileDef>>,
    pub door: At<Id<TileDef>>,
    pub secret: At<Id<TileDef>>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CommonSprites {
    pub heart_full: Id<Sprite>,
    pub heart_half: Id<Sprite>,
    pub heart_empty: Id<Sprite>,
    pub coin: Id<Sprite>,
    pub crosshair: Id<Sprite>,
    pub boss_icon: Id<Sprite>,
    pub treasure_icon: Id<Sprite>,
    pub shop_icon: Id<Sprite>,
    pub arena_icon: Id<Sprite>,
    pub gate: Id<Sprite>,
    pub boss_post: Id<Sprite>,
    pub treasure_post: Id<Sprite>,
    pub shop_post: Id<Sprite>,
    pub muzzle_flash: Id<Sprite>,
    pub flames: [Id<Sprite>; 3],
    pub alert: Id<Sprite>,
    pub asleep: Id<Sprite>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CommonSounds {
    pub hit: Id<SoundDef>,
    pub hurt: Id<SoundDef>,
    pub ricochet: Id<SoundDef>,
    pub roll: Id<SoundDef>,
    pub fall: Id<SoundDef>,
    pub reload: Id<SoundDef>,
    pub equip: Id<SoundDef>,
    pub windup: Id<SoundDef>,
    pub speech: Id<SoundDef>,
    pub lock: Id<SoundDef>,
    pub clear: Id<SoundDef>,
    pub wave: Id<SoundDef>,
    pub secret: Id<SoundDef>,
    pub travel: Id<SoundDef>,
    pub defeat: Id<SoundDef>,
    pub victory: Id<SoundDef>,
}
