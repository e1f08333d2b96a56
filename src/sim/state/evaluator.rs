//! Evaluates the content's conditions, selectors and measures against the state of the run.

use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::prelude::*;
use crate::content::defs::{Condition, Filter, ItemId, Measure, Scaled, Selector};

/// The context in which a condition, selector or measure is evaluated. A condition's subject is the origin's source.
#[derive(Clone, Copy)]
pub(crate) struct EvalContext {
    pub origin: Origin,
    /// The item whose definition is being evaluated. Counter names refer to that item's counters.
    pub item: Option<ItemId>,
}

impl EvalContext {
    pub fn counter_owner(&self) -> CounterOwner {
        CounterOwner { entity: self.origin.owner, item: self.item }
    }

    /// A copy with `entity` as the source.
    fn moved_to(self, entity: &EvalEntityItem) -> Self {
        Self { origin: Origin { source: Some(*entity.id), at: entity.body.at, ..self.origin }, ..self }
    }
}

#[derive(QueryData)]
pub(crate) struct EvalEntity {
    pub id: &'static SimId,
    pub kind: &'static Kind,
    pub body: &'static Body,
    pub room: &'static InRoom,
    pub health: Option<&'static Health>,
    pub statuses: Option<&'static Statuses>,
    pub ai: Option<&'static Ai>,
    pub prop_state: Option<&'static PropState>,
    pub movement: Option<(&'static MoveRequest, &'static Motion)>,
    pub belongings: Option<(&'static Weapons, &'static Inventory, &'static Wallet)>,
}

/// Evaluates conditions, selectors and measures. If `rng` is `None`, `Chance` never holds and `Random` selects nothing.
#[derive(SystemParam)]
pub(crate) struct Evaluator<'w, 's> {
    pub content: Res<'w, Content>,
    pub run: Res<'w, Run>,
    /// An effect that sets a counter does so at once, so that the next effect in its list can test it.
    pub counters: ResMut<'w, Counters>,
    score: Res<'w, Score>,
    chain: Res<'w, Chain>,
    surfaces: Res<'w, Surfaces>,
    tiles: CurrentTiles<'w>,
    sim_entities: Res<'w, SimEntities>,
    all: Query<'w, 's, EvalEntity>,
    active: Query<'w, 's, EvalEntity, With<Active>>,
}

impl<'s> Evaluator<'_, 's> {
    pub fn entity(&self, id: impl Into<Option<SimId>>) -> Option<EvalEntityItem<'_, 's>> {
        self.sim_entities.fetch(id, &self.all)
    }

    pub fn holds(&self, condition: &Condition, eval_context: EvalContext, mut rng: Option<&mut SimRng>) -> bool {
        condition.holds(&mut |simple| self.test(simple, eval_context, rng.as_deref_mut()))
    }

    fn test(&self, condition: &Condition, eval_context: EvalContext, mut rng: Option<&mut SimRng>) -> bool {
        let subject = self.entity(eval_context.origin.source);
        let subject = subject.as_ref();
        let target_distance =
            || self.entity(eval_context.origin.target).map(|target| target.body.at.distance(eval_context.origin.at));
        match condition {
            Condition::Alone => subject.is_some_and(|subject| self.is_alone(subject)),
            Condition::Still => subject.is_some_and(|subject| {
                subject.movement.is_none_or(|(request, motion)| request.walk == Vec2::ZERO && motion.dash.is_none())
            }),
            Condition::Walking => {
                subject.and_then(|subject| subject.movement).is_some_and(|(request, _)| request.walk != Vec2::ZERO)
            }
            Condition::Has(status) => {
                subject.and_then(|subject| subject.statuses).is_some_and(|held| held.has(*status))
            }
            Condition::On(surface) => self.surfaces.at(Tile::at(eval_context.origin.at)) == Some(*surface),
            Condition::OnTile(tile) => self.tiles.id(Tile::at(eval_context.origin.at)) == Some(*tile),
            Condition::HealthBelow(fraction) => subject.is_some_and(|subject| {
                subject.health.is_some_and(|health| {
                    (health.points as f32) < health.max_points(&self.content, *subject.kind) as f32 * fraction.0
                })
            }),
            // `+ 1` counts the current tick.
            Condition::After(time) => subject.is_some_and(|subject| {
                let age = subject.ai.map(|ai| ai.state_time).or(subject.prop_state.map(|prop| prop.age));
                age.is_some_and(|age| age.0 + 1 >= time.ticks().0)
            }),
            Condition::TargetWithin(tiles) => target_distance().is_some_and(|distance| distance <= tiles.0),
            Condition::TargetBeyond(tiles) => target_distance().is_some_and(|distance| distance > tiles.0),
            Condition::Counter(name, minimum) => self.counters.get(eval_context.counter_owner(), name) >= minimum.0,
            Condition::AtLeast(measure, minimum) => self.measure(measure, eval_context, rng) >= minimum.0,
            Condition::Is(filter) => subject.is_some_and(|subject| self.passes(filter, subject, eval_context, rng)),
            Condition::Count(selector, minimum) => self.select(selector, eval_context, rng).len() >= minimum.0 as usize,
            Condition::Of(selector, inner) => {
                let found = self.select(selector, eval_context, rng.as_deref_mut());
                found.iter().any(|entity| self.holds(inner, eval_context.moved_to(entity), rng.as_deref_mut()))
            }
            Condition::Chance(chance) => {
                rng.is_some_and(|rng| rng.random::<f32>() < chance.0 * eval_context.origin.strength)
            }
            Condition::Floor(floor) => self.run.floor + 1 >= floor.0 as usize,
            Condition::Kills(kills) => self.score.kills >= kills.0,
            Condition::RoomKills(kills) => self.score.room_kills >= kills.0,
            Condition::Runs(_)
            | Condition::Wins(_)
            | Condition::ItemsMet(_)
            | Condition::PairsFound(_)
            | Condition::Unlocked(_)
            | Condition::Said(_)
            | Condition::AnyRun(_)
            | Condition::LastRun(_)
            | Condition::FirstTime(_) => false,
            Condition::Not(_) | Condition::All(_) | Condition::Any(_) => self.holds(condition, eval_context, rng),
        }
    }

