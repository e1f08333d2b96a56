//! Records the render passes of a frame.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderContext, RenderDevice, RenderQueue, ViewQuery};
use bevy::render::texture::GpuImage;
use bevy::render::view::{ExtractedView, ViewTarget};

use super::LatestFrame;
use super::bake::BakeSettings;
use super::frame::{RenderFrame, ScenePass};
use super::pipelines::{DEPTH_FORMAT, HDR_FORMAT, PassFormats, Pipelines, ShaderFunction};
use super::textures::{FrameTexture, FrameTextures, PassTexture, QuadBuffers};
use crate::settings::Quality;
use crate::view::light::OCCLUDER_RESOLUTION;
use crate::view::quads::QuadTexture;

const NOISE_SIZE: u32 = 256;
/// Beyond this many baked textures, those that are not on screen are dropped.
const MAX_BAKED: usize = 15;
/// Baked textures have about as many texels to a tile as the screen has pixels: this fraction of its height.
const TILE_HEIGHT_ON_SCREEN: f32 = 1.0 / 13.0;
/// The size of each step of the bloom's blur, as a divisor of the screen's.
const BLOOM_DIVISORS: [u32; 4] = [4, 8, 16, 8];

/// What is kept on the GPU from frame to frame.
pub(super) struct Renderer {
    device: RenderDevice,
    pipelines: Pipelines,
    /// One that repeats, and one that clamps. Neither reads mip levels, which are slow on a software renderer.
    samplers: [Sampler; 2],
    atlas_sampler: Sampler,
    /// Bound in place of a texture that a pass does not read.
    blank: PassTexture,
    noise: PassTexture,
    /// The settings and size that each was baked with, and its colours and normals.
    baked: BTreeMap<QuadTexture, (BakeSettings, u32, BindGroup)>,
    textures: FrameTextures,
    buffers: QuadBuffers,
    quality: Quality,
}

pub(super) fn draw_frame(
    view: ViewQuery<(&ExtractedView, &ViewTarget)>,
    latest: Res<LatestFrame>,
    images: Res<RenderAssets<GpuImage>>,
    queue: Res<RenderQueue>,
    mut renderer: Local<Option<Renderer>>,
    mut context: RenderContext,
) {
    let (view, target) = view.into_inner();
    let Some(frame) = latest.0.as_deref() else { return };
    let device = context.render_device().clone();
    let encoder = context.command_encoder();
    let renderer = renderer.get_or_insert_with(|| Renderer::new(device, encoder));
    renderer.quality = frame.quality;
    renderer.upload_vertices(frame, &queue);
    let size = view.viewport.zw();
    let mut pairs = renderer.bake_textures(encoder, frame, size);
    for (index, page) in frame.atlas_pages.iter().enumerate() {
        if let Some((colours, normals)) = images.get(&page.colours).zip(images.get(&page.normals)) {
            pairs.insert(
                QuadTexture::AtlasPage(index),
                renderer.pair_with(&colours.texture_view, &normals.texture_view, &renderer.atlas_sampler),
            );
        }
    }
    let clip_from_world = view.clip_from_view * view.world_from_view.to_matrix().inverse();
    let uniform = renderer.uniform(&frame.globals(clip_from_world, size.as_vec2()));
    let globals = renderer.draw_light_and_sky(encoder, frame, &queue, &uniform, size);

    // Only the first attachment that Bevy hands out clears the screen, so each pass asks for its own.
    let screen =
        || PassTarget { attachment: target.get_unsampled_color_attachment(), format: target.main_texture_format() };
    let depth = renderer.texture(FrameTexture::Depth, size, DEPTH_FORMAT);
    let quads = PassQuads { frame, globals: &globals, pairs: &pairs, untextured: renderer.blank_pair() };
    if frame.quality.has_bloom() {
        let scene = renderer.texture(FrameTexture::Scene, size, HDR_FORMAT);
        renderer.draw_quads(encoder, &[PassTarget::cleared(&scene)], Some(&depth), ScenePass::Main, &quads);
        renderer.draw_bloom(encoder, &globals, &scene, size, screen());
        renderer.draw_quads(encoder, &[screen()], None, ScenePass::AfterBloom, &quads);
    } else {
        renderer.draw_quads(encoder, &[screen()], Some(&depth), ScenePass::Main, &quads);
    }
}

