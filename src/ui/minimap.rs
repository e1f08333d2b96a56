//! The schematic map at the top right: rooms entered, and every door out of them.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Color32, Pos2, Rect, Stroke, vec2};

use super::pen::{EDGE, GREEN, MARGIN, MUTED, Pen, Pens, TEXT, VOID};
use crate::content::defs::{Designation, ItemId, Sprite};
use crate::content::{Content, Id};
use crate::dungeon::floor::Site;
use crate::grid::ROOM_SIZE;
use crate::sim::dungeon::CurrentFloor;
use crate::sim::entities::{Body, InRoom, Kind, SimId};
use crate::sim::minimap::Discovery;
use crate::sim::players::Player;
use crate::sim::run::Run;

/// Points to a cell.
const SCALE: f32 = 36.0;
const ROOM: Color32 = Color32::from_rgb(0x4a, 0x55, 0x84);

pub(super) fn draw(
    mut pens: Pens,
    (content, run): (Res<Content>, Res<Run>),
    (floor, discovery): (Res<CurrentFloor>, Res<Discovery>),
    player: Single<(&Body, &InRoom), With<Player>>,
    things: Query<(&SimId, &Kind, &InRoom)>,
) -> Result {
    let pen = pens.pen()?;
    let panel = Align2::RIGHT_TOP.anchor_size(pen.screen.right_top() + vec2(-MARGIN, MARGIN), vec2(184.0, 148.0));
    pen.panel(panel);
    let caption = format!("{} · {}", content[floor.level].name.to_uppercase(), run.ticks);
    pen.write(panel.left_bottom() + vec2(4.0, 8.0), Align2::LEFT_TOP, caption, 13.0, MUTED);

    let mut pen = pen.clone();
    pen.painter.set_clip_rect(panel.shrink(4.0));
    let chart = Chart { pen, middle: panel.center(), focus: player.0.at };
    let known = || floor.rooms().filter(|&(id, _)| discovery.knows(id));
    for door in known().flat_map(|(_, room)| &room.doors) {
        let (from, to) =
            (chart.point(door.beyond(-ROOM_SIZE / 2).centre()), chart.point(door.beyond(ROOM_SIZE / 2).centre()));
        chart.pen.line_segment([from, from.lerp(to, 0.62)], Stroke::new(5.0, MUTED.lerp_to_gamma(EDGE, 0.3)));
        match designation_icon(&content, floor.room(door.to)) {
            _ if discovery.knows(door.to) => {}
            Some(icon) => chart.icon(icon, from.lerp(to, 0.92)),
            None => _ = chart.pen.write(from.lerp(to, 0.88), Align2::CENTER_CENTER, "?", 16.0, MUTED),
        }
    }
    for (id, room) in known() {
        chart.room(room, id == player.1.0);
    }
    for (_, &kind, room) in
        things.iter().sort::<&SimId>().rev().filter(|(.., room)| discovery.knows(room.0) && *room != player.1)
    {
        if let Some(icon) = thing_icon(&content, kind) {
            chart.icon(icon, chart.point(floor.room(room.0).bounds().centre()));
        }
    }
    chart.pen.circle(chart.middle, 4.5, GREEN, Stroke::new(1.5, VOID));
    Ok(())
}

/// A room that its door's frame gives away.
fn designation_icon(content: &Content, room: &Site) -> Option<Id<Sprite>> {
    match room.designation {
        Designation::Boss => Some(content.rules().sprites.boss_icon),
        Designation::Treasure => Some(content.rules().sprites.treasure_icon),
        _ => None,
    }
}

/// Something worth coming back for.
fn thing_icon(content: &Content, kind: Kind) -> Option<Id<Sprite>> {
    match kind {
        Kind::Item(ItemId::Weapon(weapon)) => Some(content[weapon].sprite),
        Kind::Item(ItemId::Pickup(pickup)) => Some(content[pickup].sprite),
        Kind::Prop(prop) => content[prop].icon,
        Kind::Player(_) | Kind::Mob(_) => None,
    }
}

struct Chart<'a> {
    pen: Pen<'a>,
    /// The point of the screen at which `focus`, a point of the floor, is drawn.
    middle: Pos2,
    focus: Vec2,
}

impl Chart<'_> {
    fn point(&self, at: Vec2) -> Pos2 {
        let offset = (at - self.focus) * SCALE / (ROOM_SIZE - 1) as f32;
        self.middle + vec2(offset.x, offset.y)
    }

    fn room(&self, room: &Site, is_here: bool) {
        let is_hall = matches!(room.designation, Designation::BigHall | Designation::SmallHall);
        let size = room.block.size.as_vec2() * SCALE - if is_hall { SCALE * 0.72 } else { SCALE * 0.3 };
        self.pen.rect_filled(
            Rect::from_center_size(self.point(room.bounds().centre()), vec2(size.x, size.y)),
            4.0,
            if is_here { TEXT } else { ROOM },
        );
    }

    fn icon(&self, sprite: Id<Sprite>, at: Pos2) {
        self.pen.icon(sprite, Rect::from_center_size(at, vec2(20.0, 20.0)), Color32::WHITE);
    }
}
