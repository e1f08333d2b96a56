//! Finds triggers whose event never happens to their bearer.

use crate::content::defs::{CharacterDef, MobDef, On, PropDef, RelicDef, ShotDef, Trigger};
use crate::content::scope::Problem;
use crate::content::{Content, Def};

const OF_SHOTS: &[&str] = &["End", "Every", "Catch"];
const OF_ALL_ENTITIES: &[&str] = &["Hit", "End", "Fight", "RoomClear", "Signal", "BossesDead"];
const OF_PROPS: &[&str] = &["Approach", "Use", "Offer", "Touch", "After", "Burn"];
const OF_CREATURES: &[&str] = &["Every", "Suffer", "Land"];
const OF_PLAYERS: &[&str] = &["Roll", "Rolling", "Fire", "Reload", "Wound", "Kill", "RoomKill"];

pub(super) fn never_fired(content: &Content) -> Vec<Problem> {
    let mut problems = Vec::new();
    let of_players = [OF_ALL_ENTITIES, OF_CREATURES, OF_PLAYERS].concat();
    let mut check = |kind: &str, triggers: &[Trigger], events: &[&str], lacks: &dyn Fn(&Trigger) -> Option<&str>| {
        for trigger in triggers {
            let event = event_name(&trigger.on);
            let cause = if !events.contains(&event.as_str()) {
                format!("`{event}` never happens to a {kind}; its events are: {}", events.join(", "))
            } else if trigger.chance.is_some_and(|chance| chance.0 == 0.0) {
                "its `chance` is 0".into()
            } else if let Some(cause) = lacks(trigger) {
                cause.into()
            } else {
                continue;
            };
            problems.push(Problem::new(&trigger.place, format!("this trigger can never fire: {cause}")));
        }
    };
    for (_, shot) in content.all::<ShotDef>() {
        check(ShotDef::KIND, &shot.triggers, OF_SHOTS, &|trigger| {
            (!trigger.when.is_empty()).then_some("a projectile has no statuses for `when` to find")
        });
    }
    for (_, prop) in content.all::<PropDef>() {
        check(PropDef::KIND, &prop.triggers, &[OF_ALL_ENTITIES, OF_PROPS].concat(), &|trigger| match trigger.on {
            On::End if prop.health.is_none() => Some("a decorator with no `health` never breaks"),
            On::Burn if prop.health.is_none() || prop.burn_time.is_none() => {
                Some("a decorator burns only if it has both `health` and a `burn_time`")
            }
            _ => None,
        });
    }
    for (_, mob) in content.all::<MobDef>() {
        check(MobDef::KIND, &mob.triggers, &[OF_ALL_ENTITIES, OF_CREATURES].concat(), &|_| None);
    }
    for (_, character) in content.all::<CharacterDef>() {
        check(CharacterDef::KIND, &character.triggers, &of_players, &|_| None);
    }
    for (_, relic) in content.all::<RelicDef>() {
        check(RelicDef::KIND, &relic.triggers, &[&of_players[..], &["Take"]].concat(), &|_| None);
    }
    problems
}

fn event_name(on: &On) -> String {
    format!("{on:?}").chars().take_while(char::is_ascii_alphabetic).collect()
}