/// A texture that a pass draws to.
struct PassTarget<'a> {
    attachment: RenderPassColorAttachment<'a>,
    format: TextureFormat,
}

impl<'a> PassTarget<'a> {
    fn cleared(PassTexture { texture, view }: &'a PassTexture) -> Self {
        let attachment = RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops: default() };
        Self { attachment, format: texture.format() }
    }
}

/// The quads of a frame, and the textures that they read.
struct PassQuads<'a> {
    frame: &'a RenderFrame,
    globals: &'a BindGroup,
    pairs: &'a BTreeMap<QuadTexture, BindGroup>,
    /// The pair for a quad that names no texture.
    untextured: BindGroup,
}

fn pass_descriptor<'a>(
    targets: &[PassTarget<'a>],
    has_depth: bool,
) -> (Vec<Option<RenderPassColorAttachment<'a>>>, PassFormats) {
    let colours = [0, 1].map(|index| targets.get(index).map(|target| target.format));
    (targets.iter().map(|target| Some(target.attachment.clone())).collect(), PassFormats { colours, has_depth })
}

impl Renderer {
    fn new(device: RenderDevice, encoder: &mut CommandEncoder) -> Self {
        let linear = SamplerDescriptor { mag_filter: FilterMode::Linear, min_filter: FilterMode::Linear, ..default() };
        let samplers = [AddressMode::Repeat, AddressMode::ClampToEdge].map(|mode| {
            device.create_sampler(&SamplerDescriptor {
                address_mode_u: mode,
                address_mode_v: mode,
                lod_max_clamp: 0.0,
                ..linear
            })
        });
        let blank = PassTexture::new(&device, UVec2::ONE, TextureFormat::Rgba8Unorm);
        let noise = PassTexture::new(&device, UVec2::splat(NOISE_SIZE), TextureFormat::Rgba8Unorm);
        let mut renderer = Self {
            pipelines: Pipelines::new(&device),
            samplers,
            atlas_sampler: device.create_sampler(&linear),
            noise: blank.clone(),
            blank,
            baked: default(),
            textures: default(),
            buffers: QuadBuffers::new(&device, 1),
            quality: Quality::Low,
            device,
        };
        let globals = renderer.globals(&renderer.uniform(&[]), None);
        renderer.cover(
            encoder,
            ShaderFunction::NOISE,
            &[PassTarget::cleared(&noise)],
            &globals,
            &renderer.blank_pair(),
        );
        Self { noise, ..renderer }
    }

    fn texture(&mut self, name: FrameTexture, size: UVec2, format: TextureFormat) -> PassTexture {
        self.textures.get(&self.device, name, size, format)
    }

    fn uniform(&self, rows: &[[f32; 4]]) -> Buffer {
        let contents = bytemuck::cast_slice(if rows.is_empty() { &[[0.0; 4]] } else { rows });
        self.device.create_buffer_with_data(&BufferInitDescriptor {
            label: None,
            contents,
            usage: BufferUsages::UNIFORM,
        })
    }

    /// Bind group 0. `textures` are the light, its direction and the sky, once they have been drawn.
    fn globals(&self, uniform: &Buffer, textures: Option<[&PassTexture; 3]>) -> BindGroup {
        let [light, direction, sky] = textures.unwrap_or([&self.blank; 3]).map(|texture| &texture.view);
        let [repeating, clamped] = &self.samplers;
        let entries = (uniform.as_entire_binding(), repeating, clamped, &self.noise.view, light, direction, sky);
        self.device.create_bind_group(None, &self.pipelines.globals_layout, &BindGroupEntries::sequential(entries))
    }

