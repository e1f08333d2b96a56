//! Queues the lamps of a frame, which are props, fire, players, shots, beams and blasts, and what casts their shadows.

use super::atmosphere::Atmosphere;
use super::prelude::*;
use super::quads::{Quad, QuadShader, horizontal_corners};
use super::screen::Interpolation;
use super::terrain::{TALL_WALL, TileGeometry, TileMap};
use crate::content::defs::{Cover, Light, On, Stance};
use crate::content::units::{Colour, Fraction, LightRadius};
use crate::grid::Tile;
use crate::sim::state::{BeamSegment, Beams, Player, Shots, Statuses, Surfaces};

/// Texels of the occluder texture along one tile.
pub(super) const OCCLUDER_RESOLUTION: usize = 4;
/// The strength of each kind of lamp at its centre, where the ambient light is about 0.5.
const PROP_STRENGTH: f32 = 3.4;
const PLAYER_STRENGTH: f32 = 0.75;
const SURFACE_STRENGTH: f32 = 0.75;
const PORCH_STRENGTH: f32 = 2.2;
const SHOT_STRENGTH: f32 = 0.9;
const BLAST_STRENGTH: f32 = 5.0;
/// The light that comes through the door of a room that has not been revealed.
const PORCH_COLOUR: Colour = Colour([0xff, 0xb0, 0x60]);
/// With reduced flashes, the factor on the light of what burns.
const REDUCED_FIRE_FACTOR: f32 = 0.2;
/// A lamp's light fades to nothing at this multiple of its radius, a little beyond where it can be seen.
const REACH_FACTOR: f32 = 1.3;
/// Only this many beams, this many shots and this many flashes give light.
const MAX_BRIEF_LAMPS: usize = 48;
const LOW_QUALITY_BRIEF_LAMPS: usize = 6;
/// The distance between the lamps along a beam, in tiles.
const BEAM_LAMP_SPACING: f32 = 2.5;
/// Seconds for the flash of a blast to fade.
const FLASH_TIME: f32 = 0.45;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Occluders>().init_resource::<BlastFlashes>();
    app.add_systems(Update, (|mut flashes: ResMut<BlastFlashes>| flashes.0.clear()).in_set(ViewSet::Reset));
    app.add_systems(Update, update_flashes.in_set(ViewSet::Animate));
}

/// The RGBA bytes of a texture over the tile map: red stops lamplight, and green stops ambient light.
#[derive(Resource, Default)]
pub(super) struct Occluders(pub Vec<u8>);

/// The position, light and age in seconds of each blast's flash.
#[derive(Resource, Default)]
pub(super) struct BlastFlashes(Vec<(Vec2, Light, f32)>);

fn glow(colour: Colour, radius: f32, flicker: f32) -> Light {
    Light { colour, radius: LightRadius(radius), flicker: Fraction(flicker) }
}

fn update_flashes(
    time: Res<Time>,
    content: Res<Content>,
    mut cues: MessageReader<TimedCue>,
    mut flashes: ResMut<BlastFlashes>,
) {
    flashes.0.retain_mut(|(.., age)| {
        *age += time.delta_secs();
        *age < FLASH_TIME
    });
    flashes.0.extend(cues.read().filter_map(|TimedCue { cue, .. }| match *cue {
        Cue::Struck { at, radius, element: Some(element), .. } => {
            Some((at, glow(content[element].colour, (radius * 2.0).min(7.0), 0.0), 0.0))
        }
        Cue::Arced { element, to, .. } => Some((to, glow(content[element].colour, 2.5, 0.0), FLASH_TIME / 2.0)),
        Cue::Fired { shot, muzzle, .. } if content[shot].flight.rules().has_flash => {
            Some((muzzle, glow(Paint::GOLD, 2.2, 0.0), FLASH_TIME * 0.7))
        }
        _ => None,
    }));
}

