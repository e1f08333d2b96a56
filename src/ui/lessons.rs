//! Teaches moving, aiming and rolling: one key at a time, under the player, until each has been done.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, vec2};

use super::pen::Pens;
use crate::content::units::TICK;
use crate::settings::Action;
use crate::sim::state::{Body, Cue, Kind, Player, Rooms, Run};
use crate::view::lift;
use crate::view::screen::{Blend, Screen};

/// Walking has been learnt after this many tiles.
const WALK: f32 = 2.5;
/// They are given up once so many rooms have been entered.
const LAST_ROOM: usize = 2;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Learnt>().add_systems(Update, watch.run_if(in_state(Screen::Playing)));
}

/// It lasts from one run to the next.
#[derive(Resource, Default)]
pub(super) struct Learnt {
    walked: f32,
    has_hit: bool,
    has_rolled: bool,
}

fn watch(
    time: Res<Time>,
    players: Query<&Body, With<Player>>,
    mut cues: MessageReader<Cue>,
    mut learnt: ResMut<Learnt>,
) {
    learnt.walked +=
        players.iter().map(|player| player.at.distance(player.was)).sum::<f32>() / TICK * time.delta_secs();
    for cue in cues.read() {
        learnt.has_hit |= matches!(cue, Cue::Hurt { kind: Kind::Prop(_) | Kind::Mob(_), fatal: true, .. });
        learnt.has_rolled |= matches!(cue, Cue::Dashed { roll: true, .. });
    }
}

pub(super) fn draw(
    mut pens: Pens,
    learnt: Res<Learnt>,
    run: Res<Run>,
    rooms: Res<Rooms>,
    blend: Res<Blend>,
    camera: Single<(&Camera, &GlobalTransform)>,
    players: Query<(&Player, &Body)>,
) -> Result {
    let Some((player, body)) = players.iter().min_by_key(|(player, _)| player.seat) else { return Ok(()) };
    let pen = pens.pen()?.for_seat(player.seat);
    let lesson = match *learnt {
        _ if run.floor > 0 || rooms.entered_count() > LAST_ROOM => return Ok(()),
        Learnt { walked, .. } if walked < WALK => vec![(pen.glyphs.for_walking(pen.settings), "Move")],
        Learnt { has_hit: false, .. } if rooms.is_any_locked() => {
            vec![(pen.glyphs.for_aiming(pen.settings).into(), "Aim"), (pen.bound(Action::Fire), "Fire")]
        }
        Learnt { has_rolled: false, .. } => vec![(pen.bound(Action::Roll), "Roll through shots")],
        _ => return Ok(()),
    };
    let Some(at) = pen.project(*camera, lift(blend.of(body) + Vec2::Y * 0.9, 0.0)) else {
        return Ok(());
    };
    let width: f32 = lesson.iter().map(|(key, action)| pen.key_width(key, action) + 14.0).sum();
    let panel = Align2::CENTER_TOP.anchor_size(pen.screen.shrink(50.0).clamp(at), vec2(width + 10.0, 38.0));
    pen.panel(panel);
    lesson.iter().fold(panel.left_center() + vec2(12.0, 0.0), |left, (key, action)| {
        pen.key(left, key, action) + vec2(14.0, 0.0)
    });
    Ok(())
}
