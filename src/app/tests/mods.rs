//! Tests of the Mods page, with a gamepad.

use GamepadButton::{DPadRight, DPadUp, South};
use bevy::window::FileDragAndDrop;

use super::*;
use crate::content::defs::MobDef;
use crate::content::pack;
use crate::live::tests::{TempDataFolder, eventually};

impl GamepadGame {
    #[track_caller]
    fn await_rat_health(&mut self, health: u32) {
        eventually(|| {
            self.app.update();
            let content = self.app.world().resource::<Content>();
            content[content.find::<MobDef>("rat").unwrap()].health.0 == health
        });
    }
}

#[test]
fn a_dropped_zip_is_installed_and_a_gamepad_orders_mods_and_switches_them_off() {
    let data = TempDataFolder::with(&[
        ("mods/a/assets/mobs.ron", r#"{"rat": Patch(health: 11)}"#),
        ("new/assets/mobs.ron", r#"{"rat": Patch(health: 12)}"#),
    ]);
    pack::write_zip(&data.file("new"), &data.file("b.zip")).unwrap();
    let live_reload = |app: &mut App| _ = app.add_plugins((game_loop::run_management_plugin, live::plugin));
    let Some(mut game) = GamepadGame::at_title_with(data.layers(), live_reload) else { return };
    game.app
        .world_mut()
        .write_message(FileDragAndDrop::DroppedFile { window: Entity::PLACEHOLDER, path_buf: data.file("b.zip") });
    game.await_rat_health(12);
    game.tap(&[DPadUp, DPadUp, DPadRight, South]);
    game.tap(&[DPadRight, DPadRight, DPadRight, South]);
    game.await_rat_health(11);
    game.tap(&[DPadRight, South]);
    game.await_rat_health(12);
    game.tap(&[DPadUp, South]);
    game.await_rat_health(7);
}
