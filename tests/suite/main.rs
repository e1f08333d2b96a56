//! The tests of the public interface and of the real executable. They are one program, since each would link Bevy.

mod commands;
mod content;
#[cfg(feature = "window")]
mod desktop;
#[cfg(feature = "window")]
mod editor;
mod generator;
mod grid;
#[cfg(feature = "window")]
mod picture;
mod records;
mod runs;
mod sandbox;
#[cfg(feature = "window")]
mod window;
