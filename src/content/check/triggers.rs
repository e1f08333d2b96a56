//! Finds triggers that can never fire, and modifiers and attacks that can never do anything.

use crate::content::defs::{
    BearerKind, ChallengeDef, CharacterDef, Condition, EliteDef, FootprintShape, LevelDef, Measure, MobDef, Modifier,
    On, PairDef, PropDef, RelicDef, Scaled, Selector, ShotDef, StatusDef, Trigger, WeaponDef, footprints,
};
use crate::content::index::DefIndex;
use crate::content::read_context::Problem;
use crate::content::{Content, Def};

/// An attack gets a warning if its `range` is more than this many times its reach.
const MAX_RANGE_TO_REACH: f32 = 4.0;

/// Warns of each trigger whose event never happens to its bearer, or whose condition can never be true. The bearer is
/// the shot, prop, mob, player or relic that has the trigger.
pub(super) fn never_fired(content: &Content) -> Vec<Problem> {
    let mut problems = Vec::new();
    let mut check =
        |kind: &str, bearer: BearerKind, triggers: &[Trigger], missing_feature: &dyn Fn(&Trigger) -> Option<&str>| {
            for trigger in triggers {
                let cause = if !trigger.on.bearers().contains(&bearer) {
                    let events = On::examples().into_iter().filter(|on| on.bearers().contains(&bearer));
                    let events = events.map(|on| on.name()).collect::<Vec<_>>().join(", ");
                    format!("`{}` never happens to a {kind}; its events are: {events}", trigger.on.name())
                } else if let On::Other(inner) = &trigger.on
                    && !inner.is_seen_by_others()
                {
                    let events = On::examples().into_iter().filter(On::is_seen_by_others).map(|on| on.name());
                    format!(
                        "`Other` does not work with `{}`, only with: {}",
                        inner.name(),
                        events.collect::<Vec<_>>().join(", ")
                    )
                } else if let Some(cause) =
                    trigger.condition.as_ref().and_then(why_never_true).or(missing_feature(trigger))
                {
                    cause.into()
                } else {
                    continue;
                };
                problems.push(Problem::new(&trigger.span, format!("this trigger can never fire: {cause}")));
            }
        };
    for (_, shot) in content.all::<ShotDef>() {
        check(ShotDef::KIND, BearerKind::Shot, &shot.triggers, &|trigger| {
            let needs_status = requires(trigger.condition.as_ref()?, &|part| matches!(part, Condition::Has(_)));
            needs_status.then_some("a shot has no statuses for `when` to find")
        });
    }
    for (_, prop) in content.all::<PropDef>() {
        check(PropDef::KIND, BearerKind::Prop, &prop.triggers, &|trigger| match trigger.on {
            On::End | On::BeforeDeath if prop.health.is_none() => Some("a prop with no `health` never breaks"),
            On::Sliding | On::Slam | On::Stop if prop.loose_mass().is_none() && prop.moves.is_none() => {
                Some("a prop is flung only if it has a `mass`, and has `health` or does not block walkers")
            }
            On::Burn if prop.health.is_none() || prop.burn_time.is_none() => {
                Some("a prop burns only if it has both `health` and a `burn_time`")
            }
            _ => None,
        });
    }
    for (_, mob) in content.all::<MobDef>() {
        check(MobDef::KIND, BearerKind::Mob, &mob.triggers, &|_| None);
    }
    for (_, character) in content.all::<CharacterDef>() {
        check(CharacterDef::KIND, BearerKind::Player, &character.triggers, &|_| None);
    }
    for (_, weapon) in content.all::<WeaponDef>() {
        check(WeaponDef::KIND, BearerKind::Player, &weapon.triggers, &|_| None);
    }
    for (_, pair) in content.all::<PairDef>() {
        check(PairDef::KIND, BearerKind::Player, &pair.triggers, &|_| None);
    }
    for (_, elite) in content.all::<EliteDef>() {
        check(EliteDef::KIND, BearerKind::Mob, &elite.triggers, &|_| None);
    }
    for (_, challenge) in content.all::<ChallengeDef>() {
        check(CharacterDef::KIND, BearerKind::Player, &challenge.players.triggers, &|_| None);
        for abilities in [&challenge.enemies, &challenge.bosses] {
            check(MobDef::KIND, BearerKind::Mob, &abilities.triggers, &|_| None);
        }
    }
    for (_, relic) in content.all::<RelicDef>() {
        check(RelicDef::KIND, BearerKind::Relic, &relic.triggers, &|_| None);
    }
    problems
}

