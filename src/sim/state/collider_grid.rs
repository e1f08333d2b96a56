//! A uniform grid of the active bodies, for finding the bodies near a point without testing all of them.

use super::prelude::*;
use crate::grid::squares_at;

/// The side of a bucket, in tiles.
const BUCKET_SIZE: f32 = 2.0;
/// An entry is listed in every bucket within this distance of it, in tiles, so a shot's step needs only one bucket.
pub(crate) const MARGIN: f32 = 0.3;

#[derive(Clone, Copy, Debug)]
pub(crate) struct ColliderEntry {
    pub entity: Entity,
    pub id: SimId,
    pub at: Vec2,
    /// The half-widths of the body and of the hurt box.
    pub half: f32,
    pub hurt_half: f32,
    /// Infinite for props, which cannot be moved.
    pub mass: f32,
    pub collider: Collider,
}

impl ColliderEntry {
    /// The shortest move that takes this body out of `other`, or `None` if they do not overlap.
    pub fn overlap(&self, other: &Self) -> Option<Vec2> {
        let offset = self.at - other.at;
        let depth = self.half + other.half - offset.abs();
        let axis = depth.min_position();
        // Two bodies at exactly the same position are separated in order of id.
        let backwards = if offset[axis] == 0.0 { self.id < other.id } else { offset[axis] < 0.0 };
        (depth[axis] > 0.0).then(|| Vec2::AXES[axis] * if backwards { -depth[axis] } else { depth[axis] })
    }
}

/// Up to four entries of one bucket, laid out so that one branchless SIMD test covers all four.
#[derive(Clone, Copy)]
struct Chunk {
    x: Vec4,
    y: Vec4,
    /// The larger of each entry's two half-widths.
    reach: Vec4,
    /// The indices into [`ColliderGrid::entries`].
    indices: [u32; 4],
    count: usize,
    /// The index of the bucket's next chunk, or 0 if this is the last.
    next: u32,
}

impl Chunk {
    const EMPTY: Self = Self { x: Vec4::NAN, y: Vec4::NAN, reach: Vec4::NAN, indices: [0; 4], count: 0, next: 0 };

    /// A bit mask of the entries that touch the box.
    #[inline]
    fn touching(&self, centre: Vec2, extent: Vec2) -> u32 {
        let along = |centres: Vec4, axis: usize| ((centres - centre[axis]).abs() - extent[axis]).cmple(self.reach);
        (along(self.x, 0) & along(self.y, 1)).bitmask()
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Nearby<'a>(&'a Chunk);

impl Nearby<'_> {
    /// A quick, conservative test: `false` means that no entry of the bucket touches the box.
    #[inline]
    pub fn may_touch(self, (centre, extent): (Vec2, Vec2)) -> bool {
        self.0.touching(centre, extent) | self.0.next != 0
    }
}

/// The grid is rebuilt on every tick before it is read, so it is not state.
#[derive(Resource)]
pub(crate) struct ColliderGrid {
    /// In order of id.
    entries: Vec<ColliderEntry>,
    /// For each entry, the top-left bucket that lists it.
    corners: Vec<IVec2>,
    /// The grid covers only the entries' centres, so its size depends on the active area and not on the floor.
    origin: Vec2,
    size: IVec2,
    /// The index of each bucket's first chunk. All empty buckets share chunk 0.
    heads: Vec<u32>,
    chunks: Vec<Chunk>,
}

impl Default for ColliderGrid {
    fn default() -> Self {
        let heads = vec![0];
        let chunks = vec![Chunk::EMPTY];
        Self { entries: Vec::new(), corners: Vec::new(), origin: Vec2::ZERO, size: IVec2::ONE, heads, chunks }
    }
}

impl ColliderGrid {
    pub fn entries(&self) -> &[ColliderEntry] {
        &self.entries
    }

    pub fn entry(&self, id: SimId) -> Option<&ColliderEntry> {
        self.entries.binary_search_by_key(&id, |entry| entry.id).ok().map(|index| &self.entries[index])
    }

    /// The slots of the buckets that hold four points, for [`Self::nearby`].
    #[inline(always)]
    pub fn slots(&self, points: [Vec4; 2]) -> UVec4 {
        let along =
            |axis: usize| squares_at((points[axis] - self.origin[axis]) / BUCKET_SIZE, IVec4::splat(self.size[axis]));
        (along(1) * self.size.x + along(0)).as_uvec4()
    }

