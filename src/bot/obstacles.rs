//! Shoots a prop that has been blocking the bot's way.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::inputs::{BotInputs, BotPlayer};
use crate::content::units::Ticks;
use crate::grid::Tile;
use crate::sim::state::{Mask, Terrain};
use crate::sim::{Button, Intent};

/// How long the bot tries to get past before it fires, and how long it then holds and releases fire in turn.
const WAIT_TIME: Ticks = Ticks::from_secs(2.0);
const FIRE_TIME: Ticks = Ticks::from_secs(1.0);
/// Moving this many tiles counts as progress. A prop this many tiles ahead counts as blocking.
const PROGRESS_DISTANCE: f32 = 1.5;
const PROBE_DISTANCE: f32 = 0.65;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct ObstacleClearer {
    /// Where the bot last made progress.
    from: Vec2,
    /// How long the bot has walked against a prop since then.
    #[serde(rename = "baulked")]
    blocked_for: Ticks,
}

impl ObstacleClearer {
    pub fn shoot_if_blocked(&mut self, inputs: &BotInputs, me: &BotPlayer, intent: Intent) -> Intent {
        let at = me.body.at;
        if at.distance(self.from) > PROGRESS_DISTANCE {
            *self = Self { from: at, blocked_for: Ticks::ZERO };
        }
        let Some(ahead) = prop_ahead(&inputs.terrain, at, intent.walk()) else { return intent };
        self.blocked_for.0 += 1;
        match self.blocked_for.0.checked_sub(WAIT_TIME.0).map(|time| time / FIRE_TIME.0 % 2) {
            Some(0) => intent.aiming_at(ahead.centre() - at).pressing(Button::Fire).pressing(Button::HoldFire),
            Some(_) => Intent::default().walking(intent.walk()).aiming_at(ahead.centre() - at),
            None => intent,
        }
    }
}

/// The tile of the prop that is in the way of a `walk` from `at`: straight ahead, or at one side of a diagonal gap.
fn prop_ahead(terrain: &Terrain, at: Vec2, walk: Vec2) -> Option<Tile> {
    let direction = walk.try_normalize()?;
    let ahead = Tile::at(at + direction * PROBE_DISTANCE);
    if terrain.is(ahead, Mask::PROP) {
        return Some(ahead);
    }
    let sides = [Vec2::X, Vec2::Y].map(|axis| Tile::at(at + (direction * axis).normalize_or_zero()));
    let is_gap = sides.iter().all(|&side| terrain.is(side, Mask::SOLID | Mask::PROP));
    if is_gap { sides.into_iter().find(|&side| terrain.is(side, Mask::PROP)) } else { None }
}
