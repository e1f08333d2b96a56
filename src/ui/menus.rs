//! The pause menu, and the screens of death and victory.

use bevy::prelude::*;
use bevy::window::{CursorOptions, WindowCloseRequested, WindowFocused};
use bevy_egui::egui::{self, Align2, Color32, Pos2, Rect, Stroke, StrokeKind, vec2};

use super::input::CONTROLS;
use super::pen::{EDGE, GOLD, GREEN, MUTED, Pen, Pens, RED, TEXT, VOID};
use crate::content::Content;
use crate::sim::Outcome;
use crate::sim::entities::Cause;
use crate::sim::items::{Arms, Purse};
use crate::sim::run::Run;
use crate::view::screen::Screen;

/// Seconds from the end of a run to its summary. Keys do nothing until then, as they may still be being mashed.
const ENDING_DELAY: f32 = 0.9;
const RESTART_KEYS: [KeyCode; 3] = [KeyCode::KeyR, KeyCode::Enter, KeyCode::NumpadEnter];

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Restart>().add_message::<Quit>().init_resource::<SinceEnd>();
    app.add_systems(OnEnter(Screen::Ended), |mut since: ResMut<SinceEnd>| since.0 = 0.0);
    app.add_systems(Update, (pause, close, show_cursor, await_restart.run_if(in_state(Screen::Ended))));
}

/// The player asked for a new run.
#[derive(Message)]
pub(crate) struct Restart;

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
    mut since: ResMut<SinceEnd>,
    mut restarts: MessageWriter<Restart>,
) {
    since.0 += time.delta_secs();
    if since.0 > ENDING_DELAY && keys.any_just_pressed(RESTART_KEYS) {
        restarts.write(Restart);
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
        Some(1) => _ = restarts.write(Restart),
        Some(_) => _ = quits.write(Quit),
        None => {}
    }
    Ok(())
}

pub(super) fn draw_ending(
    mut pens: Pens,
    (content, run, since): (Res<Content>, Res<Run>, Res<SinceEnd>),
    player: Single<(&Arms, &Purse)>,
    mut restarts: MessageWriter<Restart>,
    mut quits: MessageWriter<Quit>,
) -> Result {
    if since.0 < ENDING_DELAY {
        return Ok(());
    }
    let mut pen = pens.pen()?;
    pen.painter.set_opacity(((since.0 - ENDING_DELAY) * 4.0).min(1.0));
    let (title, colour, story) = match run.killed_by.filter(|_| run.outcome != Some(Outcome::Won)) {
        None => ("You got out", GOLD, "The last stairs are behind you.".into()),
        Some(Cause::Pit) => ("You died", RED, "You fell into a pit.".into()),
        Some(Cause::Mob(mob)) => ("You died", RED, format!("Killed by: {}", content[mob].name)),
        Some(other) => ("You died", RED, format!("Killed by: {}", other.id(&content).replace('_', " "))),
    };
    let panel = sheet(&pen, 390.0, title, colour);
    pen.write(panel.center_top() + vec2(0.0, 92.0), Align2::CENTER_CENTER, story, 17.0, TEXT);
    let (arms, purse) = *player;
    let figures = [
        ("Floor", content[run.level()].name.clone()),
        ("Time", run.ticks.to_string()),
        ("Kills", run.kills.to_string()),
        ("Killed by the room", run.room_kills.to_string()),
        ("Coins", purse.coins.to_string()),
        ("Seed", run.config.seed.to_string()),
    ];
    for (index, (label, value)) in figures.into_iter().enumerate() {
        let left = two_columns(panel, 144.0, index);
        pen.write(left, Align2::LEFT_CENTER, label, 15.0, MUTED);
        pen.write(left + vec2(186.0, 0.0), Align2::RIGHT_CENTER, value, 17.0, TEXT);
    }
    let carried: Vec<_> = [arms.hand].into_iter().chain(arms.spare).collect();
    for (index, held) in carried.iter().enumerate() {
        let across = (index as f32 - (carried.len() - 1) as f32 / 2.0) * 96.0;
        pen.icon(
            content[held.weapon].sprite,
            Rect::from_center_size(panel.center_top() + vec2(across, 268.0), vec2(76.0, 36.0)),
            Color32::WHITE,
        );
    }
    match buttons(&pen, panel, &[(Some("R"), "Start again"), (None, "Quit")]) {
        Some(0) => _ = restarts.write(Restart),
        Some(_) => _ = quits.write(Quit),
        None => {}
    }
    Ok(())
}
