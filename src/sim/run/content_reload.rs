//! Replaces the content of a run in progress.

use super::snapshot::{Snapshot, SnapshotError};
use crate::content::Def;
use crate::content::defs::Template;
use crate::sim::state::prelude::*;

/// Fails if the run uses a definition that `content` lacks, and then the run keeps its old content. A definition is
/// often missing briefly while it is edited, and the run should not lose anything because of that.
pub(crate) fn swap_content(world: &mut World, content: &Content) -> Result<(), SnapshotError> {
    // The floor holds its own tiles, so it can do without the templates that they came from.
    Snapshot::take(world).read(content)?.require(|kind| kind != Template::KIND)?.install(world);
    Ok(())
}
