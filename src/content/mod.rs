//! Turns RON and SVG files into one immutable [`Content`], in which no look-up can fail.
//!
//! Loading goes `mods` and `collect` (find the files) → `load` (collect every name, `merge` the patches, then read each
//! definition) → `check` (rules that span definitions). While a definition is read, `read_context` resolves its names
//! and records its problems, so the type of a field decides how the field is checked: an `Id` must exist, and a number
//! from `units` must lie in its range.

mod check;
mod collect;
mod conflicts;
pub(crate) mod defs;
mod diagnostic;
mod entries;
mod index;
mod language_files;
mod languages;
mod layers;
mod listing;
mod load;
mod load_sources;
mod locate;
mod lookup;
mod media;
mod merge;
mod mod_info;
mod mods;
pub(crate) mod patch;
pub(crate) mod read_context;
mod removal;
pub(crate) mod schema;
mod single_value;
mod source;
mod source_file;
pub(crate) mod stored;
mod suggest;
pub(crate) mod syntax;
#[cfg(test)]
pub(crate) mod testing;
mod text;
mod text_ids;
pub(crate) mod units;
mod written;

pub(crate) use defs::id::Id;
pub use defs::tables::Content;
pub(crate) use defs::tables::{Def, FileLayout};
pub use diagnostic::{Diagnostic, Diagnostics};
pub(crate) use entries::{Entries, Weighted};
pub(crate) use index::DefName;
pub(crate) use layers::{BrokenMods, Layers};
pub(crate) use mods::media_files::media_path;
pub(crate) use mods::pack;
pub use source::Sources;
pub(crate) use source_file::SourceFile;
pub(crate) use stored::skip_missing;
pub(crate) use suggest::did_you_mean;
#[cfg(feature = "window")]
pub(crate) use {
    media::AudioFile,
    mod_info::{MANIFEST_FILE, ModInfo, ModState, owner_of},
    mods::list::ModList,
    source_file::FileForm,
    written::{WrittenDef, WrittenKind},
};
