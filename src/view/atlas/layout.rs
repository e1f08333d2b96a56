//! Places images on as many pages as they need.

use std::collections::BTreeMap;

use bevy::prelude::*;
use etagere::{AllocatorOptions, AtlasAllocator, size2};

use super::raster::{ImageKey, MIP_LEVELS};

/// A page's width and its greatest height, in pixels.
pub(super) const PAGE_WIDTH: u32 = 2048;
const MAX_PAGE_HEIGHT: u32 = 8192;
/// Pictures start on multiples of this many pixels and are this far apart, so that they stay apart in the smallest mip
/// level.
const GUTTER: u32 = 1 << MIP_LEVELS;

#[derive(Default)]
pub(super) struct AtlasLayout {
    /// The height of each page, in pixels.
    pub heights: Vec<u32>,
    pub places: BTreeMap<ImageKey, AtlasPlace>,
}

#[derive(Clone, Copy)]
pub(super) struct AtlasPlace {
    pub page: usize,
    /// The top-left pixel.
    pub corner: UVec2,
}

impl AtlasLayout {
    /// Each image is given with its size in pixels.
    pub fn pack(images: impl Iterator<Item = (ImageKey, UVec2)>) -> Self {
        // Each allocation includes the gutter to its right and below it. The whole area is offset by one more gutter.
        let options = AllocatorOptions { alignment: size2(GUTTER as i32, GUTTER as i32), ..default() };
        let area = size2((PAGE_WIDTH - GUTTER) as i32, (MAX_PAGE_HEIGHT - GUTTER) as i32);
        let mut allocator = AtlasAllocator::with_options(area, &options);
        // The allocator fills rows, which wastes the least space when the tallest images come first.
        let mut images: Vec<_> = images.collect();
        images.sort_by_key(|(_, size)| std::cmp::Reverse(size.y));

        let mut layout = Self { heights: vec![GUTTER], ..default() };
        for (key, size) in images {
            let size = size2((size.x + GUTTER) as i32, (size.y + GUTTER) as i32);
            let allocation = allocator.allocate(size).or_else(|| {
                layout.heights.push(GUTTER);
                allocator.clear();
                allocator.allocate(size)
            });
            let rectangle = allocation.expect("the largest sprite fits on an empty page").rectangle;
            let page = layout.heights.len() - 1;
            let corner = UVec2::new(rectangle.min.x as u32, rectangle.min.y as u32) + GUTTER;
            layout.places.insert(key, AtlasPlace { page, corner });
            layout.heights[page] = layout.heights[page].max(rectangle.max.y as u32 + GUTTER);
        }
        layout
    }
}

#[cfg(test)]
mod tests {
    use super::super::raster::SpriteImage;
    use super::*;
    use crate::content::testing::BUILT_IN;

    #[test]
    fn ten_times_the_built_in_sprites_pack_compactly_at_full_size_aligned_and_a_gutter_apart() {
        let content = BUILT_IN.clone();
        let images = content.all().flat_map(|(_, sprite)| SpriteImage::all_of(sprite));
        let copies = images.flat_map(|image| [image.pixels(0); 10]);
        let sizes: Vec<_> = copies.enumerate().map(|(index, size)| ((0, index), size)).collect();
        let layout = AtlasLayout::pack(sizes.iter().copied());
        assert!(layout.heights.len() > 5 && layout.heights.iter().all(|height| height.is_multiple_of(GUTTER)));

        let mut pages = vec![Vec::<URect>::new(); layout.heights.len()];
        for (key, size) in sizes {
            let AtlasPlace { page, corner } = layout.places[&key];
            assert!(corner % GUTTER == UVec2::ZERO && corner.min_element() >= GUTTER);
            let with_gutter = URect::from_corners(corner, corner + size + GUTTER);
            assert!(with_gutter.max.x <= PAGE_WIDTH && with_gutter.max.y <= layout.heights[page]);
            assert!(pages[page].iter().all(|other| other.intersect(with_gutter).is_empty()));
            pages[page].push(with_gutter);
        }
        let used: u32 = pages.iter().flatten().map(|rect| rect.size().element_product()).sum();
        assert!(
            used / 2 > PAGE_WIDTH * layout.heights.iter().sum::<u32>() / 3,
            "{used} pixels in {:?}",
            layout.heights
        );
    }
}
