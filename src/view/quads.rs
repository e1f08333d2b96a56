//! Quads, which all terrain and sprites are made of, and the mesh that holds many of them.

use bevy::asset::RenderAssetUsages;
use bevy::mesh::{Indices, MeshVertexAttribute, PrimitiveTopology};
use bevy::prelude::*;
use bevy::render::render_resource::VertexFormat;

use crate::content::units::Colour;

/// The shape, the flash, and whether it is drawn over walls.
pub(super) const STYLE: MeshVertexAttribute =
    MeshVertexAttribute::new("Style", 0x6d69_6372_6f72, VertexFormat::Float32x3);

/// What fills a quad. `flat.wgsl` knows these by their order.
#[derive(Clone, Copy)]
pub(super) enum Shape {
    Sprite,
    Solid,
    Disc,
    Glow,
    Ring,
    /// Solid, and the same in a dim room as in a lit one.
    Backdrop,
}

/// A linear colour with premultiplied alpha. With no alpha it only adds light.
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

    pub fn faded(self, opacity: f32) -> Self {
        Self(self.0 * opacity)
    }

    pub fn shaded(self, brightness: f32) -> Self {
        Self((self.0.xyz() * brightness).extend(self.0.w))
    }

    /// As light of this strength, added to what is behind.
    pub fn shining(self, strength: f32) -> Self {
        Self((self.0.xyz() * strength).extend(0.0))
    }

    /// As light alone, with these strengths of red, green and blue.
    pub fn light(strength: Vec3) -> Self {
        Self(strength.extend(0.0))
    }

    pub fn rgb(self) -> Vec3 {
        self.0.xyz()
    }

    pub fn tinted(self, by: Vec3) -> Self {
        Self(self.0 * by.extend(1.0))
    }

    pub fn mixed(self, other: Self, part: f32) -> Self {
        Self(self.0.lerp(other.0, part))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Quad {
    /// Top left, top right, bottom right, bottom left.
    pub corners: [Vec3; 4],
    pub paints: [Paint; 4],
    pub shape: Shape,
    /// Part of the atlas for a sprite. Round shapes lie within the unit circle.
    pub uv: Rect,
    pub flash: f32,
    pub over_walls: bool,
}

impl Quad {
    pub fn new(corners: [Vec3; 4], shape: Shape, paint: Paint) -> Self {
        Self { corners, paints: [paint; 4], shape, uv: Rect::new(-1.0, -1.0, 1.0, 1.0), flash: 0.0, over_walls: false }
    }

    /// The quad around `centre` that reaches `right` and `up` from it.
    pub fn around(centre: Vec3, right: Vec3, up: Vec3, shape: Shape, paint: Paint) -> Self {
        Self::new([centre - right + up, centre + right + up, centre + right - up, centre - right - up], shape, paint)
    }

    /// A level quad over `area`.
    pub fn level(area: Rect, height: f32, shape: Shape, paint: Paint) -> Self {
        Self::new(corners_of(area).map(|corner| super::lift(corner, height)), shape, paint)
    }
}

pub(super) fn corners_of(Rect { min, max }: Rect) -> [Vec2; 4] {
    [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)]
}

/// One mesh that draws `quads` in order.
pub(super) fn mesh<'a>(quads: impl Iterator<Item = &'a Quad>) -> Mesh {
    let (mut positions, mut uvs, mut colours, mut styles) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    let mut add = |quad: &Quad| {
        positions.extend(quad.corners);
        uvs.extend(corners_of(quad.uv));
        colours.extend(quad.paints.map(|paint| paint.0));
        styles.extend([[quad.shape as u8 as f32, quad.flash, f32::from(quad.over_walls)]; 4]);
    };
    // A mesh with no vertices cannot be uploaded.
    add(&Quad::new([Vec3::ZERO; 4], Shape::Solid, Paint::BLACK));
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
