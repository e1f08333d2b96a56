//! Draws the surfaces that cover floor tiles: pools, webs, grass and flames, and the burn marks that they leave.

use super::canvas::DECAL_HEIGHT;
use super::light::LightMap;
use super::particles::Particles;
use super::prelude::*;
use super::quads::Quad;
use super::tile_noise;
use crate::content::defs::SurfaceLook;
use crate::grid::{Direction, Tile};
use crate::sim::state::Surfaces;

/// The radius of the disc that is drawn for each tile of a pool. Four discs must cover the corner between their tiles.
const POOL_RADIUS: f32 = 0.73;
const EDGE_WIDTH: f32 = 0.06;

pub(super) fn draw(
    time: Res<Time>,
    content: Res<Content>,
    surfaces: Res<Surfaces>,
    light: Res<LightMap>,
    mut particles: ResMut<Particles>,
    mut canvas: WorldCanvas,
) {
    for at in light.bounds().tiles().filter(|&at| light.is_floor(at)) {
        let jittered =
            |salt: f32| at.centre() + (Vec2::new(tile_noise(at, salt), tile_noise(at, salt + 1.0)) - 0.5) * 0.5;
        let paint = light.scenery_tint(at);
        let animation_secs = time.elapsed_secs_wrapped() + tile_noise(at, 0.0) * 9.0;
        if let Some(scar) = surfaces.scar(at) {
            canvas.decal(scar, jittered(2.0), Paint::WHITE.faded(0.75));
        }
        let is_hole = |at| surfaces.at(at).is_some_and(|surface| content[surface].pit);
        if is_hole(at) {
            draw_hole(at, is_hole, &mut canvas);
        }
        let Some(&SurfaceLook { pool, flat, tufts, flames, .. }) =
            surfaces.at(at).map(|surface| &content[surface].look)
        else {
            continue;
        };
        if let Some((fill, edge)) = pool {
            // The disc is shifted away from pits and walls, so that it does not overlap them.
            let towards_edges: Vec2 =
                Direction::ALL.into_iter().filter(|&side| !light.is_floor(at.step(side))).map(Direction::vector).sum();
            let middle = at.centre() - towards_edges * 0.2;
            let radius = POOL_RADIUS + tile_noise(at, 3.0) * 0.09;
            for (layer, colour, radius) in
                [(DrawLayer::PoolEdges, edge, radius + EDGE_WIDTH), (DrawLayer::Pools, fill, radius)]
            {
                let area = Rect::from_center_half_size(middle, Vec2::splat(radius));
                canvas.quad(layer, Quad::horizontal(area, DECAL_HEIGHT, QuadShape::Disc, Paint::of(colour)));
            }
            let glint = Rect::from_center_size(jittered(4.0), Vec2::new(0.34, 0.07));
            canvas.quad(
                DrawLayer::Marks,
                Quad::horizontal(
                    glint,
                    DECAL_HEIGHT,
                    QuadShape::Disc,
                    Paint::of(edge).faded(0.45 * (animation_secs * 1.4).sin().max(0.0)),
                ),
            );
        }
        if let Some(sprite) = flat {
            canvas.decal(sprite, at.centre(), paint);
        }
        for (sprite, salt) in tufts.into_iter().flat_map(|sprite| [(sprite, 5.0), (sprite, 7.0)]) {
            let tuft = Billboard::standing(sprite, jittered(salt) + Vec2::X * (salt - 6.0) * 0.2);
            canvas.billboard(
                DrawLayer::Scenery(tuft.at.z),
                Billboard { paint, rotation: 0.1 * (animation_secs * 1.6 + salt).sin(), ..tuft },
            );
        }
        if flames {
            let base = jittered(9.0) + Vec2::Y * 0.15;
            let height = 0.7 + tile_noise(at, 11.0) * 0.4;
            canvas.flame(
                DrawLayer::Scenery(base.y),
                content.rules().sprites.flames,
                to_world(base, 0.0),
                height,
                animation_secs,
            );
            particles.emit_smoke(base, time.delta_secs());
        }
    }
}

/// A black square, with a pale lip on each side that is not next to another hole.
fn draw_hole(at: Tile, is_hole: impl Fn(Tile) -> bool, canvas: &mut WorldCanvas) {
    let square = Rect::from_center_size(at.centre(), Vec2::ONE);
    canvas.quad(DrawLayer::Pools, Quad::horizontal(square, DECAL_HEIGHT, QuadShape::Solid, Paint::BLACK));
    for side in Direction::ALL.into_iter().filter(|&side| !is_hole(at.step(side))).map(Direction::vector) {
        let [outer, inner] = [0.5, 0.44].map(|distance| at.centre() + side * distance);
        let along = side.perp() * 0.4;
        canvas.floor_quad(
            [outer - along, outer + along, inner + along, inner - along],
            Paint::of(Paint::DANGER).mixed(Paint::WHITE, 0.5).faded(0.7),
        );
    }
}
