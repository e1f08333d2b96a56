//! Graphics and sound. Everything here is derived from the simulation, and nothing here changes the simulation.
//!
//! The floor lies in the plane `y = 0`: a point `(x, y)` of the simulation is `(x, 0, y)` in world space.

#![expect(clippy::disallowed_methods, reason = "picture and sound need not be the same on every machine")]

mod animations;
pub(crate) mod atlas;
mod atmosphere;
mod beams;
mod bosses;
pub(crate) mod camera;
mod canvas;
mod creatures;
mod doors;
pub(crate) mod game_speed;
mod gases;
pub(crate) mod ghost;
pub(crate) mod hit_stop;
mod light;
mod motes;
mod movers;
mod particles;
pub(crate) mod previews;
mod props_and_items;
mod quads;
pub(crate) mod remote;
mod render;
pub(crate) mod reset;
mod rig;
pub(crate) mod screen;
mod shots;
pub(crate) mod sound;
mod surfaces;
mod telegraphs;
mod terrain;
#[cfg(test)]
pub(crate) mod tests;

use bevy::prelude::*;

use crate::content::defs::CharacterDef;
use crate::content::units::Colour;
use crate::content::{Content, Def, Id};
use crate::grid::Tile;

/// The height above the floor at which shots fly and weapons are held, in tiles.
pub(crate) const SHOT_HEIGHT: f32 = 0.5;

/// The order of a frame.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum ViewSet {
    /// Runs only when the content has changed, to rebuild the resources that are made from it.
    ContentChanged,
    /// Runs on a new floor, on new content and after a jump in time, to drop particles, animations and easing.
    Reset,
    /// Decides whether hit-stop freezes this frame.
    HitStop,
    /// Cues, the simulation's messages about what has just happened, start animations and sounds. Time advances them.
    Animate,
    Camera,
    /// Works out the tiles in view.
    Tiles,
    /// Skipped during hit-stop, like `Upload`, so the last frame stays on screen.
    Draw,
    /// Hands the quads that were drawn to the renderer.
    Upload,
}

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(order_sets);
    app.add_plugins((screen::plugin, atlas::plugin, render::plugin, atmosphere::plugin, camera::plugin, sound::plugin));
    app.add_plugins((terrain::plugin, doors::plugin, light::plugin, animations::plugin, particles::plugin));
    app.add_plugins((hit_stop::plugin, game_speed::plugin, bosses::plugin, previews::plugin, remote::plugin));
    app.init_resource::<ghost::Ghost>();
    let drawing = (
        (terrain::draw, light::draw_occluders, light::draw_lamps).chain(),
        particles::draw_litter,
        surfaces::draw,
        telegraphs::draw,
        telegraphs::draw_waves,
        telegraphs::draw_fuses,
        telegraphs::draw_tiles,
        telegraphs::draw_revivals,
        previews::draw,
        doors::draw,
        doors::draw_rewards,
        (movers::draw, props_and_items::draw).chain(),
        (creatures::draw, ghost::draw).chain(),
        gases::draw,
        motes::draw,
        (beams::draw, particles::draw).chain(),
        shots::draw,
    );
    app.add_systems(Update, drawing.chain().in_set(ViewSet::Draw));
}

fn order_sets(app: &mut App) {
    let sets = (
        ViewSet::ContentChanged.run_if(resource_changed::<Content>),
        ViewSet::Reset.run_if(reset::needs_reset),
        ViewSet::HitStop,
        ViewSet::Animate,
        ViewSet::Camera,
        ViewSet::Tiles.run_if(hit_stop::is_not_frozen),
        ViewSet::Draw.run_if(hit_stop::is_not_frozen),
        ViewSet::Upload.run_if(hit_stop::is_not_frozen),
    );
    app.configure_sets(Update, sets.chain());
}

/// Builds the resource `R` from the content, and rebuilds it whenever a definition of type `T` changes.
fn build_from_content<R: Resource + FromWorld, T: Def + 'static>(app: &mut App) {
    let mut source = app.world().resource::<Content>().clone();
    let refresh = move |world: &mut World| {
        let old = std::mem::replace(&mut source, world.resource::<Content>().clone());
        if !old.has_same_sources::<T>(&source) {
            let rebuilt = R::from_world(world);
            world.insert_resource(rebuilt);
        }
    };
    app.init_resource::<R>().add_systems(Update, refresh.in_set(ViewSet::ContentChanged));
}

/// The world-space position of the simulation's point `at`, `height` tiles above the floor.
pub(crate) fn to_world(at: Vec2, height: f32) -> Vec3 {
    Vec3::new(at.x, height, at.y)
}

/// The colour that identifies the player in `seat`, which is their index in the list of players.
pub(crate) fn player_colour(content: &Content, character: Id<CharacterDef>, seat: u8) -> Colour {
    if seat == 0 { content[character].colour } else { co_op_colour(content.rules().co_op.colour, seat) }
}

/// The colour of a seat after the first. The second has the rules' co-op colour, and the rest have other hues of it.
pub(crate) fn co_op_colour(base: Colour, seat: u8) -> Colour {
    // From the built-in blue these give violet and lime, which avoid the pink of danger and the gold of loot.
    let degrees = match seat {
        0 | 1 => return base,
        2 => 65.0,
        _ => 235.0,
    };
    let Colour([red, green, blue]) = base;
    let rotated = Hsla::from(Srgba::rgb_u8(red, green, blue)).rotate_hue(degrees);
    // A grey, black or white base would look the same in every hue.
    let vivid =
        Hsla { saturation: rotated.saturation.max(0.6), lightness: rotated.lightness.clamp(0.4, 0.75), ..rotated };
    Colour(Srgba::from(vivid).to_u8_array_no_alpha())
}

/// A pseudo-random number from 0 to 1 that depends only on the tile and `salt`.
fn tile_noise(at: Tile, salt: f32) -> f32 {
    ((at.centre().dot(Vec2::new(12.99, 78.23)) + salt).sin() * 4375.85).rem_euclid(1.0)
}

/// Imports that nearly every file of the view uses.
mod prelude {
    pub(super) use bevy::prelude::*;

    pub(super) use super::canvas::{Billboard, DrawLayer, WorldCanvas};
    pub(super) use super::hit_stop::is_not_frozen;
    pub(super) use super::quads::{Paint, QuadShape};
    pub(super) use super::{SHOT_HEIGHT, ViewSet, to_world};
    pub(super) use crate::content::{Content, Id};
    pub(super) use crate::sim::state::{Active, Body, InRoom, Kind, SimId};
    pub(super) use crate::sim::state::{Cue, TimedCue};
}
