//! Converts the rasteriser's pixels to those of an sRGB texture with premultiplied alpha.

use std::sync::LazyLock;

use bevy::color::Srgba;

/// The converted channel value, indexed by alpha and then by the original value.
static TABLE: LazyLock<Vec<[u8; 256]>> =
    LazyLock::new(|| (0..256).map(|alpha| std::array::from_fn(|channel| convert(channel, alpha))).collect());

/// The rasteriser multiplies sRGB values by alpha. The GPU decodes a texel to linear light before it blends, so the
/// multiplication must be done in linear light, or translucent pixels come out too dark.
pub(super) fn premultiply_in_linear_light(rgba: &mut [u8]) {
    let table = &*TABLE;
    for [red, green, blue, alpha] in rgba.as_chunks_mut::<4>().0 {
        if !matches!(*alpha, 0 | 255) {
            for channel in [red, green, blue] {
                *channel = table[usize::from(*alpha)][usize::from(*channel)];
            }
        }
    }
}

fn convert(channel: usize, alpha: usize) -> u8 {
    let straight = (channel as f32 / alpha.max(1) as f32).min(1.0);
    let linear = Srgba::gamma_function(straight) * alpha as f32 / 255.0;
    (Srgba::gamma_function_inverse(linear) * 255.0).round() as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn half_transparent_white_gives_half_the_light_and_opaque_and_clear_pixels_stay() {
        let mut pixels = [[128, 128, 128, 128], [128, 64, 0, 128], [10, 120, 250, 255], [0, 0, 0, 0]];
        premultiply_in_linear_light(pixels.as_flattened_mut());
        assert_eq!(pixels, [[188, 188, 188, 128], [188, 92, 0, 128], [10, 120, 250, 255], [0, 0, 0, 0]]);
    }
}
