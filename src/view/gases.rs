//! Draws gas as soft, drifting clouds.

use super::prelude::*;
use super::terrain::TileMap;
use super::tile_noise;
use crate::sim::state::Gases;

/// A cloud fades out over its last seconds.
const FADE_TIME: f32 = 1.0;

pub(super) fn draw(
    time: Res<Time>,
    content: Res<Content>,
    gases: Res<Gases>,
    tiles: Res<TileMap>,
    mut canvas: WorldCanvas,
) {
    for (&at, tile) in gases.0.iter().filter(|&(&at, _)| tiles.contains(at)) {
        let paint = Paint::of(content[tile.gas].colour).faded((tile.time_left.secs() / FADE_TIME).min(1.0));
        let phase = time.elapsed_secs_wrapped() * 0.9 + tile_noise(at, 5.0) * 20.0;
        let centre = at.centre() + Vec2::from_angle(phase) * 0.2;
        let radius = 1.05 + 0.15 * (phase * 1.7).sin();
        canvas.cloud(to_world(centre, 0.35), radius, paint.shaded(0.7).faded(0.26), phase);
    }
}
