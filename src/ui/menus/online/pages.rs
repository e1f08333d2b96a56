//! The pages of online games: the choice to host or join, the list of games, and the lobby.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{Align2, vec2};

use super::{LobbyView, OnlineChoices, OnlineCommand, character_names, display_name};
use crate::content::Content;
use crate::content::defs::CharacterDef;
use crate::online::{Admission, FoundGame, GameBrowser, OnlineStatus, RosterEntry};
use crate::settings::Settings;
use crate::ui::menus::party::{Party, PartyPurpose};
use crate::ui::menus::run::PauseChoices;
use crate::ui::menus::text_entry::TextField;
use crate::ui::menus::widget::{ButtonSpec, PageLayout, ROW_SPACING, WidgetLook, centred_rect};
use crate::ui::menus::{MenuCommand, MenuPage};
use crate::ui::painter::{GOLD, MUTED, TEXT};

/// The rows of the lobby. Those who ask beyond them show as places come free.
const LOBBY_ROWS: usize = 5;

#[derive(SystemParam)]
pub(in crate::ui::menus) struct OnlinePages<'w> {
    choices: Option<Res<'w, OnlineChoices>>,
    lobby: Option<Res<'w, LobbyView>>,
    browser: Option<Res<'w, GameBrowser>>,
}

impl OnlinePages<'_> {
    /// Adds the right half of the page "Play together".
    pub fn add_choices(&self, layout: &mut PageLayout, top: f32, settings: &Settings, has_save: bool) {
        let size = self.choices.as_ref().map_or(0, |choices| choices.partners) + 1;
        let players = format!("Players here: {size}");
        let name = if settings.player_name.is_empty() {
            "Your name".into()
        } else {
            format!("Name: {}", settings.player_name)
        };
        let relay = if settings.relay.is_empty() { "Relay: none" } else { "Relay: set" };
        let host_saved = if has_save { Party::open(size, PartyPurpose::HostSaved) } else { MenuCommand::Disabled };
        let text = |field| MenuCommand::Open(MenuPage::Text(field));
        let buttons = [
            ("Host", "Open a game, and send your friends its code.", Party::open(size, PartyPurpose::Host)),
            ("Join", "Paste a friend's code, or pick a game on your network.", MenuCommand::Open(MenuPage::Join)),
            ("Host the saved run", "Those who pick a character of that run get it back.", host_saved),
            (&players, "How many play at this machine.", MenuCommand::Online(OnlineCommand::NextPartySize)),
            (&name, "What the others see you as.", text(TextField::PlayerName)),
            (relay, "A host needs one for friends on other networks.", text(TextField::Relay)),
        ];
        layout.text((180.0, top - 8.0), Align2::CENTER_CENTER, "Online", 20.0, GOLD);
        layout.buttons((180.0, top + 36.0), 320.0, buttons);
    }

    pub fn join(&self, layout: &mut PageLayout) {
        let top = layout.panel(vec2(560.0, 480.0), "Join", None);
        let paste = MenuCommand::Online(OnlineCommand::PasteCode);
        layout.buttons((0.0, top), 360.0, [("Paste a code", "Copy the code that the host sent you first.", paste)]);
        layout.text((0.0, top + 56.0), Align2::CENTER_CENTER, "On your network", 20.0, GOLD);
        let found: Vec<_> = self.browser.iter().flat_map(|browser| browser.found()).collect();
        if found.is_empty() {
            layout.text((0.0, top + 96.0), Align2::CENTER_CENTER, "No game has been found yet.", 15.0, MUTED);
        }
        for (index, FoundGame { host, .. }) in found.into_iter().enumerate() {
            let label = if host.is_empty() { "Somebody's game".into() } else { format!("{host}'s game") };
            let button = (
                &*label,
                "The host will be asked to let you in.",
                MenuCommand::Online(OnlineCommand::ChooseFound(index)),
            );
            layout.buttons((0.0, top + 96.0 + index as f32 * ROW_SPACING), 360.0, [button]);
        }
        layout.button((0.0, top + 336.0), 200.0, "Back", MenuCommand::Back);
    }

    pub fn lobby(&self, layout: &mut PageLayout, content: &Content, has_copied: bool) {
        let Some(lobby) = self.lobby.as_deref() else {
            return layout.row(0.0, 200.0, [("Back", "", MenuCommand::Back)]);
        };
        let online = |label, hint, command| (label, hint, MenuCommand::Online(command));
        let copy = online(
            if has_copied { "Copied" } else { "Copy the code" },
            "Anybody who has it can join.",
            OnlineCommand::CopyCode,
        );
        let (text, mut buttons): (String, Vec<ButtonSpec>) = match (&lobby.status, lobby.code.is_some()) {
            (OnlineStatus::Playing | OnlineStatus::Finished, true) => {
                ("Friends can join between fights.".into(), vec![copy])
            }
            (OnlineStatus::Playing | OnlineStatus::Finished, false) => (String::new(), Vec::new()),
            (_, true) => {
                let start = online("Start", "Others can still join between fights.", OnlineCommand::Start);
                (
                    "Send the code to your friends. Those on your network also see the game under Join.".into(),
                    vec![copy, start],
                )
            }
            (OnlineStatus::Joining, _) => ("Calling the host…".into(), Vec::new()),
            (OnlineStatus::AwaitingConsent, _) => ("The host has been asked to let you in.".into(), Vec::new()),
            (OnlineStatus::OfferedMods(offer), _) => (
                offer.to_string(),
                vec![online("Play with them", "For this game only. Nothing is installed.", OnlineCommand::AcceptMods)],
            ),
            (OnlineStatus::FetchingMods, _) => ("Fetching the host's mods…".into(), Vec::new()),
            (OnlineStatus::InLobby, _) => {
                ("You are in. You play once the host starts, or the fight ends.".into(), Vec::new())
            }
            (OnlineStatus::Disconnected(reason), _) => {
                (reason.to_string(), vec![online("Join again", "", OnlineCommand::JoinAgain)])
            }
        };
        let is_over = matches!(lobby.status, OnlineStatus::Playing | OnlineStatus::Disconnected(_));
        buttons.push((if is_over { "Back" } else { "Leave" }, "", MenuCommand::Back));
        let rows = if lobby.roster.is_empty() { 1 } else { LOBBY_ROWS } as f32;
        let top = layout.panel(
            vec2(760.0, 210.0 + rows * 50.0),
            if lobby.code.is_some() { "Your game" } else { "Online game" },
            None,
        );
        let text_y = top + if lobby.roster.is_empty() { 24.0 } else { 0.0 };
        layout.add(centred_rect(0.0, text_y, vec2(680.0, 0.0)), WidgetLook::Paragraph(text), None);
        layout.row(top + 68.0 + rows * 50.0, 200.0, buttons);
        for (entry, row) in lobby.roster.iter().take(LOBBY_ROWS).zip(1_u8..) {
            add_roster_row(layout, top + 50.0 * f32::from(row), entry, lobby, content);
        }
    }

    pub fn pause_choices(&self) -> PauseChoices {
        let is_paused = self.lobby.as_ref().is_none_or(|lobby| lobby.is_paused);
        let players =
            ("Players", "The game pauses only while everybody has a menu open.", MenuCommand::Open(MenuPage::Lobby));
        (if is_paused { "Paused" } else { "The others play on" }, players)
    }

    pub fn new_run_button(&self) -> ButtonSpec<'static> {
        match self.lobby.as_deref() {
            Some(LobbyView { code: Some(_), .. }) => {
                ("New run", "With everybody who stays.", MenuCommand::Online(OnlineCommand::Start))
            }
            Some(lobby) if !lobby.roster.is_empty() => {
                ("New run", "Stay here, and the host will start it.", MenuCommand::Disabled)
            }
            _ => ("New run", "The host has gone.", MenuCommand::Disabled),
        }
    }
}

