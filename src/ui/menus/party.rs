//! The pages on which the players say how many they are, and each chooses a character.

use bevy_egui::egui::{Align2, vec2};

use super::rules::ChosenRules;
use super::widget::{ButtonSpec, PageLayout, WidgetLook, centred_rect};
use super::{MenuCommand, MenuPage, feats};
use crate::content::defs::CharacterDef;
use crate::content::{Content, Id};
use crate::language::tr;
use crate::records::profile::Profile;
use crate::sim::state::MAX_PLAYERS;
use crate::ui::painter::{GOLD, TEXT, seat_ui_colour};

pub(super) const CARD_SIZE: bevy_egui::egui::Vec2 = vec2(272.0, 380.0);
const CARDS_PER_PAGE: usize = 3;

/// What the characters are chosen for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum PartyPurpose {
    Local,
    /// A run on the seed that was typed.
    Seeded,
    Host,
    HostSaved,
    Join,
}

/// The players of the next run at this machine, with the characters that they have chosen so far.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Party {
    size: usize,
    characters: [Option<Id<CharacterDef>>; MAX_PLAYERS],
    pub purpose: PartyPurpose,
}

impl Party {
    /// The command that opens the page on which the first of `size` players chooses.
    pub fn open(size: usize, purpose: PartyPurpose) -> MenuCommand {
        MenuCommand::Open(Self::first_page(size, purpose))
    }

    pub fn first_page(size: usize, purpose: PartyPurpose) -> MenuPage {
        MenuPage::Characters { first: 0, party: Self { size, characters: [None; MAX_PLAYERS], purpose } }
    }

    /// The names by which the content knows the chosen characters, in order of seat.
    pub fn character_names(&self, content: &Content) -> Vec<String> {
        self.characters.iter().flatten().map(|&id| content.name(id).into()).collect()
    }

    /// The seat of the player who is choosing.
    fn seat(&self) -> usize {
        self.characters.iter().flatten().count()
    }

    /// The command that gives `character` to that player, and goes on to the next player or to the run.
    fn choose(mut self, character: Id<CharacterDef>) -> MenuCommand {
        self.characters[self.seat()] = Some(character);
        if self.seat() < self.size {
            MenuCommand::Open(MenuPage::Characters { first: 0, party: self })
        } else {
            MenuCommand::StartRun(self)
        }
    }
}

pub(super) fn size_button(purpose: PartyPurpose) -> ButtonSpec {
    let hint = match purpose {
        PartyPurpose::Local if cfg!(feature = "online") => tr!("party-online-hint"),
        _ => tr!("party-local-hint"),
    };
    (tr!("play-together"), hint, MenuCommand::Open(MenuPage::PartySize(purpose)))
}

/// With `has_online`, the right half of the page is left free. Returns the y of the first row.
pub(super) fn size(layout: &mut PageLayout, purpose: PartyPurpose, gamepads: usize, has_online: bool) -> f32 {
    let (width, x) = if has_online { (760.0, -180.0) } else { (420.0, 0.0) };
    let top = layout.panel(vec2(width, 450.0), tr!("play-together"), None);
    layout.text((x, top - 8.0), Align2::CENTER_CENTER, tr!("party-on-this-screen"), 20.0, GOLD);
    let hint = tr!("party-gamepads-hint", gamepads = gamepads);
    let sizes = [(tr!("party-two-players"), 2), (tr!("party-three-players"), 3), (tr!("party-four-players"), 4)];
    layout.buttons(
        (x, top + 36.0),
        320.0,
        sizes.map(|(label, size)| (label, hint.clone(), Party::open(size, purpose))),
    );
    layout.button((0.0, top + 310.0), 200.0, tr!("back"), MenuCommand::Back);
    top
}

pub(super) fn characters(
    layout: &mut PageLayout,
    content: &Content,
    profile: &Profile,
    rules: &ChosenRules,
    first: usize,
    party: Party,
    gamepads: usize,
) {
    let (seat, missing_pads) = (party.seat(), (party.size - 1).saturating_sub(gamepads));
    let (heading, colour) = match missing_pads {
        0 if party.size == 1 => (tr!("party-who-goes-down"), TEXT),
        0 => (tr!("party-whose-turn", player = seat + 1), seat_ui_colour(content, seat as u8)),
        _ => (tr!("party-needs-gamepads", count = missing_pads), GOLD),
    };
    layout.text((0.0, -252.0), Align2::CENTER_CENTER, heading, 34.0, colour);
    let mut character_ids: Vec<_> = content.all().map(|(id, _)| id).collect();
    let lock_on = |character| profile.lock_on(content, character, |unlock| &unlock.characters);
    character_ids.sort_by_key(|&id| (lock_on(id).is_some(), id != content.rules().character));
    let shown: Vec<_> = character_ids.iter().skip(first).take(CARDS_PER_PAGE).collect();
    for (index, &&character) in shown.iter().enumerate() {
        let x = (index as f32 - (shown.len() - 1) as f32 / 2.0) * (CARD_SIZE.x + 20.0);
        let task = lock_on(character).map(|unlock| feats::task(&content[unlock]));
        let command = if task.is_some() || missing_pads > 0 { MenuCommand::Disabled } else { party.choose(character) };
        layout.add(centred_rect(x, -24.0, CARD_SIZE), WidgetLook::Card { character, task }, command);
    }
    let mut buttons =
        PageLayout::pager(character_ids.len(), CARDS_PER_PAGE, first, |first| MenuPage::Characters { first, party });
    if party.purpose == PartyPurpose::Seeded && party.size == 1 {
        buttons.push(size_button(party.purpose));
    }
    let has_rules = matches!(party.purpose, PartyPurpose::Local | PartyPurpose::Host);
    let rule_buttons = if has_rules { rules.buttons(content, profile) } else { Vec::new() };
    layout.row(204.0, 190.0, rule_buttons.into_iter().chain(buttons));
}
