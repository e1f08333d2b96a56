//! Runs each mob's `Behaviour`: waking, steering, winding up, attacking and changing state.
//! The only writer of [`Ai`].

mod flow;
mod steering;

use rand::RngExt;

use crate::content::defs::Condition;
use crate::sim::state::prelude::*;
use flow::FlowField;

/// For the last of a wind-up the aim is held, so that what the telegraph shows is what will happen.
const AIM_LOCK: Ticks = Ticks::from_secs(0.35);
/// One who is hidden is noticed from this near all the same, in tiles.
const NOSE: f32 = 2.5;
/// No attack reaches this far, in tiles, so from beyond it a mob does not look for what is in the way.
const FAR: f32 = 11.0;
/// The chance on each tick that a mob starts to circle the other way.
const WHIM: f64 = 0.008;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<FlowField>();
    app.add_systems(Tick, (flow::refresh, think).chain().in_set(SimSet::Ai));
}

fn think(
    content: Res<Content>,
    rooms: Res<Rooms>,
    terrain: Res<Terrain>,
    flow: Res<FlowField>,
    players: Query<(&SimId, &Body, &Motion, &Health), With<Player>>,
    mut mobs: Query<
        (
            &SimId,
            &Kind,
            &Body,
            &InRoom,
            (&Health, &Motion, &Statuses, &Modifiers, Has<Summoned>),
            &mut Ai,
            &mut MoveRequest,
        ),
        With<Active>,
    >,
    mut effects: ResMut<EffectQueue>,
    mut rng: ResMut<SimRng>,
    mut cues: MessageWriter<Cue>,
) {
    let undisguised = mobs.iter().filter(|(_, kind, _, _, (health, ..), ai, _)| {
        health.is_alive() && kind.mob(&content).is_some_and(|mob| ai.disguise(mob).is_none())
    });
    let company: Vec<(SimId, RoomId)> = undisguised.map(|(&id, _, _, room, ..)| (id, room.0)).collect();
    for (&id, &kind, body, &InRoom(room), (health, motion, statuses, modifiers, summoned), mut ai, mut request) in
        mobs.iter_mut().sort::<&SimId>()
    {
        request.walk = Vec2::ZERO;
        let (Some(mob), true) = (kind.mob(&content), health.is_alive() && !modifiers.is_stunned) else {
            continue;
        };
        let ranked = players
            .iter()
            .filter(|(.., health)| health.is_alive())
            .map(|(&id, player, motion, _)| (player.at.distance(body.at), id, player, motion.walk));
        let Some((distance, target, quarry, pace)) = ranked.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)))
        else {
            continue;
        };
        let lead = ai.winding_up(mob).map_or(0.0, |(attack, _)| attack.lead.0);
        let ahead = terrain.sweep(quarry.at, 0.1, pace * lead, Mask::SOLID) - body.at;
        let facing = ahead.normalize_or(request.aim);
        let turned =
            mob.turning.map_or(facing, |rate| request.aim.rotate_towards(facing, rate.within(TICK).abs()).normalize());
        let ai = &mut *ai;
        let state = ai.state(mob);
        let was = ai.phase;
        ai.in_state.0 += u32::from(was != AiPhase::Asleep);

        match &mut ai.phase {
            AiPhase::Asleep if rooms.is_entered(room) => {
                ai.phase = AiPhase::Waking(waking_time(&content, mob, summoned));
                request.aim = facing;
            }
            AiPhase::Asleep => {}
            AiPhase::Waking(left) => {
                if left.count_down() {
                    ai.enter(mob, 0, modifiers, &mut rng);
                }
            }
            AiPhase::Roaming => {
                (request.aim, request.reach) = (turned, distance);
                let is_hidden = distance >= NOSE && terrain.hides(quarry.tile());
                let sees = !is_hidden && (distance > FAR || terrain.has_clear_view(body.at, quarry.at));
                let holds = |condition| match condition {
                    Condition::HealthBelow(part) => (health.points as f32) < mob.health.0 as f32 * part.0,
                    Condition::After(time) => ai.in_state >= time.ticks(),
                    Condition::TargetWithin(tiles) => distance <= tiles.0,
                    Condition::TargetBeyond(tiles) => distance > tiles.0,
                    Condition::Has(status) => statuses.has(status),
                    Condition::Alone => company.iter().all(|&(other, within)| other == id || within != room),
                };
                if let Some(next) = state.next.iter().find(|next| holds(next.when)) {
                    ai.enter(mob, next.state, modifiers, &mut rng);
                } else if ai.rest.count_down()
                    && sees
                    && let Some(attack) = ai.choose_attack(state, distance)
                {
                    ai.phase = attack;
                } else {
                    ai.clockwise ^= rng.random_bool(WHIM);
                    let context = steering::SteeringContext {
                        terrain: &terrain,
                        flow: &flow,
                        build: &mob.build,
                        flies: modifiers.flies(),
                        at: body.at,
                        target: quarry.at,
                        sees,
                    };
                    request.walk = context.steer(state.steer, ai);
                }
            }
            AiPhase::WindingUp { left, .. } => {
                if *left > AIM_LOCK {
                    (request.aim, request.reach) = (turned, ahead.length());
                }
                if left.count_down() {
                    let attack = ai.winding_up(mob).map(|(attack, _)| attack);
                    let origin = Origin::of(id, kind, body, room).willed(&request).upon(target);
                    effects.push(attack.map_or(&[], |attack| &attack.effects), origin);
                    ai.phase = AiPhase::Recovering(attack.map_or(Ticks::ZERO, |attack| attack.recover.ticks()));
                }
            }
            AiPhase::Recovering(left) => {
                if motion.dash.is_none() && left.count_down() {
                    (ai.phase, ai.rest) = (AiPhase::Roaming, rest(state, modifiers, &mut rng));
                }
            }
        }
        if matches!(ai.phase, AiPhase::WindingUp { .. }) && !matches!(was, AiPhase::WindingUp { .. }) {
            cues.write(Cue::WindingUp { at: body.at });
        }
    }
}
