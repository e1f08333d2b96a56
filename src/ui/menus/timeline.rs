//! The controls of the replay viewer, along the bottom of the screen.

use bevy_egui::egui::{Align2, Color32, Rect, Stroke, StrokeKind, vec2};

use super::widget::{PageLayout, WidgetLook, button, centred_rect};
use super::{MenuCommand, RunRequest};
use crate::content::units::Ticks;
use crate::language::tr;
use crate::records::TimelineMark;
use crate::ui::painter::{EDGE, GOLD, GREEN, MUTED, RED, TEXT, UiPainter};
use crate::ui::viewer::{ReplayViewer, ViewerControl};

/// The y of the focused control's hint, above the timeline.
pub(super) const HINT_Y: f32 = 160.0;
const WIDTH: f32 = 856.0;

fn mark_colour(mark: TimelineMark) -> Color32 {
    match mark {
        TimelineMark::Floor => TEXT,
        TimelineMark::Boss => GOLD,
        TimelineMark::Hit => RED,
    }
}

pub(super) fn viewer(layout: &mut PageLayout, viewer: &ReplayViewer, can_take_over: bool) {
    let playback = &viewer.playback;
    let recording = &viewer.playback.recording;
    layout.add(centred_rect(0.0, 237.0, vec2(WIDTH + 28.0, 112.0)), WidgetLook::Panel, None);
    let play = if playback.is_over() {
        tr!("timeline-again")
    } else if viewer.is_paused {
        tr!("timeline-play")
    } else {
        tr!("timeline-pause")
    };
    let take_over = if can_take_over { MenuCommand::Request(RunRequest::TakeOver) } else { MenuCommand::Disabled };
    let buttons = [
        (play, String::new(), MenuCommand::View(ViewerControl::Pause)),
        button("timeline-step", MenuCommand::View(ViewerControl::Step)),
        button("timeline-slower", MenuCommand::View(ViewerControl::Speed(-1))),
        button("timeline-faster", MenuCommand::View(ViewerControl::Speed(1))),
        button("timeline-last-mark", MenuCommand::View(ViewerControl::Mark(-1))),
        button("timeline-next-mark", MenuCommand::View(ViewerControl::Mark(1))),
        button("timeline-take-over", take_over),
        button("timeline-clip", MenuCommand::Request(RunRequest::SaveClip)),
        button("back", MenuCommand::Back),
    ];
    layout.row(264.0, 88.0, buttons);
    let fraction =
        |tick: Ticks| (tick.0 - recording.start.0) as f32 / (recording.end.0 - recording.start.0).max(1) as f32;
    let marks = recording.marks.iter().map(|&(tick, mark)| (fraction(tick), mark)).collect();
    layout
        .add(
            centred_rect(0.0, 224.0, vec2(WIDTH, 26.0)),
            WidgetLook::Timeline(fraction(playback.tick), marks),
            MenuCommand::Timeline,
        )
        .hint = tr!("timeline-hint");

    let clock = tr!("timeline-clock", time = playback.tick, end = recording.end, speed = viewer.speed());
    layout.text((-WIDTH / 2.0, 198.0), Align2::LEFT_CENTER, clock, 15.0, TEXT);
    for (index, (mark, label)) in [
        (TimelineMark::Floor, tr!("floor")),
        (TimelineMark::Boss, tr!("timeline-boss")),
        (TimelineMark::Hit, tr!("timeline-hit")),
    ]
    .into_iter()
    .enumerate()
    {
        layout.text(
            (WIDTH / 2.0 - 150.0 + index as f32 * 54.0, 198.0),
            Align2::LEFT_CENTER,
            label,
            13.0,
            mark_colour(mark),
        );
    }
    if let Some(divergence) = viewer.divergence() {
        let note = tr!("timeline-diverges", second = divergence.second());
        layout.text((20.0, 198.0), Align2::CENTER_CENTER, note, 14.0, GOLD);
    }
}

pub(super) fn draw(painter: &UiPainter, rect: Rect, progress: f32, marks: &[(f32, TimelineMark)], has_focus: bool) {
    let bar = rect.shrink2(vec2(0.0, 8.0));
    let x_at = |fraction: f32| rect.left() + rect.width() * fraction;
    painter.rect_filled(bar, 5.0, EDGE);
    painter.rect_filled(bar.with_max_x(x_at(progress)), 5.0, MUTED.gamma_multiply(0.6));
    for &(fraction, mark) in marks {
        painter.vline(
            x_at(fraction),
            if mark == TimelineMark::Hit { bar } else { rect.shrink(2.0) }.y_range(),
            (2.0, mark_colour(mark)),
        );
    }
    painter.circle_filled(rect.center() + vec2(x_at(progress) - rect.center().x, 0.0), 7.0, GREEN);
    if has_focus {
        painter.rect_stroke(rect.expand2(vec2(8.0, 0.0)), 8.0, Stroke::new(2.0, GREEN), StrokeKind::Inside);
    }
}
