//! The pages of a run: its pause, giving it up, and its summary.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{Align2, vec2};

use super::widget::{Look, Sheet, area};
use super::{Command, HasTitle, Leaving, Page, Request};
use crate::content::Content;
use crate::content::defs::Unlock;
use crate::dungeon::Seed;
use crate::records::profile::{End, Past};
use crate::records::{RunRecorder, Standing};
use crate::settings::{InputAction, Settings};
use crate::sim::Outcome;
use crate::sim::state::{Cause, Inventory, Run, Score, SimId, Wallet, Weapons};
use crate::ui::input::Glyphs;
use crate::ui::painter::{GOLD, MUTED, RED};

/// The characters of a seed that there is room to show.
pub(super) const SEED_SHOWN: usize = 36;

#[derive(SystemParam)]
pub(super) struct Record<'w, 's> {
    pub content: Res<'w, Content>,
    pub run: Res<'w, Run>,
    score: Res<'w, Score>,
    pub keeper: Res<'w, RunRecorder>,
    has_title: Option<Res<'w, HasTitle>>,
    players: Query<'w, 's, (&'static SimId, &'static Weapons, &'static Inventory, &'static Wallet)>,
}

impl Record<'_, '_> {
    /// What the player holds, as icons that tell what they are. The more there are, the smaller.
    fn items(&self, sheet: &mut Sheet, (middle, top): (f32, f32), width: f32, rows: usize) {
        let players = self.players.iter().sort::<&SimId>();
        let items: Vec<_> =
            players.flat_map(|(_, weapons, inventory, _)| weapons.items().chain(inventory.items())).collect();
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
}

pub(super) fn shortened(seed: &Seed) -> String {
    let whole = seed.to_string();
    whole.chars().take(SEED_SHOWN).chain((whole.chars().count() > SEED_SHOWN).then_some('…')).collect()
}

pub(super) fn pause(sheet: &mut Sheet, record: &Record, (settings, glyphs): (&Settings, &Glyphs)) {
    let top = sheet.panel(vec2(780.0, 480.0), "Paused", None) + 16.0;
    let later = "Continue goes on from this very moment.";
    let [title, quit] = match record.keeper.is_saving() {
        true => [("Save, and go to the title", later, Command::Title), ("Save and quit", later, Command::Quit)],
        false => [("Title", Leaving::Title), ("Quit", Leaving::Quit)]
            .map(|(label, leaving)| (label, "", Command::Open(Page::Confirm(leaving)))),
    };
    let buttons = [
        ("Resume", "", Command::Back),
        ("Settings", "", Command::Open(Page::Settings)),
        ("New run", "", Command::Open(Page::Confirm(Leaving::Restart))),
    ];
    sheet.buttons(
        (-250.0, top),
        220.0,
        buttons.into_iter().chain(record.has_title.as_ref().map(|_| title)).chain([quit]),
    );
    let place = format!(
        "{} · {} · seed {}",
        record.content[record.run.level()].name,
        record.run.ticks,
        shortened(&record.run.config.seed)
    );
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
        InputAction::Fire,
        InputAction::Roll,
        InputAction::Use,
        InputAction::Swap,
        InputAction::Reload,
        InputAction::Scroll,
        InputAction::Drop,
        InputAction::Map,
    ];
    let bound = bound.map(|action| (glyphs.of(settings, action), action.label()));
    let keys =
        [(glyphs.for_walking(settings), "Move"), (glyphs.for_aiming(settings).into(), "Aim")].into_iter().chain(bound);
    for (index, (key, action)) in keys.enumerate() {
        let rect = area(-360.0 + (index % 4) as f32 * 186.0, top + 256.0 + (index / 4) as f32 * 32.0, vec2(0.0, 0.0));
        sheet.add(rect, Look::Key(key, action), None);
    }
}

pub(super) fn confirm(sheet: &mut Sheet, leaving: Leaving, is_saved: bool) {
    let (label, command) = match leaving {
        Leaving::Restart => ("New run", Command::Ask(Request::Again)),
        Leaving::Title => ("Go to the title", Command::Title),
        Leaving::Quit => ("Quit", Command::Quit),
    };
    let fate = if is_saved { "It moves to the history, where you can take it up again." } else { "It is not saved." };
    let top = sheet.column(340.0, 2, "Leave this run?");
    sheet.buttons((0.0, top), 340.0, [("Play on", "", Command::Back), (label, fate, command)]);
}

pub(super) fn summary(sheet: &mut Sheet, record: &Record, has_copied: bool) {
    let Record { content, run, score, keeper, .. } = record;
    let (past, has_title) = (Past::of(content, run, score, None), record.has_title.is_some());
    let (heading, colour, story) = match &past.end {
        End::KilledBy(_) if score.killed_by == Some(Cause::Pit) => ("You died", RED, "You fell into a pit.".into()),
        End::KilledBy(killer) => ("You died", RED, format!("Killed by: {killer}")),
        _ => ("You got out", GOLD, content.rules().ending.clone()),
    };
    let top = sheet.panel(vec2(720.0, 500.0), heading, colour);
    sheet.add(area(0.0, top - 18.0, vec2(640.0, 0.0)), Look::Paragraph(story), None);
    let figures = [
        ("Character", past.characters),
        ("Floor", format!("{}, {} of {}", past.level, past.floor, run.levels.len())),
        ("Time", run.ticks.to_string()),
        ("Coins", record.players.iter().map(|(.., wallet)| wallet.coins).sum::<u32>().to_string()),
        ("Kills", score.kills.to_string()),
        ("Kills made with the room", score.room_kills.to_string()),
        ("Seed", shortened(&past.seed)),
        ("Assists", past.assists.describe().unwrap_or("None".into())),
    ];
    sheet.figures((-320.0, top + 22.0), 2, figures);
    let unlocked =
        keeper.unlocked.iter().filter_map(|name| content.find::<Unlock>(name).ok()).flat_map(|id| &content[id].items);
    let unlocked: Vec<_> = unlocked.map(|item| item.label(content).name).collect();
    let news = match (&keeper.standing, unlocked.len()) {
        (Standing::Practice, _) if has_title => "This was practice, and counts for nothing.".into(),
        (_, 0) => String::new(),
        (_, 1..=4) => format!("Unlocked: {}", unlocked.join(", ")),
        (_, count) => format!("Unlocked: {} and {} more", unlocked[..3].join(", "), count - 3),
    };
    sheet.text((0.0, top + 140.0), Align2::CENTER_CENTER, news, 17.0, GOLD);

    let (label, hint, copy) = match keeper.standing {
        Standing::Daily(_) => ("Copy your best", "A line of text to share.", Command::CopyBest),
        _ => (
            "Copy the seed",
            "Whoever plays it gets the same dungeon. Letters after ~ stand for what was still locked.",
            Command::CopySeed(None),
        ),
    };
    let leave = if has_title { ("Title", "", Command::Title) } else { ("Quit", "", Command::Quit) };
    sheet.row(
        top + 360.0,
        208.0,
        [("New run", "", Command::Ask(Request::Again)), (if has_copied { "Copied" } else { label }, hint, copy), leave],
    );
    let ends = [
        ("Watch the last ten seconds", "", Command::Ask(Request::WatchTheEnd)),
        ("Retry the last ten seconds", "As practice. It counts for nothing.", Command::Ask(Request::RetryTheEnd)),
    ];
    sheet.row(top + 312.0, 316.0, ends.into_iter().filter(|_| has_title && run.outcome == Some(Outcome::Died)));
    record.items(sheet, (0.0, top + 184.0), 650.0, 2);
}
