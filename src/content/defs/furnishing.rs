//! Room definitions, which say what sort of place a room is furnished as, and the sets that levels draw them from.

use std::collections::BTreeMap;

use rand::prelude::*;
use serde::Deserialize;

use super::{Flowing, PropDef, Stance};
use crate::content::scope::{At, Problem};
use crate::content::units::{Between, Count};
use crate::content::{Content, Id, Weighted, did_you_mean};

/// Counts are for each cell of the room.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RoomDef {
    /// Set pieces, which are placed first. The props of one stand near each other.
    #[serde(default)]
    pub requires: Vec<Vec<Pick>>,
    #[serde(default)]
    pub floor: Option<Scatter>,
    #[serde(default)]
    pub walls: Option<Scatter>,
    #[serde(default)]
    pub npcs: Option<Scatter>,
    /// Wherever it can, each prop has a twin in the other half of the room.
    #[serde(default)]
    pub symmetric: bool,
}

/// How many draws, and what from.
#[derive(Debug, Deserialize)]
pub(crate) struct Scatter(pub Between<Count<0, 50>>, pub Weighted<Pick>);

#[derive(Debug, Deserialize)]
#[serde(transparent)]
pub(crate) struct RoomSet(pub Weighted<Id<RoomDef>>);

/// One entry of a list, however many props answer to it.
#[derive(Debug, Deserialize)]
pub(crate) enum Pick {
    Id(Id<PropDef>),
    Tag(At<String>),
}

impl Pick {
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

/// Every entry of every room definition and flow.
pub(in crate::content) fn picks(content: &Content) -> impl Iterator<Item = &Pick> {
    let listed = content.all::<RoomDef>().flat_map(|(_, room)| {
        let scattered =
            [&room.floor, &room.walls, &room.npcs].into_iter().flatten().flat_map(|scatter| scatter.1.iter());
        room.requires.iter().flatten().chain(scattered.map(|(pick, _)| pick))
    });
    let flowing = content.all::<PropDef>().filter_map(|(_, prop)| match &prop.flow.as_ref()?.of.value {
        Flowing::Props(pick, _) => Some(pick),
        Flowing::Surface(_) => None,
    });
    listed.chain(flowing)
}

pub(in crate::content) fn check_furnishing(content: &Content, problems: &mut Vec<Problem>) {
    for pick in picks(content).filter(|pick| pick.props(content).is_empty()) {
        if let Pick::Tag(tag) = pick {
            let known = content.all::<PropDef>().flat_map(|(_, prop)| &prop.tags).map(String::as_str);
            problems.push(Problem::new(
                &tag.place,
                format!("no decorator carries the tag `{}`{}", tag.value, did_you_mean(tag, known)),
            ));
        }
    }
    for (id, prop) in content.all::<PropDef>() {
        for (index, (offset, companion)) in prop.companions.iter().enumerate() {
            let message = match companion.value {
                other if other == id => "a decorator cannot be its own companion",
                other if !content[other].companions.is_empty() => {
                    "a companion cannot have companions; list them all here"
                }
                _ if (offset.0.0, offset.1.0) == (0, 0)
                    || prop.companions[..index].iter().any(|(taken, _)| taken == offset) =>
                {
                    "something else is already at this offset"
                }
                _ => continue,
            };
            problems.push(Problem::new(&companion.place, message));
        }
        if let Some(At { value, place }) = prop.flow.as_ref().map(|flow| &flow.of) {
            let is_source = |&other: &Id<PropDef>| {
                content[other].flow.is_some()
                    || !content[other].companions.is_empty()
                    || content[other].stance == Stance::OnWall
            };
            let message = match value {
                Flowing::Props(pick, _) if pick.props(content).iter().any(is_source) => {
                    Some("what flows cannot have a flow or companions of its own, or hang on a wall")
                }
                &Flowing::Surface(surface)
                    if content[surface].element.is_some() || content[surface].lasts.is_some() =>
                {
                    Some("a floor cannot start with a surface that has an `element` or that `lasts` only a while")
                }
                _ => None,
            };
            problems.extend(message.map(|message| Problem::new(place, message)));
        }
        if let (Some(burn_time), None) = (&prop.burn_time, prop.health) {
            problems.push(Problem::new(&burn_time.place, "what burns must be able to break, so it needs `health`"));
        }
    }
}
