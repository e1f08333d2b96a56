//! The controls of a replay, along the foot of the screen.

use bevy_egui::egui::{Align2, Color32, Rect, Stroke, StrokeKind, vec2};

use super::widget::{Look, Sheet, area};
use super::{Command, Request};
use crate::content::units::Ticks;
use crate::records::Mark;
use crate::ui::painter::{EDGE, GOLD, GREEN, MUTED, RED, TEXT, UiPainter};
use crate::ui::viewer::{Control, Viewer};

/// Where the hint goes.
pub(super) const HINT: f32 = 160.0;
const WIDTH: f32 = 760.0;

fn colour(mark: Mark) -> Color32 {
    match mark {
        Mark::Floor => TEXT,
        Mark::Boss => GOLD,
        Mark::Hit => RED,
    }
}

pub(super) fn viewer(sheet: &mut Sheet, viewer: &Viewer, goes_on: bool) {
    let (playback, recording) = (&viewer.playback, &viewer.playback.recording);
    sheet.add(area(0.0, 237.0, vec2(WIDTH + 28.0, 112.0)), Look::Panel, None);
    let play = if playback.is_over() {
        "Again"
    } else if viewer.is_paused {
        "Play"
    } else {
        "Pause"
    };
    let take_over = if goes_on { Command::Ask(Request::TakeOver) } else { Command::Refuse };
    let buttons = [
        (play, "", Command::View(Control::Pause)),
        ("Step", "One sixtieth of a second.", Command::View(Control::Step)),
        ("Slower", "", Command::View(Control::Pace(-1))),
        ("Faster", "", Command::View(Control::Pace(1))),
        ("< Mark", "To just before the last floor, boss or hit.", Command::View(Control::Mark(-1))),
        ("Mark >", "To just before the next floor, boss or hit.", Command::View(Control::Mark(1))),
        ("Take over", "Play on from here, as practice. It counts for nothing.", take_over),
        ("Back", "", Command::Back),
    ];
    sheet.row(264.0, 88.0, buttons);
    let part = |at: Ticks| (at.0 - recording.start.0) as f32 / (recording.end.0 - recording.start.0).max(1) as f32;
    let marks = recording.marks.iter().map(|&(at, mark)| (part(at), mark)).collect();
    sheet
        .add(area(0.0, 224.0, vec2(WIDTH, 26.0)), Look::Timeline(part(playback.tick), marks), Command::Timeline)
        .hint = "Click or drag to go anywhere. Left and right go five seconds.".into();

    let clock = format!("{} of {} · {}×", playback.tick, recording.end, viewer.pace());
    sheet.text((-WIDTH / 2.0, 198.0), Align2::LEFT_CENTER, clock, 15.0, TEXT);
    for (index, mark) in [Mark::Floor, Mark::Boss, Mark::Hit].into_iter().enumerate() {
        sheet.text(
            (WIDTH / 2.0 - 124.0 + index as f32 * 48.0, 198.0),
            Align2::LEFT_CENTER,
            format!("{mark:?}"),
            13.0,
            colour(mark),
        );
    }
    if let Some(divergence) = viewer.divergence() {
        let note = format!("It no longer plays exactly: {divergence}");
        sheet.text((20.0, 198.0), Align2::CENTER_CENTER, note, 14.0, GOLD);
    }
}

pub(super) fn draw(pen: &UiPainter, rect: Rect, done: f32, marks: &[(f32, Mark)], has_focus: bool) {
    let (bar, across) = (rect.shrink2(vec2(0.0, 8.0)), |part: f32| rect.left() + rect.width() * part);
    pen.rect_filled(bar, 5.0, EDGE);
    pen.rect_filled(bar.with_max_x(across(done)), 5.0, MUTED.gamma_multiply(0.6));
    for &(part, mark) in marks {
        pen.vline(across(part), if mark == Mark::Hit { bar } else { rect.shrink(2.0) }.y_range(), (2.0, colour(mark)));
    }
    pen.circle_filled(rect.center() + vec2(across(done) - rect.center().x, 0.0), 7.0, GREEN);
    if has_focus {
        pen.rect_stroke(rect.expand2(vec2(8.0, 0.0)), 8.0, Stroke::new(2.0, GREEN), StrokeKind::Inside);
    }
}
