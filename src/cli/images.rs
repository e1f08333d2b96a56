//! The sizes and file names that the commands which write pictures accept.

use std::path::Path;

use glam::UVec2;

/// The allowed width and height, in pixels.
const SIDE_RANGE: std::ops::RangeInclusive<u32> = 64..=8192;
/// Image formats that the game does not write.
pub(super) const UNSUPPORTED_IMAGE_EXTENSIONS: [&str; 9] =
    ["jpg", "jpeg", "gif", "bmp", "webp", "tif", "tiff", "avif", "pdf"];

#[derive(Debug, thiserror::Error)]
#[error("expected a size such as 1280x720, with each side from {} to {}", SIDE_RANGE.start(), SIDE_RANGE.end())]
pub(super) struct InvalidSize;

pub(super) fn parse_size(text: &str) -> Result<UVec2, InvalidSize> {
    let side = |side: &str| side.trim().parse().ok().filter(|pixels| SIDE_RANGE.contains(pixels));
    let size =
        text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
    size.ok_or(InvalidSize)
}

/// The extension of `file`, in lower case.
pub(super) fn extension(file: &Path) -> String {
    file.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
