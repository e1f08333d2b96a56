//! Connects the editor to the game. The preview uses the game's camera, and a playtest runs the normal simulation.

use bevy::input::common_conditions::input_just_pressed;
use bevy::prelude::*;
use bevy::window::FileDragAndDrop;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, vec2};

use super::sandbox::RunningSandbox;
use super::scene::{PreviewError, PreviewScene};
use super::{Editor, EditorError, Tab, widgets};
use crate::dungeon::Seed;
use crate::live::{self, ContentVersion, LiveContent};
use crate::sim::state::Run;
use crate::sim::{RunConfig, run};
use crate::ui::input::shortcuts;
use crate::ui::menus::{Quit, RunRequest};
use crate::ui::painter::{MARGIN, UiPainterParam};
use crate::view::camera::CameraRig;
use crate::view::screen::Screen;

pub(crate) fn plugin(app: &mut App) {
    app.insert_state(Screen::Editing).init_resource::<LoadedScene>();
    let is_editing = || in_state(Screen::Editing);
    let scene_systems = (update_scene.run_if(is_editing()), restart_playtest.run_if(on_message::<RunRequest>));
    app.add_systems(RunFixedMainLoop, scene_systems.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop));
    app.add_systems(Update, (return_to_editor.run_if(input_just_pressed(KeyCode::F5)).run_if(not(is_editing())), quit));
    app.add_plugins((shortcuts::plugin, super::sandbox::plugin)).add_systems(Update, take_dropped_files);
    app.add_systems(OnExit(Screen::Editing), |mut rig: Single<&mut CameraRig>| rig.pane = None);
    app.add_systems(EguiPrimaryContextPass, (draw.run_if(is_editing()), draw_return_hint.run_if(not(is_editing()))));
}

/// The scene that is loaded into the world, and the version of the content that it was built from.
#[derive(Resource, Default)]
struct LoadedScene(Option<(ContentVersion, Option<PreviewScene>)>);

/// Replaces the run with `scene`. If that fails, the run is any that goes with the latest content.
fn load_scene(world: &mut World, scene: Option<PreviewScene>, is_played: bool) -> Result<(), PreviewError> {
    live::install_latest(world);
    world.remove_resource::<RunningSandbox>();
    let started = scene.as_ref().map(|scene| scene.start(world, is_played)).transpose();
    world.insert_resource(LoadedScene(Some((world.resource::<LiveContent>().version, scene))));
    if !matches!(started, Ok(Some(_))) {
        run::start(world, RunConfig::new(Seed::from(1))).expect("the campaign needs no level by name");
    }
    if let Some(sandbox) = started?.flatten() {
        world.insert_resource(RunningSandbox::new(sandbox));
    }
    Ok(())
}

fn update_scene(world: &mut World) {
    let content_version = world.resource::<LiveContent>().version;
    let is_up_to_date = world.resource::<LiveContent>().is_up_to_date();
    let mut editor = world.resource_mut::<Editor>();
    if is_up_to_date && let Some(scene) = editor.pending_playtest.take() {
        return play(world, scene);
    }
    let preview = if editor.tab == Tab::Content { editor.definitions.scene() } else { editor.rooms.scene() };
    if world.resource::<LoadedScene>().0 != Some((content_version, preview.clone())) {
        // The panel already shows why there is nothing to preview.
        _ = load_scene(world, preview, false);
    }
}

fn play(world: &mut World, scene: PreviewScene) {
    let screen = match load_scene(world, Some(scene), true) {
        Ok(()) => Screen::Playing,
        Err(cause) => {
            world.resource_mut::<Editor>().message = Some(Err(EditorError::Play(cause)));
            Screen::Editing
        }
    };
    world.resource_mut::<NextState<Screen>>().set(screen);
}

fn take_dropped_files(
    mut drops: MessageReader<FileDragAndDrop>,
    mut editor: ResMut<Editor>,
    mut live: ResMut<LiveContent>,
) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            editor.take_dropped_file(&mut live, path_buf);
        }
    }
}

fn restart_playtest(world: &mut World) {
    if let Some((_, Some(scene))) = world.resource::<LoadedScene>().0.clone() {
        play(world, scene);
    }
}

fn return_to_editor(mut loaded: ResMut<LoadedScene>, mut next: ResMut<NextState<Screen>>) {
    loaded.0 = None;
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
        commands.run_system_cached(return_to_editor);
    }
    if editor.has_quit {
        exit.write_default();
    }
}

fn draw(
    mut painter_param: UiPainterParam,
    screen: Res<State<Screen>>,
    mut editor: ResMut<Editor>,
    mut live: ResMut<LiveContent>,
    sandbox: Option<Res<RunningSandbox>>,
    run: Res<Run>,
    camera: Single<(&mut CameraRig, &Camera, &GlobalTransform)>,
) -> Result {
    let (mut rig, camera, camera_transform) = camera.into_inner();
    let painter = painter_param.get()?;
    let context = painter.ctx().clone();
    if screen.is_changed() {
        context.set_zoom_factor(1.0);
        widgets::apply_theme(&context);
    }
    let full_screen = egui::UiBuilder::new().max_rect(painter.screen).layer_id(egui::LayerId::background());
    if let Some(sandbox) = sandbox {
        sandbox.draw_paths(&painter, editor.definitions.sandbox.pane, (camera, camera_transform), run.ticks);
    }
    editor.show(&mut egui::Ui::new(context.clone(), "editor".into(), full_screen), &mut live, Some(painter));
    let pane = if editor.tab == Tab::Content { editor.definitions.sandbox.pane } else { editor.rooms.preview.pane };
    let pane = pane * context.zoom_factor();
    rig.pane = Some(Rect::new(pane.min.x, pane.min.y, pane.max.x, pane.max.y));
    Ok(())
}

fn draw_return_hint(mut painter_param: UiPainterParam) -> Result {
    let painter = painter_param.get()?;
    painter.key_prompt(painter.screen.left_center() + vec2(MARGIN, 0.0), "F5", "Back to the editor");
    Ok(())
}
