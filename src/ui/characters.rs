//! The screen on which a character is chosen.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, Color32, FontId, Rect, Stroke, StrokeKind, vec2};

use super::menus::Restart;
use super::pen::{GOLD, GREEN, MUTED, Pen, Pens, TEXT, VOID};
use crate::content::defs::CharacterDef;
use crate::content::{Content, Id};
use crate::view::screen::Screen;

const CARD: egui::Vec2 = vec2(290.0, 380.0);
const GAP: f32 = 24.0;
/// With more characters than this, the row scrolls.
const IN_VIEW: usize = 3;
const BACK_KEYS: [KeyCode; 2] = [KeyCode::KeyA, KeyCode::ArrowLeft];
const ON_KEYS: [KeyCode; 2] = [KeyCode::KeyD, KeyCode::ArrowRight];
const TAKE_KEYS: [KeyCode; 4] = [KeyCode::Enter, KeyCode::NumpadEnter, KeyCode::Space, KeyCode::KeyE];

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Chosen>();
    app.add_systems(Update, steer.run_if(in_state(Screen::Choosing)));
    app.add_systems(EguiPrimaryContextPass, draw.run_if(in_state(Screen::Choosing)).after(super::pen::scale));
}

/// The position of the character that is picked out. Where there is no such resource, none can be chosen.
#[derive(Resource, Default)]
pub(super) struct Chosen(usize);

/// The one that the rules name comes first.
fn roster(content: &Content) -> Vec<Id<CharacterDef>> {
    let mut all: Vec<_> = content.all().map(|(id, _)| id).collect();
    all.sort_by_key(|&id| id != content.rules().character);
    all
}

fn steer(
    keys: Res<ButtonInput<KeyCode>>,
    content: Res<Content>,
    mut chosen: ResMut<Chosen>,
    mut restarts: MessageWriter<Restart>,
) {
    let (all, pressed) = (roster(&content), |some| usize::from(keys.any_just_pressed(some)));
    chosen.0 = (chosen.0 + all.len() + pressed(ON_KEYS) - pressed(BACK_KEYS)) % all.len();
    restarts.write_batch(keys.any_just_pressed(TAKE_KEYS).then(|| Restart::playing(content.name(all[chosen.0]))));
}

fn draw(
    mut pens: Pens,
    time: Res<Time>,
    content: Res<Content>,
    mut chosen: ResMut<Chosen>,
    mut restarts: MessageWriter<Restart>,
) -> Result {
    let (pen, all) = (pens.pen()?, roster(&content));
    let middle = pen.screen.center();
    pen.rect_filled(pen.screen, 0.0, VOID.gamma_multiply(0.9));
    pen.write(middle - vec2(0.0, 272.0), Align2::CENTER_CENTER, "MicroRogue", 42.0, GREEN);
    pen.write(middle - vec2(0.0, 226.0), Align2::CENTER_CENTER, "Who goes down?", 20.0, MUTED);

    let ui = egui::Ui::new(pen.ctx().clone(), egui::Id::new("characters"), egui::UiBuilder::new().max_rect(pen.screen));
    let (first, count) = (chosen.0 / IN_VIEW * IN_VIEW, all.len().min(IN_VIEW));
    for (index, &id) in all.iter().enumerate().skip(first).take(IN_VIEW) {
        let across = ((index - first) as f32 - (count - 1) as f32 / 2.0) * (CARD.x + GAP);
        let card = Rect::from_center_size(middle + vec2(across, 6.0), CARD);
        let response = ui.interact(card, ui.id().with(index), egui::Sense::CLICK);
        if response.hovered() && ui.input(|input| input.pointer.is_moving()) {
            chosen.0 = index;
        }
        restarts.write_batch(response.clicked().then(|| Restart::playing(content.name(id))));
        let hop = (index == chosen.0).then(|| (time.elapsed_secs_wrapped() * 5.0).sin().abs());
        draw_card(&pen, &content, &content[id], card, hop);
    }
    let more = if all.len() > IN_VIEW { format!("Choose, {} of {}", chosen.0 + 1, all.len()) } else { "Choose".into() };
    let width = pen.key_width("A D", &more) + 36.0 + pen.key_width("Enter", "Begin");
    let end = pen.key(middle + vec2(-width / 2.0, 240.0), "A D", &more);
    pen.key(end + vec2(36.0, 0.0), "Enter", "Begin");
    Ok(())
}

/// The one that is picked out has a `hop`, from 0 to 1.
fn draw_card(pen: &Pen, content: &Content, character: &CharacterDef, card: Rect, hop: Option<f32>) {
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
        icon(sprite, vec2(-98.0, down), vec2(46.0, 30.0));
        pen.write(card.left_top() + vec2(82.0, down), Align2::LEFT_CENTER, name, 15.0, GOLD);
    }
}
