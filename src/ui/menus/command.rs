//! The pages that there are, what their widgets can ask for, and how that is done.

use bevy::prelude::*;
use bevy_egui::EguiClipboard;

use super::options::Group;
use super::records::Shelf;
use super::{Menu, Quit, Request};
use crate::content::defs::CharacterDef;
use crate::content::{Content, Id};
use crate::dungeon::Seed;
use crate::records::RunRecorder;
use crate::records::daily::Date;
use crate::settings::{Binding, BindingSlot, InputAction, Settings};
use crate::sim::state::Run;
use crate::ui::toasts::Toasts;
use crate::ui::viewer::{Control, Viewer};
use crate::view::screen::Screen;
use crate::view::sound::PlaySound;

/// Seconds for which a slot waits for a key or button.
const LISTENING_TIME: f32 = 4.0;

/// A `first` is the position of the first thing on a page, where there are too many for one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Page {
    Title,
    Seed,
    Characters { first: usize, is_seeded: bool, turn: Turn },
    Daily,
    Records,
    History { first: usize },
    Past(usize),
    Codex { shelf: Shelf, first: usize },
    Unlocks { first: usize },
    Settings,
    Dials(Group),
    Bindings,
    Gamepads { first: usize },
    Pause,
    Confirm(Leaving),
    Summary,
    Viewer,
}

/// Who is choosing a character.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Turn {
    Alone,
    First,
    /// After the first has chosen this one.
    Second(Id<CharacterDef>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Leaving {
    Restart,
    Title,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Command {
    Nothing,
    /// The focus has moved, or what was asked cannot be done. Only a sound comes of either.
    Tick,
    Refuse,
    Open(Page),
    Replace(Page),
    Back,
    Begin {
        character: Id<CharacterDef>,
        partner: Option<Id<CharacterDef>>,
        is_seeded: bool,
    },
    Ask(Request),
    Title,
    Quit,
    /// A dial, by its position in its group.
    Turn(Group, usize),
    Listen(InputAction, BindingSlot),
    Bind(InputAction, BindingSlot, Binding),
    ResetBindings,
    /// Ignores the gamepad at this position in the list, or uses it again.
    ToggleGamepad(usize),
    Type(char),
    Erase,
    Paste,
    /// That of the run at this place in the history, or else of the one on screen.
    CopySeed(Option<usize>),
    /// The best result of today's daily run, or of the day of the one on screen.
    CopyBest,
    Keep(usize),
    View(Control),
    Timeline,
}

impl Command {
    /// Whether left and right work it, where they would move the focus.
    pub fn slides(self) -> bool {
        matches!(self, Self::Turn(..) | Self::Timeline)
    }
}

#[derive(Message)]
pub(super) struct Order {
    pub command: Command,
    /// For what slides.
    pub steps: i32,
}

/// A run of the campaign, as it was put together in the menus.
#[derive(Message)]
pub(crate) struct CampaignSetup {
    pub character: String,
    pub partner: Option<String>,
    /// Without it, a fresh one.
    pub seed: Option<Seed>,
}

pub(super) fn obey(
    mut orders: MessageReader<Order>,
    content: Res<Content>,
    run: Res<Run>,
    mut menu: ResMut<Menu>,
    mut settings: ResMut<Settings>,
    mut clipboard: ResMut<EguiClipboard>,
    mut keeper: ResMut<RunRecorder>,
    mut viewer: Option<ResMut<Viewer>>,
    mut next: ResMut<NextState<Screen>>,
    mut ventures: MessageWriter<CampaignSetup>,
    mut requests: MessageWriter<Request>,
    mut quits: MessageWriter<Quit>,
    mut plays: MessageWriter<PlaySound>,
    mut toasts: ResMut<Toasts>,
) {
    let menu = &mut *menu;
    for &Order { command, steps } in orders.read() {
        let shown = menu.pages.last().map(|&(page, _)| page);
        let mut view = |control| viewer.iter_mut().for_each(|viewer| viewer.obey(control));
        let mut copy = |text: Option<String>| text.map(|text| clipboard.set_text(&text)).is_some();
        match command {
            Command::Nothing | Command::Tick | Command::Refuse => {}
            Command::Open(page) => menu.pages.push((page, 0)),
            Command::Replace(page) => menu.pages.last_mut().into_iter().for_each(|top| top.0 = page),
            Command::Back if menu.pages.len() > 1 => _ = menu.pages.pop(),
            Command::Back if shown == Some(Page::Pause) => next.set(Screen::Playing),
            Command::Back if shown == Some(Page::Viewer) => _ = requests.write(Request::StopWatching),
            Command::Back => continue,
            Command::Begin { character, partner, is_seeded } => {
                let (character, partner) = (content.name(character).into(), partner.map(|id| content.name(id).into()));
                ventures.write(CampaignSetup { character, partner, seed: is_seeded.then(|| Seed::new(&menu.seed)) });
            }
            Command::Ask(request) => _ = requests.write(request),
            Command::Title => next.set(Screen::Title),
            Command::Quit => _ = quits.write(Quit),
            Command::Turn(group, dial) => group.dials()[dial].adjust(&mut settings, steps),
            Command::Listen(action, slot) => menu.listening = Some((action, slot, LISTENING_TIME)),
            Command::Bind(action, slot, binding) => {
                settings.bindings.set(action, slot, binding);
                menu.listening = None;
            }
            Command::ResetBindings => settings.bindings = default(),
            Command::ToggleGamepad(index) => {
                if let Some(model) = menu.gamepads.get(index)
                    && !settings.ignored_gamepads.remove(model)
                {
                    settings.ignored_gamepads.insert(model.clone());
                }
            }
            Command::Type(letter) => respell(&format!("{}{letter}", menu.seed), menu, &mut toasts),
            Command::Erase => _ = menu.seed.pop(),
            Command::Paste => clipboard.get_text().iter().for_each(|text| respell(text.trim(), menu, &mut toasts)),
            Command::CopySeed(place) => {
                let past = place.and_then(|place| keeper.profile.history.get(place));
                menu.has_copied = copy(Some(past.map_or(&run.config.seed, |past| &past.seed).to_string()));
            }
            Command::CopyBest => {
                let date = keeper
                    .standing
                    .date()
                    .cloned()
                    .filter(|_| shown == Some(Page::Summary))
                    .unwrap_or_else(Date::today);
                menu.has_copied = copy(keeper.profile.dailies.get(&date).map(|best| best.boast()));
            }
            Command::Keep(place) => keeper.toggle_kept(place),
            Command::View(control) => view(control),
            Command::Timeline => view(Control::Skip(steps)),
        }
        if menu.pages.last().map(|&(page, _)| page) != shown {
            (menu.age, menu.has_copied) = (if let Command::Replace(_) = command { menu.age } else { 0.0 }, false);
        }
        let sounds = &content.rules().sounds;
        plays.write(PlaySound::global(match command {
            Command::View(Control::Seek(_)) => continue,
            Command::Refuse => sounds.refusal,
            Command::Nothing | Command::Tick | Command::Type(_) | Command::Erase | Command::View(_) => sounds.menu_move,
            _ if command.slides() => sounds.menu_move,
            _ => sounds.menu_accept,
        }));
    }
}

/// A seed that is too long is refused whole, since a part of it would be another dungeon.
fn respell(text: &str, menu: &mut Menu, toasts: &mut Toasts) {
    const LONGEST: usize = 500;
    match text.chars().nth(LONGEST) {
        Some(_) => toasts.post(format!("A seed can have at most {LONGEST} characters.")),
        None => menu.seed = text.replace(char::is_control, ""),
    }
}
