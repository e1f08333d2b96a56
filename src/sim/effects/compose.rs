//! What the router does with an effect: hands it to a handler, works out its numbers, or queues those inside it.

use bevy::ecs::system::SystemParam;
use rand::seq::IndexedRandom;

use crate::content::defs::{Condition, Effects, Scaled, Selector};
use crate::content::units::{Points, Weight};
use crate::sim::state::prelude::*;

/// `Repeat` repeats at most this often, whatever its number comes to.
const MAX_REPEATS: u32 = 100;

#[derive(SystemParam)]
pub(in crate::sim) struct EffectContext<'w, 's> {
    pub facts: Facts<'w, 's>,
    pub queue: ResMut<'w, EffectQueue>,
    pub routed: ResMut<'w, RoutedEffects>,
    pub rng: ResMut<'w, SimRng>,
    pub cues: MessageWriter<'w, Cue>,
}

/// One effect as it is being routed.
pub(super) struct Routing<'a, 'w, 's> {
    pub context: &'a mut EffectContext<'w, 's>,
    /// Loot among the effects inside it is left out.
    pub is_lootless: bool,
    pub view: EvalContext,
}

impl Routing<'_, '_, '_> {
    /// Has `handler` run with `arguments` when the tick comes to `set`.
    pub fn call<A: Send + Sync + 'static, M>(
        &mut self,
        set: SimSet,
        handler: impl IntoSystem<EffectInput<A>, (), M> + Send + Sync + 'static,
        arguments: A,
    ) {
        let input = (self.view.origin, arguments);
        let call = move |world: &mut World| {
            world.run_system_cached_with(handler, input).expect("a run has what handlers need")
        };
        self.context.routed.calls.push((set, Box::new(call)));
    }

    pub fn eval_number(&mut self, number: &Scaled<impl Copy + Into<f32>>) -> f32 {
        self.context.facts.value(number, self.view, Some(&mut self.context.rng))
    }

    pub fn eval_integer(&mut self, number: &Scaled<Points>) -> u32 {
        self.eval_number(number).round() as u32
    }

    pub fn condition_holds(&mut self, condition: &Condition) -> bool {
        self.context.facts.holds(condition, self.view, Some(&mut self.context.rng))
    }

    pub fn change_counter(&mut self, name: &str, by: &Scaled<Points>, change: fn(u32, u32) -> u32) {
        let (number, owner) = (self.eval_integer(by), self.view.counter_owner());
        let counters = &mut self.context.facts.counters;
        let value = change(counters.get(owner, name), number);
        counters.set(owner, name, value);
    }

    /// Puts `effects` at the head of the queue, so that they come before the rest of the list that holds them.
    pub fn queue_first(&mut self, effects: &Effects, origin: Origin) {
        for effect in QueuedEffect::all(effects, origin).rev() {
            self.context.queue.due.push_front(QueuedEffect { is_lootless: self.is_lootless, ..effect });
        }
    }

    pub fn queue_after(&mut self, effects: &Effects, delay: Ticks) {
        if delay.is_zero() {
            return self.queue_first(effects, self.view.origin);
        }
        let is_lootless = self.is_lootless;
        let effects = QueuedEffect::all(effects, self.view.origin);
        self.context
            .queue
            .push_delayed(effects.map(|effect| QueuedEffect { follows_source: true, is_lootless, ..effect }), delay);
    }

    pub fn repeat(&mut self, effects: &Effects, times: u32, interval: Ticks) {
        for turn in 0..times.min(MAX_REPEATS) {
            self.queue_after(effects, Ticks(turn * interval.0));
        }
    }

    pub fn one_of(&mut self, choices: &[(Weight, Effects)]) {
        if let Ok((_, effects)) = choices.choose_weighted(&mut self.context.rng.0, |(weight, _)| weight.0) {
            self.queue_first(effects, self.view.origin);
        }
    }

    /// Queues `effects` for each entity that `selector` finds, with the origin that `adapt` makes for that.
    pub fn for_each(&mut self, selector: &Selector, effects: &Effects, adapt: fn(Origin, SimId, &Body) -> Origin) {
        let found = self.context.facts.select(selector, self.view, Some(&mut self.context.rng));
        let origins: Vec<_> = found.iter().map(|entity| adapt(self.view.origin, *entity.id, entity.body)).collect();
        for origin in origins.into_iter().rev() {
            self.queue_first(effects, origin);
        }
    }
}
