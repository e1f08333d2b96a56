//! Gives every sprite a place on the pages of an atlas: at start-up, and again when a sprite changes.

mod alpha;
mod fill;
mod layout;
mod raster;

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::asset::RenderAssetUsages;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};

use super::prelude::*;
use crate::content::defs::Sprite;
use fill::AtlasFiller;
use layout::{AtlasLayout, PAGE_WIDTH};
use raster::{MIP_LEVELS, NORMALS_LEVEL, RESOLUTION, SpriteImage};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((super::build_from_content::<Atlas, Sprite>, fill::plugin));
}

/// Asking for a sprite's slot has its pixels put there before the frame is drawn.
#[derive(Resource)]
pub(crate) struct Atlas {
    pub pages: Vec<AtlasPage>,
    /// For each sprite, the slot of the whole and then those of its parts.
    slots: Vec<Vec<AtlasSlot>>,
    filler: Arc<AtlasFiller>,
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
        self.filler.want(sprite);
        self.slots[sprite.index()][0]
    }

    pub(super) fn parts(&self, sprite: Id<Sprite>) -> &[AtlasSlot] {
        self.filler.want(sprite);
        &self.slots[sprite.index()][1..]
    }
}

impl FromWorld for Atlas {
    fn from_world(world: &mut World) -> Self {
        let content = world.resource::<Content>().clone();
        let sprites: Vec<Vec<SpriteImage>> =
            content.all().map(|(_, sprite)| SpriteImage::all_of(sprite).collect()).collect();
        let by_key: BTreeMap<_, _> = sprites.iter().flatten().map(|image| (image.key, image)).collect();
        let layout = AtlasLayout::pack(by_key.values().map(|image| (image.key, image.pixels(0))));

        let mut images = world.resource_mut::<Assets<Image>>();
        let pages = layout.heights.iter().map(|&height| {
            let size = UVec2::new(PAGE_WIDTH, height);
            let mut colours = blank_image(size, TextureFormat::Rgba8UnormSrgb);
            colours.texture_descriptor.mip_level_count = MIP_LEVELS;
            let normals = blank_image(size >> NORMALS_LEVEL, TextureFormat::Rg8Snorm);
            AtlasPage { colours: images.add(colours), normals: images.add(normals) }
        });
        let pages: Vec<_> = pages.collect();
        let slot = |image: &SpriteImage| {
            let place = layout.places[&image.key];
            let page_size = UVec2::new(PAGE_WIDTH, layout.heights[place.page]).as_vec2();
            let (min, size) = (place.corner.as_vec2(), image.size());
            let uv = Rect::from_corners(min / page_size, (min + size * RESOLUTION) / page_size);
            AtlasSlot { page: place.page, uv, size }
        };
        let slots = sprites.iter().map(|images| images.iter().map(slot).collect()).collect();
        Self { filler: AtlasFiller::new(content.clone(), layout, pages.clone()).into(), pages, slots }
    }
}

fn blank_image(size: UVec2, format: TextureFormat) -> Image {
    let size = Extent3d { width: size.x, height: size.y, ..default() };
    Image::new_uninit(size, TextureDimension::D2, format, RenderAssetUsages::RENDER_WORLD)
}