fn add_roster_row(layout: &mut PageLayout, y: f32, entry: &RosterEntry, lobby: &LobbyView, content: &Content) {
    if let Some(character) = entry.characters.first().and_then(|name| content.id_of::<CharacterDef>(name)) {
        layout.add(centred_rect(-320.0, y, vec2(46.0, 50.0)), WidgetLook::Icon(content[character].sprite), None);
    }
    let is_me = entry.peer == lobby.me;
    layout.text(
        (-285.0, y - 9.0),
        Align2::LEFT_CENTER,
        display_name(entry, content),
        18.0,
        if is_me { GOLD } else { TEXT },
    );
    let note = match entry.admission {
        Admission::Asking => "asks to join".into(),
        Admission::OfferedMods | Admission::LoadingMods => "is getting your mods".into(),
        _ if is_me => "you".into(),
        _ if entry.name.is_empty() => String::new(),
        _ => character_names(entry, content),
    };
    layout.text((-285.0, y + 11.0), Align2::LEFT_CENTER, note, 13.0, MUTED);
    if lobby.code.is_some() && !is_me {
        let is_asking = entry.admission == Admission::Asking;
        if is_asking {
            layout.button((130.0, y), 130.0, "Let in", MenuCommand::Online(OnlineCommand::Admit(entry.peer)));
        }
        let remove = MenuCommand::Online(OnlineCommand::Remove(entry.peer));
        layout.button((270.0, y), 130.0, if is_asking { "Refuse" } else { "Remove" }, remove);
    }
}
