//! How fast ticks follow each other.

use super::prelude::*;

/// How fast time passes, apart from hit pause and assists.
#[derive(Resource, Clone, Copy, PartialEq)]
pub(crate) enum GameSpeed {
    Factor(f32),
    /// No tick is played, though the picture lives on.
    Paused,
}

impl GameSpeed {
    pub fn rate(self) -> f32 {
        if let Self::Factor(rate) = self { rate } else { 1.0 }
    }
}
