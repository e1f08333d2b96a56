//! The steps of a level: the instructions that lay out its floor, such as "add a line of rooms" or "add the boss room".

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::content::defs::{Designation, RoomSize};
use crate::content::read_context::Spanned;
use crate::content::schema::record_field_order;
use crate::content::units::{Between, Count, Fraction};

/// The designations that a step's `lay` field may list. Only a bridge may have secret halls.
const LAY_DESIGNATIONS: [Designation; 4] =
    [Designation::BigHall, Designation::SmallHall, Designation::Hub, Designation::SecretHall];
/// The designations that the last room of a line may have.
pub(super) const END_DESIGNATIONS: [Designation; 6] = [
    Designation::Hub,
    Designation::BigHall,
    Designation::SmallHall,
    Designation::Treasure,
    Designation::Shop,
    Designation::Special,
];
/// The designations that the `EndRooms` step may give a dead-end hub.
pub(super) const END_ROOM_DESIGNATIONS: [Designation; 3] =
    [Designation::Treasure, Designation::Shop, Designation::Special];

/// One step of a level's layout. Not every field applies to every kind of step, and `check` reports those that do not.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(transform = record_field_order::<Self>)]
pub(crate) struct Step {
    /// What the step does.
    #[serde(rename = "step")]
    #[schemars(extend("x-discriminant" = true, "examples" = ["Single"]))]
    pub kind: StepKind,
    /// How many times the step runs. With a range, the step fails if it cannot run the smaller number of times.
    #[serde(default = "once")]
    #[schemars(extend("examples" = [2]))]
    pub count: Between<Count<0, 10_000>>,
    /// The rooms that the step may start from. The default is `AnyHub`; for a bridge or secret, `AnyRoom`; inside a
    /// `Branch`, `Last`.
    #[serde(default)]
    pub from: Option<StepOrigin>,
    /// The designations of the step's rooms, in order. The list repeats as often as needed. The default is hubs; for a
    /// bridge, small halls. A bridge of `[SecretHall]` is a secret short cut.
    #[serde(default)]
    #[schemars(extend("x-choices" = LAY_DESIGNATIONS))]
    pub(super) lay: Vec<Designation>,
    /// The designation of the last room of a line. The default is a hub.
    #[serde(default)]
    #[schemars(extend("x-choices" = END_DESIGNATIONS))]
    pub(super) end: Option<Designation>,
    /// The size of the last room. The default is one cell; for an arena, 2×2.
    #[serde(default)]
    #[schemars(extend("examples" = ["OneByTwo"]))]
    pub(super) size: Option<RoomSize>,
    /// The part of the floor that the step's rooms belong to. The default is the section of the room that it starts
    /// from, or else `Far`; for `Start`, `Near`.
    #[serde(default)]
    pub purpose: Option<Purpose>,
    /// A name by which later steps can start from the last room, or from any room of a ring, area or bridge.
    #[serde(default)]
    pub label: Option<String>,
    /// With `false`, the floor is accepted even if the step finds no place.
    #[serde(default = "crate::content::defs::yes")]
    pub required: bool,
    /// Restrictions on where the step's rooms go.
    #[serde(default)]
    pub limits: Limits,
}

fn once() -> Between<Count<0, 10_000>> {
    Between { least: Count(1), most: Count(1) }
}

/// A length in cells.
type Length = Between<Count<1, 100>>;

/// What a step does.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) enum StepKind {
    /// The start room, with a hub outside it. This is the first step of every level.
    Start,
    /// A straight line of rooms.
    Straight {
        /// The number of cells in the line.
        #[schemars(extend("examples" = [2]))]
        length: Length,
    },
    /// A line of straight segments, in which every second one runs sideways.
    Snake {
        /// The number of segments.
        #[schemars(extend("examples" = [2]))]
        segments: Length,
        /// The number of cells in each segment.
        #[schemars(extend("examples" = [2]))]
        length: Length,
    },
    /// A ring of rooms, entered through a hub.
    Circular {
        /// The ring's width in cells.
        width: Between<Count<2, 100>>,
        /// The ring's height in cells.
        height: Between<Count<2, 100>>,
    },
    /// An irregular cluster of rooms.
    Area {
        /// The number of rooms.
        #[schemars(extend("examples" = [2]))]
        rooms: Between<Count<1, 10_000>>,
    },
    /// One room.
    Single,
    /// Several steps that are placed together or not at all. Each starts from the one before.
    Branch(Vec<Spanned<Step>>),
    /// Halls that join two existing rooms, and so make a loop.
    Bridge {
        /// The number of halls.
        #[schemars(extend("examples" = [2]))]
        length: Between<Count<1, 20>>,
        /// The fewest doors between the two rooms before the bridge joins them.
        #[serde(default)]
        across: Count<1, 50>,
    },
    /// A large room for a fight: 2×2, or 1×2 with `size: OneByTwo`.
    Arena,
    /// Opens doors between adjacent hubs.
    Connect {
        /// The chance of a door for each pair.
        chance: Fraction,
    },
    /// Removes halls with one door, until there are none.
    RemoveDeadEnds,
    /// The 2×2 boss room, attached to the dead-end hub that is furthest from the start, on its furthest free side.
    /// Every step that changes distances must come before it.
    Boss,
    /// The room with the stairs. Every level has one.
    Goal,
    /// Turns a dead-end hub of one cell into a room with this designation.
    EndRooms(#[schemars(extend("x-choices" = END_ROOM_DESIGNATIONS))] Designation),
    /// A secret room behind a breakable wall.
    Secret {
        /// The number of secret halls that lead to the room.
        #[serde(default)]
        halls: Between<Count<0, 20>>,
    },
}

