//! The pages of online games: the choice to host or join, the list of games, and the lobby.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{Align2, vec2};

use super::{LobbyView, OnlineChoices, OnlineCommand, character_names, display_name};
use crate::content::Content;
use crate::content::defs::CharacterDef;
use crate::language::tr;
use crate::online::{Admission, FoundGame, GameBrowser, OnlineStatus, RosterEntry};
use crate::settings::Settings;
use crate::ui::menus::party::{Party, PartyPurpose};
use crate::ui::menus::pause::PauseChoices;
use crate::ui::menus::text_entry::TextField;
use crate::ui::menus::widget::{ButtonSpec, PageLayout, ROW_SPACING, WidgetLook, button, centred_rect};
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
        let players = tr!("online-players-here", size = size);
        let name = if settings.player_name.is_empty() {
            tr!("your-name")
        } else {
            tr!("online-name", player_name = settings.player_name)
        };
        let relay = if settings.relay.is_empty() { tr!("online-relay-none") } else { tr!("online-relay-set") };
        let host_saved = if has_save { Party::open(size, PartyPurpose::HostSaved) } else { MenuCommand::Disabled };
        let text = |field| MenuCommand::Open(MenuPage::Text(field));
        let buttons = [
            button("online-host", Party::open(size, PartyPurpose::Host)),
            button("online-join", MenuCommand::Open(MenuPage::Join)),
            button("online-host-the-saved-run", host_saved),
            (players, tr!("online-players-here-hint"), MenuCommand::Online(OnlineCommand::NextPartySize)),
            (name, tr!("online-name-hint"), text(TextField::PlayerName)),
            (relay, tr!("online-relay-hint"), text(TextField::Relay)),
        ];
        layout.text((180.0, top - 8.0), Align2::CENTER_CENTER, tr!("online-heading"), 20.0, GOLD);
        layout.buttons((180.0, top + 36.0), 320.0, buttons);
    }

    pub fn join(&self, layout: &mut PageLayout) {
        let top = layout.panel(vec2(560.0, 480.0), tr!("join"), None);
        let paste = MenuCommand::Online(OnlineCommand::PasteCode);
        layout.buttons((0.0, top), 360.0, [button("online-paste-a-code", paste)]);
        layout.text((0.0, top + 56.0), Align2::CENTER_CENTER, tr!("online-on-your-network"), 20.0, GOLD);
        let found: Vec<_> = self.browser.iter().flat_map(|browser| browser.found()).collect();
        if found.is_empty() {
            layout.text((0.0, top + 96.0), Align2::CENTER_CENTER, tr!("online-none-found"), 15.0, MUTED);
        }
        for (index, FoundGame { host, .. }) in found.into_iter().enumerate() {
            let label =
                if host.is_empty() { tr!("online-somebodys-game") } else { tr!("online-named-game", host = host) };
            let entry = (label, tr!("online-found-hint"), MenuCommand::Online(OnlineCommand::ChooseFound(index)));
            layout.buttons((0.0, top + 96.0 + index as f32 * ROW_SPACING), 360.0, [entry]);
        }
        layout.button((0.0, top + 336.0), 200.0, tr!("back"), MenuCommand::Back);
    }

    pub fn lobby(&self, layout: &mut PageLayout, content: &Content, has_copied: bool) {
        let Some(lobby) = self.lobby.as_deref() else {
            return layout.row(0.0, 200.0, [button("back", MenuCommand::Back)]);
        };
        let copy = (
            if has_copied { tr!("copied") } else { tr!("online-copy-the-code") },
            tr!("online-code-hint"),
            MenuCommand::Online(OnlineCommand::CopyCode),
        );
        let (text, mut buttons): (String, Vec<ButtonSpec>) = match (&lobby.status, lobby.code.is_some()) {
            (OnlineStatus::Playing | OnlineStatus::Finished, true) => (tr!("online-running-note"), vec![copy]),
            (OnlineStatus::Playing | OnlineStatus::Finished, false) => (String::new(), Vec::new()),
            (_, true) => {
                let start = button("online-start", MenuCommand::Online(OnlineCommand::Start));
                (tr!("online-lobby-note"), vec![copy, start])
            }
            (OnlineStatus::Joining, _) => (tr!("online-calling-the-host"), Vec::new()),
            (OnlineStatus::AwaitingConsent, _) => (tr!("online-awaiting-consent"), Vec::new()),
            (OnlineStatus::OfferedMods(offer), _) => (
                offer.to_string(),
                vec![button("online-play-with-them", MenuCommand::Online(OnlineCommand::AcceptMods))],
            ),
            (OnlineStatus::FetchingMods, _) => (tr!("online-fetching-the-hosts-mods"), Vec::new()),
            (OnlineStatus::InLobby, _) => (tr!("online-waiting"), Vec::new()),
            (OnlineStatus::Disconnected(reason), _) => {
                (reason.to_string(), vec![button("online-join-again", MenuCommand::Online(OnlineCommand::JoinAgain))])
            }
        };
        let is_over = matches!(lobby.status, OnlineStatus::Playing | OnlineStatus::Disconnected(_));
        buttons.push((if is_over { tr!("back") } else { tr!("online-leave") }, String::new(), MenuCommand::Back));
        let rows = if lobby.roster.is_empty() { 1 } else { LOBBY_ROWS } as f32;
        let top = layout.panel(
            vec2(760.0, 210.0 + rows * 50.0),
            if lobby.code.is_some() { tr!("online-your-game") } else { tr!("online-online-game") },
            None,
        );
        let text_y = top + if lobby.roster.is_empty() { 24.0 } else { 0.0 };
        layout.add(centred_rect(0.0, text_y, vec2(680.0, 48.0)), WidgetLook::Paragraph(text), None);
        layout.row(top + 68.0 + rows * 50.0, 200.0, buttons);
        for (entry, row) in lobby.roster.iter().take(LOBBY_ROWS).zip(1_u8..) {
            add_roster_row(layout, top + 50.0 * f32::from(row), entry, lobby, content);
        }
    }

    pub fn pause_choices(&self) -> PauseChoices {
        let is_paused = self.lobby.as_ref().is_none_or(|lobby| lobby.is_paused);
        PauseChoices {
            heading: if is_paused { tr!("online-paused") } else { tr!("online-the-others-play-on") },
            third_button: button("online-players", MenuCommand::Open(MenuPage::Lobby)),
        }
    }

    pub fn new_run_button(&self) -> ButtonSpec {
        match self.lobby.as_deref() {
            Some(LobbyView { code: Some(_), .. }) => {
                button("online-new-run", MenuCommand::Online(OnlineCommand::Start))
            }
            Some(lobby) if !lobby.roster.is_empty() => button("online-new-run-as-guest", MenuCommand::Disabled),
            _ => button("online-new-run-without-host", MenuCommand::Disabled),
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
        Admission::Asking => tr!("online-asks-to-join"),
        Admission::OfferedMods | Admission::LoadingMods => tr!("online-is-getting-your-mods"),
        _ if is_me => tr!("online-you"),
        _ if entry.name.is_empty() => String::new(),
        _ => character_names(entry, content),
    };
    layout.text((-285.0, y + 11.0), Align2::LEFT_CENTER, note, 13.0, MUTED);
    if lobby.code.is_some() && !is_me {
        let is_asking = entry.admission == Admission::Asking;
        if is_asking {
            layout.button(
                (130.0, y),
                130.0,
                tr!("online-let-in"),
                MenuCommand::Online(OnlineCommand::Admit(entry.peer)),
            );
        }
        let remove = MenuCommand::Online(OnlineCommand::Remove(entry.peer));
        layout.button((270.0, y), 130.0, if is_asking { tr!("online-refuse") } else { tr!("online-remove") }, remove);
    }
}
