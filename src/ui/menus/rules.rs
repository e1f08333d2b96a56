//! The pages on which a challenge and a rung of Repairs are chosen for the next run.

use bevy_egui::egui::vec2;

use super::widget::{ButtonSpec, PageLayout, ROW_SPACING, button};
use super::{MenuCommand, MenuPage, feats};
use crate::content::defs::{ChallengeDef, Listed};
use crate::content::{Content, Id};
use crate::language::tr;
use crate::records::profile::Profile;

const COLUMNS: usize = 3;
const ROWS: usize = 5;

/// What has been chosen on these pages.
#[derive(Clone, Default)]
pub(crate) struct ChosenRules {
    pub challenge: Option<String>,
    pub repairs: u32,
}

fn listed_challenges(content: &Content) -> impl Iterator<Item = Id<ChallengeDef>> {
    content.all::<ChallengeDef>().filter(|(_, def)| def.listed == Listed::Challenges).map(|(id, _)| id)
}

impl ChosenRules {
    /// A button for each of the two pages that has something open.
    pub(super) fn buttons(&self, content: &Content, profile: &Profile) -> Vec<ButtonSpec> {
        let mut buttons = Vec::new();
        if listed_challenges(content).any(|id| profile.lock_on(content, id, |unlock| &unlock.challenges).is_none()) {
            let chosen = self.challenge.as_ref().and_then(|name| content.find::<ChallengeDef>(name).ok());
            let command = MenuCommand::Open(MenuPage::Challenges { first: 0 });
            let named = |id| (ChallengeDef::display_name(content, id), content[id].about.to_string(), command);
            buttons.push(chosen.map_or(button("rules-no-challenge", command), named));
        }
        if profile.open_repairs(content) > 0 {
            let label = if self.repairs == 0 { tr!("no-repairs") } else { tr!("repairs", repairs = self.repairs) };
            let hint = tr!("rules-repairs-hint");
            buttons.push((label, hint, MenuCommand::Open(MenuPage::Repairs { first: 0 })));
        }
        buttons
    }
}

pub(super) fn challenges(layout: &mut PageLayout, content: &Content, profile: &Profile, first: usize) {
    let mut listed: Vec<_> =
        listed_challenges(content).map(|id| (profile.lock_on(content, id, |unlock| &unlock.challenges), id)).collect();
    listed.sort_by_key(|(lock, _)| lock.is_some());
    let entries = listed.into_iter().map(|(lock, id)| match lock {
        Some(unlock) => {
            ("?".into(), tr!("rules-locked-challenge", task = feats::task(&content[unlock])), MenuCommand::Disabled)
        }
        None => {
            let name = ChallengeDef::display_name(content, id);
            (name, content[id].about.to_string(), MenuCommand::ChooseChallenge(Some(id)))
        }
    });
    let none = button("rules-choose-no-challenge", MenuCommand::ChooseChallenge(None));
    grid(layout, tr!("rules-challenges"), [none].into_iter().chain(entries).collect(), first, |first| {
        MenuPage::Challenges { first }
    });
}

pub(super) fn repairs(layout: &mut PageLayout, content: &Content, profile: &Profile, first: usize) {
    let open = profile.open_repairs(content);
    let entries = (1..=ChallengeDef::top_rung(content)).map(|rung| {
        if rung > open {
            return (format!("{rung}. ?"), tr!("rules-locked-rung", rung = rung - 1), MenuCommand::Disabled);
        }
        let defs = || content.all::<ChallengeDef>().map(|(_, def)| def).filter(|def| def.rung() == Some(rung));
        let name = defs().next().map(|def| def.name.to_string()).unwrap_or_default();
        let earlier = (rung > 1).then(|| tr!("rules-earlier-rungs"));
        let about: Vec<_> = defs().map(|def| def.about.to_string()).chain(earlier).collect();
        (format!("{rung}. {name}"), about.join(" "), MenuCommand::ChooseRepairs(rung))
    });
    let none = button("rules-no-repairs", MenuCommand::ChooseRepairs(0));
    grid(layout, tr!("rules-repairs"), [none].into_iter().chain(entries).collect(), first, |first| MenuPage::Repairs {
        first,
    });
}

fn grid(layout: &mut PageLayout, heading: String, entries: Vec<ButtonSpec>, first: usize, page: fn(usize) -> MenuPage) {
    let top = layout.panel(vec2(820.0, 390.0), heading, None);
    let pager = PageLayout::pager(entries.len(), COLUMNS * ROWS, first, page);
    for (index, (label, hint, command)) in entries.into_iter().skip(first).take(COLUMNS * ROWS).enumerate() {
        let position = (((index % COLUMNS) as f32 - 1.0) * 258.0, top + (index / COLUMNS) as f32 * ROW_SPACING);
        layout.button(position, 250.0, label, command).hint = hint;
    }
    layout.row(top + 246.0, 160.0, pager);
}
