//! The menu pages, the commands that their widgets issue, and the system that applies those commands.

use bevy::prelude::*;
use bevy_egui::EguiClipboard;

use super::codex::CodexTab;
use super::mods::ModChange;
use super::party::{Party, PartyPurpose};
use super::rules::ChosenRules;
use super::settings::SettingsGroup;
use super::text_entry::TextField;
use super::{Menu, Quit, Rebinding, RunRequest};
use crate::content::defs::ChallengeDef;
use crate::content::{Content, Id};
use crate::dungeon::Seed;
use crate::language::tr;
use crate::records::daily::Date;
use crate::records::{ProfileStore, Session};
use crate::settings::{Binding, BindingSlot, InputAction, Settings};
use crate::sim::state::Run;
use crate::ui::toasts::Toasts;
use crate::ui::viewer::{ReplayViewer, ViewerControl};
use crate::view::screen::Screen;
use crate::view::sound::PlaySound;

/// How long a binding slot waits for a key or button, in seconds.
const REBIND_TIMEOUT: f32 = 4.0;

/// A page of the menus. On a page of a long list, `first` is the index of the first entry shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum MenuPage {
    Title,
    Text(TextField),
    PartySize(PartyPurpose),
    #[cfg(feature = "online")]
    Join,
    #[cfg(feature = "online")]
    Lobby,
    Characters {
        first: usize,
        party: Party,
    },
    Challenges {
        first: usize,
    },
    Repairs {
        first: usize,
    },
    Daily,
    Records,
    History {
        first: usize,
    },
    HistoryEntry(usize),
    Codex {
        tab: CodexTab,
        first: usize,
    },
    Feats {
        first: usize,
    },
    Mods {
        first: usize,
    },
    ModDetails {
        index: usize,
        first: usize,
    },
    /// For the run at this index of the history, or with `None` the saved run.
    MissingMods(Option<usize>),
    Settings,
    Group(SettingsGroup),
    Bindings,
    Gamepads {
        first: usize,
    },
    Pause,
    Confirm(LeaveTarget),
    Summary,
    Viewer,
}

/// Where the player goes after confirming that they want to leave the run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum LeaveTarget {
    Restart,
    Title,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum MenuCommand {
    /// For a widget that takes the focus only to show its hint.
    Nothing,
    /// Only plays the sound of moving the focus.
    FocusMoved,
    /// Only plays the sound of a refusal.
    Disabled,
    Open(MenuPage),
    /// Replaces the top page, instead of opening another over it.
    Replace(MenuPage),
    Back,
    StartRun(Party),
    /// Chooses the challenge or the rung of Repairs for the next run, and goes back.
    ChooseChallenge(Option<Id<ChallengeDef>>),
    ChooseRepairs(u32),
    Request(RunRequest),
    Title,
    Quit,
    /// Changes the setting at this index of its group.
    Adjust(SettingsGroup, usize),
    StartRebinding(InputAction, BindingSlot),
    Bind(InputAction, BindingSlot, Binding),
    ResetBindings,
    NextLanguage,
    /// Toggles whether the gamepad at this index of the list is ignored.
    ToggleGamepad(usize),
    /// Changes the mod at this index of the list.
    ChangeMod(usize, ModChange),
    #[cfg(feature = "online")]
    Online(super::online::OnlineCommand),
    /// Adds a character to the text that is being typed.
    Type(char),
    Erase,
    Paste,
    /// Copies the seed of the run at this index of the history, or with `None` the seed of the current run.
    CopySeed(Option<usize>),
    /// Copies the best result of today's daily run. On the summary of a daily run, it uses that run's date.
    CopyDailyBest,
    /// Toggles whether the recording at this index of the history is kept when old recordings are deleted.
    ToggleKept(usize),
    /// Operates the replay viewer.
    View(ViewerControl),
    /// The replay timeline, along which left and right skip.
    Timeline,
}

impl MenuCommand {
    /// Whether left and right change a value, instead of moving the focus.
    pub fn is_adjustable(self) -> bool {
        matches!(self, Self::Adjust(..) | Self::Timeline)
    }
}

/// The player has activated a widget.
#[derive(Message)]
pub(super) struct CommandChosen {
    pub command: MenuCommand,
    /// The direction of the change, -1 or 1, if the command is adjustable.
    pub steps: i32,
}

/// The player has set up a new run through all levels in the menus.
#[derive(Message)]
pub(crate) struct CampaignSetup {
    /// The name of each player's character, in order of seat.
    pub characters: Vec<String>,
    /// `None` asks for a random seed.
    pub seed: Option<Seed>,
    /// For a random seed. A typed seed has its own.
    pub rules: ChosenRules,
}