    /// Bind group 1.
    fn pair_with(&self, first: &TextureView, second: &TextureView, sampler: &Sampler) -> BindGroup {
        self.device.create_bind_group(
            None,
            &self.pipelines.pair_layout,
            &BindGroupEntries::sequential((first, second, sampler)),
        )
    }

    fn pair(&self, first: &TextureView, second: &TextureView) -> BindGroup {
        self.pair_with(first, second, &self.samplers[0])
    }

    fn blank_pair(&self) -> BindGroup {
        self.pair(&self.blank.view, &self.blank.view)
    }

    fn upload_vertices(&mut self, frame: &RenderFrame, queue: &RenderQueue) {
        if frame.vertices.len() / 4 > self.buffers.capacity {
            self.buffers = QuadBuffers::new(&self.device, frame.vertices.len() / 4);
        }
        queue.write_buffer(&self.buffers.vertices, 0, bytemuck::cast_slice(&frame.vertices));
    }

    /// Bakes the frame's terrain textures that are new or have changed, and returns all that it uses.
    fn bake_textures(
        &mut self,
        encoder: &mut CommandEncoder,
        frame: &RenderFrame,
        screen: UVec2,
    ) -> BTreeMap<QuadTexture, BindGroup> {
        if self.baked.len() > MAX_BAKED {
            self.baked.retain(|texture, _| frame.baked.contains_key(texture));
        }
        let resolution = ((screen.y as f32 * TILE_HEIGHT_ON_SCREEN) as u32).next_multiple_of(32).clamp(32, 160);
        for (&texture, settings) in &frame.baked {
            let side = settings.period as u32 * resolution;
            if self.baked.get(&texture).is_none_or(|(old, old_side, _)| (old, *old_side) != (settings, side)) {
                let [colours, normals] =
                    [(); 2].map(|()| PassTexture::new(&self.device, UVec2::splat(side), TextureFormat::Rgba8Unorm));
                let globals = self.globals(&self.uniform(&settings.rows), None);
                let targets = [&colours, &normals].map(PassTarget::cleared);
                self.cover(encoder, ShaderFunction::BAKE, &targets, &globals, &self.blank_pair());
                self.baked.insert(texture, (*settings, side, self.pair(&colours.view, &normals.view)));
            }
        }
        self.baked.iter().map(|(&texture, (.., pair))| (texture, pair.clone())).collect()
    }

    /// Returns the globals for the passes that read the light and the sky.
    fn draw_light_and_sky(
        &mut self,
        encoder: &mut CommandEncoder,
        frame: &RenderFrame,
        queue: &RenderQueue,
        uniform: &Buffer,
        screen: UVec2,
    ) -> BindGroup {
        let tiles = frame.lit_tiles.size.as_uvec2();
        let occluders =
            self.texture(FrameTexture::Occluders, tiles * OCCLUDER_RESOLUTION as u32, TextureFormat::Rgba8Unorm);
        occluders.write(queue, &frame.occluders);
        let is_low = self.quality == Quality::Low;
        // A software renderer reads bytes much faster than floats.
        let format = if is_low { TextureFormat::Rgba8Unorm } else { HDR_FORMAT };
        let [light, direction] = [FrameTexture::Light, FrameTexture::LightDirection]
            .map(|name| self.texture(name, tiles * self.quality.light_resolution(), format));
        let globals = &self.globals(uniform, None);
        let quads =
            PassQuads { frame, globals, pairs: &default(), untextured: self.pair(&occluders.view, &self.blank.view) };
        // Nothing at low quality has relief, so nothing needs the light's direction.
        let targets = [&light, &direction].map(PassTarget::cleared);
        self.draw_quads(encoder, &targets[..if is_low { 1 } else { 2 }], None, ScenePass::Light, &quads);

        let sky = self.texture(
            FrameTexture::Sky,
            (screen.as_vec2() * self.quality.sky_scale()).as_uvec2(),
            TextureFormat::Rgba8Unorm,
        );
        self.cover(encoder, ShaderFunction::SKY, &[PassTarget::cleared(&sky)], globals, &self.blank_pair());
        self.globals(uniform, Some([&light, &direction, &sky]))
    }

