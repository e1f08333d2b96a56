//! The templates that a level can use, grouped by room type, and how many spawns each type is sure to have space for.
//!
//! A room type is a designation, such as `Hub`, and a size. A spot is a tile that a template marks for a spawn. A kit
//! is a set of one-cell templates, called pieces, that join into a larger room. A handmade template brings its own
//! spawns.

use std::collections::BTreeMap;

use super::{LevelDef, MAX_WAVES, SpreadPattern};
use crate::content::defs::{AreaContent, Capacity, Designation, RoomCollection, RoomSize, Socket, Spot, Template};
use crate::content::read_context::Problem;
use crate::content::{Content, Id};
use crate::grid::{Block, Cell, Direction, DoorLayout, DoorSet};

/// A room's cells and doors, which decide which templates fit it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RoomShape {
    pub block: Block,
    /// The doors of each cell, row by row.
    pub doors: [DoorSet; 4],
}

impl RoomShape {
    /// Every shape that a room of this designation and size could have.
    pub(super) fn all(designation: Designation, size: RoomSize) -> Vec<Self> {
        let blocks = size.footprints().iter().map(|&size| Block::of_size(size));
        let mut all = Vec::new();
        for block in blocks {
            let edges: Vec<_> = block.edges().collect();
            let door_masks = (0..1_u32 << edges.len())
                .filter(|bits| designation.door_counts().contains(&(bits.count_ones() as usize)));
            all.extend(door_masks.map(|bits| {
                Self::new(
                    block,
                    edges.iter().enumerate().filter(|(index, _)| bits >> index & 1 == 1).map(|(_, &edge)| edge),
                )
            }));
        }
        all.retain(|shape| size == RoomSize::OneCell || shape.doors.iter().all(|doors| doors.count() <= 1));
        all
    }

    pub fn new(block: Block, doors: impl Iterator<Item = (Cell, Direction)>) -> Self {
        let mut sets = [DoorSet::default(); 4];
        for (cell, side) in doors {
            let offset = cell.xy() - block.origin.xy();
            let set = &mut sets[(offset.y * block.size.x + offset.x) as usize];
            *set = set.iter().chain([side]).collect();
        }
        Self { block, doors: sets }
    }

    /// The door layout, if the room is a single cell.
    pub(super) fn layout(&self) -> Option<DoorLayout> {
        if self.block.size.element_product() == 1 { self.doors[0].layout().map(|(layout, _)| layout) } else { None }
    }

    fn describe(&self) -> String {
        let doors = self.doors[0];
        let size = self.block.size;
        match self.layout() {
            Some(layout) => {
                let sides: Vec<_> = doors.iter().map(Direction::name).collect();
                format!("{layout} doors ({})", sides.join(", "))
            }
            None => {
                let cells = self.block.cells().zip(self.doors);
                let doors = cells.flat_map(|(cell, doors)| {
                    doors.iter().map(move |side| format!("{} of cell {}", side.name(), cell.xy()))
                });
                format!("{}×{} cells and doors {}", size.x, size.y, doors.collect::<Vec<_>>().join(", "))
            }
        }
    }
}

/// One way to build a room: a single template, or the pieces of a kit.
#[derive(Debug)]
pub(crate) struct RoomCandidate {
    /// The templates, with their weights.
    pub pieces: Vec<(Id<Template>, f64)>,
    /// Whether each cell of the room gets its own piece. Otherwise `pieces` holds one template for the whole room.
    is_kit: bool,
}

impl RoomCandidate {
    /// The candidates in `collection` for one room type: first those that the level populates, then the handmade ones.
    pub(super) fn all(
        content: &Content,
        collection: &RoomCollection,
        room_type: (Designation, RoomSize),
    ) -> [Vec<Self>; 2] {
        let mut candidates = Vec::new();
        let mut handmade = Vec::new();
        let mut kits = BTreeMap::<_, Vec<_>>::new();
        for (&id, &weight) in &collection.members {
            let template = &content[id];
            let single_template = Self { pieces: vec![(id, weight)], is_kit: false };
            match &template.shape.kit {
                _ if (template.designation, template.shape.size) != room_type => {}
                Some(kit) => kits.entry(kit).or_default().push((id, weight)),
                None if template.is_handmade() => handmade.push(single_template),
                None => candidates.push(single_template),
            }
        }
        candidates.extend(kits.into_values().map(|pieces| Self { pieces, is_kit: true }));
        [candidates, handmade]
    }

