//! Draws the beams that last, and the lines that warn of them.

use super::particles::{Particle, ParticleKind, Particles};
use super::prelude::*;
use super::terrain::TileMap;
use crate::grid::Tile;
use crate::sim::state::{Beams, Faction};

/// A beam takes this many seconds to reach its full width.
const SWELL_TIME: f32 = 0.12;
/// How many sparks fly from the end of a ray in a second.
const SPARK_RATE: f32 = 22.0;

pub(super) fn draw(
    time: Res<Time>,
    content: Res<Content>,
    beams: Res<Beams>,
    tiles: Res<TileMap>,
    mut particles: ResMut<Particles>,
    mut canvas: WorldCanvas,
) {
    for beam in &beams.0 {
        let def = &content[beam.beam];
        let (colour, danger) = (Paint::of(def.colour), Paint::of(Paint::DANGER));
        let secs_on = beam.age.secs() - def.warning.0;
        for segment in beam.segments.iter().filter(|segment| {
            [segment.from, segment.to].into_iter().any(|end| tiles.is_seen(Tile::at(end)))
                || !tiles.contains(Tile::at(segment.from))
        }) {
            let [from, to] = [segment.from, segment.to].map(|end| to_world(end, SHOT_HEIGHT));
            if secs_on <= 0.0 {
                let opacity = 0.4 + 0.5 * beam.age.secs() / def.warning.0.max(0.01);
                canvas.line(DrawLayer::Warnings, from, to, 0.07, Paint::BLACK.faded(0.5));
                canvas.line(DrawLayer::Warnings, from, to, 0.035, danger.mixed(Paint::WHITE, 0.4).faded(opacity));
                continue;
            }
            let pulse = if canvas.settings.reduced_flashes {
                1.0
            } else {
                1.0 + 0.08 * (time.elapsed_secs_wrapped() * 31.0).sin()
            };
            let half_width = def.width.0 / 2.0 * (secs_on / SWELL_TIME).min(1.0) * pulse;
            let edge = if segment.cause.faction() == Faction::Players { colour } else { danger };
            let [below_from, below_to] = [segment.from, segment.to].map(|end| to_world(end, 0.03));
            canvas.line(DrawLayer::Marks, below_from, below_to, half_width * 2.4, colour.additive(0.12));
            let layers = [(1.35, edge.faded(0.8)), (1.0, colour.shaded(1.5)), (0.42, Paint::WHITE.shaded(2.2))];
            for (scale, paint) in layers {
                canvas.line(DrawLayer::Effects, from, to, half_width * scale, paint);
            }
            for end in [from, to] {
                canvas.facing_shape(
                    DrawLayer::Effects,
                    QuadShape::Glow,
                    end,
                    0.4 + half_width * 2.5,
                    colour.additive(1.4),
                );
            }
            if rand::random::<f32>() < SPARK_RATE * time.delta_secs() {
                particles.scatter(Particle::new(ParticleKind::Spark, colour, to, 0.055, 0.3), 1, 1.5..5.0);
            }
        }
    }
}
