//! Rasterises every sprite into the pages of an atlas: at start-up, and again when a sprite changes.

mod alpha;
mod layout;
mod raster;

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::asset::RenderAssetUsages;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use rayon::prelude::*;

use super::prelude::*;
use crate::content::defs::Sprite;
use layout::{AtlasLayout, PAGE_WIDTH};
use raster::{ImageKey, MIP_LEVELS, NORMALS_LEVEL, RESOLUTION, Raster, SpriteImage};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(super::build_from_content::<Atlas, Sprite>);
}

#[derive(Resource)]
pub(crate) struct Atlas {
    pub pages: Vec<AtlasPage>,
    /// For each sprite, the slot of the whole and then those of its parts.
    slots: Vec<Vec<AtlasSlot>>,
    /// Rasterising is slow, so the next atlas reuses these.
    rasters: BTreeMap<ImageKey, Arc<Raster>>,
}

#[derive(Clone)]
pub(crate) struct AtlasPage {
    /// Alpha is premultiplied in linear light, which is where both the world and egui blend.
    pub colours: Handle<Image>,
    pub normals: Handle<Image>,
}

/// Where an image is in the atlas.
#[derive(Clone, Copy)]
pub(crate) struct AtlasSlot {
    pub page: usize,
    pub uv: Rect,
    /// In tiles.
    pub size: Vec2,
}

impl Atlas {
    pub fn slot(&self, sprite: Id<Sprite>) -> AtlasSlot {
        self.slots[sprite.index()][0]
    }

    pub(super) fn parts(&self, sprite: Id<Sprite>) -> &[AtlasSlot] {
        &self.slots[sprite.index()][1..]
    }
}

impl FromWorld for Atlas {
    fn from_world(world: &mut World) -> Self {
        let content = world.resource::<Content>().clone();
        let sprites: Vec<Vec<SpriteImage>> =
            content.all().map(|(_, sprite)| SpriteImage::all_of(sprite).collect()).collect();
        let by_key: BTreeMap<_, _> = sprites.iter().flatten().map(|image| (image.key, image)).collect();
        let old = world.get_resource::<Self>().map(|old| &old.rasters);
        let raster = |image: &SpriteImage| {
            old.and_then(|old| old.get(&image.key).cloned()).unwrap_or_else(|| image.rasterise().into())
        };
        let rasters: BTreeMap<_, _> = by_key.par_iter().map(|(&key, image)| (key, raster(image))).collect();
        let layout = AtlasLayout::pack(by_key.values().map(|image| (image.key, image.pixels(0))));

        let mut images = world.resource_mut::<Assets<Image>>();
        let pages = layout.heights.iter().enumerate().map(|(page, &height)| {
            let placed = layout.places.iter().filter(|(_, place)| place.page == page);
            let placed: Vec<_> = placed.map(|(key, place)| (place.corner, by_key[key], &*rasters[key])).collect();
            let size = UVec2::new(PAGE_WIDTH, height);
            let colours =
                (0..MIP_LEVELS).map(|level| compose(size, level, 4, &placed, |raster| &raster.levels[level as usize]));
            let mut colours = image(size, TextureFormat::Rgba8UnormSrgb, colours.collect::<Vec<_>>().concat());
            colours.texture_descriptor.mip_level_count = MIP_LEVELS;
            let normals = compose(size, NORMALS_LEVEL, 2, &placed, |raster| &raster.normals);
            let normals = image(size >> NORMALS_LEVEL, TextureFormat::Rg8Snorm, normals);
            AtlasPage { colours: images.add(colours), normals: images.add(normals) }
        });
        let slot = |image: &SpriteImage| {
            let place = layout.places[&image.key];
            let page_size = UVec2::new(PAGE_WIDTH, layout.heights[place.page]).as_vec2();
            let (min, size) = (place.corner.as_vec2(), image.size());
            let uv = Rect::from_corners(min / page_size, (min + size * RESOLUTION) / page_size);
            AtlasSlot { page: place.page, uv, size }
        };
        let slots = sprites.iter().map(|images| images.iter().map(slot).collect()).collect();
        Self { pages: pages.collect(), slots, rasters }
    }
}

/// The bytes of one mip level of a page of `size`.
fn compose(
    size: UVec2,
    level: u32,
    bytes_per_pixel: usize,
    placed: &[(UVec2, &SpriteImage, &Raster)],
    pixels: impl Fn(&Raster) -> &Vec<u8>,
) -> Vec<u8> {
    let size = (size >> level).as_usizevec2();
    let mut bytes = vec![0; size.element_product() * bytes_per_pixel];
    for &(corner, image, raster) in placed {
        let corner = (corner >> level).as_usizevec2();
        for (y, row) in pixels(raster).chunks(image.pixels(level).x as usize * bytes_per_pixel).enumerate() {
            bytes[((corner.y + y) * size.x + corner.x) * bytes_per_pixel..][..row.len()].copy_from_slice(row);
        }
    }
    bytes
}

fn image(size: UVec2, format: TextureFormat, data: Vec<u8>) -> Image {
    let size = Extent3d { width: size.x, height: size.y, ..default() };
    Image { data: Some(data), ..Image::new_uninit(size, TextureDimension::D2, format, RenderAssetUsages::RENDER_WORLD) }
}
