//! Rounds floats to whole numbers. Shots need this all the time, and on the plainest x86-64 `round` and `as` are slow.

use glam::{IVec4, Vec4};

/// Floats near this one are the whole numbers, so adding it rounds, and the bits of the sum count up in ones.
const WHOLE: f32 = 12_582_912.0;
/// No number that is rounded may be further from 0.
pub(super) const FURTHEST: f32 = 4e6;

#[inline]
pub(super) fn rounded(numbers: Vec4) -> IVec4 {
    (numbers + WHOLE).to_array().map(|sum| sum.to_bits().wrapping_sub(WHOLE.to_bits()).cast_signed()).into()
}

/// Which of so many `squares` in a row each of `places` is in, or is nearest to. On a line it may be either.
#[inline]
pub(crate) fn squares_at(places: Vec4, squares: IVec4) -> IVec4 {
    rounded((places - 0.5).max(Vec4::ZERO).min((squares - 1).as_vec4()))
}
