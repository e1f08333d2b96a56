//! Quads, which all terrain and sprites are made of, and the mesh that holds many of them.

use bevy::asset::RenderAssetUsages;
use bevy::mesh::{Indices, MeshVertexAttribute, PrimitiveTopology};
use bevy::prelude::*;
use bevy::render::render_resource::VertexFormat;

use crate::content::units::Colour;

/// The vertex attribute that holds a quad's shape, its flash, and whether it is drawn over walls.
pub(super) const STYLE: MeshVertexAttribute =
    MeshVertexAttribute::new("Style", 0x6d69_6372_6f72, VertexFormat::Float32x3);

/// What fills a quad. `flat.wgsl` relies on the order of the variants.
#[derive(Clone, Copy)]
pub(super) enum QuadShape {
    Sprite,
    Solid,
    Disc,
    Glow,
    Ring,
    /// Solid, and not affected by the room's brightness.
    Backdrop,
}

/// A linear colour with premultiplied alpha. With zero alpha it blends additively.
#[derive(Clone, Copy)]
pub(super) struct Paint(Vec4);

impl Paint {
    pub const WHITE: Self = Self(Vec4::ONE);
    pub const BLACK: Self = Self(Vec4::W);
    pub const DANGER: Colour = Colour([0xff, 0x2e, 0x88]);
    pub const GOLD: Colour = Colour([0xff, 0xd1, 0x66]);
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

    /// Additive light with the given red, green and blue.
    pub fn light(strength: Vec3) -> Self {
        Self(strength.extend(0.0))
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
    pub shape: QuadShape,
    /// For a sprite, its part of the atlas. Round shapes fill the unit circle.
    pub uv: Rect,
    /// How white the quad is drawn, from 0 to 1.
    pub flash: f32,
    /// Whether the quad is drawn even where a wall is in front of it.
    pub over_walls: bool,
}

impl Quad {
    pub fn new(corners: [Vec3; 4], shape: QuadShape, paint: Paint) -> Self {
        Self { corners, paints: [paint; 4], shape, uv: Rect::new(-1.0, -1.0, 1.0, 1.0), flash: 0.0, over_walls: false }
    }

    /// The quad around `centre` with the half-axes `right` and `up`.
    pub fn around(centre: Vec3, right: Vec3, up: Vec3, shape: QuadShape, paint: Paint) -> Self {
        Self::new([centre - right + up, centre + right + up, centre + right - up, centre - right - up], shape, paint)
    }

    /// A horizontal quad over `area`.
    pub fn horizontal(area: Rect, height: f32, shape: QuadShape, paint: Paint) -> Self {
        Self::new(corners_of(area).map(|corner| super::to_world(corner, height)), shape, paint)
    }
}

pub(super) fn corners_of(Rect { min, max }: Rect) -> [Vec2; 4] {
    [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)]
}

/// One mesh that draws `quads` in order.
pub(super) fn mesh<'a>(quads: impl Iterator<Item = &'a Quad>) -> Mesh {
    let mut positions = Vec::new();
    let mut uvs = Vec::new();
    let mut colours = Vec::new();
    let mut styles = Vec::new();
    let mut add = |quad: &Quad| {
        positions.extend(quad.corners);
        uvs.extend(corners_of(quad.uv));
        colours.extend(quad.paints.map(|paint| paint.0));
        styles.extend([[quad.shape as u8 as f32, quad.flash, f32::from(quad.over_walls)]; 4]);
    };
    // A mesh with no vertices cannot be uploaded.
    add(&Quad::new([Vec3::ZERO; 4], QuadShape::Solid, Paint::BLACK));
    quads.for_each(add);
    let indices =
        (0..positions.len() as u32).step_by(4).flat_map(|first| [0, 1, 2, 0, 2, 3].map(|corner| first + corner));
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_indices(Indices::U32(indices.collect()))
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, uvs)
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colours)
        .with_inserted_attribute(STYLE, styles)
}
