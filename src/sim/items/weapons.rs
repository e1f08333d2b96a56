//! A player's two weapons: swapping, reloading, charging and firing.

use crate::content::defs::{On, Stat};
use crate::sim::state::prelude::*;

pub(super) fn use_weapons(
    content: Res<Content>,
    intents: Res<Intents>,
    mut players: Query<(
        &SimId,
        &Kind,
        &Player,
        &Body,
        &InRoom,
        (&MoveRequest, &Motion, &Health, &Modifiers),
        &mut Weapons,
    )>,
    mut effects: ResMut<EffectQueue>,
    mut volleys: MessageWriter<Volley>,
    mut forced_moves: MessageWriter<ForcedMove>,
    mut events: MessageWriter<GameEvent>,
    mut cues: MessageWriter<Cue>,
) {
    for (&who, &kind, player, body, room, (request, motion, health, modifiers), mut weapons) in
        players.iter_mut().sorted_by_id(|row| *row.0)
    {
        let intent = intents.of(player);
        if !health.is_alive() {
            continue;
        }
        if intent.presses(Button::Swap)
            && let Some(spare) = weapons.spare
        {
            weapons.spare = Some(weapons.wield(spare));
            cues.write(Cue::Equipped { who });
        }

        let weapon = &content[weapons.hand.weapon];
        let origin = Origin::of(who, kind, body, room.0).aimed_as(request);
        let capacity = Weapons::capacity(weapon, modifiers);
        if !weapons.reloading.is_zero() {
            if weapons.reloading.count_down() {
                weapons.hand.rounds = capacity;
                events.write(GameEvent::by(who, On::Reload, origin));
            }
        } else if weapons.hand.rounds == 0 || intent.presses(Button::Reload) && weapons.hand.rounds < capacity {
            weapons.reloading = Weapons::reload_time(weapon, modifiers);
            cues.write(Cue::Reloading);
        }

        // A newly equipped weapon cannot fire for one tick, until its modifiers have been gathered.
        let is_ready = modifiers.weapon == weapons.with_modifiers(&content);
        let can_fire = is_ready && motion.dash.is_none() && request.dash.is_none() && !modifiers.is_stunned;
        let rate_factor = modifiers.factor(Stat::Rate);
        if let Some(power) = weapons.update_firing(weapon.action, intent, rate_factor, can_fire) {
            weapons.hand.rounds -= 1;
            weapons.cooldown = Ticks::from_secs(1.0 / (weapon.rate.0 * rate_factor).max(0.1));
            (weapons.fire_press, weapons.charge) = (Ticks::ZERO, 0.0);
            let pattern = weapon.pattern.widened(&modifiers.modifiers);
            volleys.write(Volley { pattern, origin, muzzle: weapon.muzzle.0, power, is_wielded: true });
            effects.push(&weapon.effects, origin.with_target(who));
            forced_moves.write(ForcedMove::Push { who, impulse: -request.aim * weapon.recoil.0 * power });
            events.write(GameEvent::by(who, On::Fire, origin));
        }
    }
}

pub(in crate::sim) fn refill(
    In((origin, ())): EffectInput<()>,
    content: Res<Content>,
    sim_entities: Res<SimEntities>,
    mut players: Query<(&SimId, &Kind, &Body, &MoveRequest, &Modifiers, &mut Weapons)>,
    mut events: MessageWriter<GameEvent>,
) {
    let Some((&id, &kind, body, request, modifiers, mut weapons)) = sim_entities.fetch_mut(origin.target, &mut players)
    else {
        return;
    };
    let capacity = Weapons::capacity(&content[weapons.hand.weapon], modifiers);
    weapons.reloading = Ticks::ZERO;
    if std::mem::replace(&mut weapons.hand.rounds, capacity) < capacity {
        events.write(GameEvent::by(id, On::Reload, Origin::of(id, kind, body, origin.room).aimed_as(request)));
    }
}
