//! Turns a sprite, or one of its parts, into pixels and normals.

use std::f32::consts::FRAC_PI_4;

use bevy::prelude::*;
use resvg::tiny_skia::{Pixmap, Transform};

use super::alpha::premultiply_in_linear_light;
use crate::content::defs::{Sprite, SpritePart, UNITS_PER_TILE};

/// Pixels per tile, about what a 4K screen shows.
pub(super) const RESOLUTION: f32 = 160.0;
/// Each mip level is rasterised from the SVG at half the size of the last, so sprites are sharp at any size.
pub(super) const MIP_LEVELS: u32 = 4;
/// Normals have the size of this mip level.
pub(super) const NORMALS_LEVEL: u32 = 2;
/// A normal leans towards the clear pixels at these distances, in pixels of the normals.
const ROUNDING_RADII: [f32; 3] = [3.0, 5.0, 9.0];

/// Identifies an image, and is the same for copies of a sprite: the hash of its sprite's text, and the number of its part or 0 for the whole.
pub(super) type ImageKey = (u128, usize);

/// A whole sprite, or one of its parts.
pub(super) struct SpriteImage<'a> {
    pub key: ImageKey,
    sprite: &'a Sprite,
    part: Option<&'a SpritePart>,
}

pub(super) struct Raster {
    /// The RGBA bytes of each mip level.
    pub levels: Vec<Vec<u8>>,
    /// The signed x and y of each normal.
    pub normals: Vec<u8>,
}

impl<'a> SpriteImage<'a> {
    /// The whole of `sprite`, and then its parts.
    pub fn all_of(sprite: &'a Sprite) -> impl Iterator<Item = Self> {
        let hash = xxhash_rust::xxh3::xxh3_128(sprite.source.as_bytes());
        let parts = std::iter::once(None).chain(sprite.parts.iter().map(Some));
        parts.enumerate().map(move |(number, part)| Self { key: (hash, number), sprite, part })
    }

    /// In tiles.
    pub fn size(&self) -> Vec2 {
        self.part.map_or(self.sprite.size(), |part| part.size)
    }

    /// The size in pixels at a mip level.
    pub fn pixels(&self, level: u32) -> UVec2 {
        (self.size() * RESOLUTION / (1 << level) as f32).ceil().as_uvec2().max(UVec2::ONE)
    }

    pub fn rasterise(&self) -> Raster {
        let levels: Vec<_> = (0..MIP_LEVELS).map(|level| self.rasterise_level(level)).collect();
        Raster { normals: normals(&levels[NORMALS_LEVEL as usize], self.pixels(NORMALS_LEVEL).as_ivec2()), levels }
    }

    fn rasterise_level(&self, level: u32) -> Vec<u8> {
        let resolution = RESOLUTION / (1 << level) as f32;
        let size = self.pixels(level);
        let mut pixmap = Pixmap::new(size.x, size.y).expect("an image has a size");
        if let Some(part) = self.part {
            part.render(self.sprite, resolution, &mut pixmap.as_mut());
        } else {
            let scale = resolution / UNITS_PER_TILE;
            resvg::render(&self.sprite.drawing, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
        }
        let mut pixels = pixmap.take();
        premultiply_in_linear_light(&mut pixels);
        pixels
    }
}

/// Normals that lean outwards near the outline of the image `rgba`, which makes it look rounded.
fn normals(rgba: &[u8], size: IVec2) -> Vec<u8> {
    let alpha = |at: IVec2| {
        let is_inside = at.min_element() >= 0 && at.cmplt(size).all();
        if is_inside { f32::from(rgba[(at.y * size.x + at.x) as usize * 4 + 3]) / 255.0 } else { 0.0 }
    };
    let directions = (0..8_u8).map(|eighth| Vec2::from_angle(f32::from(eighth) * FRAC_PI_4));
    let taps: Vec<_> = directions
        .flat_map(|direction| ROUNDING_RADII.map(|radius| (direction, (direction * radius).round().as_ivec2())))
        .collect();
    let pixels = (0..size.y).flat_map(|y| (0..size.x).map(move |x| IVec2::new(x, y)));
    let leans = pixels.map(|at| taps.iter().map(|&(direction, offset)| -direction * alpha(at + offset)).sum::<Vec2>());
    // At a straight edge, three of the eight directions are clear.
    let full_lean = 2.4 * ROUNDING_RADII.len() as f32;
    leans.flat_map(|lean| (lean / full_lean * 127.0).to_array().map(|axis| (axis as i8).cast_unsigned())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::testing::BUILT_IN;

    #[test]
    fn the_parts_of_each_built_in_sprite_cover_what_the_whole_covers() {
        let content = BUILT_IN.clone();
        for (id, sprite) in content.all::<Sprite>().filter(|(_, sprite)| !sprite.parts.is_empty()) {
            let resolution = RESOLUTION / 4.0;
            let solid_points = |image: SpriteImage| {
                let (width, corner) = (image.pixels(2).x, image.part.map_or(Vec2::ZERO, |part| part.corner));
                let pixels = image.rasterise_level(2);
                let solid = (0..).zip(pixels.chunks(4)).filter(|(_, pixel)| pixel[3] > 127);
                let point =
                    |index: u32| corner + (UVec2::new(index % width, index / width).as_vec2() + 0.5) / resolution;
                solid.map(|(index, _)| point(index)).collect::<Vec<_>>()
            };
            let bounds =
                |points: Vec<Vec2>| points.into_iter().fold(Rect::EMPTY, |rect, point| rect.union_point(point));
            let mut images = SpriteImage::all_of(sprite);
            let whole = bounds(solid_points(images.next().unwrap()));
            let parts = bounds(images.flat_map(solid_points).collect());
            assert!(whole.min.distance(parts.min) < 0.1 && whole.max.distance(parts.max) < 0.1, "{}", content.name(id));
        }
    }

    #[test]
    fn normals_lean_outwards_at_the_outline_and_are_flat_in_the_middle() {
        let normals = normals(&[255; 30 * 30 * 4], IVec2::splat(30));
        let at = |x: usize, y: usize| [0, 1].map(|axis| normals[(y * 30 + x) * 2 + axis].cast_signed());
        assert!(at(0, 15)[0] < -100 && at(15, 29)[1] > 100 && at(15, 15) == [0, 0]);
    }
}
