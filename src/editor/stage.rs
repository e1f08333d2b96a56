//! Joins the editor to the game: the preview is the game's own camera, and to play is to let the ticks run.

use bevy::input::common_conditions::input_just_pressed;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, vec2};

use super::scene::Scene;
use super::{Editor, widgets};
use crate::content::Content;
use crate::dungeon::Seed;
use crate::live::{self, ContentVersion, LiveContent};
use crate::sim::{RunConfig, run};
use crate::ui::input::shortcuts;
use crate::ui::menus::{Quit, RunRequest};
use crate::ui::painter::{MARGIN, UiPainterParam};
use crate::view::camera::CameraRig;
use crate::view::screen::Screen;

pub(crate) fn plugin(app: &mut App) {
    app.insert_state(Screen::Editing).init_resource::<Staged>();
    let is_editing = || in_state(Screen::Editing);
    let staging = (set_stage.run_if(is_editing()), play_again.run_if(on_message::<RunRequest>));
    app.add_systems(RunFixedMainLoop, staging.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop));
    app.add_systems(Update, (come_back.run_if(input_just_pressed(KeyCode::F5)).run_if(not(is_editing())), quit));
    app.add_plugins(shortcuts::plugin);
    app.add_systems(OnExit(Screen::Editing), |mut rig: Single<&mut CameraRig>| rig.pane = None);
    app.add_systems(EguiPrimaryContextPass, (draw.run_if(is_editing()), draw_way_back.run_if(not(is_editing()))));
}

/// What the world was last set to.
#[derive(Resource, Default)]
struct Staged(Option<(ContentVersion, Scene)>);

fn install(world: &mut World, scene: Scene) -> Result<(), String> {
    let live = world.resource::<LiveContent>();
    let floor = scene.floor(&live.content);
    world.insert_resource(Staged(Some((live.version, scene))));
    let floor = floor?;
    live::install_latest(world);
    run::start_on(world, floor);
    Ok(())
}

fn set_stage(world: &mut World) {
    let (edition, is_up_to_date) =
        (world.resource::<LiveContent>().version, world.resource::<LiveContent>().is_up_to_date());
    let mut editor = world.resource_mut::<Editor>();
    if let Some(scene) = editor.to_play.take_if(|_| is_up_to_date) {
        return play(world, scene);
    }
    let preview = editor.rooms.scene();
    if let Some(scene) = preview.filter(|scene| world.resource::<Staged>().0 != Some((edition, scene.clone()))) {
        // The room's own panel tells why it cannot be shown.
        _ = install(world, scene);
    }
    if !world.resource::<Content>().is(&world.resource::<LiveContent>().content) {
        live::install_latest(world);
        run::start(world, RunConfig::new(Seed::from(1))).expect("the campaign needs no level by name");
    }
}

fn play(world: &mut World, scene: Scene) {
    let screen = match install(world, scene) {
        Ok(()) => Screen::Playing,
        Err(cause) => {
            world.resource_mut::<Editor>().message = Some(Err(format!("Cannot play: {cause}")));
            Screen::Editing
        }
    };
    world.resource_mut::<NextState<Screen>>().set(screen);
}

fn play_again(world: &mut World) {
    if let Some((_, scene)) = world.resource::<Staged>().0.clone() {
        play(world, scene);
    }
}

fn come_back(mut staged: ResMut<Staged>, mut next: ResMut<NextState<Screen>>) {
    staged.0 = None;
    next.set(Screen::Editing);
}

fn quit(
    mut commands: Commands,
    mut quits: MessageReader<Quit>,
    mut editor: ResMut<Editor>,
    mut exit: MessageWriter<AppExit>,
) {
    if quits.read().count() > 0 {
        editor.ask_to_quit();
        commands.run_system_cached(come_back);
    }
    if editor.has_quit {
        exit.write_default();
    }
}

fn draw(
    mut pens: UiPainterParam,
    screen: Res<State<Screen>>,
    mut editor: ResMut<Editor>,
    mut live: ResMut<LiveContent>,
    mut rig: Single<&mut CameraRig>,
) -> Result {
    let pen = pens.get()?;
    let context = pen.ctx().clone();
    if screen.is_changed() {
        context.set_zoom_factor(1.0);
        widgets::dress(&context);
    }
    let whole = egui::UiBuilder::new().max_rect(pen.screen).layer_id(egui::LayerId::background());
    editor.show(&mut egui::Ui::new(context.clone(), "editor".into(), whole), &mut live, Some(pen));
    let pane = editor.rooms.preview.pane * context.zoom_factor();
    rig.pane = Some(Rect::new(pane.min.x, pane.min.y, pane.max.x, pane.max.y));
    Ok(())
}

fn draw_way_back(mut pens: UiPainterParam) -> Result {
    let pen = pens.get()?;
    pen.key(pen.screen.left_center() + vec2(MARGIN, 0.0), "F5", "Back to the editor");
    Ok(())
}
