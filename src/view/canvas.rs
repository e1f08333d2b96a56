//! Collects everything that moves into one mesh, anew on every frame.

use std::f32::consts::FRAC_PI_4;

use bevy::camera::visibility::NoFrustumCulling;
use bevy::ecs::system::SystemParam;

use super::atlas::Atlas;
use super::camera::SCREEN_UP;
use super::material::Flat;
use super::prelude::*;
use super::quads::{self, Quad};
use crate::content::defs::Sprite;
use crate::settings::Settings;

/// What lies on the floor is this far above it, in tiles.
pub(super) const CLEARANCE: f32 = 0.02;
/// In tiles.
const OUTLINE: f32 = 0.04;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Sheets>();
    app.add_systems(Update, spawn_mesh.run_if(resource_changed::<Atlas>).in_set(ViewSet::Animate));
    app.add_systems(Update, upload.in_set(ViewSet::Upload));
}

/// From the bottom up. Walls hide what is on the floor and nothing else.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Layer {
    Floor,
    /// Pools cover what lies on the floor. The edges of them all are drawn first, so that they join.
    PoolEdges,
    Pools,
    /// Light, shadows and telegraphs.
    Marks,
    /// Props and corpses. The number is how far down the floor it stands, so nearer things cover further ones.
    Scenery(f32),
    /// Mobs and items, which no prop may hide.
    Actors(f32),
    Effects,
    /// No crowd or blast hides a player.
    Players(f32),
    EnemyShots,
}

#[derive(Resource, Default)]
struct Sheets(Vec<(Layer, Quad)>);

#[derive(Component)]
struct CanvasMesh;

/// A sprite that faces the camera.
#[derive(Clone, Copy)]
pub(super) struct Billboard {
    pub sprite: Id<Sprite>,
    pub at: Vec3,
    /// The point of the sprite that is at `at` and that it turns about: 0 for the middle of its foot, 1 for its top.
    pub pivot: f32,
    /// A negative width mirrors it.
    pub scale: Vec2,
    /// Clockwise on screen, in radians.
    pub turn: f32,
    pub paint: Paint,
    pub flash: f32,
}

impl Billboard {
    pub fn standing(sprite: Id<Sprite>, at: Vec2) -> Self {
        // A body's place is the middle of its square, and its feet are seen a little in front of that.
        Self {
            sprite,
            at: lift(at + Vec2::Y * 0.18, 0.0),
            pivot: 0.0,
            scale: Vec2::ONE,
            turn: 0.0,
            paint: Paint::WHITE,
            flash: 0.0,
        }
    }

    pub fn floating(sprite: Id<Sprite>, at: Vec3) -> Self {
        Self { at, pivot: 0.5, ..Self::standing(sprite, Vec2::ZERO) }
    }

    /// Turned to point along `heading` on the floor, and kept the right way up.
    pub fn pointing(self, heading: Vec2) -> Self {
        let turn = Vec2::new(heading.x, -heading.y * SCREEN_UP.z).to_angle();
        Self { turn, scale: self.scale * Vec2::new(1.0, heading.x.signum()), ..self }
    }
}

#[derive(SystemParam)]
pub(super) struct Canvas<'w> {
    sheets: ResMut<'w, Sheets>,
    pub atlas: Res<'w, Atlas>,
    pub settings: Res<'w, Settings>,
}

