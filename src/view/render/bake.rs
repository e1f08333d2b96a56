//! The settings from which `bake.wgsl` generates a terrain texture.

use crate::content::defs::{TextureDef, Tileset};
use crate::content::units::Width;
use crate::view::prelude::*;
use crate::view::quads::TextureRole;

/// `Settings` in `bake.wgsl`.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct BakeSettings {
    pub rows: [[f32; 4]; 6],
    /// The side of the texture, in tiles.
    pub period: f32,
}

impl BakeSettings {
    pub fn of(content: &Content, tileset: &Tileset, role: TextureRole) -> Self {
        let around = |colour| [0.72, 1.25].map(|brightness| Paint::of(colour).shaded(brightness));
        let (texture, [dark, light]) = match role {
            TextureRole::Floor => (tileset.floor_texture, <[_; 2]>::from(tileset.floor_colours).map(Paint::of)),
            TextureRole::Wall => (tileset.wall_texture, around(tileset.wall_face)),
            TextureRole::Top => (tileset.top_texture, around(tileset.wall_top)),
            TextureRole::Cover => (tileset.top_texture, around(tileset.cover_top)),
            TextureRole::Roof => (tileset.roof_texture, around(tileset.roof.unwrap_or(tileset.wall_face))),
        };
        let is_small = matches!(role, TextureRole::Wall | TextureRole::Roof);
        let unnamed = if is_small { TextureDef { size: (Width(0.7), Width(0.4)), ..default() } } else { default() };
        let texture = texture.map_or(unnamed, |texture| content[texture]);
        let period = role.period();
        // A whole number of pieces must fit, or the texture would not repeat. Staggered layouts need an even number.
        let counts = (period / Vec2::new(texture.size.0.0, texture.size.1.0) / 2.0).round().max(Vec2::ONE) * 2.0;
        let rows = [
            dark.0,
            light.0,
            Paint::of(texture.stain.0).rgb().extend(texture.stain.1.0),
            Vec4::new(counts.x, counts.y, period, f32::from(texture.layout as u8)),
            Vec4::new(texture.irregularity.0, texture.joints.0, texture.bevel.0, texture.wear.0),
            Vec4::new(texture.cracks.0, texture.grain.0, 0.0, 0.0),
        ];
        Self { rows: rows.map(Into::into), period }
    }
}
