//! The light map: how much light from props, fire, players and shots falls on each tile in view. Walls stop it.

use super::camera::CameraRig;
use super::canvas::DECAL_HEIGHT;
use super::prelude::*;
use super::quads::Quad;
use super::screen::Interpolation;
use super::terrain::WALL_HEIGHT;
use crate::content::defs::{Light, TileKind, TileLook};
use crate::content::units::{Colour, Fraction, LightRadius};
use crate::grid::{Bounds, Direction, Grid, Tile};
use crate::settings::Settings;
use crate::sim::state::{CurrentFloor, Modifiers, Player, Shots, Statuses, Surfaces, Terrain, VisitedRooms};

/// The strength of a prop's light at its centre.
const PROP_STRENGTH: f32 = 0.3;
/// The strength of a player's light, relative to a prop's.
const PLAYER_FACTOR: f32 = 0.35;
/// The strength of the light that a shot adds to its tile.
const SHOT_STRENGTH: f32 = 0.07;
/// The limit on the sum of all lights on a tile, so that sprites stay visible against the floor.
const MAX_LIGHT: f32 = 0.36;
/// Seconds for the flash of an explosion to fade.
const FLASH_TIME: f32 = 0.3;
/// Seconds for darkness to fade in or out.
const DARKNESS_FADE_TIME: f32 = 0.8;
/// The fraction of its brightness that a dark room loses.
const MAX_DARKNESS: f32 = 0.88;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LightMap>().init_resource::<Darkness>();
    app.add_systems(Update, reset.in_set(ViewSet::Reset));
    let add_lights = (add_entity_lights, add_surface_lights, add_shot_lights, add_explosion_flashes).chain();
    app.add_systems(Update, (fade_darkness, classify_tiles, add_lights).chain().in_set(ViewSet::Light));
}

/// Goes from 0 to 1 while a creature with the darkness modifier is active.
#[derive(Resource, Default, PartialEq)]
pub(super) struct Darkness(f32);

impl Darkness {
    /// The combined darkness of this and a tileset's `gloom`, which is how dark its unlit tiles are.
    pub fn combined_with(&self, gloom: Fraction) -> f32 {
        gloom.0.lerp(1.0, self.0 * MAX_DARKNESS)
    }
}

#[derive(Resource, Default)]
pub(super) struct LightMap {
    tiles: Grid<LitTile>,
    /// The position, light and age in seconds of each explosion's flash.
    flashes: Vec<(Vec2, Light, f32)>,
}

#[derive(Clone, Copy, Default)]
struct LitTile {
    behaviour: LightBehaviour,
    /// How dark the tile is where no light falls, from 0 to 1.
    gloom: f32,
    /// The sum of the light on the tile, as linear red, green and blue.
    light: Vec3,
}

/// How a tile takes light.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum LightBehaviour {
    /// Void, or part of a room that has not been visited.
    #[default]
    Unseen,
    Wall,
    /// A pit or low cover: light crosses the tile, but is not drawn on it.
    Transparent,
    Floor,
}

impl LightBehaviour {
    fn passes_light(self) -> bool {
        matches!(self, Self::Transparent | Self::Floor)
    }
}

impl LightMap {
    /// The tiles that may be on screen.
    pub fn bounds(&self) -> Bounds {
        self.tiles.bounds()
    }

    pub fn contains(&self, at: Tile) -> bool {
        self.bounds().contains(at)
    }

    /// Whether `at` is a floor tile of a visited room.
    pub fn is_floor(&self, at: Tile) -> bool {
        self.lit_tile(at).behaviour == LightBehaviour::Floor
    }

    /// The tint for scenery on `at`. Creatures, items and shots are not tinted, so they stay visible in the dark.
    pub fn scenery_tint(&self, at: Tile) -> Paint {
        let LitTile { gloom, light, .. } = self.lit_tile(at);
        Paint::WHITE.tinted((0.82 - gloom * 0.7 + light * 1.6).min(Vec3::splat(1.1)))
    }

    fn lit_tile(&self, at: Tile) -> LitTile {
        self.tiles.get(at).copied().unwrap_or_default()
    }

    fn add_light(&mut self, from: Vec2, Light { colour, radius, flicker }: Light, strength: f32, animation_secs: f32) {
        let phase = animation_secs * 9.0 + from.dot(Vec2::new(3.7, 5.3));
        let colour =
            Paint::of(colour).rgb() * strength * (1.0 + flicker.0 * 0.3 * (phase.sin() + (phase * 2.3).sin() * 0.6));
        for at in Tile::at(from).around(radius.0.ceil() as i32).tiles() {
            let ray = at.centre() - from;
            let passes_light = |tile| self.lit_tile(tile).behaviour.passes_light();
            let falloff = 1.0 - ray.length() / radius.0;
            let steps = (ray.length() * 2.0).ceil();
            if falloff > 0.0
                && passes_light(at)
                && (1..steps as u32).all(|step| passes_light(Tile::at(from + ray * step as f32 / steps)))
            {
                self.tiles[at].light += colour * falloff * falloff;
            }
        }
    }