    /// The candidate's weight in a random draw: the mean weight of its pieces.
    pub fn weight(&self) -> f64 {
        self.pieces.iter().map(|(_, weight)| weight).sum::<f64>() / self.pieces.len() as f64
    }

    /// The parts of `shape` that each need one template, with their top-left cells.
    pub fn sockets(&self, RoomShape { block, doors }: RoomShape) -> impl Iterator<Item = (Cell, Socket)> + use<> {
        let is_kit = self.is_kit;
        block.cells().zip(doors).take(if is_kit { 4 } else { 1 }).map(move |(cell, doors)| {
            if is_kit {
                (cell, Socket { cells: glam::IVec2::ONE, doors, open_sides: block.areas(cell) })
            } else {
                (cell, Socket { cells: block.size, doors, open_sides: DoorSet::default() })
            }
        })
    }

    /// The number of spots that the room has whichever pieces are chosen, or `None` if this candidate does not fit
    /// `shape`.
    pub fn spots(&self, content: &Content, shape: RoomShape) -> Option<Capacity> {
        self.sockets(shape).try_fold(Capacity::default(), |sum, (_, socket)| {
            let fitting =
                self.pieces.iter().map(|&(piece, _)| &content[piece]).filter(|piece| piece.shape.fits(socket));
            let fewest = fitting.map(|piece| piece.capacity).reduce(|a, b| combine(a, b, u32::min))?;
            Some(combine(sum, fewest, u32::saturating_add))
        })
    }
}

/// Applies `operation` to two capacities, one kind of spot at a time.
pub(super) fn combine(a: Capacity, b: Capacity, operation: fn(u32, u32) -> u32) -> Capacity {
    std::array::from_fn(|spot| operation(a[spot], b[spot]))
}

/// The candidates for one designation and size.
#[derive(Debug, Default)]
pub(crate) struct CandidatePool {
    /// The candidates whose spawns come from the level's totals.
    pub candidates: Vec<RoomCandidate>,
    /// The templates that bring their own spawns.
    pub handmade: Vec<RoomCandidate>,
    /// The most enemies in one wave of a fight.
    wave_size: u32,
    /// How many spawns of each kind a room of this type can hold, whatever its doors. Each arrangement of doors has a
    /// candidate with the most spots, and this is the minimum over those candidates.
    pub capacity: Capacity,
    /// For each kind of spot, a message that names the collection and the shape that limit the capacity.
    pub bottlenecks: [String; Spot::ALL.len()],
}

impl CandidatePool {
    /// How many spawns fit on `spots`. If there are enough enemy spots for a whole wave, each spot is reused in every
    /// wave.
    pub fn capacity_with_waves(&self, mut spots: Capacity) -> Capacity {
        let enemies = &mut spots[Spot::Enemy as usize];
        *enemies *= if *enemies >= self.wave_size { MAX_WAVES } else { 1 };
        spots
    }
}

/// A pool of candidates for every room type that the level's steps can place.
#[derive(Debug, Default)]
pub(crate) struct Catalogue(BTreeMap<(Designation, RoomSize), CandidatePool>);

impl Catalogue {
    pub fn pool(&self, designation: Designation, size: RoomSize) -> &CandidatePool {
        &self.0[&(designation, size)]
    }

    /// Every template that a floor could use.
    pub fn templates(&self) -> impl Iterator<Item = Id<Template>> {
        let candidates = self.0.values().flat_map(|pool| pool.candidates.iter().chain(&pool.handmade));
        candidates.flat_map(|candidate| &candidate.pieces).map(|&(piece, _)| piece)
    }

    pub(super) fn new(content: &Content, level: &LevelDef, problems: &mut Vec<Problem>) -> Self {
        let mut max_rooms = BTreeMap::<_, u64>::new();
        for (room_type, rooms) in level.steps.iter().flat_map(|step| step.max_rooms()) {
            *max_rooms.entry(room_type).or_default() += rooms;
        }
        let problems_before = problems.len();
        let pools = max_rooms.keys().filter_map(|&(designation, size)| {
            Some(((designation, size), build_pool(content, level, designation, size, problems)?))
        });
        let catalogue = Self(pools.collect());
        if problems.len() == problems_before {
            catalogue.check_totals(level, &max_rooms, problems);
        }
        catalogue
    }

