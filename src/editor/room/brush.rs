//! What a stroke does to a sheet. It knows nothing of the mouse.

use glam::IVec2;

use super::sheet::{Alphabet, CLEAR, Mark, Sheet, Square};
use crate::content::defs::TileKind;
use crate::grid::{Bounds, Pose, Tile, Turns, flood};

#[derive(Clone, Debug)]
pub(in crate::editor) struct Brush {
    pub tool: Tool,
    pub ink: Ink,
    /// 0 for the main picture, or else a secondary layer.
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

#[derive(Clone, Debug, PartialEq)]
pub(in crate::editor) enum Ink {
    Tile(char),
    /// `None` takes marks away.
    Mark(Option<Mark>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::editor) enum Symmetry {
    Off,
    Across,
    Down,
    Both,
    Turned,
}

impl Symmetry {
    pub const ALL: [Self; 5] = [Self::Off, Self::Across, Self::Down, Self::Both, Self::Turned];

    pub fn name(self) -> &'static str {
        ["No symmetry", "Left and right", "Top and bottom", "Four ways", "Pinwheel"][self as usize]
    }

    /// Those in which a stroke is repeated on a sheet of `size`. The stroke itself comes last, so it has the last word.
    pub fn poses(self, size: IVec2) -> impl Iterator<Item = Pose> {
        let all: Vec<_> = Pose::all().collect();
        all.into_iter().rev().filter(move |pose| match (self, pose.mirrored, pose.turns) {
            (_, false, Turns::NONE) | (Self::Across, true, Turns::NONE) | (Self::Down, true, Turns::HALF) => true,
            (Self::Both, _, turns) => turns.count().is_multiple_of(2),
            (Self::Turned, mirrored, turns) => !mirrored && turns.size(size) == size,
            _ => false,
        })
    }
}

impl Brush {
    /// The same brush, taking away what it would put down.
    pub fn eraser(&self, alphabet: Alphabet) -> Self {
        let ink = match self.ink {
            Ink::Tile(_) => Ink::Tile(if self.layer == 0 { alphabet.floor() } else { CLEAR }),
            Ink::Mark(_) => Ink::Mark(None),
        };
        Self { ink, ..self.clone() }
    }

    /// `sheet` after a stroke through the tiles of `path`, which is not empty.
    pub fn paint(&self, sheet: &Sheet, path: &[Tile], alphabet: Alphabet) -> Sheet {
        let (mut painted, bounds) = (sheet.clone(), sheet.bounds());
        let covered = self.cover(sheet, path);
        for pose in self.symmetry.poses(bounds.size) {
            for at in covered.iter().filter(|&&at| bounds.contains(at)) {
                self.dab(&mut painted[pose.point(at.xy(), bounds.size).into()], pose, alphabet);
            }
        }
        painted
    }

    fn cover(&self, sheet: &Sheet, path: &[Tile]) -> Vec<Tile> {
        let (first, last) = (path[0], path[path.len() - 1]);
        let span = Bounds::between(first, last);
        match self.tool {
            Tool::Brush => path.windows(2).flat_map(|pair| line(pair[0], pair[1])).chain([first]).collect(),
            Tool::Line => line(first, last).collect(),
            Tool::Rectangle => span.tiles().collect(),
            Tool::Outline => span.tiles().filter(|&at| !at.around(1).tiles().all(|near| span.contains(near))).collect(),
            Tool::Fill => {
                let is_like = |a: &Square, b: &Square| match self.ink {
                    Ink::Tile(_) => (a.tiles[0], a.tiles[self.layer]) == (b.tiles[0], b.tiles[self.layer]),
                    Ink::Mark(_) => (a.tiles[0], &a.mark) == (b.tiles[0], &b.mark),
                };
                let reached = flood(sheet.bounds(), [first], |at| is_like(&sheet[at], &sheet[first]));
                sheet.bounds().tiles().filter(|&at| reached.reaches(at)).collect()
            }
            Tool::Picker | Tool::Select => Vec::new(),
        }
    }

    /// Marks stand only on floor.
    fn dab(&self, square: &mut Square, pose: Pose, alphabet: Alphabet) {
        match &self.ink {
            &Ink::Tile(glyph) => square.tiles[self.layer] = alphabet.posed(glyph, pose),
            Ink::Mark(mark) => square.mark.clone_from(mark),
        }
        square.mark.take_if(|_| alphabet.does(square.tiles[0]) != Some(TileKind::Floor));
    }
}

fn line(from: Tile, to: Tile) -> impl Iterator<Item = Tile> {
    let steps = (to.xy() - from.xy()).abs().max_element();
    (0..=steps).map(move |step| Tile::at(from.centre().lerp(to.centre(), step as f32 / steps.max(1) as f32)))
}

/// The part of `sheet` in `area`, which must lie within it.
pub(in crate::editor) fn copy(sheet: &Sheet, area: Bounds) -> Sheet {
    Sheet::from_fn(area, |at| sheet[at].clone())
}

/// `sheet` with plain floor in `area`.
pub(in crate::editor) fn clear(sheet: &Sheet, area: Bounds, alphabet: Alphabet) -> Sheet {
    paste(sheet, &Sheet::filled(area, Square::of(alphabet.floor())), IVec2::ZERO)
}

/// `sheet` with `patch` on it, `by` away from where that was copied.
pub(in crate::editor) fn paste(sheet: &Sheet, patch: &Sheet, by: IVec2) -> Sheet {
    Sheet::from_fn(sheet.bounds(), |at| patch.get(at.offset(-by)).unwrap_or(&sheet[at]).clone())
}
