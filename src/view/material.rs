//! The one unlit material that everything is drawn with.

use bevy::asset::embedded_asset;
use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::pbr::{MaterialPipeline, MaterialPipelineKey};
use bevy::render::render_resource::{AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError};
use bevy::shader::ShaderRef;

use super::atlas::Atlas;
use super::prelude::*;
use super::quads::STYLE;

const SHADER: &str = "embedded://microrogue/view/flat.wgsl";

pub(super) fn plugin(app: &mut App) {
    embedded_asset!(app, "flat.wgsl");
    app.add_plugins(MaterialPlugin::<FlatMaterial>::default());
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub(super) struct FlatMaterial {
    /// `x` is the brightness. `y` is 1 for terrain, which is opaque and darkens towards the edge of the screen.
    #[uniform(0)]
    params: Vec4,
    #[texture(1)]
    #[sampler(2)]
    atlas: Handle<Image>,
}

impl FlatMaterial {
    pub fn sprites(atlas: &Atlas) -> Self {
        Self { params: Vec4::X, atlas: atlas.image.clone() }
    }

    pub fn terrain(atlas: &Atlas, brightness: f32) -> Self {
        Self { params: Vec4::new(brightness, 1.0, 0.0, 0.0), atlas: atlas.image.clone() }
    }
}

impl Material for FlatMaterial {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        if self.params.y > 0.0 { AlphaMode::Opaque } else { AlphaMode::Premultiplied }
    }

    fn enable_prepass() -> bool {
        false
    }

    fn enable_shadows() -> bool {
        false
    }

    fn specialize(
        _: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        layout: &MeshVertexBufferLayoutRef,
        _: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        descriptor.primitive.cull_mode = None;
        descriptor.vertex.buffers = vec![layout.0.get_layout(&[
            Mesh::ATTRIBUTE_POSITION.at_shader_location(0),
            Mesh::ATTRIBUTE_UV_0.at_shader_location(1),
            Mesh::ATTRIBUTE_COLOR.at_shader_location(2),
            STYLE.at_shader_location(3),
        ])?];
        Ok(())
    }
}
