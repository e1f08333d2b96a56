//! Draws props, and items on the floor and in the air.

use std::f32::consts::PI;

use super::camera::SCREEN_UP;
use super::light::LightMap;
use super::prelude::*;
use super::puppets::{Puppet, Puppets};
use super::screen::Blend;
use crate::content::defs::{ItemId, PropDef, Role, Stance};
use crate::sim::state::{Availability, FLIGHT_TIME, GroundItem, Motion, Statuses, VisitedRooms};

/// The height of the middle of what hangs on a wall, in tiles.
const WALL_HANGING: f32 = 0.6;

pub(super) fn draw(
    time: Res<Time>,
    blend: Res<Blend>,
    puppets: Res<Puppets>,
    content: Res<Content>,
    visited: Res<VisitedRooms>,
    light: Res<LightMap>,
    things: Query<(&SimId, &Kind, &Body, &InRoom, Option<&GroundItem>, Option<&Statuses>), Without<Motion>>,
    mut canvas: Canvas,
) {
    for (&id, &kind, body, _, ground_item, statuses) in
        things.iter().filter(|(_, _, body, room, ..)| light.shows(body.tile()) && visited.knows(room.0))
    {
        let clock = time.elapsed_secs_wrapped() + id.0 as f32 * 0.61;
        match (kind, ground_item) {
            (Kind::Prop(prop), _) => {
                let is_burning = statuses.is_some_and(|statuses| statuses.is_burning(&content));
                let paint = light.on_scenery(body.tile()).shaded(if is_burning { 0.6 } else { 1.0 });
                let (foot, height) = draw_prop(&content[prop], id, body.at, puppets.of(id), paint, clock, &mut canvas);
                let (layer, frames) = (Layer::Scenery(body.at.y + 0.01), content.rules().sprites.flames);
                if let Some(flame) = content[prop].flame {
                    canvas.flame(layer, frames, foot + SCREEN_UP * (height - 0.1), flame.0, clock);
                }
                for (across, up) in [(-0.24, 0.05), (0.22, 0.3), (-0.02, 0.62)].into_iter().filter(|_| is_burning) {
                    canvas.flame(
                        layer,
                        frames,
                        foot + Vec3::X * across + SCREEN_UP * height * up,
                        0.7,
                        clock + across * 9.0,
                    );
                }
            }
            (Kind::Item(item), Some(ground_item)) => {
                let flown = if ground_item.has_landed() {
                    1.0
                } else {
                    1.0 - (ground_item.flight.0 as f32 - blend.0) / FLIGHT_TIME.0 as f32
                };
                match ground_item.terms {
                    Availability::ForSale => {
                        canvas.decal(content.rules().sprites.shop_mat, body.at, light.on_scenery(body.tile()))
                    }
                    Availability::Choice => {
                        canvas.mark(Shape::Ring, body.at, 0.75 * flown, Paint::of(Paint::GOLD).faded(0.6))
                    }
                    Availability::Free => {}
                }
                draw_item(
                    &content,
                    item,
                    ground_item.thrown_from.lerp(blend.of(body), flown),
                    flown,
                    clock,
                    &mut canvas,
                );
            }
            _ => {}
        }
    }
}

/// Gives where its foot is, and its height.
fn draw_prop(
    prop: &PropDef,
    id: SimId,
    at: Vec2,
    puppet: Puppet,
    paint: Paint,
    clock: f32,
    canvas: &mut Canvas,
) -> (Vec3, f32) {
    let sprite = prop.sprite_at(id.0, clock);
    let size = canvas.atlas.slot(sprite).size;
    let foot = match prop.stance {
        Stance::Flat => {
            canvas.decal(sprite, at, paint);
            return (lift(at, 0.0), 0.1);
        }
        Stance::OnWall => lift(at - Vec2::Y * 0.5, WALL_HANGING) - SCREEN_UP * size.y / 2.0,
        Stance::Upright => {
            canvas.shadow(at + Vec2::Y * 0.1, size.x * 0.52);
            lift(at + Vec2::Y * 0.38, 0.0)
        }
    };
    let stretch = if prop.role == Role::Npc { 0.025 * (clock * 2.2).sin() } else { 0.0 } - 0.1 * puppet.flash;
    let (scale, turn) = (Vec2::new(1.0 - stretch, 1.0 + stretch), prop.sway.0 * 0.14 * (clock * 1.7).sin());
    let layer = Layer::Scenery(if prop.stance == Stance::OnWall { at.y - 0.5 } else { at.y });
    canvas.billboard(
        layer,
        Billboard { at: foot, scale, turn, paint, flash: puppet.flash, ..Billboard::standing(sprite, at) },
    );
    (foot, size.y)
}

/// `flown` goes from 0 as it is thrown to 1 as it lands.
fn draw_item(content: &Content, item: ItemId, at: Vec2, flown: f32, clock: f32, canvas: &mut Canvas) {
    let (sprite, glow) = (item.label(content).sprite, if let ItemId::Pickup(_) = item { 0.9 } else { 1.3 });
    let size = canvas.atlas.slot(sprite).size;
    canvas.mark(Shape::Glow, at, glow, Paint::of(Paint::GOLD).shining(0.35));
    canvas.shadow(at, size.x * 0.42);
    let height = size.y / 2.0 + 0.08 + 0.05 * (clock * 3.5).sin() + 1.1 * (flown * PI).sin();
    let floating = Billboard::floating(sprite, lift(at, 0.0) + SCREEN_UP * height);
    canvas.billboard(Layer::Actors(at.y), Billboard { turn: (1.0 - flown) * 2.0 * PI, ..floating });
}
