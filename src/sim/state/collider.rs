//! The rules for whether two things collide. Each collider gives a response to the other, and the two responses decide.

use super::prelude::*;
use crate::content::defs::{Cover, Pathing};

/// The properties of an entity that affect collisions. Items and corpses never collide, so they have no collider.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Collider {
    Creature {
        faction: Faction,
        flies: bool,
        rolling: bool,
        is_invulnerable: bool,
        /// The creature is a body part of a larger mob.
        is_part: bool,
    },
    Prop {
        pathing: Pathing,
        cover: Cover,
        flat: bool,
    },
    /// A shot, or a strike or lunge, which selects its targets by the same rules.
    Shot(Faction),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum CollisionResponse {
    Ignore,
    Block,
    Touch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Contact {
    None,
    /// The two cannot overlap.
    Block,
    /// The two touch without blocking each other.
    Touch,
}

/// `Ignore` from either collider means no contact. Otherwise `Touch` from either is a touch, and two `Block`s block.
pub(crate) fn contact(a: Collider, b: Collider) -> Contact {
    match (a.response_to(b), b.response_to(a)) {
        (CollisionResponse::Ignore, _) | (_, CollisionResponse::Ignore) => Contact::None,
        (CollisionResponse::Block, CollisionResponse::Block) => Contact::Block,
        (CollisionResponse::Touch, _) | (_, CollisionResponse::Touch) => Contact::Touch,
    }
}

impl Collider {
    fn response_to(self, other: Self) -> CollisionResponse {
        use Collider::{Creature, Prop, Shot};
        match (self, other) {
            (Shot(_), Shot(_))
            | (Prop { flat: true, .. }, Shot(_))
            | (Creature { is_invulnerable: true, .. }, Shot(_))
            | (Creature { rolling: true, .. }, Creature { .. })
            | (Creature { faction: Faction::Players, .. }, Creature { faction: Faction::Players, .. })
            | (Creature { flies: true, .. }, Prop { pathing: Pathing::BlocksWalkers, .. })
            | (Prop { pathing: Pathing::Free | Pathing::Slow | Pathing::Harmful, .. }, Creature { .. }) => {
                CollisionResponse::Ignore
            }
            (Creature { is_part: true, faction: mine, .. }, Creature { faction, .. }) if mine == faction => {
                CollisionResponse::Ignore
            }
            (Shot(mine), Creature { faction, .. }) if !mine.hurts(faction) => CollisionResponse::Ignore,
            (Shot(_), _) => CollisionResponse::Touch,
            _ => CollisionResponse::Block,
        }
    }

    #[inline]
    pub fn is_enemy(self) -> bool {
        matches!(self, Self::Creature { faction: Faction::Enemies, .. })
    }

    /// Whether this is a creature that touches the ground.
    #[inline]
    pub fn is_on_foot(self) -> bool {
        matches!(self, Self::Creature { flies: false, rolling: false, .. })
    }

    /// Whether this is a prop that cannot be walked through.
    #[inline]
    pub fn is_blocking_prop(self) -> bool {
        matches!(self, Self::Prop { pathing: Pathing::BlocksWalkers | Pathing::BlocksAll, .. })
    }

    /// Whether this collider stops a shot that does not pierce.
    pub fn stops_shots(self) -> bool {
        !matches!(self, Self::Prop { cover: Cover::Pass, .. })
    }
}
