//! The menus of online games: what they show, and what they ask of the game.

mod pages;

use bevy::prelude::*;
use bevy_egui::EguiClipboard;

pub(super) use pages::OnlinePages;

use super::party::{Party, PartyPurpose};
use super::rules::ChosenRules;
use super::{CommandChosen, Menu, MenuCommand, MenuPage, command, navigation};
use crate::content::Content;
use crate::content::defs::CharacterDef;
use crate::online::{Decision, GameBrowser, GameCode, NetworkOptions, OnlineGame, OnlineStatus, PeerId, RosterEntry};
use crate::settings::Settings;
use crate::sim::state::MAX_PLAYERS;
use crate::ui::input::{TypedEdit, Typing};
use crate::ui::toasts::Toasts;
use crate::view::screen::Screen;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<OnlineRequest>().init_resource::<OnlineChoices>();
    let systems = (paste_on_shortcut, apply_commands, show_lobby, browse).chain();
    app.add_systems(Update, systems.after(navigation::navigate).before(command::apply_commands));
}

/// What the menus show of the open game. After a guest is disconnected, it stays until the player has read why.
#[derive(Resource)]
pub(crate) struct LobbyView {
    pub status: OnlineStatus,
    pub roster: Vec<RosterEntry>,
    me: PeerId,
    /// Only the host has it.
    code: Option<GameCode>,
    is_paused: bool,
}

impl LobbyView {
    pub fn of(game: &mut OnlineGame) -> Self {
        let (code, is_paused) = (game.code().cloned(), game.advanced().is_paused);
        Self { status: game.status(), roster: game.roster(), me: game.me(), code, is_paused }
    }
}

#[derive(Message)]
pub(crate) enum OnlineRequest {
    Host {
        characters: Vec<String>,
        rules: ChosenRules,
        is_saved: bool,
    },
    Join {
        code: GameCode,
        characters: Vec<String>,
    },
    JoinAgain,
    /// Begins a run on a new seed.
    Start,
    Decide(Decision),
    Leave,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum OnlineCommand {
    /// Steps through the numbers of players at this machine.
    NextPartySize,
    PasteCode,
    /// Chooses the game at this index of those that were found.
    ChooseFound(usize),
    CopyCode,
    Start,
    Admit(PeerId),
    Remove(PeerId),
    AcceptMods,
    JoinAgain,
}

/// What the player has chosen on the way to a game.
#[derive(Resource, Default)]
pub(super) struct OnlineChoices {
    /// The players at this machine, besides the first.
    partners: usize,
    code: Option<GameCode>,
}

/// The names of the characters of `entry` that `content` has.
fn character_names(entry: &RosterEntry, content: &Content) -> String {
    let known = entry.characters.iter().filter_map(|name| content.id_of::<CharacterDef>(name));
    known.take(MAX_PLAYERS).map(|id| content[id].name.to_string()).collect::<Vec<_>>().join(", ")
}

pub(crate) fn display_name(entry: &RosterEntry, content: &Content) -> String {
    if entry.name.is_empty() { character_names(entry, content) } else { entry.name.to_string() }
}

fn paste_on_shortcut(menu: Res<Menu>, typing: Res<Typing>, mut chosen: MessageWriter<CommandChosen>) {
    if menu.top_page() == Some(MenuPage::Join) && typing.edits.contains(&TypedEdit::Paste) {
        chosen.write(CommandChosen { command: MenuCommand::Online(OnlineCommand::PasteCode), steps: 0 });
    }
}

fn apply_commands(
    mut chosen: MessageReader<CommandChosen>,
    content: Res<Content>,
    screen: Res<State<Screen>>,
    lobby: Option<Res<LobbyView>>,
    browser: Option<Res<GameBrowser>>,
    mut menu: ResMut<Menu>,
    mut choices: ResMut<OnlineChoices>,
    mut clipboard: ResMut<EguiClipboard>,
    mut toasts: ResMut<Toasts>,
    mut requests: MessageWriter<OnlineRequest>,
) {
    for &CommandChosen { command, .. } in chosen.read() {
        let mut found = None;
        let request = match command {
            MenuCommand::Back if menu.top_page() == Some(MenuPage::Lobby) && *screen.get() == Screen::Title => {
                Some(OnlineRequest::Leave)
            }
            MenuCommand::StartRun(party) => {
                let (characters, rules) = (party.character_names(&content), menu.rules.clone());
                match party.purpose {
                    PartyPurpose::Local | PartyPurpose::Seeded => None,
                    PartyPurpose::Host => Some(OnlineRequest::Host { characters, rules, is_saved: false }),
                    PartyPurpose::HostSaved => Some(OnlineRequest::Host { characters, rules, is_saved: true }),
                    PartyPurpose::Join => choices.code.clone().map(|code| OnlineRequest::Join { code, characters }),
                }
            }
            MenuCommand::Online(command) => match command {
                OnlineCommand::NextPartySize => {
                    choices.partners = (choices.partners + 1) % (MAX_PLAYERS - 1);
                    None
                }
                OnlineCommand::PasteCode => {
                    let pasted = clipboard.get_text().unwrap_or_default().parse::<GameCode>();
                    found = pasted.map_err(|error| toasts.post(error.to_string())).ok();
                    None
                }
                OnlineCommand::ChooseFound(index) => {
                    found = browser.as_ref().and_then(|browser| Some(browser.found().nth(index)?.code.clone()));
                    None
                }
                OnlineCommand::CopyCode => {
                    if let Some(LobbyView { code: Some(code), .. }) = lobby.as_deref() {
                        clipboard.set_text(&code.to_string());
                    }
                    menu.has_copied = true;
                    None
                }
                OnlineCommand::Start => Some(OnlineRequest::Start),
                OnlineCommand::Admit(peer) => Some(OnlineRequest::Decide(Decision::Admit(peer))),
                OnlineCommand::Remove(peer) => Some(OnlineRequest::Decide(Decision::Remove(peer))),
                OnlineCommand::AcceptMods => Some(OnlineRequest::Decide(Decision::AcceptMods)),
                OnlineCommand::JoinAgain => Some(OnlineRequest::JoinAgain),
            },
            _ => None,
        };
        requests.write_batch(request);
        if found.is_some() {
            choices.code = found;
            menu.pages.push((Party::first_page(choices.partners + 1, PartyPurpose::Join), 0));
        }
    }
}

/// On the title screen, the lobby is the open page for as long as there is a game.
fn show_lobby(screen: Res<State<Screen>>, lobby: Option<Res<LobbyView>>, mut menu: ResMut<Menu>) {
    if *screen.get() == Screen::Title && lobby.is_some() && menu.top_page() != Some(MenuPage::Lobby) {
        (menu.pages, menu.age_secs) = (vec![(MenuPage::Title, 0), (MenuPage::Lobby, 0)], 0.0);
    }
}

/// Looks for games on the network while the Join page is open.
fn browse(mut commands: Commands, menu: Res<Menu>, settings: Res<Settings>, browser: Option<ResMut<GameBrowser>>) {
    let is_loopback = NetworkOptions { bind: settings.bind, ..default() }.is_loopback();
    match (menu.top_page() == Some(MenuPage::Join) && !is_loopback, browser) {
        (true, Some(mut browser)) => browser.poll(),
        (true, None) => commands.insert_resource(GameBrowser::start()),
        (false, Some(_)) => commands.remove_resource::<GameBrowser>(),
        (false, None) => {}
    }
}
