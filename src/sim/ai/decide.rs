//! One tick of each mob's state machine.

use std::f32::consts::TAU;

use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use rand::RngExt;

use super::flow::{FlowField, FlowFields};
use super::steering::SteeringContext;
use super::targets::{AiTarget, Targets, nearest};
use crate::content::defs::{Footing, MobDef, Steering};
use crate::sim::state::prelude::*;

/// The aim is locked for this long at the end of a wind-up, so that the attack lands where its telegraph shows.
const AIM_LOCK: Ticks = Ticks::from_secs(0.35);
/// A mob notices a hidden target that is nearer than this, in tiles.
const NOTICE_RANGE: f32 = 2.5;
/// No attack reaches this far, in tiles, so beyond this distance a mob skips the line-of-sight test.
const MAX_ATTACK_RANGE: f32 = 11.0;
/// The chance on each tick that a mob starts to circle the other way.
const REVERSE_CHANCE: f64 = 0.008;
/// An ally with nobody to fight stays this near a player, in tiles.
const FOLLOW_DISTANCE: f32 = 2.0;

/// Lists the mobs that change state on this tick, each with the index of its next state, in order of id.
pub(super) fn choose_transitions(
    evaluator: Evaluator,
    terrain: Res<Terrain>,
    targets: Res<Targets>,
    mobs: Query<(&SimId, &Kind, &Body, &InRoom, &Health, &Ai, &Modifiers), With<Active>>,
    mut rng: ResMut<SimRng>,
) -> Vec<(SimId, usize)> {
    let mut ready = Vec::new();
    for (&id, &kind, body, room, health, ai, modifiers) in mobs {
        let Some(mob) = kind.mob(&evaluator.content) else { continue };
        let transitions = &ai.state(mob).next;
        if ai.phase == AiPhase::Roaming && !transitions.is_empty() && health.is_alive() && !modifiers.is_stunned {
            let target = targets.choose(modifiers.faction, body.at, room.0, &terrain).map(|target| target.id);
            ready.push((
                id,
                transitions,
                Origin { target, cause: kind.cause_for(modifiers.faction), ..Origin::of(id, kind, body, room.0) },
            ));
        }
    }
    ready.sort_by_key(|&(id, ..)| id);
    let taken = ready.into_iter().filter_map(|(id, transitions, origin)| {
        let transition = transitions
            .iter()
            .find(|transition| evaluator.holds(&transition.when, EvalContext { origin, item: None }, Some(&mut rng)))?;
        Some((id, transition.state))
    });
    taken.collect()
}

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct MobData {
    id: &'static SimId,
    kind: &'static Kind,
    body: &'static Body,
    room: &'static InRoom,
    health: &'static Health,
    motion: &'static Motion,
    modifiers: &'static Modifiers,
    summoned: Option<&'static Summoned>,
    statuses: &'static Statuses,
    poise: Option<&'static Poise>,
    is_flung: Has<Flung>,
    ai: &'static mut Ai,
    request: &'static mut MoveRequest,
}

#[derive(SystemParam)]
pub(super) struct AiContext<'w, 's> {
    run: Res<'w, Run>,
    rooms: Res<'w, Rooms>,
    terrain: Res<'w, Terrain>,
    content: Res<'w, Content>,
    gases: Res<'w, Gases>,
    flow: Res<'w, FlowFields>,
    targets: Res<'w, Targets>,
    sim_entities: Res<'w, SimEntities>,
    bodies: Query<'w, 's, &'static Body>,
    effects: ResMut<'w, EffectQueue>,
    rng: ResMut<'w, SimRng>,
}

