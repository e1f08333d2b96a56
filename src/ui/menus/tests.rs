//! Tests of page layout, focus navigation, the gamepads page and seed entry.

use std::collections::BTreeSet;

use bevy::ecs::system::RunSystemOnce;
use bevy_egui::EguiClipboard;
use bevy_egui::egui::{Rect, pos2, vec2};

use super::*;
use crate::content::defs::RelicDef;
use crate::live::tests::TempDataFolder;
use crate::records::run_summary::{RunEnd, RunSummary};
use crate::records::{ProfileStore, RunRecorder, Session};
use crate::sim::tests::{CONTENT, room};
use crate::ui::toasts::Toasts;
use crate::view::sound::PlaySound;

#[test]
fn every_page_fits_the_screen_has_an_exit_and_all_its_controls_are_reachable() {
    for has_long_lists in [false, true] {
        let mut scene = room(&["@"], &[]);
        if has_long_lists {
            CONTENT.all::<RelicDef>().for_each(|(relic, _)| scene.give(CONTENT.name(relic)));
        }
        let world = scene.simulation.app.world_mut();
        world.insert_resource(Session::Playing);
        world.init_resource::<Time<Real>>();
        world.init_resource::<Settings>();
        world.init_resource::<Glyphs>();
        let (mut store, data) = (ProfileStore::default(), TempDataFolder::with(&[]));
        store.profile.history = vec![RunSummary::of_world(world); if has_long_lists { 20 } else { 0 }];
        if has_long_lists {
            (store.profile.totals.runs, store.profile.totals.wins) = (20, 1);
            store.profile.history[0].end = RunEnd::Won;
            store.profile.history[0].floor = 5;
            store.profile.earn_feats(&CONTENT);
            store.profile.history[1].mods.push("Gone".into());
            for index in 0..9 {
                data.write(&format!("mods/{index}/assets/mobs.ron"), format!(r#"{{"rat": Patch(health: {index})}}"#));
            }
            world.insert_resource(LiveContent::start(data.layers()).unwrap());
        }
        world.insert_resource(store);
        world.insert_resource(RunRecorder::open(&data.file(""), &CONTENT).unwrap().0);
        let mut pages = vec![MenuPage::Title, MenuPage::Pause, MenuPage::Summary];
        pages.extend(has_long_lists.then_some(MenuPage::MissingMods(Some(1))));
        let mut seen = Vec::new();
        while let Some(page) = pages.pop() {
            seen.push(page);
            world.insert_resource(Menu { pages: vec![(page, 0)], seed: "7".into(), ..default() });
            world.run_system_once(lay_out).unwrap();
            let layout = &world.resource::<Menu>().layout;
            let commands: Vec<_> = layout.controls().filter_map(|widget| widget.command).collect();
            assert!(
                commands
                    .iter()
                    .any(|command| matches!(command, MenuCommand::Back | MenuCommand::Title | MenuCommand::Quit)),
                "{page:?}"
            );
            let screen = Rect::from_center_size(pos2(0.0, 0.0), vec2(900.0, 590.0));
            assert!(layout.0.iter().all(|widget| screen.contains_rect(widget.rect)), "{page:?}");

            let mut reached = BTreeSet::new();
            let mut to_visit = vec![0];
            while let Some(focus) = to_visit.pop() {
                let directions = [vec2(0.0, 1.0), vec2(0.0, -1.0), vec2(1.0, 0.0), vec2(-1.0, 0.0)];
                let directions = &directions[..if commands[focus].is_adjustable() { 2 } else { 4 }];
                if reached.insert(focus) {
                    to_visit.extend(directions.iter().filter_map(|&direction| layout.neighbour(focus, direction)));
                }
            }
            assert_eq!(reached.len(), commands.len(), "{page:?}");
            let linked_pages = commands.into_iter().filter_map(|command| {
                if let MenuCommand::Open(next) | MenuCommand::Replace(next) = command { Some(next) } else { None }
            });
            pages.extend(linked_pages.filter(|next| !seen.contains(next)));
        }
        // Every page is reached except the viewer's and the lobby, and except those that a new profile has nothing for.
        let kinds: BTreeSet<_> = seen.iter().map(|page| format!("{:?}", std::mem::discriminant(page))).collect();
        assert_eq!(
            kinds.len(),
            if has_long_lists { 22 } else { 17 } + usize::from(cfg!(feature = "online")),
            "{seen:?}"
        );
    }
}

/// Adds the resources and messages that `apply_commands` needs besides the simulation and the [`Menu`].
fn prepare_for_commands(app: &mut App) {
    app.init_resource::<Settings>()
        .init_resource::<EguiClipboard>()
        .init_resource::<ProfileStore>()
        .init_resource::<Session>();
    app.init_resource::<NextState<Screen>>().init_resource::<Toasts>();
    app.add_message::<CommandChosen>().add_message::<CampaignSetup>().add_message::<RunRequest>();
    app.add_message::<Quit>().add_message::<PlaySound>();
}

#[test]
fn a_gamepad_is_ignored_and_used_again_from_its_page() {
    let mut scene = room(&["@"], &[]);
    let app = &mut scene.simulation.app;
    let model = GamepadModel { name: "Pedals".into(), vendor: Some(1), product: Some(2) };
    app.insert_resource(Menu { gamepads: vec![model.clone()], ..default() });
    prepare_for_commands(app);
    let world = app.world_mut();
    for expected in ["Pedals: ignored", "Pedals: in use"] {
        world.write_message(CommandChosen { command: MenuCommand::ToggleGamepad(0), steps: 1 });
        world.run_system_cached(command::apply_commands).unwrap();
        let mut layout = PageLayout::default();
        settings::gamepads(&mut layout, world.resource::<Settings>(), std::slice::from_ref(&model), 0);
        assert!(
            layout
                .0
                .iter()
                .any(|widget| matches!(&widget.look, widget::WidgetLook::Button(label) if label == expected))
        );
    }
}

#[test]
fn a_long_seed_is_kept_whole_up_to_its_limit_and_its_end_is_shown() {
    let mut scene = room(&["@"], &[]);
    let app = &mut scene.simulation.app;
    prepare_for_commands(app);
    app.insert_resource(Menu { pages: vec![(MenuPage::Text(TextField::Seed), 0)], ..default() });
    let typed = "é".repeat(499) + "z";
    let world = app.world_mut();
    let keys = typed.chars().chain(['!']);
    world.write_message_batch(keys.map(|letter| CommandChosen { command: MenuCommand::Type(letter), steps: 0 }));
    world.run_system_once(command::apply_commands).unwrap();
    assert_eq!(world.resource::<Menu>().seed, typed);

    let mut layout = PageLayout::default();
    let end = format!("…{}z|", "é".repeat(35));
    text_entry::page(&mut layout, TextField::Seed, &typed);
    assert!(
        layout.0.iter().any(|widget| matches!(&widget.look, widget::WidgetLook::Text { text, .. } if *text == end))
    );
}

/// Opens each page that can be reached from the first ones, with the focus on its longest hint, and calls `show`.
pub(crate) fn visit_pages(app: &mut App, mut show: impl FnMut(&mut App, &str)) {
    let (mut pages, mut seen) =
        (vec![MenuPage::Title, MenuPage::Pause, MenuPage::Summary, MenuPage::Viewer], Vec::new());
    pages.push(MenuPage::MissingMods(Some(0)));
    #[cfg(feature = "online")]
    pages.push(MenuPage::Lobby);
    while let Some(page) = pages.pop() {
        seen.push(page);
        app.insert_resource(Menu { pages: vec![(page, 0)], seed: "7".into(), age_secs: 1.0, ..default() });
        app.world_mut().run_system_cached(lay_out).unwrap();
        let menu = app.world_mut().resource_mut::<Menu>().into_inner();
        menu.pages[0].1 =
            menu.layout.controls().enumerate().max_by_key(|(_, widget)| widget.hint.len()).map_or(0, |most| most.0);
        for command in menu.layout.controls().filter_map(|widget| widget.command) {
            if let MenuCommand::Open(next) | MenuCommand::Replace(next) = command
                && !seen.contains(&next)
                && !pages.contains(&next)
            {
                pages.push(next);
            }
        }
        show(app, &format!("{page:?}"));
    }
}
