//! Changes the content under a run, which carries on.

use std::sync::Arc;

use super::Snapshot;
use super::dungeon::CurrentFloor;
use super::prelude::*;
use crate::content::Diagnostics;
use crate::content::defs::Template;

/// On an error the run holds something that `content` lacks, and it keeps the content that it had.
pub(crate) fn swap_content(world: &mut World, content: &Content) -> Result<(), Diagnostics> {
    let old = world.resource::<Content>().clone();
    // The floor holds its own tiles, so it can do without the templates that they came from.
    for room in &mut Arc::make_mut(&mut world.resource_mut::<CurrentFloor>().0).rooms {
        room.parts.retain(|part| content.find::<Template>(old.name(part.template)).is_ok());
    }
    let snapshot = Snapshot::take(world);
    world.insert_resource(content.clone());
    snapshot.restore(world).inspect_err(|_| world.insert_resource(old))
}