/// Whether `condition` can be true only if a part that `is_match` accepts is true.
fn requires(condition: &Condition, is_match: &dyn Fn(&Condition) -> bool) -> bool {
    match condition {
        Condition::All(parts) => parts.iter().any(|part| requires(part, is_match)),
        Condition::Any(parts) => parts.iter().all(|part| requires(part, is_match)),
        simple => is_match(simple),
    }
}

fn why_never_true(condition: &Condition) -> Option<&'static str> {
    if requires(condition, &|part| matches!(part, Condition::Chance(chance) if chance.0 == 0.0)) {
        return Some("its `chance` is 0");
    }
    condition.contains(&Condition::is_only_for_feats).then_some("`Runs`, `Wins` and the like are only for feats")
}

/// Finds `If` or `Plus` on shots, and modifiers that depend on chance. Modifiers are recomputed on every tick and after
/// every load, so they must be deterministic.
pub(super) fn misplaced_modifiers(content: &Content, index: &DefIndex) -> Vec<Problem> {
    let mut problems = Vec::new();
    let mut check = |kind: &str, def_index: usize, modifiers: &[Modifier]| {
        for modifier in modifiers.iter().flat_map(Modifier::with_inner) {
            let message = match modifier {
                Modifier::If(..) | Modifier::Plus(..) if kind == ShotDef::KIND => {
                    "a shot cannot have `If` or `Plus`; give it to the weapon or the mob that fires the shot"
                }
                _ if is_random(modifier) => "a modifier cannot depend on `Chance` or `Random`",
                _ => continue,
            };
            problems.push(Problem::new(&index[kind][def_index].name_span, message));
        }
    };
    for (id, mob) in content.all::<MobDef>() {
        check(MobDef::KIND, id.index(), &mob.modifiers);
        mob.behaviour.states.iter().for_each(|state| check(MobDef::KIND, id.index(), &state.modifiers));
    }
    for (id, challenge) in content.all::<ChallengeDef>() {
        challenge
            .all_abilities()
            .iter()
            .for_each(|abilities| check(ChallengeDef::KIND, id.index(), &abilities.modifiers));
    }
    content.all::<CharacterDef>().for_each(|(id, def)| check(CharacterDef::KIND, id.index(), &def.modifiers));
    content.all::<WeaponDef>().for_each(|(id, def)| check(WeaponDef::KIND, id.index(), &def.modifiers));
    content.all::<RelicDef>().for_each(|(id, def)| check(RelicDef::KIND, id.index(), &def.modifiers));
    content.all::<PairDef>().for_each(|(id, def)| check(PairDef::KIND, id.index(), &def.modifiers));
    content.all::<EliteDef>().for_each(|(id, def)| check(EliteDef::KIND, id.index(), &def.modifiers));
    content.all::<ShotDef>().for_each(|(id, def)| check(ShotDef::KIND, id.index(), &def.modifiers));
    content.all::<StatusDef>().for_each(|(id, def)| check(StatusDef::KIND, id.index(), &def.modifiers));
    content.all::<LevelDef>().for_each(|(id, def)| check(LevelDef::KIND, id.index(), &def.difficulty));
    problems
}

fn is_random(modifier: &Modifier) -> bool {
    match modifier {
        Modifier::If(condition, _) => condition.is_random(),
        Modifier::Plus(_, Scaled::Per(measure, _)) => {
            let Measure::Count(selector) = &**measure else { return false };
            matches!(selector, Selector::Random(..)) || selector.has_condition(&Condition::is_random)
        }
        _ => false,
    }
}

/// Finds attacks that consist only of strikes, and whose `range` is far beyond their reach.
pub(super) fn attacks_out_of_reach(content: &Content, index: &DefIndex) -> Vec<Problem> {
    let mut problems = Vec::new();
    for (id, mob) in content.all::<MobDef>() {
        for attack in mob.behaviour.states.iter().flat_map(|state| &state.attacks) {
            let effects = || attack.steps.iter().flat_map(|step| &step.effects);
            let attack_footprints: Vec<_> =
                attack.steps.iter().flat_map(|step| footprints(content, &step.effects)).collect();
            let only_strikes = attack_footprints.len() == effects().count()
                && attack_footprints
                    .iter()
                    .all(|footprint| matches!(footprint.shape, FootprintShape::Slice { .. }) && footprint.damage > 0.0);
            let reach = attack_footprints.iter().filter_map(|footprint| footprint.radius()).reduce(f32::max);
            if let Some(reach) = reach
                && only_strikes
                && reach * MAX_RANGE_TO_REACH < attack.range.0
            {
                let (name, range) = (content.name(id), attack.range.0);
                let message = format!("an attack of `{name}` starts from {range} tiles off, but reaches only {reach}");
                problems.push(Problem::new(&index[MobDef::KIND][id.index()].name_span, message));
            }
        }
    }
    problems
}