pub(super) fn update_mobs(
    In(transitions): In<Vec<(SimId, usize)>>,
    content: Res<Content>,
    mut mobs: Query<MobData, With<Active>>,
    mut context: AiContext,
    mut cues: MessageWriter<Cue>,
) {
    let awake = mobs.iter_mut().filter_map(|mut mob| {
        mob.request.walk = Vec2::ZERO;
        mob.ai.stuns.advance(mob.statuses.stunning(&content).next().is_some());
        let sleeps_on =
            mob.ai.phase == AiPhase::Asleep && mob.summoned.is_none() && !context.rooms.is_entered(mob.room.0);
        (!sleeps_on).then_some(mob)
    });
    for mut mob in awake.sorted_by_id(|mob| *mob.id) {
        let Some(def) = mob.kind.mob(&content) else { continue };
        // A stun only delays an attack, but being flung or staggered ends it.
        if mob.ai.is_attacking() && (mob.is_flung || mob.poise.is_some_and(Poise::is_staggered)) {
            mob.ai.phase = AiPhase::Recovering(Ticks::ZERO);
        }
        if !mob.health.is_alive() || mob.modifiers.is_stunned || context.targets.players.is_empty() {
            continue;
        }
        let target = context.targets.choose(mob.modifiers.faction, mob.body.at, mob.room.0, &context.terrain);
        let was = mob.ai.phase;
        mob.ai.state_time.0 += u32::from(was != AiPhase::Asleep);
        match was {
            AiPhase::Asleep if context.rooms.is_entered(mob.room.0) => {
                mob.request.aim = context.offset_to(&mob, def, target).normalize_or(mob.request.aim);
                mob.ai.phase = AiPhase::Waking(waking_time(&content, def, mob.summoned.is_some()));
            }
            AiPhase::Asleep => {}
            AiPhase::Waking(mut left) => {
                if left.count_down() {
                    mob.ai.enter(def, 0, mob.modifiers, &mut context.rng);
                } else {
                    mob.ai.phase = AiPhase::Waking(left);
                }
            }
            AiPhase::Roaming => {
                let next =
                    transitions.binary_search_by_key(mob.id, |&(id, _)| id).ok().map(|index| transitions[index].1);
                context.roam(&mut mob, def, target, next);
            }
            AiPhase::WindingUp { .. } => context.wind_up(&mut mob, def, target),
            AiPhase::Recovering(_) => context.recover(&mut mob, def),
        }
        if let Steering::Orbit(radius, rate) = mob.ai.state(def).steer {
            mob.request.walk =
                context.orbit(&mob, def, radius.0, rate.radians_in(context.run.ticks.secs())).unwrap_or_default();
        }
        if mob.ai.phase.step().is_some() && mob.ai.phase.step() != was.step() {
            cues.write(Cue::WindingUp { at: mob.body.at });
        }
    }
}

impl AiContext<'_, '_> {
    /// The offset from the mob to its aim point: the target, or a point ahead of the target if the attack leads.
    fn offset_to(&self, mob: &MobDataItem, def: &MobDef, target: Option<AiTarget>) -> Vec2 {
        let Some(target) = target else { return mob.request.aim * mob.request.aim_distance };
        let ahead = |lead: f32| self.terrain.sweep(target.at, 0.1, target.velocity * lead, Mask::SOLID);
        mob.ai.winding_up(def).map_or(target.at, |(step, _)| ahead(step.lead.0)) - mob.body.at
    }

    fn roam(&mut self, mob: &mut MobDataItem, def: &MobDef, target: Option<AiTarget>, next_state: Option<usize>) {
        let at = mob.body.at;
        let state = mob.ai.state(def);
        let offset = self.offset_to(mob, def, target);
        turn_towards(mob, def, offset);
        if let Some(target) = target {
            mob.request.aim_distance = target.at.distance(at);
        }
        if let Some(next_state) = next_state {
            return mob.ai.enter(def, next_state, mob.modifiers, &mut self.rng);
        }
        let Some(target) = target else { return self.follow_player(mob, def) };
        let distance = mob.request.aim_distance;
        let is_in_a_cloud = self.gases.0.get(&Tile::at(target.at)).is_some_and(|tile| self.content[tile.gas].hides);
        let is_hidden = distance >= NOTICE_RANGE && (is_in_a_cloud || self.terrain.hides(Tile::at(target.at)));
        let sees = !is_hidden && (distance > MAX_ATTACK_RANGE || self.terrain.has_clear_view(at, target.at));
        if mob.ai.attack_cooldown.count_down()
            && sees
            && let Some(attack) = mob.ai.choose_attack(state, distance, &mut self.rng)
        {
            mob.ai.phase = attack;
            return;
        }
        mob.ai.clockwise ^= self.rng.random_bool(REVERSE_CHANCE);
        let flow =
            if mob.modifiers.faction == Faction::Players { &self.flow.to_enemies } else { &self.flow.to_players };
        mob.request.walk = self.steering(mob, def, flow, target.at, sees).steer(state.steer, &mut mob.ai);
    }

