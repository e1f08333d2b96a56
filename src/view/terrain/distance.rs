//! Draws what lies far below the keep: towers, and behind them the sky.

use super::drawer::{DrawnTile, TerrainDrawer, distant, upright_corners};
use crate::grid::{Bounds, Direction, Tile};
use crate::view::prelude::*;
use crate::view::quads::{Quad, QuadShader, TextureRole, corners_of, edge_of, horizontal_corners};
use crate::view::tile_noise;

/// Each square of this many tiles may have one tower.
const TOWER_SPACING: i32 = 10;
/// A tower fades into the sky this far below its top, in tiles.
const TOWER_HEIGHT: f32 = 11.0;
/// The sky is a plane this far below the floor, and this many tiles from its middle to its edge.
const SKY_DEPTH: f32 = 60.0;
const SKY_EXTENT: f32 = 2000.0;
/// The sky around the keep is dimmed, so that the room stands out. `distant_terrain` in `terrain.wgsl` fades to it.
const SKY_BRIGHTNESS: f32 = 0.55;

impl TerrainDrawer<'_, '_> {
    pub fn draw_distance(&mut self) {
        let bounds = self.tiles.bounds();
        let sky = horizontal_corners(Rect::from_center_half_size(bounds.centre(), Vec2::splat(SKY_EXTENT)), -SKY_DEPTH);
        self.canvas.quad(DrawLayer::Sky, Quad::shaded_by(QuadShader::Sky, sky, Paint::WHITE, Vec4::X * SKY_BRIGHTNESS));

        let Some(style) = self.tiles.main_tile().and_then(|at| self.tile(at)) else { return };
        // What lies below shows further south than it is, so more is drawn to the north.
        let [first, last] = [bounds.origin.xy() - IVec2::new(10, 22), bounds.last().xy() + IVec2::new(10, -6)]
            .map(|corner| Tile::from(corner.div_euclid(IVec2::splat(TOWER_SPACING))));
        let has_tower = |&square: &Tile| tile_noise(square, 50.0) < style.tileset.sky.towers.0;
        let squares: Vec<_> = Bounds::between(first, last).tiles().filter(has_tower).collect();
        // The nearest are drawn first, so that what they hide is not shaded.
        squares.into_iter().rev().for_each(|square| self.draw_tower(style, square));
    }

    fn draw_tower(&mut self, style: DrawnTile, square: Tile) {
        let noise = |salt| tile_noise(square, salt);
        let centre = (square.centre() + (Vec2::new(noise(51.0), noise(52.0)) - 0.5) * 0.45) * TOWER_SPACING as f32;
        let half = 1.5 + noise(53.0) * 1.1;
        let top = -8.0 - 10.0 * noise(54.0);
        let mut quads = Vec::new();
        let area = Rect::from_center_half_size(centre, Vec2::splat(half));
        if style.is_rock() {
            add_spire(&mut quads, style, TextureRole::Top, area.inflate(2.0), top + 2.0, top - TOWER_HEIGHT);
        } else {
            add_box(&mut quads, style, area, top, top - TOWER_HEIGHT);
            if noise(55.0) < 0.45 {
                add_spire(&mut quads, style, TextureRole::Roof, area.inflate(0.35), top + half * 2.3, top);
            } else {
                for step in Tile::default().around(2).tiles().map(Tile::xy).filter(|step| step.abs().max_element() == 2)
                {
                    let merlon =
                        Rect::from_center_size(centre + step.as_vec2() * half * 0.445, Vec2::splat(half * 0.24));
                    add_box(&mut quads, style, merlon, top + 0.6, top);
                }
            }
        }
        let haze = 0.12 - top * 0.02;
        for quad in quads {
            self.canvas.quad(DrawLayer::Distance, distant(quad, haze, top, top - TOWER_HEIGHT));
        }
        for storey in [1.0, 2.0, 3.0].into_iter().filter(|&storey| !style.is_rock() && noise(56.0 + storey) < 0.6) {
            let left = Vec2::new(centre.x + (noise(60.0 + storey) - 0.5) * half * 1.4, area.max.y + 0.03);
            let corners = upright_corners([left, left + Vec2::X * 0.3], top - storey * 1.9, top - storey * 1.9 - 0.8);
            let mut window = distant(style.face(Direction::Down, corners, [1.0; 2]), haze, top, top - TOWER_HEIGHT);
            window.paints = [Paint::of(Paint::FIRE).mixed(Paint::of(Paint::GOLD), 0.4).shaded(0.9); 4];
            window.parameters[0].w = 1.0;
            self.canvas.quad(DrawLayer::Distance, window);
        }
    }
}

fn add_box(quads: &mut Vec<Quad>, style: DrawnTile, area: Rect, top: f32, bottom: f32) {
    quads.push(style.top(TextureRole::Top, horizontal_corners(area, top), Paint::WHITE.shaded(2.2), 0.0, 0.0));
    let corners = corners_of(area);
    for side in [Direction::Right, Direction::Down, Direction::Left] {
        quads.push(style.face(side, upright_corners(edge_of(corners, side), top, bottom), [0.75, 0.45]));
    }
}

/// A pyramid on `base`.
fn add_spire(quads: &mut Vec<Quad>, style: DrawnTile, role: TextureRole, base: Rect, top: f32, bottom: f32) {
    let (tip, corners) = (to_world(base.center(), top), horizontal_corners(base, bottom));
    for (side, brightness) in [0.9, 0.5, 1.1, 1.9].into_iter().enumerate() {
        let triangle = [tip, tip, corners[side], corners[(side + 1) % 4]];
        quads.push(style.top(role, triangle, Paint::WHITE.shaded(brightness), 0.0, 0.0));
    }
}
