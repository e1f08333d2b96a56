//! Rasterises every sprite into one texture at start-up.

use bevy::asset::RenderAssetUsages;
use bevy::image::ImageSampler;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use resvg::tiny_skia::{self, Pixmap};

use super::prelude::*;
use crate::content::defs::Sprite;

/// Pixels to a tile, which is about what a 4K screen shows. It is halved for as long as the sprites do not fit.
const RESOLUTION: f32 = 160.0;
const WIDTH: u32 = 2048;
const MAX_HEIGHT: u32 = 8192;
/// Each level is drawn anew at half the size of the last, so sprites are sharp at any size.
const MIP_LEVELS: u32 = 4;
/// Sprites start on multiples of this and are this far apart, so that they stay apart in the smallest level.
const GUTTER: u32 = 1 << MIP_LEVELS;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Atlas>();
}

#[derive(Resource)]
pub(crate) struct Atlas {
    /// Its alpha is premultiplied.
    pub image: Handle<Image>,
    slots: Vec<Slot>,
}

#[derive(Clone, Copy)]
pub(crate) struct Slot {
    pub uv: Rect,
    /// In tiles.
    pub size: Vec2,
}

impl Atlas {
    pub fn slot(&self, sprite: Id<Sprite>) -> Slot {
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
        image.data =
            Some((0..MIP_LEVELS).flat_map(|level| paint(&sprites, &corners, resolution, height, level)).collect());
        image.texture_descriptor.mip_level_count = MIP_LEVELS;
        image.sampler = ImageSampler::linear();

        let whole = UVec2::new(WIDTH, height).as_vec2();
        let slots = sprites.iter().zip(&corners).map(|(sprite, corner)| {
            let (min, size) = (corner.as_vec2(), sprite.size());
            Slot { uv: Rect::from_corners(min / whole, (min + size * resolution) / whole), size }
        });
        Self { slots: slots.collect(), image: world.resource_mut::<Assets<Image>>().add(image) }
    }
}

/// Lays the sprites in rows, tallest first. Gives the top-left pixel of each, and the height of all the rows.
fn pack(sprites: &[&Sprite], resolution: f32) -> (Vec<UVec2>, u32) {
    let footprint = |index: usize| {
        (sprites[index].size() * resolution).ceil().as_uvec2().map(|side| side.next_multiple_of(GUTTER) + GUTTER)
    };
    let mut order: Vec<usize> = (0..sprites.len()).collect();
    order.sort_by_key(|&index| std::cmp::Reverse(footprint(index).y));
    let (mut corners, mut cursor, mut bottom) = (vec![UVec2::ZERO; sprites.len()], UVec2::splat(GUTTER), GUTTER);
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

fn paint(sprites: &[&Sprite], corners: &[UVec2], resolution: f32, height: u32, level: u32) -> Vec<u8> {
    let mut pixmap = Pixmap::new(WIDTH >> level, height >> level).expect("the atlas has a size");
    for (sprite, corner) in sprites.iter().zip(corners) {
        let scale = sprite.size().x * resolution / sprite.drawing.size().width() / (1 << level) as f32;
        // Each is drawn apart, since a drawing may run over its own edge and must not spoil the next.
        let (size, corner) =
            ((sprite.size() * resolution / (1 << level) as f32).ceil().as_uvec2(), (*corner >> level).as_ivec2());
        let mut own = Pixmap::new(size.x.max(1), size.y.max(1)).expect("a sprite has a size");
        resvg::render(&sprite.drawing, tiny_skia::Transform::from_scale(scale, scale), &mut own.as_mut());
        pixmap.draw_pixmap(corner.x, corner.y, own.as_ref(), &default(), default(), None);
    }
    pixmap.take()
}
