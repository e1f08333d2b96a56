//! Room definitions, which list the props that a room is furnished with, and the sets that levels draw them from.

use std::collections::BTreeMap;

use rand::prelude::*;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Flowing, PropDef, Stance};
use crate::content::read_context::{Problem, Spanned};
use crate::content::units::{Between, Count};
use crate::content::{Content, Id, Weighted, did_you_mean};

/// The props that a room is furnished with. Counts are for each cell of the room.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct RoomDef {
    /// Groups of props that are placed first, if possible on the tiles that the template marks with `d`. The props of a
    /// group stand near each other.
    #[serde(default)]
    pub requires: Vec<Vec<PropChoice>>,
    /// Props that are scattered over the floor.
    #[serde(default)]
    pub floor: Option<Scatter>,
    /// Props for the walls, such as torches. Each prop's own `stance` and `place` decide where it goes.
    #[serde(default)]
    pub walls: Option<Scatter>,
    /// Non-player characters, which are placed before the floor and wall props.
    #[serde(default)]
    pub npcs: Option<Scatter>,
    /// Whether each scattered prop gets a mirrored copy in the other half of the room, where there is space.
    #[serde(default)]
    pub symmetric: bool,
}

/// How many props are drawn, and the weighted choices that they are drawn from.
#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct Scatter(pub Between<Count<0, 50>>, pub Weighted<PropChoice>);

/// Weighted room definitions. Each room that a level furnishes with the set draws one.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(transparent)]
pub(crate) struct RoomSet(pub Weighted<Id<RoomDef>>);

/// A prop, given by name or by tag.
#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) enum PropChoice {
    /// This prop.
    Id(Id<PropDef>),
    /// A random prop with this tag. The tag counts as one entry, however many props have it.
    Tag(Spanned<String>),
}

impl PropChoice {
    pub fn props<'a>(&'a self, content: &'a Content) -> &'a [Id<PropDef>] {
        match self {
            Self::Id(prop) => std::slice::from_ref(prop),
            Self::Tag(tag) => content.tagged(tag),
        }
    }

    pub fn choose(&self, content: &Content, rng: &mut impl Rng) -> Id<PropDef> {
        *self.props(content).choose(rng).expect("loading refuses a tag that nothing carries")
    }
}

/// The props that carry each tag.
pub(in crate::content) type Tags = BTreeMap<String, Vec<Id<PropDef>>>;

pub(in crate::content) fn gather_tags(props: &[PropDef]) -> Tags {
    let mut tags = Tags::new();
    for (index, prop) in props.iter().enumerate() {
        prop.tags.iter().for_each(|tag| tags.entry(tag.clone()).or_default().push(Id::new(index)));
    }
    tags.values_mut().for_each(Vec::dedup);
    tags
}

/// Every prop choice in a room definition or in a prop's `flow`.
pub(crate) fn prop_choices(content: &Content) -> impl Iterator<Item = &PropChoice> {
    let listed = content.all::<RoomDef>().flat_map(|(_, room)| {
        let scattered =
            [&room.floor, &room.walls, &room.npcs].into_iter().flatten().flat_map(|scatter| scatter.1.iter());
        room.requires.iter().flatten().chain(scattered.map(|(choice, _)| choice))
    });
    let flowing = content.all::<PropDef>().filter_map(|(_, prop)| match &prop.flow.as_ref()?.of.value {
        Flowing::Props(choice, _) => Some(choice),
        Flowing::Surface(_) => None,
    });
    listed.chain(flowing)
}

/// Checks the rules that span room definitions and props.
pub(in crate::content) fn check_furnishing(content: &Content, problems: &mut Vec<Problem>) {
    check_tags(content, problems);
    for (id, prop) in content.all::<PropDef>() {
        check_companions(content, id, problems);
        check_flow(content, prop, problems);
        if let (Some(burn_time), None) = (&prop.burn_time, prop.health) {
            problems.push(Problem::new(&burn_time.span, "what burns must be able to break, so it needs `health`"));
        }
    }
}

/// Reports each tag that is asked for and that no prop has.
fn check_tags(content: &Content, problems: &mut Vec<Problem>) {
    for choice in prop_choices(content).filter(|choice| choice.props(content).is_empty()) {
        if let PropChoice::Tag(tag) = choice {
            let known = content.all::<PropDef>().flat_map(|(_, prop)| &prop.tags).map(String::as_str);
            problems.push(Problem::new(
                &tag.span,
                format!("no decorator carries the tag `{}`{}", tag.value, did_you_mean(tag, known)),
            ));
        }
    }
}

/// Checks a prop's companions, which are the props that are placed with it at fixed offsets.
fn check_companions(content: &Content, id: Id<PropDef>, problems: &mut Vec<Problem>) {
    let companions = &content[id].companions;
    for (index, (offset, companion)) in companions.iter().enumerate() {
        let is_taken =
            (offset.0.0, offset.1.0) == (0, 0) || companions[..index].iter().any(|(taken, _)| taken == offset);
        let message = match companion.value {
            other if other == id => "a prop cannot be its own companion",
            other if !content[other].companions.is_empty() => "a companion cannot have companions; list them all here",
            _ if is_taken => "something else is already at this offset",
            _ => continue,
        };
        problems.push(Problem::new(&companion.span, message));
    }
}

/// Checks a prop's `flow`, which is the surface or the props that the generator spreads around it.
fn check_flow(content: &Content, prop: &PropDef, problems: &mut Vec<Problem>) {
    let Some(flow) = &prop.flow else { return };
    let cannot_flow = |&other: &Id<PropDef>| {
        content[other].flow.is_some()
            || !content[other].companions.is_empty()
            || content[other].stance == Stance::OnWall
    };
    let message = match &flow.of.value {
        Flowing::Props(choice, _) if choice.props(content).iter().any(cannot_flow) => {
            "what flows cannot have a flow or companions of its own, or hang on a wall"
        }
        &Flowing::Surface(surface) if content[surface].element.is_some() || content[surface].lasts.is_some() => {
            "a floor cannot start with a surface that has an `element` or that `lasts` only a while"
        }
        _ => return,
    };
    problems.push(Problem::new(&flow.of.span, message));
}
