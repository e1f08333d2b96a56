//! Immediate-mode drawing: the systems of a frame queue quads, each in a layer.

use std::f32::consts::FRAC_PI_4;

use bevy::ecs::system::SystemParam;
use bevy::math::Affine2;

use super::atlas::{Atlas, AtlasSlot};
use super::camera::SCREEN_UP;
use super::prelude::*;
use super::quads::{Quad, QuadShader, QuadTexture, corners_around, corners_of, horizontal_corners};
use super::rig::RigPose;
use crate::content::defs::Sprite;
use crate::settings::{Quality, Settings};

/// The height of decals and other marks above the floor, in tiles, which prevents z-fighting.
pub(super) const DECAL_HEIGHT: f32 = 0.02;
/// The width of a sprite's outline, in tiles.
const OUTLINE_WIDTH: f32 = 0.036;
/// Flames on the floor run together with those up to this many tiles behind them.
const FLAME_MERGE_DISTANCE: f32 = 1.3;

/// The draw order, from the bottom up.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum DrawLayer {
    /// Drawn into the light texture, and not on the screen.
    Lights,
    Terrain,
    /// Drawn after the terrain, which hides most of it: towers, and then the sky.
    Distance,
    Sky,
    /// A tileset's details.
    Details,
    /// What lies on the floor, and the lines along the edges of the terrain.
    Floor,
    Pools,
    /// Shadows and glows. Walls hide only the layers up to this one.
    Marks,
    /// Props, corpses and flames. The number is the `y` position on the floor, so nearer sprites cover further ones.
    Scenery(f32),
    /// Smoke, gas and fireballs, which hide no creature and no warning.
    Smoke,
    /// The marks of where attacks will land.
    Warnings,
    /// Mobs and items. The number is the `y` position on the floor.
    Actors(f32),
    Effects,
    /// Drawn above mobs and effects, so that nothing hides a player.
    Players(f32),
    /// Drawn last, after bloom.
    EnemyShots,
}

#[derive(Resource, Default)]
pub(super) struct QueuedQuads(pub Vec<(DrawLayer, Quad)>);

/// How the room's light changes a sprite. `sprite.wgsl` relies on the order of the variants.
#[derive(Clone, Copy)]
pub(super) enum Lighting {
    Unlit,
    /// Never too dark to read.
    Actor,
    /// As dark as the room.
    Scenery,
    /// A dark shape on the floor, which points away from the lamps.
    Shadow,
}

/// Which of a flame's bands of colour a quad draws. `effects.wgsl` relies on the order of the variants.
#[derive(Clone, Copy)]
enum FlameBands {
    All,
    Outer,
    Inner,
}

/// A sprite that faces the camera.
#[derive(Clone, Copy)]
pub(super) struct Billboard {
    pub sprite: Id<Sprite>,
    pub at: Vec3,
    /// The point of the sprite that is placed at `at` and that it rotates about: 0 for the bottom centre, 1 for the top
    /// centre.
    pub pivot: f32,
    /// A negative `x` mirrors the sprite.
    pub scale: Vec2,
    /// Clockwise on screen, in radians.
    pub rotation: f32,
    pub paint: Paint,
    /// From 0 to 1, brightens the sprite and then fills it with `paint`.
    pub flash: f32,
    pub lighting: Lighting,
}

impl Billboard {
    /// A lit sprite whose bottom edge is on the floor at `at`.
    pub fn standing(sprite: Id<Sprite>, at: Vec2) -> Self {
        // A body's position is the centre of its square, and its feet are drawn a little in front of that.
        Self { pivot: 0.0, lighting: Lighting::Actor, ..Self::floating(sprite, to_world(at + Vec2::Y * 0.18, 0.0)) }
    }

    /// An unlit sprite that is centred on `at`.
    pub fn floating(sprite: Id<Sprite>, at: Vec3) -> Self {
        Self {
            sprite,
            at,
            pivot: 0.5,
            scale: Vec2::ONE,
            rotation: 0.0,
            paint: Paint::WHITE,
            flash: 0.0,
            lighting: Lighting::Unlit,
        }
    }

    /// Rotates the sprite to point along `heading` on the floor, and mirrors it so that it is never upside down.
    pub fn pointing(self, heading: Vec2) -> Self {
        let rotation = Vec2::new(heading.x, -heading.y * SCREEN_UP.z).to_angle();
        Self { rotation, scale: self.scale * Vec2::new(1.0, heading.x.signum()), ..self }
    }

    /// The quad of a picture whose corners are at `corners`, in tiles from the top left of a sprite of `size`.
    fn quad(&self, size: Vec2, slot: AtlasSlot, corners: [Vec2; 4]) -> Quad {
        let rotation = Vec2::from_angle(self.rotation);
        let pivot = size * Vec2::new(0.5, 1.0 - self.pivot);
        let corners = corners.map(|corner| {
            let offset = rotation.rotate((corner - pivot) * self.scale);
            self.at + Vec3::X * offset.x - SCREEN_UP * offset.y
        });
        sprite_quad(slot, corners, self.paint, self.flash, self.lighting, self.at.xz())
    }
}

