//! Why the window or the renderer could not run.

use std::io;
use std::process::ExitStatus;

use crate::content::Diagnostics;
use crate::dungeon::GenerateError;
use crate::records::RecordsError;

#[derive(Debug, thiserror::Error)]
pub(crate) enum AppError {
    #[error("there is no display to open a window on; the game needs a desktop (X11 or Wayland on Linux)")]
    NoDisplay,
    #[error("there is no graphics adapter; the game needs a Vulkan, Metal or DirectX 12 driver")]
    NoGraphicsAdapter,
    /// Any other panic while Bevy starts, with its message.
    #[error("the engine cannot start: {0}")]
    EnginePanicked(String),
    #[error("the renderer failed")]
    RendererFailed,
    #[error("the renderer gave no picture")]
    NoScreenshot,
    #[error("the picture cannot be encoded: {0}")]
    Encode(#[source] io::Error),
    #[error("an MP4 needs the program ffmpeg on the path; install that, or write a .gif")]
    NoFfmpeg,
    #[error("ffmpeg failed: {0}")]
    Ffmpeg(String),
    /// The game panicked. The notice says where the recording of the run is.
    #[error("{}", notice.as_deref().unwrap_or("the game stopped unexpectedly"))]
    Crashed { notice: Option<String> },
    #[error("the content has errors")]
    ContentNotFixed,
    #[error("the game cannot be started again: {0}")]
    Relaunch(#[source] io::Error),
    #[error("the game ended with {0}")]
    RelaunchFailed(ExitStatus),
    #[error(transparent)]
    Generate(#[from] GenerateError),
    #[error(transparent)]
    Restore(#[from] Diagnostics),
    #[error(transparent)]
    Records(#[from] RecordsError),
}
