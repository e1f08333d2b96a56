//! The edges of a template: its size, doors and area connections, and so the places that it fits.

use glam::IVec2;
use serde::Deserialize;

use super::{Designation, RoomSize};
use crate::content::scope::{At, Problem};
use crate::content::units::Count;
use crate::grid::{Direction, DoorLayout, DoorSet, Pose, Turns};

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub(crate) enum RawDoors {
    Single,
    Straight,
    Turn,
    Tee,
    Cross,
    Exactly(Vec<Direction>),
    Cut,
    Shut,
}

impl RawDoors {
    /// `None` if they are cut wherever the layout asks.
    pub fn sides(&self) -> Option<DoorSet> {
        Some(match self {
            Self::Single => DoorLayout::Single.doors(),
            Self::Straight => DoorLayout::Straight.doors(),
            Self::Turn => DoorLayout::Turn.doors(),
            Self::Tee => DoorLayout::Tee.doors(),
            Self::Cross => DoorLayout::Cross.doors(),
            Self::Exactly(sides) => sides.iter().copied().collect(),
            Self::Shut => DoorSet::default(),
            Self::Cut => return None,
        })
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct RawKit {
    name: String,
    areas: DoorLayout,
    /// Quarter turns clockwise from `Up` to the first area connection.
    #[serde(default)]
    offset: Count<0, 3>,
}

/// A place that a template is wanted for: a whole room, or one cell of a room that is made from a kit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Socket {
    /// Width and height in cells.
    pub cells: IVec2,
    pub doors: DoorSet,
    pub areas: DoorSet,
}

#[derive(Debug)]
pub(crate) struct Frame {
    /// As it is drawn.
    pub drawn: Socket,
    /// Whether its doors are cut into the outer wall, and not drawn.
    pub is_cut: bool,
    pub kit: Option<String>,
    /// The size of the room that it is, or is a piece of.
    pub size: RoomSize,
    poses: Vec<(Pose, Socket)>,
}

impl Frame {
    pub(super) fn new(cells: IVec2, doors: &RawDoors, kit: Option<&RawKit>, poses: impl Iterator<Item = Pose>) -> Self {
        let areas = kit.map(|kit| kit.areas.doors().turned(Turns::ALL[kit.offset.0 as usize])).unwrap_or_default();
        let drawn = Socket { cells, doors: doors.sides().unwrap_or_default(), areas };
        let posed = |pose: Pose| Socket {
            cells: pose.turns.size(cells),
            doors: pose.sides(drawn.doors),
            areas: pose.sides(areas),
        };
        let size = match areas.count() {
            0 => RoomSize::of(cells),
            1 => RoomSize::OneByTwo,
            _ => RoomSize::TwoByTwo,
        };
        let (is_cut, kit) = (doors.sides().is_none(), kit.map(|kit| kit.name.clone()));
        Self { drawn, is_cut, kit, size, poses: poses.map(|pose| (pose, posed(pose))).collect() }
    }

    /// The poses in which it fits `socket`.
    pub fn poses(&self, socket: Socket) -> impl Iterator<Item = Pose> {
        let wanted = if self.is_cut { Socket { doors: DoorSet::default(), ..socket } } else { socket };
        self.poses.iter().filter(move |(_, posed)| *posed == wanted).map(|&(pose, _)| pose)
    }

    pub fn fits(&self, socket: Socket) -> bool {
        self.poses(socket).next().is_some()
    }

    /// What keeps a room of `designation` from having this frame.
    pub(super) fn problem(
        &self,
        designation: Designation,
        doors: &At<RawDoors>,
        kit: Option<&At<RawKit>>,
    ) -> Option<Problem> {
        let (count, allowed) = (self.drawn.doors.count(), designation.door_counts());
        let message = match kit {
            Some(kit) if !matches!(kit.areas, DoorLayout::Single | DoorLayout::Turn) => {
                return Some(Problem::new(
                    &kit.place,
                    "a piece's `areas` are Single, for half of a 1×2, or Turn, for a corner",
                ));
            }
            _ if !designation.sizes().contains(&self.size) => {
                let sizes: Vec<_> = designation.sizes().iter().map(|size| size.name()).collect();
                format!("a {designation:?} is a {} room, but this is {}", sizes.join(" or "), self.size.name())
            }
            Some(_) if self.is_cut || count > 1 => "a piece of a kit has one door at most: Single or Shut".into(),
            Some(kit) if self.drawn.doors.iter().any(|side| self.drawn.areas.contains(side)) => {
                return Some(Problem::new(&kit.place, "with this `offset` an area connection lies on the door"));
            }
            None if !self.is_cut && !allowed.contains(&count) => {
                let layouts = DoorLayout::ALL.into_iter().filter(|layout| allowed.contains(&layout.doors().count()));
                let layouts: Vec<_> = layouts.map(|layout| format!("{layout:?}")).collect();
                format!("a {designation:?} cannot have {:?} doors, only: {}", doors.value, layouts.join(", "))
            }
            _ => return None,
        };
        Some(Problem::new(&doors.place, message))
    }
}
