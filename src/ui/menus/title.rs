//! The pages before a run: the title and the daily run.

use bevy_egui::egui::{Align2, vec2};

use super::party::{self, Party, PartyPurpose};
use super::text_entry::TextField;
use super::widget::{PageLayout, ROW_SPACING, WidgetLook, button, centred_rect};
use super::{MenuCommand, MenuPage, RunRequest, mods};
use crate::content::Content;
use crate::content::defs::{ChallengeDef, CharacterDef};
use crate::language::tr;
use crate::records::daily::{self, Date};
use crate::records::profile::Profile;
use crate::records::run_summary::RunSummary;
use crate::ui::painter::{GOLD, MUTED, TEXT, TITLE};

pub(super) fn title(layout: &mut PageLayout, content: &Content, saved_run: Option<&RunSummary>, has_gatehouse: bool) {
    layout.add(centred_rect(0.0, -225.0, vec2(520.0, 138.0)), WidgetLook::Panel, None);
    layout.text((0.0, -244.0), Align2::CENTER_CENTER, TITLE, 76.0, GOLD);
    layout.text((0.0, -186.0), Align2::CENTER_CENTER, tr!("title-tagline"), 20.0, TEXT);
    let saved = saved_run.map(|run| {
        tr!(
            "title-saved-run",
            characters = run.character_names(content),
            level = run.level_name(content),
            floor = run.floor,
            time = run.ticks
        )
    });
    let play_hint = match saved {
        Some(_) => tr!("title-play-over-save-hint"),
        None => tr!("title-play-hint"),
    };
    let mut buttons = vec![
        (tr!("play"), play_hint, Party::open(1, PartyPurpose::Local)),
        party::size_button(PartyPurpose::Local),
        button("title-daily-run", MenuCommand::Open(MenuPage::Daily)),
        button("title-play-a-seed", MenuCommand::Open(MenuPage::Text(TextField::Seed))),
        button("title-records", MenuCommand::Open(MenuPage::Records)),
    ];
    if has_gatehouse {
        buttons.insert(1, button("title-gatehouse", MenuCommand::Request(RunRequest::Gatehouse)));
    }
    if let Some((run, saved)) = saved_run.zip(saved.clone()) {
        buttons.insert(0, (tr!("continue"), saved, mods::resume_command(content, run, None)));
    }
    let top = if saved.is_some() { -125.0 } else { -105.0 };
    let below = top + buttons.len() as f32 * ROW_SPACING;
    layout.buttons((0.0, top), 280.0, buttons);
    let options = [
        button("title-settings", MenuCommand::Open(MenuPage::Settings)),
        button("title-mods", MenuCommand::Open(MenuPage::Mods { first: 0 })),
    ];
    layout.row(below, 136.0, options);
    layout.button((0.0, below + ROW_SPACING), 280.0, tr!("quit"), MenuCommand::Quit);
}

pub(super) fn daily(layout: &mut PageLayout, content: &Content, profile: &Profile, has_copied: bool) {
    let top = layout.panel(vec2(760.0, 380.0), tr!("daily-run"), None);
    let date = Date::today();
    let setup = daily::content().ok().and_then(|built_in| {
        let config = daily::config(&built_in, &date);
        let character = built_in[built_in.find::<CharacterDef>(&config.character?).ok()?].name.to_string();
        let twist = &built_in[built_in.find::<ChallengeDef>(config.rules.first()?).ok()?];
        Some((character, twist.name.to_string(), twist.about.to_string()))
    });
    let (character, twist, about) = setup.unwrap_or_default();
    let best = profile.dailies.get(&date);
    layout.stats(
        (-150.0, top),
        1,
        [(tr!("title-date-in-utc"), date.to_string()), (tr!("character"), character), (tr!("title-twist"), twist)],
    );
    layout.text((0.0, top + 90.0), Align2::CENTER_CENTER, about, 15.0, MUTED);
    let result = best.map_or(tr!("title-no-daily-result"), |best| {
        tr!("title-daily-best", result = best.result(content), time = best.ticks, kills = best.kills)
    });
    layout.text((0.0, top + 140.0), Align2::CENTER_CENTER, result, 17.0, GOLD);
    let copy = best.map(|_| {
        (if has_copied { tr!("copied") } else { tr!("copy-your-best") }, tr!("share-hint"), MenuCommand::CopyDailyBest)
    });
    let play = button("title-play-daily", MenuCommand::Request(RunRequest::Daily));
    layout.row(top + 226.0, 180.0, [Some(play), copy, Some(button("back", MenuCommand::Back))].into_iter().flatten());
}
