//! Draws props, and items on the floor and in the air.

use std::f32::consts::PI;

use super::camera::SCREEN_UP;
use super::prelude::*;
use super::puppets::{Puppet, Puppets};
use super::screen::Blend;
use crate::content::defs::{ItemId, PropDef, Role, Stance};
use crate::sim::items::{FLIGHT_TIME, Loose};
use crate::sim::minimap::Discovery;
use crate::sim::movement::Motion;

pub(super) fn draw(
    (time, blend, puppets): (Res<Time>, Res<Blend>, Res<Puppets>),
    (content, discovery): (Res<Content>, Res<Discovery>),
    things: Query<(&SimId, &Kind, &Body, &InRoom, Option<&Loose>), (With<Awake>, Without<Motion>)>,
    mut canvas: Canvas,
) {
    for (&id, &kind, body, _, loose) in things.iter().filter(|(.., room, _)| discovery.knows(room.0)) {
        let clock = time.elapsed_secs_wrapped() + id.0 as f32 * 0.61;
        match (kind, loose) {
            (Kind::Prop(prop), _) => draw_prop(&content[prop], body.at, puppets.of(id), clock, &mut canvas),
            (Kind::Item(item), Some(loose)) => {
                let flown = if loose.has_landed() {
                    1.0
                } else {
                    1.0 - (loose.flight.0 as f32 - blend.0) / FLIGHT_TIME.0 as f32
                };
                draw_item(&content, item, loose.thrown_from.lerp(blend.of(body), flown), flown, clock, &mut canvas);
            }
            _ => {}
        }
    }
}

fn draw_prop(prop: &PropDef, at: Vec2, puppet: Puppet, clock: f32, canvas: &mut Canvas) {
    if let Some(colour) = prop.glow {
        canvas.mark(Shape::Glow, at, 3.0, Paint::of(colour).shining(0.3 + 0.04 * (clock * 2.3).sin()));
    }
    if prop.stance == Stance::Flat {
        return canvas.decal(prop.sprite, at);
    }
    canvas.shadow(at + Vec2::Y * 0.1, canvas.atlas.slot(prop.sprite).size.x * 0.52);
    let stretch = if prop.role == Role::Npc { 0.025 * (clock * 2.2).sin() } else { 0.0 } - 0.1 * puppet.flash;
    let standing = Billboard::standing(prop.sprite, at + Vec2::Y * 0.2);
    canvas.billboard(
        Layer::Scenery(at.y),
        Billboard { scale: Vec2::new(1.0 - stretch, 1.0 + stretch), flash: puppet.flash, ..standing },
    );
}

/// `flown` goes from 0 as it is thrown to 1 as it lands.
fn draw_item(content: &Content, item: ItemId, at: Vec2, flown: f32, clock: f32, canvas: &mut Canvas) {
    let (sprite, glow) = match item {
        ItemId::Weapon(weapon) => (content[weapon].sprite, 2.0),
        ItemId::Pickup(pickup) => (content[pickup].sprite, 0.9),
    };
    let size = canvas.atlas.slot(sprite).size;
    canvas.mark(Shape::Glow, at, glow, Paint::of(Paint::GOLD).shining(0.35));
    canvas.shadow(at, size.x * 0.42);
    let height = size.y / 2.0 + 0.08 + 0.05 * (clock * 3.5).sin() + 1.1 * (flown * PI).sin();
    let floating = Billboard::floating(sprite, lift(at, 0.0) + SCREEN_UP * height);
    canvas.billboard(Layer::Actors(at.y), Billboard { turn: (1.0 - flown) * 2.0 * PI, ..floating });
}
