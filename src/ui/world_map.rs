//! The map of the whole floor, which pans and zooms. Outside a fight, picking a cleared room travels there.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Stroke, StrokeKind, vec2};

use super::input::{Controls, Devices};
use super::map_view::{MapData, MapView, ROOM_COLOUR, SECRET_ROOM_COLOUR};
use super::painter::{GREEN, MARGIN, MUTED, RED, TEXT, UiPainter, UiPainterParam};
use crate::grid::{Bounds, ROOM_SIZE};
use crate::language::tr;
use crate::settings::InputAction;
use crate::sim::state::Rooms;
use crate::sim::state::can_travel;
use crate::view::screen::Screen;

/// The limits of the zoom, and the highest zoom at which the map opens, in UI points per cell.
const MIN_SCALE: f32 = 12.0;
const MAX_SCALE: f32 = 160.0;
const MAX_INITIAL_SCALE: f32 = 76.0;
/// How fast the keys pan the map, in UI points per second.
const PAN_SPEED: f32 = 520.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<WorldMapState>();
    app.add_systems(Update, toggle);
    app.add_systems(OnEnter(Screen::Map), |mut state: ResMut<WorldMapState>| *state = WorldMapState::default());
}

#[derive(Resource, Default)]
pub(super) struct WorldMapState {
    /// `None` until the map has been fitted to the visited rooms.
    map_view: Option<MapView>,
    /// Whether the keys or a gamepad last moved the map. The middle of the screen then picks the room, instead of the
    /// mouse.
    is_moved_by_keys: bool,
}

fn toggle(devices: Devices, screen: Res<State<Screen>>, mut next: ResMut<NextState<Screen>>) {
    match screen.get() {
        Screen::Playing if devices.action_just_pressed(InputAction::Map) => next.set(Screen::Map),
        Screen::Map if devices.action_just_pressed(InputAction::Map) || devices.back_just_pressed() => {
            next.set(Screen::Playing)
        }
        _ => {}
    }
}

pub(super) fn draw(
    mut painter_param: UiPainterParam,
    map_data: MapData,
    rooms: Res<Rooms>,
    devices: Devices,
    time: Res<Time<Real>>,
    mut state: ResMut<WorldMapState>,
    mut controls: ResMut<Controls>,
    mut next: ResMut<NextState<Screen>>,
) -> Result {
    let painter = painter_param.get()?;
    let state = &mut *state;
    let extent = map_data.rooms().map(|(_, room)| room.bounds()).reduce(Bounds::union).unwrap_or_default();
    let map_view = state.map_view.get_or_insert_with(|| fit_to_screen(&painter, extent));

    let ui =
        egui::Ui::new(painter.ctx().clone(), egui::Id::new("map"), egui::UiBuilder::new().max_rect(painter.screen));
    let mouse = ui.interact(painter.screen, ui.id().with("chart"), egui::Sense::CLICK | egui::Sense::DRAG);
    let (wheel, has_moved) = ui.input(|input| (input.smooth_scroll_delta.y, input.pointer.delta() != egui::Vec2::ZERO));
    let walk = devices.walk();
    let secs = time.delta_secs().min(0.1);
    let wheel = wheel - devices.aim_stick().y * PAN_SPEED * secs;
    state.is_moved_by_keys = walk != Vec2::ZERO || painter.glyphs.is_pad || state.is_moved_by_keys && !has_moved;
    let pointer = match mouse.hover_pos() {
        Some(position) if !state.is_moved_by_keys => position,
        _ => painter.screen.center(),
    };

    // Zooming keeps whatever is under the pointer where it is.
    let to_tiles = |points: egui::Vec2, map_view: &MapView| Vec2::new(points.x, points.y) / map_view.tile_scale();
    map_view.screen_centre = painter.screen.center();
    let floor_under_pointer = map_view.focus + to_tiles(pointer - map_view.screen_centre, map_view);
    map_view.scale = (map_view.scale * (wheel / 250.0).exp()).clamp(MIN_SCALE, MAX_SCALE);
    let pan = vec2(walk.x, walk.y) * PAN_SPEED * secs - mouse.drag_delta();
    let focus = floor_under_pointer + to_tiles(map_view.screen_centre - pointer + pan, map_view);
    map_view.focus = focus.clamp(extent.origin.centre(), extent.last().centre());
    map_view.draw(&painter, &map_data);

    let picked =
        map_data.rooms().find(|(_, room)| map_view.outline(room).expand(map_view.scale * 0.15).contains(pointer));
    if let Some((id, room)) = picked.filter(|&(id, _)| can_travel(&rooms, id) && id != map_data.first_player().1) {
        painter.rect_stroke(
            map_view.outline(room).expand(3.0),
            map_view.scale / 7.0,
            Stroke::new(3.0, GREEN),
            StrokeKind::Outside,
        );
        if mouse.clicked() || devices.action_just_pressed(InputAction::Use) || devices.keys.just_pressed(KeyCode::Enter)
        {
            controls.0[devices.seating.first_seat()].travel(id);
            next.set(Screen::Playing);
        }
    }
    if state.is_moved_by_keys {
        painter.circle_stroke(pointer, 7.0, Stroke::new(2.0, GREEN));
    }
    draw_legend(&painter, &map_data);
    draw_captions(
        &painter,
        &map_data.content[map_data.floor.level].name.to_string(),
        rooms.is_any_locked(),
        state.is_moved_by_keys,
    );
    Ok(())
}

