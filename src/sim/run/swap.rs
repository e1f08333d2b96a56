//! Changes the content under a run, which carries on.

use super::snapshot::{Snapshot, SnapshotError};
use crate::content::Def;
use crate::content::defs::Template;
use crate::sim::state::prelude::*;

/// On an error the run holds something that `content` lacks, and it keeps the content that it had. A definition is
/// often missing for just a moment while it is edited, and the run should lose nothing by that.
pub(crate) fn swap_content(world: &mut World, content: &Content) -> Result<(), SnapshotError> {
    // The floor holds its own tiles, so it can do without the templates that they came from.
    Snapshot::take(world).read(content)?.require(|kind| kind != Template::KIND)?.install(world);
    Ok(())
}
