//! Draws the HUD: each player's hearts, coins, keys, weapons, relics (passive items) and scroll (an item that is used
//! on demand, and recharges as rooms are cleared).

mod layout;

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, Rect, vec2};

use super::input::Seating;
use super::painter::{
    EDGE, GOLD, MARGIN, MUTED, RED, TEXT, UiPainter, UiPainterParam, VOID, seat_ui_colour, ui_colour,
};
use crate::content::defs::{Designation, ItemId, Sprite, TagDef};
use crate::content::{Content, Id};
use crate::language::tr;
use crate::records::Session;
use crate::settings::InputAction;
use crate::sim::state::{
    Build, CounterOwner, Counters, CurrentFloor, Health, ITEMS_FOR_CAPSTONE, InRoom, Inventory, Kind, Modifiers,
    Player, ReplacedLevels, Run, SimId, Wallet, Weapons,
};
use crate::view::remote::LocalPlayer;
use layout::{HudLayout, IconGrid};

const MAX_HEART_ICONS: u32 = 80;
/// How far the red edge after a hit reaches into the screen, in points.
const VIGNETTE_WIDTH: f32 = 60.0;
const MAX_COUNTER_ICONS: u32 = 5;
const MAX_TAGS: usize = 3;
const TAG_HEIGHT: f32 = 20.0;
/// Darkens the room behind the parts that have no panel.
const BACKDROP: egui::Shadow =
    egui::Shadow { offset: [0, 0], blur: 90, spread: 24, color: Color32::from_rgba_premultiplied(4, 4, 12, 190) };

pub(super) fn draw(
    mut painter_param: UiPainterParam,
    content: Res<Content>,
    counters: Res<Counters>,
    seating: Res<Seating>,
    session: Res<Session>,
    players: Query<(&SimId, &Player, &Kind, &Health, &Weapons, &Wallet, &Inventory, &Modifiers), LocalPlayer>,
) -> Result {
    let painter = painter_param.get()?;
    for (&id, &Player { seat, .. }, kind, health, weapons, wallet, inventory, modifiers) in &players {
        let painter = painter.for_seat(seat);
        let max_health = health.max_points(&content, *kind);
        let frame = painter.screen.shrink(MARGIN);
        let hearts = (max_health.div_ceil(2) + health.armour).min(MAX_HEART_ICONS) as usize;
        let place = players.iter().filter(|(_, other, ..)| other.seat < seat).count() as u8;
        let layout = match players.count() {
            1 => HudLayout::single_player(frame, inventory.relics.len()),
            2 => HudLayout::two_players(frame, place, hearts, inventory.relics.len()),
            _ => HudLayout::compact(frame, place, hearts, inventory.relics.len()),
        };
        if health.is_alive() && !painter.settings.reduced_flashes {
            draw_damage_vignette(&painter, &content, health);
        }
        let mut areas = layout.areas(hearts, inventory.relics.len());
        let tags_height = if players.count() == 1 { MAX_TAGS as f32 * TAG_HEIGHT } else { 0.0 };
        for area in [areas[0], areas[1].with_min_y(areas[1].top() - tags_height)] {
            painter.add(BACKDROP.as_shape(area, 20));
        }
        let wallet_end = draw_hearts_and_wallet(&painter, &content, layout.hearts, health, max_health, wallet);
        if place == 0 {
            draw_counters(&painter, &content, &counters, wallet_end);
        }
        let lacks_gamepad = seating.lacks_gamepad(seat.into()) && session.is_player_controlled();
        let message = status_message(health, lacks_gamepad, players.count() == 1);
        let (colour, shows_weapon) = (seat_ui_colour(&content, seat), message.is_none());
        if let Some(message) = message {
            painter.panel(layout.weapon);
            let width = layout.weapon.width() - 16.0;
            painter.fitted_text(layout.weapon.center(), Align2::CENTER_CENTER, message, 17.0, width, colour);
        } else if layout.is_compact {
            draw_weapons(&painter, &content, layout.weapon, weapons, modifiers, colour);
            draw_compact_items(&painter, &content, layout.weapon, weapons, inventory);
        } else {
            draw_weapons(&painter, &content, layout.weapon, weapons, modifiers, colour);
            draw_spare_weapon(&painter, &content, layout.weapon, weapons);
            draw_scroll(&painter, &content, layout.weapon, inventory);
        }
        draw_relics(&painter, &content, layout.relics, inventory);
        if players.count() == 1 {
            let build = Build { content: &content, weapons, inventory };
            areas[1] = areas[1].union(draw_tags(&painter, build, areas[1].left_top() - vec2(0.0, 4.0)));
        }
        for (name, area) in ["hearts", "relics", "weapons"].into_iter().zip(areas) {
            painter.placement.claim((name, seat.into()), area);
        }
        let relics = inventory
            .relics
            .iter()
            .enumerate()
            .map(|(index, &relic)| (ItemId::Relic(relic), layout.relics.icon(index).max));
        let weapon = (ItemId::Weapon(weapons.hand.weapon), layout.weapon.left_bottom() + vec2(82.0, -8.0));
        for (item, corner) in relics.chain(shows_weapon.then_some(weapon)) {
            if let Some(count) = counters.shown(id, item) {
                painter.bold_text(corner, Align2::RIGHT_BOTTOM, count, 14.0, TEXT);
            }
        }
    }
    Ok(())
}

