//! Gathers each creature's modifiers from its definition, AI state, items and statuses. The only writer of
//! [`Modifiers`].

use crate::content::defs::{Condition, Footing, ItemId, Modifier, Stat};
use crate::content::units::Factor;
use crate::sim::state::prelude::*;

/// Limits a player's stun. A surface that keeps renewing the status would otherwise stun the player forever.
const LONGEST_PLAYER_STUN: Ticks = Ticks::from_secs(10.0);

pub(super) fn plugin(app: &mut App) {
    app.register_cached_component::<Modifiers>();
    app.add_systems(BuildFloor, (gather, hide_unseen).chain().in_set(BuildSet::Modifiers));
    app.add_systems(Tick, (gather, hide_unseen).chain().in_set(SimSet::Modifiers));
}

/// Appends `modifiers` to `all`, evaluating each `If` and `Plus`.
fn resolve(evaluator: &Evaluator, modifiers: &[Modifier], eval_context: EvalContext, all: &mut Vec<Modifier>) {
    for modifier in modifiers {
        match modifier {
            Modifier::If(condition, inner) if evaluator.holds(condition, eval_context, None) => {
                resolve(evaluator, inner, eval_context, all)
            }
            Modifier::Stills(factor) if evaluator.holds(&Condition::Still, eval_context, None) => {
                all.push(Modifier::Times(Stat::EnemyShotSpeed, Factor(factor.0)));
            }
            Modifier::If(..) | Modifier::Stills(_) => {}
            Modifier::Plus(stat, part) => {
                all.push(Modifier::Times(*stat, Factor(1.0 + evaluator.value(part, eval_context, None))))
            }
            plain => all.push(plain.clone()),
        }
    }
}

pub(super) fn gather(
    evaluator: Evaluator,
    floor: Res<CurrentFloor>,
    creatures: Query<
        (
            &SimId,
            &Kind,
            &Body,
            &InRoom,
            &Health,
            &Statuses,
            Option<&Ai>,
            Option<&Poise>,
            Has<Flung>,
            Equipment,
            &mut Modifiers,
        ),
        With<Active>,
    >,
) {
    let content = &*evaluator.content;
    for (&id, &kind, body, room, health, statuses, ai, poise, is_flung, (items, elite), gathered) in creatures {
        let (gathered, Some(build)) = (gathered.into_inner(), kind.build(content)) else { continue };
        gathered.faction = faction_of(content, kind, Some(statuses));
        gathered.modifiers.clear();
        let origin = Origin { cause: kind.cause_for(gathered.faction), ..Origin::of(id, kind, body, room.0) };
        let mut add = |modifiers: &[Modifier], item| {
            if !modifiers.is_empty() {
                resolve(&evaluator, modifiers, EvalContext { origin, item }, &mut gathered.modifiers);
            }
        };
        match (kind, ai) {
            _ if !health.is_alive() => {}
            (Kind::Player(character), _) => add(&content[character].modifiers, None),
            (Kind::Mob(mob), Some(ai)) => {
                let (mob, state) = (&content[mob], ai.state(&content[mob]));
                add(&mob.modifiers, None);
                add(&state.modifiers, None);
                add(elite.and_then(|elite| elite.def(content)).map_or(&[], |elite| &elite.modifiers), None);
                if mob.faction == Faction::Enemies {
                    add(&content[floor.level].difficulty, None);
                }
                gathered.scale = state.scale;
            }
            _ => {}
        }
        if health.is_alive() {
            for abilities in evaluator.run.abilities(content, kind) {
                add(&abilities.modifiers, None);
            }
        }
        if let Some((inventory, weapons)) = items {
            // Sorted by id, so that the order in which relics were picked up does not matter.
            let mut relics = inventory.relics.clone();
            relics.sort();
            for relic in relics {
                add(&content[relic].modifiers, Some(ItemId::Relic(relic)));
            }
            add(&content[weapons.hand.weapon].modifiers, Some(ItemId::Weapon(weapons.hand.weapon)));
            for &pair in &inventory.pairs {
                add(&content[pair].modifiers, None);
            }
            add(inventory.dip(weapons.hand.weapon).map(Modifier::Element).as_slice(), None);
            gathered.weapon = weapons.with_modifiers(content);
        }
        for status in statuses.defs(content) {
            add(&status.modifiers, None);
        }

        let is_staggered = poise.is_some_and(Poise::is_staggered);
        if is_staggered {
            gathered.modifiers.push(Modifier::Times(Stat::Harm, content.rules().poise.harm));
        }
        let has_stun = statuses
            .stunning(content)
            .any(|(active, duration)| ai.map_or(active.age < LONGEST_PLAYER_STUN, |ai| ai.stuns.still_stuns(duration)));
        gathered.is_stunned = is_staggered || is_flung || has_stun && !gathered.has(Modifier::Steady);
        if gathered.is_stunned || ai.is_some_and(|ai| matches!(ai.phase, AiPhase::Recovering(_))) {
            gathered.modifiers.retain(|modifier| !matches!(modifier, Modifier::Shield(_)));
        }
        gathered.footing = match build.footing {
            _ if gathered.has(Modifier::Flies) => Footing::Flies,
            Footing::Flies if is_staggered => Footing::Sure,
            Footing::Flies if gathered.is_stunned => Footing::Walks,
            footing => footing,
        };
    }
}

/// Marks a mob as unseen if it has `Unseen` or is in a darkened room, is alive, is not attacking, has no status, and
/// has no player nearby.
pub(super) fn hide_unseen(
    players: Query<&Body, With<Player>>,
    mut creatures: Query<(&Body, &InRoom, &Health, &Statuses, Option<&Ai>, &mut Modifiers), With<Active>>,
) {
    let dark_rooms: Vec<_> =
        creatures.iter().filter_map(|(_, room, .., modifiers)| Some((*room, modifiers.darkness()?))).collect();
    for (body, room, health, statuses, ai, mut modifiers) in &mut creatures {
        let own =
            modifiers.min_of(|modifier| if let Modifier::Unseen(sight) = modifier { Some(sight.0) } else { None });
        let sights = dark_rooms.iter().filter(|(dark, _)| dark == room).map(|&(_, sight)| sight).chain(own);
        modifiers.is_unseen = sights.reduce(f32::min).is_some_and(|sight| {
            let is_quiet = ai.is_some_and(|ai| !ai.is_attacking()) && statuses.is_empty() && health.is_alive();
            is_quiet && players.iter().all(|player| player.at.distance(body.at) > sight)
        });
    }
}
