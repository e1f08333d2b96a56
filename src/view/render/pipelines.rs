//! The render pipelines: one for each fragment function in `shaders/`, made when it is first needed.
//!
//! Each function has a pipeline of its own because a software renderer runs every branch of a shader.

use bevy::render::render_resource::binding_types::{sampler, texture_2d, uniform_buffer_sized};
use bevy::render::render_resource::*;
use bevy::render::renderer::RenderDevice;

use super::frame::Vertex;
use crate::settings::Quality;
use crate::view::quads::QuadShader;

pub(super) const HDR_FORMAT: TextureFormat = TextureFormat::Rgba16Float;
pub(super) const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;

/// A fragment function, with its file. Each file is compiled after `common.wgsl`.
#[derive(Clone, Copy)]
pub(super) struct ShaderFunction {
    file: &'static str,
    name: &'static str,
}

macro_rules! function {
    ($file:literal, $name:literal) => {
        ShaderFunction { file: include_str!(concat!("shaders/", $file, ".wgsl")), name: $name }
    };
}

impl ShaderFunction {
    pub const NOISE: Self = function!("bake", "bake_noise");
    pub const BAKE: Self = function!("bake", "bake_texture");
    pub const SKY: Self = function!("sky", "sky");
    pub const BLOOM_THRESHOLD: Self = function!("bloom", "threshold");
    pub const BLOOM_BLUR: Self = function!("bloom", "blur");
    pub const COMPOSITE: Self = function!("bloom", "composite");
}

impl QuadShader {
    /// The function, and whether its quads blend with what is behind them.
    fn function(self) -> (ShaderFunction, bool) {
        match self {
            Self::Ambient => (function!("light", "ambient"), true),
            Self::Lamp => (function!("light", "lamp"), true),
            Self::Terrain => (function!("terrain", "terrain"), false),
            Self::FadingTerrain => (function!("terrain", "terrain"), true),
            Self::DistantTerrain => (function!("terrain", "distant_terrain"), false),
            Self::Stone => (function!("terrain", "stone"), true),
            Self::Sky => (function!("terrain", "open_sky"), false),
            Self::Shape => (function!("effects", "shape"), true),
            Self::Sprite => (function!("sprite", "sprite"), true),
            Self::Pool => (function!("pool", "pool"), true),
            Self::Embers => (function!("pool", "embers"), true),
            Self::Flame => (function!("effects", "flame"), true),
            Self::Fireball => (function!("effects", "fireball"), true),
            Self::Cloud => (function!("effects", "cloud"), true),
        }
    }
}

/// The formats that a pass draws to.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct PassFormats {
    pub colours: [Option<TextureFormat>; 2],
    pub has_depth: bool,
}

pub(super) struct Pipelines {
    /// Group 0: the globals, two samplers, and the noise, light, light direction and sky textures.
    pub globals_layout: BindGroupLayout,
    /// Group 1: the two textures of a batch, and a sampler for the first.
    pub pair_layout: BindGroupLayout,
    /// Keyed by the function's name, whether it blends, the pass's formats and the quality.
    made: Vec<((&'static str, bool, PassFormats, Quality), RenderPipeline)>,
    device: RenderDevice,
}

impl Pipelines {
    pub fn new(device: &RenderDevice) -> Self {
        let texture = texture_2d(TextureSampleType::Float { filterable: true });
        let sampler = sampler(SamplerBindingType::Filtering);
        let globals = (uniform_buffer_sized(false, None), sampler, sampler, texture, texture, texture, texture);
        let stages = ShaderStages::VERTEX_FRAGMENT;
        Self {
            globals_layout: device
                .create_bind_group_layout("globals", &BindGroupLayoutEntries::sequential(stages, globals)),
            pair_layout: device.create_bind_group_layout(
                "pair",
                &BindGroupLayoutEntries::sequential(stages, (texture, texture, sampler)),
            ),
            made: Vec::new(),
            device: device.clone(),
        }
    }

    pub fn for_quads(&mut self, shader: QuadShader, formats: PassFormats, quality: Quality) -> RenderPipeline {
        let (function, blends) = shader.function();
        let attributes = [0, 1, 2, 3, 4].map(|location| VertexAttribute {
            format: VertexFormat::Float32x4,
            offset: u64::from(location) * VertexFormat::Float32x4.size(),
            shader_location: location,
        });
        let buffer = RawVertexBufferLayout {
            array_stride: size_of::<Vertex>() as u64,
            step_mode: VertexStepMode::Vertex,
            attributes: &attributes,
        };
        self.get(function, "vertex", &[buffer], blends, formats, quality)
    }

    /// A pipeline that covers its whole target with one triangle.
    pub fn for_whole_target(
        &mut self,
        function: ShaderFunction,
        formats: PassFormats,
        quality: Quality,
    ) -> RenderPipeline {
        self.get(function, "whole_target", &[], false, formats, quality)
    }

    fn get(
        &mut self,
        function: ShaderFunction,
        vertex_function: &str,
        buffers: &[RawVertexBufferLayout],
        blends: bool,
        formats: PassFormats,
        quality: Quality,
    ) -> RenderPipeline {
        let key = (function.name, blends, formats, quality);
        if let Some((_, pipeline)) = self.made.iter().find(|(other, _)| *other == key) {
            return pipeline.clone();
        }
        let pipeline = self.make(function, vertex_function, buffers, blends, formats, quality);
        self.made.push((key, pipeline.clone()));
        pipeline
    }

    fn make(
        &self,
        function: ShaderFunction,
        vertex_function: &str,
        buffers: &[RawVertexBufferLayout],
        blends: bool,
        formats: PassFormats,
        quality: Quality,
    ) -> RenderPipeline {
        let common = include_str!("shaders/common.wgsl");
        let source = format!("const QUALITY = {}u;\n{common}\n{}", quality as u8, function.file);
        let label = Some(function.name);
        let source = ShaderSource::Wgsl(source.into());
        let module = self.device.create_and_validate_shader_module(ShaderModuleDescriptor { label, source });
        let layout = self.device.create_pipeline_layout(&PipelineLayoutDescriptor {
            label,
            bind_group_layouts: &[Some(&self.globals_layout), Some(&self.pair_layout)],
            immediate_size: 0,
        });
        let blend = blends.then_some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let targets = formats.colours.iter().flatten();
        let targets: Vec<_> = targets.map(|&format| Some(ColorTargetState { blend, ..format.into() })).collect();
        self.device.create_render_pipeline(&RawRenderPipelineDescriptor {
            label,
            layout: Some(&layout),
            vertex: RawVertexState {
                module: &module,
                entry_point: Some(vertex_function),
                compilation_options: Default::default(),
                buffers,
            },
            primitive: PrimitiveState::default(),
            depth_stencil: formats.has_depth.then(|| DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(!blends),
                depth_compare: Some(CompareFunction::GreaterEqual),
                stencil: StencilState::default(),
                bias: DepthBiasState::default(),
            }),
            multisample: MultisampleState::default(),
            fragment: Some(RawFragmentState {
                module: &module,
                entry_point: Some(function.name),
                compilation_options: Default::default(),
                targets: &targets,
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}
