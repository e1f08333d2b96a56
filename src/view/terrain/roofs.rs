//! Draws the hipped roofs of rooms that have not been visited.

use super::builder::{DrawnTile, TerrainMeshBuilder, upright_corners};
use super::tile_map::EAVES_HEIGHT;
use crate::grid::{Bounds, Direction, Tile};
use crate::view::prelude::*;
use crate::view::quads::{QuadShader, TextureRole};

/// A roof rises by this many tiles for each tile from its edge, and is flat from this far in.
const PITCH: f32 = 0.5;
const MAX_RUN: i32 = 3;

impl TerrainMeshBuilder<'_, '_> {
    pub fn draw_roof(&mut self, drawn: DrawnTile) {
        let corners = drawn.corners().map(|corner| {
            let height = EAVES_HEIGHT + PITCH * self.run_to_edge(corner) as f32;
            drawn.corner_at(corner, height.min(1.0)) + Vec3::Y * (height - 1.0)
        });
        let [a, b, c, d] = corners;
        // A tile on a hip or in a valley folds along the diagonal whose ends differ most in height.
        let triangles =
            if (a.y - c.y).abs() >= (b.y - d.y).abs() { [[a, b, c], [a, c, d]] } else { [[a, b, d], [b, c, d]] };
        for [first, second, third] in triangles {
            let normal = (third - first).cross(second - first).normalize();
            let paint = Paint::WHITE.shaded((0.85 - normal.x * 0.9 - normal.z * 0.55).max(0.25)).faded(drawn.tile.roof);
            let mut quad = drawn.top(TextureRole::Roof, [first, second, third, third], paint, 0.0, 0.0);
            // The rows of slates run along the slope.
            if drawn.tileset.unevenness.0 < 0.5 && normal.x.abs() > normal.z.abs() + 0.1 {
                quad.uvs = quad.uvs.map(|uv| Vec2::new(uv.y, uv.x * normal.x.signum()));
            }
            if drawn.tile.roof < 1.0 {
                quad.shader = QuadShader::FadingTerrain;
            }
            self.canvas.quad(if drawn.tile.roof < 1.0 { DrawLayer::Effects } else { DrawLayer::Terrain }, quad);
        }
        if drawn.tile.roof < 1.0 {
            return;
        }
        for side in Direction::ALL {
            let neighbour = self.tiles.get(drawn.at.step(side));
            if neighbour.height < EAVES_HEIGHT {
                let face = drawn.face(
                    side,
                    upright_corners(drawn.edge(side), EAVES_HEIGHT, neighbour.height.max(-1.0)),
                    [0.08, 0.0],
                );
                self.canvas.quad(DrawLayer::Terrain, face);
                self.draw_rim(drawn, side, [corners[side as usize], corners[(side as usize + 1) % 4]], 0.6);
            }
        }
    }

    /// How many tiles a corner of the grid is from the edge of its roof, up to `MAX_RUN`.
    fn run_to_edge(&self, corner: Vec2) -> i32 {
        let is_roofed = |run: &i32| {
            let around = Bounds::new(Tile::at(corner + 0.5).offset(IVec2::splat(-run)), IVec2::splat(run * 2));
            around.tiles().all(|at| self.tiles.get(at).roof > 0.0)
        };
        (1..=MAX_RUN).take_while(is_roofed).count() as i32
    }
}
