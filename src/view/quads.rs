//! Quads, which everything in the world is drawn with.

use bevy::prelude::*;

use crate::content::Id;
use crate::content::defs::{PoolFinish, Tileset};
use crate::content::units::Colour;
use crate::grid::Direction;

/// A plain shape that fills a quad. `effects.wgsl` relies on the order of the variants.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum QuadShape {
    Solid,
    Disc,
    Glow,
    Ring,
    /// Solid, with smooth top and bottom edges.
    Line,
    /// A disc with a soft edge.
    Shadow,
    /// A disc that is clear in the middle and solid at the edge.
    Shockwave,
}

/// The shader that draws a quad. Its function in `render/shaders/` says what the quad's parameters mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum QuadShader {
    Ambient,
    Lamp,
    Terrain,
    FadingTerrain,
    DistantTerrain,
    Stone,
    Sky,
    Shape,
    Sprite,
    Pool,
    Embers,
    Flame,
    Fireball,
    Cloud,
}

/// The pair of textures, of colours and of normals, that a quad is drawn with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum QuadTexture {
    AtlasPage(usize),
    Baked(Id<Tileset>, TextureRole),
}

/// What a tileset's texture is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum TextureRole {
    Floor,
    Wall,
    Top,
    Cover,
    Roof,
}

impl TextureRole {
    /// The texture repeats after this many tiles.
    pub fn period(self) -> f32 {
        if self == Self::Floor { 12.0 } else { 6.0 }
    }
}

/// A linear colour with premultiplied alpha. With zero alpha it blends additively. Values over 1 bloom.
#[derive(Clone, Copy)]
pub(super) struct Paint(pub Vec4);

impl Paint {
    pub const WHITE: Self = Self(Vec4::ONE);
    pub const BLACK: Self = Self(Vec4::W);
    pub const DANGER: Colour = Colour([0xff, 0x2e, 0x88]);
    pub const GOLD: Colour = Colour([0xff, 0xd1, 0x66]);
    pub const FIRE: Colour = Colour([0xff, 0x7a, 0x24]);
    pub const DUST: Colour = Colour([0x9a, 0xa4, 0xcf]);

    pub fn of(Colour([red, green, blue]): Colour) -> Self {
        Self(Color::srgb_u8(red, green, blue).to_linear().to_vec4())
    }

    /// This colour with its opacity multiplied by `opacity`.
    pub fn faded(self, opacity: f32) -> Self {
        Self(self.0 * opacity)
    }

    /// This colour with its red, green and blue multiplied by `brightness`.
    pub fn shaded(self, brightness: f32) -> Self {
        Self((self.0.xyz() * brightness).extend(self.0.w))
    }

    /// This colour as additive light of the given strength.
    pub fn additive(self, strength: f32) -> Self {
        Self((self.0.xyz() * strength).extend(0.0))
    }

    pub fn rgb(self) -> Vec3 {
        self.0.xyz()
    }

    pub fn tinted(self, factors: Vec3) -> Self {
        Self(self.0 * factors.extend(1.0))
    }

    pub fn mixed(self, other: Self, fraction: f32) -> Self {
        Self(self.0.lerp(other.0, fraction))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Quad {
    /// Top left, top right, bottom right, bottom left.
    pub corners: [Vec3; 4],
    /// The colour at each corner.
    pub paints: [Paint; 4],
    /// The texture position at each corner. Without a texture they run from -1 to 1.
    pub uvs: [Vec2; 4],
    pub shader: QuadShader,
    pub texture: Option<QuadTexture>,
    pub parameters: [Vec4; 2],
}

impl Quad {
    pub fn shaded_by(shader: QuadShader, corners: [Vec3; 4], paint: Paint, parameters: Vec4) -> Self {
        let uvs = corners_of(Rect::new(-1.0, -1.0, 1.0, 1.0));
        Self { corners, paints: [paint; 4], uvs, shader, texture: None, parameters: [parameters, Vec4::ZERO] }
    }

    pub fn new(corners: [Vec3; 4], shape: QuadShape, paint: Paint) -> Self {
        Self::shaded_by(QuadShader::Shape, corners, paint, Vec4::X * f32::from(shape as u8))
    }

    /// A horizontal quad over `area`.
    pub fn horizontal(area: Rect, height: f32, shape: QuadShape, paint: Paint) -> Self {
        Self::new(horizontal_corners(area, height), shape, paint)
    }

    /// A smooth line that extends by `across` to each side.
    pub fn line(from: Vec3, to: Vec3, across: Vec3, paint: Paint) -> Self {
        Self::new([from + across, to + across, to - across, from - across], QuadShape::Line, paint)
    }

    /// Part of a pool over the floor of `tileset`. `cover` is how much of the pool each corner has.
    pub fn pool(
        corners: [Vec3; 4],
        tileset: Id<Tileset>,
        fill: Paint,
        edge: Paint,
        finish: PoolFinish,
        cover: Vec4,
    ) -> Self {
        Self {
            texture: Some(QuadTexture::Baked(tileset, TextureRole::Floor)),
            parameters: [cover, edge.rgb().extend(f32::from(finish as u8))],
            ..Self::shaded_by(QuadShader::Pool, corners, fill, Vec4::ZERO)
        }
    }
}

pub(super) fn corners_of(Rect { min, max }: Rect) -> [Vec2; 4] {
    [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)]
}

/// The two ends of one side of `corners`, clockwise.
pub(super) fn edge_of<T: Copy>(corners: [T; 4], side: Direction) -> [T; 2] {
    [corners[side as usize], corners[(side as usize + 1) % 4]]
}

pub(super) fn horizontal_corners(area: Rect, height: f32) -> [Vec3; 4] {
    corners_of(area).map(|corner| super::to_world(corner, height))
}

/// The corners around `centre` with the half-axes `right` and `up`.
pub(super) fn corners_around(centre: Vec3, right: Vec3, up: Vec3) -> [Vec3; 4] {
    [centre - right + up, centre + right + up, centre + right - up, centre - right - up]
}
