//! The menus. On each frame the open page is laid out as widgets, input picks a widget's command, and that is obeyed.
//! Drawing comes after, and has no part in it.

mod draw;
mod front;
mod options;
mod run;
mod steer;
mod widget;

use bevy::prelude::*;
use bevy::window::{CursorOptions, PresentMode, WindowCloseRequested, WindowMode};
use bevy_egui::EguiClipboard;

pub(super) use draw::{draw, draw_notice};

use super::input::Glyphs;
use crate::content::Id;
use crate::content::defs::CharacterDef;
use crate::dungeon::Seed;
use crate::settings::{Action, Binding, Settings, SettingsFile, Slot};
use crate::view::screen::Screen;
use crate::view::sound::Play;
use options::Group;
use run::{LONGEST_SEED, Record};
use widget::Sheet;

/// Seconds from the end of a run to its summary. Keys do nothing until then, as they may still be being mashed.
const ENDING_DELAY: f32 = 1.0;
/// Seconds for which a slot waits for a key or button.
const LISTENING_TIME: f32 = 4.0;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Restart>().add_message::<Quit>().add_message::<Order>().init_resource::<Menu>();
    let menu = (follow_screen.run_if(state_changed::<Screen>), steer::steer, obey, lay_out).chain();
    app.add_systems(Update, (menu, close, show_cursor, keep_settings.after(obey).run_if(resource_changed::<Settings>)));
}

/// The player asked for a new run.
#[derive(Message)]
pub(crate) enum Restart {
    /// As the last one.
    Again,
    /// The campaign. Without a seed, a fresh one.
    As { character: String, seed: Option<Seed> },
}

/// The player asked to leave, by a menu or by closing the window.
#[derive(Message)]
pub(crate) struct Quit;

/// Where this is missing, as in the editor, no menu leads to the title.
#[derive(Resource)]
pub(crate) struct HasTitle;

