//! The light map: how much light from props, fire, players and shots falls on each tile in view. Walls stop it.

use super::camera::Rig;
use super::canvas::CLEARANCE;
use super::prelude::*;
use super::quads::Quad;
use super::screen::Blend;
use super::terrain::WALL_HEIGHT;
use crate::content::defs::{Effect, Light, TileKind, TileLook};
use crate::content::units::{Fraction, Lamplight};
use crate::grid::{Bounds, Direction, Grid, Tile};
use crate::settings::Settings;
use crate::sim::state::{
    ActiveEffect, CurrentFloor, Modifiers, Player, Shots, Statuses, Surfaces, Terrain, VisitedRooms,
};

/// The strength of a lamp at its middle, and that of a player's glow and a shot's beside it.
const LAMP: f32 = 0.3;
const PLAYER: f32 = 0.35;
const SHOT: f32 = 0.07;
/// However many lights meet, the floor gets no brighter than this, so that what stands on it can still be seen.
const BRIGHTEST: f32 = 0.36;
/// Seconds for the flash of a blast to die away.
const FLASH_TIME: f32 = 0.3;
/// Seconds for the lights to go out or come back, and the part of its brightness that a room loses.
const DUSK_TIME: f32 = 0.8;
const NIGHT: f32 = 0.88;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LightMap>().init_resource::<Darkness>();
    app.add_systems(Update, (darken, survey, gather).chain().in_set(ViewSet::Light));
}

/// From 0 to 1, as a mob puts out the lights.
#[derive(Resource, Default, PartialEq)]
pub(super) struct Darkness(f32);

impl Darkness {
    /// `gloom`, and this on top of it.
    pub fn over(&self, gloom: Fraction) -> f32 {
        gloom.0.lerp(1.0, self.0 * NIGHT)
    }
}

#[derive(Resource, Default)]
pub(super) struct LightMap {
    tiles: Grid<Patch>,
    /// Each with the seconds since it went off.
    flashes: Vec<(Vec2, Light, f32)>,
}

#[derive(Clone, Copy, Default)]
struct Patch {
    lie: Lie,
    gloom: f32,
    light: Vec3,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Lie {
    /// Void, or part of a room that is not known.
    #[default]
    Unseen,
    Wall,
    /// A pit, or low cover.
    Passes,
    Floor,
}

impl Lie {
    fn is_open(self) -> bool {
        matches!(self, Self::Passes | Self::Floor)
    }
}

impl LightMap {
    /// The tiles that may be on screen.
    pub fn bounds(&self) -> Bounds {
        self.tiles.bounds()
    }

    pub fn shows(&self, at: Tile) -> bool {
        self.bounds().contains(at)
    }

    /// Whether `at` is floor that the players know.
    pub fn is_floor(&self, at: Tile) -> bool {
        self.patch(at).lie == Lie::Floor
    }

    /// The paint for scenery on `at`. Creatures, items and shots take none, so they are never lost in the dark.
    pub fn on_scenery(&self, at: Tile) -> Paint {
        let Patch { gloom, light, .. } = self.patch(at);
        Paint::WHITE.tinted((0.82 - gloom * 0.7 + light * 1.6).min(Vec3::splat(1.1)))
    }

    fn patch(&self, at: Tile) -> Patch {
        self.tiles.get(at).copied().unwrap_or_default()
    }

    fn shine(&mut self, from: Vec2, Light { colour, radius, flicker }: Light, strength: f32, clock: f32) {
        let beat = clock * 9.0 + from.dot(Vec2::new(3.7, 5.3));
        let colour =
            Paint::of(colour).rgb() * strength * (1.0 + flicker.0 * 0.3 * (beat.sin() + (beat * 2.3).sin() * 0.6));
        for at in Tile::at(from).around(radius.0.ceil() as i32).tiles() {
            let (ray, is_open) = (at.centre() - from, |tile| self.patch(tile).lie.is_open());
            let (left, steps) = (1.0 - ray.length() / radius.0, (ray.length() * 2.0).ceil());
            if left > 0.0
                && is_open(at)
                && (1..steps as u32).all(|step| is_open(Tile::at(from + ray * step as f32 / steps)))
            {
                self.tiles[at].light += colour * left * left;
            }
        }
    }