pub(super) fn draw_occluders(
    content: Res<Content>,
    tiles: Res<TileMap>,
    props: Query<(&Kind, &Body)>,
    mut occluders: ResMut<Occluders>,
    mut canvas: WorldCanvas,
) {
    let bounds = tiles.bounds();
    let size = bounds.size.as_usizevec2() * OCCLUDER_RESOLUTION;
    let mut texels = vec![[0_u8; 4]; size.element_product()];
    let mut fill = |area: Rect, texel: [u8; 4]| {
        let [min, max] = [area.min, area.max].map(|corner| {
            ((corner - bounds.origin.xy().as_vec2()) * OCCLUDER_RESOLUTION as f32).round().as_usizevec2().min(size)
        });
        (min.y..max.y).for_each(|y| texels[y * size.x..][min.x..max.x].fill(texel));
    };
    for (at, tile) in bounds.tiles().map(|at| (at, tiles.get(at))).filter(|(_, tile)| tile.height > 0.0) {
        let stops_lamps = if tile.geometry == TileGeometry::Cover { 110 } else { 255 };
        let stops_ambient = (0.55 + 0.45 * tile.height / TALL_WALL) * 255.0;
        fill(Rect::from_center_size(at.centre(), Vec2::ONE), [stops_lamps, stops_ambient as u8, 0, 0]);
    }
    for (kind, body) in props.iter().filter(|(_, body)| tiles.is_floor(body.tile())) {
        if kind
            .prop(&content)
            .is_some_and(|prop| prop.stance == Stance::Upright && prop.shots != Cover::Pass && prop.light.is_none())
        {
            fill(Rect::from_center_size(body.at + Vec2::Y * 0.1, Vec2::splat(0.5)), [150, 60, 0, 0]);
        }
    }
    occluders.0 = texels.into_flattened();
    let area = Rect::from_center_size(bounds.centre(), bounds.size.as_vec2());
    canvas.quad(
        DrawLayer::Lights,
        Quad::shaded_by(QuadShader::Ambient, horizontal_corners(area, 0.0), Paint::WHITE, Vec4::ZERO),
    );
}

