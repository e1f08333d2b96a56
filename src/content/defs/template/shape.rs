//! A template's size, doors and open sides, which decide where it fits.

use glam::IVec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Designation, RoomSize};
use crate::content::read_context::{Problem, Spanned};
use crate::content::syntax::to_ron;
use crate::content::units::Count;
use crate::grid::{Direction, DoorLayout, DoorSet, Pose, Turns};

/// Where a template's doors are drawn. The generator rotates and mirrors the template to fit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Doors")]
pub(crate) enum RawDoors {
    /// One door, at the top.
    Single,
    /// Doors at the top and the bottom.
    Straight,
    /// Doors at the top and on the right.
    Turn,
    /// Doors at the top, on the right and at the bottom.
    Tee,
    /// Doors on all four sides.
    Cross,
    /// Doors on these sides.
    Exactly(Vec<Direction>),
    /// No door is drawn, and the generator cuts doors into the outer wall where it needs them. A picture of several
    /// cells needs this.
    Cut,
    /// No door at all. Only for a piece of a kit.
    Shut,
}

impl RawDoors {
    /// The doors on `sides`: a layout's name if it matches without rotation, or else `Exactly`.
    pub fn on(sides: DoorSet) -> Self {
        let layouts = [Self::Single, Self::Straight, Self::Turn, Self::Tee, Self::Cross];
        layouts.into_iter().find(|doors| doors.sides() == Some(sides)).unwrap_or(Self::Exactly(sides.iter().collect()))
    }

    /// The sides with a door. `None` for `Cut`.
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

/// Makes a template one cell of a larger room, which is assembled from pieces.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Kit")]
pub(super) struct RawKit {
    /// The kit's name. Pieces with the same name are used together.
    name: String,
    /// The piece's open sides, which join the other pieces: `Single` for half of a 1×2, or `Turn` for a corner of a
    /// 2×2.
    areas: DoorLayout,
    /// Quarter turns clockwise from the top to the first open side.
    #[serde(default)]
    offset: Count<0, 3>,
}

/// A place that needs a template: a whole room, or one cell of a room that is made from a kit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Socket {
    /// Width and height in cells.
    pub cells: IVec2,
    pub doors: DoorSet,
    /// The sides that are open to another cell of the same room.
    pub open_sides: DoorSet,
}

/// A template's size, doors and open sides, in each pose (rotation and mirroring) that it allows.
#[derive(Debug)]
pub(crate) struct TemplateShape {
    /// The socket that the template fits without being rotated or mirrored.
    pub drawn_socket: Socket,
    /// Whether the generator cuts the doors into the outer wall (`doors: Cut`).
    pub has_cut_doors: bool,
    /// The name of the kit that the template is a piece of.
    pub kit: Option<String>,
    /// The size of the whole room, also for a piece of a kit.
    pub size: RoomSize,
    /// Each allowed pose, with the socket that the template fits in it.
    poses: Vec<(Pose, Socket)>,
}

impl TemplateShape {
    pub(super) fn new(cells: IVec2, doors: &RawDoors, kit: Option<&RawKit>, poses: impl Iterator<Item = Pose>) -> Self {
        let open_sides = kit.map(|kit| kit.areas.doors().turned(Turns::ALL[kit.offset.0 as usize])).unwrap_or_default();
        let drawn_socket = Socket { cells, doors: doors.sides().unwrap_or_default(), open_sides };
        let posed = |pose: Pose| Socket {
            cells: pose.turns.size(cells),
            doors: pose.sides(drawn_socket.doors),
            open_sides: pose.sides(open_sides),
        };
        let size = match open_sides.count() {
            0 => RoomSize::of(cells),
            1 => RoomSize::OneByTwo,
            _ => RoomSize::TwoByTwo,
        };
        let has_cut_doors = doors.sides().is_none();
        let kit = kit.map(|kit| kit.name.clone());
        Self { drawn_socket, has_cut_doors, kit, size, poses: poses.map(|pose| (pose, posed(pose))).collect() }
    }

    /// The poses in which the template fits `socket`.
    pub fn poses(&self, socket: Socket) -> impl Iterator<Item = Pose> {
        let wanted = if self.has_cut_doors { Socket { doors: DoorSet::default(), ..socket } } else { socket };
        self.poses.iter().filter(move |(_, posed)| *posed == wanted).map(|&(pose, _)| pose)
    }

    pub fn fits(&self, socket: Socket) -> bool {
        self.poses(socket).next().is_some()
    }

    /// Why a room of `designation` cannot have this shape, if it cannot.
    pub(super) fn problem(
        &self,
        designation: Designation,
        doors: &Spanned<RawDoors>,
        kit: Option<&Spanned<RawKit>>,
    ) -> Option<Problem> {
        let count = self.drawn_socket.doors.count();
        let allowed = designation.door_counts();
        let message = match kit {
            Some(kit) if !matches!(kit.areas, DoorLayout::Single | DoorLayout::Turn) => {
                return Some(Problem::new(
                    &kit.span,
                    "a piece's `areas` are Single, for half of a 1×2, or Turn, for a corner",
                ));
            }
            _ if !designation.sizes().contains(&self.size) => {
                let sizes: Vec<_> = designation.sizes().iter().map(|size| size.name()).collect();
                format!("a {designation} is a {} room, but this is {}", sizes.join(" or "), self.size.name())
            }
            Some(_) if self.has_cut_doors || count > 1 => {
                "a piece of a kit has one door at most: Single or Shut".into()
            }
            Some(kit) if self.drawn_socket.doors.iter().any(|side| self.drawn_socket.open_sides.contains(side)) => {
                return Some(Problem::new(&kit.span, "with this `offset` an area connection lies on the door"));
            }
            None if !self.has_cut_doors && !allowed.contains(&count) => {
                let layouts = DoorLayout::ALL.into_iter().filter(|layout| allowed.contains(&layout.doors().count()));
                let layouts: Vec<_> = layouts.map(|layout| layout.to_string()).collect();
                format!("a {designation} cannot have {} doors, only: {}", to_ron(&doors.value), layouts.join(", "))
            }
            _ => return None,
        };
        Some(Problem::new(&doors.span, message))
    }
}
