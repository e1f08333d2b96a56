//! The map of the whole floor. It pans and zooms, and outside a fight it takes the players to a cleared room.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Stroke, StrokeKind, vec2};

use super::chart::{Chart, Knowledge};
use super::input::{Controls, Devices};
use super::pen::{GREEN, MARGIN, MUTED, Pen, Pens, RED, TEXT};
use crate::content::Content;
use crate::grid::{Bounds, ROOM_SIZE};
use crate::settings::Action;
use crate::sim::state::Rooms;
use crate::sim::state::can_travel;
use crate::view::screen::Screen;

/// Points to a cell: the least, the most, and the most that it opens at.
const SCALES: (f32, f32, f32) = (12.0, 160.0, 76.0);
/// Points a second that the keys move the map by.
const PAN_SPEED: f32 = 520.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<View>();
    app.add_systems(Update, toggle);
    app.add_systems(OnEnter(Screen::Map), |mut view: ResMut<View>| *view = View::default());
}

#[derive(Resource, Default)]
pub(super) struct View {
    /// `None` until it has been fitted to what is known.
    chart: Option<Chart>,
    /// While the keys move the map, its middle picks the room, and not the mouse.
    by_keys: bool,
}

fn toggle(devices: Devices, screen: Res<State<Screen>>, mut next: ResMut<NextState<Screen>>) {
    match screen.get() {
        Screen::Playing if devices.begins(Action::Map) => next.set(Screen::Map),
        Screen::Map if devices.begins(Action::Map) || devices.backs_out() => next.set(Screen::Playing),
        _ => {}
    }
}

pub(super) fn draw(
    mut pens: Pens,
    known: Knowledge,
    rooms: Res<Rooms>,
    devices: Devices,
    time: Res<Time<Real>>,
    mut view: ResMut<View>,
    mut controls: ResMut<Controls>,
    mut next: ResMut<NextState<Screen>>,
) -> Result {
    let (pen, view) = (pens.pen()?, &mut *view);
    let extent = known.rooms().map(|(_, room)| room.bounds()).reduce(Bounds::union).unwrap_or_default();
    let chart = view.chart.get_or_insert_with(|| fitted(&pen, extent));

    let ui = egui::Ui::new(pen.ctx().clone(), egui::Id::new("map"), egui::UiBuilder::new().max_rect(pen.screen));
    let mouse = ui.interact(pen.screen, ui.id().with("chart"), egui::Sense::CLICK | egui::Sense::DRAG);
    let (wheel, has_moved) = ui.input(|input| (input.smooth_scroll_delta.y, input.pointer.delta() != egui::Vec2::ZERO));
    let (steer, secs) = (devices.walk(), time.delta_secs().min(0.1));
    let wheel = wheel - devices.aim_stick().y * PAN_SPEED * secs;
    view.by_keys = steer != Vec2::ZERO || pen.glyphs.is_pad || view.by_keys && !has_moved;
    let pointer = mouse.hover_pos().filter(|_| !view.by_keys).unwrap_or(pen.screen.center());

    // Zooming keeps whatever is under the pointer where it is.
    let tiles = |points: egui::Vec2, chart: &Chart| Vec2::new(points.x, points.y) / chart.tile_scale();
    chart.middle = pen.screen.center();
    let under = chart.focus + tiles(pointer - chart.middle, chart);
    chart.scale = (chart.scale * (wheel / 250.0).exp()).clamp(SCALES.0, SCALES.1);
    let pan = vec2(steer.x, steer.y) * PAN_SPEED * secs - mouse.drag_delta();
    let focus = under + tiles(chart.middle - pointer + pan, chart);
    chart.focus = focus.clamp(extent.origin.centre(), extent.last().centre());
    chart.draw(&pen, &known);

    let picked = known.rooms().find(|(_, room)| chart.outline(room).expand(chart.scale * 0.15).contains(pointer));
    if let Some((id, room)) = picked.filter(|&(id, _)| can_travel(&rooms, id) && id != known.leader().1) {
        pen.rect_stroke(
            chart.outline(room).expand(3.0),
            chart.scale / 7.0,
            Stroke::new(3.0, GREEN),
            StrokeKind::Outside,
        );
        if mouse.clicked() || devices.begins(Action::Use) || devices.keys.just_pressed(KeyCode::Enter) {
            controls.0[0].travel(id);
            next.set(Screen::Playing);
        }
    }
    if view.by_keys {
        pen.circle_stroke(pointer, 7.0, Stroke::new(2.0, GREEN));
    }
    legend(&pen, &known.content);
    captions(&pen, &known.content[known.floor.level].name, rooms.is_any_locked(), view.by_keys);
    Ok(())
}

fn fitted(pen: &Pen, extent: Bounds) -> Chart {
    let cells = extent.size.as_vec2() / (ROOM_SIZE - 1) as f32 + 2.5;
    let scale = (pen.screen.size() / vec2(cells.x, cells.y)).min_elem().clamp(SCALES.0, SCALES.2);
    Chart { middle: pen.screen.center(), focus: extent.centre(), scale }
}

fn captions(pen: &Pen, level: &str, is_fighting: bool, by_keys: bool) {
    let title = pen.write(pen.screen.min + vec2(MARGIN, MARGIN), Align2::LEFT_TOP, level, 34.0, TEXT);
    let (note, colour) = if is_fighting {
        ("No travel while the doors are locked", RED)
    } else {
        ("Pick a cleared room to go there", MUTED)
    };
    pen.write(title.left_bottom() + vec2(2.0, 4.0), Align2::LEFT_TOP, note, 15.0, colour);
    let mut left = pen.screen.left_bottom() + vec2(MARGIN, -MARGIN - 11.0);
    let walk = pen.glyphs.for_walking(pen.settings);
    for (key, action) in [
        (if by_keys { pen.bound(Action::Use) } else { "Click".into() }, "Travel"),
        (if pen.glyphs.is_pad { walk } else { format!("Drag, {walk}") }, "Pan"),
        (pen.glyphs.either("Wheel", pen.glyphs.for_aiming(pen.settings)).into(), "Zoom"),
        (pen.bound(Action::Map), "Close"),
    ] {
        left = pen.key(left, &key, action) + vec2(24.0, 0.0);
    }
}

fn legend(pen: &Pen, content: &Content) {
    let sprites = &content.rules().sprites;
    let icons = [
        (sprites.boss_icon, "Boss"),
        (sprites.arena_icon, "Arena"),
        (sprites.treasure_icon, "Treasure"),
        (sprites.shop_icon, "Shop"),
    ];
    let place = |row: usize| pen.screen.right_top() + vec2(-MARGIN - 130.0, MARGIN + 14.0 + 30.0 * row as f32);
    pen.write(place(icons.len()), Align2::CENTER_CENTER, "?", 18.0, MUTED);
    for (row, label) in icons.iter().map(|(_, label)| *label).chain(["Not yet seen"]).enumerate() {
        pen.write(place(row) + vec2(22.0, 0.0), Align2::LEFT_CENTER, label, 15.0, MUTED);
    }
    for (row, (sprite, _)) in icons.into_iter().enumerate() {
        pen.icon(sprite, egui::Rect::from_center_size(place(row), vec2(22.0, 22.0)), egui::Color32::WHITE);
    }
}