impl StepKind {
    /// Whether the field of [`Step`] called `field` in RON applies to this kind of step.
    pub fn uses_field(&self, field: &str) -> bool {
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

/// The rooms that a step may start from.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
pub(crate) enum StepOrigin {
    /// The room that the previous step ended on.
    Last,
    /// Any hub.
    AnyHub,
    /// Any hub, or any hall with two doors.
    AnyRoom,
    /// Any room that an earlier step gave this label.
    Label(#[schemars(extend("x-names" = "label"))] String),
    /// Any hall that is a dead end or a corner.
    HallEnd,
    /// Hubs, tried from the highest score down.
    Most(RoomScore),
    /// Hubs, tried from the lowest score up.
    Least(RoomScore),
}

/// A number by which rooms are ranked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema, strum::Display)]
pub(crate) enum RoomScore {
    /// The number of doors that the room has.
    Connections,
    /// The number of rooms whose shortest path from the start leads through the room.
    Beyond,
    /// The distance from the start room, in doors.
    FromStart,
    /// The distance from the goal room, in doors. It needs an earlier `Goal` step.
    FromGoal,
    /// The distance from the boss room, in doors. It needs an earlier `Boss` step.
    FromBoss,
}

/// The part of the floor that a room belongs to. A total can be limited to one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub(crate) enum Purpose {
    /// The rooms near the start. None of them is handmade.
    Near,
    /// The rest of the floor.
    #[default]
    Far,
    /// The section with this name in the level's `sections`.
    Section(#[schemars(extend("x-names" = "section"))] String),
}

impl Purpose {
    pub fn name(&self) -> &str {
        match self {
            Self::Near => "near",
            Self::Far => "far",
            Self::Section(name) => name,
        }
    }

    /// Whether a room with the purpose `other` matches this purpose as a filter. Sections count as `Far`.
    pub fn covers(&self, other: &Self) -> bool {
        self == other || matches!((self, other), (Self::Far, Self::Section(_)))
    }
}

/// Restrictions on where a step may put its rooms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(transform = record_field_order::<Self>)]
pub(crate) struct Limits {
    /// The most doors that a room may have after the step adds one to it.
    #[schemars(extend("examples" = [3]))]
    pub connections: Option<Count<1, 4>>,
    /// The most walls that the step's rooms may share with earlier rooms, not counting those with doors.
    pub neighbours: Option<Count<0, 1000>>,
    /// No earlier room, except the one that the step starts from, may be within this many cells of its last room.
    pub clear: Option<Count<0, 10>>,
    /// The least straight-line distance in cells from the step's last room to another room of that designation.
    pub apart: Option<Count<0, 200>>,
    /// The distance of each of the step's rooms from the start, in doors. Secret doors are ignored.
    #[schemars(extend("examples" = [[2, 20]]))]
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

    /// The steps inside a `Branch`. Empty for other kinds.
    pub fn parts(&self) -> &[Spanned<Step>] {
        if let StepKind::Branch(parts) = &self.kind { parts } else { &[] }
    }

    /// The designations of the step's rooms, which repeat in order: `lay`, or the default for this kind of step.
    pub fn pattern(&self) -> &[Designation] {
        match self.kind {
            _ if !self.lay.is_empty() => &self.lay,
            StepKind::Start => &[Designation::Start],
            StepKind::Bridge { .. } => &[Designation::SmallHall],
            StepKind::Secret { .. } => &[Designation::SecretHall],
            _ => &[Designation::Hub],
        }
    }

    /// The room that is not part of the pattern: the last room, or the entrance of a ring or area.
    pub fn end_room(&self) -> Option<(Designation, RoomSize)> {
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

    /// The most rooms that follow the pattern, each time that the step runs.
    fn max_pattern_rooms(&self) -> u32 {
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

    /// Each room type that the step could place, with the most rooms of that type. A type may appear more than once.
    pub fn max_rooms(&self) -> Vec<((Designation, RoomSize), u64)> {
        let pattern = self.pattern();
        let rooms = self.max_pattern_rooms() as usize;
        let in_pattern = pattern.iter().enumerate().map(|(index, &designation)| {
            ((designation, RoomSize::OneCell), rooms.saturating_sub(index).div_ceil(pattern.len()) as u64)
        });
        let per_run = in_pattern
            .chain(self.end_room().map(|end_room| (end_room, 1)))
            .chain(self.parts().iter().flat_map(|part| part.max_rooms()));
        let repeated = per_run.map(|(room_type, rooms)| (room_type, rooms.saturating_mul(self.count.most.0.into())));
        repeated.filter(|&(_, rooms)| rooms > 0).collect()
    }

    /// The most cells that the step could add to the layout.
    pub(super) fn max_cells(&self) -> u64 {
        if matches!(self.kind, StepKind::EndRooms(_)) {
            return 0;
        }
        let cells = |((_, size), rooms): ((_, RoomSize), u64)| {
            rooms.saturating_mul(size.footprints()[0].element_product() as u64)
        };
        self.max_rooms().into_iter().map(cells).fold(0, u64::saturating_add)
    }
}
