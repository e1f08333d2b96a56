//! The steps of a level, which add rooms to its layout and change them.

use serde::{Deserialize, Serialize};

use crate::content::defs::{Designation, RoomSize};
use crate::content::scope::At;
use crate::content::units::{Between, Count, Fraction};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Step {
    #[serde(rename = "step")]
    pub kind: StepKind,
    /// How often it is done. The least is required, and the rest are done if there is room.
    #[serde(default = "once")]
    pub count: Between<Count<0, 10_000>>,
    #[serde(default)]
    pub from: Option<Origin>,
    /// The designations of its rooms, repeated along it.
    #[serde(default)]
    pub(super) lay: Vec<Designation>,
    /// The designation and size of the room that it ends on.
    #[serde(default)]
    pub(super) end: Option<Designation>,
    #[serde(default)]
    pub(super) size: Option<RoomSize>,
    /// Without it, rooms are in the section of their origin, or else far.
    #[serde(default)]
    pub purpose: Option<Purpose>,
    #[serde(default)]
    pub label: Option<String>,
    #[serde(default = "crate::content::defs::yes")]
    pub required: bool,
    #[serde(default)]
    pub limits: Limits,
}

fn once() -> Between<Count<0, 10_000>> {
    Between { least: Count(1), most: Count(1) }
}

/// In cells.
type Length = Between<Count<1, 100>>;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum StepKind {
    Start,
    Straight {
        length: Length,
    },
    Snake {
        segments: Length,
        length: Length,
    },
    Circular {
        width: Between<Count<2, 100>>,
        height: Between<Count<2, 100>>,
    },
    Area {
        rooms: Between<Count<1, 10_000>>,
    },
    Single,
    /// Branches that are placed whole or not at all.
    Branch(Vec<At<Step>>),
    Bridge {
        length: Between<Count<1, 20>>,
        /// The fewest doors between its two ends, before it joins them.
        #[serde(default)]
        across: Count<1, 50>,
    },
    Arena,
    Connect {
        chance: Fraction,
    },
    RemoveDeadEnds,
    Boss,
    Goal,
    EndRooms(Designation),
    Secret {
        #[serde(default)]
        halls: Between<Count<0, 20>>,
    },
}

impl StepKind {
    /// Whether the field of a [`Step`] that is written as `field` means anything to it.
    pub fn takes(&self, field: &str) -> bool {
        use StepKind::*;
        let is_line = matches!(self, Straight { .. } | Snake { .. });
        match field {
            "count" | "required" => !matches!(self, Start | Goal | Boss),
            "from" => !matches!(self, Start | Connect { .. } | RemoveDeadEnds | Boss),
            "lay" => is_line || matches!(self, Circular { .. } | Area { .. } | Bridge { .. }),
            "end" => is_line || matches!(self, Single),
            "size" => is_line || matches!(self, Single | Arena | Start),
            "purpose" | "label" => !matches!(self, Connect { .. } | RemoveDeadEnds | EndRooms(_)),
            "limits" => !matches!(self, Start | RemoveDeadEnds),
            _ => true,
        }
    }
}

/// The rooms that a step may grow from.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum Origin {
    Last,
    AnyHub,
    /// A hub, or a hall with two doors.
    AnyRoom,
    Label(String),
    /// A hall that is a dead end or turns.
    HallEnd,
    /// Hubs, from the highest score down.
    Most(Score),
    /// Hubs, from the lowest score up.
    Least(Score),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum Score {
    Connections,
    /// The rooms whose shortest way from the start leads through it.
    Beyond,
    FromStart,
    FromGoal,
    FromBoss,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Purpose {
    Near,
    #[default]
    Far,
    Section(String),
}

impl Purpose {
    pub fn name(&self) -> &str {
        match self {
            Self::Near => "near",
            Self::Far => "far",
            Self::Section(name) => name,
        }
    }

    /// Whether a room with the purpose `other` passes this one as a filter. Sections count as far.
    pub fn covers(&self, other: &Self) -> bool {
        self == other || matches!((self, other), (Self::Far, Self::Section(_)))
    }
}

/// Restrictions on where a step may put its rooms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Limits {
    /// The most doors on any room that it gives a door.
    pub connections: Option<Count<1, 4>>,
    /// The most walls that its rooms share with earlier ones, doors aside.
    pub neighbours: Option<Count<0, 1000>>,
    /// Cells around the room that it ends on that hold no earlier room but its origin.
    pub clear: Option<Count<0, 10>>,
    /// The least straight-line distance in cells from the room that it ends on to another of its designation.
    pub apart: Option<Count<0, 200>>,
    /// Doors from the start to each of its rooms.
    pub distance: Option<Between<Count<0, 10_000>>>,
}

