//! A player's two weapons: swapping, reloading, charging and firing.

use crate::content::defs::{Action, Effect, ItemId, On, Stat, WeaponDef};
use crate::sim::effects::{Cast, Deed, EffectQueue, Origin};
use crate::sim::health::Health;
use crate::sim::movement::{Motion, Shove, Will};
use crate::sim::players::{PRESS_GRACE, Player};
use crate::sim::prelude::*;
use crate::sim::projectiles::Volley;
use crate::sim::traits::Traits;
use crate::sim::{Button, Intent, Intents};

/// The strength of a charged weapon that is let go at once.
const LEAST_POWER: f32 = 0.2;

/// There is always a weapon in hand, so that no locked room is ever faced unarmed.
#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Arms {
    pub hand: Held,
    #[serde(deserialize_with = "extant::option")]
    pub spare: Option<Held>,
    /// Until the magazine is full again. Zero when it is not being reloaded.
    pub reloading: Ticks,
    /// From 0 to 1, for a charged weapon.
    pub charge: f32,
    /// Until the next shot. Swapping does not shorten it.
    cooldown: Ticks,
    /// How much longer a pull of the trigger is remembered.
    pull: Ticks,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Held {
    pub weapon: Id<WeaponDef>,
    pub rounds: u32,
}

impl Arms {
    pub(in crate::sim) fn new(content: &Content, weapon: Id<WeaponDef>) -> Self {
        let hand = Held { weapon, rounds: content[weapon].magazine.0 };
        Self { hand, spare: None, reloading: Ticks::ZERO, charge: 0.0, cooldown: Ticks::ZERO, pull: Ticks::ZERO }
    }

    pub fn capacity(weapon: &WeaponDef, traits: &Traits) -> u32 {
        ((weapon.magazine.0 as f32 * traits.times(Stat::Magazine)).round() as u32).max(1)
    }

    /// From 0 to 1, while it is being reloaded.
    pub fn reloaded(&self, content: &Content, traits: &Traits) -> f32 {
        1.0 - self.reloading.secs() / Self::reload_time(&content[self.hand.weapon], traits).secs()
    }

    fn reload_time(weapon: &WeaponDef, traits: &Traits) -> Ticks {
        Ticks::from_secs(weapon.reload.0 * traits.times(Stat::Reload)).max(Ticks(1))
    }

    /// The one in hand first.
    pub fn items(&self) -> impl Iterator<Item = ItemId> {
        [self.hand].into_iter().chain(self.spare).map(|held| ItemId::Weapon(held.weapon))
    }

    /// Takes `held` in hand, and gives back what was there.
    pub(super) fn wield(&mut self, held: Held) -> Held {
        (self.reloading, self.charge) = (Ticks::ZERO, 0.0);
        std::mem::replace(&mut self.hand, held)
    }

    /// The strength of the shot that `intent` calls for on this tick, if it calls for one and the weapon `is_free`.
    fn squeeze(&mut self, action: Action, intent: Intent, haste: f32, is_free: bool) -> Option<f32> {
        self.cooldown.count_down();
        self.pull.count_down();
        if intent.presses(Button::Fire) {
            self.pull = PRESS_GRACE;
        }
        let (is_held, is_pulled) = (intent.presses(Button::HoldFire), !self.pull.is_zero());
        match action {
            _ if !is_free || !self.cooldown.is_zero() || !self.reloading.is_zero() => None,
            Action::Manual => is_pulled.then_some(1.0),
            Action::Automatic => (is_pulled || is_held).then_some(1.0),
            Action::Charged(time) if is_held => {
                self.charge = (self.charge + TICK * haste / time.0).min(1.0);
                None
            }
            Action::Charged(_) => {
                (is_pulled || self.charge > 0.0).then(|| LEAST_POWER.lerp(1.0, self.charge * self.charge))
            }
        }
    }
}

pub(super) fn handle(
    (content, intents): (Res<Content>, Res<Intents>),
    mut players: Query<(&SimId, &Kind, &Player, &Body, &InRoom, (&Will, &Motion, &Health, &Traits), &mut Arms)>,
    mut effects: ResMut<EffectQueue>,
    (mut volleys, mut shoves): (MessageWriter<Volley>, MessageWriter<Shove>),
    (mut deeds, mut cues): (MessageWriter<Deed>, MessageWriter<Cue>),
) {
    for (&who, &kind, player, body, room, (will, motion, health, traits), mut arms) in
        players.iter_mut().sort::<&SimId>()
    {
        let intent = intents.of(player);
        if !health.is_alive() {
            continue;
        }
        if let Some(spare) = arms.spare.filter(|_| intent.presses(Button::Swap)) {
            arms.spare = Some(arms.wield(spare));
            cues.write(Cue::Equipped { who });
        }

        let (weapon, origin) = (&content[arms.hand.weapon], Origin::of(who, kind, body, room.0).willed(will));
        let capacity = Arms::capacity(weapon, traits);
        if !arms.reloading.is_zero() {
            if arms.reloading.count_down() {
                arms.hand.rounds = capacity;
                deeds.write(Deed::by(who, On::Reload, origin));
            }
        } else if arms.hand.rounds == 0 || intent.presses(Button::Reload) && arms.hand.rounds < capacity {
            arms.reloading = Arms::reload_time(weapon, traits);
            cues.write(Cue::Reloading);
        }

        let (haste, is_free) =
            (traits.times(Stat::Rate), motion.dash.is_none() && will.dash.is_none() && !traits.is_stunned);
        if let Some(power) = arms.squeeze(weapon.action, intent, haste, is_free) {
            arms.hand.rounds -= 1;
            arms.cooldown = Ticks::from_secs(1.0 / (weapon.rate.0 * haste).max(0.1));
            (arms.pull, arms.charge) = (Ticks::ZERO, 0.0);
            let pattern = weapon.pattern.widened(&traits.modifiers);
            volleys.write(Volley { pattern, origin, muzzle: weapon.muzzle.0, power, is_wielded: true });
            effects.push(&weapon.effects, origin.upon(who));
            shoves.write(Shove::Push { who, impulse: -will.aim * weapon.recoil.0 * power });
            deeds.write(Deed::by(who, On::Fire, origin));
        }
    }
}

pub(super) fn refill(
    mut casts: MessageReader<Cast>,
    (content, roster): (Res<Content>, Res<Roster>),
    mut players: Query<(&Traits, &mut Arms)>,
) {
    for cast in casts.read().filter(|cast| cast.effect == Effect::Refill) {
        if let Some((traits, mut arms)) = roster.get(cast.origin.target).and_then(|target| players.get_mut(target).ok())
        {
            (arms.hand.rounds, arms.reloading) = (Arms::capacity(&content[arms.hand.weapon], traits), Ticks::ZERO);
        }
    }
}
