//! Turns RON and SVG files into one immutable [`Content`], in which no look-up can fail.
//!
//! Loading goes `mods` and `collect` (find the files) → `load` (collect every name, then read each definition) →
//! `check` and `conflicts` (rules that span definitions). While a definition is read, `read_context` resolves its names
//! and records its problems, so the type of a field decides how the field is checked: an `Id` must exist, and a number
//! from `units` must lie in its range.

mod check;
mod collect;
mod conflicts;
pub(crate) mod defs;
mod diagnostic;
mod entries;
mod index;
mod layers;
mod listing;
mod load;
mod load_sources;
mod locate;
mod mods;
pub(crate) mod read_context;
pub(crate) mod schema;
mod single_value;
mod source;
mod source_file;
pub(crate) mod stored;
mod suggest;
mod text;
pub(crate) mod units;

pub(crate) use defs::id::Id;
pub use defs::tables::Content;
pub(crate) use defs::tables::Def;
#[cfg(feature = "window")]
pub(crate) use defs::tables::FileLayout;
pub use diagnostic::{Diagnostic, Diagnostics};
pub(crate) use entries::{Entries, Weighted};
pub(crate) use layers::Layers;
pub use source::Sources;
pub(crate) use source_file::SourceFile;
pub(crate) use stored::skip_missing;
pub(crate) use suggest::did_you_mean;
