//! The one definition that the game starts from. It names whatever the code needs by role.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{CharacterDef, ElementDef, LootTable, MusicDef, SoundDef, Sprite, TileDef};
use crate::content::Id;
use crate::content::scope::At;
use crate::content::units::{Colour, Count, Fraction, IntervalSecs, MaxHealth, Points, Secs, Tiles};

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Rules {
    /// The one that is played unless another is chosen.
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
    /// Drawn in place of a relic, once the run has offered all those of its table.
    pub consolation: Id<LootTable>,
    /// A run that begins below the first depth starts with so many relics from this table for each depth that it skips.
    pub head_start: (Id<LootTable>, Count<0, 10>),
    /// Said when the last stairs have been taken.
    pub ending: String,
    pub co_op: CoOp,
    pub masonry: StructuralTiles,
    pub sprites: CommonSprites,
    pub sounds: CommonSounds,
    pub title_music: Id<MusicDef>,
    pub boss_music: Id<MusicDef>,
}

/// What changes with two players.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct CoOp {
    /// What the harm that players do to mobs is multiplied by.
    pub harm: Fraction,
    /// How long a fallen player takes to get up. In a fight that time passes only with the other beside them.
    pub revival_time: IntervalSecs,
    pub revival_reach: Tiles,
    pub revival_health: MaxHealth,
    /// The second player's.
    pub colour: Colour,
}

impl CoOp {
    /// What the damage of each of so many `players` is multiplied by. It is 1 for one, and `harm` for two.
    pub fn damage_factor(&self, players: usize) -> f32 {
        let harm = self.harm.0;
        match players {
            0 | 1 => 1.0,
            2 => harm,
            more => harm / (harm + (more - 1) as f32 * (1.0 - harm)),
        }
    }
}

/// The tiles that the generator lays by itself.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename = "Masonry")]
#[schemars(rename = "StructuralTiles")]
pub(crate) struct StructuralTiles {
    pub void: At<Id<TileDef>>,
    pub wall: At<Id<TileDef>>,
    pub door: At<Id<TileDef>>,
    pub secret: At<Id<TileDef>>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct CommonSprites {
    pub heart_full: Id<Sprite>,
    pub heart_half: Id<Sprite>,
    pub heart_empty: Id<Sprite>,
    pub armour: Id<Sprite>,
    pub coin: Id<Sprite>,
    pub key: Id<Sprite>,
    pub shop_mat: Id<Sprite>,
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

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct CommonSounds {
    pub hit: Id<SoundDef>,
    pub hurt: Id<SoundDef>,
    pub ricochet: Id<SoundDef>,
    pub roll: Id<SoundDef>,
    pub fall: Id<SoundDef>,
    pub reload: Id<SoundDef>,
    pub equip: Id<SoundDef>,
    pub relic: Id<SoundDef>,
    pub refusal: Id<SoundDef>,
    pub block: Id<SoundDef>,
    pub windup: Id<SoundDef>,
    pub speech: Id<SoundDef>,
    pub lock: Id<SoundDef>,
    pub clear: Id<SoundDef>,
    pub wave: Id<SoundDef>,
    pub secret: Id<SoundDef>,
    pub travel: Id<SoundDef>,
    pub defeat: Id<SoundDef>,
    pub victory: Id<SoundDef>,
    pub lunge: Id<SoundDef>,
    pub arrival: Id<SoundDef>,
    pub entrance: Id<SoundDef>,
    pub downfall: Id<SoundDef>,
    pub menu_move: Id<SoundDef>,
    pub menu_accept: Id<SoundDef>,
}
