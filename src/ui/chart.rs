//! The schematic picture of the floor that both maps show: rooms entered, and every door out of them.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{Align2, Color32, Pos2, Rect, Stroke, vec2};

use super::pen::{EDGE, MUTED, Pen, TEXT, VOID, livery};
use crate::content::defs::{Designation, Sprite};
use crate::content::{Content, Id};
use crate::dungeon::floor::{Room, RoomId, Site};
use crate::grid::ROOM_SIZE;
use crate::sim::state::{Body, CurrentFloor, InRoom, Kind, Player, SecretDoors, SimId, VisitedRooms};

const ROOM: Color32 = Color32::from_rgb(0x4a, 0x55, 0x84);
const SECRET: Color32 = Color32::from_rgb(0x85, 0x52, 0xb0);

/// What the players know of the floor.
#[derive(SystemParam)]
pub(super) struct Knowledge<'w, 's> {
    pub content: Res<'w, Content>,
    pub floor: Res<'w, CurrentFloor>,
    visited: Res<'w, VisitedRooms>,
    secret_doors: Res<'w, SecretDoors>,
    players: Query<'w, 's, (&'static Player, &'static Body, &'static InRoom)>,
    things: Query<'w, 's, (&'static SimId, &'static Kind, &'static InRoom)>,
}

impl Knowledge<'_, '_> {
    /// Where the first player is.
    pub fn leader(&self) -> (Vec2, RoomId) {
        self.players
            .iter()
            .find(|(player, ..)| player.seat == 0)
            .map(|(_, body, room)| (body.at, room.0))
            .unwrap_or_default()
    }

    pub fn rooms(&self) -> impl Iterator<Item = (RoomId, &Room)> {
        self.floor.rooms().filter(|&(id, _)| self.visited.knows(id))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Chart {
    /// The point of the screen at which `focus`, a point of the floor, is drawn.
    pub middle: Pos2,
    pub focus: Vec2,
    /// Points to a cell.
    pub scale: f32,
}

impl Chart {
    /// Points to a tile.
    pub fn tile_scale(&self) -> f32 {
        self.scale / (ROOM_SIZE - 1) as f32
    }

    fn point(&self, at: Vec2) -> Pos2 {
        let offset = (at - self.focus) * self.tile_scale();
        self.middle + vec2(offset.x, offset.y)
    }

    pub fn outline(&self, room: &Site) -> Rect {
        let size = (room.block.size.as_vec2() - if room.designation.is_hall() { 0.72 } else { 0.3 }) * self.scale;
        Rect::from_center_size(self.point(room.bounds().centre()), vec2(size.x, size.y))
    }

    pub fn draw(&self, pen: &Pen, known: &Knowledge) {
        let (content, floor, (_, here)) = (&*known.content, &*known.floor, known.leader());
        let icon_size = 14.0 + self.scale / 6.0;
        let icon =
            |sprite, at| pen.icon(sprite, Rect::from_center_size(at, vec2(icon_size, icon_size)), Color32::WHITE);
        for door in known.rooms().flat_map(|(_, room)| known.secret_doors.known(&room.doors)) {
            let [from, to] = [-1, 1].map(|way| self.point(door.beyond(way * (ROOM_SIZE / 2)).centre()));
            pen.line_segment(
                [from, from.lerp(to, 0.62)],
                Stroke::new(self.scale / 7.0, MUTED.lerp_to_gamma(EDGE, 0.3)),
            );
            match designation_icon(content, floor.room(door.to)) {
                _ if known.visited.knows(door.to) => {}
                Some(sprite) => icon(sprite, from.lerp(to, 0.92)),
                None => _ = pen.write(from.lerp(to, 0.88), Align2::CENTER_CENTER, "?", icon_size * 0.8, MUTED),
            }
        }
        let mut icons = vec![None; floor.rooms.len()];
        for (_, &kind, room) in known.things.iter().sort::<&SimId>() {
            icons[room.0.index()] = icons[room.0.index()].or(thing_icon(content, kind));
        }
        for (id, room) in known.rooms() {
            let fill = if room.designation.is_secret() { SECRET } else { ROOM };
            pen.rect_filled(self.outline(room), self.scale / 9.0, if id == here { TEXT } else { fill });
            let lasting = designation_icon(content, room)
                .filter(|_| matches!(room.designation, Designation::Shop | Designation::Boss));
            if let Some(sprite) = lasting.or(icons[id.index()]).filter(|_| id != here) {
                icon(sprite, self.outline(room).center());
            }
        }
        for (player, body, _) in &known.players {
            pen.circle(self.point(body.at), icon_size * 0.23, livery(content, player.seat), Stroke::new(1.5, VOID));
        }
    }
}

/// A room that its door gives away.
fn designation_icon(content: &Content, room: &Site) -> Option<Id<Sprite>> {
    let sprites = &content.rules().sprites;
    match room.designation {
        Designation::Boss => Some(sprites.boss_icon),
        Designation::Treasure => Some(sprites.treasure_icon),
        Designation::Shop => Some(sprites.shop_icon),
        Designation::Arena => Some(sprites.arena_icon),
        _ => None,
    }
}

/// Something worth coming back for.
fn thing_icon(content: &Content, kind: Kind) -> Option<Id<Sprite>> {
    match kind {
        Kind::Item(item) => Some(item.label(content).sprite),
        Kind::Prop(prop) => content[prop].icon,
        Kind::Player(_) | Kind::Mob(_) => None,
    }
}