    fn is_alone(&self, subject: &EvalEntityItem) -> bool {
        let Some(own) = subject.kind.mob(&self.content) else { return false };
        !self.active.iter().any(|other| {
            let Some((mob, ai)) = other.kind.mob(&self.content).zip(other.ai) else { return false };
            let is_ally = other.id != subject.id && other.room == subject.room && mob.faction == own.faction;
            is_ally && other.health.is_some_and(Health::is_alive) && ai.disguise(mob).is_none()
        })
    }

    /// The entities that `selector` matches, nearest first.
    pub fn select(
        &self,
        selector: &Selector,
        eval_context: EvalContext,
        mut rng: Option<&mut SimRng>,
    ) -> Vec<EvalEntityItem<'_, 's>> {
        let origin = eval_context.origin;
        let (filter, reach) = match selector {
            Selector::Bearer => return Vec::from_iter(self.entity(origin.owner)),
            Selector::Source => return Vec::from_iter(self.entity(origin.source)),
            Selector::Target => return Vec::from_iter(self.entity(origin.target)),
            Selector::Nearest(filter, reach) | Selector::All(filter, reach) | Selector::Random(filter, reach) => {
                (filter, reach.0)
            }
        };
        let distance = |entity: &EvalEntityItem| entity.body.at.distance(origin.at);
        let is_near = |entity: &EvalEntityItem| entity.room.0 == origin.room && distance(entity) <= reach;
        let is_candidate =
            |entity: &EvalEntityItem| Some(*entity.id) != origin.source && entity.health.is_none_or(Health::is_alive);
        let mut found = Vec::new();
        self.active.iter().filter(|entity| is_near(entity) && is_candidate(entity)).for_each(|near| found.push(near));
        found.sort_by_cached_key(|entity| (bevy::math::FloatOrd(distance(entity)), *entity.id));
        found.retain(|entity| self.passes(filter, entity, eval_context, rng.as_deref_mut()));
        match selector {
            Selector::Nearest(..) => found.truncate(1),
            Selector::Random(..) => {
                let chosen = rng.and_then(|rng| found.choose(&mut rng.0)).map(|entity| *entity.id);
                found.retain(|entity| Some(*entity.id) == chosen);
            }
            _ => {}
        }
        found
    }

    fn passes(
        &self,
        filter: &Filter,
        entity: &EvalEntityItem,
        eval_context: EvalContext,
        mut rng: Option<&mut SimRng>,
    ) -> bool {
        let own = eval_context.origin.cause.faction();
        let faction =
            entity.kind.build(&self.content).map(|_| faction_of(&self.content, *entity.kind, entity.statuses));
        match filter {
            Filter::Enemy => faction.is_some_and(|faction| own.hurts(faction)),
            Filter::Ally => faction == Some(own),
            Filter::Player => matches!(entity.kind, Kind::Player(_)),
            Filter::Mob(mob) => *entity.kind == Kind::Mob(*mob),
            Filter::Prop(prop) => *entity.kind == Kind::Prop(*prop),
            Filter::AnyProp => entity.kind.prop(&self.content).is_some_and(|prop| !prop.is_inert()),
            Filter::Loose => entity.kind.prop(&self.content).is_some_and(|prop| prop.loose_mass().is_some()),
            Filter::Tag(tag) => matches!(entity.kind, Kind::Prop(prop) if self.content.tagged(tag).contains(prop)),
            Filter::With(inner, condition) => {
                self.passes(inner, entity, eval_context, rng.as_deref_mut())
                    && self.holds(condition, eval_context.moved_to(entity), rng)
            }
        }
    }

    pub fn value(
        &self,
        number: &Scaled<impl Copy + Into<f32>>,
        eval_context: EvalContext,
        rng: Option<&mut SimRng>,
    ) -> f32 {
        number.value(|measure| self.measure(measure, eval_context, rng)).min(MAX_COUNT as f32)
    }

    fn measure(&self, measure: &Measure, eval_context: EvalContext, rng: Option<&mut SimRng>) -> u32 {
        let belongings = || self.entity(eval_context.origin.owner).and_then(|owner| owner.belongings);
        match measure {
            Measure::Counter(name) => self.counters.get(eval_context.counter_owner(), name),
            Measure::Count(selector) => self.select(selector, eval_context, rng).len() as u32,
            Measure::Chain => self.chain.length(),
            Measure::Tagged(tag) => belongings().map_or(0, |(weapons, inventory, _)| {
                Build { content: &self.content, weapons, inventory }.count_tagged(*tag) as u32
            }),
            Measure::Coins => belongings().map_or(0, |(.., wallet)| wallet.coins),
            Measure::Load => belongings().map_or(0, |(_, inventory, _)| inventory.load.len() as u32),
            Measure::Laps => self.run.laps(&self.content),
            Measure::Statuses => self
                .entity(eval_context.origin.source)
                .and_then(|source| source.statuses)
                .map_or(0, |statuses| statuses.0.len() as u32),
        }
    }
}