#[derive(Resource, Default)]
pub(super) struct Menu {
    /// Each page that is open, over the one that it was opened from, and the position of its focus.
    pages: Vec<(Page, usize)>,
    sheet: Sheet,
    /// Seconds since the top page opened. Below zero it has yet to.
    age: f32,
    /// A slot that waits for a key or button, and the seconds for which it still will.
    listening: Option<(Action, Slot, f32)>,
    seed: String,
    has_copied: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Page {
    Title,
    Seed,
    Characters { first: usize, is_seeded: bool },
    Settings,
    Dials(Group),
    Bindings,
    Pause,
    Confirm(Leaving),
    Summary,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Leaving {
    Restart,
    Title,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Command {
    Nothing,
    /// The focus has moved, or what was asked cannot be done. Only a sound comes of either.
    Tick,
    Refuse,
    Open(Page),
    Replace(Page),
    Back,
    Begin {
        character: Id<CharacterDef>,
        is_seeded: bool,
    },
    Restart,
    Title,
    Quit,
    /// A dial, by its position in its group.
    Turn(Group, usize),
    Listen(Action, Slot),
    Bind(Action, Slot, Binding),
    ResetBindings,
    Type(char),
    Erase,
    Paste,
    Copy,
}

#[derive(Message)]
struct Order {
    command: Command,
    /// For a dial.
    steps: i32,
}

fn follow_screen(screen: Res<State<Screen>>, mut menu: ResMut<Menu>) {
    let (page, age) = match screen.get() {
        Screen::Title => (Some(Page::Title), 0.0),
        Screen::Paused => (Some(Page::Pause), 0.0),
        Screen::Ended => (Some(Page::Summary), -ENDING_DELAY),
        Screen::Playing | Screen::Map | Screen::Editing => (None, 0.0),
    };
    *menu = Menu {
        pages: page.map(|page| (page, 0)).into_iter().collect(),
        age,
        seed: std::mem::take(&mut menu.seed),
        ..default()
    };
}

fn obey(
    mut orders: MessageReader<Order>,
    record: Record,
    (mut menu, mut settings, mut clipboard): (ResMut<Menu>, ResMut<Settings>, ResMut<EguiClipboard>),
    mut next: ResMut<NextState<Screen>>,
    (mut restarts, mut quits, mut plays): (MessageWriter<Restart>, MessageWriter<Quit>, MessageWriter<Play>),
) {
    let (menu, content) = (&mut *menu, &*record.content);
    for &Order { command, steps } in orders.read() {
        let shown = menu.pages.last().map(|&(page, _)| page);
        match command {
            Command::Nothing | Command::Tick | Command::Refuse => {}
            Command::Open(page) => menu.pages.push((page, 0)),
            Command::Replace(page) => menu.pages.last_mut().into_iter().for_each(|top| *top = (page, 0)),
            Command::Back if menu.pages.len() > 1 => _ = menu.pages.pop(),
            Command::Back if shown == Some(Page::Pause) => next.set(Screen::Playing),
            Command::Back => continue,
            Command::Begin { character, is_seeded } => {
                restarts.write(Restart::As {
                    character: content.name(character).into(),
                    seed: is_seeded.then(|| Seed::new(&menu.seed)),
                });
            }
            Command::Restart => _ = restarts.write(Restart::Again),
            Command::Title => next.set(Screen::Title),
            Command::Quit => _ = quits.write(Quit),
            Command::Turn(group, dial) => group.dials()[dial].turn(&mut settings, steps),
            Command::Listen(action, slot) => menu.listening = Some((action, slot, LISTENING_TIME)),
            Command::Bind(action, slot, binding) => {
                settings.bindings.set(action, slot, binding);
                menu.listening = None;
            }
            Command::ResetBindings => settings.bindings = default(),
            Command::Type(letter) => menu.seed.push(letter),
            Command::Erase => _ = menu.seed.pop(),
            Command::Paste => menu.seed = clipboard.get_text().map_or(menu.seed.clone(), |text| text.trim().into()),
            Command::Copy => {
                clipboard.set_text(&record.run.config.seed.to_string());
                menu.has_copied = true;
            }
        }
        menu.seed = menu.seed.chars().filter(|letter| !letter.is_control()).take(LONGEST_SEED).collect();
        if menu.pages.last().map(|&(page, _)| page) != shown {
            menu.age = 0.0;
        }
        let sounds = &content.rules().sounds;
        plays.write(Play::aloud(match command {
            Command::Refuse => sounds.refusal,
            Command::Nothing | Command::Tick | Command::Turn(..) | Command::Type(_) | Command::Erase => {
                sounds.menu_move
            }
            _ => sounds.menu_accept,
        }));
    }
}

fn lay_out(
    (time, settings, glyphs): (Res<Time<Real>>, Res<Settings>, Res<Glyphs>),
    (record, has_title): (Record, Option<Res<HasTitle>>),
    mut menu: ResMut<Menu>,
) {
    let (menu, has_title) = (&mut *menu, has_title.is_some());
    menu.age += time.delta_secs();
    menu.listening =
        menu.listening.map(|(action, slot, wait)| (action, slot, wait - time.delta_secs())).filter(|slot| slot.2 > 0.0);
    let sheet = &mut menu.sheet;
    sheet.0.clear();
    match menu.pages.last().map(|&(page, _)| page) {
        None => {}
        Some(Page::Title) => front::title(sheet),
        Some(Page::Seed) => front::seed(sheet, &menu.seed),
        Some(Page::Characters { first, is_seeded }) => front::characters(sheet, &record.content, first, is_seeded),
        Some(Page::Settings) => options::groups(sheet),
        Some(Page::Dials(group)) => options::dials(sheet, &settings, group),
        Some(Page::Bindings) => {
            options::bindings(sheet, &settings, &glyphs, menu.listening.map(|(action, slot, _)| (action, slot)))
        }
        Some(Page::Pause) => run::pause(sheet, &record, (&settings, &glyphs), has_title),
        Some(Page::Confirm(leaving)) => run::confirm(sheet, leaving),
        Some(Page::Summary) => run::summary(sheet, &record, has_title, menu.has_copied),
    }
}

fn close(mut requests: MessageReader<WindowCloseRequested>, mut quits: MessageWriter<Quit>) {
    quits.write_batch(requests.read().map(|_| Quit));
}

fn show_cursor(screen: Res<State<Screen>>, glyphs: Res<Glyphs>, mut cursor: Single<&mut CursorOptions>) {
    let is_wanted = *screen.get() != Screen::Playing && !glyphs.is_pad;
    if cursor.visible != is_wanted {
        cursor.visible = is_wanted;
    }
}

fn keep_settings(settings: Res<Settings>, mut file: ResMut<SettingsFile>, windows: Query<&mut Window>) {
    if !settings.is_added() {
        file.keep(&settings);
    }
    for mut window in windows {
        window.mode = if settings.full_screen {
            WindowMode::BorderlessFullscreen(MonitorSelection::Current)
        } else {
            WindowMode::Windowed
        };
        window.present_mode = if settings.vertical_sync { PresentMode::AutoVsync } else { PresentMode::AutoNoVsync };
    }
}

#[cfg(test)]
mod tests;
