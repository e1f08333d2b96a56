//! The menus. Each frame, input chooses the command of a widget, the command is applied, and the open page is laid out
//! again as a list of widgets. Drawing comes last and only reads that list.

mod codex;
mod command;
mod draw;
mod feats;
mod fit;
mod mods;
mod navigation;
#[cfg(feature = "online")]
pub(crate) mod online;
mod party;
mod pause;
mod records;
mod rules;
mod run;
mod settings;
mod summary;
#[cfg(test)]
pub(crate) mod tests;
mod text_entry;
mod timeline;
mod title;
mod widget;
mod window;

use bevy::prelude::*;

pub(crate) use command::CampaignSetup;
pub(super) use draw::draw;

use super::input::{Glyphs, Pad};
use super::viewer::ReplayViewer;
use crate::live::LiveContent;
use crate::settings::{BindingSlot, GamepadModel, InputAction, Settings};
use crate::view::screen::Screen;
use command::{CommandChosen, LeaveTarget, MenuCommand, MenuPage, apply_commands};
use run::CurrentRun;
use text_entry::TextField;
use widget::{PageLayout, button};

/// The delay between the end of a run and its summary. Input is ignored meanwhile, as the player may still be pressing
/// keys.
const SUMMARY_DELAY_SECS: f32 = 1.0;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<CampaignSetup>()
        .add_message::<RunRequest>()
        .add_message::<Quit>()
        .add_message::<CommandChosen>()
        .init_resource::<Menu>();
    let change_mods = mods::apply_changes.run_if(resource_exists::<LiveContent>);
    let menu = (
        open_page_for_screen.run_if(state_changed::<Screen>),
        navigation::navigate,
        apply_commands,
        change_mods,
        lay_out,
    )
        .chain();
    app.add_systems(Update, menu).add_plugins(window::plugin);
    #[cfg(feature = "online")]
    app.add_plugins(online::plugin);
}

/// The player asked to replace the run on screen, or for a clip of it.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub(crate) enum RunRequest {
    /// Starts a new run with the same setup as the current one.
    Restart,
    /// Starts the day's run, which has the same seed and character for everybody.
    Daily,
    /// Enters the gatehouse, whose stairs start a new run.
    Gatehouse,
    /// Starts a run against the ghost of the recording at this index of the history.
    Race(usize),
    /// Resumes the saved run.
    Continue,
    /// Plays on from the unfinished run at this index of the history.
    ResumeFromHistory(usize),
    /// Opens the recording at this index of the history.
    Watch(usize),
    /// Opens the recording shortly before the death that ended the run.
    WatchLastSeconds,
    /// Replays the run from shortly before its longest chain.
    WatchBestChain,
    /// Plays on, as practice, from shortly before the death that ended the run.
    RetryLastSeconds,
    /// Plays on, as practice, from the tick that the replay viewer shows.
    TakeOver,
    StopWatching,
    /// Saves the seconds before the tick on screen.
    SaveClip,
}

/// The player asked to quit, from a menu or by closing the window.
#[derive(Message)]
pub(crate) struct Quit;

#[derive(Resource, Default)]
pub(super) struct Menu {
    /// The stack of open pages, each with the index of its focused control.
    pages: Vec<(MenuPage, usize)>,
    /// The stack to restore when the replay viewer closes.
    pages_before_replay: Vec<(MenuPage, usize)>,
    layout: PageLayout,
    /// Seconds since the top page opened. Negative while its opening is delayed.
    age_secs: f32,
    rebinding: Option<Rebinding>,
    /// The connected gamepad models, in the order that the gamepads page lists them.
    gamepads: Vec<GamepadModel>,
    /// The text typed on the seed page.
    seed: String,
    rules: rules::ChosenRules,
    /// Whether the top page has copied something to the clipboard.
    has_copied: bool,
}

impl Menu {
    fn top_page(&self) -> Option<MenuPage> {
        self.pages.last().map(|&(page, _)| page)
    }
}

/// A binding slot that is waiting for a key or button.
#[derive(Clone, Copy)]
struct Rebinding {
    action: InputAction,
    slot: BindingSlot,
    /// The time until it stops waiting.
    secs_left: f32,
}

fn open_page_for_screen(screen: Res<State<Screen>>, mut menu: ResMut<Menu>) {
    let Menu { pages, pages_before_replay, seed, rules, .. } = std::mem::take(&mut *menu);
    let menu_of = |page| Menu { pages: vec![(page, 0)], ..default() };
    let next = match screen.get() {
        Screen::Title | Screen::Ended if !pages_before_replay.is_empty() => {
            Menu { pages: pages_before_replay, ..default() }
        }
        Screen::Title => menu_of(MenuPage::Title),
        Screen::Paused => menu_of(MenuPage::Pause),
        Screen::Ended => Menu { age_secs: -SUMMARY_DELAY_SECS, ..menu_of(MenuPage::Summary) },
        Screen::Replay => Menu { pages_before_replay: pages, ..menu_of(MenuPage::Viewer) },
        Screen::Playing | Screen::Map | Screen::Editing => default(),
    };
    *menu = Menu { seed, rules, ..next };
}

