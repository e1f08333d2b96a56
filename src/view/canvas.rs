//! Collects everything that moves into one mesh, which is rebuilt on every frame.

use std::f32::consts::FRAC_PI_4;

use bevy::camera::visibility::NoFrustumCulling;
use bevy::ecs::system::SystemParam;

use super::atlas::Atlas;
use super::camera::SCREEN_UP;
use super::material::FlatMaterial;
use super::prelude::*;
use super::quads::{self, Quad};
use crate::content::defs::Sprite;
use crate::settings::Settings;

/// The height of decals and other marks above the floor, in tiles, which prevents z-fighting.
pub(super) const DECAL_HEIGHT: f32 = 0.02;
/// The width of a sprite's outline, in tiles.
const OUTLINE_WIDTH: f32 = 0.04;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<QueuedQuads>();
    app.add_systems(Update, spawn_mesh.run_if(resource_changed::<Atlas>).in_set(ViewSet::Animate));
    app.add_systems(Update, upload.in_set(ViewSet::Upload));
}

/// The draw order, from the bottom up. Walls hide only the layers up to `Marks`.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum DrawLayer {
    Floor,
    /// Pools cover what lies on the floor. All pool edges are drawn before any fill, so that neighbouring tiles merge.
    PoolEdges,
    Pools,
    /// Light, shadows, and the warnings of where attacks will land.
    Marks,
    /// Props and corpses. The number is the `y` position on the floor, so nearer sprites cover further ones.
    Scenery(f32),
    /// Mobs and items, which no prop may hide. The number is the `y` position on the floor.
    Actors(f32),
    Effects,
    /// Drawn above mobs and effects, so that nothing hides a player.
    Players(f32),
    EnemyShots,
}

#[derive(Resource, Default)]
struct QueuedQuads(Vec<(DrawLayer, Quad)>);

#[derive(Component)]
struct CanvasMesh;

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
    /// How white the sprite is drawn, from 0 to 1.
    pub flash: f32,
}

impl Billboard {
    /// A sprite whose bottom edge is on the floor at `at`.
    pub fn standing(sprite: Id<Sprite>, at: Vec2) -> Self {
        // A body's position is the centre of its square, and its feet are drawn a little in front of that.
        Self {
            sprite,
            at: to_world(at + Vec2::Y * 0.18, 0.0),
            pivot: 0.0,
            scale: Vec2::ONE,
            rotation: 0.0,
            paint: Paint::WHITE,
            flash: 0.0,
        }
    }

    /// A sprite that is centred on `at`.
    pub fn floating(sprite: Id<Sprite>, at: Vec3) -> Self {
        Self { at, pivot: 0.5, ..Self::standing(sprite, Vec2::ZERO) }
    }

    /// Rotates the sprite to point along `heading` on the floor, and mirrors it so that it is never upside down.
    pub fn pointing(self, heading: Vec2) -> Self {
        let rotation = Vec2::new(heading.x, -heading.y * SCREEN_UP.z).to_angle();
        Self { rotation, scale: self.scale * Vec2::new(1.0, heading.x.signum()), ..self }
    }
}

/// Immediate-mode drawing of quads in the world, for one frame.
#[derive(SystemParam)]
pub(super) struct WorldCanvas<'w> {
    queued: ResMut<'w, QueuedQuads>,
    pub atlas: Res<'w, Atlas>,
    pub settings: Res<'w, Settings>,
}

