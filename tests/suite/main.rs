//! The tests of the public interface and of the real executable. They are one program, since each would link Bevy.

mod commands;
mod content;
#[cfg(feature = "window")]
mod desktop;
#[cfg(feature = "window")]
mod devices;
#[cfg(feature = "window")]
mod editor;
#[cfg(feature = "window")]
mod exits;
mod faulty_mods;
mod generator;
mod grid;
mod layers;
mod mods;
#[cfg(feature = "online")]
mod online;
#[cfg(feature = "window")]
mod picture;
mod records;
mod released;
mod routes;
mod runs;
mod sandbox;
mod schema;
mod source_tree;
#[cfg(feature = "window")]
mod window;
mod workshop;