fn lay_out(
    time: Res<Time<Real>>,
    settings: Res<Settings>,
    glyphs: Res<Glyphs>,
    current_run: CurrentRun,
    viewer: Option<Res<ReplayViewer>>,
    live: Option<Res<LiveContent>>,
    pads: Query<&Pad>,
    #[cfg(feature = "online")] online_pages: online::OnlinePages,
    mut menu: ResMut<Menu>,
) {
    let menu = &mut *menu;
    let content = &*current_run.content;
    let recorder = &*current_run.recorder;
    let profile = &current_run.store.profile;
    menu.age_secs += time.delta_secs();
    if let Some(rebinding) = &mut menu.rebinding {
        rebinding.secs_left -= time.delta_secs();
    }
    menu.rebinding.take_if(|rebinding| rebinding.secs_left <= 0.0);
    let layout = &mut menu.layout;
    layout.0.clear();
    let Some(&(page, _)) = menu.pages.last() else { return };
    let gamepads = pads.iter().filter(|pad| !pad.is_ignored).count();
    match page {
        MenuPage::Title => title::title(
            layout,
            content,
            recorder.saved_run(),
            profile.totals.runs > 0 && content.rules().gatehouse.is_some(),
        ),
        MenuPage::Text(field @ TextField::Seed) => text_entry::page(layout, field, &menu.seed),
        MenuPage::Text(field @ TextField::PlayerName) => text_entry::page(layout, field, &settings.player_name),
        MenuPage::Text(field @ TextField::Relay) => text_entry::page(layout, field, &settings.relay),
        #[cfg(feature = "online")]
        MenuPage::PartySize(purpose @ party::PartyPurpose::Local) => {
            let top = party::size(layout, purpose, gamepads, true);
            online_pages.add_choices(layout, top, &settings, recorder.saved_run().is_some());
        }
        MenuPage::PartySize(purpose) => _ = party::size(layout, purpose, gamepads, false),
        #[cfg(feature = "online")]
        MenuPage::Join => online_pages.join(layout),
        #[cfg(feature = "online")]
        MenuPage::Lobby => online_pages.lobby(layout, content, menu.has_copied),
        MenuPage::Characters { first, party } => {
            party::characters(layout, content, profile, &menu.rules, first, party, gamepads)
        }
        MenuPage::Challenges { first } => rules::challenges(layout, content, profile, first),
        MenuPage::Repairs { first } => rules::repairs(layout, content, profile, first),
        MenuPage::Daily => title::daily(layout, content, profile, menu.has_copied),
        MenuPage::Records => records::totals(layout, profile),
        MenuPage::History { first } => records::history(layout, content, profile, first),
        MenuPage::HistoryEntry(history_index) => records::history_entry(
            layout,
            content,
            &current_run.store,
            history_index,
            recorder.can_save(),
            menu.has_copied,
        ),
        MenuPage::Codex { tab, first } => codex::page(layout, content, profile, tab, first),
        MenuPage::Feats { first } => feats::page(layout, content, profile, first),
        MenuPage::Mods { first } => mods::list(layout, live.as_deref().map(mods::ListedMods), first),
        MenuPage::ModDetails { index, first } => {
            mods::details(layout, live.as_deref().map(mods::ListedMods), index, first)
        }
        MenuPage::MissingMods(history_index) => {
            let run = history_index.map_or(recorder.saved_run(), |index| profile.history.get(index));
            mods::missing(layout, content, run, history_index)
        }
        MenuPage::Settings => settings::groups(layout, &settings),
        MenuPage::Group(group) => settings::group(layout, &settings, group),
        MenuPage::Bindings => settings::bindings(layout, &settings, &glyphs, menu.rebinding),
        MenuPage::Gamepads { first } => {
            menu.gamepads = pads.iter().map(|pad| pad.model.clone()).collect();
            menu.gamepads.sort();
            menu.gamepads.dedup();
            settings::gamepads(layout, &settings, &menu.gamepads, first)
        }
        #[cfg(feature = "online")]
        MenuPage::Pause if current_run.session.is_online() => {
            pause::page(layout, &current_run, &settings, &glyphs, online_pages.pause_choices());
        }
        MenuPage::Pause => pause::page(layout, &current_run, &settings, &glyphs, pause::offline_choices(&current_run)),
        MenuPage::Confirm(target) => pause::confirm(layout, target, recorder.is_saving(&current_run.session)),
        #[cfg(feature = "online")]
        MenuPage::Summary if current_run.session.is_online() => {
            summary::page(layout, &current_run, online_pages.new_run_button(), menu.has_copied);
        }
        MenuPage::Summary => summary::page(
            layout,
            &current_run,
            button("new-run", MenuCommand::Request(RunRequest::Restart)),
            menu.has_copied,
        ),
        MenuPage::Viewer => {
            if let Some(viewer) = &viewer {
                timeline::viewer(layout, viewer, current_run.run.outcome.is_none());
            }
        }
    }
}
