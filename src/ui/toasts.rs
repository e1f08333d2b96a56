//! Toasts: short notices, such as a failed save, shown at the top of the screen and written to standard error.

use std::io::Write;

use bevy::prelude::*;
use bevy_egui::egui::{Align2, FontId, vec2};

use super::painter::{GOLD, UiPainterParam};
use crate::records::{ProfileStore, RunRecorder};
use crate::settings::SettingsFile;
use crate::sim::state::Progress;

/// Reading speed, which decides how long a notice stays on screen.
const BYTES_PER_SECOND: f32 = 12.0;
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
    mut last_seen: Local<Option<String>>,
    mut toasts: ResMut<Toasts>,
) {
    if last_seen.as_ref() != progress.notices.last() {
        *last_seen = progress.notices.last().cloned();
        if let Some(notice) = &*last_seen {
            toasts.post(notice.clone());
        }
    }
    let notices = recorder.take_notices().into_iter().chain(store.take_crash_notice()).chain(file.notice.take());
    notices.for_each(|notice| toasts.post(notice));
    toasts.0.iter_mut().take(MAX_VISIBLE).for_each(|(_, age)| *age += time.delta_secs().min(0.125));
    toasts.0.retain(|(notice, age)| *age < notice.len() as f32 / BYTES_PER_SECOND);
}

pub(super) fn draw(mut painter_param: UiPainterParam, toasts: Res<Toasts>) -> Result {
    let painter = painter_param.get()?;
    toasts.0.iter().take(MAX_VISIBLE).fold(painter.screen.center_top() + vec2(0.0, 6.0), |top, (notice, _)| {
        let text = painter.layout(notice.clone(), FontId::proportional(15.0), GOLD, 820.0);
        let panel = Align2::CENTER_TOP.anchor_size(top, text.size() + vec2(28.0, 18.0));
        painter.panel(panel);
        painter.galley(panel.min + vec2(14.0, 9.0), text, GOLD);
        panel.center_bottom() + vec2(0.0, 4.0)
    });
    Ok(())
}
