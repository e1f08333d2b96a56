//! Toasts: short notices, such as a failed save, shown at the edge of the screen and written to standard error.

use std::io::Write;

use bevy::prelude::*;
use bevy_egui::egui::{Align2, FontId, vec2};

use super::painter::{GOLD, UiPainter, UiPainterParam};
use super::placement::UiPart;
use crate::records::{ProfileStore, RunRecorder};
use crate::settings::SettingsFile;
use crate::sim::state::{Progress, ProgressNotice};

/// Reading speed, which decides how long a notice stays on screen.
const LETTERS_PER_SECOND: f32 = 12.0;
const MAX_VISIBLE: usize = 3;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Toasts>().add_systems(Update, update_toasts);
}

/// Each notice, with the seconds for which it has been shown.
#[derive(Resource, Default)]
pub(crate) struct Toasts(Vec<(String, f32)>);

impl Toasts {
    pub fn post(&mut self, notice: String) {
        if self.0.iter().all(|(other, _)| *other != notice) {
            _ = writeln!(std::io::stderr(), "{notice}");
            self.0.push((notice, 0.0));
        }
    }
}

fn update_toasts(
    time: Res<Time<Real>>,
    mut file: ResMut<SettingsFile>,
    mut recorder: ResMut<RunRecorder>,
    mut store: ResMut<ProfileStore>,
    progress: Res<Progress>,
    mut last_seen: Local<Option<ProgressNotice>>,
    mut toasts: ResMut<Toasts>,
) {
    if last_seen.as_ref() != progress.notices.last() {
        *last_seen = progress.notices.last().cloned();
        if let Some(notice) = &*last_seen {
            toasts.post(notice.to_string());
        }
    }
    let notices = recorder.take_notices().into_iter().chain(store.take_crash_notice()).chain(file.notice.take());
    notices.for_each(|notice| toasts.post(notice));
    toasts.0.iter_mut().take(MAX_VISIBLE).for_each(|(_, age)| *age += time.delta_secs().min(0.125));
    toasts.0.retain(|(notice, age)| *age < notice.chars().count() as f32 / LETTERS_PER_SECOND);
}

pub(super) fn draw(mut painter_param: UiPainterParam, toasts: Res<Toasts>) -> Result {
    let painter = painter_param.get()?;
    for (number, (notice, _)) in (0..).zip(toasts.0.iter().take(MAX_VISIBLE)) {
        draw_one(&painter, ("toast", number), notice);
    }
    Ok(())
}

pub(super) fn draw_one(painter: &UiPainter, part: UiPart, notice: &str) {
    let text = painter.layout(notice.into(), FontId::proportional(15.0), GOLD, 460.0);
    if let Some((panel, painter)) = painter.place_at_edge(part, text.size() + vec2(32.0, 20.0), Align2::CENTER_TOP) {
        painter.panel(panel);
        painter.galley(panel.min + vec2(16.0, 10.0), text, GOLD);
    }
}