    fn follow_player(&self, mob: &mut MobDataItem, def: &MobDef) {
        let Some(player) = nearest(self.targets.players.iter(), mob.body.at) else { return };
        if player.at.distance(mob.body.at) > FOLLOW_DISTANCE && !matches!(mob.ai.state(def).steer, Steering::Stand) {
            mob.request.walk =
                self.steering(mob, def, &self.flow.to_players, player.at, true).steer(Steering::Chase, &mut mob.ai);
            mob.request.aim = mob.request.walk.normalize_or(mob.request.aim);
        }
    }

    fn steering<'a>(
        &'a self,
        mob: &MobDataItem,
        def: &'a MobDef,
        flow: &'a FlowField,
        target: Vec2,
        sees: bool,
    ) -> SteeringContext<'a> {
        SteeringContext {
            terrain: &self.terrain,
            flow,
            build: &def.build,
            flies: matches!(mob.modifiers.footing, Footing::Flies | Footing::Swims),
            at: mob.body.at,
            target,
            sees,
        }
    }

    /// The walk direction towards the mob's slot on the circle around its master. The circle has rotated by `angle`.
    fn orbit(&self, mob: &MobDataItem, def: &MobDef, radius: f32, angle: f32) -> Option<Vec2> {
        let master = mob.summoned?.0?;
        let ring = || self.targets.orbiters.iter().filter(|(other, _)| *other == master);
        let fraction = ring().position(|(_, id)| id == mob.id)? as f32 / ring().count() as f32;
        let centre = self.sim_entities.fetch(master, &self.bodies)?.at;
        let offset = centre + Vec2::from_angle((angle + fraction * TAU) % TAU) * radius - mob.body.at;
        // The mob closes the gap in about a tenth of a second.
        Some((offset * 10.0 / def.build.speed.0).clamp_length_max(1.0))
    }

    fn wind_up(&mut self, mob: &mut MobDataItem, def: &MobDef, target: Option<AiTarget>) {
        let AiPhase::WindingUp { attack, step, mut left } = mob.ai.phase else { return };
        // Each step after the first waits for the previous step's dash to end.
        if step > 0 && mob.motion.dash.is_some() {
            return;
        }
        if left > AIM_LOCK {
            let offset = self.offset_to(mob, def, target);
            turn_towards(mob, def, offset);
            mob.request.aim_distance = offset.length();
        }
        if !left.count_down() {
            mob.ai.phase = AiPhase::WindingUp { attack, step, left };
            return;
        }
        let chosen = mob.ai.attack(def);
        if let Some(finished) = chosen.and_then(|chosen| chosen.steps.get(step)) {
            let origin = Origin::of(*mob.id, *mob.kind, mob.body, mob.room.0).aimed_as(&mob.request);
            let target = target.map(|target| target.id);
            let cause = mob.kind.cause_for(mob.modifiers.faction);
            self.effects.push(&finished.effects, Origin { target, cause, ..origin });
        }
        mob.ai.phase =
            chosen.map_or(AiPhase::Recovering(Ticks::ZERO), |chosen| AiPhase::of_step(attack, chosen, step + 1));
    }

    fn recover(&mut self, mob: &mut MobDataItem, def: &MobDef) {
        let ai = &mut *mob.ai;
        if let AiPhase::Recovering(left) = &mut ai.phase
            && mob.motion.dash.is_none()
            && left.count_down()
        {
            ai.phase = AiPhase::Roaming;
            ai.attack_cooldown = roll_rest(ai.state(def), mob.modifiers, &mut self.rng);
        }
    }
}

/// Turns the mob's aim towards `offset`, limited by its turn rate.
fn turn_towards(mob: &mut MobDataItem, def: &MobDef, offset: Vec2) {
    let aim = mob.request.aim;
    let facing = offset.normalize_or(mob.request.aim);
    mob.request.aim =
        def.turning.map_or(facing, |rate| aim.rotate_towards(facing, rate.radians_in(TICK).abs()).normalize());
}
