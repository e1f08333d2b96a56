//! A player's two weapons: swapping, reloading and firing.

use crate::content::defs::{Action, WeaponDef};
use crate::sim::effects::Origin;
use crate::sim::elements::Statuses;
use crate::sim::health::Health;
use crate::sim::movement::{Motion, Shove, Will};
use crate::sim::players::{PRESS_GRACE, Player};
use crate::sim::prelude::*;
use crate::sim::projectiles::Volley;
use crate::sim::{Button, Intents};

/// There is always a weapon in hand, so that no locked room is ever faced unarmed.
#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Arms {
    pub hand: Held,
    pub spare: Option<Held>,
    /// Until the magazine is full again. Zero when it is not being reloaded.
    pub reloading: Ticks,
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
        Self { hand, spare: None, reloading: Ticks::ZERO, cooldown: Ticks::ZERO, pull: Ticks::ZERO }
    }

    /// Takes `held` in hand, and gives back what was there.
    pub(super) fn wield(&mut self, held: Held) -> Held {
        self.reloading = Ticks::ZERO;
        std::mem::replace(&mut self.hand, held)
    }
}

pub(super) fn handle(
    content: Res<Content>,
    intents: Res<Intents>,
    mut players: Query<(&SimId, &Kind, &Player, &Body, &InRoom, (&Will, &Motion, &Health, &Statuses), &mut Arms)>,
    mut volleys: MessageWriter<Volley>,
    mut shoves: MessageWriter<Shove>,
    mut cues: MessageWriter<Cue>,
) {
    for (&who, &kind, player, body, room, (will, motion, health, statuses), mut arms) in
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

        let weapon = &content[arms.hand.weapon];
        if !arms.reloading.is_zero() {
            if arms.reloading.count_down() {
                arms.hand.rounds = weapon.magazine.0;
            }
        } else if arms.hand.rounds == 0 || intent.presses(Button::Reload) && arms.hand.rounds < weapon.magazine.0 {
            arms.reloading = weapon.reload.ticks().max(Ticks(1));
            cues.write(Cue::Reloading);
        }

        arms.cooldown.count_down();
        arms.pull.count_down();
        if intent.presses(Button::Fire) {
            arms.pull = PRESS_GRACE;
        }
        let pulled = !arms.pull.is_zero() || weapon.action == Action::Automatic && intent.presses(Button::HoldFire);
        let rolling = motion.dash.is_some() || will.dash.is_some();
        if pulled && !rolling && !statuses.is_stunned(&content) && arms.cooldown.is_zero() && arms.reloading.is_zero() {
            arms.hand.rounds -= 1;
            (arms.cooldown, arms.pull) = (weapon.interval(), Ticks::ZERO);
            let origin = Origin::of(who, kind, body, room.0).aimed(will.aim);
            volleys.write(Volley { pattern: weapon.pattern, origin, muzzle: weapon.muzzle.0 });
            shoves.write(Shove::Push { who, impulse: -will.aim * weapon.recoil.0 });
        }
    }
}
