//! A level: the steps that lay out its floor, and the totals of what the floor holds.

use serde::{Deserialize, Serialize};

use super::{Designation, Doors, EnemyCollection, LootTable, RoomCollection, Spot, Tileset};
use crate::content::scope::{At, Problem};
use crate::content::units::{Between, Count};
use crate::content::{Content, Entries, Id, Weighted};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct LevelDef {
    pub name: String,
    /// Its place in the campaign. Levels of equal depth are alternatives.
    pub depth: Count<1, 100>,
    pub tileset: Id<Tileset>,
    pub rooms: Entries<Designation, At<Id<RoomCollection>>>,
    pub steps: Vec<Step>,
    pub contents: Entries<String, Supply>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Step {
    pub add: Shape,
    #[serde(default = "once")]
    pub count: Between<Count<0, 1000>>,
    #[serde(default)]
    pub from: Origin,
    /// The designations of a branch's cells, repeated along it. Its last cell is always a hub.
    #[serde(default)]
    pub lay: Vec<Designation>,
    #[serde(default)]
    pub purpose: Purpose,
}

fn once() -> Between<Count<0, 1000>> {
    Between { least: Count(1), most: Count(1) }
}

pub(crate) type Length = Between<Count<1, 1000>>;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Shape {
    Start,
    Straight { length: Length },
    Snake { segments: Length, length: Length },
    Single,
    Boss,
    Goal,
    EndRooms(Designation),
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
pub(crate) enum Origin {
    Last,
    #[default]
    AnyHub,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Purpose {
    Near,
    #[default]
    Far,
}

/// A level-wide total of one content, and the rooms that may take it.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Supply {
    pub of: Stock,
    pub amount: Count<0, 100_000>,
    pub rooms: Vec<Designation>,
    #[serde(default)]
    pub purpose: Option<Purpose>,
}

#[derive(Debug, Deserialize)]
pub(crate) enum Stock {
    Player,
    Enemies(Weighted<Id<EnemyCollection>>),
    Bosses(Weighted<Id<EnemyCollection>>),
    Loot(Id<LootTable>),
}

impl Stock {
    pub fn spot(&self) -> Spot {
        match self {
            Self::Player => Spot::Player,
            Self::Enemies(_) => Spot::Enemy,
            Self::Bosses(_) => Spot::Boss,
            Self::Loot(_) => Spot::Loot,
        }
    }
}

impl LevelDef {
    pub(in crate::content) fn check(&self, content: &Content, problems: &mut Vec<Problem>) {
        for (&designation, collection) in self.rooms.iter() {
            let members = content[collection.value].members.iter().map(|&(room, _)| &content[room]);
            let doors: Vec<_> = members.filter(|room| room.designation == designation).map(|room| room.doors).collect();
            for layout in designation
                .layouts()
                .filter(|&layout| !doors.contains(&Doors::Drawn(layout)) && !doors.contains(&Doors::Cut))
            {
                let name = content.name(collection.value);
                problems.push(Problem::new(
                    &collection.place,
                    format!("`{name}` has no {designation:?} with {layout:?} doors"),
                ));
            }
        }
    }
}
