//! Draws the page that is open.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Color32, FontId, Rect, Shape, Stroke, StrokeKind, vec2};

use super::front::CARD;
use super::widget::{Look, VALUE_WIDTH};
use super::{Menu, Page, timeline};
use crate::content::Content;
use crate::content::defs::CharacterDef;
use crate::settings::Binding;
use crate::ui::painter::{EDGE, GOLD, GREEN, MUTED, PANEL, RED, TEXT, UiPainter, UiPainterParam};

/// Seconds for a page to fade in.
const FADE: f32 = 0.12;

pub(in crate::ui) fn draw(
    mut pens: UiPainterParam,
    menu: Res<Menu>,
    content: Res<Content>,
    time: Res<Time<Real>>,
) -> Result {
    let (mut pen, Some(&(page, focus))) = (pens.get()?, menu.pages.last()) else { return Ok(()) };
    let (presence, middle) = ((menu.age / FADE).clamp(0.0, 1.0), pen.screen.center());
    pen.inner.set_opacity(presence);
    let focused = menu.sheet.controls().nth(focus);
    for widget in &menu.sheet.0 {
        let has_focus = focused.is_some_and(|focused| std::ptr::eq(focused, widget));
        let rect = widget.rect.translate(middle.to_vec2() + vec2(0.0, 10.0 * (1.0 - presence)));
        draw_widget(&pen, &content, &widget.look, rect, has_focus.then_some(time.elapsed_secs_wrapped()));
    }
    if let Some(hint) = focused.map(|widget| &widget.hint).filter(|hint| !hint.is_empty()) {
        let plate = Rect::from_center_size(
            middle + vec2(0.0, if page == Page::Viewer { timeline::HINT } else { 250.0 }),
            vec2(pen.width_of(hint, 15.0) + 28.0, 28.0),
        );
        pen.rect_filled(plate, 14.0, PANEL.gamma_multiply(0.9));
        pen.write(plate.center(), Align2::CENTER_CENTER, hint, 15.0, TEXT);
    }
    if page == Page::Viewer {
        return Ok(());
    }

    let glyphs = &pen.glyphs;
    let [accept, cancel] = [GamepadButton::South, GamepadButton::East].map(|button| glyphs.name(Binding::Pad(button)));
    let back = (!matches!(page, Page::Title | Page::Summary)).then(|| (glyphs.either("Esc", &cancel), "Back"));
    let keys: Vec<_> = [(glyphs.either("Arrows", "Stick"), "Move"), (glyphs.either("Enter", &accept), "Choose")]
        .into_iter()
        .chain(back)
        .collect();
    let width: f32 = keys.iter().map(|(key, action)| pen.key_width(key, action) + 26.0).sum();
    pen.rect_filled(
        Rect::from_center_size(middle + vec2(0.0, 282.0), vec2(width, 30.0)),
        8.0,
        PANEL.gamma_multiply(0.9),
    );
    keys.iter().fold(middle + vec2(13.0 - width / 2.0, 282.0), |left, (key, action)| {
        pen.key(left, key, action) + vec2(26.0, 0.0)
    });
    Ok(())
}

/// The one that has the focus is given the `clock`.
fn draw_widget(pen: &UiPainter, content: &Content, look: &Look, rect: Rect, clock: Option<f32>) {
    let (fill, edge, ink) =
        if clock.is_some() { (EDGE, GREEN, GREEN) } else { (PANEL.lerp_to_gamma(EDGE, 0.35), EDGE, TEXT) };
    let frame = || pen.rect(rect, 8.0, fill, Stroke::new(2.0, edge), StrokeKind::Inside);
    match look {
        Look::Panel => pen.panel(rect),
        Look::Text { text, size, colour, anchor } => _ = pen.write(rect.center(), *anchor, text, *size, *colour),
        Look::Paragraph(text) => {
            let galley = pen.layout(text.clone(), FontId::proportional(17.0), TEXT, rect.width());
            pen.galley(rect.center() - galley.size() / 2.0, galley, TEXT);
        }
        Look::Key(key, action) => _ = pen.key(rect.center(), key, action),
        Look::Button(label) => {
            frame();
            pen.write(
                rect.center(),
                Align2::CENTER_CENTER,
                label,
                if pen.width_of(label, 18.0) < rect.width() - 12.0 { 18.0 } else { 15.0 },
                ink,
            );
        }
        Look::Binding { name, is_in_conflict } => {
            frame();
            let name = if *is_in_conflict { format!("! {name}") } else { name.clone() };
            pen.write(rect.center(), Align2::CENTER_CENTER, name, 14.0, if *is_in_conflict { RED } else { ink });
        }
        Look::Dial { label, value, fill } => {
            frame();
            pen.write(rect.left_center() + vec2(16.0, 0.0), Align2::LEFT_CENTER, label, 17.0, ink);
            draw_value(
                pen,
                rect.with_min_x(rect.right() - VALUE_WIDTH),
                value,
                *fill,
                if clock.is_some() { GREEN } else { MUTED },
            );
        }
        Look::Timeline(done, marks) => timeline::draw(pen, rect, *done, marks, clock.is_some()),
        Look::Icon(sprite) | Look::Shadow(sprite) => {
            let is_met = matches!(look, Look::Icon(_));
            if clock.is_some() {
                frame();
            }
            if !is_met {
                pen.rect_filled(rect.shrink(2.0), 7.0, EDGE.lerp_to_gamma(MUTED, 0.25));
            }
            pen.icon(*sprite, rect.shrink(4.0), if is_met { Color32::WHITE } else { Color32::BLACK });
        }
        Look::Card(character) => {
            draw_card(pen, content, &content[*character], rect, clock.map(|secs| (secs * 5.0).sin().abs()))
        }
    }
}

