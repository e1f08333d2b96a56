//! Draws the queued quads on the GPU. It uses none of Bevy's meshes or materials.
//!
//! The passes of a frame are: bake any new terrain texture; the light texture; the sky texture; the scene; and at high
//! quality, bloom. Enemy shots are drawn after all of those.

mod bake;
mod frame;
mod passes;
mod pipelines;
mod textures;

use std::sync::Arc;

use bevy::core_pipeline::core_2d::main_opaque_pass_2d;
use bevy::core_pipeline::{Core2d, Core2dSystems};
use bevy::render::renderer::RenderAdapterInfo;
use bevy::render::{Extract, RenderApp};
use wgpu_types::DeviceType;

use super::canvas::QueuedQuads;
use super::prelude::*;
use crate::settings::{Quality, Settings};
use frame::RenderFrame;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<QueuedQuads>().init_resource::<LatestFrame>().insert_resource(Quality::Low);
    app.add_systems(PreUpdate, choose_quality.run_if(resource_changed::<Settings>));
    app.add_systems(Update, frame::build.in_set(ViewSet::Upload));
    app.sub_app_mut(RenderApp)
        .init_resource::<LatestFrame>()
        .add_systems(ExtractSchedule, |frame: Extract<Res<LatestFrame>>, mut copy: ResMut<LatestFrame>| {
            copy.0.clone_from(&frame.0)
        })
        // The first pass to run clears the screen. Left unordered, Bevy's could run first and yet be submitted last.
        .add_systems(Core2d, passes::draw_frame.in_set(Core2dSystems::MainPass).before(main_opaque_pass_2d));
}

/// The frame to draw. During hit-stop it stays the same.
#[derive(Resource, Default)]
struct LatestFrame(Option<Arc<RenderFrame>>);

/// Takes the quality from the settings or, if they leave it open, from the kind of graphics adapter.
fn choose_quality(settings: Res<Settings>, adapter: Res<RenderAdapterInfo>, mut quality: ResMut<Quality>) {
    *quality = settings.quality.unwrap_or(match adapter.device_type {
        DeviceType::Cpu => Quality::Low,
        DeviceType::DiscreteGpu => Quality::High,
        _ => Quality::Medium,
    });
}

impl Quality {
    /// Texels of the light texture along one tile.
    fn light_resolution(self) -> u32 {
        match self {
            Self::Low => 3,
            Self::Medium => 6,
            Self::High => 8,
        }
    }

    /// The height of the sky texture, as a fraction of the screen's.
    fn sky_scale(self) -> f32 {
        match self {
            Self::Low => 0.2,
            Self::Medium => 0.4,
            Self::High => 0.7,
        }
    }

    fn has_bloom(self) -> bool {
        self == Self::High
    }
}