pub(super) fn draw_lamps(
    time: Res<Time>,
    interpolation: Res<Interpolation>,
    content: Res<Content>,
    atmosphere: Res<Atmosphere>,
    tiles: Res<TileMap>,
    surfaces: Res<Surfaces>,
    shots: Res<Shots>,
    beams: Res<Beams>,
    flashes: Res<BlastFlashes>,
    entities: Query<(&Kind, &Body, Option<&Statuses>, Option<&Player>)>,
    mut canvas: WorldCanvas,
) {
    let (is_reduced, is_low) = (canvas.settings.reduced_flashes, canvas.is_low_quality());
    let max_brief_lamps = if is_low { LOW_QUALITY_BRIEF_LAMPS } else { MAX_BRIEF_LAMPS };
    let mut lamp = |at: Vec2, Light { colour, radius, flicker }: Light, strength: f32, has_shadows: bool| {
        let phase = time.elapsed_secs_wrapped() * 9.0 + at.dot(Vec2::new(1.3, -1.0));
        let wavering = flicker.0 * if is_reduced { 0.04 } else { 0.13 } * (phase.sin() + (phase * 2.3).sin() * 0.6);
        let corners = horizontal_corners(Rect::from_center_half_size(at, Vec2::splat(radius.0 * REACH_FACTOR)), 0.0);
        let paint = Paint::of(colour).additive(strength * (1.0 + wavering) * tiles.get(Tile::at(at)).brightness);
        let parameters = Vec4::new(at.x, at.y, f32::from(has_shadows), 0.0);
        canvas.quad(DrawLayer::Lights, Quad::shaded_by(QuadShader::Lamp, corners, paint, parameters));
    };
    let darkness = atmosphere.darkness();
    // A blast lights many fires and fuses at once.
    let fire_strength = if is_reduced { REDUCED_FIRE_FACTOR } else { 1.0 };
    for (&kind, body, statuses, player) in entities.iter().filter(|(_, body, ..)| tiles.is_seen(body.tile())) {
        let at = interpolation.position(body);
        if let Kind::Player(character) = kind {
            let Colour(colour) = super::player_colour(&content, character, player.map_or(0, |player| player.seat));
            let pale = Colour(colour.map(|channel| channel.midpoint(0xe0)));
            lamp(at, glow(pale, 4.0 + 2.0 * darkness, 0.0), PLAYER_STRENGTH * (1.0 + darkness), true);
        } else if let Some(light) = kind.prop(&content).and_then(|prop| prop.light) {
            let has_fuse = kind.triggers(&content).iter().any(|trigger| matches!(trigger.on, On::After(_)));
            let strength = PROP_STRENGTH * (light.radius.0 / 5.5).min(1.0) * if has_fuse { fire_strength } else { 1.0 };
            lamp(at, light, strength * (1.0 - 0.9 * darkness), true);
        }
        if let Some(status) =
            statuses.and_then(|statuses| statuses.defs(&content).find(|status| status.burns.is_some()))
        {
            lamp(at, glow(status.colour, 3.0, 0.7), PROP_STRENGTH / 2.0 * fire_strength, false);
        }
    }
    for at in tiles.bounds().tiles().filter(|&at| tiles.is_seen(at)) {
        let of_liquid = |at| content[tiles.get(at).def?].liquid.as_ref()?.light;
        let light_at = |at| surfaces.at(at).map_or_else(|| of_liquid(at), |surface| content[surface].look.light);
        let Some(light) = light_at(at) else { continue };
        // A whole field of fire is not much brighter than its edge.
        let neighbours = at.neighbours().into_iter().filter_map(light_at).count();
        // At low quality, one lamp stands for four in the middle of a field.
        let tiles_per_lamp = if is_low && neighbours >= 3 { 2 } else { 1 };
        if at.xy() % tiles_per_lamp == IVec2::ZERO {
            let share = tiles_per_lamp.pow(2) as f32 / (1.0 + neighbours as f32);
            lamp(at.centre(), light, SURFACE_STRENGTH * 2.0 * fire_strength * share, false);
        }
    }
    // Light from under the roof shows that a door leads on.
    for at in tiles.bounds().tiles().filter(|&at| tiles.is_end_of_porch(at)) {
        lamp(at.centre(), glow(PORCH_COLOUR, 2.0, 0.3), PORCH_STRENGTH * (1.0 - 0.9 * darkness), false);
    }
    for beam in beams.0.iter().filter(|beam| beam.warning_left(&content).is_zero()).take(max_brief_lamps) {
        for BeamSegment { from, to, .. } in &beam.segments {
            let count = if is_low { 1.0 } else { (from.distance(*to) / BEAM_LAMP_SPACING).ceil() };
            for step in 0..count as u32 {
                let at = from.lerp(*to, (step as f32 + 0.5) / count);
                lamp(at, glow(content[beam.beam].colour, BEAM_LAMP_SPACING, 0.3), SHOT_STRENGTH * fire_strength, false);
            }
        }
    }
    let shot_strength = SHOT_STRENGTH / (1.0 + shots.0.len() as f32 / 12.0).sqrt();
    for shot in shots.0.iter().take(max_brief_lamps) {
        lamp(shot.at, glow(content[shot.def].glow, 1.4, 0.0), shot_strength, false);
    }
    // With reduced flashes, the light of blasts swells gently and all of them share the strength of a small one.
    for &(at, light, age) in flashes.0.iter().rev().take(max_brief_lamps) {
        let progress = age / FLASH_TIME;
        let strength = if is_reduced {
            0.08 * (progress * std::f32::consts::PI).sin() / flashes.0.len() as f32
        } else {
            (1.0 - progress).powi(2)
        };
        lamp(at, light, BLAST_STRENGTH * strength, light.radius.0 > 3.0);
    }
}
