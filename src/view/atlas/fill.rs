//! Puts the sprites' pixels into the atlas. Rasterising all of them takes seconds, so a frame waits only for those that it
//! shows, and the rest follow in the background.

use std::sync::atomic::{AtomicU8, Ordering};
use std::sync::{Mutex, MutexGuard};

use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::{Extent3d, Origin3d, TexelCopyBufferLayout, TexelCopyTextureInfo};
use bevy::render::renderer::RenderQueue;
use bevy::render::texture::GpuImage;
use bevy::render::{Extract, Render, RenderApp, RenderSystems};
use bevy::tasks::{AsyncComputeTaskPool, Task};
use rayon::prelude::*;

use super::layout::AtlasLayout;
use super::raster::{NORMALS_LEVEL, SpriteImage};
use super::{Atlas, AtlasPage};
use crate::content::defs::Sprite;
use crate::view::prelude::*;

/// The states of a sprite, in the order in which it passes through them.
const BLANK: u8 = 0;
const WANTED: u8 = 1;
const RASTERISED: u8 = 2;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Last, (rasterise_wanted, rasterise_ahead.run_if(any_with_component::<Window>)).chain());
    app.sub_app_mut(RenderApp)
        .init_resource::<PendingPatches>()
        .add_systems(ExtractSchedule, |atlas: Extract<Res<Atlas>>, mut pending: ResMut<PendingPatches>| {
            pending.0.append(&mut atlas.filler.patches())
        })
        .add_systems(Render, upload.in_set(RenderSystems::PrepareResources));
}

pub(super) struct AtlasFiller {
    content: Content,
    layout: AtlasLayout,
    pages: Vec<AtlasPage>,
    /// By sprite.
    states: Vec<AtomicU8>,
    patches: Mutex<Vec<TexturePatch>>,
}

/// The pixels of a rectangle of one mip level.
struct TexturePatch {
    image: Handle<Image>,
    level: u32,
    corner: UVec2,
    size: UVec2,
    bytes: Vec<u8>,
}

#[derive(Resource, Default)]
struct PendingPatches(Vec<TexturePatch>);

impl AtlasFiller {
    pub fn new(content: Content, layout: AtlasLayout, pages: Vec<AtlasPage>) -> Self {
        let states = content.all::<Sprite>().map(|_| AtomicU8::new(BLANK)).collect();
        Self { content, layout, pages, states, patches: default() }
    }

    #[inline]
    pub fn want(&self, sprite: Id<Sprite>) {
        let state = &self.states[sprite.index()];
        if state.load(Ordering::Relaxed) == BLANK {
            state.fetch_max(WANTED, Ordering::Relaxed);
        }
    }

    fn sprites_in(&self, state: u8) -> impl Iterator<Item = Id<Sprite>> {
        let ids = self.content.all::<Sprite>().map(|(id, _)| id);
        ids.filter(move |id| self.states[id.index()].load(Ordering::Acquire) == state)
    }

    fn patches(&self) -> MutexGuard<'_, Vec<TexturePatch>> {
        self.patches.lock().expect("nothing panics while it holds the patches")
    }

    fn rasterise(&self, sprite: Id<Sprite>) {
        for image in SpriteImage::all_of(&self.content[sprite]) {
            let (place, raster) = (self.layout.places[&image.key], image.rasterise());
            let page = &self.pages[place.page];
            let patch = |target: &Handle<Image>, level: u32, bytes| TexturePatch {
                image: target.clone(),
                level,
                corner: place.corner >> level,
                size: image.pixels(level),
                bytes,
            };
            let normals = TexturePatch { level: 0, ..patch(&page.normals, NORMALS_LEVEL, raster.normals) };
            let colours = (0..).zip(raster.levels).map(|(level, bytes)| patch(&page.colours, level, bytes));
            self.patches().extend(colours.chain([normals]));
        }
        self.states[sprite.index()].store(RASTERISED, Ordering::Release);
    }
}

fn rasterise_wanted(atlas: Res<Atlas>) {
    let wanted: Vec<_> = atlas.filler.sprites_in(WANTED).collect();
    wanted.into_par_iter().for_each(|sprite| atlas.filler.rasterise(sprite));
}

/// Starts one sprite a frame, so that a fight seldom has to wait for any.
fn rasterise_ahead(atlas: Res<Atlas>, mut task: Local<Option<Task<()>>>) {
    if task.as_ref().is_none_or(Task::is_finished)
        && let Some(sprite) = atlas.filler.sprites_in(BLANK).next()
    {
        let filler = atlas.filler.clone();
        *task = Some(AsyncComputeTaskPool::get().spawn(async move { filler.rasterise(sprite) }));
    }
}

fn upload(mut pending: ResMut<PendingPatches>, images: Res<RenderAssets<GpuImage>>, queue: Res<RenderQueue>) {
    pending.0.retain(|TexturePatch { image, level, corner, size, bytes }| {
        let Some(GpuImage { texture, .. }) = images.get(image) else { return true };
        let origin = Origin3d { x: corner.x, y: corner.y, z: 0 };
        queue.write_texture(
            TexelCopyTextureInfo { mip_level: *level, origin, ..texture.as_image_copy() },
            bytes,
            TexelCopyBufferLayout { bytes_per_row: Some(bytes.len() as u32 / size.y), ..default() },
            Extent3d { width: size.x, height: size.y, ..default() },
        );
        false
    });
}
