//! Says where each stair leads: a sign over it, and the lines of its prompt.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Color32, Rect, vec2};

use super::item_card::CardLine;
use super::painter::{GOLD, MUTED, RED, TEXT, UiPainterParam, ui_colour};
use crate::content::Content;
use crate::language::tr;
use crate::sim::state::{Counters, Exit, Exits, InRoom, Rooms, Terrain};
use crate::view::remote::LocalPlayer;
use crate::view::to_world;

/// The height of a sign over its stair, in tiles, and the size of its icon, in points.
const SIGN_HEIGHT: f32 = 1.5;
const ICON_SIZE: f32 = 26.0;

pub(super) fn name(content: &Content, exit: Exit) -> String {
    exit.to.map_or(tr!("stairs-the-way-out"), |level| content[level].name.to_string())
}

/// What lies down the stairs.
pub(super) fn lines(content: &Content, counters: &Counters, exit: Exit) -> Vec<CardLine> {
    let Some(level) = exit.to.map(|level| &content[level]) else {
        return vec![vec![(tr!("stairs-win"), MUTED)]];
    };
    let mut lines = Vec::<CardLine>::new();
    if !level.about.is_empty() {
        lines.push(vec![(level.about.to_string(), TEXT)]);
    }
    if !level.rich_in.is_empty() {
        let tags = level.rich_in.iter().map(|&tag| (content[tag].name.to_string(), ui_colour(content[tag].colour)));
        lines.push([(tr!("stairs-rich-in"), MUTED)].into_iter().chain(tags).collect());
    }
    if let Some(needs) = &level.needs
        && !counters.opens(level)
    {
        lines.push(vec![(needs.hint.to_string(), RED)]);
    }
    lines
}

pub(super) fn draw_signs(
    mut painter_param: UiPainterParam,
    content: Res<Content>,
    exits: Res<Exits>,
    counters: Res<Counters>,
    terrain: Res<Terrain>,
    rooms: Res<Rooms>,
    camera: Single<(&Camera, &GlobalTransform)>,
    players: Query<&InRoom, LocalPlayer>,
) -> Result {
    let painter = painter_param.get()?;
    let is_in_view = |exit: &&Exit| {
        players.iter().any(|room| Some(room.0) == terrain.room_at(exit.at) && !rooms.is_fighting(room.0))
    };
    for (&exit, index) in exits.0.iter().filter(is_in_view).zip(0..) {
        let Some(at) = painter.project(camera.0, camera.1, to_world(exit.at.centre(), SIGN_HEIGHT)) else { continue };
        let level = exit.to.map(|level| &content[level]);
        let (name, icon) = (name(&content, exit), level.and_then(|level| level.icon));
        let icon_width = if icon.is_some() { ICON_SIZE + 4.0 } else { 0.0 };
        let sign = Rect::from_center_size(at, vec2(painter.text_width(&name, 15.0) + icon_width + 20.0, 34.0));
        if !painter.screen.contains_rect(sign) || !painter.placement.try_claim(("stairs", index), sign) {
            continue;
        }
        painter.panel(sign);
        if let Some(icon) = icon {
            let centre = sign.left_center() + vec2(8.0 + ICON_SIZE / 2.0, 0.0);
            painter.icon(icon, Rect::from_center_size(centre, vec2(ICON_SIZE, ICON_SIZE)), Color32::WHITE);
        }
        let colour = if level.is_none_or(|level| counters.opens(level)) { GOLD } else { MUTED };
        painter.bold_text(sign.right_center() - vec2(10.0, 0.0), Align2::RIGHT_CENTER, name, 15.0, colour);
    }
    Ok(())
}
