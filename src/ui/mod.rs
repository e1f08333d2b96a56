//! Input, and everything drawn flat on the screen: the HUD, the maps, prompts, dialogue and menus.

#![expect(clippy::disallowed_methods, reason = "the interface need not be the same on every machine")]

mod boss_bar;
mod chain;
#[cfg(windows)]
pub(crate) mod console;
pub(crate) mod content_errors;
mod dialogue;
mod hud;
pub(crate) mod input;
mod item_card;
pub(crate) mod language;
mod map_view;
mod markers;
pub(crate) mod menus;
mod minimap;
pub(crate) mod painter;
pub(crate) mod placement;
mod prompts;
mod remote_players;
mod screen_fade;
mod stairs;
mod title_cards;
pub(crate) mod toasts;
mod tutorial;
pub(crate) mod viewer;
mod window_size;
mod world_map;

use bevy::asset::AssetEventSystems;
use bevy::prelude::*;
use bevy_egui::{EguiPlugin, EguiPostUpdateSet, EguiPrimaryContextPass};

use crate::live::LiveContent;
use crate::records::{ProfileStore, RunRecorder, Session};
use crate::view::screen::Screen;

/// What every window needs: egui, and a size that fits the monitor.
pub(crate) fn base_plugin(app: &mut App) {
    app.add_plugins((EguiPlugin::default(), window_size::plugin));
    // The renderer learns of a changed image from its asset event. bevy_egui does not order its font texture updates
    // before those events are sent, so new glyphs would reach the GPU a frame after the text that uses them.
    app.configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
    // Prompts and name tags are placed by the camera's transform, which must be that of this frame.
    app.configure_sets(PostUpdate, EguiPostUpdateSet::EndPass.after(TransformSystems::Propagate));
}

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((base_plugin, input::plugin, menus::plugin, painter::plugin, world_map::plugin));
    app.init_resource::<RunRecorder>().init_resource::<ProfileStore>().add_plugins((
        chain::plugin,
        toasts::plugin,
        title_cards::plugin,
        tutorial::plugin,
        screen_fade::plugin,
        viewer::plugin,
        language::plugin,
    ));
    let in_play = (
        boss_bar::draw,
        remote_players::draw,
        // In play, a notice takes its place before the parts that could fill the screen.
        toasts::draw.run_if(in_state(Screen::Playing)),
        prompts::draw_prices,
        prompts::draw,
        dialogue::draw,
        title_cards::draw,
        chain::draw,
        stairs::draw_signs,
        hud::draw_notice,
        markers::draw_edge_markers,
    )
        .chain();
    let screens = (
        (painter::set_zoom, placement::begin_pass).chain(),
        (hud::draw, minimap::draw).chain().run_if(not(in_state(Screen::Map).or_else(in_state(Screen::Title)))),
        screen_fade::draw,
        in_play.run_if(in_state(Screen::Playing).or_else(in_state(Screen::Replay))),
        (tutorial::draw, markers::draw_crosshair)
            .chain()
            .run_if(in_state(Screen::Playing).and_then(|session: Res<Session>| session.is_player_controlled())),
        world_map::draw.run_if(in_state(Screen::Map)),
        menus::draw,
        toasts::draw.run_if(not(in_state(Screen::Playing))),
        content_errors::draw.run_if(resource_exists::<LiveContent>),
    );
    app.add_systems(EguiPrimaryContextPass, painter::add_fonts.run_if(run_once));
    app.add_systems(EguiPrimaryContextPass, screens.chain().run_if(not(in_state(Screen::Editing))));
}