    /// The light where four tiles meet, at the top left of `at`. Walls take no part, so none leaks through.
    fn corner(&self, at: Tile) -> Vec3 {
        let four = Bounds::new(at.offset(IVec2::NEG_ONE), IVec2::splat(2)).tiles().map(|tile| self.patch(tile));
        let (sum, count) = four
            .filter(|patch| patch.lie.is_open())
            .fold((Vec3::ZERO, 0.0), |(sum, count), patch| (sum + patch.light, count + 1.0));
        let light = sum / f32::max(count, 1.0);
        light / (1.0 + light.max_element() / BRIGHTEST)
    }
}

fn darken(time: Res<Time>, creatures: Query<&Modifiers, With<Active>>, mut darkness: ResMut<Darkness>) {
    let way = if creatures.iter().any(|modifiers| modifiers.darkness().is_some()) { 1.0 } else { -1.0 };
    let next = Darkness((darkness.0 + way * time.delta_secs() / DUSK_TIME).clamp(0.0, 1.0));
    darkness.set_if_neq(next);
}

fn survey(
    darkness: Res<Darkness>,
    content: Res<Content>,
    floor: Res<CurrentFloor>,
    terrain: Res<Terrain>,
    visited: Res<VisitedRooms>,
    camera: Single<(&Camera, &Rig)>,
    mut map: ResMut<LightMap>,
) {
    map.tiles = Grid::from_fn(camera.1.view(camera.0), |at| {
        let Some(tile) = floor.tiles.get(at).map(|&tile| &content[tile]) else { return Patch::default() };
        let is_known = |tile| terrain.room_at(tile).filter(|&room| visited.knows(room));
        let room = match terrain.room_at(at) {
            Some(_) => is_known(at),
            None => at.neighbours().into_iter().find_map(is_known),
        };
        let lie = match (tile.does, tile.look) {
            _ if room.is_none() => Lie::Unseen,
            (TileKind::Floor | TileKind::Door, _) | (_, TileLook::Fence(_)) => Lie::Floor,
            (TileKind::Secret, _) if terrain.is_ground(at) => Lie::Floor,
            (TileKind::Pit, _) | (_, TileLook::Cover) => Lie::Passes,
            (TileKind::Void | TileKind::Wall | TileKind::Secret, _) => Lie::Wall,
        };
        Patch {
            lie,
            gloom: room.map_or(0.0, |room| darkness.over(content[floor.room(room).tileset].gloom)),
            light: Vec3::ZERO,
        }
    });
}

fn gather(
    time: Res<Time>,
    blend: Res<Blend>,
    content: Res<Content>,
    surfaces: Res<Surfaces>,
    shots: Res<Shots>,
    darkness: Res<Darkness>,
    things: Query<(&Kind, &Body, Option<&Statuses>, Option<&Player>)>,
    mut active_effects: MessageReader<ActiveEffect>,
    settings: Res<Settings>,
    mut map: ResMut<LightMap>,
) {
    let (clock, bounds) = (time.elapsed_secs_wrapped(), map.bounds());
    let glow = |colour, radius, flicker| Light { colour, radius: Lamplight(radius), flicker: Fraction(flicker) };
    for (&kind, body, statuses, player) in things.iter().filter(|(_, body, ..)| bounds.contains(body.tile())) {
        let own = match kind {
            Kind::Player(character) => Some((
                glow(
                    super::colour_of(&content, character, player.map_or(0, |player| player.seat)),
                    4.0 + 2.5 * darkness.0,
                    0.0,
                ),
                LAMP * PLAYER,
            )),
            _ => kind.prop(&content).and_then(|prop| Some((prop.light?, LAMP * (1.0 - darkness.0)))),
        };
        let burning = statuses.and_then(|statuses| statuses.defs(&content).find(|status| status.burns.is_some()));
        for (light, strength) in own.into_iter().chain(burning.map(|status| (glow(status.colour, 3.5, 0.7), LAMP))) {
            map.shine(blend.of(body), light, strength, clock);
        }
    }
    for (at, light) in bounds.tiles().filter_map(|at| Some((at, content[surfaces.at(at)?].look.light?))) {
        map.shine(at.centre(), light, LAMP / 3.0, clock);
    }
    for shot in &shots.0 {
        map.tiles
            .get_mut(Tile::at(shot.at))
            .into_iter()
            .for_each(|patch| patch.light += Paint::of(content[shot.def].glow).rgb() * SHOT);
    }

    let mut flashes = std::mem::take(&mut map.flashes);
    flashes.extend(active_effects.read().filter_map(|cast| match cast.effect {
        Effect::Strike { radius, element: Some(element), .. } => {
            Some((cast.origin.at, glow(content[element].colour, (radius.0 * 2.0).min(8.0), 0.0), 0.0))
        }
        _ => None,
    }));
    flashes.retain_mut(|(at, light, age)| {
        map.shine(*at, *light, (1.0 - *age / FLASH_TIME) * settings.glare(), clock);
        *age += time.delta_secs();
        *age < FLASH_TIME
    });
    map.flashes = flashes;
}

/// Adds the light to the floor, and to the faces of the walls behind it.
pub(super) fn draw(map: Res<LightMap>, mut canvas: Canvas) {
    for at in map.bounds().tiles().filter(|&at| map.is_floor(at)) {
        let lights = [IVec2::ZERO, IVec2::X, IVec2::ONE, IVec2::Y].map(|corner| map.corner(at.offset(corner)));
        if lights.iter().all(|light| light.max_element() < 0.002) {
            continue;
        }
        let floor = Quad::level(Rect::from_center_size(at.centre(), Vec2::ONE), CLEARANCE, Shape::Solid, Paint::BLACK);
        canvas.quad(Layer::Marks, Quad { paints: lights.map(Paint::light), ..floor });
        if map.patch(at.step(Direction::Up)).lie == Lie::Wall {
            let [left, right] = [floor.corners[0], floor.corners[1]].map(|foot| foot + Vec3::Z * CLEARANCE);
            let corners = [left.with_y(WALL_HEIGHT), right.with_y(WALL_HEIGHT), right, left];
            let paints = [lights[0] * 0.35, lights[1] * 0.35, lights[1] * 0.6, lights[0] * 0.6].map(Paint::light);
            canvas.quad(Layer::Marks, Quad { corners, paints, ..floor });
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
        let lit_at = |clock| {
            let patch = |at: Tile| Patch { lie: if at.xy().x == 1 { Lie::Wall } else { Lie::Floor }, ..default() };
            let mut map = LightMap { tiles: Grid::from_fn(Tile::default().around(9), patch), ..default() };
            map.shine(Tile::default().centre(), torch, LAMP, clock);
            [-1, -3, -9, 2].map(|x| map.corner(Tile::new(x, 0)).x)
        };
        let [near, far, beyond, behind_the_wall] = lit_at(0.0);
        assert!(near > far && far > 0.0 && beyond == 0.0 && behind_the_wall == 0.0);
        assert_ne!(lit_at(0.1)[0], near);
    }
}
