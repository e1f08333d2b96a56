//! A move over a set distance: a roll, a lunge or a leap. It starts fast and slows, and it crosses pits.

use super::prelude::*;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Dash {
    /// From its start to its end, if nothing is in the way.
    pub path: Vec2,
    time: Ticks,
    elapsed: Ticks,
    pub gait: DashKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum DashKind {
    /// Nothing touches it for the first part.
    Roll { safe: Ticks },
    /// It hits those of the other side that it touches.
    Lunge { damage: u32 },
    /// Nothing touches it until it comes down.
    Leap,
}

impl Dash {
    pub fn new(gait: DashKind, path: Vec2, time: Ticks) -> Self {
        Self { path, time: time.max(Ticks(1)), elapsed: Ticks::ZERO, gait }
    }

    pub fn is_under_way(self) -> bool {
        self.elapsed < self.time
    }

    pub fn time_left(self) -> Ticks {
        Ticks(self.time.0 - self.elapsed.0)
    }

    /// From where it is to its end, if nothing is in the way.
    pub fn path_left(self) -> Vec2 {
        self.path * (1.0 - self.progress() * (1.5 - self.progress() / 2.0))
    }

    /// From 0 at its start to 1 at its end.
    pub fn progress(self) -> f32 {
        self.elapsed.0 as f32 / self.time.0 as f32
    }

    /// In tiles a second. It falls evenly from one and a half times the mean to half of it.
    pub fn velocity(self) -> Vec2 {
        self.path / self.time.secs() * (1.5 - (self.elapsed.0 as f32 + 0.5) / self.time.0 as f32)
    }

    pub fn is_safe(self) -> bool {
        match self.gait {
            DashKind::Roll { safe } => self.elapsed <= safe && !safe.is_zero(),
            DashKind::Lunge { .. } => false,
            DashKind::Leap => true,
        }
    }

    /// The dash a tick later, or `None` if it is over.
    pub fn advanced(self) -> Option<Self> {
        Some(Self { elapsed: Ticks(self.elapsed.0 + 1), ..self }).filter(|dash| dash.is_under_way())
    }
}