    /// Reports totals that would not fit even if every step placed as many rooms as it can.
    fn check_totals(
        &self,
        level: &LevelDef,
        max_rooms: &BTreeMap<(Designation, RoomSize), u64>,
        problems: &mut Vec<Problem>,
    ) {
        for (name, total) in &level.contents.0 {
            let spot = total.of.spot() as usize;
            let max_per_room = if total.pattern == SpreadPattern::OnePerRoom { 1 } else { u32::MAX };
            let pools = || self.0.iter().filter(|((designation, _), _)| total.rooms.contains(designation));
            let available: u64 = pools()
                .map(|(room_type, pool)| max_rooms[room_type] * u64::from(pool.capacity[spot].min(max_per_room)))
                .sum();
            let shortfall = u64::from(total.amount.0).saturating_sub(available);
            if shortfall > 0 {
                let cause = pools()
                    .min_by_key(|(_, pool)| pool.capacity[spot])
                    .map(|(_, pool)| pool.bottlenecks[spot].as_str());
                let cause = cause.unwrap_or("no step lays a room that may take it");
                let message = format!(
                    "there is room for {available} of `{}` at most, which is {shortfall} short: {cause}",
                    name.value
                );
                problems.push(Problem::new(&name.span, message));
            }
        }
    }
}

/// Builds the pool for one room type, and reports each shape that no candidate fits.
fn build_pool(
    content: &Content,
    level: &LevelDef,
    designation: Designation,
    size: RoomSize,
    problems: &mut Vec<Problem>,
) -> Option<CandidatePool> {
    let Some(collection) = level.rooms.get(&designation) else {
        problems.push(Problem::new(
            &level.rooms.span,
            format!("the steps lay a {designation}, so `rooms` needs a collection for it"),
        ));
        return None;
    };
    let [candidates, mut handmade] = RoomCandidate::all(content, &content[collection.value], (designation, size));
    if level.handmade.0 == 0.0 {
        handmade.clear();
    }
    check_groups(content, level, &candidates, problems);
    check_groups(content, level, &handmade, problems);
    let capacity = [u32::MAX; Spot::ALL.len()];
    let mut pool =
        CandidatePool { candidates, handmade, wave_size: level.wave_size(size), capacity, ..CandidatePool::default() };

    let name = content.name(collection.value);
    let totals = || level.contents.iter().filter(|(_, total)| total.rooms.contains(&designation));
    let needed_kinds = Spot::ALL.map(|spot| u32::from(totals().any(|(_, total)| total.of.spot() == spot)));
    // Prefer the candidate with the most kinds of spot that the totals need, and then the one with the most such spots.
    let spot_ranking = |spots: &Capacity| {
        [u32::min, u32::saturating_mul].map(|operation| combine(*spots, needed_kinds, operation).iter().sum::<u32>())
    };
    let mut missing = BTreeMap::new();
    for shape in RoomShape::all(designation, size) {
        let Some(spots) =
            pool.candidates.iter().filter_map(|candidate| candidate.spots(content, shape)).max_by_key(spot_ranking)
        else {
            missing.entry(shape.layout()).or_insert(shape);
            continue;
        };
        for (spot, capacity_of_spot) in Spot::ALL.into_iter().zip(pool.capacity_with_waves(spots)) {
            if capacity_of_spot < pool.capacity[spot as usize] {
                pool.capacity[spot as usize] = capacity_of_spot;
                let shape = shape.describe();
                let spots = spots[spot as usize];
                let kind = spot.name();
                pool.bottlenecks[spot as usize] =
                    format!("in `{name}` the roomiest {designation} with {shape} has {spots} {kind} spots");
            }
        }
    }
    let missing_message = |shape: RoomShape| format!("`{name}` has no {designation} with {}", shape.describe());
    problems.extend(missing.into_values().map(|shape| Problem::new(&collection.span, missing_message(shape))));
    Some(pool)
}

/// Reports each enemy group that an area of one of the `candidates` asks for and `level` does not define.
fn check_groups(content: &Content, level: &LevelDef, candidates: &[RoomCandidate], problems: &mut Vec<Problem>) {
    for area in candidates.iter().flat_map(|candidate| &content[candidate.pieces[0].0].areas) {
        if let AreaContent::Group(group) = &area.of.value
            && level.groups.get(group).is_none()
        {
            let message = format!("the level {} uses this room, but has no group `{group}`", level.name);
            problems.push(Problem::new(&area.of.span, message));
        }
    }
}
