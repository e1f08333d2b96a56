//! Tests of the whole game, rendered off screen and played through simulated gamepad messages.

mod between_runs;
mod languages;
mod mods;
mod picture;

use std::time::Duration;

use bevy::camera::RenderTarget;
use bevy::input::gamepad::{
    GamepadConnection, GamepadConnectionEvent, RawGamepadAxisChangedEvent, RawGamepadButtonChangedEvent,
    RawGamepadEvent,
};
use bevy::time::TimeUpdateStrategy;
use resvg::tiny_skia::Pixmap;

use super::*;
use crate::bot::Bot;
use crate::content::Layers;
use crate::dungeon::Seed;
use crate::settings::{Binding, BindingSlot, InputAction, Quality, Settings};
use crate::sim::state::{Run, Score};
use crate::sim::{Outcome, Simulation, Snapshot};
use crate::view::camera::CameraRig;

const FRAME: Duration = Duration::from_millis(100);

/// Starts the game off screen. Returns `None` if there is no graphics adapter, unless `scripts/test` requires one.
fn start_game(layers: Layers, config: RunConfig, settings: Settings, session: Session) -> Option<App> {
    start_game_with(layers, config, settings, session, game_loop::run_management_plugin)
}

fn start_game_with(
    layers: Layers,
    config: RunConfig,
    settings: Settings,
    session: Session,
    plugin: fn(&mut App),
) -> Option<App> {
    let live = LiveContent::start(layers).unwrap();
    let mut app = simulation_app(&live.content);
    run::start(app.world_mut(), config).unwrap();
    app.insert_resource(session)
        .insert_resource(live)
        .insert_resource(settings)
        .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
    let started = capture::render_off_screen(&mut app, plugin, UVec2::new(160, 90));
    assert!(started.is_ok() || std::env::var_os("MICROROGUE_REQUIRE_WINDOW").is_none(), "{started:?}");
    started.ok().map(|_| app)
}

fn plug_in_gamepad(app: &mut App) -> Entity {
    let pad = app.world_mut().spawn_empty().id();
    let connected = GamepadConnection::Connected { name: "pad".into(), vendor_id: None, product_id: None };
    app.world_mut().write_message(GamepadConnectionEvent::new(pad, connected));
    (0..3).for_each(|_| app.update());
    pad
}

/// The game, and the entity of the gamepad that plays it.
struct GamepadGame {
    app: App,
    pad: Entity,
}

impl GamepadGame {
    fn at_title(layers: Layers) -> Option<Self> {
        Self::at_title_with(layers, game_loop::run_management_plugin)
    }

    fn at_title_with(layers: Layers, plugin: fn(&mut App)) -> Option<Self> {
        let settings = Settings { volume: 0, ..default() };
        let mut app = start_game_with(layers, RunConfig::new(Seed::from(1)), settings, Session::Playing, plugin)?;
        app.world_mut().resource_mut::<NextState<Screen>>().set(Screen::Title);
        let pad = plug_in_gamepad(&mut app);
        Some(Self { app, pad })
    }

    /// Presses and releases each of `buttons` in turn.
    fn tap(&mut self, buttons: &[GamepadButton]) {
        for (&button, value) in buttons.iter().flat_map(|button| [(button, 1.0), (button, 0.0)]) {
            self.app
                .world_mut()
                .write_message(RawGamepadEvent::Button(RawGamepadButtonChangedEvent::new(self.pad, button, value)));
            (0..2).for_each(|_| self.app.update());
        }
    }

    fn move_stick(&mut self, axis: GamepadAxis, value: f32) {
        self.app
            .world_mut()
            .write_message(RawGamepadEvent::Axis(RawGamepadAxisChangedEvent::new(self.pad, axis, value)));
    }

    fn screen(&self) -> Screen {
        *self.app.world().resource::<State<Screen>>().get()
    }

    fn run(&self) -> &Run {
        self.app.world().resource()
    }

    /// Runs frames until `condition` holds. Panics with `description` if that takes too long.
    fn run_until(&mut self, description: &str, condition: impl Fn(&Self) -> bool) {
        let is_done = (0..900).any(|_| {
            self.app.update();
            condition(self)
        });
        assert!(is_done, "timed out waiting for {description}");
    }
}