impl Canvas<'_> {
    pub fn quad(&mut self, layer: Layer, quad: Quad) {
        self.sheets.0.push((layer, Quad { over_walls: layer > Layer::Marks, ..quad }));
    }

    pub fn billboard(&mut self, layer: Layer, billboard: Billboard) {
        self.sprite(layer, Billboard { flash: billboard.flash * self.settings.glare(), ..billboard });
    }

    /// A white line round a sprite that is drawn next.
    pub fn outline(&mut self, layer: Layer, billboard: Billboard) {
        for way in (0..8_u8).map(|eighth| Vec2::from_angle(f32::from(eighth) * FRAC_PI_4) * OUTLINE) {
            self.sprite(
                layer,
                Billboard { at: billboard.at + Vec3::X * way.x + SCREEN_UP * way.y, flash: 1.0, ..billboard },
            );
        }
    }

    fn sprite(&mut self, layer: Layer, billboard: Billboard) {
        let slot = self.atlas.slot(billboard.sprite);
        let (half, (sin, cos)) = (slot.size * billboard.scale / 2.0, billboard.turn.sin_cos());
        let (right, up) = ((Vec3::X * cos - SCREEN_UP * sin) * half.x, (Vec3::X * sin + SCREEN_UP * cos) * half.y);
        let quad =
            Quad::around(billboard.at + up * (1.0 - 2.0 * billboard.pivot), right, up, Shape::Sprite, billboard.paint);
        self.quad(layer, Quad { uv: slot.uv, flash: billboard.flash, ..quad });
    }

    /// A plain shape that faces the camera.
    pub fn spot(&mut self, layer: Layer, shape: Shape, at: Vec3, radius: f32, paint: Paint) {
        self.quad(layer, Quad::around(at, Vec3::X * radius, SCREEN_UP * radius, shape, paint));
    }

    /// A plain shape on the floor.
    pub fn mark(&mut self, shape: Shape, at: Vec2, radius: f32, paint: Paint) {
        self.quad(
            Layer::Marks,
            Quad::level(Rect::from_center_half_size(at, Vec2::splat(radius)), CLEARANCE, shape, paint),
        );
    }

    /// A patch of colour on the floor, with any four corners.
    pub fn patch(&mut self, corners: [Vec2; 4], paint: Paint) {
        self.quad(Layer::Marks, Quad::new(corners.map(|corner| lift(corner, CLEARANCE)), Shape::Solid, paint));
    }

    pub fn shadow(&mut self, at: Vec2, radius: f32) {
        let area = Rect::from_center_half_size(at + Vec2::Y * 0.12, Vec2::new(radius, radius * 0.72));
        self.quad(Layer::Marks, Quad::level(area, CLEARANCE, Shape::Disc, Paint::BLACK.faded(0.5)));
    }

    /// A flame `height` tiles tall that stands on `at`. `clock` is in seconds.
    pub fn flame(&mut self, layer: Layer, frames: [Id<Sprite>; 3], at: Vec3, height: f32, clock: f32) {
        let sprite = frames[(clock * 9.0) as usize % frames.len()];
        let scale = Vec2::new(1.0, 1.0 + 0.12 * (clock * 17.0).sin()) * height / self.atlas.slot(sprite).size.y;
        self.billboard(
            layer,
            Billboard { at, scale, turn: 0.1 * (clock * 6.0).sin(), ..Billboard::standing(sprite, Vec2::ZERO) },
        );
    }

    /// A sprite that lies on the floor.
    pub fn decal(&mut self, sprite: Id<Sprite>, at: Vec2, paint: Paint) {
        let slot = self.atlas.slot(sprite);
        let quad = Quad::level(Rect::from_center_size(at, slot.size), CLEARANCE, Shape::Sprite, paint);
        self.quad(Layer::Floor, Quad { uv: slot.uv, ..quad });
    }
}

fn spawn_mesh(
    mut commands: Commands,
    atlas: Res<Atlas>,
    old: Query<Entity, With<CanvasMesh>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<Flat>>,
) {
    old.iter().for_each(|old| commands.entity(old).despawn());
    let mesh = Mesh3d(meshes.add(quads::mesh([].iter())));
    commands.spawn((CanvasMesh, mesh, MeshMaterial3d(materials.add(Flat::sprites(&atlas))), NoFrustumCulling));
}

fn upload(mut sheets: ResMut<Sheets>, canvas: Single<&Mesh3d, With<CanvasMesh>>, mut meshes: ResMut<Assets<Mesh>>) {
    sheets.0.sort_by(|a, b| a.0.partial_cmp(&b.0).expect("positions are numbers"));
    if let Some(mut mesh) = meshes.get_mut(&canvas.0) {
        *mesh = quads::mesh(sheets.0.iter().map(|(_, quad)| quad));
    }
    sheets.0.clear();
}
