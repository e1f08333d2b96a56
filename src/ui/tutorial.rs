//! The tutorial: prompts under the player for moving, aiming, rolling and kicking, shown one at a time.
//! The profile remembers what has been done, and that is not shown again.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, vec2};

use super::painter::UiPainterParam;
use crate::content::units::TICK;
use crate::language::tr;
use crate::records::profile::Lesson;
use crate::records::{ProfileStore, Session};
use crate::settings::InputAction;
use crate::sim::state::{Body, Cue, Kind, Player, Rooms, Run, SimId, TimedCue};
use crate::view::previews::KickTargets;
use crate::view::remote::LocalPlayer;
use crate::view::screen::{Interpolation, Screen};

/// The movement prompt ends after walking this many tiles.
const WALK_DISTANCE: f32 = 2.5;
/// The tutorial ends once more than this many rooms have been entered.
const MAX_ROOMS: usize = 2;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, track_progress.run_if(in_state(Screen::Playing)));
}

fn track_progress(
    time: Res<Time>,
    session: Res<Session>,
    players: Query<(&SimId, &Body), LocalPlayer>,
    mut cues: MessageReader<TimedCue>,
    mut store: ResMut<ProfileStore>,
    mut tiles_walked: Local<f32>,
) {
    if !session.is_player_controlled() {
        return cues.clear();
    }
    *tiles_walked +=
        players.iter().map(|(_, player)| player.at.distance(player.previous)).sum::<f32>() / TICK * time.delta_secs();
    let done = cues.read().filter_map(|TimedCue { cue, .. }| match *cue {
        Cue::Hurt { kind: Kind::Prop(_) | Kind::Mob(_), fatal: true, .. } => Some(Lesson::Fire),
        Cue::Kicked { who, target: Some(_), .. } if players.iter().any(|(&id, _)| id == who) => Some(Lesson::Kick),
        Cue::Dashed { roll: true, .. } => Some(Lesson::Roll),
        _ => None,
    });
    store.profile.learnt.extend(done.chain((*tiles_walked >= WALK_DISTANCE).then_some(Lesson::Move)));
}

pub(super) fn draw(
    mut painter_param: UiPainterParam,
    store: Res<ProfileStore>,
    session: Res<Session>,
    run: Res<Run>,
    rooms: Res<Rooms>,
    interpolation: Res<Interpolation>,
    camera: Single<(&Camera, &GlobalTransform)>,
    players: Query<(&Player, &Body), LocalPlayer>,
    kick_targets: Res<KickTargets>,
) -> Result {
    let Some((player, body)) = players.iter().min_by_key(|(player, _)| player.seat) else { return Ok(()) };
    let painter = painter_param.get()?.for_seat(player.seat);
    let is_new = |lesson| !store.profile.learnt.contains(&lesson);
    if *session == Session::Gatehouse || run.floor > 0 {
        return Ok(());
    }
    let prompts = if is_new(Lesson::Kick) && !kick_targets.is_empty() {
        vec![(painter.binding_name(InputAction::Kick), tr!("kick"))]
    } else if rooms.entered_count() > MAX_ROOMS {
        return Ok(());
    } else if is_new(Lesson::Move) {
        vec![(painter.glyphs.for_walking(painter.settings), tr!("move"))]
    } else if is_new(Lesson::Fire) && rooms.is_any_locked() {
        vec![
            (painter.glyphs.for_aiming(painter.settings), tr!("aim")),
            (painter.binding_name(InputAction::Fire), tr!("fire")),
        ]
    } else if is_new(Lesson::Roll) {
        vec![(painter.binding_name(InputAction::Roll), tr!("tutorial-roll-through-shots"))]
    } else {
        return Ok(());
    };
    let Some(subject) =
        painter.project_standing(*camera, interpolation.position(body) + Vec2::Y * 0.4, Vec2::new(1.6, 2.2))
    else {
        return Ok(());
    };
    let width: f32 = prompts.iter().map(|(key, action)| painter.key_prompt_width(key, action) + 14.0).sum();
    let size = vec2(width + 10.0, 38.0);
    let choices = [
        Align2::CENTER_TOP.anchor_size(subject.center_bottom(), size),
        Align2::CENTER_BOTTOM.anchor_size(subject.center_top(), size),
    ];
    let Some((panel, painter)) = painter.place(("tutorial", 0), &choices) else { return Ok(()) };
    painter.panel(panel);
    prompts.iter().fold(panel.left_center() + vec2(12.0, 0.0), |left, (key, action)| {
        painter.key_prompt(left, key, action) + vec2(14.0, 0.0)
    });
    Ok(())
}
