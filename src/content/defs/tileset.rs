//! Tilesets, which say how a level looks and sounds, and the textures and materials that they name.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Ambient, MusicDef, SoundDef, Sprite};
use crate::content::units::{Colour, Drift, Factor, Fraction, Width};
use crate::content::{Id, Weighted};

/// The look and sound of a level or section.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Tileset {
    /// The texture of the floor.
    #[serde(default)]
    pub floor_texture: Option<Id<TextureDef>>,
    /// The texture of the sides of walls, cover and pits.
    #[serde(default)]
    pub wall_texture: Option<Id<TextureDef>>,
    /// The texture of the tops of walls and cover.
    #[serde(default)]
    pub top_texture: Option<Id<TextureDef>>,
    /// The texture of the roofs of rooms that have not been entered.
    #[serde(default)]
    pub roof_texture: Option<Id<TextureDef>>,
    /// Grey sprites of one floor tile each, chosen by weight and tinted. They replace `floor_texture`.
    #[serde(default)]
    pub floors: Option<Weighted<Id<Sprite>>>,
    /// A grey sprite of one tile of wall, which is tinted. It replaces `wall_texture` above the floor.
    #[serde(default)]
    pub wall: Option<Id<Sprite>>,
    /// Each stone or plank of the floor gets a colour between these two.
    pub floor_colours: (Colour, Colour),
    /// The colour of the tops of walls.
    pub wall_top: Colour,
    /// The colour of the sides of walls.
    pub wall_face: Colour,
    /// The colour of the line along the top edge of a wall.
    pub rim: Colour,
    /// The colour of the tops of cover blocks.
    pub cover_top: Colour,
    /// The colour of the lip around a pit.
    pub pit_lip: Colour,
    /// The colour of roofs. The default is that of the sides of walls.
    #[serde(default)]
    pub roof: Option<Colour>,
    /// How uneven the walls are, from built masonry at 0 to natural rock at 1. Rock has no arches.
    #[serde(default)]
    pub unevenness: Fraction,
    /// Whether the outer walls have battlements. They suit even walls only.
    #[serde(default)]
    pub battlements: bool,
    /// The colour of the light where no lamp shines.
    #[serde(default = "white")]
    pub ambient: Colour,
    /// How much darker unlit tiles are.
    #[serde(default)]
    pub gloom: Fraction,
    /// What shows beyond the walls and through pits.
    #[serde(default)]
    pub sky: Sky,
    /// The colour grade of the terrain and the sky.
    #[serde(default)]
    pub grade: Grade,
    /// Particles that float in the air, such as dust or rain.
    #[serde(default)]
    pub motes: Option<Motes>,
    /// Small pictures that are scattered over the terrain. A tile gets the first one that it draws and has a place for.
    #[serde(default)]
    pub details: Vec<Detail>,
    /// What the floor and walls sound like.
    #[serde(default)]
    pub material: Option<Id<MaterialDef>>,
    /// The music that plays here.
    #[serde(default)]
    pub music: Option<Id<MusicDef>>,
    /// Sounds that repeat in the background, at uneven intervals and from all sides.
    #[serde(default)]
    pub ambience: Vec<Ambient>,
}

fn white() -> Colour {
    Colour([0xff; 3])
}

/// The sky under the keep.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Sky {
    /// The colour of the clear sky at the top of the screen, and at the bottom.
    pub colours: (Colour, Colour),
    /// The colour of the shaded side of clouds, and of their lit side.
    pub clouds: (Colour, Colour),
    /// How much of the sky the clouds cover.
    pub cover: Fraction,
    /// The brightness of stars.
    pub stars: Fraction,
    /// The speed at which the clouds move to the right.
    pub wind: Drift,
    /// How many far towers there are.
    pub towers: Fraction,
    /// The factor on its brightness where it shows through a pit. Make pits much darker or much lighter than the floor.
    pub through_pits: Factor,
}