    fn draw_bloom(
        &mut self,
        encoder: &mut CommandEncoder,
        globals: &BindGroup,
        scene: &PassTexture,
        size: UVec2,
        screen: PassTarget,
    ) {
        let mut steps = vec![scene.clone()];
        for (step, divisor) in (0..).zip(BLOOM_DIVISORS) {
            let target = self.texture(FrameTexture::Bloom(step), size / divisor, HDR_FORMAT);
            let function = if step == 0 { ShaderFunction::BLOOM_THRESHOLD } else { ShaderFunction::BLOOM_BLUR };
            // The last step mixes the widest blur with the first step's narrow one.
            let last = &steps[steps.len() - 1];
            let other = if usize::from(step) + 1 == BLOOM_DIVISORS.len() { &steps[1] } else { last };
            self.cover(
                encoder,
                function,
                &[PassTarget::cleared(&target)],
                globals,
                &self.pair(&last.view, &other.view),
            );
            steps.push(target);
        }
        let pair = self.pair(&scene.view, &steps[BLOOM_DIVISORS.len()].view);
        self.cover(encoder, ShaderFunction::COMPOSITE, &[screen], globals, &pair);
    }

    /// Runs `function` for every pixel of `targets`.
    fn cover(
        &mut self,
        encoder: &mut CommandEncoder,
        function: ShaderFunction,
        targets: &[PassTarget],
        globals: &BindGroup,
        pair: &BindGroup,
    ) {
        let (attachments, formats) = pass_descriptor(targets, false);
        let mut pass =
            encoder.begin_render_pass(&RenderPassDescriptor { color_attachments: &attachments, ..default() });
        pass.set_pipeline(&self.pipelines.for_whole_target(function, formats, self.quality));
        pass.set_bind_group(0, &**globals, &[]);
        pass.set_bind_group(1, &**pair, &[]);
        pass.draw(0..3, 0..1);
    }

    fn draw_quads(
        &mut self,
        encoder: &mut CommandEncoder,
        targets: &[PassTarget],
        depth: Option<&PassTexture>,
        which: ScenePass,
        quads: &PassQuads,
    ) {
        let (attachments, formats) = pass_descriptor(targets, depth.is_some());
        let depth_stencil_attachment = depth.map(|depth| RenderPassDepthStencilAttachment {
            view: &depth.view,
            depth_ops: Some(Operations { load: LoadOp::Clear(0.0), store: StoreOp::Discard }),
            stencil_ops: None,
        });
        let descriptor =
            RenderPassDescriptor { color_attachments: &attachments, depth_stencil_attachment, ..default() };
        let mut pass = encoder.begin_render_pass(&descriptor);
        pass.set_bind_group(0, &**quads.globals, &[]);
        pass.set_vertex_buffer(0, *self.buffers.vertices.slice(..));
        pass.set_index_buffer(*self.buffers.indices.slice(..), IndexFormat::Uint32);
        for batch in quads.frame.batches.iter().filter(|batch| batch.pass == which) {
            // A page of the atlas reaches the GPU a frame after it is made.
            let Some(pair) = batch.texture.map_or(Some(&quads.untextured), |texture| quads.pairs.get(&texture)) else {
                continue;
            };
            pass.set_pipeline(&self.pipelines.for_quads(batch.shader, formats, self.quality));
            pass.set_bind_group(1, &**pair, &[]);
            pass.draw_indexed(batch.quads.start * 6..batch.quads.end * 6, 0, 0..1);
        }
    }
}
