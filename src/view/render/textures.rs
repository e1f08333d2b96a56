//! The textures and buffers that the passes keep from frame to frame.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};

/// A texture that can be drawn to and read.
#[derive(Clone)]
pub(super) struct PassTexture {
    pub texture: Texture,
    pub view: TextureView,
}

impl PassTexture {
    pub fn new(device: &RenderDevice, size: UVec2, format: TextureFormat) -> Self {
        let texture = device.create_texture(&TextureDescriptor {
            label: None,
            size: Extent3d { width: size.x.max(1), height: size.y.max(1), ..default() },
            mip_level_count: 1,
            sample_count: 1,
            dimension: TextureDimension::D2,
            format,
            usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST,
            view_formats: &[],
        });
        Self { view: texture.create_view(&default()), texture }
    }

    pub fn write(&self, queue: &RenderQueue, bytes: &[u8]) {
        let bytes_per_row = Some(bytes.len() as u32 / self.texture.height());
        let layout = TexelCopyBufferLayout { bytes_per_row, ..default() };
        queue.write_texture(self.texture.as_image_copy(), bytes, layout, self.texture.size());
    }
}

/// The textures that are drawn anew on each frame.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum FrameTexture {
    Occluders,
    Light,
    LightDirection,
    Sky,
    Depth,
    Scene,
    /// One step of the blur.
    Bloom(u8),
}

/// Keeps each texture for as long as its size and format stay the same.
#[derive(Default)]
pub(super) struct FrameTextures(BTreeMap<FrameTexture, (UVec2, PassTexture)>);

impl FrameTextures {
    pub fn get(
        &mut self,
        device: &RenderDevice,
        name: FrameTexture,
        size: UVec2,
        format: TextureFormat,
    ) -> PassTexture {
        self.0
            .retain(|&other, (other_size, old)| other != name || (*other_size, old.texture.format()) == (size, format));
        self.0.entry(name).or_insert_with(|| (size, PassTexture::new(device, size, format))).1.clone()
    }
}

/// The vertices of a frame's quads, and the indices that make two triangles of each.
pub(super) struct QuadBuffers {
    pub vertices: Buffer,
    pub indices: Buffer,
    /// How many quads fit.
    pub capacity: usize,
}

impl QuadBuffers {
    pub fn new(device: &RenderDevice, quads: usize) -> Self {
        let capacity = quads.next_power_of_two();
        let indices: Vec<u32> =
            (0..capacity as u32).flat_map(|quad| [0, 1, 2, 0, 2, 3].map(|corner| quad * 4 + corner)).collect();
        Self {
            vertices: device.create_buffer(&BufferDescriptor {
                label: Some("quad vertices"),
                size: (capacity * 4 * size_of::<super::frame::Vertex>()) as u64,
                usage: BufferUsages::VERTEX | BufferUsages::COPY_DST,
                mapped_at_creation: false,
            }),
            indices: device.create_buffer_with_data(&BufferInitDescriptor {
                label: Some("quad indices"),
                contents: bytemuck::cast_slice(&indices),
                usage: BufferUsages::INDEX,
            }),
            capacity,
        }
    }
}