impl Default for Sky {
    fn default() -> Self {
        Self {
            colours: (Colour([0x1c, 0x27, 0x55]), Colour([0x3c, 0x58, 0x96])),
            clouds: (Colour([0x3c, 0x42, 0x72]), Colour([0x9a, 0x8c, 0xac])),
            cover: Fraction(0.5),
            stars: Fraction(0.0),
            wind: Drift(0.4),
            towers: Fraction(0.5),
            through_pits: Factor(1.9),
        }
    }
}

/// A change to the colours of the terrain and the sky. Sprites keep their colours.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Grade {
    /// The colour that black is lifted to.
    pub shadows: Colour,
    /// The colour that white is tinted to.
    pub highlights: Colour,
    /// The factor on saturation.
    pub saturation: Factor,
}

impl Default for Grade {
    fn default() -> Self {
        Self { shadows: Colour([0x08, 0x08, 0x14]), highlights: white(), saturation: Factor(1.0) }
    }
}

/// Particles that float in the air.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Motes {
    /// The colour of the particles.
    pub colour: Colour,
    /// The fraction of tiles that have a particle above them.
    pub amount: Fraction,
    /// The velocity to the right and upwards. Fast particles are drawn as streaks.
    pub drift: (Drift, Drift),
}

/// Pictures that only decorate, such as pebbles, ivy or chimneys.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Detail {
    /// The pictures, chosen by weight. Half of them are mirrored.
    pub sprites: Weighted<Id<Sprite>>,
    /// Where they go.
    pub on: DetailPlace,
    /// The fraction of such places that have one.
    pub amount: Fraction,
    /// Whether they keep their own colours in any light.
    #[serde(default)]
    pub glows: bool,
}

/// Where a detail goes.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(crate) enum DetailPlace {
    /// Lying on any floor tile.
    Floor,
    /// Lying on the floor beside a wall or cover.
    FootOfWall,
    /// Hanging from the top of a tall wall's face.
    Wall,
    /// Lying on top of a wall.
    TopOfWall,
    /// Standing on the roof of a room that has not been entered.
    Roof,
}

/// A generated texture of stones, planks or plates. The tileset gives its colours.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct TextureDef {
    /// How the pieces are laid.
    pub layout: TextureLayout,
    /// The width and height of an average piece.
    pub size: (Width, Width),
    /// How much the pieces differ in size.
    pub irregularity: Fraction,
    /// How wide the joints are.
    pub joints: Fraction,
    /// How wide the rounded edge of each piece is.
    pub bevel: Fraction,
    /// How chipped and pitted the pieces are.
    pub wear: Fraction,
    /// The fraction of pieces that are cracked.
    pub cracks: Fraction,
    /// The strength of streaks along each piece, like wood grain or strata.
    pub grain: Fraction,
    /// A colour that grows out of the joints, such as moss, and how much it covers.
    pub stain: (Colour, Fraction),
}

impl Default for TextureDef {
    fn default() -> Self {
        Self {
            layout: TextureLayout::Rows,
            size: (Width(1.2), Width(1.0)),
            irregularity: Fraction(0.5),
            joints: Fraction(0.3),
            bevel: Fraction(0.4),
            wear: Fraction(0.4),
            cracks: Fraction(0.1),
            grain: Fraction(0.0),
            stain: (Colour::default(), Fraction(0.0)),
        }
    }
}

/// How the pieces of a texture are laid. `bake.wgsl` relies on the order of the variants.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
pub(crate) enum TextureLayout {
    /// In staggered rows, like bricks, flagstones or planks.
    Rows,
    /// As polygons, like rock or cobbles.
    Polygons,
    /// In a grid of two alternating colours that is turned by 45 degrees.
    Diamonds,
    /// In squares of parallel strips, each square across the last.
    Parquet,
    /// In overlapping rows with round ends, like slates.
    Scales,
}

/// What something sounds like, such as stone or wood.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct MaterialDef {
    /// The sound of a footstep on it.
    pub step: Option<Id<SoundDef>>,
    /// The sound of a hit on it.
    pub hit: Option<Id<SoundDef>>,
    /// The sound of it breaking.
    pub shatter: Option<Id<SoundDef>>,
    /// How much a room that is made of it echoes.
    pub echo: Fraction,
}
