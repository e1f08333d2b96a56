//! The reasons for which a sprite is refused.

use resvg::usvg::{self, roxmltree};

use super::expansion::{MAX_DEPTH, MAX_ELEMENTS};
use super::resources::MAX_EMBEDDED_DRAWINGS;
use super::{MAX_SIZE, UNITS_PER_TILE};

#[derive(Debug, thiserror::Error)]
pub(super) enum SpriteError {
    #[error("bad SVG: {source}")]
    InvalidXml { offset: usize, source: roxmltree::Error },
    #[error("bad SVG: {0}")]
    InvalidSvg(usvg::Error),
    /// `size_as_written` is the size in the file's own unit, as the start of a phrase. It is empty for pixels.
    #[error(
        "this drawing's page is {size_as_written}{width:.0} by {height:.0} units (px), and a sprite is at most {MAX_SIZE} \
         units wide and high, at {UNITS_PER_TILE} to a tile; crop the page to the drawing (in Inkscape: Edit > Resize \
         Page to Selection), and give it a size in px, such as width=\"64\" height=\"64\" with a viewBox"
    )]
    PageTooLarge { offset: usize, size_as_written: String, width: f32, height: f32 },
    #[error(
        "this drawing comes to over {MAX_ELEMENTS} elements once its <use>, markers, patterns and masks are repeated; \
         simplify it"
    )]
    TooManyElements,
    #[error("this drawing's groups and references are nested over {MAX_DEPTH} deep; ungroup some")]
    TooDeep,
    #[error("this drawing's style sheet has too many rules for its size; save it with styles as attributes")]
    TooManyRules,
    #[error("this drawing's XML entities expand to too much text; save it as plain SVG")]
    EntitiesTooLarge,
    #[error("drawing this would take over 128 MB of memory, because of {cause}; make that smaller")]
    TooMuchMemory { cause: &'static str },
    #[error("drawing this would take too long, because of its {cause}; use fewer or smaller ones")]
    TooSlow { cause: &'static str },
    #[error(
        "an embedded picture is {width} by {height} pixels, and the limit is as many as 2048 by 2048; scale it down"
    )]
    PictureTooLarge { width: f32, height: f32 },
    #[error("this drawing embeds over {MAX_EMBEDDED_DRAWINGS} others; paste them in as shapes")]
    TooManyEmbedded,
    #[error("in an embedded drawing: {0}")]
    InEmbedded(Box<SpriteError>),
}

impl SpriteError {
    /// The byte of the file that the error points at.
    pub fn offset(&self) -> usize {
        match *self {
            Self::InvalidXml { offset, .. } | Self::PageTooLarge { offset, .. } => offset,
            _ => 0,
        }
    }
}
