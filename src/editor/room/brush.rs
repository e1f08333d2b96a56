//! Painting, copying and pasting on a room template's grid, independent of mouse input.

use glam::IVec2;

use super::grid::{GridTile, SpotMarker, TRANSPARENT, TemplateGrid, TileGlyphs};
use crate::content::defs::TileKind;
use crate::grid::{Bounds, Pose, Tile, Turns, flood};

#[derive(Clone, Debug)]
pub(in crate::editor) struct Brush {
    pub tool: Tool,
    pub paint: BrushPaint,
    /// 0 for the main picture, or the number of a secondary layer: optional tiles that the generator adds by chance.
    pub layer: usize,
    pub symmetry: Symmetry,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::editor) enum Tool {
    Brush,
    Line,
    Rectangle,
    Outline,
    Fill,
    Picker,
    Select,
}

/// What the brush paints.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::editor) enum BrushPaint {
    Tile(char),
    /// A spawn spot, fixed prop or area. `None` erases markers.
    Marker(Option<SpotMarker>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::editor) enum Symmetry {
    Off,
    Horizontal,
    Vertical,
    Both,
    Rotational,
}

impl Symmetry {
    pub const ALL: [Self; 5] = [Self::Off, Self::Horizontal, Self::Vertical, Self::Both, Self::Rotational];

    pub fn name(self) -> &'static str {
        ["No symmetry", "Left and right", "Top and bottom", "Four ways", "Pinwheel"][self as usize]
    }

    /// The mirrorings and rotations in which a stroke is repeated on a grid of `size`. The identity comes last, so the
    /// original stroke is painted over its copies.
    pub fn poses(self, size: IVec2) -> impl Iterator<Item = Pose> {
        let all: Vec<_> = Pose::all().collect();
        all.into_iter().rev().filter(move |pose| match (self, pose.mirrored, pose.turns) {
            (_, false, Turns::NONE) | (Self::Horizontal, true, Turns::NONE) | (Self::Vertical, true, Turns::HALF) => {
                true
            }
            (Self::Both, _, turns) => turns.count().is_multiple_of(2),
            (Self::Rotational, mirrored, turns) => !mirrored && turns.size(size) == size,
            _ => false,
        })
    }
}

impl Brush {
    /// A copy of this brush that erases instead of painting.
    pub fn eraser(&self, glyphs: TileGlyphs) -> Self {
        let paint = match self.paint {
            BrushPaint::Tile(_) => BrushPaint::Tile(if self.layer == 0 { glyphs.floor() } else { TRANSPARENT }),
            BrushPaint::Marker(_) => BrushPaint::Marker(None),
        };
        Self { paint, ..self.clone() }
    }

    /// `grid` after a stroke through the tiles of `path`, which must not be empty.
    pub fn apply_stroke(&self, grid: &TemplateGrid, path: &[Tile], glyphs: TileGlyphs) -> TemplateGrid {
        let mut painted = grid.clone();
        let bounds = grid.bounds();
        let covered = self.covered_tiles(grid, path);
        for pose in self.symmetry.poses(bounds.size) {
            for at in covered.iter().filter(|&&at| bounds.contains(at)) {
                self.paint_tile(&mut painted[pose.point(at.xy(), bounds.size).into()], pose, glyphs);
            }
        }
        painted
    }

    fn covered_tiles(&self, grid: &TemplateGrid, path: &[Tile]) -> Vec<Tile> {
        let (first, last) = (path[0], path[path.len() - 1]);
        let span = Bounds::between(first, last);
        match self.tool {
            Tool::Brush => path.windows(2).flat_map(|pair| line(pair[0], pair[1])).chain([first]).collect(),
            Tool::Line => line(first, last).collect(),
            Tool::Rectangle => span.tiles().collect(),
            Tool::Outline => {
                span.tiles().filter(|&at| !at.around(1).tiles().all(|neighbour| span.contains(neighbour))).collect()
            }
            Tool::Fill => {
                let matches = |a: &GridTile, b: &GridTile| match self.paint {
                    BrushPaint::Tile(_) => (a.tiles[0], a.tiles[self.layer]) == (b.tiles[0], b.tiles[self.layer]),
                    BrushPaint::Marker(_) => (a.tiles[0], &a.marker) == (b.tiles[0], &b.marker),
                };
                let reached = flood(grid.bounds(), [first], |at| matches(&grid[at], &grid[first]));
                grid.bounds().tiles().filter(|&at| reached.reaches(at)).collect()
            }
            Tool::Picker | Tool::Select => Vec::new(),
        }
    }

    /// Paints one tile. A marker is removed if its tile is not floor.
    fn paint_tile(&self, grid_tile: &mut GridTile, pose: Pose, glyphs: TileGlyphs) {
        match &self.paint {
            &BrushPaint::Tile(glyph) => grid_tile.tiles[self.layer] = glyphs.posed(glyph, pose),
            BrushPaint::Marker(marker) => grid_tile.marker.clone_from(marker),
        }
        if glyphs.kind(grid_tile.tiles[0]) != Some(TileKind::Floor) {
            grid_tile.marker = None;
        }
    }
}

fn line(from: Tile, to: Tile) -> impl Iterator<Item = Tile> {
    let steps = (to.xy() - from.xy()).abs().max_element();
    (0..=steps).map(move |step| Tile::at(from.centre().lerp(to.centre(), step as f32 / steps.max(1) as f32)))
}

/// The part of `grid` in `area`, which must lie within it.
pub(in crate::editor) fn copy(grid: &TemplateGrid, area: Bounds) -> TemplateGrid {
    TemplateGrid::from_fn(area, |at| grid[at].clone())
}

/// `grid` with plain floor in `area`.
pub(in crate::editor) fn clear(grid: &TemplateGrid, area: Bounds, glyphs: TileGlyphs) -> TemplateGrid {
    paste(grid, &TemplateGrid::filled(area, GridTile::of(glyphs.floor())), IVec2::ZERO)
}

/// `grid` with `patch` pasted onto it, at an offset of `offset` from where the patch was copied.
pub(in crate::editor) fn paste(grid: &TemplateGrid, patch: &TemplateGrid, offset: IVec2) -> TemplateGrid {
    TemplateGrid::from_fn(grid.bounds(), |at| patch.get(at.offset(-offset)).unwrap_or(&grid[at]).clone())
}
