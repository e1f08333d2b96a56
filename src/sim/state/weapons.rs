//! A player's two weapons.

use super::prelude::*;
use crate::content::defs::{Action, ItemId, Stat, WeaponDef};

/// The power of a charged weapon that is released at once.
pub(crate) const MIN_POWER: f32 = 0.2;

/// A player's weapons. There is always one in hand, so a player is never unarmed in a locked room.
#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Weapons {
    pub hand: HeldWeapon,
    #[serde(deserialize_with = "skip_missing::option")]
    pub spare: Option<HeldWeapon>,
    /// Time until the reload ends, or zero if the weapon is not being reloaded.
    pub reloading: Ticks,
    /// From 0 to 1, for a charged weapon.
    pub charge: f32,
    /// Time until the next shot. Swapping weapons does not shorten it.
    pub cooldown: Ticks,
    /// The remaining time of a buffered fire press.
    #[serde(rename = "pull")]
    pub fire_press: Ticks,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct HeldWeapon {
    pub weapon: Id<WeaponDef>,
    pub rounds: u32,
}

impl HeldWeapon {
    /// `weapon` with a full magazine, before modifiers.
    pub fn loaded(content: &Content, weapon: Id<WeaponDef>) -> Self {
        Self { weapon, rounds: content[weapon].magazine.0 }
    }
}

impl Weapons {
    pub fn new(content: &Content, weapon: Id<WeaponDef>) -> Self {
        let hand = HeldWeapon::loaded(content, weapon);
        Self { hand, spare: None, reloading: Ticks::ZERO, charge: 0.0, cooldown: Ticks::ZERO, fire_press: Ticks::ZERO }
    }

    pub fn capacity(weapon: &WeaponDef, modifiers: &Modifiers) -> u32 {
        ((weapon.magazine.0 as f32 * modifiers.factor(Stat::Magazine)).round() as u32).max(1)
    }

    /// The progress of the current reload, from 0 to 1.
    pub fn reload_progress(&self, content: &Content, modifiers: &Modifiers) -> f32 {
        1.0 - self.reloading.secs() / Self::reload_time(&content[self.hand.weapon], modifiers).secs()
    }

    pub fn reload_time(weapon: &WeaponDef, modifiers: &Modifiers) -> Ticks {
        Ticks::from_secs(weapon.reload.0 * modifiers.factor(Stat::Reload)).max(Ticks(1))
    }

    /// The weapon in hand, if it has modifiers.
    pub fn with_modifiers(&self, content: &Content) -> Option<Id<WeaponDef>> {
        Some(self.hand.weapon).filter(|&weapon| !content[weapon].modifiers.is_empty())
    }

    /// Both weapons, with the one in hand first.
    pub fn items(&self) -> impl Iterator<Item = ItemId> {
        [self.hand].into_iter().chain(self.spare).map(|held| ItemId::Weapon(held.weapon))
    }

    /// Equips `held`, and returns the weapon that was in hand.
    pub fn wield(&mut self, held: HeldWeapon) -> HeldWeapon {
        (self.reloading, self.charge) = (Ticks::ZERO, 0.0);
        std::mem::replace(&mut self.hand, held)
    }

    /// Advances the cooldown and the charge by one tick. Returns the power of the shot if `intent` fires one and
    /// `can_fire` is set.
    pub fn update_firing(&mut self, action: Action, intent: Intent, rate_factor: f32, can_fire: bool) -> Option<f32> {
        self.cooldown.count_down();
        self.fire_press.count_down();
        if intent.presses(Button::Fire) {
            self.fire_press = INPUT_BUFFER_TIME;
        }
        let is_held = intent.presses(Button::HoldFire);
        let is_pulled = !self.fire_press.is_zero();
        match action {
            _ if !can_fire || !self.cooldown.is_zero() || !self.reloading.is_zero() => None,
            Action::Manual => is_pulled.then_some(1.0),
            Action::Automatic => (is_pulled || is_held).then_some(1.0),
            Action::Charged(time) if is_held => {
                self.charge = (self.charge + TICK * rate_factor / time.0).min(1.0);
                None
            }
            Action::Charged(_) => {
                (is_pulled || self.charge > 0.0).then(|| MIN_POWER.lerp(1.0, self.charge * self.charge))
            }
        }
    }
}