impl Step {
    /// The name used in JSON and in messages.
    pub fn name(&self) -> &'static str {
        match self.kind {
            StepKind::Start => "start",
            StepKind::Straight { .. } => "straight",
            StepKind::Snake { .. } => "snake",
            StepKind::Circular { .. } => "circular",
            StepKind::Area { .. } => "area",
            StepKind::Single => "single",
            StepKind::Branch(_) => "branch",
            StepKind::Bridge { .. } => "bridge",
            StepKind::Arena => "arena",
            StepKind::Connect { .. } => "connect",
            StepKind::RemoveDeadEnds => "remove_dead_ends",
            StepKind::Boss => "boss",
            StepKind::Goal => "goal",
            StepKind::EndRooms(_) => "end_rooms",
            StepKind::Secret { .. } => "secret",
        }
    }

    /// The steps that it is made of.
    pub fn parts(&self) -> &[At<Step>] {
        if let StepKind::Branch(parts) = &self.kind { parts } else { &[] }
    }

    /// The designations of the rooms on its way, to be repeated.
    pub fn pattern(&self) -> &[Designation] {
        match self.kind {
            _ if !self.lay.is_empty() => &self.lay,
            StepKind::Start => &[Designation::Start],
            StepKind::Bridge { .. } => &[Designation::SmallHall],
            StepKind::Secret { .. } => &[Designation::SecretHall],
            _ => &[Designation::Hub],
        }
    }

    /// The room that stands outside its pattern: the one that it ends on or, for a ring or blob, is entered by.
    pub fn cap(&self) -> Option<(Designation, RoomSize)> {
        let (designation, size) = match self.kind {
            StepKind::Branch(_) | StepKind::Bridge { .. } | StepKind::Connect { .. } | StepKind::RemoveDeadEnds => {
                return None;
            }
            StepKind::Arena => (Designation::Arena, RoomSize::TwoByTwo),
            StepKind::Boss => (Designation::Boss, RoomSize::TwoByTwo),
            StepKind::Goal => (Designation::Goal, RoomSize::OneCell),
            StepKind::EndRooms(designation) => (designation, RoomSize::OneCell),
            StepKind::Secret { .. } => (Designation::Secret, RoomSize::OneCell),
            _ => (self.end.unwrap_or(Designation::Hub), RoomSize::OneCell),
        };
        Some((designation, self.size.unwrap_or(size)))
    }

    /// The most rooms that follow its pattern, each time that it is done.
    fn most_on_the_way(&self) -> u32 {
        match self.kind {
            StepKind::Start => 1,
            StepKind::Straight { length } => length.most.0 - 1,
            StepKind::Snake { segments, length } => segments.most.0 * length.most.0 - 1,
            StepKind::Circular { width, height } => (width.most.0 + height.most.0) * 2 - 5,
            StepKind::Area { rooms } => rooms.most.0 - 1,
            StepKind::Bridge { length, .. } => length.most.0,
            StepKind::Secret { halls } => halls.most.0,
            _ => 0,
        }
    }

    /// Each sort of room that it could lay, with the most of them. A sort may come more than once.
    pub fn most_rooms(&self) -> Vec<((Designation, RoomSize), u64)> {
        let (pattern, rooms) = (self.pattern(), self.most_on_the_way() as usize);
        let on_the_way = pattern.iter().enumerate().map(|(index, &designation)| {
            ((designation, RoomSize::OneCell), rooms.saturating_sub(index).div_ceil(pattern.len()) as u64)
        });
        let all = on_the_way
            .chain(self.cap().map(|cap| (cap, 1)))
            .chain(self.parts().iter().flat_map(|part| part.most_rooms()));
        let repeated = all.map(|(sort, rooms)| (sort, rooms.saturating_mul(self.count.most.0.into())));
        repeated.filter(|&(_, rooms)| rooms > 0).collect()
    }

    pub(super) fn most_cells(&self) -> u64 {
        if matches!(self.kind, StepKind::EndRooms(_)) {
            return 0;
        }
        let cells = |((_, size), rooms): ((_, RoomSize), u64)| {
            rooms.saturating_mul(size.footprints()[0].element_product() as u64)
        };
        self.most_rooms().into_iter().map(cells).fold(0, u64::saturating_add)
    }
}
