//! The pause menu, and the screens of death and victory.

use bevy::prelude::*;
use bevy::window::{CursorOptions, WindowCloseRequested, WindowFocused};
use bevy_egui::egui::{self, Align2, Color32, FontId, Pos2, Rect, Stroke, StrokeKind, vec2};

use super::characters::Chosen;
use super::input::CONTROLS;
use super::pen::{EDGE, GOLD, GREEN, MUTED, Pen, Pens, RED, TEXT, VOID};
use crate::content::Content;
use crate::sim::Outcome;
use crate::sim::entities::Cause;
use crate::sim::items::{Arms, Purse, Satchel};
use crate::sim::run::Run;
use crate::sim::score::Score;
use crate::view::screen::Screen;

/// Seconds from the end of a run to its summary. Keys do nothing until then, as they may still be being mashed.
const ENDING_DELAY: f32 = 0.9;
const ITEMS_IN_A_ROW: usize = 10;
const RESTART_KEYS: [KeyCode; 3] = [KeyCode::KeyR, KeyCode::Enter, KeyCode::NumpadEnter];

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Restart>().add_message::<Quit>().init_resource::<SinceEnd>();
    app.add_systems(OnEnter(Screen::Ended), |mut since: ResMut<SinceEnd>| since.0 = 0.0);
    app.add_systems(Update, (pause, close, show_cursor, await_restart.run_if(in_state(Screen::Ended))));
}

/// The player asked for a new run.
#[derive(Message, Default)]
pub(crate) struct Restart {
    /// Without it, the same again.
    pub character: Option<String>,
}

impl Restart {
    pub(super) fn playing(character: &str) -> Self {
        Self { character: Some(character.into()) }
    }
}

/// The player asked to leave, by a menu or by closing the window.
#[derive(Message)]
pub(crate) struct Quit;

/// In seconds.
#[derive(Resource, Default)]
pub(super) struct SinceEnd(f32);

fn pause(
    keys: Res<ButtonInput<KeyCode>>,
    mut focus: MessageReader<WindowFocused>,
    mut had_focus: Local<bool>,
    screen: Res<State<Screen>>,
    mut next: ResMut<NextState<Screen>>,
) {
    // A window may open without the focus, which is no reason to pause.
    let lost_focus =
        focus.read().filter(|change| std::mem::replace(&mut *had_focus, change.focused) && !change.focused).count() > 0;
    match (screen.get(), keys.just_pressed(KeyCode::Escape)) {
        (Screen::Playing, escape) if escape || lost_focus => next.set(Screen::Paused),
        (Screen::Paused, true) => next.set(Screen::Playing),
        _ => {}
    }
}

fn close(mut requests: MessageReader<WindowCloseRequested>, mut quits: MessageWriter<Quit>) {
    quits.write_batch(requests.read().map(|_| Quit));
}

fn show_cursor(screen: Res<State<Screen>>, mut cursor: Single<&mut CursorOptions>) {
    if screen.is_changed() {
        cursor.visible = *screen.get() != Screen::Playing;
    }
}

fn await_restart(
    time: Res<Time>,
    keys: Res<ButtonInput<KeyCode>>,
    (chosen, mut since): (Option<Res<Chosen>>, ResMut<SinceEnd>),
    mut next: ResMut<NextState<Screen>>,
    mut restarts: MessageWriter<Restart>,
) {
    since.0 += time.delta_secs();
    if since.0 > ENDING_DELAY && keys.any_just_pressed(RESTART_KEYS) {
        restarts.write_default();
    } else if since.0 > ENDING_DELAY && keys.just_pressed(KeyCode::KeyC) && chosen.is_some() {
        next.set(Screen::Choosing);
    }
}

/// Dims the game and draws a titled panel over it.
fn sheet(pen: &Pen, height: f32, title: &str, colour: Color32) -> Rect {
    pen.rect_filled(pen.screen, 0.0, VOID.gamma_multiply(0.7));
    let panel = Rect::from_center_size(pen.screen.center(), vec2(500.0, height));
    pen.panel(panel);
    pen.write(panel.center_top() + vec2(0.0, 48.0), Align2::CENTER_CENTER, title, 42.0, colour);
    panel
}

/// A row of buttons along the foot of `panel`. Gives the position of the one that was clicked.
fn buttons(pen: &Pen, panel: Rect, labels: &[(Option<&str>, &str)]) -> Option<usize> {
    let ui = egui::Ui::new(pen.ctx().clone(), egui::Id::new("menu"), egui::UiBuilder::new().max_rect(panel));
    let pitch = (panel.width() - 48.0) / labels.len() as f32;
    let clicks = labels.iter().enumerate().filter(|&(index, &(key, label))| {
        let rect = Rect::from_min_size(
            panel.left_bottom() + vec2(30.0 + pitch * index as f32, -70.0),
            vec2(pitch - 12.0, 44.0),
        );
        let response = ui.interact(rect, ui.id().with(index), egui::Sense::CLICK);
        let (fill, edge) = if response.hovered() { (EDGE, GREEN) } else { (EDGE.gamma_multiply(0.4), EDGE) };
        pen.rect(rect, 8.0, fill, Stroke::new(2.0, edge), StrokeKind::Inside);
        match key {
            Some(key) => _ = pen.key(rect.center() - vec2(pen.key_width(key, label) / 2.0, 0.0), key, label),
            None => _ = pen.write(rect.center(), Align2::CENTER_CENTER, label, 15.0, TEXT),
        }
        response.clicked()
    });
    clicks.map(|(index, _)| index).min()
}