impl WorldCanvas<'_> {
    pub fn quad(&mut self, layer: DrawLayer, quad: Quad) {
        self.queued.0.push((layer, Quad { over_walls: layer > DrawLayer::Marks, ..quad }));
    }

    pub fn billboard(&mut self, layer: DrawLayer, billboard: Billboard) {
        self.sprite(layer, Billboard { flash: billboard.flash * self.settings.flash_brightness(), ..billboard });
    }

    /// A white outline for `billboard`, which must be drawn after it.
    pub fn outline(&mut self, layer: DrawLayer, billboard: Billboard) {
        for offset in (0..8_u8).map(|eighth| Vec2::from_angle(f32::from(eighth) * FRAC_PI_4) * OUTLINE_WIDTH) {
            self.sprite(
                layer,
                Billboard { at: billboard.at + Vec3::X * offset.x + SCREEN_UP * offset.y, flash: 1.0, ..billboard },
            );
        }
    }

    fn sprite(&mut self, layer: DrawLayer, billboard: Billboard) {
        let slot = self.atlas.slot(billboard.sprite);
        let half = slot.size * billboard.scale / 2.0;
        let (sin, cos) = billboard.rotation.sin_cos();
        let right = (Vec3::X * cos - SCREEN_UP * sin) * half.x;
        let up = (Vec3::X * sin + SCREEN_UP * cos) * half.y;
        let quad = Quad::around(
            billboard.at + up * (1.0 - 2.0 * billboard.pivot),
            right,
            up,
            QuadShape::Sprite,
            billboard.paint,
        );
        self.quad(layer, Quad { uv: slot.uv, flash: billboard.flash, ..quad });
    }

    /// A plain shape that faces the camera.
    pub fn facing_shape(&mut self, layer: DrawLayer, shape: QuadShape, at: Vec3, radius: f32, paint: Paint) {
        self.quad(layer, Quad::around(at, Vec3::X * radius, SCREEN_UP * radius, shape, paint));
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

    pub fn shadow(&mut self, at: Vec2, radius: f32) {
        let area = Rect::from_center_half_size(at + Vec2::Y * 0.12, Vec2::new(radius, radius * 0.72));
        self.quad(DrawLayer::Marks, Quad::horizontal(area, DECAL_HEIGHT, QuadShape::Disc, Paint::BLACK.faded(0.5)));
    }

    /// A flame `height` tiles tall that stands on `at`. `animation_secs` drives the flicker.
    pub fn flame(&mut self, layer: DrawLayer, frames: [Id<Sprite>; 3], at: Vec3, height: f32, animation_secs: f32) {
        let sprite = frames[(animation_secs * 9.0) as usize % frames.len()];
        let scale =
            Vec2::new(1.0, 1.0 + 0.12 * (animation_secs * 17.0).sin()) * height / self.atlas.slot(sprite).size.y;
        self.billboard(
            layer,
            Billboard {
                at,
                scale,
                rotation: 0.1 * (animation_secs * 6.0).sin(),
                ..Billboard::standing(sprite, Vec2::ZERO)
            },
        );
    }

    /// A sprite that lies on the floor.
    pub fn decal(&mut self, sprite: Id<Sprite>, at: Vec2, paint: Paint) {
        let slot = self.atlas.slot(sprite);
        let quad = Quad::horizontal(Rect::from_center_size(at, slot.size), DECAL_HEIGHT, QuadShape::Sprite, paint);
        self.quad(DrawLayer::Floor, Quad { uv: slot.uv, ..quad });
    }
}

fn spawn_mesh(
    mut commands: Commands,
    atlas: Res<Atlas>,
    old: Query<Entity, With<CanvasMesh>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<FlatMaterial>>,
) {
    old.iter().for_each(|old| commands.entity(old).despawn());
    let mesh = Mesh3d(meshes.add(quads::mesh([].iter())));
    commands.spawn((CanvasMesh, mesh, MeshMaterial3d(materials.add(FlatMaterial::sprites(&atlas))), NoFrustumCulling));
}

fn upload(
    mut queued: ResMut<QueuedQuads>,
    canvas: Single<&Mesh3d, With<CanvasMesh>>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    queued.0.sort_by(|a, b| a.0.partial_cmp(&b.0).expect("positions are numbers"));
    if let Some(mut mesh) = meshes.get_mut(&canvas.0) {
        *mesh = quads::mesh(queued.0.iter().map(|(_, quad)| quad));
    }
    queued.0.clear();
}
