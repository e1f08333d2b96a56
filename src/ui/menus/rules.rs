//! The pages on which a challenge and a rung of Repairs are chosen for the next run.

use bevy_egui::egui::vec2;

use super::widget::{PageLayout, ROW_SPACING};
use super::{MenuCommand, MenuPage, feats};
use crate::content::defs::{ChallengeDef, Listed};
use crate::content::{Content, Id};
use crate::records::profile::Profile;

const COLUMNS: usize = 3;
const ROWS: usize = 5;

/// What has been chosen on these pages.
#[derive(Clone, Default)]
pub(crate) struct ChosenRules {
    pub challenge: Option<String>,
    pub repairs: u32,
}

/// The label, hint and command of a button.
type Entry = (String, String, MenuCommand);

fn listed_challenges(content: &Content) -> impl Iterator<Item = Id<ChallengeDef>> {
    content.all::<ChallengeDef>().filter(|(_, def)| def.listed == Listed::Challenges).map(|(id, _)| id)
}

impl ChosenRules {
    /// A button for each of the two pages that has something open.
    pub(super) fn buttons(&self, content: &Content, profile: &Profile) -> Vec<Entry> {
        let mut buttons = Vec::new();
        if listed_challenges(content).any(|id| profile.lock_on(content, id, |unlock| &unlock.challenges).is_none()) {
            let chosen = self.challenge.as_ref().and_then(|name| content.find::<ChallengeDef>(name).ok());
            let (label, hint) = chosen.map_or(("No challenge", "Play under other rules."), |id| {
                (ChallengeDef::display_name(content, id), &content[id].about)
            });
            buttons.push((label.into(), hint.into(), MenuCommand::Open(MenuPage::Challenges { first: 0 })));
        }
        if profile.open_repairs(content) > 0 {
            let label = if self.repairs == 0 { "No repairs".into() } else { format!("Repairs {}", self.repairs) };
            let hint = "The keep mends itself, one rung for each win.".into();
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
        Some(unlock) => ("?".into(), format!("To open it: {}", feats::task(&content[unlock])), MenuCommand::Disabled),
        None => {
            let name = ChallengeDef::display_name(content, id).into();
            (name, content[id].about.clone(), MenuCommand::ChooseChallenge(Some(id)))
        }
    });
    let none = ("No challenge".into(), "The keep as it is.".into(), MenuCommand::ChooseChallenge(None));
    grid(layout, "Challenges", [none].into_iter().chain(entries).collect(), first, |first| MenuPage::Challenges {
        first,
    });
}

pub(super) fn repairs(layout: &mut PageLayout, content: &Content, profile: &Profile, first: usize) {
    let open = profile.open_repairs(content);
    let entries = (1..=ChallengeDef::top_rung(content)).map(|rung| {
        if rung > open {
            return (
                format!("{rung}. ?"),
                format!("To open it, win on rung {} with no challenge.", rung - 1),
                MenuCommand::Disabled,
            );
        }
        let defs = || content.all::<ChallengeDef>().map(|(_, def)| def).filter(|def| def.rung() == Some(rung));
        let name = defs().next().map_or("", |def| &def.name);
        let about: Vec<_> = defs().map(|def| def.about.as_str()).collect();
        let earlier = if rung > 1 { " The rungs before it apply too." } else { "" };
        (format!("{rung}. {name}"), about.join(" ") + earlier, MenuCommand::ChooseRepairs(rung))
    });
    let none = ("No repairs".into(), "The keep as you first found it.".into(), MenuCommand::ChooseRepairs(0));
    grid(layout, "Repairs", [none].into_iter().chain(entries).collect(), first, |first| MenuPage::Repairs { first });
}

fn grid(layout: &mut PageLayout, heading: &str, entries: Vec<Entry>, first: usize, page: fn(usize) -> MenuPage) {
    let top = layout.panel(vec2(820.0, 390.0), heading, None);
    let pager = PageLayout::pager(entries.len(), COLUMNS * ROWS, first, page);
    for (index, (label, hint, command)) in entries.into_iter().skip(first).take(COLUMNS * ROWS).enumerate() {
        let position = (((index % COLUMNS) as f32 - 1.0) * 258.0, top + (index / COLUMNS) as f32 * ROW_SPACING);
        layout.button(position, 250.0, &label, command).hint = hint;
    }
    layout.row(top + 246.0, 160.0, pager);
}
