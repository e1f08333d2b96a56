//! Draws the page that is open.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Color32, FontId, Galley, Rect, Shape, Stroke, vec2};

use super::party::CARD_SIZE;
use super::widget::{VALUE_WIDTH, WidgetLook};
use super::{Menu, MenuPage, fit, timeline};
use crate::content::Content;
use crate::content::defs::CharacterDef;
use crate::language::tr;
use crate::settings::Binding;
use crate::ui::painter::{BRASS, EDGE, GOLD, GREEN, MUTED, PANEL, RED, TEXT, UiPainter, UiPainterParam, scaled_size};

const FADE_IN_SECS: f32 = 0.12;

pub(in crate::ui) fn draw(
    mut painter_param: UiPainterParam,
    menu: Res<Menu>,
    content: Res<Content>,
    time: Res<Time<Real>>,
) -> Result {
    let mut painter = painter_param.get()?;
    let Some(&(page, focus)) = menu.pages.last() else { return Ok(()) };
    let opacity = (menu.age_secs / FADE_IN_SECS).clamp(0.0, 1.0);
    let centre = painter.screen.center();
    painter.inner.set_opacity(opacity);
    let focused = menu.layout.controls().nth(focus);
    for (widget, scale) in menu.layout.0.iter().zip(fit::text_scales(&painter, &menu.layout.0)) {
        let has_focus = focused.is_some_and(|focused| std::ptr::eq(focused, widget));
        let rect = widget.rect.translate(centre.to_vec2() + vec2(0.0, 10.0 * (1.0 - opacity)));
        if matches!(widget.look, WidgetLook::Panel) || widget.command.is_some() {
            painter.placement.claim(("menu", 0), rect);
        }
        draw_widget(&painter, &content, &widget.look, rect, scale, has_focus.then_some(time.elapsed_secs_wrapped()));
    }
    if let Some(hint) = focused.map(|widget| &widget.hint).filter(|hint| !hint.is_empty()) {
        let size = painter.size_to_fit(hint, 15.0, painter.screen.width() - 60.0);
        let background = Rect::from_center_size(
            centre + vec2(0.0, if page == MenuPage::Viewer { timeline::HINT_Y } else { 250.0 }),
            vec2(painter.text_width(hint, size) + 28.0, 28.0),
        );
        painter.rect_filled(background, 14.0, PANEL.gamma_multiply(0.9));
        painter.bold_text(background.center(), Align2::CENTER_CENTER, hint, size, TEXT);
    }
    if page != MenuPage::Viewer {
        draw_key_legend(&painter, page);
    }
    Ok(())
}

/// Draws the keys that operate the menu, along the bottom of the screen.
fn draw_key_legend(painter: &UiPainter, page: MenuPage) {
    let centre = painter.screen.center();
    let glyphs = &painter.glyphs;
    let [accept, cancel] = [GamepadButton::South, GamepadButton::East].map(|button| glyphs.name(Binding::Pad(button)));
    let mut keys = vec![
        (glyphs.key_or_button(tr!("menu-arrows"), tr!("menu-stick")), tr!("menu-move")),
        (glyphs.key_or_button(tr!("key-enter"), accept), tr!("menu-choose")),
    ];
    if !matches!(page, MenuPage::Title | MenuPage::Summary) {
        keys.push((glyphs.key_or_button(tr!("key-escape"), cancel), tr!("back")));
    }
    let width: f32 = keys.iter().map(|(key, action)| painter.key_prompt_width(key, action) + 26.0).sum();
    let background = Rect::from_center_size(centre + vec2(0.0, 282.0), vec2(width, 30.0));
    painter.placement.claim(("menu", 0), background);
    painter.rect_filled(background, 8.0, PANEL.gamma_multiply(0.9));
    keys.iter().fold(centre + vec2(13.0 - width / 2.0, 282.0), |left, (key, action)| {
        painter.key_prompt(left, key, action) + vec2(26.0, 0.0)
    });
}

