//! A level's templates, sorted by the sort of room that they make, with what each sort is sure to hold.

use std::collections::BTreeMap;

use super::{LevelDef, MAX_WAVES, Spread};
use crate::content::defs::{Asked, Capacity, Designation, RoomCollection, RoomSize, Socket, Spot, Template};
use crate::content::scope::Problem;
use crate::content::{Content, Id};
use crate::grid::{Block, Cell, Direction, DoorLayout, DoorSet};

/// A room's cells and its doors: all that decides which templates fit it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Outline {
    pub block: Block,
    /// For each cell, row by row.
    pub doors: [DoorSet; 4],
}

impl Outline {
    /// Every outline that a room of this sort could have.
    pub(super) fn all(designation: Designation, size: RoomSize) -> Vec<Self> {
        let blocks = size.footprints().iter().map(|&size| Block::of_size(size));
        let mut all = Vec::new();
        for block in blocks {
            let edges: Vec<_> = block.edges().collect();
            let choices = (0..1_u32 << edges.len())
                .filter(|bits| designation.door_counts().contains(&(bits.count_ones() as usize)));
            all.extend(choices.map(|bits| {
                Self::new(
                    block,
                    edges.iter().enumerate().filter(|(index, _)| bits >> index & 1 == 1).map(|(_, &edge)| edge),
                )
            }));
        }
        all.retain(|outline| size == RoomSize::OneCell || outline.doors.iter().all(|doors| doors.count() <= 1));
        all
    }

    pub fn new(block: Block, doors: impl Iterator<Item = (Cell, Direction)>) -> Self {
        let mut sets = [DoorSet::default(); 4];
        for (cell, side) in doors {
            let inside = cell.xy() - block.origin.xy();
            let set = &mut sets[(inside.y * block.size.x + inside.x) as usize];
            *set = set.iter().chain([side]).collect();
        }
        Self { block, doors: sets }
    }

    /// The layout of its doors, if it is one cell.
    pub(super) fn layout(&self) -> Option<DoorLayout> {
        self.doors[0].layout().filter(|_| self.block.size.element_product() == 1).map(|(layout, _)| layout)
    }

