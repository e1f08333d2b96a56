//! Rasterises every sprite into one texture: at start-up, and again when a sprite changes.

use std::collections::BTreeMap;
use std::ops::Range;

use bevy::asset::RenderAssetUsages;
use bevy::image::ImageSampler;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use resvg::tiny_skia::{self, Pixmap};

use super::alpha::premultiply_in_linear_light;
use super::prelude::*;
use crate::content::defs::Sprite;

/// Pixels per tile, about what a 4K screen shows. The resolution is halved until the sprites fit.
const RESOLUTION: f32 = 160.0;
/// In bytes.
const BYTES_PER_PIXEL: usize = 4;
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
        let packings = (0..)
            .map(|halvings| RESOLUTION / 2_f32.powi(halvings))
            .map(|resolution| (resolution, pack(&sprites, resolution)));
        let (resolution, (corners, height)) =
            packings.take(8).find(|(_, (_, height))| *height <= MAX_HEIGHT).expect("sprites fit once small enough");

        let mut image = Image::new_uninit(
            Extent3d { width: WIDTH, height, ..default() },
            TextureDimension::D2,
            TextureFormat::Rgba8UnormSrgb,
            RenderAssetUsages::all(),
        );
        let sources = sprites.iter().map(|sprite| sprite.source.clone());
        let layout = AtlasLayout { resolution, height, corners: sources.zip(corners).collect() };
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

/// Lays the sprites in rows, tallest first. Gives the top-left pixel of each, and the height of all the rows.
fn pack(sprites: &[&Sprite], resolution: f32) -> (Vec<UVec2>, u32) {
    let footprint = |index: usize| {
        (sprites[index].size() * resolution).ceil().as_uvec2().map(|side| side.next_multiple_of(GUTTER) + GUTTER)
    };
    let mut order: Vec<usize> = (0..sprites.len()).collect();
    order.sort_by_key(|&index| std::cmp::Reverse(footprint(index).y));
    let mut corners = vec![UVec2::ZERO; sprites.len()];
    let mut cursor = UVec2::splat(GUTTER);
    let mut bottom = GUTTER;
    for index in order {
        if cursor.x + footprint(index).x > WIDTH {
            cursor = UVec2::new(GUTTER, bottom);
        }
        corners[index] = cursor;
        cursor.x += footprint(index).x;
        bottom = bottom.max(cursor.y + footprint(index).y);
    }
    (corners, bottom)
}

/// Where each sprite's pixels lie in the texture's bytes, which hold one mip level after another.
struct AtlasLayout {
    resolution: f32,
    height: u32,
    /// The top-left pixel of each sprite, keyed by its SVG source.
    corners: BTreeMap<String, UVec2>,
}

impl AtlasLayout {
    /// The byte offset of mip level `level`.
    fn start(&self, level: u32) -> usize {
        (0..level).map(|level| (WIDTH >> level) as usize * (self.height >> level) as usize * BYTES_PER_PIXEL).sum()
    }

    /// The byte range of each row of `sprite` in mip level `level`.
    fn rows(&self, sprite: &Sprite, level: u32) -> Option<impl Iterator<Item = Range<usize>>> {
        let corner = *self.corners.get(&sprite.source)? >> level;
        let size = self.size(sprite, level);
        let start = move |row: u32| {
            self.start(level) + ((corner.y + row) * (WIDTH >> level) + corner.x) as usize * BYTES_PER_PIXEL
        };
        Some((0..size.y).map(move |row| start(row)..start(row) + size.x as usize * BYTES_PER_PIXEL))
    }

    fn size(&self, sprite: &Sprite, level: u32) -> UVec2 {
        (sprite.size() * self.resolution / (1 << level) as f32).ceil().as_uvec2().max(UVec2::ONE)
    }

    /// The texture's bytes. Rasterising is slow, so a sprite that is in the `old` atlas is copied from there.
    fn render_all(&self, sprites: &[&Sprite], old: Option<(&Self, &[u8])>) -> Vec<u8> {
        let mut bytes = vec![0; self.start(MIP_LEVELS)];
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
