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
use raster::{MIP_LEVELS, NORMALS_LEVEL, Picture, PictureKey, RESOLUTION, Raster};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(super::build_from_content::<Atlas, Sprite>);
}

#[derive(Resource)]
pub(crate) struct Atlas {
    pub pages: Vec<AtlasPage>,
    /// For each sprite, the slot of the whole and then those of its parts.
    slots: Vec<Vec<AtlasSlot>>,
    /// Rasterising is slow, so the next atlas reuses these.
    rasters: BTreeMap<PictureKey, Arc<Raster>>,
}

#[derive(Clone)]
pub(crate) struct AtlasPage {
    /// Alpha is premultiplied in linear light, which is where both the world and egui blend.
    pub colours: Handle<Image>,
    pub normals: Handle<Image>,
}

/// Where a picture is in the atlas.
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
        let sprites: Vec<Vec<Picture>> = content.all().map(|(_, sprite)| Picture::all_of(sprite).collect()).collect();
        let pictures: BTreeMap<_, _> = sprites.iter().flatten().map(|picture| (picture.key, picture)).collect();
        let old = world.get_resource::<Self>().map(|old| &old.rasters);
        let raster = |picture: &Picture| {
            old.and_then(|old| old.get(&picture.key).cloned()).unwrap_or_else(|| picture.rasterise().into())
        };
        let rasters: BTreeMap<_, _> = pictures.par_iter().map(|(&key, picture)| (key, raster(picture))).collect();
        let layout = AtlasLayout::pack(pictures.values().map(|picture| (picture.key, picture.pixels(0))));

        let mut images = world.resource_mut::<Assets<Image>>();
        let pages = layout.heights.iter().enumerate().map(|(page, &height)| {
            let placed = layout.places.iter().filter(|(_, place)| place.page == page);
            let placed: Vec<_> = placed.map(|(key, place)| (place.corner, pictures[key], &*rasters[key])).collect();
            let size = UVec2::new(PAGE_WIDTH, height);
            let colours =
                (0..MIP_LEVELS).map(|level| compose(size, level, 4, &placed, |raster| &raster.levels[level as usize]));
            let mut colours = image(size, TextureFormat::Rgba8UnormSrgb, colours.collect::<Vec<_>>().concat());
            colours.texture_descriptor.mip_level_count = MIP_LEVELS;
            let normals = compose(size, NORMALS_LEVEL, 2, &placed, |raster| &raster.normals);
            let normals = image(size >> NORMALS_LEVEL, TextureFormat::Rg8Snorm, normals);
            AtlasPage { colours: images.add(colours), normals: images.add(normals) }
        });
        let slot = |picture: &Picture| {
            let place = layout.places[&picture.key];
            let page_size = UVec2::new(PAGE_WIDTH, layout.heights[place.page]).as_vec2();
            let (min, size) = (place.corner.as_vec2(), picture.size());
            let uv = Rect::from_corners(min / page_size, (min + size * RESOLUTION) / page_size);
            AtlasSlot { page: place.page, uv, size }
        };
        let slots = sprites.iter().map(|pictures| pictures.iter().map(slot).collect()).collect();
        Self { pages: pages.collect(), slots, rasters }
    }
}

/// The bytes of one mip level of a page of `size`.
fn compose(
    size: UVec2,
    level: u32,
    bytes_per_pixel: usize,
    placed: &[(UVec2, &Picture, &Raster)],
    pixels: impl Fn(&Raster) -> &Vec<u8>,
) -> Vec<u8> {
    let size = (size >> level).as_usizevec2();
    let mut bytes = vec![0; size.element_product() * bytes_per_pixel];
    for &(corner, picture, raster) in placed {
        let corner = (corner >> level).as_usizevec2();
        for (y, row) in pixels(raster).chunks(picture.pixels(level).x as usize * bytes_per_pixel).enumerate() {
            bytes[((corner.y + y) * size.x + corner.x) * bytes_per_pixel..][..row.len()].copy_from_slice(row);
        }
    }
    bytes
}

fn image(size: UVec2, format: TextureFormat, data: Vec<u8>) -> Image {
    let size = Extent3d { width: size.x, height: size.y, ..default() };
    Image { data: Some(data), ..Image::new_uninit(size, TextureDimension::D2, format, RenderAssetUsages::RENDER_WORLD) }
}
