//! A dash is a move over a fixed distance: a roll, a lunge or a leap. A dash starts fast, slows down, and crosses pits.

use super::prelude::*;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Dash {
    /// The offset from the start to the end, if nothing is in the way.
    pub path: Vec2,
    time: Ticks,
    elapsed: Ticks,
    #[serde(rename = "gait")]
    pub kind: DashKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum DashKind {
    /// The creature is invulnerable for the first `safe` ticks.
    Roll { safe: Ticks },
    /// The creature damages the opponents that it touches.
    Lunge { damage: u32 },
    /// The creature is invulnerable until it lands.
    Leap,
}

impl Dash {
    pub fn new(kind: DashKind, path: Vec2, time: Ticks) -> Self {
        Self { path, time: time.max(Ticks(1)), elapsed: Ticks::ZERO, kind }
    }

    pub fn is_under_way(self) -> bool {
        self.elapsed < self.time
    }

    pub fn time_left(self) -> Ticks {
        Ticks(self.time.0 - self.elapsed.0)
    }

    /// The offset from the current position to the end, if nothing is in the way.
    pub fn path_left(self) -> Vec2 {
        self.path * (1.0 - self.progress() * (1.5 - self.progress() / 2.0))
    }

    /// From 0 at the start to 1 at the end.
    pub fn progress(self) -> f32 {
        self.elapsed.0 as f32 / self.time.0 as f32
    }

    /// In tiles a second. The speed falls linearly from 1.5 to 0.5 times the mean speed.
    pub fn velocity(self) -> Vec2 {
        self.path / self.time.secs() * (1.5 - (self.elapsed.0 as f32 + 0.5) / self.time.0 as f32)
    }

    pub fn is_safe(self) -> bool {
        match self.kind {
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
