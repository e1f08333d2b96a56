//! The pages of a run: its pause, giving it up, and its summary.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{Align2, vec2};

use super::widget::{Look, Sheet, area};
use super::{Command, Leaving, Page};
use crate::content::Content;
use crate::settings::{Action, Settings};
use crate::sim::entities::Cause;
use crate::sim::items::{Arms, Purse, Satchel};
use crate::sim::run::Run;
use crate::sim::score::Score;
use crate::sim::{Assists, Outcome};
use crate::ui::input::Glyphs;
use crate::ui::pen::{GOLD, MUTED, RED, TEXT};

/// A longer seed is cut short where it is shown.
pub(super) const LONGEST_SEED: usize = 24;

#[derive(SystemParam)]
pub(super) struct Record<'w, 's> {
    pub content: Res<'w, Content>,
    pub run: Res<'w, Run>,
    score: Res<'w, Score>,
    player: Single<'w, 's, (&'static Arms, &'static Satchel, &'static Purse)>,
}

impl Record<'_, '_> {
    /// What the player holds, as icons that tell what they are. The more there are, the smaller.
    fn items(&self, sheet: &mut Sheet, (middle, top): (f32, f32), width: f32, rows: usize) {
        let items: Vec<_> = self.player.0.items().chain(self.player.1.items()).collect();
        let across = ((width / 46.0) as usize).max(items.len().div_ceil(rows));
        let pitch = width / across as f32;
        for (row, items) in items.chunks(across).enumerate() {
            for (index, label) in items.iter().map(|item| item.label(&self.content)).enumerate() {
                let rect = area(
                    middle + (index as f32 - (items.len() - 1) as f32 / 2.0) * pitch,
                    top + row as f32 * pitch,
                    vec2(pitch, pitch),
                );
                sheet.add(rect.shrink(1.0), Look::Icon(label.sprite), Command::Nothing).hint =
                    format!("{}: {}", label.name, label.about);
            }
        }
    }

    fn seed(&self) -> String {
        let seed = self.run.config.seed.to_string();
        if seed.chars().count() > LONGEST_SEED {
            seed.chars().take(LONGEST_SEED).chain(['…']).collect()
        } else {
            seed
        }
    }
}

fn assists(Assists { extra_hearts, speed }: Assists) -> Option<String> {
    let used = [
        (speed != 100).then(|| format!("{speed}% speed")),
        (extra_hearts > 0).then(|| format!("+{extra_hearts} hearts")),
    ];
    Some(used.into_iter().flatten().collect::<Vec<_>>().join(", ")).filter(|used| !used.is_empty())
}

pub(super) fn pause(sheet: &mut Sheet, record: &Record, (settings, glyphs): (&Settings, &Glyphs), has_title: bool) {
    let top = sheet.panel(vec2(780.0, 480.0), "Paused", None) + 16.0;
    let buttons = [
        ("Resume", "", Command::Back),
        ("Settings", "", Command::Open(Page::Settings)),
        ("Start again", "", Command::Open(Page::Confirm(Leaving::Restart))),
        ("Title", "", Command::Open(Page::Confirm(Leaving::Title))),
        ("Quit", "", Command::Open(Page::Confirm(Leaving::Quit))),
    ];
    sheet.buttons((-250.0, top), 220.0, buttons.into_iter().filter(|button| has_title || button.0 != "Title"));
    let place = format!("{} · {} · seed {}", record.content[record.run.level()].name, record.run.ticks, record.seed());
    sheet.text((0.0, top - 44.0), Align2::CENTER_CENTER, place, 15.0, MUTED);
    sheet.text(
        (125.0, top - 8.0),
        Align2::CENTER_CENTER,
        "Pick out anything that you hold to read about it",
        13.0,
        MUTED,
    );
    record.items(sheet, (125.0, top + 32.0), 470.0, 4);

    let bound = [
        Action::Fire,
        Action::Roll,
        Action::Use,
        Action::Swap,
        Action::Reload,
        Action::Scroll,
        Action::Drop,
        Action::Map,
    ];
    let bound = bound.map(|action| (glyphs.of(settings, action), action.label()));
    let keys =
        [(glyphs.for_walking(settings), "Move"), (glyphs.for_aiming(settings).into(), "Aim")].into_iter().chain(bound);
    for (index, (key, action)) in keys.enumerate() {
        let rect = area(-360.0 + (index % 4) as f32 * 186.0, top + 256.0 + (index / 4) as f32 * 32.0, vec2(0.0, 0.0));
        sheet.add(rect, Look::Key(key, action), None);
    }
}

pub(super) fn confirm(sheet: &mut Sheet, leaving: Leaving) {
    let (label, command) = match leaving {
        Leaving::Restart => ("Start again", Command::Restart),
        Leaving::Title => ("Go to the title", Command::Title),
        Leaving::Quit => ("Quit", Command::Quit),
    };
    let top = sheet.column(340.0, 2, "Give up this run?");
    sheet.buttons((0.0, top), 340.0, [("Keep it", "", Command::Back), (label, "The run will be lost.", command)]);
}

pub(super) fn summary(sheet: &mut Sheet, record: &Record, has_title: bool, has_copied: bool) {
    let Record { content, run, score, .. } = record;
    let (heading, colour, story) = match score.killed_by.filter(|_| run.outcome != Some(Outcome::Won)) {
        None => ("You got out", GOLD, content.rules().ending.clone()),
        Some(Cause::Pit) => ("You died", RED, "You fell into a pit.".into()),
        Some(Cause::Mob(mob)) => ("You died", RED, format!("Killed by: {}", content[mob].name)),
        Some(other) => ("You died", RED, format!("Killed by: {}", other.id(content).replace('_', " "))),
    };
    let top = sheet.panel(vec2(720.0, 480.0), heading, colour);
    sheet.add(area(0.0, top - 14.0, vec2(640.0, 0.0)), Look::Paragraph(story), None);
    let figures = [
        ("Character", content[run.character].name.clone()),
        ("Floor", format!("{}, {} of {}", content[run.level()].name, run.floor + 1, run.levels.len())),
        ("Time", run.ticks.to_string()),
        ("Coins", record.player.2.coins.to_string()),
        ("Kills", score.kills.to_string()),
        ("Killed by the room", score.room_kills.to_string()),
        ("Seed", record.seed()),
        ("Assists", assists(run.config.assists).unwrap_or("None".into())),
    ];
    for (index, (label, value)) in figures.into_iter().enumerate() {
        let (left, down) = (-320.0 + (index % 2) as f32 * 340.0, top + 30.0 + (index / 2) as f32 * 30.0);
        sheet.text((left, down), Align2::LEFT_CENTER, label, 15.0, MUTED);
        sheet.text((left + 300.0, down), Align2::RIGHT_CENTER, value, 17.0, TEXT);
    }
    let leave = if has_title {
        ("Title", "Choose another character, or a seed.", Command::Title)
    } else {
        ("Quit", "", Command::Quit)
    };
    let copy =
        (if has_copied { "Copied" } else { "Copy the seed" }, "Whoever plays it gets the same dungeon.", Command::Copy);
    for (index, (label, hint, command)) in [("Start again", "", Command::Restart), copy, leave].into_iter().enumerate()
    {
        sheet.button(((index as f32 - 1.0) * 218.0, top + 336.0), 204.0, label, command).hint = hint.into();
    }
    record.items(sheet, (0.0, top + 178.0), 650.0, 3);
}
