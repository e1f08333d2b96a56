//! The rules of a level that the schema cannot express, as they depend on other values in the level. A step is one
//! instruction of a level's layout, such as a branch of rooms.

use std::collections::BTreeSet;

use crate::content::Content;
use crate::content::defs::{LevelDef, StepKind};
use crate::content::syntax::RonValue;

/// Whether the field called `field` applies to the struct `parent`. Every field does, except in a step, where that
/// depends on its kind.
pub(super) fn field_applies(content: &Content, parent: RonValue, field: &str) -> bool {
    let kind = parent.get("step").and_then(|kind| content.read::<StepKind>(kind.source()));
    kind.is_none_or(|kind| kind.uses_field(field))
}

/// Where a new item goes in `list`: at the end, except that a step goes before the boss and the goal.
pub(super) fn insert_index(list: RonValue) -> usize {
    let must_follow = |item: RonValue| item.get("step").is_some_and(|kind| ["Boss", "Goal"].contains(&kind.as_str()));
    list.items().position(must_follow).unwrap_or(list.items().len())
}

/// The names that the definition `root` can refer to. `name_kind` is `section` (a region of the floor), `label` (of a
/// step), `group` (of enemies) or `state` (of a mob).
pub(super) fn names(content: &Content, root: RonValue, name_kind: &str) -> Vec<String> {
    match name_kind {
        "section" => keys(root.get("sections")),
        "state" => keys(root.get("behaviour")),
        "label" => labels(root.get("steps")),
        // A room may be used by any level. The reverse order makes `weak` the first of the built-in groups.
        "group" => {
            let groups =
                content.all::<LevelDef>().flat_map(|(_, level)| level.groups.iter().map(|(name, _)| name.clone()));
            groups.collect::<BTreeSet<_>>().into_iter().rev().collect()
        }
        _ => Vec::new(),
    }
}

fn keys(map: Option<RonValue>) -> Vec<String> {
    map.into_iter().flat_map(RonValue::entries).map(|(name, _)| name.as_str().into()).collect()
}

/// The labels of `steps`, including those inside branches.
fn labels(steps: Option<RonValue>) -> Vec<String> {
    let mut names = Vec::new();
    for step in steps.into_iter().flat_map(RonValue::items) {
        names.extend(step.get("label").map(|label| label.as_str().to_owned()));
        names.extend(labels(step.get("step").and_then(|kind| kind.items().next())));
    }
    names
}
