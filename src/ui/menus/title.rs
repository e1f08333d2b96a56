//! The pages before a run: the title and the daily run.

use bevy_egui::egui::{Align2, vec2};

use super::party::{self, Party, PartyPurpose};
use super::text_entry::TextField;
use super::widget::{PageLayout, ROW_SPACING, WidgetLook, centred_rect};
use super::{MenuCommand, MenuPage, RunRequest, mods};
use crate::content::Content;
use crate::content::defs::{ChallengeDef, CharacterDef};
use crate::records::daily::{self, Date};
use crate::records::profile::Profile;
use crate::records::run_summary::RunSummary;
use crate::ui::painter::{GOLD, MUTED, TEXT, TITLE};

pub(super) fn title(layout: &mut PageLayout, content: &Content, saved_run: Option<&RunSummary>, has_gatehouse: bool) {
    layout.add(centred_rect(0.0, -225.0, vec2(520.0, 138.0)), WidgetLook::Panel, None);
    layout.text((0.0, -244.0), Align2::CENTER_CENTER, TITLE, 76.0, GOLD);
    layout.text((0.0, -186.0), Align2::CENTER_CENTER, "The room is a weapon.", 20.0, TEXT);
    let saved = saved_run.map(|run| format!("{} · {}, floor {} · {}", run.characters, run.level, run.floor, run.ticks));
    let play_hint = match saved {
        Some(_) => "A new run. The saved one moves to the history, where you can take it up again.",
        None => "One life, in a dungeon that nobody has seen.",
    };
    let mut buttons = vec![
        ("Play", play_hint, Party::open(1, PartyPurpose::Local)),
        party::size_button(PartyPurpose::Local),
        (
            "Daily run",
            "One dungeon, character and twist a day, the same for everybody.",
            MenuCommand::Open(MenuPage::Daily),
        ),
        (
            "Play a seed",
            "The same seed gives everyone the same dungeon.",
            MenuCommand::Open(MenuPage::Text(TextField::Seed)),
        ),
        ("Records", "Your past runs and their replays, the codex, and feats.", MenuCommand::Open(MenuPage::Records)),
    ];
    if has_gatehouse {
        buttons
            .insert(1, ("Gatehouse", "Visit those whom you have freed.", MenuCommand::Request(RunRequest::Gatehouse)));
    }
    if let Some((run, saved)) = saved_run.zip(saved.as_deref()) {
        buttons.insert(0, ("Continue", saved, mods::resume_command(content, run, None)));
    }
    let top = if saved.is_some() { -125.0 } else { -105.0 };
    let below = top + buttons.len() as f32 * ROW_SPACING;
    layout.buttons((0.0, top), 280.0, buttons);
    let options = [
        ("Settings", "Sound, picture, controls and assists.", MenuCommand::Open(MenuPage::Settings)),
        ("Mods", "Switch mods on and off, and put them in order.", MenuCommand::Open(MenuPage::Mods { first: 0 })),
    ];
    layout.row(below, 136.0, options);
    layout.button((0.0, below + ROW_SPACING), 280.0, "Quit", MenuCommand::Quit);
}

pub(super) fn daily(layout: &mut PageLayout, profile: &Profile, has_copied: bool) {
    let top = layout.panel(vec2(760.0, 380.0), "Daily run", None);
    let date = Date::today();
    let setup = daily::content().ok().and_then(|built_in| {
        let config = daily::config(&built_in, &date);
        let character = built_in[built_in.find::<CharacterDef>(&config.character?).ok()?].name.clone();
        let twist = &built_in[built_in.find::<ChallengeDef>(config.rules.first()?).ok()?];
        Some((character, twist.name.clone(), twist.about.clone()))
    });
    let (character, twist, about) = setup.unwrap_or_default();
    let best = profile.dailies.get(&date);
    layout.stats((-150.0, top), 1, [("Date, in UTC", date.to_string()), ("Character", character), ("Twist", twist)]);
    layout.text((0.0, top + 90.0), Align2::CENTER_CENTER, about, 15.0, MUTED);
    let result = best.map_or("You have no result for today yet.".into(), |best| {
        format!("Your best: {} · {} · {} kills", best.result(), best.ticks, best.kills)
    });
    layout.text((0.0, top + 140.0), Align2::CENTER_CENTER, result, 17.0, GOLD);
    let copy = best.map(|_| {
        (if has_copied { "Copied" } else { "Copy your best" }, "A line of text to share.", MenuCommand::CopyDailyBest)
    });
    let play = (
        "Play",
        "With everything unlocked and no mods, as often as you like.",
        MenuCommand::Request(RunRequest::Daily),
    );
    layout.row(top + 226.0, 180.0, [Some(play), copy, Some(("Back", "", MenuCommand::Back))].into_iter().flatten());
}
