//! Whether two things collide. Each side answers, and the pair of answers decides.

use super::prelude::*;
use crate::content::defs::{Cover, Pathing};

/// What matters about a thing when it meets another. Items and corpses refuse everything, so they have none.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Collider {
    Creature {
        side: Faction,
        flies: bool,
        rolling: bool,
        safe: bool,
        /// It is part of a larger mob.
        is_part: bool,
    },
    Prop {
        pathing: Pathing,
        cover: Cover,
        flat: bool,
    },
    /// A shot, or a blow that finds its targets as a shot would.
    Shot(Faction),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Answer {
    Refuse,
    Accept,
    Force,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Contact {
    None,
    /// They cannot overlap.
    Block,
    /// One touches the other, even if that blocks nothing.
    Touch,
}

/// Any refusal wins. Two acceptances block each other, and a force makes contact.
pub(crate) fn contact(a: Collider, b: Collider) -> Contact {
    match (a.answer(b), b.answer(a)) {
        (Answer::Refuse, _) | (_, Answer::Refuse) => Contact::None,
        (Answer::Accept, Answer::Accept) => Contact::Block,
        (Answer::Force, _) | (_, Answer::Force) => Contact::Touch,
    }
}

impl Collider {
    fn answer(self, other: Self) -> Answer {
        use Collider::{Creature, Prop, Shot};
        match (self, other) {
            (Shot(_), Shot(_))
            | (Prop { flat: true, .. }, Shot(_))
            | (Creature { safe: true, .. }, Shot(_))
            | (Creature { rolling: true, .. }, Creature { .. })
            | (Creature { side: Faction::Players, .. }, Creature { side: Faction::Players, .. })
            | (Creature { flies: true, .. }, Prop { pathing: Pathing::BlocksWalkers, .. })
            | (Prop { pathing: Pathing::Free | Pathing::Slow | Pathing::Harmful, .. }, Creature { .. }) => {
                Answer::Refuse
            }
            (Creature { is_part: true, side: mine, .. }, Creature { side, .. }) if mine == side => Answer::Refuse,
            (Shot(mine), Creature { side, .. }) if !mine.hurts(side) => Answer::Refuse,
            (Shot(_), _) => Answer::Force,
            _ => Answer::Accept,
        }
    }

    /// Whether a shot that touches it ends there, piercing aside.
    pub fn stops_shots(self) -> bool {
        !matches!(self, Self::Prop { cover: Cover::Pass, .. })
    }
}