#[test]
fn a_gamepad_alone_goes_from_the_title_through_the_settings_to_a_fight_to_death_and_to_a_new_run() {
    use GamepadButton::*;
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/ambush");
    let layers = Layers { folders: vec![folder.into()], ..default() };
    let Some(mut game) = GamepadGame::at_title(layers) else { return };

    // Settings, assists: one extra heart. Then keys and buttons: "Move up" goes to the left stick's button.
    game.tap(&[DPadUp, DPadUp, South, DPadDown, DPadDown, DPadDown, South, DPadDown, DPadRight, East]);
    game.tap(&[DPadDown, South, DPadRight, DPadRight, South, LeftThumb, East, East]);
    assert_eq!(
        game.app.world().resource::<Settings>().bindings.get(InputAction::Up, BindingSlot::Pad),
        Some(Binding::Pad(LeftThumb))
    );
    // Type a seed of one character, and choose the second playable character.
    game.tap(&[DPadUp, DPadUp, South, DPadDown, South, DPadUp, South, DPadRight, South]);
    assert_eq!((game.screen(), game.run().config.character.as_deref()), (Screen::Playing, Some("knight")));
    assert_eq!((game.run().config.seed.to_string().len(), game.run().config.assists.extra_hearts), (1, 1));

    game.tap(&[Start]);
    assert_eq!(game.screen(), Screen::Paused);
    game.tap(&[East, Select]);
    assert_eq!(game.screen(), Screen::Map);
    game.tap(&[East]);
    // The room may be rotated, so attack in all four directions.
    for (x, y) in [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)] {
        game.move_stick(GamepadAxis::RightStickX, x);
        game.move_stick(GamepadAxis::RightStickY, y);
        game.tap(&[RightTrigger2]);
    }
    assert!(game.app.world().resource::<Score>().floors[0].fights.dealt > 0, "the sword hits the guard");
    game.run_until("death", |game| game.screen() == Screen::Ended);
    assert_eq!(game.run().outcome, Some(Outcome::Died));
    (0..12).for_each(|_| game.app.update());
    game.tap(&[South]);
    assert!(game.screen() == Screen::Playing && game.run().outcome.is_none() && game.run().ticks.0 < 60);
}

#[test]
fn four_players_choose_characters_once_there_are_three_gamepads() {
    use GamepadButton::*;
    let Some(mut game) = GamepadGame::at_title(Layers::default()) else { return };
    game.tap(&[DPadDown, South, DPadDown, DPadDown, South]);
    plug_in_gamepad(&mut game.app);
    game.tap(&[South; 4]);
    assert_eq!(game.screen(), Screen::Title);

    plug_in_gamepad(&mut game.app);
    game.tap(&[South, DPadRight, South, DPadRight, DPadRight, South, South]);
    assert_eq!(game.screen(), Screen::Playing);
    assert_eq!(game.run().config.characters().collect::<Vec<_>>(), ["gunner", "knight", "pyromancer", "gunner"]);
}

#[test]
fn visual_settings_leave_the_state_hash_unchanged_and_the_camera_shakes_only_if_enabled() {
    let all_on = Settings { high_contrast_shots: true, quality: Some(Quality::High), brightness: 170, ..default() };
    let all_off = Settings {
        volume: 0,
        shake: 0,
        hit_pause: false,
        reduced_flashes: true,
        rumble: false,
        interface_scale: 70,
        ..default()
    };
    for (settings, shakes) in [(all_on, true), (all_off, false)] {
        let config = RunConfig { level: Some("library".into()), ..RunConfig::new(Seed::from(1)) };
        let Some(mut app) = start_game(Layers::default(), config.clone(), settings, Session::BotPlaying) else {
            return;
        };
        let mut has_shaken = false;
        while app.world().resource::<Run>().ticks.0 < 900 {
            app.update();
            has_shaken |= app.world_mut().query::<&CameraRig>().single(app.world()).unwrap().shake > 0.0;
        }
        let mut headless = Simulation::new(app.world().resource(), config).unwrap();
        let report = Bot::new(&mut headless).play(&mut headless, Some(app.world().resource::<Run>().ticks.0));
        assert!(report.kills > 3);
        assert_eq!((Snapshot::take(app.world()).hash(), has_shaken), (report.hash, shakes));
    }
}

#[test]
fn a_glyph_is_drawn_on_the_first_frame_that_uses_it() {
    use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};
    #[derive(Resource)]
    struct Text(&'static str);
    fn draw(mut contexts: EguiContexts, text: Res<Text>) -> Result {
        let painter = contexts.ctx_mut()?.debug_painter();
        let font = egui::FontId::proportional(200.0);
        painter.text(egui::pos2(50.0, 100.0), egui::Align2::LEFT_TOP, text.0, font, egui::Color32::WHITE);
        Ok(())
    }
    let Some(mut app) = start_game(Layers::default(), RunConfig::new(Seed::from(1)), default(), Session::Playing)
    else {
        return;
    };
    app.insert_resource(Text("")).add_systems(EguiPrimaryContextPass, draw);
    (0..10).for_each(|_| app.update());
    let mut frame = |text| {
        app.insert_resource(Text(text));
        read_back(&mut app, UVec2::new(160, 90), 1, |_, _| 0)
    };
    for text in ["fl", "Жω", "g7"] {
        let [blank, first, later] = ["", text, text].map(&mut frame);
        assert!(first == later && first != blank, "{text}");
    }
}

/// The next `count` frames. `advance` is as for [`capture::capture_frames`].
fn read_back(app: &mut App, size: UVec2, count: u32, advance: impl FnMut(&mut World, u32) -> u32) -> Vec<Pixmap> {
    let mut targets = app.world_mut().query::<&RenderTarget>();
    let target = targets.iter(app.world()).find_map(RenderTarget::as_image).unwrap().clone();
    let time = app.world_mut().remove_resource::<TimeUpdateStrategy>().unwrap_or_default();
    let mut frames = Vec::new();
    let keep = |frame| {
        frames.push(frame);
        Ok::<_, AppError>(())
    };
    capture::capture_frames(app, &target, size, count, advance, keep).unwrap();
    app.insert_resource(time);
    frames
}
