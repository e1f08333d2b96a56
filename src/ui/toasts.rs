//! What the player must be told about their files and entries, at the top of the screen and on standard error.

use std::io::Write;

use bevy::prelude::*;
use bevy_egui::egui::{Align2, FontId, vec2};

use super::painter::{GOLD, UiPainterParam};
use crate::records::RunRecorder;
use crate::settings::SettingsFile;
use crate::sim::state::Progress;

/// A notice stays for a second for each so many bytes of it, and so many show at once.
const READING_PACE: f32 = 12.0;
const AT_ONCE: usize = 3;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Toasts>().add_systems(Update, gather);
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

fn gather(
    time: Res<Time<Real>>,
    mut file: ResMut<SettingsFile>,
    mut keeper: ResMut<RunRecorder>,
    progress: Res<Progress>,
    mut last_seen: Local<Option<String>>,
    mut toasts: ResMut<Toasts>,
) {
    if last_seen.as_ref() != progress.notices.last() {
        *last_seen = progress.notices.last().cloned();
        last_seen.iter().for_each(|notice| toasts.post(notice.clone()));
    }
    let notices = keeper.notices().into_iter().chain(keeper.news(true)).chain(file.notice.take());
    notices.for_each(|notice| toasts.post(notice));
    toasts.0.iter_mut().take(AT_ONCE).for_each(|(_, age)| *age += time.delta_secs().min(0.125));
    toasts.0.retain(|(notice, age)| *age < notice.len() as f32 / READING_PACE);
}

pub(super) fn draw(mut pens: UiPainterParam, toasts: Res<Toasts>) -> Result {
    let pen = pens.get()?;
    toasts.0.iter().take(AT_ONCE).fold(pen.screen.center_top() + vec2(0.0, 6.0), |top, (notice, _)| {
        let text = pen.layout(notice.clone(), FontId::proportional(15.0), GOLD, 820.0);
        let panel = Align2::CENTER_TOP.anchor_size(top, text.size() + vec2(28.0, 18.0));
        pen.panel(panel);
        pen.galley(panel.min + vec2(14.0, 9.0), text, GOLD);
        panel.center_bottom() + vec2(0.0, 4.0)
    });
    Ok(())
}
