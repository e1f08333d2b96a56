//! Draws the hipped roofs of rooms that have not been revealed.

use super::drawer::{DrawnTile, TerrainDrawer, distant, upright_corners};
use super::tile_map::EAVES_HEIGHT;
use crate::grid::{Bounds, Direction, Tile};
use crate::view::prelude::*;
use crate::view::quads::{Quad, QuadShader, TextureRole, edge_of};

/// A roof rises by this many tiles for each tile from its edge, and is flat from this far in.
const PITCH: f32 = 0.5;
const MAX_RUN: i32 = 3;
/// How far a roof fades into the sky, so that it does not draw the eye from the room.
const HAZE: f32 = 0.12;

impl TerrainDrawer<'_, '_> {
    pub fn draw_roof(&mut self, drawn: DrawnTile) {
        let corners = self.roof_corners(drawn);
        let [a, b, c, d] = corners;
        // A tile on a hip or in a valley folds along the diagonal whose ends differ most in height.
        let folds_from_top_left = (a.y - c.y).abs() >= (b.y - d.y).abs();
        let triangles = if folds_from_top_left { [[a, b, c], [a, c, d]] } else { [[a, b, d], [b, c, d]] };
        for [first, second, third] in triangles {
            let normal = (third - first).cross(second - first).normalize();
            let paint = Paint::WHITE.shaded((0.85 - normal.x * 0.9 - normal.z * 0.55).max(0.25)).faded(drawn.tile.roof);
            let mut quad = drawn.top(TextureRole::Roof, [first, second, third, third], paint, 0.0, 0.0);
            // The rows of slates run along the slope.
            if !drawn.is_rock() && normal.x.abs() > normal.z.abs() + 0.1 {
                quad.uvs = quad.uvs.map(|uv| Vec2::new(uv.y, uv.x * normal.x.signum()));
            }
            if drawn.tile.roof < 1.0 {
                self.canvas.quad(DrawLayer::Effects, Quad { shader: QuadShader::FadingTerrain, ..quad });
            } else {
                self.canvas.quad(DrawLayer::Terrain, distant(quad, HAZE, 0.0, -1.0));
            }
        }
        if drawn.tile.roof < 1.0 {
            return;
        }
        if !drawn.is_rock() {
            self.draw_ridges(drawn, corners, folds_from_top_left);
        }
        for side in Direction::ALL {
            let neighbour = self.tiles.get(drawn.at.step(side));
            if neighbour.height < EAVES_HEIGHT {
                let opening = upright_corners(drawn.edge(side), EAVES_HEIGHT, neighbour.height.max(-1.0));
                if drawn.tile.geometry.is_open() && self.tiles.is_end_of_porch(drawn.at.step(side)) {
                    self.draw_floor_under_eaves(drawn, side);
                } else {
                    self.canvas.quad(DrawLayer::Terrain, drawn.face(side, opening, [0.08, 0.0]));
                }
                self.draw_rim(drawn, side, edge_of(corners, side), 0.6);
            }
        }
    }

    /// Continues a porch's floor as far under the roof as the camera can see.
    fn draw_floor_under_eaves(&mut self, drawn: DrawnTile, porch: Direction) {
        for offset in [Vec2::ZERO, -porch.vector(), porch.vector().perp(), -porch.vector().perp()] {
            let corners = drawn.corners().map(|corner| to_world(corner + offset, 0.0));
            self.canvas
                .quad(DrawLayer::Terrain, drawn.top(TextureRole::Floor, corners, Paint::WHITE.shaded(0.5), 0.0, 1.0));
        }
    }

    pub(super) fn roof_corners(&self, drawn: DrawnTile) -> [Vec3; 4] {
        drawn.corners().map(|corner| {
            let height = EAVES_HEIGHT + PITCH * self.run_to_edge(corner) as f32;
            drawn.corner_at(corner, height.min(1.0)) + Vec3::Y * (height - 1.0)
        })
    }

    /// Draws a line along each fold of the roof on this tile.
    fn draw_ridges(&mut self, drawn: DrawnTile, corners: [Vec3; 4], folds_from_top_left: bool) {
        let [a, b, c, d] = corners;
        let diagonal = if folds_from_top_left { [a, c] } else { [b, d] };
        let is_folded = (a.y + c.y - b.y - d.y).abs() > PITCH / 2.0;
        let is_ridge = |side: &Direction| {
            let runs = |steps: f32| drawn.edge(*side).map(|end| self.run_to_edge(end + side.vector() * steps));
            let ([left, right], before, beyond) = (runs(0.0), runs(-1.0), runs(1.0));
            left == right && before.iter().all(|&run| run < left) && beyond.iter().all(|&run| run <= left)
        };
        let ridges = Direction::ALL.into_iter().filter(is_ridge);
        let ridges = ridges.map(|side| edge_of(corners, side));
        let pale = Paint::of(drawn.tileset.roof.unwrap_or(drawn.tileset.wall_face))
            .mixed(Paint::of(drawn.tileset.rim), 0.5)
            .shaded(0.26);
        for ends in ridges.chain(is_folded.then_some(diagonal)).collect::<Vec<_>>() {
            let [from, to] = ends.map(|end| end + Vec3::Y * 0.08);
            let across = (to - from).cross(Vec3::Y).normalize();
            for (half_width, paint) in [(0.08, Paint::BLACK.faded(0.45)), (0.045, pale)] {
                self.canvas.quad(DrawLayer::Floor, Quad::line(from, to, across * half_width, paint));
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
