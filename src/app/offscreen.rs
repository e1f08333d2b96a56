//! Renders a scenario off screen, one complete frame at a time, for the frame benchmark.

use bevy::prelude::*;
use bevy::render::render_resource::PollType;
use bevy::render::renderer::{RenderAdapterInfo, RenderDevice};
use bevy::time::TimeUpdateStrategy;

use super::capture;
use crate::settings::{Quality, Settings};
use crate::sim::scenario::Scenario;

/// A scenario with the game's rendering and UI.
pub struct OffscreenRenderer {
    /// The scenario that is rendered.
    pub scene: Scenario,
}

impl OffscreenRenderer {
    /// Fails if there is no graphics adapter.
    pub fn new(mut scene: Scenario, size: UVec2) -> Result<Self, Box<dyn std::error::Error>> {
        let mut app = super::simulation_app(scene.simulation.world().resource());
        scene.simulation.snapshot().restore(app.world_mut())?;
        app.insert_resource(Settings { volume: 0, hit_pause: false, ..default() });
        capture::render_off_screen(&mut app, |_| {}, size)?;
        scene.simulation.app = app;
        let mut renderer = Self { scene };
        renderer.set_ticks_per_frame(1);
        Ok(renderer)
    }

    /// Plays a frame's ticks, at first one, renders them, and waits for the GPU to finish.
    pub fn frame(&mut self) {
        let app = &mut self.scene.simulation.app;
        app.update();
        app.world().resource::<RenderDevice>().poll(PollType::wait_indefinitely()).expect("the device answers");
    }

    /// Makes each of the following frames last this many ticks.
    pub fn set_ticks_per_frame(&mut self, ticks: u32) {
        let app = &mut self.scene.simulation.app;
        let tick = app.world().resource::<Time<Fixed>>().timestep();
        app.insert_resource(TimeUpdateStrategy::ManualDuration(tick * ticks));
    }

    /// Changes the quality of the following frames.
    pub fn set_quality(&mut self, quality: Quality) {
        self.scene.simulation.app.world_mut().resource_mut::<Settings>().quality = Some(quality);
    }

    /// The name of the graphics adapter.
    pub fn adapter(&self) -> &str {
        &self.scene.simulation.world().resource::<RenderAdapterInfo>().name
    }
}