/// `focus_time` is the animation time in seconds if the widget has the focus, and otherwise `None`.
fn draw_widget(
    painter: &UiPainter,
    content: &Content,
    look: &WidgetLook,
    rect: Rect,
    scale: f32,
    focus_time: Option<f32>,
) {
    let (fill, border, text_colour) = if focus_time.is_some() {
        (EDGE, GREEN, GREEN)
    } else {
        (PANEL.lerp_to_gamma(EDGE, 0.25), EDGE.lerp_to_gamma(BRASS, 0.4), TEXT)
    };
    let frame = || painter.plate(rect.shrink(1.0), 7.0, fill, Stroke::new(2.0, border));
    match look {
        WidgetLook::Panel => painter.panel(rect),
        WidgetLook::Text { text, size, colour, anchor } => {
            _ = painter.bold_text(rect.center(), *anchor, text, scaled_size(*size, scale), *colour)
        }
        WidgetLook::Paragraph(text) => {
            let galley = wrap_to_fit(painter, text, 17, rect.size(), TEXT);
            painter.galley(rect.center() - galley.size() / 2.0, galley, TEXT);
        }
        WidgetLook::Key(key, action) => {
            let end = painter.key_prompt(rect.left_center(), key, "");
            painter.fitted_text(end, Align2::LEFT_CENTER, action, 15.0, rect.right() - end.x, TEXT);
        }
        WidgetLook::Button(label) => {
            frame();
            painter.fitted_text(rect.center(), Align2::CENTER_CENTER, label, 18.0, rect.width() - 12.0, text_colour);
        }
        WidgetLook::Binding { name, is_in_conflict } => {
            frame();
            let name = if *is_in_conflict { format!("! {name}") } else { name.clone() };
            let colour = if *is_in_conflict { RED } else { text_colour };
            painter.fitted_text(rect.center(), Align2::CENTER_CENTER, name, 14.0, rect.width() - 8.0, colour);
        }
        WidgetLook::Setting { label, value, fill } => {
            frame();
            let left = rect.left_center() + vec2(16.0, 0.0);
            painter.fitted_text(left, Align2::LEFT_CENTER, label, 17.0, rect.width() - VALUE_WIDTH - 12.0, text_colour);
            draw_value(
                painter,
                rect.with_min_x(rect.right() - VALUE_WIDTH),
                value,
                *fill,
                if focus_time.is_some() { GREEN } else { MUTED },
            );
        }
        WidgetLook::Timeline(progress, marks) => timeline::draw(painter, rect, *progress, marks, focus_time.is_some()),
        WidgetLook::Icon(sprite) | WidgetLook::Silhouette(sprite) => {
            let is_known = matches!(look, WidgetLook::Icon(_));
            if focus_time.is_some() {
                frame();
            }
            if !is_known {
                painter.rect_filled(rect.shrink(2.0), 7.0, EDGE.lerp_to_gamma(MUTED, 0.25));
            }
            painter.icon(*sprite, rect.shrink(4.0), if is_known { Color32::WHITE } else { Color32::BLACK });
        }
        WidgetLook::Card { character, task: Some(task) } => {
            draw_locked_card(painter, &content[*character], task, rect, focus_time.is_some())
        }
        WidgetLook::Card { character, task: None } => {
            draw_card(painter, content, &content[*character], rect, focus_time.map(|secs| (secs * 5.0).sin().abs()))
        }
    }
}

/// Draws a setting's value between two arrows, over a bar if `fill` gives the fraction to fill.
fn draw_value(painter: &UiPainter, rect: Rect, value: &str, fill: Option<f32>, colour: Color32) {
    for direction in [-1.0, 1.0] {
        let tip = rect.center() + vec2(direction * (VALUE_WIDTH / 2.0 - 16.0), 0.0);
        painter.add(Shape::convex_polygon(
            vec![tip, tip + vec2(-9.0 * direction, 7.0), tip + vec2(-9.0 * direction, -7.0)],
            colour,
            Stroke::NONE,
        ));
    }
    if let Some(fill) = fill {
        let bar = Rect::from_center_size(rect.center() + vec2(0.0, 11.0), vec2(112.0, 4.0));
        painter.rect_filled(bar, 2.0, PANEL);
        painter.rect_filled(bar.with_max_x(bar.left() + bar.width() * fill), 2.0, colour);
    }
    let centre = rect.center() - vec2(0.0, if fill.is_some() { 4.0 } else { 0.0 });
    painter.fitted_text(centre, Align2::CENTER_CENTER, value, 17.0, VALUE_WIDTH - 58.0, TEXT);
}

