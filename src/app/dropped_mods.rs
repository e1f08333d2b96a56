//! Installs a zipped mod that is dropped on the game's window.

use bevy::prelude::*;
use bevy::window::FileDragAndDrop;

use crate::language::tr;
use crate::live::LiveContent;
use crate::ui::toasts::Toasts;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, install.run_if(on_message::<FileDragAndDrop>));
}

fn install(mut drops: MessageReader<FileDragAndDrop>, mut live: ResMut<LiveContent>, mut toasts: ResMut<Toasts>) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf: zip, .. } = drop {
            toasts.post(match live.files.install(zip) {
                Ok(name) => tr!("mods-installed", name = name),
                Err(error) => tr!("mods-nothing-was-installed", error = error),
            });
        }
    }
}
