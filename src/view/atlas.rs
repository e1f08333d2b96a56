//! Rasterises every sprite into one texture: at start-up, and again when a sprite changes.

use std::collections::BTreeMap;
use std::ops::Range;

use bevy::asset::RenderAssetUsages;
use bevy::image::ImageSampler;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use etagere::{AllocatorOptions, AtlasAllocator, size2};
use resvg::tiny_skia::{self, Pixmap};

use super::alpha::premultiply_in_linear_light;
use super::prelude::*;
use crate::content::defs::Sprite;

/// Pixels per tile, about what a 4K screen shows. The resolution is halved until the sprites fit.
const RESOLUTION: f32 = 160.0;
const BYTES_PER_PIXEL: usize = 4;
/// The texture's width and its greatest height, in pixels.
const WIDTH: u32 = 2048;
const MAX_HEIGHT: u32 = 8192;
/// Each mip level is rasterised from the SVG at half the size of the last, so sprites are sharp at any size.
const MIP_LEVELS: u32 = 4;
/// Sprites start on multiples of this many pixels and are this far apart, so that they stay apart in the smallest mip
/// level.
const GUTTER: u32 = 1 << MIP_LEVELS;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(super::build_from_content::<Atlas, Sprite>);
}

#[derive(Resource)]
pub(crate) struct Atlas {
    /// The texture. Alpha is premultiplied in linear light, which is where both the world and egui blend.
    pub image: Handle<Image>,
    slots: Vec<AtlasSlot>,
    layout: AtlasLayout,
}

/// Where a sprite is in the atlas.
#[derive(Clone, Copy)]
pub(crate) struct AtlasSlot {
    pub uv: Rect,
    /// In tiles.
    pub size: Vec2,
}

impl Atlas {
    pub fn slot(&self, sprite: Id<Sprite>) -> AtlasSlot {
        self.slots[sprite.index()]
    }
}

impl FromWorld for Atlas {
    fn from_world(world: &mut World) -> Self {
        let content = world.resource::<Content>().clone();
        let sprites: Vec<&Sprite> = content.all().map(|(_, sprite)| sprite).collect();
        let layout = (0..8)
            .find_map(|halvings| AtlasLayout::pack(&sprites, RESOLUTION / 2_f32.powi(halvings)))
            .expect("sprites fit once small enough");
        let AtlasLayout { resolution, height, .. } = layout;

        let mut image = Image::new_uninit(
            Extent3d { width: WIDTH, height, ..default() },
            TextureDimension::D2,
            TextureFormat::Rgba8UnormSrgb,
            RenderAssetUsages::all(),
        );
        let old = world
            .get_resource::<Self>()
            .and_then(|old| Some((&old.layout, world.resource::<Assets<Image>>().get(&old.image)?.data.as_deref()?)));
        image.data = Some(layout.render_all(&sprites, old));
        image.texture_descriptor.mip_level_count = MIP_LEVELS;
        image.sampler = ImageSampler::linear();

        let texture_size = UVec2::new(WIDTH, height).as_vec2();
        let slots = sprites.iter().map(|sprite| {
            let min = layout.corners[&sprite.source].as_vec2();
            let size = sprite.size();
            AtlasSlot { uv: Rect::from_corners(min / texture_size, (min + size * resolution) / texture_size), size }
        });
        Self { slots: slots.collect(), layout, image: world.resource_mut::<Assets<Image>>().add(image) }
    }
}

/// Where each sprite's pixels lie in the texture's bytes, which hold one mip level after another.
struct AtlasLayout {
    /// Pixels per tile.
    resolution: f32,
    /// The height of the texture, in pixels.
    height: u32,
    /// The top-left pixel of each sprite, keyed by its SVG source.
    corners: BTreeMap<String, UVec2>,
}

impl AtlasLayout {
    /// Places the sprites in a texture that is no taller than they need. `None` if they do not fit.
    fn pack(sprites: &[&Sprite], resolution: f32) -> Option<Self> {
        // Each allocation includes the gutter to its right and below it. The whole area is offset by one more gutter.
        let options = AllocatorOptions { alignment: size2(GUTTER as i32, GUTTER as i32), ..default() };
        let area = size2((WIDTH - GUTTER) as i32, (MAX_HEIGHT - GUTTER) as i32);
        let mut allocator = AtlasAllocator::with_options(area, &options);
        // The allocator fills rows, which wastes the least space when the tallest sprites come first.
        let mut sprites = sprites.to_vec();
        sprites.sort_by(|a, b| b.size().y.total_cmp(&a.size().y));

        let mut layout = Self { resolution, height: GUTTER, corners: BTreeMap::new() };
        for sprite in sprites {
            if layout.corners.contains_key(&sprite.source) {
                continue;
            }
            let size = (layout.size(sprite, 0) + GUTTER).as_ivec2();
            let rectangle = allocator.allocate(size2(size.x, size.y))?.rectangle;
            let corner = UVec2::new(rectangle.min.x as u32, rectangle.min.y as u32) + GUTTER;
            layout.corners.insert(sprite.source.clone(), corner);
            layout.height = layout.height.max(rectangle.max.y as u32 + GUTTER);
        }
        Some(layout)
    }

