//! Shoots a prop that it has been walking against.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::senses::{Me, Senses};
use crate::content::units::Ticks;
use crate::grid::Tile;
use crate::sim::state::Mask;
use crate::sim::{Button, Intent};

/// How long it tries to get past, and then for how long it holds the trigger and lets go of it in turn.
const PATIENCE: Ticks = Ticks::from_secs(2.0);
const SQUEEZE: Ticks = Ticks::from_secs(1.0);
/// It is getting somewhere once it has come this many tiles, and it is against what lies this far ahead.
const HEADWAY: f32 = 1.5;
const AHEAD: f32 = 0.65;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Headway {
    from: Vec2,
    /// The time for which it has walked against a prop since it was there.
    baulked: Ticks,
}

impl Headway {
    pub fn clear_the_way(&mut self, senses: &Senses, me: &Me, intent: Intent) -> Intent {
        let at = me.body.at;
        if at.distance(self.from) > HEADWAY {
            *self = Self { from: at, baulked: Ticks::ZERO };
        }
        let ahead = Tile::at(at + intent.walk().normalize_or_zero() * AHEAD);
        if intent.walk() == Vec2::ZERO || !senses.terrain.is(ahead, Mask::PROP) {
            return intent;
        }
        self.baulked.0 += 1;
        match self.baulked.0.checked_sub(PATIENCE.0).map(|time| time / SQUEEZE.0 % 2) {
            Some(0) => intent.aiming_at(ahead.centre() - at).pressing(Button::Fire).pressing(Button::HoldFire),
            Some(_) => Intent::default().walking(intent.walk()).aiming_at(ahead.centre() - at),
            None => intent,
        }
    }
}
