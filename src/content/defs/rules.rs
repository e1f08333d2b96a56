//! The global settings, and the content that the game's code uses directly.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    ChainRules, ChallengeDef, CharacterDef, ContentText, ElementDef, KickRules, LevelDef, LootTable, MusicDef,
    PoiseRules, SlamRules, SoundDef, Sprite, TileDef,
};
use crate::content::Id;
use crate::content::read_context::Spanned;
use crate::content::units::{Colour, Count, Fraction, IntervalSecs, MaxHealth, Points, Secs, Tiles};

/// Global settings, and the content that the game's code uses directly. There is exactly one set of rules.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Rules {
    /// The default character.
    pub character: Id<CharacterDef>,
    /// The level in whose first room a run starts, if it is of the first depth. By default the seed chooses.
    #[serde(default)]
    pub first_level: Option<Id<LevelDef>>,
    /// The challenge that a new player's first run has, which teaches the game.
    #[serde(default)]
    pub first_run: Option<Id<ChallengeDef>>,
    /// The level of depth 0 that players walk about in between runs. Its stairs start a run.
    #[serde(default)]
    pub gatehouse: Option<Id<LevelDef>>,
    /// Counters of the run that the HUD shows beside the keys, each with its icon.
    #[serde(default)]
    pub shown_counters: Vec<(String, Id<Sprite>)>,
    /// The delay from the doors locking to the enemies acting. It is doubled for a summoned mob, and tripled for a
    /// boss.
    pub wake_time: Secs,
    /// How long a player is invulnerable after taking damage.
    pub safe_after_hit: Secs,
    /// The damage that a player takes from falling into a pit.
    pub fall_damage: Points,
    /// The maximum damage to a player from one hit by a prop, trap or surface. Such damage is scaled for enemies'
    /// health.
    pub most_room_damage: Points,
    /// The players' kick.
    #[serde(default)]
    pub kick: KickRules,
    /// The damage of flung enemies and props.
    #[serde(default)]
    pub slam: SlamRules,
    /// The timing and sound of chains.
    #[serde(default)]
    pub chain: ChainRules,
    /// The effect of breaking a boss's poise.
    #[serde(default)]
    pub poise: PoiseRules,
    /// The element that a tile with wind applies to a spreading surface on it, such as fire.
    pub wind: Id<ElementDef>,
    /// The delay from a wave's warning to its arrival.
    pub wave_warning: Secs,
    /// The damage that opens a secret door.
    pub secret_wall_health: MaxHealth,
    /// The loot table that is drawn from once when a fight is won.
    pub room_reward: Id<LootTable>,
    /// The loot table that is drawn from once for each enemy that a prop, trap, surface or pit kills, and once more for
    /// every two further links of the chain, up to five times.
    pub room_kill_reward: Id<LootTable>,
    /// The loot table that is drawn from instead of a relic that the run has already offered.
    pub consolation: Id<LootTable>,
    /// For a run that starts below the first depth: a table of relics, and how many each player gets for each skipped
    /// depth.
    pub head_start: (Id<LootTable>, Count<0, 10>),
    /// The text that is shown when the run is won.
    pub ending: ContentText,
    /// The settings for two to four players.
    pub co_op: CoOp,
    /// The tiles that the generator places itself, whatever the template.
    pub masonry: StructuralTiles,
    /// The sprites that the game's code draws.
    pub sprites: CommonSprites,
    /// The sounds that the game's code plays.
    pub sounds: CommonSounds,
    /// The music of the title screen.
    pub title_music: Id<MusicDef>,
    /// The music of a boss fight, unless the boss's state has its own.
    pub boss_music: Id<MusicDef>,
}

/// The settings for runs with two to four players.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct CoOp {
    /// Multiplies each player's damage to mobs when there are two players. With `n` players, the factor is `harm /
    /// (harm + (n - 1) * (1 - harm))`.
    pub harm: Fraction,
    /// How long a fallen player takes to revive. During a fight, the time counts only while a living player is near.
    pub revival_time: IntervalSecs,
    /// How near a living player must be to revive a fallen one during a fight.
    pub revival_reach: Tiles,
    /// The health of a revived player.
    pub revival_health: MaxHealth,
    /// The colour of the second player. The third and fourth get other hues of it.
    pub colour: Colour,
}

impl CoOp {
    /// The factor on each player's damage in a run with this many `players`. It is 1 for one, and `harm` for two.
    pub fn damage_factor(&self, players: usize) -> f32 {
        let harm = self.harm.0;
        match players {
            0 | 1 => 1.0,
            2 => harm,
            more => harm / (harm + (more - 1) as f32 * (1.0 - harm)),
        }
    }
}

