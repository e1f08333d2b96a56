//! Draws the schematic floor for both the minimap and the full map: the visited rooms, and every door out of them.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{Align2, Color32, Pos2, Rect, Stroke, vec2};

use super::painter::{EDGE, MUTED, TEXT, UiPainter, VOID, seat_ui_colour};
use crate::content::defs::{Designation, Sprite};
use crate::content::{Content, Id};
use crate::dungeon::floor::{Room, RoomId, Site};
use crate::grid::ROOM_SIZE;
use crate::language::tr;
use crate::sim::state::{Body, CurrentFloor, InRoom, Kind, Player, SecretDoors, SimId, VisitedRooms};
use crate::view::remote::{Pings, RemotePlayer};

pub(super) const ROOM_COLOUR: Color32 = Color32::from_rgb(0x4a, 0x55, 0x84);
pub(super) const SECRET_ROOM_COLOUR: Color32 = Color32::from_rgb(0x85, 0x52, 0xb0);

/// The parts of the simulation that a map shows.
#[derive(SystemParam)]
pub(super) struct MapData<'w, 's> {
    pub content: Res<'w, Content>,
    pub floor: Res<'w, CurrentFloor>,
    visited: Res<'w, VisitedRooms>,
    pings: Res<'w, Pings>,
    secret_doors: Res<'w, SecretDoors>,
    players: Query<'w, 's, (&'static Player, &'static Body, &'static InRoom, Has<RemotePlayer>)>,
    entities: Query<'w, 's, (&'static SimId, &'static Kind, &'static InRoom)>,
}

impl MapData<'_, '_> {
    /// The position and room of the first player at this machine.
    pub fn first_player(&self) -> (Vec2, RoomId) {
        self.players
            .iter()
            .min_by_key(|&(player, .., is_remote)| (is_remote, player.seat))
            .map(|(_, body, room, _)| (body.at, room.0))
            .unwrap_or_default()
    }

    /// The icon that marks each visited room other than the first player's, and what it stands for.
    fn room_icons(&self) -> Vec<(&Room, Id<Sprite>, String)> {
        let mut icons = vec![None; self.floor.rooms.len()];
        for (_, &kind, room) in self.entities.iter().sort::<&SimId>().filter(|(.., room)| self.visited.contains(room.0))
        {
            icons[room.0.index()] = icons[room.0.index()].take().or_else(|| entity_icon(&self.content, kind));
        }
        let rooms = self.rooms().filter(|&(id, _)| id != self.first_player().1).filter_map(|(id, room)| {
            let keeps_its_icon = matches!(room.designation, Designation::Shop | Designation::Boss);
            let own = if keeps_its_icon { designation_icon(&self.content, room) } else { None };
            own.or(icons[id.index()].take()).map(|(icon, label)| (room, icon, label))
        });
        rooms.collect()
    }

    /// Every icon on the map, with what it stands for.
    pub fn legend(&self) -> Vec<(Id<Sprite>, String)> {
        let doors = self
            .rooms()
            .flat_map(|(_, room)| self.secret_doors.known(&room.doors))
            .filter(|door| !self.visited.contains(door.to));
        let ahead = doors.map(|door| self.floor.room(door.to)).filter_map(|room| designation_icon(&self.content, room));
        let mut legend: Vec<_> =
            ahead.chain(self.room_icons().into_iter().map(|(_, icon, label)| (icon, label))).collect();
        legend.sort_by_key(|&(icon, _)| icon);
        legend.dedup_by_key(|&mut (icon, _)| icon);
        legend
    }

    /// The visited rooms.
    pub fn rooms(&self) -> impl Iterator<Item = (RoomId, &Room)> {
        self.floor.rooms().filter(|&(id, _)| self.visited.contains(id))
    }
}

/// The position and zoom of a map on the screen.
#[derive(Clone, Copy)]
pub(super) struct MapView {
    /// The screen position at which the floor position `focus` is drawn.
    pub screen_centre: Pos2,
    /// A floor position, in tiles.
    pub focus: Vec2,
    /// UI points per cell, which is the 15 by 15 tiles that the smallest room covers.
    pub scale: f32,
}

impl MapView {
    /// UI points per tile.
    pub fn tile_scale(&self) -> f32 {
        self.scale / (ROOM_SIZE - 1) as f32
    }

    fn point(&self, at: Vec2) -> Pos2 {
        let offset = (at - self.focus) * self.tile_scale();
        self.screen_centre + vec2(offset.x, offset.y)
    }

    pub fn outline(&self, room: &Site) -> Rect {
        let size = (room.block.size.as_vec2() - if room.designation.is_hall() { 0.72 } else { 0.3 }) * self.scale;
        Rect::from_center_size(self.point(room.bounds().centre()), vec2(size.x, size.y))
    }

    pub fn draw(&self, painter: &UiPainter, map_data: &MapData) {
        let content = &*map_data.content;
        let floor = &*map_data.floor;
        let (_, player_room) = map_data.first_player();
        let icon_size = 14.0 + self.scale / 6.0;
        let icon =
            |sprite, at| painter.icon(sprite, Rect::from_center_size(at, vec2(icon_size, icon_size)), Color32::WHITE);
        for door in map_data.rooms().flat_map(|(_, room)| map_data.secret_doors.known(&room.doors)) {
            let [from, to] = [-1, 1].map(|sign| self.point(door.beyond(sign * (ROOM_SIZE / 2)).centre()));
            painter.line_segment(
                [from, from.lerp(to, 0.62)],
                Stroke::new(self.scale / 7.0, MUTED.lerp_to_gamma(EDGE, 0.3)),
            );
            match designation_icon(content, floor.room(door.to)) {
                _ if map_data.visited.contains(door.to) => {}
                Some((sprite, _)) => icon(sprite, from.lerp(to, 0.92)),
                None => _ = painter.bold_text(from.lerp(to, 0.88), Align2::CENTER_CENTER, "?", icon_size * 0.8, MUTED),
            }
        }
        for (id, room) in map_data.rooms() {
            let fill = if room.designation.is_secret() { SECRET_ROOM_COLOUR } else { ROOM_COLOUR };
            painter.rect_filled(self.outline(room), self.scale / 9.0, if id == player_room { TEXT } else { fill });
        }
        for (room, sprite, _) in map_data.room_icons() {
            icon(sprite, self.outline(room).center());
        }
        for &(seat, at) in &map_data.pings.0 {
            painter.circle_stroke(self.point(at), icon_size * 0.4, Stroke::new(2.0, seat_ui_colour(content, seat)));
        }
        for (player, body, ..) in &map_data.players {
            painter.circle(
                self.point(body.at),
                icon_size * 0.23,
                seat_ui_colour(content, player.seat),
                Stroke::new(1.5, VOID),
            );
        }
    }
}

/// The icon and name of a special room that can be recognised by its door.
fn designation_icon(content: &Content, room: &Site) -> Option<(Id<Sprite>, String)> {
    let sprites = &content.rules().sprites;
    match room.designation {
        Designation::Boss => Some((sprites.boss_icon, tr!("map-boss"))),
        Designation::Treasure => Some((sprites.treasure_icon, tr!("map-treasure"))),
        Designation::Shop => Some((sprites.shop_icon, tr!("map-shop"))),
        Designation::Arena => Some((sprites.arena_icon, tr!("map-arena"))),
        _ => None,
    }
}

/// The icon and name of an entity that is worth coming back for.
fn entity_icon(content: &Content, kind: Kind) -> Option<(Id<Sprite>, String)> {
    match kind {
        Kind::Item(item) => Some((item.label(content).sprite, item.label(content).name.into())),
        Kind::Prop(prop) => {
            let icon = content[prop].icon?;
            let label = content.label(prop);
            let mut letters = label.chars();
            Some((icon, letters.next()?.to_uppercase().chain(letters).collect()))
        }
        Kind::Player(_) | Kind::Mob(_) => None,
    }
}
