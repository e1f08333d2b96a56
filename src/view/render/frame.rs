//! Turns the queued quads into the vertices and draw calls of one frame.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};

use super::LatestFrame;
use super::bake::BakeSettings;
use crate::grid::Bounds;
use crate::settings::Quality;
use crate::view::atlas::{Atlas, AtlasPage};
use crate::view::atmosphere::Atmosphere;
use crate::view::camera::CameraRig;
use crate::view::canvas::QueuedQuads;
use crate::view::light::Occluders;
use crate::view::prelude::*;
use crate::view::quads::{Quad, QuadShader, QuadTexture};
use crate::view::terrain::TileMap;

/// `Vertex` in `common.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Vertex {
    /// `w` is 1 for a quad that is drawn even where a wall is in front of it.
    position: [f32; 4],
    uv: [f32; 4],
    colour: [f32; 4],
    parameters: [[f32; 4]; 2],
}

/// Consecutive quads that one call draws.
pub(super) struct Batch {
    pub pass: ScenePass,
    pub shader: QuadShader,
    pub texture: Option<QuadTexture>,
    pub quads: Range<u32>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum ScenePass {
    Light,
    Main,
    AfterBloom,
}

pub(super) struct RenderFrame {
    /// Four for each quad.
    pub vertices: Vec<Vertex>,
    pub batches: Vec<Batch>,
    pub atlas_pages: Vec<AtlasPage>,
    /// How to bake each terrain texture that the frame uses.
    pub baked: BTreeMap<QuadTexture, BakeSettings>,
    /// The tiles that the light texture and the occluders cover.
    pub lit_tiles: Bounds,
    pub occluders: Vec<u8>,
    pub atmosphere: Atmosphere,
    /// The point of the floor that the camera looks at.
    pub focus: Vec2,
    pub animation_secs: f32,
    pub quality: Quality,
}

pub(super) fn build(
    time: Res<Time>,
    content: Res<Content>,
    atlas: Res<Atlas>,
    atmosphere: Res<Atmosphere>,
    quality: Res<Quality>,
    tiles: Res<TileMap>,
    camera: Single<(&Camera, &CameraRig, &Transform)>,
    mut occluders: ResMut<Occluders>,
    mut queued: ResMut<QueuedQuads>,
    mut latest: ResMut<LatestFrame>,
) {
    let (camera, rig, transform) = *camera;
    let clip_from_world = camera.clip_from_view() * transform.to_matrix().inverse();
    queued.0.retain(|(layer, quad)| *layer != DrawLayer::Distance || is_visible(quad, clip_from_world));
    // Within these layers the order does not show, so equal quads are put together.
    let order = |index: usize| {
        let (layer, quad) = &queued.0[index];
        let is_unordered = matches!(layer, DrawLayer::Lights | DrawLayer::Terrain | DrawLayer::Distance);
        (*layer, is_unordered.then_some((quad.shader, quad.texture)), index)
    };
    let mut sorted: Vec<_> = (0..queued.0.len()).map(order).collect();
    sorted.sort_unstable_by(|a, b| a.partial_cmp(b).expect("positions are numbers"));

    let mut vertices = Vec::with_capacity(sorted.len() * 4);
    let mut batches: Vec<Batch> = Vec::new();
    let mut baked = BTreeMap::new();
    for (number, (layer, quad)) in (0..).zip(sorted.into_iter().map(|(.., index)| &queued.0[index])) {
        let over_walls = f32::from(*layer > DrawLayer::Marks);
        vertices.extend([0, 1, 2, 3].map(|corner| Vertex {
            position: quad.corners[corner].extend(over_walls).into(),
            uv: [quad.uvs[corner].x, quad.uvs[corner].y, 0.0, 0.0],
            colour: quad.paints[corner].0.into(),
            parameters: quad.parameters.map(Into::into),
        }));
        let pass = match layer {
            DrawLayer::Lights => ScenePass::Light,
            DrawLayer::EnemyShots if quality.has_bloom() => ScenePass::AfterBloom,
            _ => ScenePass::Main,
        };
        match batches.last_mut() {
            Some(last) if (last.pass, last.shader, last.texture) == (pass, quad.shader, quad.texture) => {
                last.quads.end += 1
            }
            _ => {
                batches.push(Batch { pass, shader: quad.shader, texture: quad.texture, quads: number..number + 1 });
                if let Some(texture @ QuadTexture::Baked(tileset, role)) = quad.texture {
                    baked.entry(texture).or_insert_with(|| BakeSettings::of(&content, &content[tileset], role));
                }
            }
        }
    }
    queued.0.clear();
    latest.0 = Some(Arc::new(RenderFrame {
        vertices,
        batches,
        atlas_pages: atlas.pages.clone(),
        baked,
        lit_tiles: tiles.bounds(),
        occluders: std::mem::take(&mut occluders.0),
        atmosphere: *atmosphere,
        focus: rig.focus(),
        animation_secs: time.elapsed_secs_wrapped(),
        quality: *quality,
    }));
}

/// Whether `quad` is not wholly beyond one edge of the screen.
fn is_visible(quad: &Quad, clip_from_world: Mat4) -> bool {
    let corners = quad.corners.map(|corner| clip_from_world.project_point3(corner).xy());
    let (min, max) = corners.into_iter().fold((corners[0], corners[0]), |(min, max), at| (min.min(at), max.max(at)));
    min.max_element() <= 1.0 && max.min_element() >= -1.0
}

impl RenderFrame {
    /// `Globals` in `common.wgsl`, for a screen of `size` pixels.
    pub fn globals(&self, clip_from_world: Mat4, size: Vec2) -> Vec<[f32; 4]> {
        let (origin, extent) = (self.lit_tiles.origin.xy().as_vec2(), self.lit_tiles.size.as_vec2());
        let rows = [
            Vec4::from((origin, extent.recip())),
            Vec4::from((size.recip(), self.focus)),
            Vec4::X * self.animation_secs,
        ];
        clip_from_world
            .to_cols_array_2d()
            .into_iter()
            .chain(rows.into_iter().chain(self.atmosphere.0).map(Into::into))
            .collect()
    }
}