/// What a player who cannot fight is told, in place of their weapon.
fn status_message(health: &Health, lacks_gamepad: bool, is_alone_on_screen: bool) -> Option<String> {
    if lacks_gamepad {
        Some(tr!("hud-plug-in-a-gamepad"))
    } else if health.revival_progress.is_none() {
        None
    } else if is_alone_on_screen {
        Some(tr!("hud-fallen-wait-for-help"))
    } else {
        Some(tr!("hud-fallen-stand-by-them"))
    }
}

/// Shows the floor's notice, if it has one, while the players are in its first room.
pub(super) fn draw_notice(
    mut painter_param: UiPainterParam,
    run: Res<Run>,
    content: Res<Content>,
    notices: Res<ReplacedLevels>,
    floor: Res<CurrentFloor>,
    players: Query<&InRoom, With<Player>>,
) -> Result {
    let is_at_start = players.iter().all(|room| floor.room(room.0).designation == Designation::Start);
    if is_at_start && let Some(notice) = notices.get(&run.floor) {
        super::toasts::draw_one(&painter_param.get()?, ("notice", 0), &notice.describe(&content));
    }
    Ok(())
}

/// The tags of the items in `build`, each with how many items have it. The most held come first.
pub(super) fn held_tags(build: Build<'_>) -> Vec<(usize, &TagDef)> {
    let counted = build.content.all::<TagDef>().map(|(id, tag)| (build.count_tagged(id), tag));
    let mut tags: Vec<_> = counted.filter(|&(count, _)| count > 0).collect();
    tags.sort_by_key(|&(count, _)| std::cmp::Reverse(count));
    tags
}

/// Draws the tags of which most items are held, each with a pip for every item that its capstone needs.
fn draw_tags(painter: &UiPainter, build: Build, bottom_left: egui::Pos2) -> Rect {
    let rows = held_tags(build).into_iter().take(MAX_TAGS).rev().zip(0_u8..).map(|((count, tag), row)| {
        let colour = ui_colour(tag.colour);
        let left = bottom_left + vec2(8.0, -10.0 - TAG_HEIGHT * f32::from(row));
        for pip in 0..ITEMS_FOR_CAPSTONE {
            let fill = if pip < count { colour } else { VOID };
            painter.circle(left + vec2(13.0 * pip as f32, 0.0), 4.5, fill, (1.5, colour));
        }
        painter.bold_text(
            left + vec2(13.0 * ITEMS_FOR_CAPSTONE as f32, 0.0),
            Align2::LEFT_CENTER,
            &tag.name,
            16.0,
            colour,
        )
    });
    rows.fold(Rect::from_pos(bottom_left), Rect::union)
}

