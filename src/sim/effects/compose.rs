//! What the router does with an effect: calls its handler, evaluates its numbers, or queues its nested effects.

use bevy::ecs::system::SystemParam;
use rand::seq::IndexedRandom;

use crate::content::defs::{Condition, Effects, Scaled, Selector};
use crate::content::units::{Points, Weight};
use crate::sim::state::prelude::*;

/// `Repeat` runs its effects at most this many times.
const MAX_REPEATS: u32 = 100;

#[derive(SystemParam)]
pub(in crate::sim) struct EffectContext<'w, 's> {
    pub evaluator: Evaluator<'w, 's>,
    pub queue: ResMut<'w, EffectQueue>,
    pub routed: ResMut<'w, RoutedEffects>,
    pub rng: ResMut<'w, SimRng>,
    pub cues: MessageWriter<'w, Cue>,
}

/// One effect as it is being routed.
pub(super) struct Routing<'a, 'w, 's> {
    pub context: &'a mut EffectContext<'w, 's>,
    /// Nested effects that give loot are skipped.
    pub skips_loot: bool,
    pub eval_context: EvalContext,
}

impl Routing<'_, '_, '_> {
    /// Schedules `handler` to run with `arguments` later in this tick, in `set`.
    pub fn call<A: Send + Sync + 'static, M>(
        &mut self,
        set: SimSet,
        handler: impl IntoSystem<EffectInput<A>, (), M> + Send + Sync + 'static,
        arguments: A,
    ) {
        let input = (self.eval_context.origin, arguments);
        let call = move |world: &mut World| {
            world.run_system_cached_with(handler, input).expect("a run has what handlers need")
        };
        self.context.routed.calls.push((set, Box::new(call)));
    }

    pub fn eval_number(&mut self, number: &Scaled<impl Copy + Into<f32>>) -> f32 {
        self.context.evaluator.value(number, self.eval_context, Some(&mut self.context.rng))
    }

    pub fn eval_integer(&mut self, number: &Scaled<Points>) -> u32 {
        self.eval_number(number).round() as u32
    }

    pub fn condition_holds(&mut self, condition: &Condition) -> bool {
        self.context.evaluator.holds(condition, self.eval_context, Some(&mut self.context.rng))
    }

    pub fn change_counter(&mut self, name: &str, by: &Scaled<Points>, change: fn(u32, u32) -> u32) {
        let (number, owner) = (self.eval_integer(by), self.eval_context.counter_owner());
        let counters = &mut self.context.evaluator.counters;
        let value = change(counters.get(owner, name), number);
        counters.set(owner, name, value);
    }

    /// Puts `effects` at the head of the queue, so that they come before the rest of the list that holds them.
    pub fn queue_first(&mut self, effects: &Effects, origin: Origin) {
        for effect in QueuedEffect::all(effects, origin).rev() {
            self.context.queue.due.push_front(QueuedEffect { skips_loot: self.skips_loot, ..effect });
        }
    }

    pub fn queue_after(&mut self, effects: &Effects, delay: Ticks) {
        if delay.is_zero() {
            return self.queue_first(effects, self.eval_context.origin);
        }
        let skips_loot = self.skips_loot;
        let effects = QueuedEffect::all(effects, self.eval_context.origin);
        self.context
            .queue
            .push_delayed(effects.map(|effect| QueuedEffect { follows_source: true, skips_loot, ..effect }), delay);
    }

    pub fn repeat(&mut self, effects: &Effects, times: u32, interval: Ticks) {
        for turn in 0..times.min(MAX_REPEATS) {
            self.queue_after(effects, Ticks(turn * interval.0));
        }
    }

    pub fn one_of(&mut self, choices: &[(Weight, Effects)]) {
        if let Ok((_, effects)) = choices.choose_weighted(&mut self.context.rng.0, |(weight, _)| weight.0) {
            self.queue_first(effects, self.eval_context.origin);
        }
    }

    /// Queues `effects` for each entity that `selector` finds, with the origin that `adapt` makes for that entity.
    pub fn for_each(&mut self, selector: &Selector, effects: &Effects, adapt: fn(Origin, SimId, &Body) -> Origin) {
        let found = self.context.evaluator.select(selector, self.eval_context, Some(&mut self.context.rng));
        let origins: Vec<_> =
            found.iter().map(|entity| adapt(self.eval_context.origin, *entity.id, entity.body)).collect();
        for origin in origins.into_iter().rev() {
            self.queue_first(effects, origin);
        }
    }
}
