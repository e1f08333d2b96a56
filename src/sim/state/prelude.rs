//! The imports that nearly every file of the simulation needs.

pub(in crate::sim) use bevy::prelude::*;
pub(in crate::sim) use serde::{Deserialize, Serialize};

pub(in crate::sim) use super::*;
pub(in crate::sim) use crate::content::units::{TICK, Ticks};
pub(in crate::sim) use crate::content::{Content, Id, skip_missing};
pub(in crate::sim) use crate::dungeon::floor::RoomId;
pub(in crate::sim) use crate::grid::Tile;