pub(super) fn apply_commands(
    mut chosen: MessageReader<CommandChosen>,
    content: Res<Content>,
    run: Res<Run>,
    mut menu: ResMut<Menu>,
    mut settings: ResMut<Settings>,
    mut clipboard: ResMut<EguiClipboard>,
    session: Res<Session>,
    mut store: ResMut<ProfileStore>,
    mut viewer: Option<ResMut<ReplayViewer>>,
    mut next: ResMut<NextState<Screen>>,
    mut setups: MessageWriter<CampaignSetup>,
    mut requests: MessageWriter<RunRequest>,
    mut quits: MessageWriter<Quit>,
    mut sound_requests: MessageWriter<PlaySound>,
    mut toasts: ResMut<Toasts>,
) {
    let menu = &mut *menu;
    for &CommandChosen { command, steps } in chosen.read() {
        let top_page = menu.top_page();
        let mut control_viewer = |control| {
            if let Some(viewer) = &mut viewer {
                viewer.apply(control);
            }
        };
        match command {
            MenuCommand::Nothing | MenuCommand::FocusMoved | MenuCommand::Disabled => {}
            // `mods::apply_changes` carries this out.
            MenuCommand::ChangeMod(..) => {}
            // `online::apply_commands` carries this out.
            #[cfg(feature = "online")]
            MenuCommand::Online(_) => {}
            MenuCommand::Open(page) => menu.pages.push((page, 0)),
            MenuCommand::Replace(page) => {
                if let Some((top, _)) = menu.pages.last_mut() {
                    *top = page;
                }
            }
            MenuCommand::Back if menu.pages.len() > 1 => _ = menu.pages.pop(),
            MenuCommand::Back if top_page == Some(MenuPage::Pause) => next.set(Screen::Playing),
            MenuCommand::Back if top_page == Some(MenuPage::Viewer) => _ = requests.write(RunRequest::StopWatching),
            MenuCommand::Back => continue,
            MenuCommand::StartRun(party) if !matches!(party.purpose, PartyPurpose::Local | PartyPurpose::Seeded) => {}
            MenuCommand::StartRun(party) => {
                let characters = party.character_names(&content);
                let seed = (party.purpose == PartyPurpose::Seeded).then(|| Seed::new(&menu.seed));
                setups.write(CampaignSetup { characters, seed, rules: menu.rules.clone() });
            }
            MenuCommand::ChooseChallenge(challenge) => {
                menu.rules.challenge = challenge.map(|id| content.name(id).into());
                menu.pages.pop();
            }
            MenuCommand::ChooseRepairs(rung) => {
                menu.rules.repairs = rung;
                menu.pages.pop();
            }
            MenuCommand::Request(request) => _ = requests.write(request),
            MenuCommand::Title => next.set(Screen::Title),
            MenuCommand::Quit => _ = quits.write(Quit),
            MenuCommand::Adjust(group, index) => group.entries()[index].adjust(&mut settings, steps),
            MenuCommand::StartRebinding(action, slot) => {
                menu.rebinding = Some(Rebinding { action, slot, secs_left: REBIND_TIMEOUT });
            }
            MenuCommand::Bind(action, slot, binding) => {
                settings.bindings.set(action, slot, binding);
                menu.rebinding = None;
            }
            MenuCommand::NextLanguage => {
                settings.language = crate::ui::language::next_setting(&content, settings.language.as_deref());
            }
            MenuCommand::ResetBindings => settings.bindings = default(),
            MenuCommand::ToggleGamepad(index) => {
                if let Some(model) = menu.gamepads.get(index)
                    && !settings.ignored_gamepads.remove(model)
                {
                    settings.ignored_gamepads.insert(model.clone());
                }
            }
            MenuCommand::Type(letter) => edit_text(menu, &mut settings, &mut toasts, |text| text.push(letter)),
            MenuCommand::Erase => edit_text(menu, &mut settings, &mut toasts, |text| _ = text.pop()),
            MenuCommand::Paste => {
                if let Some(pasted) = clipboard.get_text() {
                    edit_text(menu, &mut settings, &mut toasts, |text| *text = pasted.trim().into());
                }
            }
            MenuCommand::CopySeed(history_index) => {
                let entry = history_index.and_then(|history_index| store.profile.history.get(history_index));
                clipboard
                    .set_text(&entry.map_or_else(|| run.config.full_seed(), |entry| entry.seed.clone()).to_string());
                menu.has_copied = true;
            }
            MenuCommand::CopyDailyBest => {
                let date = match session.daily_date() {
                    Some(date) if top_page == Some(MenuPage::Summary) => date.clone(),
                    _ => Date::today(),
                };
                let best = store.profile.dailies.get(&date);
                if let Some(best) = best {
                    clipboard.set_text(&best.share_text(&content));
                }
                menu.has_copied = best.is_some();
            }
            MenuCommand::ToggleKept(history_index) => store.toggle_kept(history_index),
            MenuCommand::View(control) => control_viewer(control),
            MenuCommand::Timeline => control_viewer(ViewerControl::Skip(steps)),
        }
        if menu.top_page() != top_page {
            menu.has_copied = false;
            if !matches!(command, MenuCommand::Replace(_)) {
                menu.age_secs = 0.0;
            }
        }
        if let Some(sound) = sound_of(command, &content) {
            sound_requests.write(sound);
        }
    }
}

fn sound_of(command: MenuCommand, content: &Content) -> Option<PlaySound> {
    let sounds = &content.rules().sounds;
    Some(PlaySound::interface(match command {
        MenuCommand::View(ViewerControl::Seek(_)) => return None,
        MenuCommand::Disabled => sounds.refusal,
        MenuCommand::Nothing
        | MenuCommand::FocusMoved
        | MenuCommand::Type(_)
        | MenuCommand::Erase
        | MenuCommand::View(_) => sounds.menu_move,
        _ if command.is_adjustable() => sounds.menu_move,
        _ => sounds.menu_accept,
    }))
}

/// Edits the text of the top page. A text that is too long is rejected: a truncated seed would give another dungeon.
fn edit_text(menu: &mut Menu, settings: &mut Settings, toasts: &mut Toasts, edit: impl FnOnce(&mut String)) {
    let Some(MenuPage::Text(field)) = menu.top_page() else { return };
    let text = match field {
        TextField::Seed => &mut menu.seed,
        TextField::PlayerName => &mut settings.player_name,
        TextField::Relay => &mut settings.relay,
    };
    let mut edited = text.clone();
    edit(&mut edited);
    if edited.chars().count() > field.max_chars() {
        toasts.post(tr!("typing-too-long", count = field.max_chars()));
    } else {
        *text = edited.replace(char::is_control, "");
    }
}