fn fit_to_screen(painter: &UiPainter, extent: Bounds) -> MapView {
    let cells = extent.size.as_vec2() / (ROOM_SIZE - 1) as f32 + 2.5;
    let scale = (painter.screen.size() / vec2(cells.x, cells.y)).min_elem().clamp(MIN_SCALE, MAX_INITIAL_SCALE);
    MapView { screen_centre: painter.screen.center(), focus: extent.centre(), scale }
}

fn draw_captions(painter: &UiPainter, level: &str, is_fighting: bool, is_moved_by_keys: bool) {
    let title = painter.bold_text(painter.screen.min + vec2(MARGIN, MARGIN), Align2::LEFT_TOP, level, 34.0, TEXT);
    let (note, colour) = if is_fighting { (tr!("map-locked-note"), RED) } else { (tr!("map-travel-note"), MUTED) };
    painter.bold_text(title.left_bottom() + vec2(2.0, 4.0), Align2::LEFT_TOP, note, 15.0, colour);
    let mut left = painter.screen.left_bottom() + vec2(MARGIN, -MARGIN - 11.0);
    let walk = painter.glyphs.for_walking(painter.settings);
    for (key, action) in [
        (if is_moved_by_keys { painter.binding_name(InputAction::Use) } else { tr!("click") }, tr!("map-travel")),
        (if painter.glyphs.is_pad { walk } else { tr!("map-drag", walk = walk) }, tr!("map-pan")),
        (painter.glyphs.key_or_button(tr!("wheel"), painter.glyphs.for_aiming(painter.settings)), tr!("map-zoom")),
        (painter.binding_name(InputAction::Map), tr!("close")),
    ] {
        left = painter.key_prompt(left, &key, &action) + vec2(24.0, 0.0);
    }
}

/// Explains each colour and icon on the map.
fn draw_legend(painter: &UiPainter, map_data: &MapData) {
    let colours =
        [(TEXT, tr!("map-you-are-here")), (ROOM_COLOUR, tr!("map-visited")), (SECRET_ROOM_COLOUR, tr!("map-secret"))];
    let icons = map_data.legend();
    let labels: Vec<String> = colours
        .iter()
        .map(|(_, label)| label.clone())
        .chain([tr!("map-not-yet-seen")])
        .chain(icons.iter().map(|(_, label)| label.clone()))
        .collect();
    let spacing = ((painter.screen.height() - 4.0 * MARGIN) / labels.len() as f32).min(28.0);
    let width = labels.iter().map(|label| painter.text_width(label, 15.0)).fold(0.0, f32::max);
    let size = vec2(width + 64.0, spacing * labels.len() as f32 + 20.0);
    let panel = Align2::RIGHT_TOP.align_size_within_rect(size, painter.screen.shrink(MARGIN));
    painter.panel(panel);
    painter.placement.claim(("legend", 0), panel);
    let symbol = |row: usize| {
        egui::Rect::from_center_size(panel.min + vec2(26.0, 10.0 + spacing * (row as f32 + 0.5)), vec2(22.0, 22.0))
    };
    for (row, label) in labels.iter().enumerate() {
        painter.bold_text(symbol(row).right_center() + vec2(10.0, 0.0), Align2::LEFT_CENTER, label, 15.0, MUTED);
    }
    for (row, &(colour, _)) in colours.iter().enumerate() {
        painter.rect_filled(symbol(row).shrink(3.0), 3.0, colour);
    }
    painter.bold_text(symbol(colours.len()).center(), Align2::CENTER_CENTER, "?", 18.0, MUTED);
    for (row, &(sprite, _)) in icons.iter().enumerate() {
        painter.icon(sprite, symbol(colours.len() + 1 + row), egui::Color32::WHITE);
    }
}
