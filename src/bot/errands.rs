//! What is worth walking to: items to take or buy, chests, offers, the fountain and the way down.

use serde::{Deserialize, Serialize};

use super::senses::{Me, Senses, ThingItem};
use super::weapons::liking;
use crate::content::defs::{Cost, Designation, Effect, ItemId, On, Trigger};
use crate::sim::Button;
use crate::sim::state::{Availability, Kind, is_useful, price_for, usage};

/// It pays for a weapon or a scroll only if it likes that this much more than the one to be given up.
const WORTH_PAYING: f32 = 1.5;
/// With this much health or less it does not wait to shop, and it never pays with health down to it.
const LOW_HEALTH: u32 = 3;

/// How far it has come with a floor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Stage {
    #[default]
    Exploring,
    /// Nothing is left to explore but the boss's room, and what lies beyond.
    Shopping,
    Leaving,
}

#[derive(Clone, Copy)]
pub(super) struct Errand {
    /// What to press on getting there.
    pub button: Option<Button>,
    /// Those of the highest go first, and of equals the nearest.
    pub urgency: u32,
}

/// The urgency of what costs nothing, which is above that of any boon.
const FREE: u32 = 1000;

pub(super) fn errand(senses: &Senses, me: &Me, thing: &ThingItem, stage: Stage) -> Option<Errand> {
    match *thing.kind {
        Kind::Item(item) => for_item(
            senses,
            me,
            item,
            thing.ground_item.filter(|ground_item| ground_item.is_open_to(me.player.seat))?.terms,
            stage,
        ),
        Kind::Prop(prop) => {
            let triggers = &senses.content[prop].triggers;
            let unopened = triggers.iter().enumerate().any(|(index, Trigger { on, effects, .. })| {
                matches!(on, On::Approach(_))
                    && effects.iter().any(|effect| matches!(effect, Effect::Drop(..)))
                    && thing.watch.is_some_and(|watch| !watch.has_spent(index))
            });
            if unopened {
                Some(Errand { button: None, urgency: FREE })
            } else {
                for_use(senses, me, usage(triggers, thing.watch)?.1, stage)
            }
        }
        Kind::Player(_) | Kind::Mob(_) => None,
    }
}

fn for_item(senses: &Senses, me: &Me, item: ItemId, terms: Availability, stage: Stage) -> Option<Errand> {
    let (content, is_ware) = (&*senses.content, terms == Availability::ForSale);
    let beats = |other: ItemId| liking(senses, item) > liking(senses, other) * if is_ware { WORTH_PAYING } else { 1.0 };
    let (is_wanted, button, rank) = match item {
        ItemId::Pickup(pickup) => {
            let rank = content[pickup].effects.iter().map(|effect| boon(me, effect)).max().unwrap_or_default();
            let is_wanted = is_useful(content, &content[pickup], *me.kind, me.health) && (rank > 0 || !is_ware);
            (is_wanted, (terms != Availability::Free).then_some(Button::Use), rank)
        }
        // Of the relics that lie free, it leaves its share to a partner who is at hand.
        ItemId::Relic(_)
            if terms == Availability::Free
                && me.partner.as_ref().is_some_and(|partner| {
                    partner.room == me.room && partner.inventory.relics.len() < me.inventory.relics.len()
                }) =>
        {
            return None;
        }
        ItemId::Relic(_) => (true, Some(Button::Use), 30 + liking(senses, item) as u32),
        ItemId::Scroll(_) => {
            (me.inventory.scroll.is_none_or(|old| beats(ItemId::Scroll(old.scroll))), Some(Button::Use), 10)
        }
        ItemId::Weapon(_) => {
            let [hand, spare] =
                [Some(me.weapons.hand), me.weapons.spare].map(|held| held.map(|held| ItemId::Weapon(held.weapon)));
            // A grab gives up the weapon in hand, so that must be the worse of the two.
            let must_swap = hand.zip(spare).is_some_and(|(hand, spare)| liking(senses, hand) > liking(senses, spare));
            let is_wanted = spare.is_none() || hand.into_iter().chain(spare).any(beats);
            (is_wanted, Some(if must_swap { Button::Swap } else { Button::Use }), 20)
        }
    };
    let can_have =
        !is_ware || is_time_to_shop(me, stage) && me.wallet.covers(price_for(content, item, me.modifiers), me.health);
    (is_wanted && can_have).then_some(Errand { button, urgency: if terms == Availability::Free { FREE } else { rank } })
}

fn for_use(senses: &Senses, me: &Me, trigger: &Trigger, stage: Stage) -> Option<Errand> {
    let is_offer = |trigger: &Trigger| matches!(trigger.on, On::Offer(..));
    let comes_back = |effect: &Effect| match *effect {
        Effect::Become(next) => senses.content[next].triggers.iter().any(is_offer),
        _ => false,
    };
    let is_fair = match trigger.on {
        // It does not gamble.
        On::Offer(..) if trigger.effects.iter().any(comes_back) => false,
        On::Offer(_, Cost::Health(points)) => me.health.points > points.0 + LOW_HEALTH,
        On::Offer(_, cost @ Cost::Coins(_)) => {
            is_time_to_shop(me, stage) && me.wallet.covers(me.modifiers.discounted(cost), me.health)
        }
        On::Offer(_, cost) => me.wallet.covers(cost, me.health),
        _ => true,
    };
    let ranks = trigger.effects.iter().map(|effect| match effect {
        Effect::Descend | Effect::Portal if me.leader().is_some() => 0,
        Effect::Descend => u32::from(stage == Stage::Leaving),
        Effect::Portal => u32::from(
            !senses.floor.rooms().any(|(id, room)| room.designation == Designation::Goal && senses.visited.knows(id)),
        ),
        Effect::Drop(..) | Effect::Choice(..) if is_offer(trigger) => 25,
        other => boon(me, other),
    });
    let urgency = ranks.max().filter(|&rank| rank > 0 && is_fair)?;
    Some(Errand { button: Some(Button::Use), urgency })
}

fn is_time_to_shop(me: &Me, stage: Stage) -> bool {
    stage >= Stage::Shopping || me.health.points <= LOW_HEALTH
}

/// How much it would give for `effect`, on the scale of urgency.
fn boon(me: &Me, effect: &Effect) -> u32 {
    match effect {
        Effect::Heal(_) if me.wounds >= 2 => 200,
        Effect::Heal(_) => me.wounds * 2,
        Effect::MaxHealth(_) => 60,
        Effect::Armour(_) if me.health.armour < 3 => 15,
        Effect::Keys(_) if me.wallet.keys == 0 => 5,
        _ => 0,
    }
}
