//! Input, and everything drawn flat on the screen: the HUD, the maps, prompts, dialogue and menus.

#![expect(clippy::disallowed_methods, reason = "the interface need not be the same on every machine")]

mod boss_bar;
mod cards;
pub(crate) mod characters;
mod chart;
mod dialogue;
pub(crate) mod faults;
mod hud;
pub(crate) mod input;
pub(crate) mod menus;
mod minimap;
pub(crate) mod pen;
mod pointers;
mod prompts;
mod world_map;

use bevy::prelude::*;
use bevy_egui::{EguiPlugin, EguiPrimaryContextPass};

use crate::live::Live;
use crate::view::screen::Screen;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        EguiPlugin::default(),
        cards::plugin,
        input::plugin,
        menus::plugin,
        pen::plugin,
        world_map::plugin,
    ));
    let in_play = (prompts::draw, pointers::draw_edge_markers, dialogue::draw, boss_bar::draw, cards::draw).chain();
    let screens = (
        pen::scale,
        (hud::draw, minimap::draw).chain().run_if(not(in_state(Screen::Map).or_else(in_state(Screen::Choosing)))),
        in_play.run_if(not(in_state(Screen::Ended).or_else(in_state(Screen::Choosing)))),
        pointers::draw_crosshair.run_if(in_state(Screen::Playing)),
        world_map::draw.run_if(in_state(Screen::Map)),
        menus::draw_pause.run_if(in_state(Screen::Paused)),
        menus::draw_ending.run_if(in_state(Screen::Ended)),
        faults::draw.run_if(resource_exists::<Live>),
    );
    app.add_systems(EguiPrimaryContextPass, screens.chain().run_if(not(in_state(Screen::Editing))));
}