    /// The entries that may be within [`MARGIN`] of the bucket in `slot`.
    #[inline]
    pub fn nearby(&self, slot: u32) -> Nearby<'_> {
        Nearby(self.first_chunk(slot as usize))
    }

    /// Calls `each` once for every entry that touches the box of half-size `extent` around `centre`.
    #[inline]
    pub fn visit(&self, centre: Vec2, extent: Vec2, mut each: impl FnMut(usize, &ColliderEntry)) {
        let beyond = (extent - MARGIN).max(Vec2::ZERO);
        let first = self.bucket(centre - beyond);
        let last = if beyond == Vec2::ZERO { first } else { self.bucket(centre + beyond) };
        each_between(first, last, |bucket| {
            let mut chunk = self.first_chunk(self.slot(bucket));
            loop {
                let mut touching = chunk.touching(centre, extent);
                while touching != 0 {
                    let index = chunk.indices[touching.trailing_zeros() as usize] as usize;
                    touching &= touching - 1;
                    // Report the entry only in the top-left bucket that it shares with the box, to avoid duplicates.
                    if self.corners[index].max(first) == bucket {
                        each(index, &self.entries[index]);
                    }
                }
                if chunk.next == 0 {
                    break;
                }
                chunk = &self.chunks[chunk.next as usize];
            }
        });
    }

    pub fn refill(&mut self, entries: impl Iterator<Item = ColliderEntry>) {
        self.entries.clear();
        entries.for_each(|entry| self.entries.push(entry));
        self.entries.sort_by_key(|entry| entry.id);
        self.sort_into_buckets();
    }

    pub fn relocate(&mut self, moves: impl ExactSizeIterator<Item = (usize, Vec2)>) {
        if moves.len() > 0 {
            moves.for_each(|(index, at)| self.entries[index].at = at);
            self.sort_into_buckets();
        }
    }

    #[inline]
    fn bucket(&self, at: Vec2) -> IVec2 {
        squares_at(((at - self.origin) / BUCKET_SIZE).xyxy(), self.size.xyxy()).xy()
    }

    #[inline]
    fn first_chunk(&self, slot: usize) -> &Chunk {
        &self.chunks[self.heads[slot] as usize]
    }

    #[inline]
    fn slot(&self, bucket: IVec2) -> usize {
        (bucket.y * self.size.x + bucket.x) as usize
    }

    fn sort_into_buckets(&mut self) {
        let centres = self.entries.iter().map(|entry| entry.at);
        self.origin = centres.clone().reduce(Vec2::min).unwrap_or_default();
        self.size = ((centres.reduce(Vec2::max).unwrap_or_default() - self.origin) / BUCKET_SIZE).as_ivec2() + 1;
        self.corners.clear();
        self.chunks.truncate(1);
        self.heads.clear();
        self.heads.resize(self.size.element_product() as usize, 0);
        for index in 0..self.entries.len() {
            let ColliderEntry { at, half, hurt_half, .. } = self.entries[index];
            let reach = half.max(hurt_half) + EPSILON;
            let corner = self.bucket(at - (reach + MARGIN));
            self.corners.push(corner);
            each_between(corner, self.bucket(at + (reach + MARGIN)), |bucket| {
                let chunk = self.chunk_with_free_lane(bucket);
                let lane = chunk.count;
                // Indexing a vector branches on the lane, and indexing its array does not.
                (chunk.x.as_mut()[lane], chunk.y.as_mut()[lane], chunk.reach.as_mut()[lane]) = (at.x, at.y, reach);
                chunk.indices[lane] = index as u32;
                chunk.count += 1;
            });
        }
    }

    fn chunk_with_free_lane(&mut self, bucket: IVec2) -> &mut Chunk {
        let slot = self.slot(bucket);
        let head = &mut self.heads[slot];
        if *head == 0 || self.chunks[*head as usize].count == 4 {
            let next = std::mem::replace(head, self.chunks.len() as u32);
            self.chunks.push(Chunk { next, ..Chunk::EMPTY });
        }
        &mut self.chunks[*head as usize]
    }
}

#[inline]
fn each_between(first: IVec2, last: IVec2, mut each: impl FnMut(IVec2)) {
    for y in first.y..last.y + 1 {
        for x in first.x..last.x + 1 {
            each(IVec2::new(x, y));
        }
    }
}
