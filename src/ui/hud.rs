//! Hearts, coins and keys at the top left, relics at the bottom left, and weapons and the scroll at the bottom right.
//! Two players each have all of that in a bottom corner.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, FontId, Pos2, Rect, vec2};

use super::input::Seating;
use super::pen::{EDGE, GOLD, MARGIN, MUTED, Pen, Pens, RED, TEXT, livery};
use crate::content::Content;
use crate::content::defs::Designation;
use crate::records::Session;
use crate::settings::Action;
use crate::sim::state::{
    CurrentFloor, Health, InRoom, Inventory, Kind, Modifiers, Notices, Player, Run, Wallet, Weapons,
};

const HEARTS_IN_A_ROW: u32 = 8;
const RELICS_IN_A_ROW: usize = 7;
const MOST_ICONS: u32 = 80;
const WEAPON: egui::Vec2 = vec2(216.0, 68.0);

/// Where one player's things go.
struct Layout {
    /// The top left of the hearts, and the size of one.
    hearts: (Pos2, f32),
    /// The bottom left of the relics, and the size of one.
    relics: (Pos2, f32),
    weapon: Rect,
}

impl Layout {
    fn alone(screen: Rect) -> Self {
        let weapon = Align2::RIGHT_BOTTOM.anchor_size(screen.max, WEAPON);
        Self { hearts: (screen.min, 42.0), relics: (screen.left_bottom(), 34.0), weapon }
    }

    fn shared(screen: Rect, seat: u8, hearts: u32) -> Self {
        let weapon =
            if seat == 0 { Align2::LEFT_BOTTOM } else { Align2::RIGHT_BOTTOM }.align_size_within_rect(WEAPON, screen);
        let top = weapon.min - vec2(0.0, 88.0 + 27.0 * hearts.div_ceil(HEARTS_IN_A_ROW) as f32);
        Self { hearts: (top, 26.0), relics: (top - vec2(0.0, 6.0), 28.0), weapon }
    }
}

pub(super) fn draw(
    mut pens: Pens,
    content: Res<Content>,
    run: Res<Run>,
    notices: Res<Notices>,
    floor: Res<CurrentFloor>,
    seating: Res<Seating>,
    session: Res<Session>,
    players: Query<(&Player, &Kind, &Health, &Weapons, &Wallet, &Inventory, &Modifiers, &InRoom)>,
) -> Result {
    let (pen, is_at_start) =
        (pens.pen()?, players.iter().all(|(.., room)| floor.room(room.0).designation == Designation::Start));
    for (&Player { seat, .. }, kind, health, weapons, wallet, inventory, modifiers, _) in players {
        let (pen, most, frame) = (pen.for_seat(seat), health.most(&content, *kind), pen.screen.shrink(MARGIN));
        let icons = most.div_ceil(2) + health.armour;
        let layout = if players.count() > 1 { Layout::shared(frame, seat, icons) } else { Layout::alone(frame) };
        if health.is_alive() && !pen.settings.reduced_flashes {
            wound(&pen, &content, health);
        }
        belongings(&pen, &content, layout.hearts, health, most, wallet);
        draw_weapons(&pen, &content, layout.weapon, (weapons, modifiers), livery(&content, seat));
        scroll(&pen, &content, layout.weapon, inventory);
        relics(&pen, &content, layout.relics, inventory);
        let plea = match health.rising {
            _ if seat > 0 && seating.is_short && session.is_player_controlled() => "Plug in a gamepad",
            Some(_) => "Fallen: stand by them",
            None => continue,
        };
        pen.panel(layout.weapon);
        pen.write(layout.weapon.center(), Align2::CENTER_CENTER, plea, 17.0, livery(&content, seat));
    }
    if let Some(notice) = notices.get(&run.floor).filter(|_| is_at_start) {
        let text = pen.layout(notice.clone(), FontId::proportional(15.0), GOLD, 560.0);
        let panel =
            Align2::CENTER_TOP.anchor_size(pen.screen.center_top() + vec2(0.0, MARGIN), text.size() + vec2(28.0, 20.0));
        pen.panel(panel);
        pen.galley(panel.min + vec2(14.0, 10.0), text, GOLD);
    }
    Ok(())
}

/// The edge of the screen reddens for a moment after a hit.
fn wound(pen: &Pen, content: &Content, health: &Health) {
    let freshness = (health.safe.secs() / content.rules().safe_after_hit.0.max(0.1)).powi(4);
    // One who has just been revived is safe for longer, and unhurt.
    let freshness = freshness * f32::from(freshness <= 1.0);
    for band in (1..=8).filter(|_| freshness > 0.01) {
        let stroke = (band as f32 * 9.0, RED.gamma_multiply(0.06 * freshness));
        pen.rect_stroke(pen.screen, 0.0, stroke, egui::StrokeKind::Inside);
    }
}

