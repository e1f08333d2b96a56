//! Finds enemies that can never be beaten. A room's doors stay locked until its enemies are dead.

use std::collections::BTreeSet;

use crate::content::defs::{
    CharacterDef, Condition, Effect, Faction, LevelDef, MobDef, Modifier, On, PropDef, ShotDef, Stat, State, Trigger,
};
use crate::content::index::DefIndex;
use crate::content::read_context::Problem;
use crate::content::{Content, Def, Id};

/// Warns of each definition that makes a fight impossible to win.
pub(super) fn unwinnable(content: &Content, index: &DefIndex) -> Vec<Problem> {
    let mut problems = Vec::new();
    let mut warn = |kind: &str, def_index: usize, cause: String| {
        let message = format!("{cause}, so its fights cannot be won; the game ends each after 90 seconds");
        problems.push(Problem::new(&index[kind][def_index].name_span, message));
    };
    // A linked part, such as a worm's segment, dies with the mob that owns it, and an ally does not keep doors locked.
    let parts: BTreeSet<_> = content.all::<MobDef>().flat_map(|(_, mob)| &mob.parts).map(|part| part.mob).collect();
    for (id, mob) in content.all::<MobDef>().filter(|(id, mob)| mob.faction == Faction::Enemies && !parts.contains(id))
    {
        let name = content.name(id);
        if let Some(modifier) = permanent_immunity(mob) {
            warn(MobDef::KIND, id.index(), format!("nothing can hurt the mob `{name}` once it has `{modifier}`"));
        } else if always_respawns(content, Respawnable::Mob(id)) {
            warn(MobDef::KIND, id.index(), format!("the `End` of the mob `{name}` always leads to another `{name}`"));
        }
    }
    for (id, _) in content
        .all::<PropDef>()
        .filter(|&(id, prop)| prop.holds_doors && always_respawns(content, Respawnable::Prop(id)))
    {
        let name = content.name(id);
        warn(PropDef::KIND, id.index(), format!("`{name}` holds the doors, and its `End` always leads to another"));
    }
    for (id, level) in content.all::<LevelDef>() {
        if let Some(modifier) = immunity(&level.difficulty) {
            let cause = format!("the `difficulty` of the level `{}` gives every mob `{modifier}`", content.name(id));
            warn(LevelDef::KIND, id.index(), cause);
        }
    }
    for (id, _) in content.all::<CharacterDef>().filter(|(_, def)| Stat::Damage.factor_from(&def.modifiers) == 0.0) {
        warn(CharacterDef::KIND, id.index(), format!("the character `{}` has `Times(Damage, 0)`", content.name(id)));
    }
    problems
}

/// The RON text of the modifier in `modifiers` that prevents all damage, if there is one.
fn immunity(modifiers: &[Modifier]) -> Option<&'static str> {
    if modifiers.contains(&Modifier::Phased) {
        Some("Phased")
    } else {
        (Stat::Harm.factor_from(modifiers) == 0.0).then_some("Times(Harm, 0)")
    }
}

/// The modifier that makes `mob` immune in a reachable state, if the mob can never again take damage or die by its own
/// effects after entering that state.
fn permanent_immunity(mob: &MobDef) -> Option<&'static str> {
    let ends_mob =
        |effect: &Effect| effect.with_inner().any(|effect| matches!(effect, Effect::Perish | Effect::Become(_)));
    if mob
        .triggers
        .iter()
        .filter(|trigger| !matches!(trigger.on, On::End | On::Hit))
        .flat_map(|t| &t.effects)
        .any(ends_mob)
    {
        return None;
    }
    let states = &mob.behaviour.states;
    let immunity_in = |state: &State| immunity(&mob.modifiers).or(immunity(&state.modifiers));
    let states_reachable_from = |from: usize| {
        let (mut pending, mut seen) = (vec![from], BTreeSet::new());
        while let Some(state_index) = pending.pop() {
            let state = &states[state_index];
            let can_be_true =
                |when: &Condition| immunity_in(state).is_none() || !matches!(when, Condition::HealthBelow(_));
            if seen.insert(state_index) {
                pending.extend(state.next.iter().filter(|next| can_be_true(&next.when)).map(|next| next.state));
            }
        }
        seen
    };
    let can_die_in = |&state_index: &usize| {
        let state = &states[state_index];
        immunity_in(state).is_none()
            || state
                .attacks
                .iter()
                .chain(&state.opening)
                .flat_map(|attack| &attack.steps)
                .flat_map(|step| &step.effects)
                .any(ends_mob)
    };
    let mut immune_states =
        states_reachable_from(0).into_iter().filter(|&state_index| immunity_in(&states[state_index]).is_some());
    immune_states
        .find(|&state_index| !states_reachable_from(state_index).iter().any(can_die_in))
        .and_then(|found| immunity_in(&states[found]))
}

/// A definition whose triggers can spawn another entity when it ends.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Respawnable {
    Mob(Id<MobDef>),
    Prop(Id<PropDef>),
    Shot(Id<ShotDef>),
}

/// Whether the end of `start` always leads to a new entity of the same definition.
fn always_respawns(content: &Content, start: Respawnable) -> bool {
    let (mut pending, mut seen) = (vec![start], BTreeSet::new());
    while let Some(current) = pending.pop() {
        let (triggers, must_be_destroyed) = match current {
            Respawnable::Mob(mob) => (&content[mob].triggers, true),
            Respawnable::Prop(prop) => (&content[prop].triggers, content[prop].holds_doors),
            Respawnable::Shot(shot) => (&content[shot].triggers, true),
        };
        let always_fires = |trigger: &&Trigger| {
            let happens = if must_be_destroyed {
                trigger.on == On::End
            } else {
                matches!(trigger.on, On::After(time) if time.0 == 0.0)
            };
            happens && trigger.condition.is_none()
        };
        for effect in triggers.iter().filter(always_fires).flat_map(|trigger| &trigger.effects) {
            let spawned = match *effect {
                Effect::Summon { mob, .. } => Respawnable::Mob(mob),
                Effect::Become(prop) => Respawnable::Prop(prop),
                Effect::Shoot(pattern) => Respawnable::Shot(pattern.shot),
                _ => continue,
            };
            if spawned == start {
                return true;
            }
            if seen.insert(spawned) {
                pending.push(spawned);
            }
        }
    }
    false
}
