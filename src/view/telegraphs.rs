//! Shows on the floor where each attack will land and each wave will arrive, filling up as it comes.

use super::prelude::*;
use super::screen::Blend;
use crate::content::defs::{Effect, On};
use crate::sim::distribution::Corpses;
use crate::sim::state::{
    Ai, CurrentFloor, EffectQueue, Faction, Health, Motion, MoveRequest, PropState, Shots, SimEntities, Telegraph,
    TelegraphShape, Terrain, Waves,
};

/// Radians of a slice to each of the wedges that it is drawn with.
const WEDGE: f32 = 0.1;
/// Lanes narrower than this are the paths of shots, and are drawn as thin lines, in tiles.
const NARROW: f32 = 0.4;
/// Half the width of the line round an area, in tiles.
const EDGE: f32 = 0.025;

pub(super) fn draw(
    content: Res<Content>,
    terrain: Res<Terrain>,
    shots: Res<Shots>,
    blend: Res<Blend>,
    mobs: Query<(&Kind, &Body, (&Ai, &MoveRequest, &Motion), &Health), With<Active>>,
    mut canvas: Canvas,
) {
    for (kind, body, intentions, _) in mobs.iter().filter(|(.., health)| health.is_alive()) {
        let Some(mob) = kind.mob(&content) else { continue };
        // A leap is shown where it will land, which does not move between ticks.
        let at = if intentions.2.leap().is_some() { body.at } else { blend.of(body) };
        Telegraph::of_mob(&content, mob, at, intentions)
            .into_iter()
            .for_each(|shown| show(shown, &terrain, &mut canvas));
    }
    let hostile = shots.0.iter().filter(|shot| shot.cause.side() != Faction::Players);
    hostile.filter_map(|shot| Telegraph::of_shot(&content, shot)).for_each(|shown| show(shown, &terrain, &mut canvas));
}

fn show(Telegraph { from, heading, area, due, .. }: Telegraph, terrain: &Terrain, canvas: &mut Canvas) {
    // Walls stop the attack, so they stop its picture too.
    let ray = |heading: Vec2, length: f32| heading * length * terrain.cast_shot(from, heading * length).unwrap_or(1.0);
    let (danger, pale) = (Paint::of(Paint::DANGER), Paint::of(Paint::DANGER).mixed(Paint::WHITE, 0.4));
    let fills = [(1.0, danger.faded(0.07 + 0.06 * due)), (due, danger.faded(0.14))];
    // Pink is no lighter than the floor, so it is the pale edge that shows in grey.
    let edge = pale.faded(0.15 + 0.35 * due);
    match area {
        TelegraphShape::Lane { length, width } if width < NARROW => {
            for (part, paint) in [(1.0, pale.faded(0.1)), (due, pale.faded(0.25))] {
                line(canvas, from, from + ray(heading, length) * part, 0.04, paint);
            }
        }
        TelegraphShape::Lane { length, width } => {
            let (way, across) = (ray(heading, length), heading.perp() * width / 2.0);
            fills.into_iter().for_each(|(part, paint)| line(canvas, from, from + way * part, width / 2.0, paint));
            [from + across, from - across].into_iter().for_each(|side| line(canvas, side, side + way, EDGE, edge));
        }
        TelegraphShape::Slice { radius, arc } => {
            let wedges = (arc.radians().abs() / WEDGE).ceil();
            let rim =
                |wedge: f32| ray(Vec2::from_angle(arc.radians() * (wedge / wedges - 0.5)).rotate(heading), radius);
            for (left, right) in (0..wedges as u32).map(|wedge| (rim(wedge as f32), rim(wedge as f32 + 1.0))) {
                for (part, paint) in fills {
                    canvas.patch([from, from + left * part, from + right * part, from], paint);
                }
                line(canvas, from + left, from + right, EDGE, edge);
            }
        }
    }
}

fn line(canvas: &mut Canvas, from: Vec2, to: Vec2, half_width: f32, paint: Paint) {
    let across = (to - from).normalize_or_zero().perp() * half_width;
    canvas.patch([from + across, to + across, to - across, from - across], paint);
}

/// A ring pulses round bones that are about to get up.
pub(super) fn draw_risings(
    time: Res<Time>,
    effects: Res<EffectQueue>,
    corpses: Corpses,
    sim_entities: Res<SimEntities>,
    bodies: Query<&Body>,
    mut canvas: Canvas,
) {
    let rising = effects.waiting().filter(|cast| corpses.will_rise(cast));
    for body in rising.filter_map(|cast| bodies.get(sim_entities.get(cast.origin.source)?).ok()) {
        let pulse = (time.elapsed_secs_wrapped() * 1.6).fract();
        canvas.mark(Shape::Ring, body.at, 1.0 - 0.5 * pulse, Paint::of(Paint::DANGER).faded(0.7 * pulse));
    }
}

/// A ring closes on each place where an enemy of the next wave will arrive.
pub(super) fn draw_waves(content: Res<Content>, floor: Res<CurrentFloor>, waves: Res<Waves>, mut canvas: Canvas) {
    for (spawn, left) in waves.incoming(&floor) {
        let (at, due) = (spawn.tile.centre(), 1.0 - left.secs() / content.rules().wave_warning.0.max(0.01));
        canvas.mark(Shape::Disc, at, 0.55 * due, Paint::of(Paint::DANGER).faded(0.3));
        canvas.mark(Shape::Ring, at, 1.3 - 0.7 * due, Paint::of(Paint::DANGER).faded(0.3 + 0.5 * due));
    }
}

/// A prop that is about to go off shows how far it will reach.
pub(super) fn draw_fuses(
    content: Res<Content>,
    props: Query<(&Kind, &Body, &PropState), With<Active>>,
    mut canvas: Canvas,
) {
    for (kind, body, watch) in props {
        for trigger in kind.triggers(&content) {
            let On::After(time) = trigger.on else { continue };
            let due = watch.age.secs() / time.0;
            for effect in trigger.effects.iter().filter(|_| due > 0.0 && due <= 1.0) {
                if let Effect::Strike { radius, .. } = effect {
                    canvas.mark(Shape::Disc, body.at, radius.0, Paint::of(Paint::DANGER).faded(0.08));
                    canvas.mark(Shape::Disc, body.at, radius.0 * due, Paint::of(Paint::DANGER).faded(0.14));
                }
            }
        }
    }
}
