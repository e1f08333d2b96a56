//! Fast rounding of floats to integers. Every shot's position is rounded on every tick, and `round` and `as` are slow
//! on baseline x86-64.

use glam::{IVec4, Vec4};

/// 1.5 × 2²³. Floats of this size are spaced 1 apart, so adding it rounds a number to an integer, and the bit
/// pattern of the sum differs from that of the bias by exactly that integer.
const ROUNDING_BIAS: f32 = 12_582_912.0;
/// The largest absolute value that [`rounded`] handles.
pub(super) const MAX_MAGNITUDE: f32 = 4e6;

/// Rounds each number to the nearest integer.
#[inline]
pub(super) fn rounded(numbers: Vec4) -> IVec4 {
    (numbers + ROUNDING_BIAS)
        .to_array()
        .map(|sum| sum.to_bits().wrapping_sub(ROUNDING_BIAS.to_bits()).cast_signed())
        .into()
}

/// For each of four `positions`, the index of the unit square that holds it, clamped to `0..counts`. A position on
/// the boundary between two squares may give either index.
#[inline]
pub(crate) fn squares_at(positions: Vec4, counts: IVec4) -> IVec4 {
    rounded((positions - 0.5).max(Vec4::ZERO).min((counts - 1).as_vec4()))
}
