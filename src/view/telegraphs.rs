//! Shows on the floor where each attack will land and each wave will arrive, filling up as it comes.

use super::prelude::*;
use super::screen::Blend;
use crate::content::defs::{Effect, On};
use crate::sim::decorators::Watch;
use crate::sim::distribution::Waves;
use crate::sim::dungeon::CurrentFloor;
use crate::sim::health::Health;
use crate::sim::minds::{Mind, Telegraph, telegraphs};
use crate::sim::movement::Will;
use crate::sim::tiles::Terrain;

/// Radians of a slice to each of the wedges that it is drawn with.
const WEDGE: f32 = 0.1;
/// Lanes narrower than this are the paths of shots, and are drawn as thin lines, in tiles.
const NARROW: f32 = 0.4;

pub(super) fn draw(
    content: Res<Content>,
    terrain: Res<Terrain>,
    blend: Res<Blend>,
    mobs: Query<(&Kind, &Body, &Will, &Mind, &Health), With<Awake>>,
    mut canvas: Canvas,
) {
    for (kind, body, will, mind, _) in mobs.iter().filter(|(.., health)| health.is_alive()) {
        let Some(mob) = kind.mob(&content) else { continue };
        let Some((attack, left)) = mind.winding_up(mob) else { continue };
        let (from, due) = (blend.of(body), 1.0 - left.secs() / attack.windup.0);
        // Walls stop the attack, so they stop its picture too.
        let ray =
            |heading: Vec2, length: f32| heading * length * terrain.cast_shot(body.at, heading * length).unwrap_or(1.0);
        let passes =
            [(1.0, Paint::of(Paint::DANGER).faded(0.07 + 0.06 * due)), (due, Paint::of(Paint::DANGER).faded(0.14))];
        for shape in telegraphs(&content, mob, attack, will.aim) {
            for (part, paint) in passes {
                match shape {
                    Telegraph::Lane { heading, length, width } => {
                        let (half, paint) =
                            if width < NARROW { (0.04, paint.faded(2.0)) } else { (width / 2.0, paint) };
                        let (to, across) = (from + ray(heading, length) * part, heading.perp() * half);
                        canvas.patch([from + across, to + across, to - across, from - across], paint);
                    }
                    Telegraph::Slice { heading, radius, arc } => {
                        let wedges = (arc.radians().abs() / WEDGE).ceil();
                        let rim = |wedge: f32| {
                            from + ray(Vec2::from_angle(arc.radians() * (wedge / wedges - 0.5)).rotate(heading), radius)
                                * part
                        };
                        for wedge in (0..wedges as u32).map(|wedge| wedge as f32) {
                            canvas.patch([from, rim(wedge), rim(wedge + 1.0), from], paint);
                        }
                    }
                }
            }
        }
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
pub(super) fn draw_fuses(content: Res<Content>, props: Query<(&Kind, &Body, &Watch), With<Awake>>, mut canvas: Canvas) {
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
