//! The awake bodies in a uniform grid, so that finding those near a point never looks at them all.

use super::Collider;
use crate::sim::prelude::*;

/// The side of a bucket, in tiles.
const BUCKET: f32 = 2.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Member {
    pub entity: Entity,
    pub id: SimId,
    pub at: Vec2,
    /// Half the width of its body, and of its hurt box.
    pub half: f32,
    pub hurt_half: f32,
    /// Infinite for what cannot be moved.
    pub mass: f32,
    pub collider: Collider,
}

impl Member {
    /// The shortest move that takes this body out of `other`, or `None` if they do not overlap.
    pub fn overlap(&self, other: &Self) -> Option<Vec2> {
        let offset = self.at - other.at;
        let depth = self.half + other.half - offset.abs();
        let axis = depth.min_position();
        // Two bodies on the very same spot part by id.
        let backwards = if offset[axis] == 0.0 { self.id < other.id } else { offset[axis] < 0.0 };
        (depth[axis] > 0.0).then(|| Vec2::AXES[axis] * if backwards { -depth[axis] } else { depth[axis] })
    }
}

/// Built anew on every tick before it is read, so it is not state.
#[derive(Resource, Default)]
pub(crate) struct Crowd {
    /// In order of id.
    members: Vec<Member>,
    /// The grid covers only the members' middles, so its size follows what is awake and not the floor.
    origin: Vec2,
    size: IVec2,
    /// The furthest that any member reaches from its middle.
    reach: f32,
    /// Positions in `members`, sorted by bucket.
    sorted: Vec<u32>,
    /// Where each bucket begins in `sorted`, and where the last one ends.
    starts: Vec<u32>,
}

impl Crowd {
    pub fn members(&self) -> &[Member] {
        &self.members
    }

    /// Calls `each`, once for each, with the members that may touch the box of half-size `extent` around `centre`.
    pub fn visit(&self, centre: Vec2, extent: Vec2, mut each: impl FnMut(usize, &Member)) {
        let extent = extent + self.reach;
        let (first, last) = (self.bucket(centre - extent), self.bucket(centre + extent));
        for row in (first.y..=last.y).map(|y| y * self.size.x) {
            let (from, to) = (self.starts[(row + first.x) as usize], self.starts[(row + last.x + 1) as usize]);
            for &index in &self.sorted[from as usize..to as usize] {
                each(index as usize, &self.members[index as usize]);
            }
        }
    }

    pub(super) fn refill(&mut self, members: impl Iterator<Item = Member>) {
        self.members.clear();
        self.members.extend(members);
        self.members.sort_unstable_by_key(|member| member.id);
        self.sort_into_buckets();
    }

    pub(super) fn relocate(&mut self, moves: impl ExactSizeIterator<Item = (usize, Vec2)>) {
        if moves.len() > 0 {
            moves.for_each(|(index, at)| self.members[index].at = at);
            self.sort_into_buckets();
        }
    }

    fn bucket(&self, at: Vec2) -> IVec2 {
        ((at - self.origin) / BUCKET).as_ivec2().clamp(IVec2::ZERO, self.size - 1)
    }

    /// A counting sort.
    fn sort_into_buckets(&mut self) {
        let middles = self.members.iter().map(|member| member.at);
        self.origin = middles.clone().reduce(Vec2::min).unwrap_or_default();
        self.size = ((middles.reduce(Vec2::max).unwrap_or_default() - self.origin) / BUCKET).as_ivec2() + 1;
        self.reach = self.members.iter().map(|member| member.half.max(member.hurt_half)).fold(0.0, f32::max);
        let slot = |crowd: &Self, index: usize| {
            let bucket = crowd.bucket(crowd.members[index].at);
            (bucket.y * crowd.size.x + bucket.x) as usize
        };
        self.starts.clear();
        self.starts.resize(self.size.element_product() as usize + 1, 0);
        for index in 0..self.members.len() {
            let slot = slot(self, index);
            self.starts[slot] += 1;
        }
        for slot in 1..self.starts.len() {
            self.starts[slot] += self.starts[slot - 1];
        }
        self.sorted.resize(self.members.len(), 0);
        for index in (0..self.members.len()).rev() {
            let slot = slot(self, index);
            self.starts[slot] -= 1;
            self.sorted[self.starts[slot] as usize] = index as u32;
        }
    }
}
