//! Draws the surfaces that cover floor tiles: pools, webs, grass and flames, and the burn marks that they leave.

use super::canvas::{DECAL_HEIGHT, Lighting};
use super::particles::Particles;
use super::prelude::*;
use super::quads::{Quad, QuadShader, QuadTexture, TextureRole, horizontal_corners};
use super::terrain::{TileGeometry, TileMap};
use super::tile_noise;
use crate::content::defs::SurfaceLook;
use crate::grid::Tile;
use crate::sim::state::Surfaces;

/// How much of a pool a pit counts as having, which keeps the shore back from the drop.
const PIT_COVER: f32 = -0.9;
/// The fraction of burn marks that are drawn at low quality.
const LOW_QUALITY_SCARS: f32 = 0.3;

pub(super) fn draw(
    time: Res<Time>,
    content: Res<Content>,
    surfaces: Res<Surfaces>,
    tiles: Res<TileMap>,
    mut particles: ResMut<Particles>,
    mut canvas: WorldCanvas,
) {
    let is_low = canvas.is_low_quality();
    for at in tiles.bounds().tiles() {
        draw_pools(&content, &surfaces, &tiles, at, &mut canvas);
        if !is_low {
            draw_embers(&content, &surfaces, &tiles, at, &mut canvas);
        }
        if !tiles.is_floor(at) {
            continue;
        }
        let jittered =
            |salt: f32| at.centre() + (Vec2::new(tile_noise(at, salt), tile_noise(at, salt + 1.0)) - 0.5) * 0.5;
        let animation_secs = time.elapsed_secs_wrapped() + tile_noise(at, 0.0) * 9.0;
        if let Some(scar) = surfaces.scar(at)
            && (!is_low || tile_noise(at, 1.0) < LOW_QUALITY_SCARS)
        {
            canvas.decal(scar, jittered(2.0), Paint::WHITE.faded(0.6));
        }
        let Some(&SurfaceLook { flat, tufts, flames, arcs, .. }) =
            surfaces.at(at).map(|surface| &content[surface].look)
        else {
            continue;
        };
        if let Some(sprite) = flat {
            canvas.decal(sprite, at.centre(), Paint::WHITE);
        }
        for (sprite, salt) in tufts.into_iter().flat_map(|sprite| [(sprite, 5.0), (sprite, 7.0)]) {
            let tuft = Billboard::standing(sprite, jittered(salt) + Vec2::X * (salt - 6.0) * 0.2);
            let rotation = 0.1 * (animation_secs * 1.6 + salt).sin();
            canvas
                .billboard(DrawLayer::Scenery(tuft.at.z), Billboard { rotation, lighting: Lighting::Scenery, ..tuft });
        }
        if let Some(colour) = arcs {
            particles.emit_arcs(at.centre(), Paint::of(colour), time.delta_secs());
        }
        if flames {
            let frames = content.rules().sprites.flames;
            // Flames are low at the edge of a field, and tall in its middle.
            let is_burning = |at: &Tile| surfaces.at(*at).is_some_and(|surface| content[surface].look.flames);
            let burning_neighbours = at.neighbours().into_iter().filter(is_burning).count() as f32;
            let swell = 1.0 + 0.22 * (animation_secs * 2.3).sin();
            let crowding = (burning_neighbours / 4.0).powi(2);
            // Only every other tile has a tall one, so that the floor and what stands in the fire show between them.
            let is_tall = at.xy().element_sum() % 2 == 0;
            let tallest =
                0.45 + f32::from(is_tall) * (0.2 + crowding * 0.7 + tile_noise(at, 11.0) * (0.3 + crowding * 0.4));
            let flames = [(9.0, tallest * swell), (12.0, 0.24 / swell)];
            for (salt, height) in flames.into_iter().take(if is_low || is_tall { 1 } else { flames.len() }) {
                // Flames draw towards the rest of their field, which rounds its corners.
                let inwards: Vec2 =
                    at.neighbours().into_iter().filter(is_burning).map(|next| next.centre() - at.centre()).sum();
                let base = jittered(salt).lerp(at.centre(), -0.7) + inwards * 0.2 + Vec2::Y * 0.2;
                canvas.flame_of_field(frames, base, height * if is_low { 0.75 } else { 1.0 }, animation_secs + salt);
            }
            particles.emit_from_flame(at.centre(), time.delta_secs());
        }
    }
}

/// `at` and the three tiles to its right and below, clockwise.
fn tiles_of_square(at: Tile) -> [Tile; 4] {
    [IVec2::ZERO, IVec2::X, IVec2::ONE, IVec2::Y].map(|offset| at.offset(offset))
}

/// The square between the centres of those tiles.
fn square(at: Tile) -> [Vec3; 4] {
    horizontal_corners(Rect::from_corners(at.centre(), at.centre() + 1.0), DECAL_HEIGHT)
}

/// Draws the charred and glowing floor under the flames of one square.
fn draw_embers(content: &Content, surfaces: &Surfaces, tiles: &TileMap, at: Tile, canvas: &mut WorldCanvas) {
    let is_burning =
        |at: Tile| tiles.is_floor(at) && surfaces.at(at).is_some_and(|surface| content[surface].look.flames);
    let corners = tiles_of_square(at);
    let Some(tileset) = corners.into_iter().find(|&at| is_burning(at)).and_then(|at| tiles.get(at).tileset) else {
        return;
    };
    let cover =
        corners.map(|at| if tiles.get(at).geometry == TileGeometry::Pit { PIT_COVER } else { is_burning(at).into() });
    // With reduced flashes the floor only smoulders.
    let paint = Paint::WHITE.shaded(canvas.settings.flash_brightness());
    let quad = Quad::shaded_by(QuadShader::Embers, square(at), paint, cover.into());
    canvas.quad(DrawLayer::Marks, Quad { texture: Some(QuadTexture::Baked(tileset, TextureRole::Floor)), ..quad });
}

/// Draws each pool's part of one square.
fn draw_pools(content: &Content, surfaces: &Surfaces, tiles: &TileMap, at: Tile, canvas: &mut WorldCanvas) {
    let corners = tiles_of_square(at);
    let found = corners.map(|at| tiles.is_floor(at).then(|| surfaces.at(at)).flatten());
    for (index, surface) in found.into_iter().enumerate().filter(|&(index, surface)| !found[..index].contains(&surface))
    {
        let Some(look) = surface.map(|surface| &content[surface].look) else { continue };
        let Some(((fill, edge), tileset)) = look.pool.zip(tiles.get(corners[index]).tileset) else { continue };
        let cover = [0, 1, 2, 3].map(|corner| match (found[corner], tiles.get(corners[corner]).geometry) {
            (other, _) if other == surface => 1.0,
            (_, TileGeometry::Pit) => PIT_COVER,
            // Two pools overlap where they meet, so that no floor shows between them.
            (Some(other), _) if content[other].look.pool.is_some() => 0.22,
            _ => 0.0,
        });
        let quad = Quad::pool(square(at), tileset, Paint::of(fill), Paint::of(edge), look.finish, cover.into());
        canvas.quad(DrawLayer::Pools, quad);
    }
}