fn draw_card_name(painter: &UiPainter, character: &CharacterDef, card: Rect, colour: Color32) {
    let centre = card.center_top() + vec2(0.0, 176.0);
    painter.fitted_text(centre, Align2::CENTER_CENTER, &character.name, 20.0, CARD_SIZE.x - 24.0, colour);
}

/// Wraps `text` to `area`, in the largest size up to `size` at which it fits.
fn wrap_to_fit(painter: &UiPainter, text: &str, size: u8, area: bevy_egui::egui::Vec2, colour: Color32) -> Arc<Galley> {
    let layout = |size: u8| painter.layout(text.into(), FontId::proportional(size.into()), colour, area.x);
    (11..=size).rev().map(layout).find(|galley| galley.size().y <= area.y).unwrap_or_else(|| layout(10))
}

fn draw_locked_card(painter: &UiPainter, character: &CharacterDef, task: &str, card: Rect, has_focus: bool) {
    painter.panel(card);
    if has_focus {
        painter.plate(card.shrink(1.0), 13.0, Color32::TRANSPARENT, Stroke::new(3.0, MUTED));
    }
    let portrait = Rect::from_center_size(card.center_top() + vec2(0.0, 88.0), vec2(110.0, 120.0));
    painter.rect_filled(portrait.expand(8.0), 10.0, EDGE.lerp_to_gamma(MUTED, 0.25));
    painter.icon(character.sprite, portrait, Color32::BLACK);
    draw_card_name(painter, character, card, MUTED);
    let task = painter.layout(tr!("menu-to-unlock", task = task), FontId::proportional(15.0), GOLD, CARD_SIZE.x - 48.0);
    painter.galley(card.left_top() + vec2(24.0, 234.0), task, GOLD);
}

/// Draws a character's card. If it has the focus, `bounce` is the height of the sprite's bounce, from 0 to 1.
fn draw_card(painter: &UiPainter, content: &Content, character: &CharacterDef, card: Rect, bounce: Option<f32>) {
    painter.panel(card);
    if bounce.is_some() {
        painter.plate(card.shrink(1.0), 13.0, Color32::TRANSPARENT, Stroke::new(3.0, GREEN));
    }
    let icon = |sprite, offset, size| {
        painter.icon(sprite, Rect::from_center_size(card.center_top() + offset, size), Color32::WHITE)
    };
    icon(character.sprite, vec2(0.0, 88.0 - 8.0 * bounce.unwrap_or_default()), vec2(110.0, 120.0));
    draw_card_name(painter, character, card, if bounce.is_some() { GREEN } else { TEXT });

    let sprites = &content.rules().sprites;
    let hearts = (0..character.health.0.div_ceil(2)).map(|_| sprites.heart_full);
    let row: Vec<_> = hearts.chain((0..character.armour.0).map(|_| sprites.armour)).take(9).collect();
    for (slot, &sprite) in row.iter().enumerate() {
        icon(sprite, vec2((slot as f32 - (row.len() - 1) as f32 / 2.0) * 27.0, 208.0), vec2(26.0, 26.0));
    }
    let about = wrap_to_fit(painter, &character.about.to_string(), 15, vec2(CARD_SIZE.x - 48.0, 64.0), TEXT);
    painter.galley(card.left_top() + vec2(24.0, 234.0), about, TEXT);

    let weapon = &content[character.weapon];
    let scroll = character.scroll.map(|scroll| &content[scroll]);
    let starting_items =
        [(weapon.sprite, &weapon.name)].into_iter().chain(scroll.map(|scroll| (scroll.sprite, &scroll.name)));
    for ((sprite, name), y) in starting_items.zip([312.0, 348.0]) {
        icon(sprite, vec2(-90.0, y), vec2(46.0, 30.0));
        painter.fitted_text(card.left_top() + vec2(82.0, y), Align2::LEFT_CENTER, name, 15.0, CARD_SIZE.x - 96.0, GOLD);
    }
}
