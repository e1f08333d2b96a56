//! Saves the last seconds of play, or of a replay, as a clip. Another process renders it, so play goes on smoothly and
//! the clip is finished even if the game is closed.

use std::io;
use std::path::{Path, PathBuf};

use bevy::input::common_conditions::input_just_pressed;
use bevy::prelude::*;
use bevy::tasks::Task;
use bevy::tasks::futures::check_ready;

use super::clip::{ClipFormat, without_console};
use crate::content::Layers;
use crate::content::units::Ticks;
use crate::language::tr;
use crate::live::{self, LiveContent};
use crate::records::daily::Date;
use crate::records::{RunRecorder, Session};
use crate::sim::state::Run;
use crate::storage;
use crate::ui::menus::RunRequest;
use crate::ui::toasts::Toasts;
use crate::ui::viewer::ReplayViewer;

const CLIP_KEY: KeyCode = KeyCode::F8;
const CLIP_LENGTH: Ticks = Ticks::from_secs(15.0);

pub(super) fn plugin(app: &mut App) {
    let request = |mut requests: MessageWriter<RunRequest>| _ = requests.write(RunRequest::SaveClip);
    app.init_resource::<ClipSaver>().add_systems(Update, (request.run_if(input_just_pressed(CLIP_KEY)), report));
}

#[derive(Resource, Default)]
pub(super) struct ClipSaver {
    data_folder: Option<PathBuf>,
    /// Gives the file of the clip that is being saved.
    task: Option<Task<io::Result<PathBuf>>>,
}

impl ClipSaver {
    pub fn new(data_folder: Option<&Path>) -> Self {
        Self { data_folder: data_folder.map(Path::to_owned), task: None }
    }
}

/// Starts saving a clip that ends at the tick on screen. Returns a notice for the player.
pub(super) fn save(world: &mut World) -> String {
    let saver = world.resource::<ClipSaver>();
    let Some(data_folder) = saver.data_folder.clone() else { return tr!("clip-no-data-folder") };
    let recording = match (world.resource::<Session>(), world.get_resource::<ReplayViewer>()) {
        _ if saver.task.is_some() => return tr!("clip-busy"),
        (Session::Watching { .. }, Some(viewer)) => viewer.playback.recording.to_file(),
        (session, _) if session.is_recorded() => world.resource::<RunRecorder>().recording_bytes(),
        _ => return tr!("clip-no-recording"),
    };
    let (end, layers) = (world.resource::<Run>().ticks, world.resource::<LiveContent>().files.layers.clone());
    let task = live::task_pool().spawn(async move { render(&recording, end, &data_folder, &layers) });
    world.resource_mut::<ClipSaver>().task = Some(task);
    tr!("clip-saving")
}

fn render(recording: &[u8], end: Ticks, data_folder: &Path, layers: &Layers) -> io::Result<PathBuf> {
    let (folder, extension) = (std::path::absolute(data_folder.join("clips"))?, ClipFormat::best().extension());
    let mut names = (1..).map(|number| folder.join(format!("{}-{number}.replay", Date::today())));
    let replay =
        names.find(|name| !name.exists() && !name.with_extension(extension).exists()).expect("some name is free");
    let clip = replay.with_extension(extension);
    storage::replace(&replay, recording)?;

    let span = format!("{}..{}", Ticks(end.0.saturating_sub(CLIP_LENGTH.0)).secs(), end.secs());
    let mut command = without_console(std::env::current_exe()?);
    command.arg("replay").arg(&replay).args(["--clip", &span, "--out"]).arg(&clip);
    let folders = layers.base.iter().map(|base| ("--base", &**base)).chain([("--data-dir", data_folder)]);
    for (option, folder) in folders.chain(layers.folders.iter().map(|folder| ("--content", &**folder))) {
        command.arg(option).arg(std::path::absolute(folder)?);
    }
    let output = command.output()?;
    if !output.status.success() {
        let cause = String::from_utf8_lossy(&output.stderr).lines().last().unwrap_or_default().replace("error: ", "");
        return Err(io::Error::other(tr!("clip-recording-kept", cause = cause, path = replay.display())));
    }
    storage::remove(&replay).map(|()| clip)
}

fn report(mut saver: ResMut<ClipSaver>, mut toasts: ResMut<Toasts>) {
    let Some(result) = saver.task.as_mut().and_then(check_ready) else { return };
    saver.task = None;
    toasts.post(match result {
        Ok(clip) => tr!("clip-saved", path = clip.display()),
        Err(error) => tr!("clip-failed", error = error),
    });
}