/// The tiles that the generator places itself.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename = "Masonry")]
#[schemars(rename = "StructuralTiles")]
pub(crate) struct StructuralTiles {
    /// The tile outside all rooms. It must have `does: Void`.
    pub void: Spanned<Id<TileDef>>,
    /// The default wall tile. It must have `does: Wall`.
    pub wall: Spanned<Id<TileDef>>,
    /// The tile of a doorway. It must have `does: Door`.
    pub door: Spanned<Id<TileDef>>,
    /// The tile of a secret door. It must have `does: Secret`.
    pub secret: Spanned<Id<TileDef>>,
}

/// The sprites that the game's code draws.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct CommonSprites {
    /// A full heart in the health display.
    pub heart_full: Id<Sprite>,
    /// A half heart in the health display.
    pub heart_half: Id<Sprite>,
    /// An empty heart in the health display.
    pub heart_empty: Id<Sprite>,
    /// One point of armour in the health display.
    pub armour: Id<Sprite>,
    /// The icon for coins and prices.
    pub coin: Id<Sprite>,
    /// The icon for keys.
    pub key: Id<Sprite>,
    /// The mat under an item that is for sale.
    pub shop_mat: Id<Sprite>,
    /// The aiming cursor.
    pub crosshair: Id<Sprite>,
    /// The map icon of a boss room.
    pub boss_icon: Id<Sprite>,
    /// The map icon of a treasure room.
    pub treasure_icon: Id<Sprite>,
    /// The map icon of a shop.
    pub shop_icon: Id<Sprite>,
    /// The map icon of an arena.
    pub arena_icon: Id<Sprite>,
    /// One bar of a locked door.
    pub gate: Id<Sprite>,
    /// The post on each side of a door to a boss room.
    pub boss_post: Id<Sprite>,
    /// The post on each side of a door to a treasure room.
    pub treasure_post: Id<Sprite>,
    /// The post on each side of a door to a shop.
    pub shop_post: Id<Sprite>,
    /// The flash when a shot is fired.
    pub muzzle_flash: Id<Sprite>,
    /// The three frames of the flame animation.
    pub flames: [Id<Sprite>; 3],
    /// The icon above a mob that is waking.
    pub alert: Id<Sprite>,
    /// The icon above a sleeping mob.
    pub asleep: Id<Sprite>,
    /// The foot of a kick, pointing right.
    #[serde(default)]
    pub boot: Option<Id<Sprite>>,
}

/// The sounds that the game's code plays.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct CommonSounds {
    /// A mob, a prop or a secret door takes damage. A mob that dies plays its `death_sound` instead.
    pub hit: Id<SoundDef>,
    /// A player takes damage.
    pub hurt: Id<SoundDef>,
    /// A shot hits a wall.
    pub ricochet: Id<SoundDef>,
    /// A player rolls.
    pub roll: Id<SoundDef>,
    /// Something falls into a pit.
    pub fall: Id<SoundDef>,
    /// A reload starts.
    pub reload: Id<SoundDef>,
    /// A player equips a weapon.
    pub equip: Id<SoundDef>,
    /// A player takes a relic or a scroll, or is revived.
    pub relic: Id<SoundDef>,
    /// An action or a menu item is not available.
    pub refusal: Id<SoundDef>,
    /// A hit is blocked, or a shot is deflected.
    pub block: Id<SoundDef>,
    /// A mob starts to wind up an attack.
    pub windup: Id<SoundDef>,
    /// A line of dialogue is shown.
    pub speech: Id<SoundDef>,
    /// The doors lock, or a boss starts to fight.
    pub lock: Id<SoundDef>,
    /// A fight is won.
    pub clear: Id<SoundDef>,
    /// A wave is announced.
    pub wave: Id<SoundDef>,
    /// A secret door breaks open.
    pub secret: Id<SoundDef>,
    /// The players teleport to another room.
    pub travel: Id<SoundDef>,
    /// The run is lost.
    pub defeat: Id<SoundDef>,
    /// The run is won.
    pub victory: Id<SoundDef>,
    /// A creature dashes.
    pub lunge: Id<SoundDef>,
    /// A creature spawns or teleports in.
    pub arrival: Id<SoundDef>,
    /// A boss's entrance starts.
    pub entrance: Id<SoundDef>,
    /// A boss's death animation ends.
    pub downfall: Id<SoundDef>,
    /// The selection or a value in a menu changes.
    pub menu_move: Id<SoundDef>,
    /// A menu item is activated.
    pub menu_accept: Id<SoundDef>,
}
