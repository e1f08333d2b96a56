//! A leap over a set distance: the player's roll, a hound's lunge. It starts fast and slows, and it crosses pits.

use crate::sim::prelude::*;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Dash {
    /// From its start to its end, if nothing is in the way.
    pub path: Vec2,
    time: Ticks,
    elapsed: Ticks,
    safe: Ticks,
    /// Dealt to those of the other side that it touches.
    pub damage: u32,
}

impl Dash {
    pub(in crate::sim) fn new(path: Vec2, time: Ticks) -> Self {
        Self { path, time: time.max(Ticks(1)), elapsed: Ticks::ZERO, safe: Ticks::ZERO, damage: 0 }
    }

    pub(in crate::sim) fn safe_for(self, safe: Ticks) -> Self {
        Self { safe, ..self }
    }

    pub(super) fn dealing(self, damage: u32) -> Self {
        Self { damage, ..self }
    }

    /// From 0 at its start to 1 at its end.
    pub fn progress(self) -> f32 {
        self.elapsed.0 as f32 / self.time.0 as f32
    }

    /// In tiles a second. It falls evenly from one and a half times the mean to half of it.
    pub fn velocity(self) -> Vec2 {
        self.path / self.time.secs() * (1.5 - (self.elapsed.0 as f32 + 0.5) / self.time.0 as f32)
    }

    pub(super) fn is_safe(self) -> bool {
        self.elapsed <= self.safe && !self.safe.is_zero()
    }

    /// The dash a tick later, or `None` if it is over.
    pub(super) fn advanced(self) -> Option<Self> {
        Some(Self { elapsed: Ticks(self.elapsed.0 + 1), ..self }).filter(|dash| dash.elapsed < dash.time)
    }
}