/// The place of item `index` in two columns that start `top` points down `panel`.
fn two_columns(panel: Rect, top: f32, index: usize) -> Pos2 {
    panel.min + vec2(44.0 + 226.0 * (index % 2) as f32, top + 32.0 * (index / 2) as f32)
}

pub(super) fn draw_pause(
    mut pens: Pens,
    run: Res<Run>,
    mut next: ResMut<NextState<Screen>>,
    mut restarts: MessageWriter<Restart>,
    mut quits: MessageWriter<Quit>,
) -> Result {
    let pen = pens.pen()?;
    let panel = sheet(&pen, 380.0, "Paused", TEXT);
    pen.write(
        panel.center_top() + vec2(0.0, 88.0),
        Align2::CENTER_CENTER,
        format!("Seed {}", run.config.seed),
        15.0,
        MUTED,
    );
    for (index, (key, action)) in CONTROLS.into_iter().enumerate() {
        pen.key(two_columns(panel, 136.0, index), key, action);
    }
    match buttons(&pen, panel, &[(Some("Esc"), "Resume"), (None, "Start again"), (None, "Quit")]) {
        Some(0) => next.set(Screen::Playing),
        Some(1) => _ = restarts.write_default(),
        Some(_) => _ = quits.write(Quit),
        None => {}
    }
    Ok(())
}

pub(super) fn draw_ending(
    mut pens: Pens,
    (content, run, score, since): (Res<Content>, Res<Run>, Res<Score>, Res<SinceEnd>),
    player: Single<(&Arms, &Purse, &Satchel)>,
    (chosen, mut next): (Option<Res<Chosen>>, ResMut<NextState<Screen>>),
    mut restarts: MessageWriter<Restart>,
    mut quits: MessageWriter<Quit>,
) -> Result {
    if since.0 < ENDING_DELAY {
        return Ok(());
    }
    let mut pen = pens.pen()?;
    pen.painter.set_opacity(((since.0 - ENDING_DELAY) * 4.0).min(1.0));
    let (title, colour, story) = match score.killed_by.filter(|_| run.outcome != Some(Outcome::Won)) {
        None => ("You got out", GOLD, content.rules().ending.clone()),
        Some(Cause::Pit) => ("You died", RED, "You fell into a pit.".into()),
        Some(Cause::Mob(mob)) => ("You died", RED, format!("Killed by: {}", content[mob].name)),
        Some(other) => ("You died", RED, format!("Killed by: {}", other.id(&content).replace('_', " "))),
    };
    let (arms, purse, satchel) = *player;
    let carried: Vec<_> = arms.items().chain(satchel.items()).collect();
    let panel = sheet(&pen, 345.0 + carried.len().div_ceil(ITEMS_IN_A_ROW) as f32 * 40.0, title, colour);
    let story = pen.layout(story, FontId::proportional(17.0), TEXT, panel.width() - 88.0);
    pen.galley(panel.center_top() + vec2(0.0, 98.0) - story.size() / 2.0, story, TEXT);
    let figures = [
        ("Floor", content[run.level()].name.clone()),
        ("Time", run.ticks.to_string()),
        ("Kills", score.kills.to_string()),
        ("Killed by the room", score.room_kills.to_string()),
        ("Coins", purse.coins.to_string()),
        ("Seed", run.config.seed.to_string()),
    ];
    for (index, (label, value)) in figures.into_iter().enumerate() {
        let left = two_columns(panel, 144.0, index);
        pen.write(left, Align2::LEFT_CENTER, label, 15.0, MUTED);
        pen.write(left + vec2(186.0, 0.0), Align2::RIGHT_CENTER, value, 17.0, TEXT);
    }
    for (row, items) in carried.chunks(ITEMS_IN_A_ROW).enumerate() {
        for (index, item) in items.iter().enumerate() {
            let place = vec2((index as f32 - (items.len() - 1) as f32 / 2.0) * 44.0, 258.0 + 40.0 * row as f32);
            pen.icon(
                item.label(&content).sprite,
                Rect::from_center_size(panel.center_top() + place, vec2(40.0, 34.0)),
                Color32::WHITE,
            );
        }
    }
    let choices = [(Some("R"), "Start again"), (Some("C"), "Character"), (None, "Quit")];
    let choices: Vec<_> = choices.into_iter().filter(|choice| choice.0 != Some("C") || chosen.is_some()).collect();
    match buttons(&pen, panel, &choices).map(|index| choices[index].0) {
        Some(Some("R")) => _ = restarts.write_default(),
        Some(Some(_)) => next.set(Screen::Choosing),
        Some(None) => _ = quits.write(Quit),
        None => {}
    }
    Ok(())
}