    /// The light at the top-left corner of `at`, averaged over the four tiles there. Walls are left out, so that no
    /// light leaks through them.
    fn corner_light(&self, at: Tile) -> Vec3 {
        let neighbours =
            Bounds::new(at.offset(IVec2::NEG_ONE), IVec2::splat(2)).tiles().map(|tile| self.lit_tile(tile));
        let (sum, count) = neighbours
            .filter(|lit_tile| lit_tile.behaviour.passes_light())
            .fold((Vec3::ZERO, 0.0), |(sum, count), lit_tile| (sum + lit_tile.light, count + 1.0));
        let light = sum / f32::max(count, 1.0);
        light / (1.0 + light.max_element() / MAX_LIGHT)
    }
}

fn is_dark(creatures: &Query<&Modifiers, With<Active>>) -> bool {
    creatures.iter().any(|modifiers| modifiers.darkness().is_some())
}

fn reset(creatures: Query<&Modifiers, With<Active>>, mut darkness: ResMut<Darkness>, mut map: ResMut<LightMap>) {
    darkness.0 = f32::from(is_dark(&creatures));
    map.flashes.clear();
}

fn fade_darkness(time: Res<Time>, creatures: Query<&Modifiers, With<Active>>, mut darkness: ResMut<Darkness>) {
    let sign = if is_dark(&creatures) { 1.0 } else { -1.0 };
    let next = Darkness((darkness.0 + sign * time.delta_secs() / DARKNESS_FADE_TIME).clamp(0.0, 1.0));
    darkness.set_if_neq(next);
}

/// Rebuilds the light map for the tiles in view, with no light on them yet.
fn classify_tiles(
    darkness: Res<Darkness>,
    content: Res<Content>,
    floor: Res<CurrentFloor>,
    terrain: Res<Terrain>,
    visited: Res<VisitedRooms>,
    camera: Single<(&Camera, &CameraRig)>,
    mut map: ResMut<LightMap>,
) {
    let (camera, rig) = *camera;
    map.tiles = Grid::from_fn(rig.visible_tiles(camera), |at| {
        let Some(tile) = floor.tiles.get(at).map(|&tile| &content[tile]) else { return LitTile::default() };
        let visited_room = |tile| terrain.room_at(tile).filter(|&room| visited.contains(room));
        let room = match terrain.room_at(at) {
            Some(_) => visited_room(at),
            None => at.neighbours().into_iter().find_map(visited_room),
        };
        let behaviour = match (tile.kind, tile.look) {
            _ if room.is_none() => LightBehaviour::Unseen,
            (TileKind::Floor | TileKind::Door, _) | (_, TileLook::Fence(_)) => LightBehaviour::Floor,
            (TileKind::Secret, _) if terrain.is_ground(at) => LightBehaviour::Floor,
            (TileKind::Pit, _) | (_, TileLook::Cover) => LightBehaviour::Transparent,
            (TileKind::Void | TileKind::Wall | TileKind::Secret, _) => LightBehaviour::Wall,
        };
        LitTile {
            behaviour,
            gloom: room.map_or(0.0, |room| darkness.combined_with(content[floor.room(room).tileset].gloom)),
            light: Vec3::ZERO,
        }
    });
}

fn glow(colour: Colour, radius: f32, flicker: f32) -> Light {
    Light { colour, radius: LightRadius(radius), flicker: Fraction(flicker) }
}

fn add_entity_lights(
    time: Res<Time>,
    interpolation: Res<Interpolation>,
    content: Res<Content>,
    darkness: Res<Darkness>,
    entities: Query<(&Kind, &Body, Option<&Statuses>, Option<&Player>)>,
    mut map: ResMut<LightMap>,
) {
    let animation_secs = time.elapsed_secs_wrapped();
    let bounds = map.bounds();
    for (&kind, body, statuses, player) in entities.iter().filter(|(_, body, ..)| bounds.contains(body.tile())) {
        let at = interpolation.position(body);
        if let Kind::Player(character) = kind {
            let colour = super::player_colour(&content, character, player.map_or(0, |player| player.seat));
            map.add_light(at, glow(colour, 4.0 + 2.5 * darkness.0, 0.0), PROP_STRENGTH * PLAYER_FACTOR, animation_secs);
        } else if let Some(light) = kind.prop(&content).and_then(|prop| prop.light) {
            map.add_light(at, light, PROP_STRENGTH * (1.0 - darkness.0), animation_secs);
        }
        let burning = statuses.and_then(|statuses| statuses.defs(&content).find(|status| status.burns.is_some()));
        if let Some(status) = burning {
            map.add_light(at, glow(status.colour, 3.5, 0.7), PROP_STRENGTH, animation_secs);
        }
    }
}

