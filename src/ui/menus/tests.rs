//! That every page fits the screen, that the four directions reach all of it, and that a seed is taken as it is typed.

use std::collections::BTreeSet;

use bevy::ecs::system::RunSystemOnce;
use bevy_egui::EguiClipboard;
use bevy_egui::egui::{Rect, pos2, vec2};

use super::*;
use crate::content::defs::RelicDef;
use crate::records::RunRecorder;
use crate::sim::tests::{CONTENT, room};
use crate::ui::toasts::Toasts;
use crate::view::sound::PlaySound;

#[test]
fn every_page_fits_has_a_way_on_and_can_be_walked_with_the_four_directions() {
    for is_laden in [false, true] {
        let mut scene = room(&["@"], &[]);
        CONTENT.all::<RelicDef>().filter(|_| is_laden).for_each(|(relic, _)| scene.give(CONTENT.name(relic)));
        let world = scene.simulation.app.world_mut();
        world.insert_resource(HasTitle);
        world.init_resource::<Time<Real>>();
        world.init_resource::<Settings>();
        world.init_resource::<Glyphs>();
        let mut keeper = RunRecorder::default();
        keeper.profile.history = vec![keeper.past(world); if is_laden { 20 } else { 0 }];
        world.insert_resource(keeper);
        let (mut pages, mut seen) = (vec![Page::Title, Page::Pause, Page::Summary], Vec::new());
        while let Some(page) = pages.pop() {
            seen.push(page);
            world.insert_resource(Menu { pages: vec![(page, 0)], seed: "7".into(), ..default() });
            world.run_system_once(lay_out).unwrap();
            let sheet = &world.resource::<Menu>().sheet;
            let commands: Vec<_> = sheet.controls().filter_map(|widget| widget.command).collect();
            assert!(
                commands.iter().any(|command| matches!(command, Command::Back | Command::Title | Command::Quit)),
                "{page:?}"
            );
            let fits = Rect::from_center_size(pos2(0.0, 0.0), vec2(900.0, 590.0));
            assert!(sheet.0.iter().all(|widget| fits.contains_rect(widget.rect)), "{page:?}");

            let (mut reached, mut open) = (BTreeSet::new(), vec![0]);
            while let Some(focus) = open.pop() {
                let ways = [vec2(0.0, 1.0), vec2(0.0, -1.0), vec2(1.0, 0.0), vec2(-1.0, 0.0)];
                let ways = &ways[..if commands[focus].slides() { 2 } else { 4 }];
                if reached.insert(focus) {
                    open.extend(ways.iter().filter_map(|&way| sheet.neighbour(focus, way)));
                }
            }
            assert_eq!(reached.len(), commands.len(), "{page:?}");
            let onward = commands.into_iter().filter_map(|command| {
                if let Command::Open(next) | Command::Replace(next) = command { Some(next) } else { None }
            });
            pages.extend(onward.filter(|next| !seen.contains(next)));
        }
        // All but the viewer's page, and with no history that of a past run.
        let kinds: BTreeSet<_> = seen.iter().map(|page| format!("{:?}", std::mem::discriminant(page))).collect();
        assert_eq!(kinds.len(), if is_laden { 16 } else { 15 }, "{seen:?}");
    }
}

#[test]
fn a_gamepad_is_ignored_and_used_again_from_its_page() {
    let mut scene = room(&["@"], &[]);
    let app = &mut scene.simulation.app;
    let model = GamepadModel { name: "Pedals".into(), vendor: Some(1), product: Some(2) };
    app.insert_resource(Menu { gamepads: vec![model.clone()], ..default() });
    app.init_resource::<Settings>().init_resource::<EguiClipboard>().init_resource::<RunRecorder>();
    app.init_resource::<NextState<Screen>>().init_resource::<Toasts>();
    app.add_message::<Order>().add_message::<CampaignSetup>().add_message::<Request>();
    app.add_message::<Quit>().add_message::<PlaySound>();
    let world = app.world_mut();
    for expected in ["Pedals: ignored", "Pedals: in use"] {
        world.write_message(Order { command: Command::ToggleGamepad(0), steps: 1 });
        world.run_system_cached(command::obey).unwrap();
        let mut sheet = Sheet::default();
        options::gamepads(&mut sheet, world.resource::<Settings>(), std::slice::from_ref(&model), 0);
        assert!(sheet.0.iter().any(|widget| matches!(&widget.look, widget::Look::Button(label) if label == expected)));
    }
}

#[test]
fn a_long_seed_is_kept_whole_up_to_its_limit_and_its_end_is_shown() {
    let mut scene = room(&["@"], &[]);
    let app = &mut scene.simulation.app;
    app.init_resource::<Settings>().init_resource::<EguiClipboard>().init_resource::<RunRecorder>();
    app.init_resource::<NextState<Screen>>().init_resource::<Toasts>().init_resource::<Menu>();
    app.add_message::<Order>().add_message::<CampaignSetup>().add_message::<Request>();
    app.add_message::<Quit>().add_message::<PlaySound>();
    let typed = "é".repeat(499) + "z";
    let world = app.world_mut();
    let keys = typed.chars().chain(['!']);
    world.write_message_batch(keys.map(|letter| Order { command: Command::Type(letter), steps: 0 }));
    world.run_system_once(command::obey).unwrap();
    assert_eq!(world.resource::<Menu>().seed, typed);

    let (mut sheet, end) = (Sheet::default(), format!("…{}z|", "é".repeat(35)));
    front::seed(&mut sheet, &typed);
    assert!(sheet.0.iter().any(|widget| matches!(&widget.look, widget::Look::Text { text, .. } if *text == end)));
}
