//! Draws gas as soft, drifting clouds.

use super::light::LightMap;
use super::prelude::*;
use super::tile_noise;
use crate::sim::state::Gases;

/// A cloud fades out over its last seconds.
const FADE_TIME: f32 = 1.0;

pub(super) fn draw(
    time: Res<Time>,
    content: Res<Content>,
    gases: Res<Gases>,
    light: Res<LightMap>,
    mut canvas: WorldCanvas,
) {
    for (&at, tile) in gases.0.iter().filter(|&(&at, _)| light.contains(at)) {
        let paint = Paint::of(content[tile.gas].colour).faded((tile.time_left.secs() / FADE_TIME).min(1.0));
        let phase = time.elapsed_secs_wrapped() * 0.9 + tile_noise(at, 5.0) * 20.0;
        let centre = at.centre() + Vec2::from_angle(phase) * 0.2;
        canvas.floor_shape(QuadShape::Glow, at.centre(), 1.3, paint.faded(0.3));
        let radius = 0.5 + 0.12 * (phase * 1.7).sin();
        canvas.facing_shape(DrawLayer::Effects, QuadShape::Disc, to_world(centre, 0.45), radius, paint.faded(0.1));
    }
}