fn add_surface_lights(time: Res<Time>, content: Res<Content>, surfaces: Res<Surfaces>, mut map: ResMut<LightMap>) {
    let bounds = map.bounds();
    for (at, light) in bounds.tiles().filter_map(|at| Some((at, content[surfaces.at(at)?].look.light?))) {
        map.add_light(at.centre(), light, PROP_STRENGTH / 3.0, time.elapsed_secs_wrapped());
    }
}

fn add_shot_lights(content: Res<Content>, shots: Res<Shots>, mut map: ResMut<LightMap>) {
    for shot in &shots.0 {
        if let Some(lit_tile) = map.tiles.get_mut(Tile::at(shot.at)) {
            lit_tile.light += Paint::of(content[shot.def].glow).rgb() * SHOT_STRENGTH;
        }
    }
}

fn add_explosion_flashes(
    time: Res<Time>,
    content: Res<Content>,
    settings: Res<Settings>,
    mut cues: MessageReader<TimedCue>,
    mut map: ResMut<LightMap>,
) {
    let animation_secs = time.elapsed_secs_wrapped();
    let mut flashes = std::mem::take(&mut map.flashes);
    flashes.extend(cues.read().filter_map(|TimedCue { cue, .. }| match *cue {
        Cue::Struck { at, radius, element: Some(element), .. } => {
            Some((at, glow(content[element].colour, (radius * 2.0).min(8.0), 0.0), 0.0))
        }
        _ => None,
    }));
    flashes.retain_mut(|(at, light, age)| {
        map.add_light(*at, *light, (1.0 - *age / FLASH_TIME) * settings.flash_brightness(), animation_secs);
        *age += time.delta_secs();
        *age < FLASH_TIME
    });
    map.flashes = flashes;
}

/// Adds the light to the floor, and to the faces of the walls behind it.
pub(super) fn draw(map: Res<LightMap>, mut canvas: WorldCanvas) {
    for at in map.bounds().tiles().filter(|&at| map.is_floor(at)) {
        let lights = [IVec2::ZERO, IVec2::X, IVec2::ONE, IVec2::Y].map(|corner| map.corner_light(at.offset(corner)));
        if lights.iter().all(|light| light.max_element() < 0.002) {
            continue;
        }
        let floor = Quad::horizontal(
            Rect::from_center_size(at.centre(), Vec2::ONE),
            DECAL_HEIGHT,
            QuadShape::Solid,
            Paint::BLACK,
        );
        canvas.quad(DrawLayer::Marks, Quad { paints: lights.map(Paint::light), ..floor });
        if map.lit_tile(at.step(Direction::Up)).behaviour == LightBehaviour::Wall {
            let [left, right] = [floor.corners[0], floor.corners[1]].map(|base| base + Vec3::Z * DECAL_HEIGHT);
            let corners = [left.with_y(WALL_HEIGHT), right.with_y(WALL_HEIGHT), right, left];
            let paints = [lights[0] * 0.35, lights[1] * 0.35, lights[1] * 0.6, lights[0] * 0.6].map(Paint::light);
            canvas.quad(DrawLayer::Marks, Quad { corners, paints, ..floor });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Sources;
    use crate::content::defs::PropDef;

    #[test]
    fn a_torch_flickers_fades_with_distance_and_is_stopped_by_a_wall() {
        let content = Sources::built_in().load().unwrap();
        let torch = content[content.find::<PropDef>("torch").unwrap()].light.unwrap();
        let lit_at = |animation_secs| {
            let lit_tile = |at: Tile| LitTile {
                behaviour: if at.xy().x == 1 { LightBehaviour::Wall } else { LightBehaviour::Floor },
                ..default()
            };
            let mut map = LightMap { tiles: Grid::from_fn(Tile::default().around(9), lit_tile), ..default() };
            map.add_light(Tile::default().centre(), torch, PROP_STRENGTH, animation_secs);
            [-1, -3, -9, 2].map(|x| map.corner_light(Tile::new(x, 0)).x)
        };
        let [near, far, beyond, behind_the_wall] = lit_at(0.0);
        assert!(near > far && far > 0.0 && beyond == 0.0 && behind_the_wall == 0.0);
        assert_ne!(lit_at(0.1)[0], near);
    }
}
