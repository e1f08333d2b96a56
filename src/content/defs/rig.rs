//! Rigs: the clips that move the parts of a sprite.

use schemars::JsonSchema;
use serde::Deserialize;

use super::Sprite;
use crate::content::units::{Degrees, IntervalSecs, Scale, SpriteUnits};
use crate::content::{Content, Entries, Id};

/// A rig inherits through at most this many bases, so a cycle of bases does no harm.
const MAX_BASES: usize = 8;

/// How the parts of a sprite are joined, and how they move. A part that a sprite lacks is ignored.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct RigDef {
    /// A rig that supplies the parents and clips that this one does not give.
    #[serde(default)]
    base: Option<Id<RigDef>>,
    /// Maps a part to the part that carries it. Any other part is carried by `all`, the whole sprite.
    #[serde(default)]
    parents: Entries<String, String>,
    /// The clip for each thing that the creature does.
    #[serde(default)]
    clips: Entries<ClipName, Clip>,
}

impl RigDef {
    /// The part that stands for the whole sprite.
    pub const WHOLE: &str = "all";

    /// The rig that `sprite` brings with it, as an Aseprite file does. It replaces that of the creature.
    pub fn of_sprite(content: &Content, sprite: Id<Sprite>) -> Option<Id<Self>> {
        content.id_of(&format!("sprites/{}", content.name(sprite)))
    }

    fn with_bases<'a>(&'a self, content: &'a Content) -> impl Iterator<Item = &'a Self> {
        std::iter::successors(Some(self), |rig| rig.base.map(|base| &content[base])).take(MAX_BASES + 1)
    }

    pub fn clip<'a>(&'a self, content: &'a Content, name: ClipName) -> Option<&'a Clip> {
        self.with_bases(content).find_map(|rig| rig.clips.get(&name))
    }

    pub fn parent<'a>(&'a self, content: &'a Content, part: &str) -> Option<&'a str> {
        let mut parents = self.with_bases(content).flat_map(|rig| rig.parents.iter());
        parents.find(|(child, _)| *child == part).map(|(_, parent)| parent.as_str())
    }
}

/// When a clip plays. `Idle` and `Walk` blend by speed, and the others are added to them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
pub(crate) enum ClipName {
    /// Loops while the creature stands still.
    Idle,
    /// Loops while it moves. `time` is the length of a cycle at 4 tiles a second.
    Walk,
    /// Stretched over an attack's wind-up, or a weapon's charge.
    WindUp,
    /// Plays when an attack lands or a weapon fires.
    Attack,
    /// Plays when the creature takes damage.
    Hurt,
    /// Plays when it kicks.
    Kick,
    /// Stretched over a roll, a dash or a leap.
    Roll,
    /// Loops while it is flung, or falls into a pit.
    Fall,
    /// Plays when it dies, and holds its last key.
    Die,
    /// Stretched over the time in which it wakes.
    Entrance,
    /// Plays when a boss changes its state.
    PhaseChange,
    /// Loops while it is staggered or stunned.
    Stagger,
}

impl ClipName {
    /// Whether the last key leads back to the first.
    pub fn loops(self) -> bool {
        matches!(self, Self::Idle | Self::Walk | Self::Fall | Self::Stagger)
    }
}

/// One animation.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Clip {
    /// The length of the clip, unless it is stretched over an action.
    #[serde(default = "half_a_second")]
    pub time: IntervalSecs,
    /// How each part moves. The part `all` is the whole sprite, and pivots at its feet.
    #[serde(default)]
    pub parts: Entries<String, PartTrack>,
    /// Sprites that replace the creature's own, one after another.
    #[serde(default)]
    pub frames: Vec<Id<Sprite>>,
}

fn half_a_second() -> IntervalSecs {
    IntervalSecs(0.5)
}

/// How one part moves about its pivot. The keys of each list are spread evenly over the clip.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct PartTrack {
    /// The clockwise rotation.
    pub turn: Vec<Degrees>,
    /// The offset to the right, which is where the sprite faces.
    pub x: Vec<SpriteUnits>,
    /// The offset downwards.
    pub y: Vec<SpriteUnits>,
    /// The factor on the width.
    pub width: Vec<Scale>,
    /// The factor on the height.
    pub height: Vec<Scale>,
}