/// Reddens the edge of the screen for a moment after a hit.
fn draw_damage_vignette(painter: &UiPainter, content: &Content, health: &Health) {
    let intensity = (health.invulnerable_for.secs() / content.rules().safe_after_hit.0.max(0.1)).powi(4);
    // A revived player is invulnerable for longer than after a hit, and gets no red edge.
    if intensity > 1.0 || intensity <= 0.03 {
        return;
    }
    let mut mesh = egui::Mesh::default();
    let (outer, inner) = (painter.screen, painter.screen.shrink(VIGNETTE_WIDTH));
    for (corner, index) in [Rect::left_top, Rect::right_top, Rect::right_bottom, Rect::left_bottom].iter().zip(0..) {
        mesh.colored_vertex(corner(&outer), RED.gamma_multiply(0.45 * intensity));
        mesh.colored_vertex(corner(&inner), Color32::TRANSPARENT);
        let (this, next) = (index * 2, (index + 1) % 4 * 2);
        mesh.add_triangle(this, this + 1, next);
        mesh.add_triangle(this + 1, next + 1, next);
    }
    painter.add(mesh);
}

/// The sprite of the heart at index `heart`. A heart holds two points of health.
pub(super) fn heart_sprite(content: &Content, health: &Health, heart: u32) -> Id<Sprite> {
    let sprites = &content.rules().sprites;
    match health.points.saturating_sub(heart * 2) {
        0 => sprites.heart_empty,
        1 => sprites.heart_half,
        _ => sprites.heart_full,
    }
}

/// Returns the left end of the line under the wallet.
fn draw_hearts_and_wallet(
    painter: &UiPainter,
    content: &Content,
    grid: IconGrid,
    health: &Health,
    max_health: u32,
    wallet: &Wallet,
) -> egui::Pos2 {
    let sprites = &content.rules().sprites;
    let hearts = (0..max_health.div_ceil(2)).map(|heart| heart_sprite(content, health, heart));
    let mut bottom = grid.first.top();
    for (sprite, index) in hearts.chain((0..health.armour).map(|_| sprites.armour)).zip(0..MAX_HEART_ICONS) {
        let icon = grid.icon(index as usize);
        painter.icon(sprite, icon, Color32::WHITE);
        bottom = icon.bottom();
    }
    for (left, sprite, count) in [(4.0, sprites.coin, wallet.coins), (86.0, sprites.key, wallet.keys)] {
        let icon = Rect::from_min_size(egui::pos2(grid.first.left() + left, bottom + 10.0), vec2(30.0, 24.0));
        painter.icon(sprite, icon, Color32::WHITE);
        painter.bold_text(icon.right_center() + vec2(6.0, 0.0), Align2::LEFT_CENTER, count, 20.0, TEXT);
    }
    egui::pos2(grid.first.left() + 4.0, bottom + 42.0)
}

/// Draws an icon for each point of the run's counters that the rules show, where there is space.
fn draw_counters(painter: &UiPainter, content: &Content, counters: &Counters, top_left: egui::Pos2) {
    let shown = content.rules().shown_counters.iter().flat_map(|(name, sprite)| {
        std::iter::repeat_n(*sprite, counters.get(CounterOwner::default(), name).min(MAX_COUNTER_ICONS) as usize)
    });
    for (sprite, index) in shown.zip(0_u8..) {
        let icon = Rect::from_min_size(top_left + vec2(28.0 * f32::from(index), 0.0), vec2(26.0, 26.0));
        if painter.placement.try_claim(("counter", index.into()), icon) {
            painter.icon(sprite, icon, Color32::WHITE);
        }
    }
}

fn draw_relics(painter: &UiPainter, content: &Content, grid: IconGrid, inventory: &Inventory) {
    for (index, &relic) in inventory.relics.iter().enumerate() {
        painter.icon(content[relic].sprite, grid.icon(index), Color32::WHITE);
    }
}

/// Draws the scroll and the spare weapon as bare icons beside the coins and keys.
fn draw_compact_items(
    painter: &UiPainter,
    content: &Content,
    weapon_panel: Rect,
    weapons: &Weapons,
    inventory: &Inventory,
) {
    let icon = |from_right: f32| {
        Align2::RIGHT_BOTTOM.anchor_size(weapon_panel.right_top() - vec2(from_right, 6.0), vec2(32.0, 24.0))
    };
    if let Some(carried) = inventory.scroll {
        let tint = if carried.rooms_to_recharge == 0 { Color32::WHITE } else { MUTED.gamma_multiply(0.6) };
        painter.icon(content[carried.scroll].sprite, icon(34.0), tint);
    }
    if let Some(spare) = weapons.spare {
        painter.icon(content[spare.weapon].sprite, icon(0.0), MUTED.lerp_to_gamma(TEXT, 0.5));
    }
}

