//! Scores what is worth walking to: items to take or buy, chests, offers, the fountain and the stairs.

use serde::{Deserialize, Serialize};

use super::inputs::{BotInputs, BotPlayer, SeenEntityItem};
use super::route;
use super::weapons::item_value;
use crate::content::defs::{Cost, Designation, Effect, Faction, ItemId, On, Trigger};
use crate::grid::Tile;
use crate::sim::Button;
use crate::sim::state::{Availability, Kind, is_useful, price_for, use_trigger};

/// The bot buys a weapon or a scroll only if it values the new one this many times more than the one it would drop.
const UPGRADE_FACTOR: f32 = 1.5;
/// With this much health or less the bot shops at once. The bot never pays with health down to this level.
const LOW_HEALTH: u32 = 3;
/// The bot rerolls a shop only if it then has this many coins left to buy with.
const COINS_AFTER_REROLL: u32 = 35;

/// The bot's progress through a floor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum FloorStage {
    #[default]
    Exploring,
    /// Only the boss's room, and the rooms beyond it, are left to explore.
    Shopping,
    /// Every room has been explored.
    Leaving,
}

/// A reason to walk to an entity.
#[derive(Clone, Copy)]
pub(super) struct BotGoal {
    /// The button to press on arrival.
    pub button: Option<Button>,
    /// The goal with the highest priority goes first. Among equals, the nearest does.
    pub priority: u32,
}

/// The priority of anything that costs nothing, which is above every `effect_priority`.
const FREE_PRIORITY: u32 = 1000;

/// The goal that `entity` offers, if the bot wants anything from it.
pub(super) fn goal_for(
    inputs: &BotInputs,
    me: &BotPlayer,
    entity: &SeenEntityItem,
    stage: FloorStage,
) -> Option<BotGoal> {
    match *entity.kind {
        Kind::Item(item) => item_goal(
            inputs,
            me,
            item,
            entity.ground_item.filter(|ground_item| ground_item.is_open_to(me.player.seat))?.availability,
            stage,
        ),
        Kind::Prop(prop) => {
            let triggers = &inputs.content[prop].triggers;
            let unopened = triggers.iter().enumerate().any(|(index, Trigger { on, effects, .. })| {
                matches!(on, On::Approach(_))
                    && effects.iter().any(|effect| matches!(effect, Effect::Drop(..) | Effect::Choice(..)))
                    && entity.prop_state.is_some_and(|prop_state| !prop_state.has_used(index))
            });
            if unopened {
                Some(BotGoal { button: None, priority: FREE_PRIORITY })
            } else {
                prop_goal(inputs, me, use_trigger(triggers, entity.prop_state)?.1, entity.body.tile(), stage)
            }
        }
        Kind::Player(_) | Kind::Mob(_) => None,
    }
}

fn item_goal(
    inputs: &BotInputs,
    me: &BotPlayer,
    item: ItemId,
    availability: Availability,
    stage: FloorStage,
) -> Option<BotGoal> {
    let content = &*inputs.content;
    let is_for_sale = availability == Availability::ForSale;
    let beats = |other: ItemId| {
        item_value(inputs, me, item) > item_value(inputs, me, other) * if is_for_sale { UPGRADE_FACTOR } else { 1.0 }
    };
    let (is_wanted, button, priority) = match item {
        ItemId::Pickup(pickup) => {
            let priority =
                content[pickup].effects.iter().map(|effect| effect_priority(me, effect)).max().unwrap_or_default();
            let is_wanted = is_useful(content, &content[pickup], *me.kind, me.health) && (priority > 0 || !is_for_sale);
            (is_wanted, (availability != Availability::Free).then_some(Button::Use), priority)
        }
        // The bot leaves a free relic to any player in the room who has fewer.
        ItemId::Relic(_)
            if availability == Availability::Free
                && me.partners.iter().any(|partner| {
                    partner.room == me.room && partner.inventory.relics.len() < me.inventory.relics.len()
                }) =>
        {
            return None;
        }
        ItemId::Relic(_) => (true, Some(Button::Use), 30 + item_value(inputs, me, item) as u32),
        ItemId::Scroll(_) => {
            (me.inventory.scroll.is_none_or(|old| beats(ItemId::Scroll(old.scroll))), Some(Button::Use), 10)
        }
        ItemId::Weapon(_) => {
            let [hand, spare] =
                [Some(me.weapons.hand), me.weapons.spare].map(|held| held.map(|held| ItemId::Weapon(held.weapon)));
            // Taking a weapon drops the one in hand, so the bot first swaps to the worse of its two.
            let must_swap = hand
                .zip(spare)
                .is_some_and(|(hand, spare)| item_value(inputs, me, hand) > item_value(inputs, me, spare));
            let is_wanted = spare.is_none() || hand.into_iter().chain(spare).any(beats);
            (is_wanted, Some(if must_swap { Button::Swap } else { Button::Use }), 20)
        }
    };
    let can_have = !is_for_sale
        || is_time_to_shop(me, stage) && me.wallet.covers(price_for(content, item, me.modifiers), me.health);
    (is_wanted && can_have).then_some(BotGoal {
        button,
        priority: if availability == Availability::Free { FREE_PRIORITY } else { priority },
    })
}

