//! Draws what covers the floor: rounded pools, webs, grass, flames, and the scars that fire leaves.

use super::canvas::CLEARANCE;
use super::chance;
use super::light::LightMap;
use super::particles::Particles;
use super::prelude::*;
use super::quads::Quad;
use crate::content::defs::SurfaceLook;
use crate::grid::Direction;
use crate::sim::state::Surfaces;

/// The radius of the disc that a tile of a pool is drawn as. Four that meet must cover the corner between them.
const POOL_RADIUS: f32 = 0.73;
const EDGE_WIDTH: f32 = 0.06;

pub(super) fn draw(
    time: Res<Time>,
    content: Res<Content>,
    surfaces: Res<Surfaces>,
    light: Res<LightMap>,
    mut particles: ResMut<Particles>,
    mut canvas: Canvas,
) {
    for at in light.bounds().tiles().filter(|&at| light.is_floor(at)) {
        let astray = |salt: f32| at.centre() + (Vec2::new(chance(at, salt), chance(at, salt + 1.0)) - 0.5) * 0.5;
        let (paint, clock) = (light.on_scenery(at), time.elapsed_secs_wrapped() + chance(at, 0.0) * 9.0);
        if let Some(scar) = surfaces.scar(at) {
            canvas.decal(scar, astray(2.0), Paint::WHITE.faded(0.75));
        }
        let Some(&SurfaceLook { pool, flat, tufts, flames, .. }) =
            surfaces.at(at).map(|surface| &content[surface].look)
        else {
            continue;
        };
        if let Some((fill, edge)) = pool {
            // It draws back from the lip of a pit, and from a wall that it would show beyond.
            let shore: Vec2 =
                Direction::ALL.into_iter().filter(|&side| !light.is_floor(at.step(side))).map(Direction::vector).sum();
            let (middle, radius) = (at.centre() - shore * 0.2, POOL_RADIUS + chance(at, 3.0) * 0.09);
            for (layer, colour, radius) in [(Layer::PoolEdges, edge, radius + EDGE_WIDTH), (Layer::Pools, fill, radius)]
            {
                let area = Rect::from_center_half_size(middle, Vec2::splat(radius));
                canvas.quad(layer, Quad::level(area, CLEARANCE, Shape::Disc, Paint::of(colour)));
            }
            let glint = Rect::from_center_size(astray(4.0), Vec2::new(0.34, 0.07));
            canvas.quad(
                Layer::Marks,
                Quad::level(glint, CLEARANCE, Shape::Disc, Paint::of(edge).faded(0.45 * (clock * 1.4).sin().max(0.0))),
            );
        }
        flat.into_iter().for_each(|sprite| canvas.decal(sprite, at.centre(), paint));
        for (sprite, salt) in tufts.into_iter().flat_map(|sprite| [(sprite, 5.0), (sprite, 7.0)]) {
            let tuft = Billboard::standing(sprite, astray(salt) + Vec2::X * (salt - 6.0) * 0.2);
            canvas.billboard(
                Layer::Scenery(tuft.at.z),
                Billboard { paint, turn: 0.1 * (clock * 1.6 + salt).sin(), ..tuft },
            );
        }
        if flames {
            let (foot, height) = (astray(9.0) + Vec2::Y * 0.15, 0.7 + chance(at, 11.0) * 0.4);
            canvas.flame(Layer::Scenery(foot.y), content.rules().sprites.flames, lift(foot, 0.0), height, clock);
            particles.smoulder(foot, time.delta_secs());
        }
    }
}