    /// The byte offset of mip level `level`.
    fn level_offset(&self, level: u32) -> usize {
        (0..level).map(|level| (WIDTH >> level) as usize * (self.height >> level) as usize * BYTES_PER_PIXEL).sum()
    }

    /// The byte range of each row of `sprite` in mip level `level`.
    fn rows(&self, sprite: &Sprite, level: u32) -> Option<impl Iterator<Item = Range<usize>>> {
        let corner = *self.corners.get(&sprite.source)? >> level;
        let size = self.size(sprite, level);
        let row_offset = move |row: u32| {
            self.level_offset(level) + ((corner.y + row) * (WIDTH >> level) + corner.x) as usize * BYTES_PER_PIXEL
        };
        Some((0..size.y).map(move |row| row_offset(row)..row_offset(row) + size.x as usize * BYTES_PER_PIXEL))
    }

    fn size(&self, sprite: &Sprite, level: u32) -> UVec2 {
        (sprite.size() * self.resolution / (1 << level) as f32).ceil().as_uvec2().max(UVec2::ONE)
    }

    /// The texture's bytes. Rasterising is slow, so a sprite that is in the `old` atlas is copied from there.
    fn render_all(&self, sprites: &[&Sprite], old: Option<(&Self, &[u8])>) -> Vec<u8> {
        let mut bytes = vec![0; self.level_offset(MIP_LEVELS)];
        let old = old.filter(|(old, _)| old.resolution == self.resolution);
        for (sprite, level) in sprites.iter().flat_map(|sprite| (0..MIP_LEVELS).map(move |level| (sprite, level))) {
            let copied = old.and_then(|(old, bytes)| {
                Some(old.rows(sprite, level)?.map(|row| &bytes[row]).collect::<Vec<_>>().concat())
            });
            let sprite_pixels = copied.unwrap_or_else(|| self.rasterise(sprite, level));
            let width = self.size(sprite, level).x as usize;
            for (row, pixels) in
                self.rows(sprite, level).into_iter().flatten().zip(sprite_pixels.chunks(width * BYTES_PER_PIXEL))
            {
                bytes[row].copy_from_slice(pixels);
            }
        }
        bytes
    }

    /// Each sprite gets its own pixmap, since a drawing may run over its edge and must not touch its neighbour.
    fn rasterise(&self, sprite: &Sprite, level: u32) -> Vec<u8> {
        let scale = sprite.size().x * self.resolution / sprite.drawing.size().width() / (1 << level) as f32;
        let size = self.size(sprite, level);
        let mut pixmap = Pixmap::new(size.x, size.y).expect("a sprite has a size");
        resvg::render(&sprite.drawing, tiny_skia::Transform::from_scale(scale, scale), &mut pixmap.as_mut());
        let mut pixels = pixmap.take();
        premultiply_in_linear_light(&mut pixels);
        pixels
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Sources;

    #[test]
    fn the_built_in_sprites_pack_compactly_at_full_resolution_aligned_and_a_gutter_apart() {
        let content = Sources::built_in().load().unwrap();
        let sprites: Vec<&Sprite> = content.all().map(|(_, sprite)| sprite).collect();
        let layout = AtlasLayout::pack(&sprites, RESOLUTION).unwrap();
        assert!(layout.height.is_multiple_of(GUTTER));

        let mut placed: BTreeMap<&str, URect> = BTreeMap::new();
        for sprite in sprites {
            let corner = layout.corners[&sprite.source];
            assert!(corner % GUTTER == UVec2::ZERO && corner.min_element() >= GUTTER);
            let with_gutter = URect::from_corners(corner, corner + layout.size(sprite, 0) + GUTTER);
            assert!(with_gutter.max.x <= WIDTH && with_gutter.max.y <= layout.height);
            placed.remove(sprite.source.as_str());
            assert!(placed.values().all(|other| other.intersect(with_gutter).is_empty()));
            placed.insert(&sprite.source, with_gutter);
        }
        let used: u32 = placed.values().map(|rect| rect.size().element_product()).sum();
        assert!(used * 3 > WIDTH * layout.height * 2, "{used} pixels are used in {} rows", layout.height);
    }
}