fn belongings(pen: &Pen, content: &Content, (corner, size): (Pos2, f32), health: &Health, most: u32, wallet: &Wallet) {
    let sprites = &content.rules().sprites;
    let hearts = (0..most.div_ceil(2)).map(|heart| {
        [sprites.heart_empty, sprites.heart_half, sprites.heart_full]
            [health.points.saturating_sub(heart * 2).min(2) as usize]
    });
    let mut foot = 0.0;
    for (sprite, slot) in hearts.chain((0..health.armour).map(|_| sprites.armour)).zip(0..MOST_ICONS) {
        let place = vec2((slot % HEARTS_IN_A_ROW) as f32, (slot / HEARTS_IN_A_ROW) as f32) * (size + 1.0);
        pen.icon(sprite, Rect::from_min_size(corner + place, vec2(size, size)), Color32::WHITE);
        foot = place.y + size;
    }
    for (left, sprite, count) in [(4.0, sprites.coin, wallet.coins), (86.0, sprites.key, wallet.keys)] {
        let icon = Rect::from_min_size(corner + vec2(left, foot + 10.0), vec2(30.0, 24.0));
        pen.icon(sprite, icon, Color32::WHITE);
        pen.write(icon.right_center() + vec2(6.0, 0.0), Align2::LEFT_CENTER, count, 20.0, TEXT);
    }
}

fn relics(pen: &Pen, content: &Content, (corner, size): (Pos2, f32), inventory: &Inventory) {
    for (slot, &relic) in inventory.relics.iter().enumerate() {
        let place = vec2((slot % RELICS_IN_A_ROW) as f32, -((slot / RELICS_IN_A_ROW) as f32)) * (size + 3.0);
        let icon = Align2::LEFT_BOTTOM.anchor_size(corner + place, vec2(size, size));
        pen.icon(content[relic].sprite, icon, Color32::WHITE);
    }
}

/// Above the weapon, with a pip for each room that it takes to recharge.
fn scroll(pen: &Pen, content: &Content, weapon: Rect, inventory: &Inventory) {
    let Some((scroll, wait)) = inventory.scroll.map(|carried| (&content[carried.scroll], carried.wait)) else { return };
    let slot = Align2::LEFT_BOTTOM.anchor_size(weapon.min - vec2(0.0, 6.0), vec2(106.0, 40.0));
    pen.panel(slot);
    let icon = Rect::from_center_size(slot.right_center() - vec2(24.0, 0.0), vec2(32.0, 32.0));
    pen.icon(scroll.sprite, icon, if wait == 0 { Color32::WHITE } else { MUTED.gamma_multiply(0.6) });
    if wait == 0 {
        pen.key(slot.left_center() + vec2(9.0, 0.0), &pen.bound(Action::Scroll), "");
        return;
    }
    let pitch = 52.0 / scroll.rooms.0 as f32;
    for room in 0..scroll.rooms.0 {
        let pip =
            Rect::from_min_size(slot.left_center() + vec2(10.0 + room as f32 * pitch, -6.0), vec2(pitch - 2.0, 12.0));
        pen.rect_filled(pip, 2.0, if room + wait < scroll.rooms.0 { GOLD } else { EDGE });
    }
}

fn draw_weapons(pen: &Pen, content: &Content, panel: Rect, (weapons, modifiers): (&Weapons, &Modifiers), own: Color32) {
    let weapon = &content[weapons.hand.weapon];
    pen.panel(panel);
    pen.icon(
        weapon.sprite,
        Rect::from_center_size(panel.left_center() + vec2(46.0, 0.0), vec2(66.0, 38.0)),
        Color32::WHITE,
    );
    pen.write(panel.min + vec2(90.0, 22.0), Align2::LEFT_CENTER, &weapon.name, 17.0, TEXT);

    let gauge = Rect::from_min_size(panel.min + vec2(90.0, 39.0), vec2(112.0, 15.0));
    let (capacity, reloading) = (Weapons::capacity(weapon, modifiers), !weapons.reloading.is_zero());
    let part =
        if reloading { weapons.reloaded(content, modifiers) } else { weapons.hand.rounds as f32 / capacity as f32 };
    // A large magazine has a pip for several rounds.
    let pips = capacity.min(24);
    let (pitch, filled) = (gauge.width() / pips as f32, part * pips as f32 - 0.01);
    for round in (0..pips).map(|round| round as f32) {
        let pip = Rect::from_min_size(
            gauge.min + vec2(round * pitch, 0.0),
            vec2((pitch * 0.7).max(pitch - 4.0), gauge.height()),
        );
        let colour = if round >= filled {
            EDGE
        } else if reloading {
            GOLD
        } else {
            own
        };
        pen.rect_filled(pip, 2.0, colour);
    }

    if let Some(spare) = weapons.spare {
        let slot = Align2::RIGHT_BOTTOM.anchor_size(panel.right_top() - vec2(0.0, 6.0), vec2(104.0, 40.0));
        pen.panel(slot);
        pen.key(slot.left_center() + vec2(9.0, 0.0), &pen.bound(Action::Swap), "");
        pen.icon(
            content[spare.weapon].sprite,
            Rect::from_center_size(slot.right_center() - vec2(37.0, 0.0), vec2(52.0, 24.0)),
            MUTED.lerp_to_gamma(TEXT, 0.5),
        );
    }
}
