//! Every screen in each language, and in a pseudo-language that is 40% longer than English.

use std::collections::BTreeSet;

use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::render::RenderApp;
use bevy_egui::egui::{self, Shape};
use bevy_egui::{EguiFullOutput, EguiPostUpdateSet};

use super::*;
use crate::content::Id;
use crate::content::defs::{Dialogue, ItemId, MobDef, Unlock};
use crate::content::testing::BUILT_IN;
use crate::language::tests::pseudo_language;
use crate::live::tests::TempDataFolder;
use crate::records::run_summary::{RunEnd, RunSummary};
use crate::sim::state::{
    Active, ActiveDialogue, Body, DialogueLine, DialogueText, GroundItem, InRoom, Kind, Player, SimId, UseTarget,
};
use crate::ui::menus::RunRequest;
use crate::ui::painter::VOID;

/// The smallest screen that the interface is laid out for.
const SCREEN: UVec2 = UVec2::new(1100, 720);

/// What egui drew on the last frame: each text, and the plate that it starts on.
#[derive(Resource, Default)]
struct DrawnTexts(Vec<(String, egui::Rect, Option<egui::Rect>)>);

fn collect_texts(output: Single<&EguiFullOutput>, mut drawn: ResMut<DrawnTexts>) {
    let mut plates = Vec::new();
    drawn.0.clear();
    for clipped in output.0.iter().flat_map(|output| &output.shapes) {
        match &clipped.shape {
            Shape::Path(path) if path.points.len() == 8 => plates.push(egui::Rect::from_points(&path.points)),
            Shape::Text(text) if text.fallback_color.to_opaque() != VOID && text.galley.text().chars().count() > 1 => {
                let rect = text.galley.mesh_bounds.translate(text.pos.to_vec2()).shrink(1.5);
                let plate = plates.iter().rfind(|plate| plate.contains(rect.center())).copied();
                drawn.0.push((text.galley.text().into(), rect, plate));
            }
            _ => {}
        }
    }
}

/// The game with its renderer taken out, on one thread, whose language is the test's own.
fn start(data: &TempDataFolder) -> Option<App> {
    let live = LiveContent::start(data.layers()).unwrap();
    let mut app = simulation_app(&live.content);
    run::start(app.world_mut(), RunConfig::new(Seed::from(1))).unwrap();
    app.insert_resource(live).insert_resource(Settings { volume: 0, ..default() }).init_resource::<DrawnTexts>();
    app.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
    let started = capture::render_off_screen(&mut app, game_loop::run_management_plugin, SCREEN);
    assert!(started.is_ok() || std::env::var_os("MICROROGUE_REQUIRE_WINDOW").is_none(), "{started:?}");
    started.ok()?;
    app.remove_sub_app(RenderApp);
    app.add_systems(
        PostUpdate,
        collect_texts.after(EguiPostUpdateSet::EndPass).before(EguiPostUpdateSet::ProcessOutput),
    );
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
    Some(app)
}

/// Adds to `faults` each text that leaves the screen or its plate, or runs into another.
fn check(app: &mut App, screen: &str, faults: &mut BTreeSet<String>) {
    app.update();
    let texts = &app.world().resource::<DrawnTexts>().0;
    assert!(!texts.is_empty(), "{screen}");
    let whole = egui::Rect::from_min_size(default(), egui::vec2(SCREEN.x as f32, SCREEN.y as f32));
    for (index, (text, rect, plate)) in texts.iter().enumerate() {
        if !whole.contains_rect(*rect)
            || plate.is_some_and(|plate| rect.left() < plate.left() || rect.right() > plate.right())
        {
            faults.insert(format!("“{text}” is cut off"));
        }
        let beside =
            texts[..index].iter().filter(|other| other.0 != *text && other.2 == *plate && other.1.intersects(*rect));
        faults.extend(beside.map(|other| format!("“{text}” runs into “{}”", other.0)));
    }
}

fn begin(app: &mut App, config: RunConfig) {
    runs::start_new_run(app.world_mut(), config, Session::Playing);
    (0..3).for_each(|_| app.update());
}

