//! Draws a scenario one whole frame at a time, for the benchmark of frames.

use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy::render::render_resource::PollType;
use bevy::render::renderer::{RenderAdapterInfo, RenderDevice};
use bevy::time::TimeUpdateStrategy;

use super::{Options, capture, spare_software_renderers};
use crate::settings::Settings;
use crate::sim::scenario::Scenario;

/// A scenario with the game's picture and interface, drawn off screen.
pub struct OffscreenRenderer {
    /// What is drawn.
    pub scene: Scenario,
}

impl OffscreenRenderer {
    /// It fails if there is no graphics adapter.
    pub fn new(mut scene: Scenario, size: UVec2) -> Result<Self, String> {
        let mut app = super::simulation(scene.simulation.world().resource());
        scene.simulation.snapshot().restore(app.world_mut()).map_err(|error| error.to_string())?;
        app.insert_resource(Settings { volume: 0, hit_pause: false, ..default() });
        capture::off_screen(&mut app, Options::default(), |_| {}, size)?;
        app.world_mut().run_system_once(spare_software_renderers).map_err(|error| error.to_string())?;
        let tick = app.world().resource::<Time<Fixed>>().timestep();
        app.insert_resource(TimeUpdateStrategy::ManualDuration(tick));
        scene.simulation.app = app;
        Ok(Self { scene })
    }

    /// Plays a tick, draws it, and waits until the picture is finished.
    pub fn frame(&mut self) {
        let app = &mut self.scene.simulation.app;
        app.update();
        app.world().resource::<RenderDevice>().poll(PollType::wait_indefinitely()).expect("the device answers");
    }

    /// The name of what draws.
    pub fn adapter(&self) -> &str {
        &self.scene.simulation.world().resource::<RenderAdapterInfo>().name
    }
}