/// `lit_at` is the point of the floor whose light falls on the sprite.
pub(super) fn sprite_quad(
    slot: AtlasSlot,
    corners: [Vec3; 4],
    paint: Paint,
    flash: f32,
    lighting: Lighting,
    lit_at: Vec2,
) -> Quad {
    let parameters = Vec4::new(lit_at.x, lit_at.y, flash, f32::from(lighting as u8));
    let quad = Quad::shaded_by(QuadShader::Sprite, corners, paint, parameters);
    Quad { uvs: corners_of(slot.uv), texture: Some(QuadTexture::AtlasPage(slot.page)), ..quad }
}

/// Immediate-mode drawing of quads in the world, for one frame.
#[derive(SystemParam)]
pub(super) struct WorldCanvas<'w> {
    queued: ResMut<'w, QueuedQuads>,
    pub atlas: Res<'w, Atlas>,
    pub settings: Res<'w, Settings>,
    pub quality: Res<'w, Quality>,
}

impl WorldCanvas<'_> {
    /// Whether to leave out what only decorates and costs many pixels.
    pub fn is_low_quality(&self) -> bool {
        *self.quality == Quality::Low
    }

    pub fn quad(&mut self, layer: DrawLayer, quad: Quad) {
        self.queued.0.push((layer, quad));
    }

    pub fn billboard(&mut self, layer: DrawLayer, billboard: Billboard) {
        self.posed(layer, billboard, &RigPose::default());
    }

    /// Draws `billboard` with its parts moved by `pose`.
    pub fn posed(&mut self, layer: DrawLayer, billboard: Billboard, pose: &RigPose) {
        self.sprite(layer, Billboard { flash: billboard.flash * self.settings.flash_brightness(), ..billboard }, pose);
    }

    /// An outline in the paint of `billboard`, which must be drawn after it.
    pub fn outline(&mut self, layer: DrawLayer, billboard: Billboard, pose: &RigPose) {
        let step = if self.is_low_quality() { 2 } else { 1 };
        self.silhouettes(layer, billboard, pose, (1..9).step_by(step));
    }

    /// Like `outline`, but only along the upper edges, as if lit from behind.
    pub fn top_outline(&mut self, layer: DrawLayer, billboard: Billboard, pose: &RigPose) {
        self.silhouettes(layer, billboard, pose, std::iter::once(2));
    }

    /// One silhouette for each direction in `eighths`, which are eighths of a turn from the right towards the top.
    fn silhouettes(
        &mut self,
        layer: DrawLayer,
        billboard: Billboard,
        pose: &RigPose,
        eighths: impl Iterator<Item = u8>,
    ) {
        for eighth in eighths {
            let offset = Vec2::from_angle(f32::from(eighth) * FRAC_PI_4) * OUTLINE_WIDTH;
            let at = billboard.at + Vec3::X * offset.x + SCREEN_UP * offset.y;
            self.sprite(layer, Billboard { at, flash: 1.0, lighting: Lighting::Unlit, ..billboard }, pose);
        }
    }

    fn sprite(&mut self, layer: DrawLayer, billboard: Billboard, pose: &RigPose) {
        let whole = self.atlas.slot(billboard.sprite);
        let mut add = |slot: AtlasSlot, transform: Affine2| {
            let corners = corners_of(Rect::from_corners(Vec2::ZERO, slot.size));
            let corners = corners.map(|corner| transform.transform_point2(corner));
            self.queued.0.push((layer, billboard.quad(whole.size, slot, corners)));
        };
        if pose.parts.is_empty() {
            add(whole, pose.whole);
        }
        self.atlas.parts(billboard.sprite).iter().zip(&pose.parts).for_each(|(&slot, &transform)| add(slot, transform));
    }

    /// Draws only the rectangle `piece` of `billboard`, from 0 to 1 on each axis, centred on its position.
    pub fn piece(&mut self, layer: DrawLayer, billboard: Billboard, piece: Rect) {
        let whole = self.atlas.slot(billboard.sprite);
        let size = whole.size * piece.size();
        let mut quad = billboard.quad(size, whole, corners_of(Rect::from_corners(Vec2::ZERO, size)));
        quad.uvs = corners_of(piece).map(|corner| whole.uv.min + whole.uv.size() * corner);
        // A triangle looks more broken than a rectangle does.
        quad.corners[1] = quad.corners[0].midpoint(quad.corners[1]);
        quad.uvs[1] = quad.uvs[0].midpoint(quad.uvs[1]);
        (quad.corners[0], quad.uvs[0]) = (quad.corners[1], quad.uvs[1]);
        self.quad(layer, quad);
    }

    /// A plain shape that faces the camera.
    pub fn facing_shape(&mut self, layer: DrawLayer, shape: QuadShape, at: Vec3, radius: f32, paint: Paint) {
        self.quad(layer, Quad::new(facing_corners(at, radius), shape, paint));
    }

    /// A plain shape on the floor.
    pub fn floor_shape(&mut self, shape: QuadShape, at: Vec2, radius: f32, paint: Paint) {
        self.quad(
            DrawLayer::Marks,
            Quad::horizontal(Rect::from_center_half_size(at, Vec2::splat(radius)), DECAL_HEIGHT, shape, paint),
        );
    }

    /// A solid quad on the floor, with any four corners.
    pub fn floor_quad(&mut self, corners: [Vec2; 4], paint: Paint) {
        self.quad(
            DrawLayer::Marks,
            Quad::new(corners.map(|corner| to_world(corner, DECAL_HEIGHT)), QuadShape::Solid, paint),
        );
    }

    /// A smooth line between two points, which faces the camera.
    pub fn line(&mut self, layer: DrawLayer, from: Vec3, to: Vec3, half_width: f32, paint: Paint) {
        let across = (to - from).cross(Vec3::X.cross(SCREEN_UP)).normalize_or_zero() * half_width;
        self.quad(layer, Quad::line(from, to, across, paint));
    }

    pub fn shadow(&mut self, at: Vec2, radius: f32) {
        let area = Rect::from_center_half_size(at + Vec2::Y * 0.12, Vec2::new(radius, radius * 0.72) * 1.3);
        self.quad(DrawLayer::Marks, Quad::horizontal(area, DECAL_HEIGHT, QuadShape::Shadow, Paint::BLACK.faded(0.7)));
    }

    /// The shadow that the lamps throw of `billboard`, which stands at `feet`.
    pub fn cast_shadow(&mut self, billboard: Billboard, pose: &RigPose, feet: Vec2) {
        if self.is_low_quality() {
            return;
        }
        let first = self.queued.0.len();
        self.sprite(DrawLayer::Marks, Billboard { lighting: Lighting::Shadow, ..billboard }, pose);
        for (_, quad) in &mut self.queued.0[first..] {
            quad.parameters[0] = quad.parameters[0].with_xy(feet);
        }
    }

    /// A flame `height` tiles tall that stands on `at`. `animation_secs` drives the flicker. At low quality it is one
    /// of the sprites `frames`.
    pub fn flame(&mut self, layer: DrawLayer, frames: [Id<Sprite>; 3], at: Vec3, height: f32, animation_secs: f32) {
        if self.is_low_quality() {
            let sprite = frames[(animation_secs * 9.0) as usize % frames.len()];
            let scale =
                Vec2::new(1.0, 1.0 + 0.12 * (animation_secs * 17.0).sin()) * height / self.atlas.slot(sprite).size.y;
            let rotation = 0.1 * (animation_secs * 6.0).sin();
            return self.billboard(layer, Billboard { scale, rotation, pivot: 0.0, ..Billboard::floating(sprite, at) });
        }
        self.quad(layer, flame_quad(at, height, animation_secs, FlameBands::All));
    }

    /// A flame on the floor that runs together with its neighbours, because its outer bands are drawn behind them.
    pub fn flame_of_field(&mut self, frames: [Id<Sprite>; 3], at: Vec2, height: f32, animation_secs: f32) {
        if self.is_low_quality() {
            return self.flame(DrawLayer::Scenery(at.y), frames, to_world(at, 0.0), height, animation_secs);
        }
        for (behind, bands) in [(FLAME_MERGE_DISTANCE, FlameBands::Outer), (0.0, FlameBands::Inner)] {
            self.quad(DrawLayer::Scenery(at.y - behind), flame_quad(to_world(at, 0.0), height, animation_secs, bands));
        }
    }

    /// A billowing cloud that faces the camera. `phase` changes its shape smoothly.
    pub fn cloud(&mut self, at: Vec3, radius: f32, paint: Paint, phase: f32) {
        let quad = Quad::shaded_by(QuadShader::Cloud, facing_corners(at, radius), paint, Vec4::X * phase);
        self.quad(DrawLayer::Smoke, quad);
    }

    /// A sprite that lies on the floor, in the room's light.
    pub fn decal(&mut self, sprite: Id<Sprite>, at: Vec2, paint: Paint) {
        let slot = self.atlas.slot(sprite);
        let corners = horizontal_corners(Rect::from_center_size(at, slot.size), DECAL_HEIGHT);
        self.quad(DrawLayer::Floor, sprite_quad(slot, corners, paint, 0.0, Lighting::Scenery, at));
    }
}

fn flame_quad(at: Vec3, height: f32, animation_secs: f32, bands: FlameBands) -> Quad {
    let half_width = height.powf(0.6) * 0.56;
    let corners = corners_around(at + SCREEN_UP * height * 0.66, Vec3::X * half_width, SCREEN_UP * height * 0.75);
    Quad::shaded_by(
        QuadShader::Flame,
        corners,
        Paint::WHITE,
        Vec4::new(animation_secs, f32::from(bands as u8), 0.0, 0.0),
    )
}

pub(super) fn facing_corners(at: Vec3, radius: f32) -> [Vec3; 4] {
    corners_around(at, Vec3::X * radius, SCREEN_UP * radius)
}