fn check_menus(app: &mut App, faults: &mut BTreeSet<String>) {
    begin(app, RunConfig::new(Seed::from(1)));
    let world = app.world_mut();
    let killers = BUILT_IN.all::<MobDef>().filter(|(_, mob)| mob.is_boss()).take(7);
    let history = killers
        .map(|(id, _)| RunSummary { end: RunEnd::KilledBy(BUILT_IN.name(id).into()), ..RunSummary::of_world(world) });
    let history = history.collect();
    let profile = &mut world.resource_mut::<ProfileStore>().into_inner().profile;
    (profile.history, profile.totals.runs, profile.totals.wins) = (history, 99, 9);
    profile.earn_feats(&BUILT_IN);
    assert!(BUILT_IN.all::<Unlock>().any(|(id, _)| profile.has_unlocked(&BUILT_IN, id)));
    runs::leave_run(world);
    world.write_message(RunRequest::WatchLastSeconds);
    app.update();
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
    runs::set_screen(app.world_mut(), Screen::Paused);
    app.update();
    crate::ui::menus::tests::visit_pages(app, |app, page| check(app, page, faults));
    app.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
}

fn check_floors(app: &mut App, faults: &mut BTreeSet<String>) {
    for (players, level) in (0..4).cycle().zip(BUILT_IN.levels()) {
        let config =
            RunConfig { level: Some(level.into()), room: Some("boss".into()), ..RunConfig::new(Seed::from(1)) };
        begin(app, config.with_characters(vec!["gunner".into(); players + 1]));
        check(app, level, faults);
        runs::set_screen(app.world_mut(), Screen::Map);
        check(app, "the map", faults);
    }
}

/// The card of each item, and each line of dialogue.
fn check_cards(app: &mut App, faults: &mut BTreeSet<String>) {
    begin(app, RunConfig::new(Seed::from(1)));
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
    let world = app.world_mut();
    let (player, &body, &room) =
        world.query_filtered::<(Entity, &Body, &InRoom), With<Player>>().single(world).unwrap();
    let (item, &id) = world.query_filtered::<(Entity, &SimId), With<GroundItem>>().iter(world).next().unwrap();
    world.entity_mut(player).insert(UseTarget(Some(id)));
    let relics = BUILT_IN.all().map(|(id, _)| ItemId::Relic(id));
    let others =
        BUILT_IN.all().map(|(id, _)| ItemId::Weapon(id)).chain(BUILT_IN.all().map(|(id, _)| ItemId::Scroll(id)));
    for kind in relics.chain(others) {
        app.world_mut().entity_mut(item).insert((Kind::Item(kind), body, room, Active));
        check(app, "a card", faults);
        let about = kind.label(&BUILT_IN).about.to_string();
        if !app.world().resource::<DrawnTexts>().0.iter().any(|(text, ..)| *text == about) {
            faults.insert(format!("the card with “{about}” has no place"));
        }
    }
    app.world_mut().entity_mut(player).insert(UseTarget(None));
    let lines = |(id, dialogue): (Id<Dialogue>, &Dialogue)| (0..dialogue.lines.len()).map(move |line| (id, line));
    for (id, line) in BUILT_IN.all().flat_map(lines) {
        let line = DialogueLine { words: DialogueText::Dialogue(id), line, age: Ticks(999), room: room.0 };
        app.world_mut().entity_mut(player).insert(ActiveDialogue(Some(line)));
        check(app, "a dialogue", faults);
    }
    app.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
}

#[test]
fn no_text_is_cut_off_or_runs_into_another_in_any_language() {
    let pseudo = pseudo_language(&BUILT_IN.untranslated(&"qps".parse().unwrap()));
    let data = TempDataFolder::with(&[("mods/pseudo/assets/languages/qps/all.ftl", &pseudo)]);
    let Some(mut app) = start(&data) else { return };
    let mut faults = BTreeSet::new();
    for language in ["es", "ru", "qps"] {
        app.world_mut().resource_mut::<Settings>().language = Some(language.into());
        check_menus(&mut app, &mut faults);
        check_floors(&mut app, &mut faults);
        check_cards(&mut app, &mut faults);
    }
    assert!(app.world().resource::<DrawnTexts>().0.iter().any(|(text, ..)| text.starts_with("øñ")));
    assert!(faults.is_empty(), "{faults:#?}");
}