fn prop_goal(inputs: &BotInputs, me: &BotPlayer, trigger: &Trigger, at: Tile, stage: FloorStage) -> Option<BotGoal> {
    let is_offer = |trigger: &Trigger| matches!(trigger.on, On::Offer(..));
    let is_repeatable = |effect: &Effect| match *effect {
        Effect::Become(next) => inputs.content[next].triggers.iter().any(is_offer),
        _ => false,
    };
    let is_acceptable = match trigger.on {
        On::Offer(..) if !me.build(&inputs.content).can_trade(&trigger.effects) => false,
        On::Offer(_, Cost::Coins(price)) if trigger.effects.contains(&Effect::Reroll) => {
            is_time_to_shop(me, stage) && me.wallet.coins >= price.0 + COINS_AFTER_REROLL
        }
        // An offer that can be repeated is a gamble, which the bot refuses.
        On::Offer(..) if trigger.effects.iter().any(is_repeatable) => false,
        On::Offer(_, Cost::Health(points)) => me.health.points > points.0 + LOW_HEALTH,
        On::Offer(_, cost @ Cost::Coins(_)) => {
            is_time_to_shop(me, stage) && me.wallet.covers(me.modifiers.discounted(cost), me.health)
        }
        On::Offer(_, cost) => me.wallet.covers(cost, me.health),
        _ => true,
    };
    let priorities = trigger.effects.iter().map(|effect| match effect {
        Effect::Descend | Effect::Portal if me.leader().is_some() => 0,
        Effect::Descend => {
            u32::from(route::takes_stairs(inputs, at).is_some_and(|at_once| at_once || stage == FloorStage::Leaving))
        }
        _ if me.leader().is_none() && route::is_needed(inputs, effect) => 1,
        Effect::Portal => u32::from(
            !inputs
                .floor
                .rooms()
                .any(|(id, room)| room.designation == Designation::Goal && inputs.visited.contains(id)),
        ),
        Effect::Drop(..) | Effect::Choice(..) if is_offer(trigger) => 25,
        Effect::Summon { mob, .. } if inputs.content[*mob].faction == Faction::Players => 25,
        Effect::Reroll => 2,
        Effect::Dip(_) => 12 * u32::from(me.inventory.dip(me.weapons.hand.weapon).is_none()),
        Effect::Fuse => 26 * u32::from(me.build(&inputs.content).fusion().is_some()),
        Effect::Pawn(_) => 3 * u32::from(me.build(&inputs.content).relic_to_pawn().is_some()),
        other => effect_priority(me, other),
    });
    let priority = priorities.max().filter(|&priority| priority > 0 && is_acceptable)?;
    Some(BotGoal { button: Some(Button::Use), priority })
}

fn is_time_to_shop(me: &BotPlayer, stage: FloorStage) -> bool {
    stage >= FloorStage::Shopping || me.health.points <= LOW_HEALTH
}

/// How much the bot wants `effect`, as a priority.
fn effect_priority(me: &BotPlayer, effect: &Effect) -> u32 {
    match effect {
        Effect::Heal(_) if me.missing_health >= 2 => 200,
        Effect::Heal(_) => me.missing_health * 2,
        Effect::MaxHealth(_) => 60,
        Effect::Armour(_) if me.health.armour < 3 => 15,
        Effect::Keys(_) if me.wallet.keys == 0 => 5,
        _ => 0,
    }
}
