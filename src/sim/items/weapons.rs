//! A player's two weapons: swapping, reloading, charging and firing.

use crate::content::defs::{Effect, On, Stat};
use crate::sim::state::prelude::*;

pub(super) fn handle(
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
        players.iter_mut().sort::<&SimId>()
    {
        let intent = intents.of(player);
        if !health.is_alive() {
            continue;
        }
        if let Some(spare) = weapons.spare.filter(|_| intent.presses(Button::Swap)) {
            weapons.spare = Some(weapons.wield(spare));
            cues.write(Cue::Equipped { who });
        }

        let (weapon, origin) = (&content[weapons.hand.weapon], Origin::of(who, kind, body, room.0).willed(request));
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

        let (haste, is_free) =
            (modifiers.times(Stat::Rate), motion.dash.is_none() && request.dash.is_none() && !modifiers.is_stunned);
        if let Some(power) = weapons.squeeze(weapon.action, intent, haste, is_free) {
            weapons.hand.rounds -= 1;
            weapons.cooldown = Ticks::from_secs(1.0 / (weapon.rate.0 * haste).max(0.1));
            (weapons.pull, weapons.charge) = (Ticks::ZERO, 0.0);
            let pattern = weapon.pattern.widened(&modifiers.modifiers);
            volleys.write(Volley { pattern, origin, muzzle: weapon.muzzle.0, power, is_wielded: true });
            effects.push(&weapon.effects, origin.upon(who));
            forced_moves.write(ForcedMove::Push { who, impulse: -request.aim * weapon.recoil.0 * power });
            events.write(GameEvent::by(who, On::Fire, origin));
        }
    }
}

pub(super) fn refill(
    mut active_effects: MessageReader<ActiveEffect>,
    content: Res<Content>,
    sim_entities: Res<SimEntities>,
    mut players: Query<(&Modifiers, &mut Weapons)>,
) {
    for cast in active_effects.read().filter(|cast| cast.effect == Effect::Refill) {
        if let Some((modifiers, mut weapons)) =
            sim_entities.get(cast.origin.target).and_then(|target| players.get_mut(target).ok())
        {
            (weapons.hand.rounds, weapons.reloading) =
                (Weapons::capacity(&content[weapons.hand.weapon], modifiers), Ticks::ZERO);
        }
    }
}