/// Draws the scroll above the weapon, with a pip for each room that it takes to recharge.
fn draw_scroll(painter: &UiPainter, content: &Content, weapon_panel: Rect, inventory: &Inventory) {
    let Some((scroll, rooms_until_ready)) =
        inventory.scroll.map(|carried| (&content[carried.scroll], carried.rooms_to_recharge))
    else {
        return;
    };
    let slot = Align2::LEFT_BOTTOM.anchor_size(weapon_panel.min - vec2(0.0, 6.0), vec2(106.0, 40.0));
    painter.panel(slot);
    let icon = Rect::from_center_size(slot.right_center() - vec2(24.0, 0.0), vec2(32.0, 32.0));
    painter.icon(scroll.sprite, icon, if rooms_until_ready == 0 { Color32::WHITE } else { MUTED.gamma_multiply(0.6) });
    if rooms_until_ready == 0 {
        painter.key_prompt(slot.left_center() + vec2(9.0, 0.0), &painter.binding_name(InputAction::Scroll), "");
        return;
    }
    let spacing = 52.0 / scroll.rooms.0 as f32;
    for room in 0..scroll.rooms.0 {
        let pip = Rect::from_min_size(
            slot.left_center() + vec2(10.0 + room as f32 * spacing, -6.0),
            vec2(spacing - 2.0, 12.0),
        );
        painter.rect_filled(pip, 2.0, if room + rooms_until_ready < scroll.rooms.0 { GOLD } else { EDGE });
    }
}

fn draw_weapons(
    painter: &UiPainter,
    content: &Content,
    panel: Rect,
    weapons: &Weapons,
    modifiers: &Modifiers,
    seat_colour: Color32,
) {
    let weapon = &content[weapons.hand.weapon];
    painter.panel(panel);
    painter.icon(
        weapon.sprite,
        Rect::from_center_size(panel.left_center() + vec2(46.0, 0.0), vec2(66.0, 38.0)),
        Color32::WHITE,
    );
    painter.fitted_text(panel.min + vec2(90.0, 22.0), Align2::LEFT_CENTER, &weapon.name, 17.0, 116.0, TEXT);

    let gauge = Rect::from_min_size(panel.min + vec2(90.0, 39.0), vec2(112.0, 15.0));
    let capacity = Weapons::capacity(weapon, modifiers);
    let is_reloading = !weapons.reloading.is_zero();
    let fraction = if is_reloading {
        weapons.reload_progress(content, modifiers)
    } else {
        weapons.hand.rounds as f32 / capacity as f32
    };
    // With a large magazine, each pip stands for several rounds.
    let pips = capacity.min(24);
    let spacing = gauge.width() / pips as f32;
    let filled = fraction * pips as f32 - 0.01;
    for round in (0..pips).map(|round| round as f32) {
        let pip = Rect::from_min_size(
            gauge.min + vec2(round * spacing, 0.0),
            vec2((spacing * 0.7).max(spacing - 4.0), gauge.height()),
        );
        let colour = if round >= filled {
            EDGE
        } else if is_reloading {
            GOLD
        } else {
            seat_colour
        };
        painter.rect_filled(pip, 5.0, colour);
    }
}

fn draw_spare_weapon(painter: &UiPainter, content: &Content, panel: Rect, weapons: &Weapons) {
    if let Some(spare) = weapons.spare {
        let slot = Align2::RIGHT_BOTTOM.anchor_size(panel.right_top() - vec2(0.0, 6.0), vec2(104.0, 40.0));
        painter.panel(slot);
        painter.key_prompt(slot.left_center() + vec2(9.0, 0.0), &painter.binding_name(InputAction::Swap), "");
        painter.icon(
            content[spare.weapon].sprite,
            Rect::from_center_size(slot.right_center() - vec2(37.0, 0.0), vec2(52.0, 24.0)),
            MUTED.lerp_to_gamma(TEXT, 0.5),
        );
    }
}
