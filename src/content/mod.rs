//! Turns RON and SVG files into one immutable [`Content`], in which no look-up can fail.
//!
//! Loading goes `source` (find the files) → `load` (collect every name, then read each definition) → `check` (rules
//! that span definitions). While a definition is read, `scope` resolves its names and records its problems, so the
//! type of a field is all that it takes to have it checked: an `Id` must exist, and a number from `units` must lie in
//! its range.

mod check;
pub(crate) mod defs;
mod diagnostic;
pub(crate) mod extant;
mod id;
mod layers;
mod load;
mod salvage;
pub(crate) mod scope;
mod sketch;
pub(crate) mod source;
mod tables;
pub(crate) mod units;

pub(crate) use diagnostic::did_you_mean;
pub use diagnostic::{Diagnostic, Diagnostics};
pub(crate) use id::{Entries, Id, Weighted};
pub(crate) use layers::Layers;
pub use source::Sources;
pub use tables::Content;
pub(crate) use tables::Def;
#[cfg(feature = "window")]
pub(crate) use tables::Home;