fn draw_value(pen: &UiPainter, rect: Rect, value: &str, fill: Option<f32>, colour: Color32) {
    for way in [-1.0, 1.0] {
        let tip = rect.center() + vec2(way * (VALUE_WIDTH / 2.0 - 16.0), 0.0);
        pen.add(Shape::convex_polygon(
            vec![tip, tip + vec2(-9.0 * way, 7.0), tip + vec2(-9.0 * way, -7.0)],
            colour,
            Stroke::NONE,
        ));
    }
    if let Some(fill) = fill {
        let bar = Rect::from_center_size(rect.center() + vec2(0.0, 11.0), vec2(112.0, 4.0));
        pen.rect_filled(bar, 2.0, PANEL);
        pen.rect_filled(bar.with_max_x(bar.left() + bar.width() * fill), 2.0, colour);
    }
    pen.write(
        rect.center() - vec2(0.0, if fill.is_some() { 4.0 } else { 0.0 }),
        Align2::CENTER_CENTER,
        value,
        17.0,
        TEXT,
    );
}

/// The one that is picked out has a `hop`, from 0 to 1.
fn draw_card(pen: &UiPainter, content: &Content, character: &CharacterDef, card: Rect, hop: Option<f32>) {
    pen.panel(card);
    if hop.is_some() {
        pen.rect_stroke(card, 10.0, Stroke::new(3.0, GREEN), StrokeKind::Inside);
    }
    let icon =
        |sprite, at, size| pen.icon(sprite, Rect::from_center_size(card.center_top() + at, size), Color32::WHITE);
    icon(character.sprite, vec2(0.0, 88.0 - 8.0 * hop.unwrap_or_default()), vec2(110.0, 120.0));
    pen.write(
        card.center_top() + vec2(0.0, 176.0),
        Align2::CENTER_CENTER,
        &character.name,
        20.0,
        if hop.is_some() { GREEN } else { TEXT },
    );

    let sprites = &content.rules().sprites;
    let hearts = (0..character.health.0.div_ceil(2)).map(|_| sprites.heart_full);
    let row: Vec<_> = hearts.chain((0..character.armour.0).map(|_| sprites.armour)).take(9).collect();
    for (slot, &sprite) in row.iter().enumerate() {
        icon(sprite, vec2((slot as f32 - (row.len() - 1) as f32 / 2.0) * 27.0, 208.0), vec2(26.0, 26.0));
    }
    let about = pen.layout(character.about.clone(), FontId::proportional(15.0), TEXT, CARD.x - 48.0);
    pen.galley(card.left_top() + vec2(24.0, 234.0), about, TEXT);

    let (weapon, scroll) = (&content[character.weapon], character.scroll.map(|scroll| &content[scroll]));
    let kit = [(weapon.sprite, &weapon.name)].into_iter().chain(scroll.map(|scroll| (scroll.sprite, &scroll.name)));
    for ((sprite, name), down) in kit.zip([312.0, 348.0]) {
        icon(sprite, vec2(-90.0, down), vec2(46.0, 30.0));
        pen.write(card.left_top() + vec2(82.0, down), Align2::LEFT_CENTER, name, 15.0, GOLD);
    }
}