    fn describe(&self) -> String {
        let (doors, size) = (self.doors[0], self.block.size);
        match self.layout() {
            Some(layout) => {
                let sides: Vec<_> = doors.iter().map(Direction::name).collect();
                format!("{layout:?} doors ({})", sides.join(", "))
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

/// One way to make a room: a whole picture, or the pieces of a kit.
#[derive(Debug)]
pub(crate) struct Design {
    /// With their weights.
    pub pieces: Vec<(Id<Template>, f64)>,
    is_kit: bool,
}

impl Design {
    /// The designs in `collection` for one sort of room: those that the level fills, and the handmade ones.
    pub(super) fn all(content: &Content, collection: &RoomCollection, sort: (Designation, RoomSize)) -> [Vec<Self>; 2] {
        let (mut designs, mut handmade, mut kits) = (Vec::new(), Vec::new(), BTreeMap::<_, Vec<_>>::new());
        for (&id, &weight) in &collection.members {
            let (template, whole) = (&content[id], Self { pieces: vec![(id, weight)], is_kit: false });
            match &template.frame.kit {
                _ if (template.designation, template.frame.size) != sort => {}
                Some(kit) => kits.entry(kit).or_default().push((id, weight)),
                None if template.areas.is_empty() => designs.push(whole),
                None => handmade.push(whole),
            }
        }
        designs.extend(kits.into_values().map(|pieces| Self { pieces, is_kit: true }));
        [designs, handmade]
    }

    pub fn weight(&self) -> f64 {
        self.pieces.iter().map(|(_, weight)| weight).sum::<f64>() / self.pieces.len() as f64
    }

    /// The places in `outline` that each need one of its pieces, by their top-left cells.
    pub fn sockets(&self, Outline { block, doors }: Outline) -> impl Iterator<Item = (Cell, Socket)> + use<> {
        let is_kit = self.is_kit;
        block.cells().zip(doors).take(if is_kit { 4 } else { 1 }).map(move |(cell, doors)| {
            if is_kit {
                (cell, Socket { cells: glam::IVec2::ONE, doors, areas: block.areas(cell) })
            } else {
                (cell, Socket { cells: block.size, doors, areas: DoorSet::default() })
            }
        })
    }

    /// The spots that it has in `outline` whichever pieces are chosen, or `None` if it does not fit.
    pub fn spots(&self, content: &Content, outline: Outline) -> Option<Capacity> {
        self.sockets(outline).try_fold(Capacity::default(), |sum, (_, socket)| {
            let fitting =
                self.pieces.iter().map(|&(piece, _)| &content[piece]).filter(|piece| piece.frame.fits(socket));
            let least = fitting.map(|piece| piece.capacity).reduce(|a, b| each(a, b, u32::min))?;
            Some(each(sum, least, u32::saturating_add))
        })
    }
}

/// Two capacities joined, one kind of spot at a time.
pub(super) fn each(a: Capacity, b: Capacity, join: fn(u32, u32) -> u32) -> Capacity {
    std::array::from_fn(|spot| join(a[spot], b[spot]))
}

/// The designs for one designation and size.
#[derive(Debug, Default)]
pub(crate) struct Shelf {
    pub designs: Vec<Design>,
    pub handmade: Vec<Design>,
    wave_size: u32,
    /// What any such room can hold: the least, over its outlines, of the roomiest design.
    pub capacity: Capacity,
    /// For each kind of spot, the collection and the outline that set the capacity.
    pub bottlenecks: [String; Spot::ALL.len()],
}

impl Shelf {
    /// What so many `spots` hold. With spots for a whole wave, each of them serves in every wave.
    pub fn holding(&self, mut spots: Capacity) -> Capacity {
        let enemies = &mut spots[Spot::Enemy as usize];
        *enemies *= if *enemies >= self.wave_size { MAX_WAVES } else { 1 };
        spots
    }
}

/// It has a shelf for every sort of room that the level's steps can lay.
#[derive(Debug, Default)]
pub(crate) struct Catalogue(BTreeMap<(Designation, RoomSize), Shelf>);

impl Catalogue {
    pub fn shelf(&self, designation: Designation, size: RoomSize) -> &Shelf {
        &self.0[&(designation, size)]
    }

    /// Every template that a floor could use.
    pub fn templates(&self) -> impl Iterator<Item = Id<Template>> {
        let designs = self.0.values().flat_map(|shelf| shelf.designs.iter().chain(&shelf.handmade));
        designs.flat_map(|design| &design.pieces).map(|&(piece, _)| piece)
    }

    pub(super) fn new(content: &Content, level: &LevelDef, problems: &mut Vec<Problem>) -> Self {
        let mut most_rooms = BTreeMap::<_, u64>::new();
        for (sort, rooms) in level.steps.iter().flat_map(|step| step.most_rooms()) {
            *most_rooms.entry(sort).or_default() += rooms;
        }
        let known = problems.len();
        let shelves = most_rooms.keys().filter_map(|&sort| Some((sort, fill_shelf(content, level, sort, problems)?)));
        let catalogue = Self(shelves.collect());
        if problems.len() == known {
            catalogue.check_totals(level, &most_rooms, problems);
        }
        catalogue
    }

    /// Finds contents that would not fit even if every step laid all that it could.
    fn check_totals(
        &self,
        level: &LevelDef,
        most_rooms: &BTreeMap<(Designation, RoomSize), u64>,
        problems: &mut Vec<Problem>,
    ) {
        for (name, supply) in &level.contents.0 {
            let spot = supply.of.spot() as usize;
            let most_each = if supply.pattern == Spread::OnePerRoom { 1 } else { u32::MAX };
            let shelves = || self.0.iter().filter(|((designation, _), _)| supply.rooms.contains(designation));
            let places: u64 =
                shelves().map(|(sort, shelf)| most_rooms[sort] * u64::from(shelf.capacity[spot].min(most_each))).sum();
            if let Some(short) = u64::from(supply.amount.0).checked_sub(places).filter(|&short| short > 0) {
                let cause = shelves()
                    .min_by_key(|(_, shelf)| shelf.capacity[spot])
                    .map(|(_, shelf)| shelf.bottlenecks[spot].as_str());
                let cause = cause.unwrap_or("no step lays a room that may take it");
                let message =
                    format!("there is room for {places} of `{}` at most, which is {short} short: {cause}", name.value);
                problems.push(Problem::new(&name.place, message));
            }
        }
    }
}

/// The shelf for one sort of room. It reports each outline that no design fits.
fn fill_shelf(
    content: &Content,
    level: &LevelDef,
    (designation, size): (Designation, RoomSize),
    problems: &mut Vec<Problem>,
) -> Option<Shelf> {
    let Some(collection) = level.rooms.get(&designation) else {
        problems.push(Problem::new(
            &level.rooms.place,
            format!("the steps lay a {designation:?}, so `rooms` needs a collection for it"),
        ));
        return None;
    };
    let [designs, mut handmade] = Design::all(content, &content[collection.value], (designation, size));
    handmade.retain(|_| level.handmade.0 > 0.0);
    for area in handmade.iter().flat_map(|design| &content[design.pieces[0].0].areas) {
        if let Asked::Group(group) = &area.of.value
            && level.groups.get(group).is_none()
        {
            let message = format!("the level {} uses this room, but has no group `{group}`", level.name);
            problems.push(Problem::new(&area.of.place, message));
        }
    }
    let (wave_size, capacity) = (level.wave_size(size), [u32::MAX; Spot::ALL.len()]);
    let mut shelf = Shelf { designs, handmade, wave_size, capacity, ..Shelf::default() };

    let name = content.name(collection.value);
    let supplies = || level.contents.iter().filter(|(_, supply)| supply.rooms.contains(&designation));
    let wanted = Spot::ALL.map(|spot| u32::from(supplies().any(|(_, supply)| supply.of.spot() == spot)));
    // First the one with the most of the kinds of spot that are wanted, and of those the one with the most spots.
    let roominess =
        |spots: &Capacity| [u32::min, u32::saturating_mul].map(|join| each(*spots, wanted, join).iter().sum::<u32>());
    let mut missing = BTreeMap::new();
    for outline in Outline::all(designation, size) {
        let Some(spots) =
            shelf.designs.iter().filter_map(|design| design.spots(content, outline)).max_by_key(roominess)
        else {
            missing.entry(outline.layout()).or_insert(outline);
            continue;
        };
        for (spot, holds) in Spot::ALL.into_iter().zip(shelf.holding(spots)) {
            if holds < shelf.capacity[spot as usize] {
                shelf.capacity[spot as usize] = holds;
                let (outline, spots, kind) = (outline.describe(), spots[spot as usize], spot.name());
                shelf.bottlenecks[spot as usize] =
                    format!("in `{name}` the roomiest {designation:?} with {outline} has {spots} {kind} spots");
            }
        }
    }
    let lack = |outline: Outline| format!("`{name}` has no {designation:?} with {}", outline.describe());
    problems.extend(missing.into_values().map(|outline| Problem::new(&collection.place, lack(outline))));
    Some(shelf)
}
