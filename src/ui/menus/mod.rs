//! The menus. On each frame the open page is laid out as widgets, input picks a widget's command, and that is obeyed.
//! Drawing comes after, and has no part in it.

mod command;
mod draw;
mod front;
mod options;
mod records;
mod run;
mod steer;
#[cfg(test)]
mod tests;
mod timeline;
mod widget;
mod window;

use bevy::prelude::*;

pub(crate) use command::CampaignSetup;
pub(super) use draw::draw;

use super::input::{Glyphs, Pad};
use super::viewer::Viewer;
use crate::settings::{BindingSlot, GamepadModel, InputAction, Settings};
use crate::view::screen::Screen;
use command::{Command, Leaving, Order, Page, Turn, obey};
use run::Record;
use widget::Sheet;

/// Seconds from the end of a run to its summary. Keys do nothing until then, as they may still be being mashed.
const ENDING_DELAY: f32 = 1.0;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<CampaignSetup>()
        .add_message::<Request>()
        .add_message::<Quit>()
        .add_message::<Order>()
        .init_resource::<Menu>();
    let menu = (follow_screen.run_if(state_changed::<Screen>), steer::steer, obey, lay_out).chain();
    app.add_systems(Update, menu).add_plugins(window::plugin);
}

/// The player asked for another run to be on screen.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub(crate) enum Request {
    /// As the last one.
    Again,
    Daily,
    Continue,
    /// These two are of a place in the history.
    TakeUp(usize),
    Watch(usize),
    /// These two are of the last seconds before a death.
    WatchTheEnd,
    RetryTheEnd,
    TakeOver,
    StopWatching,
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
    /// Those that were open when a recording was put on.
    beneath: Vec<(Page, usize)>,
    sheet: Sheet,
    /// Seconds since the top page opened. Below zero it has yet to.
    age: f32,
    /// A slot that waits for a key or button, and the seconds for which it still will.
    listening: Option<(InputAction, BindingSlot, f32)>,
    /// The models that are connected, in the order of their page.
    gamepads: Vec<GamepadModel>,
    seed: String,
    has_copied: bool,
}

fn follow_screen(screen: Res<State<Screen>>, mut menu: ResMut<Menu>) {
    let Menu { pages, beneath, seed, .. } = std::mem::take(&mut *menu);
    let only = |page| Menu { pages: vec![(page, 0)], ..default() };
    let next = match screen.get() {
        Screen::Title | Screen::Ended if !beneath.is_empty() => Menu { pages: beneath, ..default() },
        Screen::Title => only(Page::Title),
        Screen::Paused => only(Page::Pause),
        Screen::Ended => Menu { age: -ENDING_DELAY, ..only(Page::Summary) },
        Screen::Replay => Menu { beneath: pages, ..only(Page::Viewer) },
        Screen::Playing | Screen::Map | Screen::Editing => default(),
    };
    *menu = Menu { seed, ..next };
}

fn lay_out(
    time: Res<Time<Real>>,
    settings: Res<Settings>,
    glyphs: Res<Glyphs>,
    record: Record,
    viewer: Option<Res<Viewer>>,
    pads: Query<&Pad>,
    mut menu: ResMut<Menu>,
) {
    let (menu, content, keeper) = (&mut *menu, &*record.content, &*record.keeper);
    menu.age += time.delta_secs();
    menu.listening =
        menu.listening.map(|(action, slot, wait)| (action, slot, wait - time.delta_secs())).filter(|slot| slot.2 > 0.0);
    let sheet = &mut menu.sheet;
    sheet.0.clear();
    let Some(&(page, _)) = menu.pages.last() else { return };
    match page {
        Page::Title => front::title(sheet, keeper),
        Page::Seed => front::seed(sheet, &menu.seed),
        Page::Characters { first, is_seeded, turn } => {
            front::characters(sheet, content, first, is_seeded, turn, pads.iter().any(|pad| !pad.is_ignored))
        }
        Page::Daily => front::daily(sheet, keeper, menu.has_copied),
        Page::Records => records::totals(sheet, &keeper.profile),
        Page::History { first } => records::history(sheet, &keeper.profile, first),
        Page::Past(place) => records::past(sheet, keeper, place, menu.has_copied),
        Page::Codex { shelf, first } => records::codex(sheet, content, &keeper.profile, shelf, first),
        Page::Unlocks { first } => records::unlocks(sheet, content, &keeper.profile, first),
        Page::Settings => options::groups(sheet),
        Page::Dials(group) => options::dials(sheet, &settings, group),
        Page::Bindings => {
            options::bindings(sheet, &settings, &glyphs, menu.listening.map(|(action, slot, _)| (action, slot)))
        }
        Page::Gamepads { first } => {
            menu.gamepads = pads.iter().map(|pad| pad.model.clone()).collect();
            menu.gamepads.sort();
            menu.gamepads.dedup();
            options::gamepads(sheet, &settings, &menu.gamepads, first)
        }
        Page::Pause => run::pause(sheet, &record, (&settings, &glyphs)),
        Page::Confirm(leaving) => run::confirm(sheet, leaving, keeper.is_saving()),
        Page::Summary => run::summary(sheet, &record, menu.has_copied),
        Page::Viewer => viewer.iter().for_each(|viewer| timeline::viewer(sheet, viewer, record.run.outcome.is_none())),
    }
}
